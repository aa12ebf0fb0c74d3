"""An art file with a slide of every sort, and scripts of what a game might send the display."""

import random
import zlib

from PIL import Image

from backbox.dmd import art, slots
from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.reader import load_machine
from support.art import machine_with
from support.dmd_pages import EVERYDAY, FOUR, LONGEST, state

FILM_FRAMES, FILM_MS = 6, 33

# Each digit, and an omega, is the same hook.
_HOOK = "STARTCHAR a\nENCODING {}\nDWIDTH 3 0\nBBX 2 3 0 0\nBITMAP\nC0\n40\n80\nENDCHAR\n"
_BDF = "STARTFONT 2.1\nFONT a\nCHARS 12\n" + "".join(_HOOK.format(ord(each)) for each in "0123456789,Ω") + "ENDFONT\n"

_SLIDES = """
[slides.film]
widgets = [{ animation = "film.png" }, { text = "{score}", font = "huge", colour = "#ffaa00" }]
[slides.once]
widgets = [{ animation = "film.png", loop = false }]
[slides.red]
widgets = [{ picture = "red.png" }]
[slides.corner]
opaque = false
widgets = [{ picture = "ring.png", x = 126, y = 1 }, { picture = "ring.png", x = 0, y = 31 }]
[slides.value]
widgets = [{ text = "{value}", font = "large", colour = "#00ff00" }]
[slides.known]
widgets = [{ text = "{{{player}}} {ball} {credits} {score}", colour = "#00ff00" }]
[slides.own_font]
widgets = [{ text = "{value}Ω", font = "own.bdf", colour = "#00ff00" }]
[slides.label]
opaque = false
widgets = [{ text = "{value}", x = 20, y = 0, anchor = "top_left", colour = "#00ff00" }]
[slides.bar]
widgets = [{ bar = "left", width = 100, height = 2, colour = "#00ff00" }]
[slides.bar_of_50]
widgets = [{ bar = "left", width = 100, height = 2, colour = "#00ff00", full = 50 }]
""" + "".join(
    f"""
[slides.{name}]
transition = "{name}"
transition_ms = 400
widgets = [{{ picture = "blue.png" }}]
[slides.{name}_over]
transition = "{name}"
transition_ms = 400
opaque = false
widgets = [{{ picture = "ring.png" }}]
"""
    for name in art.TRANSITIONS[1:]
)


def film_frame(at):
    """No dot is like the one beside it, which is the most that a frame can cost."""
    return [(x * 37 + y * 301 + at * 555) % 4096 for y in range(32) for x in range(128)]


def sample_art(folder):
    frames = [bytes(17 * (dot >> n & 15) for dot in film_frame(at) for n in (8, 4, 0)) for at in range(FILM_FRAMES)]
    first, *rest = (Image.frombytes("RGB", (128, 32), frame) for frame in frames)
    first.save(folder / "film.png", save_all=True, append_images=rest, duration=FILM_MS)
    for colour in ("red", "blue"):
        Image.new("RGB", (128, 32), colour).save(folder / f"{colour}.png")
    ring = Image.new("RGBA", (8, 8), "blue")
    ring.paste((0, 0, 0, 0), (2, 2, 6, 6))
    ring.save(folder / "ring.png")
    (folder / "own.bdf").write_text(_BDF)
    return art_file(load_machine(machine_with(folder, 'text = "ONE"', _SLIDES)))


def slide(name, *values, serial=1, ms=0):
    """What its slot holds."""
    return slots.encode(f"{zlib.crc32(name.encode()):x}", serial, ms, *values)


def steps(moments):
    """A script for `dmd_player`, from (time, what is put then by slot)."""
    return [[ms, [[slot, data.hex()] for slot, data in puts.items()]] for ms, puts in moments]


def tour():
    """Every page, and every sort of slide, at a few moments each."""
    empty = dict.fromkeys(range(slots.COUNT), b"")
    samples = [sample for sample in (EVERYDAY | LONGEST).values() if isinstance(sample, dict)]
    values = ("value#-1234567.5", "value=0Ω 0", "value=Añé ☃ " * 6)
    shown = [slide(name, value, "left#12.5") for name in ("value", "own_font", "label") for value in values]
    names = ("film", "once", "corner", "known", "bar", "bar_of_50", "unknown")
    shown += [slide(name, ms=1500) for name in names]
    shown += [slide(name + over) for name in art.TRANSITIONS[1:] for over in ("", "_over")]
    samples += [state((slots.PLAY,), FOUR) | {slots.SLIDES: data} for data in shown]
    return steps(
        moment
        for at, sample in enumerate(samples)
        for moment in ((3000 * at, empty | sample), (3000 * at + 170, {}), (3000 * at + 1300, {}))
    )


def nonsense(seed, count):
    """Slots with the right letters and names, and fields of any sort."""
    chance = random.Random(seed)
    words = [
        "",
        " ",
        "0",
        "3",
        "-5",
        "1.5",
        "9" * 40,
        "²",
        "é☃😀\n\0",
        "W" * 50,
        "a b " * 12,
        "{",
        "x#",
        "left#-",
        "#o.O",
    ]
    words += ["left#1e9", "left#7", "value=", "left=soon"]
    names = ("film", "value", "own_font", "label", "bar", "bar_of_50", "fade", "push_up_over", "push_left", "known")
    moments = []
    for at in range(count):
        slot = chance.choice([slots.PAGE] * 6 + list(range(slots.COUNT)))
        fields = chance.choices(words, k=chance.randrange(9))
        if slot == slots.PAGE:
            data = slots.encode(chance.choice("TLHPBXMIUSON?"), *fields)
        elif slot >= slots.SLIDES:
            data = chance.choice([b""] * 12 + [slots.encode(*fields), slide(chance.choice(names), *fields, serial=at)])
        else:
            data = chance.choice([b"", slots.encode(*fields), slots.encode(*fields) + b"\xff"])
        moments.append((at * 90, {slot: data}))
    return steps(moments)
