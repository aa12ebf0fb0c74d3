"""The wires from the boards to the switches, coils, lamps, displays, sound board and sensors, as a WireViz file."""

import io
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from backbox_host.common.markup import escape
from backbox_host.electronics.circuit.pinouts import GROUND_165, PICO
from backbox_host.electronics.circuit.values import AMPLIFIER, DISPLAY, RAIL_UPPER
from backbox_host.electronics.sheets.board_connections import Fitting
from backbox_host.electronics.sheets.connector_pins import Pin
from backbox_host.electronics.sheets.hookups import Hookup
from backbox_host.electronics.sheets.plan import PICO_CHIP, Lead, Plan, Terminal, by_chip, column_terminal
from backbox_host.machine.wire_colours import wire_colours

_PICO_GROUND = 3
_LUGS = {  # by the device, and whether it is in a matrix
    ("switch", True): ("row", "diode band"),
    ("switch", False): ("input", "ground"),
    ("coil", False): ("driver", "supply, diode band"),
    ("lamp", False): ("driver", "supply"),
    ("lamp", True): ("row, diode band", "column"),
}


class _Bundle(NamedTuple):
    """A wire to each of `leads`, and one common wire that visits them all."""

    name: str
    device: str
    lugs: tuple[str, str]  # of each device: for its own wire, and for the common one
    leads: list[Lead]
    sources: list[Terminal]  # of each wire, the common one last


def harness(plan: Plan) -> str:
    """For hand wiring."""
    document = _document(plan.name)
    for bundle in _bundles(plan):
        _add(document, bundle)
        for source in bundle.sources * (bundle.device == "switch"):
            is_column = source.chip == column_terminal(plan, 0).chip
            note = "each column through its transistor" if is_column else "each input through its filter"
            document["connectors"][source.chip]["notes"] = note
    bus = {
        line: Terminal("Display level shifters", line, at) for at, line in enumerate(("SDA", "SCL", "5 V", "GND"), 1)
    }
    if plan.has_lcd:
        _add_module(document, "Text display", str(DISPLAY), bus)
    for name, row in plan.segment_displays.items():
        _add_module(document, f"display {name}", f"address {row.address:#x}", bus)
    if plan.dmd:
        _add_dmd(document, bus)
    if plan.sound_board:
        ends = {"RX": _pico(f"GP{plan.board['sound_tx']}"), "GND": _pico("GND")}
        _add_module(document, plan.sound_board, "RX through its guard", ends)
    if "sense_current" in plan.board:
        ends = {"OUT": _pico(f"GP{plan.board['sense_current']}"), "GND": _pico("AGND"), "VS": _pico("3V3")}
        _add_module(document, f"{AMPLIFIER} at the shunt", "OUT through its filter", ends)
        ends = {"low end": _pico(f"GP{plan.board['sense_rail']}")}
        _add_module(document, "Rail resistor", f"{RAIL_UPPER} from the switched rail; the rest is at the Pico", ends)
    return _written(document)


def board_harness(name: str, fitting: Fitting) -> str:
    def terminal(pin: Pin) -> Terminal:
        return Terminal(pin.place, pin.mark, pin.number)

    document = _document(name)
    sharing: dict[Pin, list[Hookup]] = {}
    for hookup in fitting.hookups:
        sharing.setdefault(hookup.common, []).append(hookup)
    for common, hookups in sharing.items():
        noun, leads = hookups[0].noun, [each.lead for each in hookups]
        in_matrix = leads[0].port.bus == "matrix"
        title = f"{noun} {common.mark}" if in_matrix else f"the {noun} group of {common.place}"
        sources = [*(terminal(each.own) for each in hookups), terminal(common)]
        _add(document, _Bundle(title, noun, _LUGS[noun, in_matrix], leads, sources))
    for each in fitting.accessories:
        _add_module(document, each.name, each.note, {lug: terminal(pin) for lug, pin in each.lugs.items()})
    return _written(document)


def _document(name: str) -> dict[str, Any]:
    """WireViz reads its labels as HTML, so a user's text is escaped as such."""
    return {"metadata": {"title": escape(name)}, "connectors": {}, "cables": {}, "connections": []}


def _written(document: dict[str, Any]) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.version = (1, 1)  # what WireViz reads, in which a bare `no` is not text
    yaml.default_flow_style = None
    yaml.width = 4096
    yaml.representer.sort_base_mapping_type_on_output = False
    text = io.StringIO()
    yaml.dump(document, text)
    return text.getvalue()


def _add_dmd(document: dict[str, Any], bus: dict[str, Terminal]) -> None:
    def power(fuse: int) -> dict[str, Terminal]:
        return {"5 V": Terminal("Display supply", f"+ by fuse {fuse}", fuse), "GND": Terminal("Display supply", "-", 4)}

    lead = {line: end for line, end in bus.items() if line != "5 V"}
    _add_module(document, "Shifters at the display board", "never the bus's 5 V", lead)
    _add_module(document, "Display board", "a ribbon goes on to the right panel's IN", power(1))
    _add_module(document, "Right panel", "as the player sees it; a ribbon goes on to the left panel's IN", power(2))
    _add_module(document, "Left panel", "as the player sees it", power(3))


def _pico(signal: str) -> Terminal:
    """The first pin of the header that has it."""
    return Terminal(PICO_CHIP, signal, next(pin for pin, name in PICO.items() if name == signal))


def _bundles(plan: Plan) -> list[_Bundle]:
    bundles = []
    for chip, leads in by_chip(plan.switches).items():
        if leads[0].port.bus == "matrix":
            for column in sorted({lead.port.number // 8 for lead in leads}):
                members = [lead for lead in leads if lead.port.number // 8 == column]
                sources = [*(lead.terminal for lead in members), column_terminal(plan, column)]
                bundles.append(_Bundle(f"column {column}", "switch", _LUGS["switch", True], members, sources))
        else:
            ground = Terminal(chip, "GND", _PICO_GROUND if chip == PICO_CHIP else GROUND_165)
            sources = [*(lead.terminal for lead in leads), ground]
            bundles.append(_Bundle(f"switches of {chip}", "switch", _LUGS["switch", False], leads, sources))
    for fuse, leads in plan.fuses.items():
        drivers = f"Drivers of {fuse}"
        sources = [Terminal(drivers, f"drain for {lead.port}", at) for at, lead in enumerate(leads, 1)]
        sources.append(Terminal(drivers, "its own fuse", len(leads) + 1))
        bundles.append(_Bundle(fuse, "coil", _LUGS["coil", False], leads, sources))
    return bundles + _lamp_bundles(plan)


def _lamp_bundles(plan: Plan) -> list[_Bundle]:
    bundles = []
    for chip, leads in by_chip(lead for lead in plan.lamps if lead.port.bus == "chain").items():
        drivers = f"Lamp drivers of {chip}"
        sources = [Terminal(drivers, f"drain for {lead.port}", at) for at, lead in enumerate(leads, 1)]
        sources.append(Terminal(drivers, "its own fuse", len(leads) + 1))
        bundles.append(_Bundle(f"lamps of {chip}", "lamp", _LUGS["lamp", False], leads, sources))
    for column in range(8):
        if leads := [lead for lead in plan.lamps if lead.port.bus == "matrix" and lead.port.number // 8 == column]:
            rows = [lead.port.number % 8 for lead in leads]
            sources = [Terminal("Lamp row drivers", f"row {row}", row + 1) for row in rows]
            sources.append(Terminal("Lamp column drivers", f"column {column}", column + 1))
            bundles.append(_Bundle(f"lamp column {column}", "lamp", _LUGS["lamp", True], leads, sources))
    return bundles


def _connector(document: dict[str, Any], source: Terminal) -> dict[str, Any]:
    """That of the source's chip, which gains its pin."""
    new: dict[str, Any] = {"pins": [], "pinlabels": [], "show_pincount": False}
    connector: dict[str, Any] = document["connectors"].setdefault(source.chip, new)
    if source.pin not in connector["pins"]:
        connector["pins"].append(source.pin)
        connector["pinlabels"].append(source.signal)
    return connector


def _add_module(document: dict[str, Any], name: str, note: str, sources: dict[str, Terminal]) -> None:
    """A board with a cable of its own. `sources` has what goes to each of its pins."""
    cable = f"Wires to {name}"
    document["connectors"][name] = {"pinlabels": list(sources), "show_pincount": False, "notes": note}
    document["cables"][cable] = {"category": "bundle", "colors": [""] * len(sources), "wirelabels": list(sources)}
    for wire, source in enumerate(sources.values(), 1):
        _connector(document, source)
        document["connections"].append([{source.chip: source.pin}, {cable: wire}, {name: wire}])


def _add(document: dict[str, Any], bundle: _Bundle) -> None:
    connectors = document["connectors"]
    for source in bundle.sources:
        _connector(document, source)
    cable = f"Wires to {bundle.name}"
    colours = ["".join(colour.code for colour in wire_colours(lead.wire)) for lead in bundle.leads]
    document["cables"][cable] = {
        "category": "bundle",
        "colors": [*colours, ""],
        "wirelabels": [*(escape(lead.wire) for lead in bundle.leads), "common"],
    }
    common = len(bundle.sources)
    for wire, lead in enumerate(bundle.leads, 1):
        device = f"{bundle.device} {lead.name}"
        connectors[device] = {"pinlabels": list(bundle.lugs), "show_pincount": False}
        if lead.note:
            connectors[device]["notes"] = lead.note
        for lug, number in enumerate((wire, common), 1):
            source = bundle.sources[number - 1]
            document["connections"].append([{source.chip: source.pin}, {cable: number}, {device: lug}])
