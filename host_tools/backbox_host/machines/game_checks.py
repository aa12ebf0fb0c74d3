"""Mistakes in how a game's parts fit together."""

from collections import Counter
from collections.abc import Iterator

from backbox.game.event_names import OF_THE_GAME
from backbox_host.machines.events import BY_SECTION
from backbox_host.machines.game import MAX_LEDS
from backbox_host.machines.keys import shown, suggest
from backbox_host.machines.model import MachineFile
from backbox_host.machines.places import Mistake


def check_game(machine: MachineFile) -> Iterator[Mistake]:
    yield from _ball_devices(machine)
    yield from _lights(machine)
    yield from _simulated_trough(machine)
    if (
        machine.game
        and machine.game.free_play is False
        and all(row.kind != "coin" for row in machine.switches.values())
    ):
        yield ("game", "free_play"), 'nobody could pay. Add a switch of kind "coin", or remove this.'
    events = [f"game.{event}" for event in OF_THE_GAME]
    events += [
        f"{name}.{event}" for key, row in BY_SECTION.items() for name in getattr(machine, key, ()) for event in row
    ]
    for name, award in machine.awards.items():
        if not machine.game:
            yield ("awards", name), "awards need a game. Add a [game] table."
        elif award.on not in events:
            yield ("awards", name, "on"), f"{shown(award.on)} is no event. {suggest(award.on, events)}"
        elif award.on == f"{name}.awarded" or (award.on == "game.extra_ball" and award.extra_ball):
            yield ("awards", name, "on"), "an award cannot give itself. Name another event."


def _ball_devices(machine: MachineFile) -> Iterator[Mistake]:
    kinds: Counter[str] = Counter()
    for name, device in machine.ball_devices.items():
        kinds[device.kind] += 1
        if kinds[device.kind] > 1 and device.kind in ("trough", "outhole", "plunger"):
            yield ("ball_devices", name, "kind"), f"a machine has one {device.kind}. Make this a saucer or a lock."
        if device.coil is None and not (device.kind == "plunger" and device.manual):
            yield ("ball_devices", name), "nothing could get a ball out of it. Add a coil."
    if (machine.game or kinds) and not (kinds["trough"] or kinds["outhole"]):
        path = ("game",) if machine.game else ("ball_devices",)
        yield path, 'the balls have no home. Add a ball device of kind "trough" or "outhole".'


def _simulated_trough(machine: MachineFile) -> Iterator[Mistake]:
    """The simulator would play a mismatch as a broken machine."""
    homes = [row for row in machine.ball_devices.values() if row.kind in ("trough", "outhole")]
    if not (homes and (table := machine.table)):
        return
    if table.trough is None:
        yield (
            ("table",),
            "drained balls have nowhere to go. Add a trough, with the switches and coil of the ball device.",
        )
    elif (table.trough.switches, table.trough.coil) not in [(row.switches, row.coil) for row in homes]:
        yield (
            ("table", "trough"),
            "it differs from the ball device. Give both the same coil, and switches in one order.",
        )
    if machine.game and machine.game.balls not in (None, table.balls):
        yield ("game", "balls"), f"the [table] has {table.balls}. Make the two agree, or remove this."


def _lights(machine: MachineFile) -> Iterator[Mistake]:
    for name, light in machine.lights.items():
        if light.led + light.count > MAX_LEDS:
            yield ("lights", name, "count"), f"it runs past the last LED. Keep to {MAX_LEDS} LEDs."
    for section in ("lanes", "drop_targets"):
        for name, row in getattr(machine, section).items():
            if row.lights and len(row.lights) != len(row.switches):
                yield (section, name, "lights"), f"give one light for each of its {len(row.switches)} switches."
    sda, scl = machine.board.display_sda, machine.board.display_scl
    if machine.display and (sda % 2 or scl != sda + 1):
        yield ("board", "display_sda"), "I2C needs an even pin for SDA, and the next for SCL. Use 0 and 1, say."
