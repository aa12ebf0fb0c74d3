"""Puts a board's parts into a circuit. A part that has no model or no rating is an error."""

import re

from backbox_host.electronics.circuit.pinouts import PICO
from backbox_host.electronics.pcb import limits
from backbox_host.machine.main_board import PINS
from host.electronics.campaign import ratings as r

HEARTBEAT_HZ = 1000
SHORT_OHMS = 0.01
BURNS_THROUGH = "burns through"
_PREFIXES = {"M": 1e6, "k": 1e3, "": 1, "m": 1e-3, "µ": 1e-6, "n": 1e-9, "p": 1e-12}
_OHMS_A_SQUARE = 0.5e-3
_TRACK_RISE_K = 80
_PAD_OHMS, _LEAST_PICO_AMPS = 40, 0.02
_GPIO_HIGH = {PINS.heartbeat, PINS.in_load, PINS.sound_tx}
_GPIO_LOW = {PINS.in_clock, PINS.out_data, PINS.out_clock, PINS.out_latch, PINS.out_enable, PINS.leds, 10, 11, 12, 13}
_GPIO_LAMPS = {PINS.lamp_data, PINS.lamp_clock, PINS.lamp_latch, PINS.lamp_enable}


class UnknownPartError(Exception):
    pass


def quantity(value, unit):
    found = re.search(rf"(?:^| )([\d.]+) ([Mkmµnp]?){unit}\b", value)
    return float(found[1]) * _PREFIXES[found[2]] if found else None


def is_fuse(part):
    return getattr(part, "prefix", "") == "F"


def is_reservoir(part):
    return part.prefix == "C" and quantity(part.value, "F") >= 2200e-6


def is_cheap(owner):
    """One that costs cents, and whose way of failing is known: a resistor opens, and the others short."""
    prefix = getattr(owner, "prefix", "")
    if prefix == "Q":  # a dead cut-off costs dollars, and leaves the heartbeat nothing to switch
        return "CUT_OFF_GATE" not in owner.nets
    return prefix in ("R", "RN", "D") or (prefix == "C" and not is_reservoir(owner))


class BoardModel:
    """`failed` has how long ago each part or track failed. `high` has the coil outputs that the firmware drives."""

    def __init__(self, circuit, netlist, failed, high, has_late_gates=False, in_use=(), has_lamps=False):
        self.circuit, self.netlist, self.failed, self.high = circuit, netlist, failed, high
        self.has_late_gates, self.has_lamps = has_late_gates, has_lamps
        self.moved = [part for part in netlist.parts if part.prefix == "JP" and set(part.nets[2:]) & set(in_use)]

    def pin(self, part, pin):
        """The node of a pin, from 0. Where it carries heavy current, a piece of copper leads to it."""
        circuit, net = self.circuit, part.nets[pin]
        if not net:
            return circuit.node(part.board, part.reference, pin)
        middle = "0" if (part.board, net) == ("main", "GND") else circuit.node(part.board, net)
        is_heavy = (part.amps and part.amps[pin]) or quantity(part.value, "Ω") == 0
        if net in self.netlist.planes or not is_heavy:
            return middle
        pad, name = circuit.node(part.board, part.reference, pin), f"the copper of {net} at {part}"
        length, width = self.netlist.copper_mm(part, pin)
        ohms = _OHMS_A_SQUARE * length / width
        if name in self.failed:
            circuit.arc(pad, middle, ohms, self.failed[name])
        else:
            most = 0.048 * _TRACK_RISE_K**0.44 * (width / 0.0254 * limits.COPPER_MILS) ** 0.725  # IPC-2221
            # Too quick to lose heat, copper warms by 1 K for each 200 A²s/mm⁴.
            lag = 200 * _TRACK_RISE_K * (0.035 * width) ** 2 / most**2
            circuit.amps_limit(
                name, "current", circuit.resistor(pad, middle, ohms), most, ((0.2, lag), (0.8, 20 * lag))
            )
        return pad

    def add(self, part):
        device = r.DEVICES.get(part.value)
        by_device = {r.Diode: self._diode, r.Mosfet: self._mosfet, r.Chip: self._chip, r.Bipolar: self._bipolar}
        by_device |= {r.Regulator: self._regulator, r.ShuntRegulator: self._shunt_regulator}
        by_prefix = {"R": self._resistor, "RN": self._resistor, "C": self._capacitor, "F": self._fuse}
        by_prefix |= {"A": self._pico, "JP": self._jumper}
        if not device and part.prefix not in by_prefix:
            raise UnknownPartError(f"{part} has no model: add it to ratings.py")
        pins = [None, *(self.pin(part, pin) for pin in range(len(part.nets)))]
        if device:
            for piece in device if type(device) is tuple else [device]:
                by_device[type(piece)](part, pins, piece)
        else:
            by_prefix[part.prefix](part, pins)

    def _jumper(self, part, pins):
        """It is on its usual side, unless the faulty cable needs the other. One of two pins is left open."""
        if len(part.nets) == 3:
            self.circuit.resistor(pins[3 if part in self.moved else 1], pins[2], 0.02)

    def _resistor(self, part, pins):
        circuit, ohms = self.circuit, quantity(part.value, "Ω")
        watts = (
            r.ARRAY_WATTS if part.prefix == "RN" else quantity(part.value, "W") or r.RESISTOR_WATTS.get(part.package)
        )
        if ohms is None or watts is None:
            raise UnknownPartError(f"{part} has no rating")
        if not ohms:
            ohms, watts = r.LINK_OHMS, r.LINK_OHMS * r.LINK_AMPS**2
        pairs = [(1, 8), (2, 7), (3, 6), (4, 5)] if part.prefix == "RN" else [(1, len(part.nets))]
        if part.prefix == "R" and len(part.nets) == 4:  # a shunt's sensing pins
            circuit.resistor(pins[1], pins[2], 0.01)
            circuit.resistor(pins[3], pins[4], 0.01)
        for first, second in pairs:
            a, b = pins[first], pins[second]
            if part in self.failed:
                circuit.arc(a, b, ohms, self.failed[part])
            elif part.nets[first - 1] and part.nets[second - 1]:
                amps, lags = circuit.resistor(a, b, ohms), r.CHIP if watts < 2 else r.WIREWOUND
                for what, most in (("heat", watts), (BURNS_THROUGH, r.BURNS_THROUGH_AT * watts)):
                    circuit.limit(part, f"{what} at pin {first}", lambda w, i=amps: i(w) ** 2 * ohms, most, "W", lags)
                volts = r.RESISTOR_VOLTS.get(part.package, 100 if part.prefix == "RN" else 300)
                circuit.volts_limit(part, f"voltage at pin {first}", a, b, volts, volts)

    def _capacitor(self, part, pins):
        circuit, farads, plus, minus = self.circuit, quantity(part.value, "F"), pins[1], pins[2]
        volts = quantity(part.value, "V") or (part.package and r.CERAMIC_VOLTS)
        if not farads or not volts:
            raise UnknownPartError(f"{part} has no rating")
        if part in self.failed:
            circuit.resistor(plus, minus, SHORT_OHMS)
        elif set(part.nets) == {"PUMP_A", "PUMP_B"}:  # the heartbeat is a steady level here, and this passes its mean
            circuit.resistor(plus, minus, 1 / HEARTBEAT_HZ / farads)
        elif part.package:
            circuit.capacitor(plus, minus, farads)
            circuit.volts_limit(part, "voltage", plus, minus, volts, volts)
        else:  # electrolytic
            inner = circuit.node(part.board, part.reference, "inner")
            circuit.resistor(plus, inner, 0.02 * (0.01 / farads) ** 0.55)
            circuit.capacitor(inner, minus, farads)
            circuit.volts_limit(part, "voltage", inner, minus, volts, 1.5)

    def _fuse(self, part, pins):
        circuit, fuse = self.circuit, r.FUSES.get(part.value.partition("fuse")[0] + "fuse")
        if not fuse:
            raise UnknownPartError(f"{part} has no melting figure")
        if part not in self.failed:
            lags = ((1, fuse.melts_a2s / fuse.holds_amps**2),)
            circuit.amps_limit(part, "current", circuit.resistor(*pins[1:], fuse.ohms), fuse.holds_amps, lags)
            return
        circuit.arc(*pins[1:], fuse.ohms, self.failed[part])
        if fuse.resettable_volts:
            circuit.resistor(*pins[1:], r.TRIPPED_OHMS)
            circuit.volts_limit(str(part), "voltage", *pins[1:], fuse.resettable_volts, fuse.resettable_volts)

    def _diode(self, part, pins, diode):
        circuit = self.circuit
        model = diode.junction + f" bv={diode.volts}" * diode.clamps
        for anode, cathode in diode.pins:
            a, k = pins[anode], pins[cathode]
            if part in self.failed:
                circuit.resistor(a, k, SHORT_OHMS)
                continue
            middle = circuit.node(part.board, part.reference, "middle") if diode.is_two_way else k
            amps = circuit.diode(a, middle, diode.ohms, model)
            if diode.is_two_way:
                circuit.diode(k, middle, 0.001, model)
            heat = lambda w, a=a, k=k, amps=amps: amps(w) * w.across(a, k)  # noqa: E731
            circuit.limit(part, f"heat at pin {anode}", heat, diode.watts, "W", diode.lags)
            if not diode.clamps:
                circuit.volts_limit(part, f"reverse voltage at pin {anode}", k, a, diode.volts)

    def _mosfet(self, part, pins, fet):
        circuit, (gate, drain, source) = self.circuit, (pins[pin] for pin in fet.pins)
        if part in self.failed:
            circuit.resistor(drain, source, SHORT_OHMS)
            return
        kind, top, bottom = ("nmos", drain, source) if fet.threshold > 0 else ("pmos", source, drain)
        model = f"{kind}(level=1 vto={fet.threshold * (1 + self.has_late_gates)} kp={fet.gain} is=0)"
        channel = circuit.transistor(drain, gate, source, fet.ohms, model)
        body = circuit.diode(bottom, top, fet.ohms / 3, f"is=1e-11 bv={1.1 * fet.volts:.4g}")
        for a, b, share in ((gate, source, 1), (gate, drain, 0.06), (drain, source, 0.15)):
            circuit.capacitor(a, b, share * fet.gate_farads)
        heat = lambda w: (abs(channel(w)) + abs(body(w))) * abs(w.across(drain, source))  # noqa: E731
        circuit.limit(part, "heat", heat, fet.watts, "W", fet.lags)
        circuit.volts_limit(part, "drain voltage", top, bottom, fet.volts)
        circuit.volts_limit(part, "gate voltage", gate, source, fet.gate_volts, fet.gate_volts)

    def _bipolar(self, part, pins, bipolar):
        circuit, (base, emitter, collector) = self.circuit, (pins[pin] for pin in bipolar.pins)
        if part in self.failed:
            circuit.resistor(collector, emitter, SHORT_OHMS)
            return
        amps = circuit.transistor(collector, base, emitter, 1, f"{bipolar.kind}(is=1e-14 bf=150)")
        way = 1 if bipolar.kind == "npn" else -1
        circuit.limit(part, "heat", lambda w: amps(w) * w.across(collector, emitter), bipolar.watts, "W", r.SMALL)
        circuit.volts_limit(part, "collector voltage", *(collector, emitter)[::way], bipolar.volts)
        circuit.volts_limit(part, "reverse base voltage", *(emitter, base)[::way], 5)

    def _shunt_regulator(self, part, pins, shunt):
        circuit, (cathode, reference, anode) = self.circuit, (pins[pin] for pin in shunt.pins)
        wanted = f"tanh(2*max(0,v({reference},{anode})-{shunt.volts}))"
        amps = circuit.current(cathode, anode, f"{wanted}*tanh(max(0,v({cathode},{anode})-2))")
        backwards = circuit.diode(anode, cathode, 1, "is=1e-14")
        circuit.limit(part, "current", lambda w: amps(w) + backwards(w), shunt.amps, "A", ((1, 1e-4),))
        circuit.limit(part, "heat", lambda w: amps(w) * w.across(cathode, anode), shunt.watts, "W", r.SMALL)

    def _regulate(self, ground, feed, output, volts, amps):
        wanted = f"min({volts},v({feed},{ground}))-v({output},{ground})"
        return self.circuit.current(feed, output, f"{amps}*tanh(max(0,{wanted})/0.08)")

    def _regulator(self, part, pins, regulator):
        circuit, (ground, feed, output) = self.circuit, (pins[pin] for pin in regulator.pins)
        amps = self._regulate(ground, feed, output, regulator.volts, regulator.amps)
        circuit.limit(part, "heat", lambda w: amps(w) * w.across(feed, output), regulator.watts, "W", r.SMALL)
        circuit.volts_limit(part, "input", feed, ground, regulator.most_volts, 0.3)

    def _chip(self, part, pins, chip):
        circuit, supply, ground = self.circuit, pins[chip.supply], pins[chip.ground]
        circuit.volts_limit(part, "supply", supply, ground, chip.volts)
        circuit.diode(ground, supply, 1, "is=1e-14")
        circuit.limit(part, "reverse supply", lambda w: w.across(ground, supply), 0.5, "V", ((1, 1e-5),))
        circuit.resistor(supply, ground, 50e3)
        seen = {"", part.nets[chip.supply - 1], part.nets[chip.ground - 1]}
        for pin in (*chip.inputs, *chip.outputs):
            if part.nets[pin - 1] in seen:
                continue
            seen.add(part.nets[pin - 1])
            is_driven = pin in chip.outputs and not chip.is_open_collector
            upper = supply if chip.clamps_to_supply or is_driven else None
            if not upper:
                circuit.volts_limit(part, f"voltage at pin {pin}", pins[pin], ground, chip.pin_volts)
            clamped = circuit.clamps(pins[pin], ground, upper)
            circuit.limit(part, f"clamp current at pin {pin}", clamped, chip.pin_amps, "A", ((1, 1e-5),))
            if is_driven:
                self._output(part, pins, chip, pin)

    def _output(self, part, pins, chip, pin):
        """`high3` and `low3` are pin 3's level, `under4` is a supply below 4 V, and `bit3` is a register's bit."""
        supply, ground = pins[chip.supply], pins[chip.ground]

        def term(word):
            kind, number = word[1], word[2]
            if kind == "bit":
                return str(int((part.board, int(number)) in self.high))
            if kind == "under":
                return f"(0.5-0.5*tanh(10*(v({supply},{ground})-{number})))"
            sign = "+" if kind == "high" else "-"
            against = pins[chip.far_ground or chip.ground]
            return f"(0.5{sign}0.5*tanh(5*(v({pins[int(number)]},{against})-{chip.threshold})))"

        level, driven = (re.sub(r"(bit|under|high|low)([\d.]+)", term, words) for words in chip.outputs[pin])
        halves = []
        for rail, share in ((supply, level), (ground, f"(1-{level})")):
            if share not in ("0", "(1-1)"):
                powered = f"(0.5+0.5*tanh(4*(v({supply},{ground})-1.2)))"
                formula = f"v({rail},{pins[pin]})/{_PAD_OHMS}*{share}*{driven}*{powered}"
                halves.append(self.circuit.current(rail, pins[pin], formula))
        load = lambda w: abs(sum(amps(w) for amps in halves))  # noqa: E731
        self.circuit.limit(part, f"output current at pin {pin}", load, 0.035, "A", ((1, 1e-3),))

    def _pico(self, part, pins):
        """Its regulator gives up to 0.8 A, and sinks nothing."""
        circuit = self.circuit
        named = {name: pins[pin] for pin, name in PICO.items() if part.nets[pin - 1]}
        ground, logic, system = named["GND"], named["3V3"], named["VSYS"]
        circuit.resistor(named["AGND"], ground, 0.01)
        self._regulate(ground, system, logic, 3.3, 0.8)
        for rail, most in ((logic, 3.63), (system, 6)):
            circuit.capacitor(rail, ground, 47e-6)
            circuit.volts_limit(part, "3V3" if rail == logic else "VSYS", rail, ground, most, 0.5)
        circuit.resistor(logic, ground, 3.3 / _LEAST_PICO_AMPS)
        for name, node in named.items():
            if name.startswith("GP"):
                gpio = int(name[2:])
                circuit.limit(part, f"{name} above 3V3", lambda w, node=node: w.across(node, logic), 0.5, "V")
                amps = circuit.clamps(node, ground, None)
                circuit.limit(part, f"{name} clamp current", amps, 0.005, "A", ((1, 1e-5),))
                is_for_lamps = self.has_lamps and gpio in _GPIO_LAMPS
                if gpio in _GPIO_HIGH | _GPIO_LOW or is_for_lamps:
                    is_high = gpio in _GPIO_HIGH or (part.board, gpio) in self.high
                    amps = circuit.resistor(node, logic if is_high else ground, _PAD_OHMS)
                    circuit.limit(part, f"{name} current", lambda w, i=amps: abs(i(w)), 0.05, "A", ((1, 1e-3),))
