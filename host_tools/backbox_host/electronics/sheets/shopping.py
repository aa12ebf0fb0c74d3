"""What to buy for a machine on the circuit boards. The parts that are soldered to a board are in its own list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil, inf

from backbox_host.electronics.circuit import Part
from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs, needs_of
from backbox_host.electronics.pcb.catalogue import Extra
from backbox_host.electronics.sheets.board_connections import Fitting
from backbox_host.electronics.sheets.connector_pins import SUPPLY, design_of, header, is_ribbon, pins_of
from backbox_host.machine.model import MachineFile

_Line = tuple[int, v.Device | v.Passive, str]


def shopping_list(machine: MachineFile, fitting: Fitting) -> dict[str, list[Part]]:
    needs = needs_of(machine)
    groups = {
        "Boards": _boards(fitting),
        "Supplies": _supplies(machine, needs, fitting),
        "Fuses": _fuses(needs, fitting),
        "Plugs": _plugs(fitting),
        "Cables": _cables(fitting),
        "Relays": _relays(machine, needs),
        "Displays, lights and sound": _displays(needs),
    }
    found = {title: [_part(*line) for line in lines if line[0]] for title, lines in groups.items()}
    return {title: parts for title, parts in found.items() if parts}


def _part(quantity: int, item: v.Device | v.Passive, use: str) -> Part:
    return (
        Part(quantity, item.number, item.value, use)
        if isinstance(item, v.Device)
        else Part(quantity, "", str(item), use)
    )


def _boards(fitting: Fitting) -> Iterator[_Line]:
    for kind, count in fitting.counts.items():
        board = design_of(kind)
        size = f"{kind} board, {board.width:g} by {board.height:g} mm"
        yield count, v.Device("", size), f"Order it assembled, from wiring/boards/{kind}"
    to_solder = v.Device("", "set of connectors, fuse holders and large capacitors")
    yield sum(fitting.counts.values()), to_solder, "To solder: each board's by-hand.csv, less the plugs and fuses"
    yield 1, v.PICO, "The main board. Buy one with pins."
    holes = sum(
        count for kind, count in fitting.counts.items() for part in design_of(kind).parts if part.kind.prefix == "H"
    )
    yield holes, v.Device("", "M3 nylon screw and spacer"), "Mounting the boards. Metal could touch coil voltage."


def _supplies(machine: MachineFile, needs: Needs, fitting: Fitting) -> Iterator[_Line]:
    amps = v.LOGIC_AMPS + ceil(needs.leds * v.LED_AMPS) + _servos(fitting)
    loads = ["The boards", *["LEDs"] * bool(needs.leds), *["the servo"] * _servos(fitting)]
    yield 1, v.Device("", f"5 V {amps:g} A supply"), ", ".join(loads)
    if fitting.counts[SUPPLY]:
        yield 1, v.coil_supply(needs.volts), "Coils"
        yield 1, v.DOOR_SWITCH, "Cuts coil power while the coin door is open"
    for volts in sorted(set(fitting.apart.values())):
        numbers = ", ".join(str(number) for number, own in fitting.apart.items() if own == volts)
        yield 1, _second_supply(machine, volts), f"The second supply, for driver {numbers}"
    if needs.matrix_lamps:
        yield 1, v.MATRIX_SUPPLY, "The lamp matrix"
    if needs.chain_lamps:
        yield 1, v.lamp_supply(len(needs.chain_lamps)), "The lamps, at a bulb each"
    if needs.dmd:
        yield 1, v.panel_supply(needs.dmd), "The dot-matrix display alone"
    if "wav_trigger" in needs.sound_boards:
        yield 1, v.SOUND_SUPPLY, "The sound board"


def _second_supply(machine: MachineFile, volts: float) -> v.Device:
    """A small one will do if it can feed all of its loads at once."""
    amps = sum(volts / coil.ohms if coil.ohms else inf for coil in machine.coils.values() if coil.volts == volts)
    return v.Device("", f"{volts:g} V {ceil(amps)} A supply") if amps <= v.BANK_AMPS else v.coil_supply(volts)


def _servos(fitting: Fitting) -> int:
    return sum(each.place.endswith("SERVO") for each in fitting.accessories)


def _totals(uses: Iterable[tuple[int, Extra, str]]) -> Iterator[_Line]:
    counts, places = Counter[v.Device](), dict[v.Device, dict[str, None]]()
    for quantity, extra, place in uses:
        item = v.Device(f"{extra.maker} {extra.number}" + " (unconfirmed)" * (not extra.found_in), extra.what)
        counts[item] += quantity
        places.setdefault(item, {})[place] = None
    yield from ((counts[item], item, ", ".join(places[item])) for item in sorted(counts, key=str))


def _fuses(needs: Needs, fitting: Fitting) -> Iterator[_Line]:
    yield from _totals(
        (count * extra.quantity, extra, f"{kind} board")
        for kind, count in fitting.counts.items()
        for part in design_of(kind).parts
        if count and part.kind.prefix == "F"
        for extra in part.kind.extras
    )

    def in_line(fuse: v.Device) -> v.Device:
        return v.Device(fuse.number, f"{fuse.value}, with an in-line holder")

    yield ceil(needs.leds / v.LEDS_A_FEED), in_line(v.STRIP_FUSE), f"Each {v.LEDS_A_FEED} LEDs"
    yield _servos(fitting), in_line(v.LOGIC_FUSE), "The servo"
    if needs.dmd:
        yield v.PANELS, in_line(v.panel_fuse(needs.dmd)), "Each panel"
        yield 1, in_line(v.DISPLAY_BOARD_FUSE), "The Interstate 75"


def _plugs(fitting: Fitting) -> Iterator[_Line]:
    """Only for the connectors that are used, and a contact only for each pin that is."""
    wires = Counter(f"{each.board}, {each.connector}" for each in fitting.connections)
    wires.update({place: len(pins_of(place)) for cable in fitting.cables for place in cable.places})
    uses = []
    for place, count in wires.items():
        kind = header(place).kind
        for extra in kind.extras:
            if extra.quantity > 1:
                uses.append((count, extra, f"{kind.value.partition(' ')[0]} plugs. Buy spares."))
            else:
                uses.append((1, extra, place.partition(", ")[2]))
    return _totals(uses)


def _cables(fitting: Fitting) -> Iterator[_Line]:
    ribbons: dict[int, list[str]] = {}
    for cable in (cable for cable in fitting.cables if is_ribbon(cable.end)):
        ribbons.setdefault(len(header(cable.end).nets), []).append(cable.end.partition(", ")[0])
    for ways, ends in sorted(ribbons.items()):
        yield len(ends), v.Device("", f"length of {ways}-way ribbon, 1.27 mm pitch"), f"To {', '.join(ends)}"
    yield 1, v.Device("", "reel of 18 AWG (0.75 mm²) wire"), "Supplies, and the coils' plugs"
    yield 1, v.Device("", "reel of 22 AWG (0.34 mm²) wire"), "XH plugs"
    yield 1, v.Device("", "crimping tool"), "VH and XH contacts"


def _relays(machine: MachineFile, needs: Needs) -> Iterator[_Line]:
    held = [light.coil for light in machine.lights.values() if light.coil and machine.coils[light.coil].continuous]
    relays = {relay.coil: v.FLIPPER_RELAY for relay in needs.relays if relay.follows == "flippers"}
    for coil, relay in (relays | dict.fromkeys(held, v.LIGHT_RELAY)).items():
        volts = machine.coils[coil].volts or machine.supply_volts
        yield 1, relay, f"{coil}, unless the machine has one. Its coil must stand {volts:g} V DC without a break."


def _displays(needs: Needs) -> Iterator[_Line]:
    yield int(needs.has_lcd), v.DISPLAY, "Text display"
    for name, row in needs.segment_displays.items():
        yield 1, v.Device(v.SEGMENT_DRIVER, f"module with {row.digits} digits of {row.segments} segments"), name
    if needs.dmd:
        yield 1, v.Device("Interstate 75", "display board"), "Drives the panels"
        yield v.PANELS, v.PANEL, "Dot-matrix display; each with its power lead"
        yield v.PANELS - 1, v.PANEL_RIBBON, "From one panel to the other"
        yield 1, v.QWST_LEAD, "From the main board to the Interstate 75"
    yield needs.leds, v.STRIP, "Lights"
    yield int(needs.leds > 0), v.STRIP_RESERVOIR, "A capacitor across the supply at the strip's start"
    for kind in needs.sound_boards:
        yield from ((1, item, "Sound") for item in (v.SOUND_BOARDS[kind], v.SOUND_CARD, v.SPEAKERS[kind]))
