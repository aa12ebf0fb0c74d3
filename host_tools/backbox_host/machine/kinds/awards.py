"""Awards: what a game gives for an event, with no rules file."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT, check_event
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import POINTS, Mistake, flag, names, reference, text, whole
from backbox_host.machine.kinds.ball_devices import BallDevice
from backbox_host.machine.kinds.device import Compiled, Device, Machine


@record
class Award(Device):
    on: str = field(metadata=EVENT)
    every: int = field(default=1, metadata=whole(1, 10_000))
    once: bool = field(default=False, metadata=flag())
    points: int = field(default=0, metadata=POINTS)
    bonus: int = field(default=0, metadata=POINTS)
    bonus_multiplier: int = field(default=0, metadata=whole(0, 10))
    extra_ball: bool = field(default=False, metadata=flag())
    multiball: int = field(default=0, metadata=whole(0, 8))
    multiball_save_s: int = field(default=10, metadata=whole(0, 120))
    locks: tuple[str, ...] = field(default=(), metadata=names("ball_devices"))
    ball_save_s: int = field(default=0, metadata=whole(0, 120))
    credit: bool = field(default=False, metadata=flag())
    message: str = field(default="", metadata=text(20))
    pulse: str | None = field(default=None, metadata=reference("coils"))
    flash: str | None = field(default=None, metadata=reference("lights"))
    sound: str | None = field(default=None, metadata=reference("sounds"))

    LIMIT = 64
    AFTER = "sound_board"
    needs_a_game = True
    SHARES = ("pulse",)

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, award in machine.devices(cls).items():
            if not machine.game:
                yield ("awards", name), "awards need a game. Add a [game] table."
            elif mistakes := list(check_event(machine, ("awards", name, "on"), award.on)):
                yield from mistakes
            elif award.on == f"{name}.awarded" or (award.on == "game.extra_ball" and award.extra_ball):
                yield ("awards", name, "on"), "an award cannot give itself. Name another event."
            if award.locks and not award.multiball:
                yield ("awards", name, "locks"), "only a multiball releases locks. Add multiball, or remove this."
            for lock in award.locks:
                if (device := machine.devices(BallDevice).get(lock)) and not device.is_holder:
                    yield ("awards", name, "locks"), f"'{lock}' is the {device.kind}. Name saucers and locks."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row, award in zip(rows, machine.devices(cls).values(), strict=True):
            row["locks"] = list(award.locks)
