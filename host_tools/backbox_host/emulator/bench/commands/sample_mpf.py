"""A seeded MPF machine folder of any size: its hardware alone, or with modes, shows, sounds and slides."""

import random
from collections.abc import Iterator
from pathlib import Path

from backbox_host.emulator.bench.commands.sample_game import COLOURS, Size, write_animation, write_sound


def _hardware(size: Size) -> Iterator[str]:
    switches = ["s_left", "s_right", "s_lane", "s_home0", "s_home1", "s_home2"]
    switches += [f"s_bumper{n}" for n in range(size.kickers)]
    switches += [f"s_target{n}" for n in range(size.switches - len(switches) - 1)]
    yield "switches:\n  s_start: {number: 0, tags: start}"
    yield from (f"  {name}:\n    number: {n}" for n, name in enumerate(switches, 1))
    coils = ["c_serve", "c_launch", *(f"c_pop{n}" for n in range(size.kickers))]
    coils += [f"c_spare{n}" for n in range(size.spare_coils)]
    yield "coils:"
    for n, side in enumerate(("left", "right")):
        yield f"  c_{side}: {{number: {n}, default_pulse_ms: 30, default_hold_power: 0.125}}"
    yield from (f"  {name}:\n    number: {n}\n    default_pulse_ms: 20" for n, name in enumerate(coils, 2))
    yield "flippers:"
    yield from (f"  {side}: {{main_coil: c_{side}, activation_switch: s_{side}}}" for side in ("left", "right"))
    yield "autofire_coils:"
    yield from (f"  pop{n}: {{coil: c_pop{n}, switch: s_bumper{n}}}" for n in range(size.kickers))
    yield """ball_devices:
  trough:
    ball_switches: s_home0, s_home1, s_home2
    eject_coil: c_serve
    eject_targets: shooter
    tags: trough, drain
  shooter: {ball_switches: s_lane, eject_coil: c_launch}
playfields:
  playfield: {default_source_device: shooter, tags: default}
lights:"""
    yield from (f"  l_{n}:\n    number: {n}\n    subtype: led" for n in range(size.lights))


def _show(size: Size, chance: random.Random) -> Iterator[str]:
    for _ in range(8):
        yield f"- duration: {chance.randrange(100, 400, 50)}ms\n  lights:"
        yield from (f"    l_{n}: {chance.choice(COLOURS)}" for n in chance.sample(range(size.lights), 6))


def _mode(number: int, size: Size, chance: random.Random) -> Iterator[str]:
    start, *shots = (f"s_target{n}_active" for n in chance.sample(range(size.targets), 4))
    done = f"logicblock_count{number}_complete"
    yield f"mode: {{start_events: {start}, stop_events: {done}, priority: {100 + number}}}"
    yield f"counters:\n  count{number}: {{count_events: {shots[0]}, count_complete_value: 5}}"
    yield "variable_player:"
    yield from (f"  {shot}:\n    score: {chance.randrange(1000, 9000, 500)}" for shot in shots)
    yield "show_player:"
    yield from (f"  {shot}:\n    show{chance.randrange(size.shows)}: {{loops: 0}}" for shot in shots)
    yield "sound_player:"
    yield from (f"  {shot}: sound{chance.randrange(size.sounds)}" for shot in shots)
    yield "slide_player:"
    yield from (f"  {shot}:\n    slide{chance.randrange(size.slides)}: {{expire: 1s}}" for shot in shots)


def _effects(size: Size) -> Iterator[str]:
    yield f"modes: {[f'mode{n}' for n in range(size.modes)]}"
    yield "displays:\n  dmd: {width: 128, height: 32}\nslides:"
    for n in range(size.slides):
        yield f"  slide{n}:\n    - {{type: image, image: art{n}}}\n    - {{type: text, text: (score), y: 8}}"


def _write(path: Path, *lines: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*lines, ""]))


def write_config(folder: Path, size: Size) -> None:
    _write(folder / "config/config.yaml", "#config_version=6", *_hardware(size))


def write_mpf_game(folder: Path, size: Size, seed: int) -> None:
    chance = random.Random(seed)
    _write(folder / "config/config.yaml", "#config_version=6", *_hardware(size), *_effects(size))
    for n in range(size.modes):
        _write(folder / f"modes/mode{n}/config/mode{n}.yaml", "#config_version=6", *_mode(n, size, chance))
    for n in range(size.shows):
        _write(folder / f"shows/show{n}.yaml", "#show_version=6", *_show(size, chance))
    for name in ("sounds", "images"):
        (folder / name).mkdir()
    for n in range(size.sounds):
        write_sound(folder / f"sounds/sound{n}.wav", chance)
    for n in range(size.slides):
        write_animation(folder / f"images/art{n}.gif", chance)
