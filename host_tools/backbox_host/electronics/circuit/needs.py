"""How much of the reference circuit a machine needs."""

from dataclasses import asdict, dataclass, field

from backbox_host.electronics.circuit.values import COIL_VOLTS, SECOND_VOLTS
from backbox_host.machine.devices import as_wired, wiring_of
from backbox_host.machine.fuses import banks, own_volts
from backbox_host.machine.keys.dmd import Dmd
from backbox_host.machine.keys.lights import strip_length
from backbox_host.machine.model import BoardPins, MachineFile
from backbox_host.machine.pins import PIN_KEYS, board_pins
from backbox_host.machine.wiring import FlipperWindings, ReelRow, RelayContact, SegmentModule, SoundTrack


@dataclass(frozen=True, kw_only=True)
class Needs:
    pins: dict[str, int]  # the `[board]` keys in use
    volts: float  # of the coils' supply
    gpio_switches: dict[int, str]
    gpio_coils: dict[int, str]
    chain_inputs: dict[int, str] = field(default_factory=dict)  # the names on them
    chain_outputs: dict[int, str] = field(default_factory=dict)
    chain_switches: int
    chain_registers: int  # not counting the matrix's
    matrix_switches: int
    matrix_rows: int
    matrix_columns: int
    coils: int
    output_registers: int
    dual_wound: int
    single_wound: int
    leds: int
    coil_banks: int  # fuses for the coils but for those of flippers on GPIO
    other_volts: list[float]  # of the coils that have a supply of their own
    chain_lamps: dict[int, str]
    matrix_lamps: dict[int, str]
    flashers: int
    held_lights: int  # those on a continuous coil
    relays: list[RelayContact]
    reels: dict[str, ReelRow]
    has_lcd: bool
    segment_displays: dict[str, SegmentModule]
    dmd: Dmd | None
    sound_boards: list[str]  # a machine has one kind, or none
    shunt_milliohms: float  # 0 without current sensing

    @property
    def switched(self) -> str:
        return f"switched {self.volts:g} V"

    @property
    def second_supplies(self) -> list[float]:
        """Lower voltages cannot turn a cut-off on, and come from a converter."""
        return [volts for volts in self.other_volts if volts >= SECOND_VOLTS[0]]

    @property
    def five_volt_wires(self) -> list[str]:
        """The 5 V signals that leave the logic."""
        return ["SDA", "SCL"] * ("display_sda" in self.pins) + ["LED data"] * bool(self.leds)

    @property
    def feeds_accessories(self) -> bool:
        return self.has_lcd or bool(self.segment_displays) or "dfplayer" in self.sound_boards

    @property
    def filtered_switches(self) -> int:
        return len(self.gpio_switches) + self.chain_switches

    @property
    def lamp_registers(self) -> int:
        """Not counting the matrix's two."""
        return max(self.chain_lamps, default=-1) // 8 + 1


def needs_of(machine: MachineFile) -> Needs:
    def ports(bus: str, of_coils: bool = False) -> dict[int, str]:
        inputs = {name: switch.input for name, switch in machine.switches.items()}
        outputs = {name: coil.output for name, coil in machine.coils.items()}
        return {port.number: name for name, port in (outputs if of_coils else inputs).items() if port.bus == bus}

    def lamps(bus: str) -> dict[int, str]:
        return {row.lamp.number: name for name, row in machine.lights.items() if row.lamp and row.lamp.bus == bus}

    machine = as_wired(machine)
    held = [machine.coils[light.coil].continuous for light in machine.lights.values() if light.coil]
    flippers = wiring_of(machine, FlipperWindings).values()
    dual_wound = sum(flipper.hold_coil is not None for flipper in flippers)
    return Needs(
        pins=board_pins(machine),
        volts=machine.supply_volts,
        gpio_switches=ports("gpio"),
        gpio_coils=ports("gpio", of_coils=True),
        chain_inputs=ports("chain"),
        chain_outputs=ports("chain", of_coils=True),
        chain_switches=len(ports("chain")),
        chain_registers=max(ports("chain"), default=-1) // 8 + 1,
        matrix_switches=len(ports("matrix")),
        matrix_rows=len({number % 8 for number in ports("matrix")}),
        matrix_columns=len({number // 8 for number in ports("matrix")}),
        coils=len(machine.coils),
        output_registers=max(ports("chain", of_coils=True), default=-1) // 8 + 1,
        dual_wound=dual_wound,
        single_wound=len(flippers) - dual_wound,
        leds=strip_length(machine.lights),
        coil_banks=len(banks(machine)),
        other_volts=sorted({volts for name in machine.coils if (volts := own_volts(machine, name))}),
        chain_lamps=lamps("chain"),
        matrix_lamps=lamps("matrix"),
        flashers=held.count(False),
        held_lights=held.count(True),
        relays=list(wiring_of(machine, RelayContact).values()),
        reels=wiring_of(machine, ReelRow),
        has_lcd=machine.display is not None,
        segment_displays=wiring_of(machine, SegmentModule),
        dmd=machine.dmd,
        sound_boards=[machine.sound_board.kind] * bool(wiring_of(machine, SoundTrack)),
        shunt_milliohms=machine.board.shunt_milliohms if machine.board.current_sense else 0,
    )


EVERYTHING = Needs(
    pins={key: pin for key, pin in asdict(BoardPins()).items() if key in PIN_KEYS},
    volts=COIL_VOLTS,
    gpio_switches=dict.fromkeys(range(2, 6), "a switch"),
    gpio_coils=dict.fromkeys(range(10, 14), "a coil"),
    chain_switches=16,
    chain_registers=2,
    matrix_switches=64,
    matrix_rows=8,
    matrix_columns=8,
    coils=20,
    output_registers=2,
    dual_wound=1,
    single_wound=1,
    leds=64,
    coil_banks=3,
    other_volts=[12],
    chain_lamps=dict.fromkeys(range(16), ""),
    matrix_lamps=dict.fromkeys(range(64), ""),
    flashers=1,
    held_lights=1,
    relays=[RelayContact(coil="flipper_relay", follows="flippers"), RelayContact(coil="coin_lockout", follows="coins")],
    reels={
        "a row": ReelRow(
            player=1, coils=("first coil", "last coil"), switches=("first switch", "last switch"), values=[100, 10]
        )
    },
    has_lcd=True,
    segment_displays={
        "scores": SegmentModule(address=0x70, shows="player_1"),
        "credits": SegmentModule(address=0x75, shows="status", digits=4),
    },
    dmd=Dmd(),
    sound_boards=["wav_trigger", "dfplayer"],
    shunt_milliohms=BoardPins().shunt_milliohms,
)
