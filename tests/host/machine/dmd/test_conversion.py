"""Pictures, animations and fonts reach the art file as their files show them."""

import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageFont

from backbox_host.common.errors import InputError
from backbox_host.machine.dmd import converted, pictures
from backbox_host.machine.dmd.art_file import art_checksum, art_file
from backbox_host.machine.reader import load_machine
from support.art import BDF, frames_of, machine_with, stored

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def row_of(mode, *pixels):
    picture = Image.new(mode, (len(pixels), 1))
    for x, pixel in enumerate(pixels):
        picture.putpixel((x, 0), pixel)
    return picture


def dots_of(folder, picture, keys="", name="a.png", **options):
    picture.save(folder / name, **options)
    ((rows, _),) = frames_of(folder, f'picture = "{name}"{keys}')
    return rows


def test_a_whole_display_of_runs_comes_back_dot_for_dot(tmp_path):
    chance, dots = random.Random(1), []
    while len(dots) < 4096:
        dots += [chance.choice([None, chance.randrange(4096)])] * chance.choice([1, 2, 14, 15, 16, 30, 31, 200])
    pixels = [CLEAR if dot is None else (17 * (dot >> 8), 17 * (dot >> 4 & 15), 17 * (dot & 15), 255) for dot in dots]
    picture = Image.frombytes("RGBA", (128, 32), bytes(level for pixel in pixels[:4096] for level in pixel))
    assert dots_of(tmp_path, picture) == [dots[at : at + 128] for at in range(0, 4096, 128)]


@pytest.mark.parametrize(
    ("mode", "pixels", "options", "dots"),
    [
        ("L", [0, 8, 9, 128, 246, 247], {}, [0, 0, 0x111, 0x888, 0xEEE, 0xFFF]),
        ("1", [0, 1], {}, [0, 0xFFF]),
        ("LA", [(255, 0), (255, 63), (255, 136), (0, 255)], {}, [None, None, 0x888, 0]),
        ("I;16", [0, 0x1111, 0x8888, 0xFFFF], {}, [0, 0x111, 0x888, 0xFFF]),
        ("I;16", [0x1111, 0x1112], {"transparency": 0x1112}, [0x111, None]),
        ("RGB", [(255, 0, 255), (17, 34, 51)], {"transparency": (255, 0, 255)}, [None, 0x123]),
        ("P", [(255, 0, 0), (0, 0, 255)], {"transparency": 0}, [None, 0x00F]),
    ],
)
def test_each_sort_of_png(tmp_path, mode, pixels, options, dots):
    assert dots_of(tmp_path, row_of(mode, *pixels), **options) == [dots]


def png(width, height, depth, *chunks):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0)), *chunks, (b"IEND", b"")]
    packed = (struct.pack(f">I4s{len(data)}sI", len(data), tag, data, zlib.crc32(tag + data)) for tag, data in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def test_16_bits_of_colour_with_one_that_is_transparent(tmp_path):
    clear, other = bytes.fromhex("ffff0000ffff"), bytes.fromhex("111122223333")
    (tmp_path / "a.png").write_bytes(png(2, 1, 16, (b"tRNS", clear), (b"IDAT", zlib.compress(b"\0" + clear + other))))
    assert frames_of(tmp_path, 'picture = "a.png"')[0][0] == [[None, 0x123]]


def test_a_photograph_is_turned_upright(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    assert dots_of(tmp_path, Image.new("RGB", (3, 1), "white"), name="a.jpg", exif=exif) == [[0xFFF]] * 3


@pytest.mark.parametrize(
    ("size", "keys", "fitted"),
    [
        ((20, 10), "", (20, 10)),
        ((1280, 720), "", (57, 32)),
        ((1000, 1), "", (128, 1)),
        ((20, 10), ", height = 20", (40, 20)),
        ((20, 10), ", width = 128", (64, 32)),
        ((20, 10), ", width = 10, height = 10", (10, 5)),
    ],
)
def test_scaling_keeps_the_shape(tmp_path, size, keys, fitted):
    assert dots_of(tmp_path, Image.new("RGB", size, "red"), keys) == [[0xF00] * fitted[0]] * fitted[1]


def test_a_transparent_pixels_colour_does_not_bleed_into_its_neighbour(tmp_path):
    assert dots_of(tmp_path, row_of("RGBA", RED, (0, 255, 0, 0)), ", width = 1") == [[0x800]]


def gif(*frames):
    """Two dots wide. Each frame paints one: its x, its colour from 1 to 3, its disposal and its hundredths."""
    data = b"GIF89a\2\0\1\0\x81\0\0" + bytes([0, 0, 0, *RED[:3], *GREEN[:3], *BLUE[:3]])
    for x, colour, disposal, hundredths in frames:
        data += struct.pack("<3sBHBB", b"!\xf9\4", disposal << 2 | 1, hundredths, 0, 0)
        data += struct.pack("<c4HB", b",", x, 0, 1, 1, 0) + struct.pack("<BBHB", 2, 2, 4 | colour << 3 | 5 << 6, 0)
    return data + b";"


@pytest.mark.parametrize(("disposal", "left"), [(1, 0x0F0), (2, None), (3, 0xF00)])
def test_a_gifs_frame_is_kept_cleared_or_undone(tmp_path, disposal, left):
    (tmp_path / "a.gif").write_bytes(gif((0, 1, 1, 2), (0, 2, disposal, 0), (1, 3, 1, 7)))
    frames = [([[0xF00, None]], 20), ([[0x0F0, None]], 100), ([[left, 0x00F]], 70)]
    assert frames_of(tmp_path, 'animation = "a.gif"') == frames
    assert [ms for _, ms in frames_of(tmp_path, 'animation = "a.gif", frame_ms = 33')] == [33] * 3


def test_equal_frames_are_joined_and_a_long_one_keeps_its_time(tmp_path):
    (tmp_path / "a.gif").write_bytes(gif((0, 1, 1, 5), (0, 1, 1, 5), (0, 2, 1, 7000)))
    assert [ms for _, ms in frames_of(tmp_path, 'animation = "a.gif"')] == [100, 65535, 4465]


def test_an_animated_pngs_still_is_not_played(tmp_path):
    still, *frames = (row_of("RGBA", colour) for colour in (RED, GREEN, BLUE))
    still.save(tmp_path / "a.png", save_all=True, append_images=frames, default_image=True, duration=[40, 60])
    assert frames_of(tmp_path, 'animation = "a.png"') == [([[0x0F0]], 40), ([[0x00F]], 60)]


def glyphs_of(folder, widget):
    data, keys = stored(folder, widget)
    height, _, count, _ = struct.unpack_from("<BBHI", data, keys["font"])
    table, step = data[keys["font"] + 8 :], (height + 7) // 8
    return height, {
        chr(code): [int.from_bytes(table[8 * count + at + step * x :][:step], "little") for x in range(width)]
        for code, width, at in struct.iter_unpack("<HHI", table[: 8 * count])
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_bdf_font_keeps_its_dots_and_its_baseline(tmp_path, line_end):
    (tmp_path / "a.bdf").write_bytes(BDF.replace("\n", line_end).encode())
    glyphs = {" ": [0, 0], "0": [0b101, 0b011, 0], "Ω": [0, 0b1100, 0, 0]}
    assert glyphs_of(tmp_path, 'text = "0 Ω", font = "a.bdf"') == (4, glyphs)


def test_an_outline_font_is_drawn_at_its_size(tmp_path):
    (tmp_path / "a.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    (low, _), (high, glyphs) = (glyphs_of(tmp_path, f'text = "L", font = "a.ttf", size = {n}') for n in (12, 24))
    assert (10 <= low <= 14, 21 <= high <= 27) == (True, True)
    stem, *_, foot = (column for column in glyphs["L"] if column)
    assert (stem.bit_count() > 14, foot.bit_count() < 4, foot.bit_length()) == (True, True, stem.bit_length())
    assert set(map(chr, range(32, 127))) <= set(glyphs)
    with pytest.raises(InputError, match="its font has no '語'"):
        stored(tmp_path, 'text = "L語", font = "a.ttf"')
    with pytest.raises(InputError, match=r"dots high, and the display has 32. Try size = 3\d"):
        stored(tmp_path, 'text = "L", font = "a.ttf", size = 60')


def test_letters_stand_on_one_baseline(tmp_path):
    try:
        file = ImageFont.truetype("DejaVuSans-Bold.ttf").path
    except OSError:
        pytest.skip("needs the font DejaVu Sans Bold, some of whose letters Pillow draws a dot too high")
    for size in (10, 16):
        _, glyphs = glyphs_of(tmp_path, f"text = 'A', font = '{file}', size = {size}")
        assert len({max(glyphs[letter]).bit_length() for letter in "HELfhiklmnrxz147"}) == 1


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is no PNG"),
        (png(60_000, 60_000, 8, (b"IDAT", b"")), "has far too many pixels"),
        (png(6000, 6000, 8, (b"IDAT", b"")), "is 6000 by 6000 pixels"),
        (png(2, 2, 8, (b"IDAT", zlib.compress(bytes(14))))[:-20], "is damaged"),
        (gif((0, 1, 1, 2), (0, 2, 1, 2))[:-4], "is damaged"),
        (gif(*[(0, 1, 1, 2)] * 1501), "has 1501 frames"),
        (gif(*[(0, 1, 1, 2)] * 99).replace(b"\2\0\1\0", b"\0\x10\0\x10", 1), "has 99 frames of 4096 by 4096"),
    ],
    ids=range(7),
)
def test_a_damaged_or_huge_file_is_refused(tmp_path, data, said):
    (tmp_path / "a.gif").write_bytes(data)
    with pytest.raises(InputError, match=rf"machine.toml:9: slides.one.widgets.1.animation: \S+a.gif {said}"):
        stored(tmp_path, 'animation = "a.gif"')


def test_a_file_is_converted_again_only_if_it_or_the_cache_has_changed(tmp_path, art_cache, monkeypatch):
    calls, convert = [], pictures.convert
    monkeypatch.setattr(pictures, "convert", lambda *given: calls.append(1) or convert(*given))
    path = machine_with(tmp_path, 'picture = "a.png"')

    def in_a_new_process():
        converted._converted.cache_clear()
        return art_checksum(load_machine(path)), len(calls)

    row_of("RGBA", RED).save(tmp_path / "a.png")
    red, _ = in_a_new_process()
    assert in_a_new_process() == (red, 1)
    (kept,) = (art_cache / "compiled").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"000f", b"0f00"))
    assert in_a_new_process() == (red, 2)
    row_of("RGBA", GREEN, GREEN).save(tmp_path / "a.png")
    assert art_checksum(load_machine(path)) != red


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path, art_cache):
    art_cache.write_text("in the way")
    assert dots_of(tmp_path, row_of("RGBA", RED)) == [[0xF00]]


def test_a_picture_that_many_slides_use_is_stored_once(tmp_path):
    Image.frombytes("RGB", (128, 32), random.Random(1).randbytes(3 * 4096)).save(tmp_path / "a.png")
    more = "".join(f'[slides.s{n}]\nwidgets = [{{ picture = "a.png", x = {n} }}]\n' for n in range(20))
    assert 8000 < len(art_file(load_machine(machine_with(tmp_path, 'picture = "a.png"', more)))) < 12_000


def test_text_alone_needs_no_pillow(tmp_path):
    code = "import sys; from backbox_host.machine import compiler as c, reader as r\n"
    code += "c.compile_machine(r.load_machine(sys.argv[1])); assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, machine_with(tmp_path, 'text = "A"')], check=True)
