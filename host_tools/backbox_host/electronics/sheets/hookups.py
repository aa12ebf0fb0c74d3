"""The pins of the boards that each switch, coil, lamp and accessory is wired to."""

from collections.abc import Iterator
from typing import NamedTuple

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.design import FIVE
from backbox_host.electronics.sheets.connector_pins import (
    DRIVER,
    INPUT,
    LAMP,
    MAIN,
    MATRIX,
    SUPPLY,
    Pin,
    count_marked,
    pins_of,
    pins_on,
)
from backbox_host.electronics.sheets.plan import Lead, Plan
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.main_board import SERVO_PIN
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import RelayContact

OPTO_POWER = f"{MAIN}, OPTO POWER"
_CHAINS = {"switch": (INPUT, "input"), "coil": (DRIVER, "output"), "lamp": (LAMP, "lamp")}  # a board, and its marks
_COMMONS = {"switch": ("GND",), "coil": ("V+", "48V"), "lamp": ("V+",)}


class Hookup(NamedTuple):
    noun: str  # "switch", "coil" or "lamp"
    lead: Lead
    own: Pin  # in a matrix, its row
    common: Pin  # and its column


class Accessory(NamedTuple):
    """Something with a lead of its own."""

    name: str
    lugs: dict[str, Pin]  # by the name of each of its terminals
    note: str

    @property
    def place(self) -> str:
        return next(iter(self.lugs.values())).place


def chain_place(noun: str, number: int) -> tuple[int, int]:
    """Which board of its chain has it, from 1, and its place on that board. The main board is the inputs' 0."""
    board, at = divmod(number, count_marked(*_CHAINS[noun]))
    return board + (noun != "switch"), at


def matrix_pins(noun: str, word: str) -> list[Pin]:
    """The eight of `word`, which is "row" or "column"."""
    by_mark = {pin.mark: pin for pin in pins_of(f"{MATRIX}, {noun.upper()} {word.upper()}S")}
    return [by_mark[f"{word} {at}"] for at in range(8)]


def hookups(plan: Plan) -> Iterator[Hookup]:
    """One on a GPIO that the main board does not offer for it is left out. It is a misfit."""
    for noun, leads in (("switch", plan.switches), ("coil", plan.coils), ("lamp", plan.lamps)):
        for lead in leads:
            bus, number = lead.port
            if bus == "matrix":
                column, row = divmod(number, 8)
                yield Hookup(noun, lead, matrix_pins(noun, "row")[row], matrix_pins(noun, "column")[column])
                continue
            board, mark = MAIN, str(lead.port)
            if bus == "chain":
                (kind, word), (along, at) = _CHAINS[noun], chain_place(noun, number)
                board, mark = f"{kind} {along}" if along else MAIN, f"{word} {at}"
            for own in (pin for pin in pins_on(board) if pin.mark == mark):
                if commons := [pin for pin in pins_of(own.place) if pin.mark in _COMMONS[noun]]:
                    yield Hookup(noun, lead, own, commons[0])


def accessories(machine: MachineFile, plan: Plan) -> Iterator[Accessory]:
    def lugs(connector: str, without: str = "") -> dict[str, Pin]:
        return {pin.mark: pin for pin in pins_of(f"{MAIN}, {connector}") if pin.mark != without}

    if relays := [relay.coil for relay in wiring_of(machine, RelayContact).values() if relay.follows == "flippers"]:
        feed = next(pin for pin in pins_of(f"{MAIN}, LEFT FLIPPER") if pin.mark in _COMMONS["coil"])
        note = "Its contact's NO terminal feeds the flipper coils, which keep their own diodes and EOS switches."
        yield from (Accessory(f"Relay {coil}", {"COM": feed}, note) for coil in relays)
        yield Accessory(
            "Flipper buttons",
            {"return": pins_of(f"{SUPPLY}, FLIPPER RETURN")[0]},
            "They and the EOS switches carry coil power. Never wire one to a switch's connector.",
        )
    if plan.has_lcd:
        yield Accessory("Text display", lugs("DISPLAY"), "")
    if addresses := ", ".join(f"{name} to {row.address:#x}" for name, row in plan.segment_displays.items()):
        yield Accessory("Segment displays", lugs("DISPLAY"), f"They share one lead. Set the address of {addresses}.")
    if plan.dmd:
        yield Accessory(
            "Interstate 75",
            lugs("DOT MATRIX"),
            "Use its Qw/ST socket, where black is GND, red 3.3 V, blue SDA and yellow SCL. Keep that lead under "
            f"{v.LONGEST_LEAD_CM} cm. It plugs into the IN of the player's right panel, and a ribbon goes from that "
            "panel's OUT to the left one's IN. Feed it and each panel from the display's own supply, each through its "
            "own fuse. Unplug its 5 V wire before you plug in its USB.",
        )
    if plan.sound_board == str(v.SOUND_BOARDS["wav_trigger"]):
        yield Accessory(plan.sound_board, lugs("SOUND", FIVE), "DATA goes to its RX. It has a supply of its own.")
    elif plan.sound_board:
        yield Accessory(plan.sound_board, lugs("SOUND"), "DATA goes to its RX.")
    own_power = "Its power comes straight from the 5 V supply, through a fuse"
    if plan.lights:
        yield Accessory("LED strip", lugs("LEDS"), f"{own_power} for each {v.LEDS_A_FEED} LEDs.")
    for name, (pin, noun) in plan.signals.items():
        if pin == SERVO_PIN:
            yield Accessory(f"{noun.capitalize()} {name}", lugs("SERVO"), f"{own_power}.")
    if optos := _optos(machine):
        yield Accessory(
            "Optos",
            {pin.mark: pin for pin in pins_of(OPTO_POWER)},
            f"This powers {', '.join(optos)}, and any other opto.",
        )


def _optos(machine: MachineFile) -> list[str]:
    """A machine file has no key for them, so they are known by their names, or from its table."""
    placed = {opto.switch for opto in machine.table.optos} if machine.table else set()
    return [name for name in machine.switches if name in placed or "opto" in name.lower()]
