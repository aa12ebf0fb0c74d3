"""The boards as they stand in a machine: supplies, cables, the door's switch, coils and loads."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from host.electronics.campaign import ratings
from host.electronics.campaign.circuit import Circuit
from host.electronics.campaign.models import SHORT_OHMS, BoardModel

COIL_OHMS, COIL_HENRIES = 4, 5e-3
COIL_ON_VOLTS, COIL_ON_S = 5, 1e-3
_OHMS_A_METRE = {"VH": 0.021, "screw": 0.021, "XH": 0.053, "ribbon": 0.21}  # 18, 22 and 28 AWG
_CONTACT_OHMS = 0.005
_HENRIES_A_METRE, _DAMPING_OHMS_A_METRE = 1e-6, 50
_BETWEEN_BOARDS_M, _OUTSIDE_M = 0.5, 1.5
_ALWAYS = ("main", "supply", "driver")
_LOAD_OHMS, _BULB_OHMS = 100, 24


class Supply(NamedTuple):
    """Its plus goes to a connector's first pin, and its minus to the last. It sinks nothing."""

    volts: float
    amps: float


def family(connector):
    return connector.value.split()[0]


def coil_number(net):
    found = re.fullmatch(r"COIL_(\d+)", net)
    return int(found[1]) if found else None


def is_ground(net):
    return net.endswith(("GND", "RETURN"))


@dataclass(frozen=True, eq=False)
class Cabinet:
    netlists: dict
    cables: dict  # from a board's connector to the one that feeds it. Each is a board's name and a connector's.
    supplies: dict
    door: tuple
    copies: tuple = ()  # boards that are another's twin, on the second supply

    @cached_property
    def connectors(self):
        parts = (part for netlist in self.netlists.values() for part in netlist.parts)
        return {(part.board, part.name): part for part in parts if part.prefix == "J"}

    @cached_property
    def idle_nets(self):
        """Those of each board's second and later eights of switches. No fault is tried there, so they are left out."""
        twins = [part for part in self.connectors.values() if re.fullmatch("SWITCHES [B-Z]", part.name)]
        return {(part.board, net) for part in twins for net in self.netlists[part.board].behind(part.nets)}

    def boards_for(self, board):
        """Those that are simulated for a fault on `board`."""
        return tuple(dict.fromkeys((*_ALWAYS, board, *(self.copies if board == "supply" else ()))))

    def circuit(self, boards, fault, failed, asked):
        return _Wiring(self, boards, fault, failed, asked).circuit


class _Wiring:
    def __init__(self, cabinet, boards, fault, failed, asked):
        self.circuit, self.fault, self.asked = Circuit(), fault, asked
        high = set(asked)
        if fault.connector and family(cabinet.connectors[fault.connector]) == "ribbon" and fault.pins is not None:
            high |= {(fault.connector[0], bit) for bit in range(8)}  # its registers may hold anything
        ends = [cabinet.connectors[key] for key in (fault.connector, cabinet.cables.get(fault.connector)) if key]
        high |= {("lamp", bit) for bit in range(8)}
        has_lamps = bool({"lamp", "matrix"} & set(boards)) or any("LAMP" in end.name for end in ends)
        self.models = {}
        for name in boards:
            netlist = cabinet.netlists[name]
            in_use = netlist.behind(net for end in ends if end.board == name for net in end.nets)
            self.models[name] = BoardModel(self.circuit, netlist, failed, high, fault.has_late_gates, in_use, has_lamps)
        for model in self.models.values():
            for part in model.netlist.parts:
                nets = tuple("" if (part.board, net) in cabinet.idle_nets else net for net in part.nets)
                if part.prefix != "J" and (part.prefix == "U" or nets == part.nets):
                    model.add(part if nets == part.nets else replace(part, nets=nets))
        for key, connector in cabinet.connectors.items():
            if connector.board not in boards or key in cabinet.cables.values():
                continue
            if key in cabinet.cables:
                feeder = cabinet.connectors[cabinet.cables[key]]
                for pin, end in self._wires(key, connector, _BETWEEN_BOARDS_M).items():
                    self.circuit.resistor(end, self.models[feeder.board].pin(feeder, pin), _CONTACT_OHMS)
            elif key in cabinet.supplies:
                ends = list(self._wires(key, connector, _BETWEEN_BOARDS_M).values())
                self._supply(ends[0], ends[-1], cabinet.supplies[key])
            elif key == cabinet.door:
                self.circuit.resistor(*self._wires(key, connector, _OUTSIDE_M).values(), SHORT_OHMS)
            elif any(coil_number(net) is not None for net in connector.nets):
                self._coils(connector, self._wires(key, connector, _OUTSIDE_M))
            elif re.fullmatch(r"LAMP_\d+", connector.nets[0]):
                self._lamps(self._wires(key, connector, _OUTSIDE_M))
            elif key == fault.connector:
                self._loads(connector, self._wires(key, connector, _OUTSIDE_M))
        if fault.touched is not None:
            self.circuit.resistor(self.lug, self.circuit.node(*fault.connector, "end", fault.touched), SHORT_OHMS)

    def _wires(self, key, connector, metres):
        """Returns the far end of each wire, by the pin that it belongs on."""
        circuit, kind, ends = self.circuit, family(connector), {}
        pins = self.fault.pins if key == self.fault.connector else None
        for wire, net in enumerate(connector.nets):
            if not net:
                continue
            ends[wire] = end = circuit.node(*key, "end", wire)
            pin = wire if pins is None else pins[wire]
            if pin is not None:
                middle, pad = circuit.node(*key, "wire", wire), self.models[connector.board].pin(connector, pin)
                amps = circuit.resistor(pad, middle, _CONTACT_OHMS + metres * _OHMS_A_METRE[kind])
                circuit.amps_limit(
                    connector, f"current at pin {pin + 1}", amps, ratings.CONTACT_AMPS[kind], ratings.CONTACT
                )
                circuit.inductor(middle, end, metres * _HENRIES_A_METRE)
                circuit.resistor(middle, end, metres * _DAMPING_OHMS_A_METRE)
        return ends

    def _supply(self, plus, minus, supply):
        droop = 0.01 * supply.volts
        self.circuit.current(minus, plus, f"{supply.amps}*tanh(max(0,{supply.volts}-v({plus},{minus}))/{droop})")
        self.circuit.capacitor(plus, minus, 100e-6)
        self.circuit.resistor(plus, minus, 10e3)
        self.circuit.resistor(minus, "0", 1e6)

    def _coils(self, connector, ends):
        circuit = self.circuit
        numbers = {pin: coil_number(connector.nets[pin]) for pin in ends}
        feeds = [ends[pin] for pin, number in numbers.items() if number is None]
        if not hasattr(self, "lug"):
            self.lug = feeds[0]  # the first flipper's, which is what touches other wires
        for at, (pin, number) in enumerate(item for item in numbers.items() if item[1] is not None):
            coil, feed = (connector.board, number), feeds[at % len(feeds)]
            inner = circuit.node(*coil, "winding")
            circuit.resistor(feed, inner, COIL_OHMS)
            circuit.inductor(inner, ends[pin], COIL_HENRIES)
            circuit.resistor(inner, ends[pin], 2e3)  # its iron's losses
            if coil == self.fault.shorted:
                circuit.resistor(feed, ends[pin], SHORT_OHMS)
            if coil not in self.asked:
                volts = lambda waves, a=feed, b=ends[pin]: abs(waves.across(a, b)) > COIL_ON_VOLTS  # noqa: E731
                circuit.limit(f"{coil[0]} coil {number}", "on unasked", volts, 0.63, "", ((1, COIL_ON_S),))

    def _lamps(self, ends):
        """The last two wires feed half of them each."""
        *lamps, first, second = ends.values()
        for at, end in enumerate(lamps):
            self.circuit.resistor((first, second)[at % 2], end, _BULB_OHMS)

    def _loads(self, connector, ends):
        """On a wrongly made cable, each switch is closed and each supply wire has a load."""
        grounds = [end for pin, end in ends.items() if is_ground(connector.nets[pin])]
        if self.fault.pins is not None and grounds:
            for pin, end in ends.items():
                if end != grounds[0]:
                    net = connector.nets[pin]
                    is_wire = is_ground(net) or re.match(r"SWITCH(\d|_GP)", net)
                    is_supply = re.search(r"\dV", net)
                    self.circuit.resistor(end, grounds[0], 0.1 if is_wire else _LOAD_OHMS if is_supply else 10e3)
