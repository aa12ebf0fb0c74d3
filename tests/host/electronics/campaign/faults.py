"""Every fault, found from the boards' connectors and parts. Of those that are alike, only the first is tried."""

import re
from typing import NamedTuple

from host.electronics.campaign.cabinet import coil_number, family


class Fault(NamedTuple):
    name: str
    board: str = "main"
    connector: tuple | None = None
    touched: int | None = None  # the pin whose wire touches a coil's live lug
    pins: tuple | None = None  # where each wire of the connector goes instead, or None for nowhere
    shorted: object = None  # a part, or a coil
    asked: tuple = ()  # coils that the firmware pulses once the fault is there
    pulse_s: float = 0.04
    has_late_gates: bool = False  # the MOSFETs' thresholds are at their highest, so that they turn off fastest
    from_cold: bool = False  # it is there before the power comes on

    @property
    def is_normal_use(self):
        """Then not even a cheap part may die."""
        return self.connector is None and self.shorted is None


NO_FAULT = Fault("no fault", from_cold=True)


def _likeness(netlist, net):
    values = {part.value for part in netlist.on(net) if part.prefix != "J"}
    return re.sub(r"(?<![\dV])\d+(?![\dV])|LEFT|RIGHT|SDA|SCL", "#", net), tuple(sorted(values))


def _cable_faults(cabinet, key, connector):
    board, count = connector.board, len(connector.nets)
    likes = tuple(_likeness(cabinet.netlists[board], net) for net in connector.nets)
    title, is_ribbon = f"{board} {connector.name}", family(connector) == "ribbon"
    wrong = {
        "reversed": tuple(reversed(range(count))),
        "shifted up": (*range(1, count), None),
        "shifted down": (None, *range(count - 1)),
    }
    is_onward = connector.name in ("TO NEXT BOARD", "POWER OUT")  # its cable is tried at the other end
    if not is_onward:
        for how, pins in wrong.items():
            yield (board, how, likes), Fault(f"{title} {how}", board, key, pins=pins, from_cold=True)
        yield (board, "unplugged", likes), Fault(f"{title} unplugged", board, key, pins=(None,) * count)
    for pin, net in enumerate(connector.nets):
        if net and not is_ribbon and not is_onward:
            number = coil_number(net)
            asked = () if number is None else ((board, number),)
            fault = Fault(f"lug on {title} {net}", board, key, touched=pin, asked=asked)
            yield (board, "touched", family(connector), key in cabinet.supplies, likes[pin]), fault
            if asked:
                fault = Fault(f"{board} coil {number} shorted", board, shorted=asked[0], asked=asked)
                yield (board, "coil"), fault


def _all_faults(cabinet):
    for pulse_ms in (8, 40):  # at the most current, and at the end of a kick
        name, asked = f"two flippers switch off together after {pulse_ms} ms", (("main", 10), ("main", 12))
        yield name, Fault(name, asked=asked, pulse_s=pulse_ms / 1000, has_late_gates=True)
    for key, connector in sorted(cabinet.connectors.items(), key=lambda item: "SWITCHES" not in item[0][1]):
        is_twin = connector.board in cabinet.copies and family(connector) == "ribbon"
        if key not in cabinet.cables.values() and not is_twin:
            yield from _cable_faults(cabinet, key, connector)
    for board, netlist in cabinet.netlists.items():
        for part in netlist.parts:
            if part.prefix in ("C", "D") and board not in cabinet.copies:
                numbers = [int(found[1]) for net in part.nets if (found := re.fullmatch(r"(?:COIL|GATE)_(\d+)", net))]
                name = f"{board} {part.value} on {' and '.join(filter(None, part.nets))} shorted"
                fault = Fault(name, board, shorted=part, asked=tuple((board, number) for number in numbers[:1]))
                yield (board, part.value, *(_likeness(netlist, net) for net in part.nets)), fault


def faults(cabinet):
    """By name."""
    firsts = {}
    for likeness, fault in _all_faults(cabinet):
        firsts.setdefault(likeness, fault)
    return {fault.name: fault for fault in firsts.values()}
