"""What ball saves, multiballs, locks and ball holds share."""

from collections.abc import Iterable, Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT, check_event
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, choice, flag, names, number, reference, whole
from backbox_host.machine.kinds.ball_devices import BallDevice
from backbox_host.machine.kinds.device import Compiled, Device, Machine

LONGEST_S = 3600
SECONDS = number(0, LONGEST_S)
MOST_PRIORITY = 10_000_000


@record
class BallRule(Device):
    ball_devices: tuple[str, ...] = field(default=(), metadata=names("ball_devices"))
    enabled: bool = field(default=True, metadata=flag())
    lasts: str = field(default="ball", metadata=choice("ball", "always"))

    needs_a_game = True

    def mistakes(self, machine: Machine, name: str) -> Iterable[Mistake]:
        """By its own keys."""
        return not_holders(machine, "ball_devices", self.ball_devices)

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for section, name, row in machine.every_device():
            if isinstance(row, cls):
                if not machine.game:
                    yield (section, name), "it needs a game. Add a [game] table."
                yield from (((section, name, *key), what) for key, what in row.mistakes(machine, name))

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """The board counts in milliseconds."""
        for row in rows:
            for key in [key for key in row if key.endswith("_s")]:
                row[key.removesuffix("_s") + "_ms"] = round(1000 * row.pop(key))


@record
class Saver(BallRule):
    """One that gives drained balls back for a time."""

    start_on: str | None = field(default=None, metadata=EVENT)
    hurry_up_s: float = field(default=0, metadata=SECONDS)
    grace_s: float = field(default=2, metadata=SECONDS)
    light: str | None = field(default=None, metadata=reference("lights"))

    def mistakes(self, machine: Machine, name: str) -> Iterator[Mistake]:
        yield from super().mistakes(machine, name)
        yield from check_event(machine, ("start_on",), self.start_on)


@record
class Keeper(BallRule):
    """One that keeps the balls which enter its saucers."""

    ball_devices: tuple[str, ...] = field(metadata=names("ball_devices"))
    balls: int | None = field(default=None, metadata=whole(1, 99))
    priority: int = field(default=0, metadata=whole(-MOST_PRIORITY, MOST_PRIORITY))

    def mistakes(self, machine: Machine, name: str) -> Iterator[Mistake]:
        yield from super().mistakes(machine, name)
        for each in self.ball_devices:
            if (device := machine.devices(BallDevice).get(each)) and (device.kind == "lock" or device.player_locks):
                yield ("ball_devices",), f"'{each}' locks balls by itself. Make it a saucer, with no player_locks."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        devices = list(machine.devices(BallDevice).values())
        for row in rows:
            row["balls"] = row["balls"] or sum(devices[at].room for at in row["ball_devices"])


def not_holders(machine: Machine, key: str, devices: Iterable[str]) -> Iterator[Mistake]:
    for name in devices:
        if (device := machine.devices(BallDevice).get(name)) and not device.is_holder:
            yield (key,), f"'{name}' is the {device.kind}. Name saucers and locks."
