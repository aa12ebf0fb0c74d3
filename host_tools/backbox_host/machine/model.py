"""What a machine file can say. Each field is a key, and its metadata is the rule that `reader` checks it against."""

from collections.abc import Iterator
from dataclasses import field, fields
from functools import cache
from typing import TYPE_CHECKING, Any

from backbox_host.machine.keys.coils import VOLTS, Coil
from backbox_host.machine.keys.dmd import MOST_SLIDES, Dmd, Slide
from backbox_host.machine.keys.game import MAX_LEDS, Display, Game, Light, SoundBoard
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.switches import KINDS, Switch
from backbox_host.machine.keys.values import choice, flag, number, section, table, text, texts, whole
from backbox_host.machine.kinds.device import AnyDevice, Device
from backbox_host.machine.layout import Layout
from backbox_host.machine.registry import AddedKey, find_kinds, with_keys

FORMAT = 1
DEFAULT_VOLTS = 48
MODES = ("standalone", "lisy")
_FOUND = find_kinds()


@record
class BoardPins:
    """GPIO numbers. A chain's pins are free for other use on a machine that has no such chain."""

    heartbeat: int = field(default=22, metadata=whole(0, 28))
    in_data: int = field(default=14, metadata=whole(0, 28))
    in_clock: int = field(default=15, metadata=whole(0, 28))
    in_load: int = field(default=16, metadata=whole(0, 28))
    out_data: int = field(default=17, metadata=whole(0, 28))
    out_clock: int = field(default=18, metadata=whole(0, 28))
    out_latch: int = field(default=19, metadata=whole(0, 28))
    out_enable: int = field(default=20, metadata=whole(0, 28))
    leds: int = field(default=21, metadata=whole(0, 28))
    display_sda: int = field(default=0, metadata=whole(0, 28))
    display_scl: int = field(default=1, metadata=whole(0, 28))
    matrix_board: bool = field(default=False, metadata=flag())
    matrix_a0: int = field(default=26, metadata=whole(0, 28))
    matrix_a1: int = field(default=27, metadata=whole(0, 28))
    matrix_a2: int = field(default=28, metadata=whole(0, 28))
    lamp_data: int = field(default=6, metadata=whole(0, 28))
    lamp_clock: int = field(default=7, metadata=whole(0, 28))
    lamp_latch: int = field(default=8, metadata=whole(0, 28))
    lamp_enable: int = field(default=9, metadata=whole(0, 28))
    sound_tx: int = field(default=28, metadata=whole(0, 28))
    current_sense: bool = field(default=False, metadata=flag())
    sense_current: int = field(default=26, metadata=whole(26, 28, "only those reach the ADC"))
    sense_rail: int = field(default=27, metadata=whole(26, 28, "only those reach the ADC"))
    shunt_milliohms: float = field(default=2, metadata=number(1, 50))


@record
@with_keys(
    AddedKey(name, field(default_factory=dict, metadata=section(kind)), kind.AFTER) for name, kind in _FOUND.items()
)
class MachineFile:
    """It also has a section for each module in `kinds`."""

    format: int = field(default=FORMAT, metadata=whole(1, FORMAT, "a later format needs a later Backbox"))
    name: str = field(default="Pinball", metadata=text())
    mode: str = field(default="standalone", metadata=choice(*MODES))
    supply_volts: float = field(default=DEFAULT_VOLTS, metadata=VOLTS)
    unfinished: tuple[str, ...] = field(default=(), metadata=texts())
    board: BoardPins = field(default=BoardPins(), metadata=table(BoardPins))
    switches: dict[str, Switch] = field(default_factory=dict, metadata=section(Switch))
    coils: dict[str, Coil] = field(default_factory=dict, metadata=section(Coil))
    lights: dict[str, Light] = field(default_factory=dict, metadata=section(Light))
    sound_board: SoundBoard = field(default=SoundBoard(), metadata=table(SoundBoard))
    display: Display | None = field(default=None, metadata=table(Display))
    dmd: Dmd | None = field(default=None, metadata=table(Dmd))
    slides: dict[str, Slide] = field(default_factory=dict, metadata=section(Slide))
    game: Game | None = field(default=None, metadata=table(Game))
    table: Layout | None = field(default=None, metadata=table(Layout))

    if TYPE_CHECKING:

        def __getattr__(self, section: str) -> dict[str, Any]:
            """The kinds' sections. `devices` gives the same, with its type."""

    def devices(self, kind: type[AnyDevice]) -> dict[str, AnyDevice]:
        rows: dict[str, AnyDevice] = getattr(self, _SECTION_OF[kind])
        return rows

    def every_device(self, hook: str = "") -> Iterator[tuple[str, str, Device]]:
        """Each with its section and its name. With a `hook`, only those of the kinds that override it."""
        for key in _sections_with(hook):
            for name, device in getattr(self, key).items():
                yield key, name, device


_SECTIONS = {key.name: key.metadata["section"] for key in fields(MachineFile) if "section" in key.metadata}
DEVICE_KINDS: dict[str, type[Device]] = {key: row for key, row in _SECTIONS.items() if issubclass(row, Device)}
_SECTION_OF = {kind: key for key, kind in DEVICE_KINDS.items()}
_PART_LIMITS = {"switches": 128, "coils": 48, "lights": MAX_LEDS, "slides": MOST_SLIDES}
LIMITS = {key: _PART_LIMITS.get(key) or DEVICE_KINDS[key].LIMIT for key in _SECTIONS}


@cache
def _sections_with(hook: str) -> list[str]:
    return [key for key, kind in DEVICE_KINDS.items() if not hook or getattr(kind, hook) != getattr(Device, hook)]


def stuck_s(machine: MachineFile, name: str) -> int:
    """How long a switch may stay active, or 0 for as long as it likes, as a ball's and a drop target's may."""
    switch = machine.switches[name]
    if switch.stuck_s is not None:
        return switch.stuck_s
    rests_active = any(name in row.named_by(*row.RESTS_ACTIVE) for _, _, row in machine.every_device("RESTS_ACTIVE"))
    return 0 if rests_active else KINDS[switch.kind].stuck_s
