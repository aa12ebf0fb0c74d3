"""A seeded game of any size, with LEDs, shows, sounds, a dot-matrix display and modes, and a trace of play."""

import random
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from backbox_host.machine.model import LIMITS
from backbox_host.traces import TraceWriter

_BALLS = 3
_OTHER_SWITCHES, _OTHER_COILS = 10 + _BALLS, 4  # than those of the targets, the kickers and the spare coils
_SOUND_HZ = 22_050
_FRAMES = 8
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "white")


@dataclass(frozen=True)
class Size:
    switches: int = 40
    coils: int = 20
    lights: int = 50
    shows: int = 10
    sounds: int = 20
    slides: int = 10
    modes: int = 5

    def times(self, factor: int) -> "Size":
        """As far as the machine file's limits allow."""
        return Size(**{name: min(n * factor, LIMITS.get(name, n * factor)) for name, n in vars(self).items()})

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in vars(self).items())

    @property
    def kickers(self) -> int:
        return self.coils // 4

    @property
    def targets(self) -> int:
        return self.switches - _OTHER_SWITCHES - self.kickers

    @property
    def spare_coils(self) -> int:
        return self.coils - _OTHER_COILS - self.kickers


def write_sound(path: Path, chance: random.Random) -> None:
    """Noise, of one to three seconds."""
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, _SOUND_HZ, 0, "NONE", ""))
        out.writeframes(chance.randbytes(2 * chance.randint(_SOUND_HZ, 3 * _SOUND_HZ)))


def write_animation(path: Path, chance: random.Random) -> None:
    """Coloured blocks that fill the display."""
    blocks = (Image.frombytes("RGB", (8, 2), chance.randbytes(48)) for _ in range(_FRAMES))
    first, *rest = (each.resize((128, 32), Image.Resampling.NEAREST) for each in blocks)
    first.save(path, save_all=True, append_images=rest, duration=100)


def _hardware(size: Size) -> Iterator[str]:
    yield "[switches]"
    for n, side in enumerate(("left", "right")):
        yield f'{side}_button = {{ input = "gpio:{2 + n}", kind = "button" }}'
        yield f'{side}_eos = {{ input = "gpio:{4 + n}", kind = "eos" }}'
    chained = [(name, '"button"') for name in ("start", "door", "service")] + [("coin", '"coin"'), ("bob", '"tilt"')]
    chained += [(name, '"ball"') for name in ("lane", *(f"home{n}" for n in range(_BALLS)))]
    chained += [(f"bumper{n}", '"kicker", points = 10') for n in range(size.kickers)]
    chained += [(f"target{n}", '"target", points = 100') for n in range(size.targets)]
    yield from (f'{name} = {{ input = "chain:{n}", kind = {keys} }}' for n, (name, keys) in enumerate(chained))
    yield "[coils]"
    for n, side in enumerate(("left", "right")):
        yield f'{side}_coil = {{ output = "gpio:{11 + n}", pulse_ms = 30, hold_duty = 0.1, ohms = 4 }}'
    coils = ["serve", "launch", *(f"pop{n}" for n in range(size.kickers))]
    coils += [f"spare{n}" for n in range(size.spare_coils)]
    yield from (f'{name} = {{ output = "chain:{n}", pulse_ms = 20, ohms = 10.8 }}' for n, name in enumerate(coils))
    yield "[flippers]"
    for side in ("left", "right"):
        yield f'{side} = {{ button = "{side}_button", coil = "{side}_coil", eos = "{side}_eos" }}'
    yield "[kickers]"
    yield from (f'kicker{n} = {{ switch = "bumper{n}", coil = "pop{n}" }}' for n in range(size.kickers))
    yield "[ball_devices]"
    yield f'trough = {{ kind = "trough", switches = {[f"home{n}" for n in range(_BALLS)]}, coil = "serve" }}'
    yield 'shooter = { kind = "plunger", switches = ["lane"], coil = "launch" }'
    yield "[board]\ncurrent_sense = true"
    yield '[game]\nrules = "rules.py"\nstart_button = "start"\ndoor_switch = "door"\nservice_button = "service"'


def _effects(size: Size, chance: random.Random) -> Iterator[str]:
    yield "[lights]"
    yield from (f'light{n} = {{ led = {n}, colour = "{chance.choice(COLOURS)}" }}' for n in range(size.lights))
    for show in range(size.shows):
        yield f"[shows.show{show}]\nsteps = ["
        for _ in range(8):
            lights = ", ".join(f'light{n} = "{chance.choice(COLOURS)}"' for n in chance.sample(range(size.lights), 6))
            yield f"    {{ ms = {chance.randrange(100, 400, 50)}, lights = {{ {lights} }} }},"
        yield "]"
    yield "[sounds]"
    for n in range(size.sounds):
        yield f'sound{n} = {{ file = "sound{n}.wav", on = "target{n % size.targets}.hit" }}'
    yield "[dmd]"
    for n in range(size.slides):
        texts = f'{{ text = "MODE {n}", y = 9 }}, {{ text = "{{score}}", y = 24 }}'
        yield f'[slides.slide{n}]\nwidgets = [{{ animation = "art{n}.gif" }}, {texts}]'


def _rules(size: Size, chance: random.Random) -> Iterator[str]:
    yield "def setup(game):"
    yield from (f"    mode{n}(game)" for n in range(size.modes))
    for n in range(size.modes):
        start, *shots = chance.sample(range(size.targets), 4)
        yield f"""

def mode{n}(game):
    mode = game.mode("mode{n}", seconds=10, priority={n % 5})
    mode.light("light{chance.randrange(size.lights)}", "blink")
    mode.slide("slide{chance.randrange(size.slides)}")

    def collect():
        game.score({chance.randrange(1000, 9000, 500)})
        game.sound("sound{chance.randrange(size.sounds)}")
        game.show("show{chance.randrange(size.shows)}")
        game.slide("slide{chance.randrange(size.slides)}", 1000, 10)

    game.on("target{start}.hit", mode.start)
    for event in {tuple(f"target{shot}.hit" for shot in shots)}:
        mode.on(event, collect)"""


def write_game(folder: Path, size: Size, seed: int) -> None:
    """machine.toml, and the files that it names."""
    chance = random.Random(seed)
    lines = ['name = "Sample"', *_hardware(size), *_effects(size, chance), ""]
    (folder / "machine.toml").write_text("\n".join(lines))
    (folder / "rules.py").write_text("\n".join([*_rules(size, chance), ""]))
    for n in range(size.sounds):
        write_sound(folder / f"sound{n}.wav", chance)
    for n in range(size.slides):
        write_animation(folder / f"art{n}.gif", chance)


def edit_game(folder: Path) -> None:
    """Changes a score in the machine file and one in the rules, to values that they have not had."""
    for name, before in (("machine.toml", "points = "), ("rules.py", "game.score(")):
        head, _, rest = (folder / name).read_text().partition(before)
        tail = rest.lstrip("0123456789")
        (folder / name).write_text(f"{head}{before}{int(rest.removesuffix(tail)) + 10}{tail}")


def _hits(size: Size, seconds: int, chance: random.Random) -> Iterator[tuple[int, int, str]]:
    """When each began and ended, and its switch. A game is paid for and started, and its first ball never drains."""
    yield from ((1_000_000, 1_100_000, "coin"), (2_000_000, 2_100_000, "start"), (3_000_000, 4_000_000, "lane"))
    for slot_us in range(5_000_000, seconds * 1_000_000, 250_000):
        at_us = slot_us + chance.randrange(50_000)
        if (luck := chance.random()) < 0.3:
            side = chance.choice(("left", "right"))
            yield at_us, at_us + 150_000, f"{side}_button"
            yield at_us + 15_000, at_us + 160_000, f"{side}_eos"
        else:
            kind, count = ("bumper", size.kickers) if luck < 0.5 else ("target", size.targets)
            yield at_us, at_us + chance.randrange(10_000, 40_000), f"{kind}{chance.randrange(count)}"


def write_play(path: Path, size: Size, seconds: int, seed: int) -> None:
    """Four hits a second, on contacts that bounce as healthy ones do."""
    chance = random.Random(seed)
    edges = [(0, f"home{n}", True) for n in range(_BALLS)] + [(2_500_000, f"home{_BALLS - 1}", False)]
    for start_us, end_us, switch in _hits(size, seconds, chance):
        bounces = range(1 + 2 * chance.randrange(3))
        edges += [*((start_us + 200 * n, switch, n % 2 == 0) for n in bounces), (end_us, switch, False)]
    with path.open("w") as file:
        writer = TraceWriter(file)
        for edge in sorted(edges):
            writer.write(*edge)
