"""What `check` says of displays and slides, and what the game's board is given."""

import json
import random

import pytest
from PIL import Image

from backbox_host import cli
from backbox_host.common.errors import InputError
from backbox_host.machine.compiler import compile_machine, machine_json
from backbox_host.machine.dmd import flash_fit
from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.dmd.widgets import value_names
from backbox_host.machine.reader import file_warnings, load_machine, machine_from_document, parse_machine
from backbox_host.machine.source_files import files_of
from support.art import BDF, machine_with

SWITCH = '[switches]\na = { input = "gpio:2" }\n'
AT_THE_WIDGET = "machine.toml:9: slides.one.widgets.1"


@pytest.fixture
def folder(tmp_path):
    red, blue = Image.new("RGB", (20, 10), "red"), Image.new("RGB", (20, 10), "blue")
    red.save(tmp_path / "a.png")
    red.save(tmp_path / "a.gif", save_all=True, append_images=[blue])
    Image.new("RGBA", (2, 2)).save(tmp_path / "clear.png")
    (tmp_path / "a.bdf").write_text(BDF)
    (tmp_path / "cut.bdf").write_text(BDF[:100])
    (tmp_path / "vast.bdf").write_text(BDF.replace("BBX 2 3", "BBX 90000 90000"))
    return tmp_path


@pytest.mark.parametrize(
    ("widget", "said"),
    [
        ("x = 1", ": Give each widget one of"),
        ('text = "A", bar = "b"', ": it has text and bar."),
        ("text = 5", ".text: 5 will not do."),
        ('text = "A", loop = false', ".loop: this is only for a widget with animation."),
        ('text = "A {b"', ".text: 'A {b' has a stray brace."),
        ('text = "{0:,}"', "has a stray brace."),
        ('text = "A", font = "lage"', "Did you mean 'large'?"),
        ('text = "A", size = 9', ".size: only a TTF or OTF font has this."),
        ('text = "A語"', ".text: its font has no '語'."),
        ('text = "A", y = 36', ".y: this puts it off the display."),
        ('text = "A", x = 128, anchor = "left"', ".x: this leaves no room"),
        ('text = "01", font = "a.bdf"', ".text: its font has no '1'."),
        ('text = "{n}", font = "a.bdf"', ".text: its font has no '123456789"),
        ('text = "0", font = "a.bdf", size = 9', "has one size. Remove size."),
        ('text = "0", font = "cut.bdf"', "is cut short."),
        ('text = "0", font = "vast.bdf"', "larger than the display."),
        ('text = "0", font = "a.png"', "is no TTF, OTF or BDF font"),
        ('picture = "b.png"', "b.png is not there."),
        ('picture = ""', "is not a file."),
        ('picture = "a.png", x = 138', ".x: this puts it off the display."),
        ('bar = "left", y = -2', ".y: this puts it off the display."),
        ('bar = "{left}"', "with no braces"),
    ],
)
def test_a_wrong_widget_gets_one_message_at_its_line(folder, widget, said):
    with pytest.raises(InputError) as caught:
        load_machine(machine_with(folder, widget))
    (message,) = str(caught.value).splitlines()
    assert AT_THE_WIDGET in message
    assert said in message


@pytest.mark.parametrize(
    ("widget", "said"),
    [
        ('text = "SUPER JACKPOT IS LIT", font = "large"', "so it is drawn in"),
        (f'text = "{"W" * 50}"', "so it scrolls."),
        (f'text = "{"0" * 43}", font = "a.bdf"', "it is 129 dots wide and has room for 128"),
        ('text = "A", y = 2', "it is 8 dots high, so it is moved down. Use a y from 4 to 28."),
        ('text = "A", y = 29', "so it is moved up."),
        ('picture = "a.png", x = 0', "only 10 by 10 of its 20 by 10 dots"),
        ('picture = "a.gif"', "only its first frame"),
        ('picture = "clear.png"', "all transparent"),
    ],
)
def test_a_doubtful_widget_gets_a_warning(folder, widget, said):
    (warning,) = file_warnings(machine_with(folder, widget))
    assert AT_THE_WIDGET in warning
    assert said in warning


@pytest.mark.parametrize("anchor", ["top_left", "centre", "bottom_right"])
@pytest.mark.parametrize("widget", ['text = "{{Café}} {score}"', 'animation = "a.gif"', 'bar = "b"'])
def test_an_anchor_alone_keeps_a_widget_on_the_display(folder, widget, anchor):
    assert file_warnings(machine_with(folder, f'{widget}, anchor = "{anchor}"')) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[slides.a]\nwidgets = []", "slides need a dot-matrix display"),
        ("[dmd]\n[slides]\nplumless.widgets = []\nbuckeroo.widgets = []", "cannot tell this name from 'plumless'"),
        ("[dmd]\n[slides.a]\nwidgets = [" + '{ text = "A" },' * 17 + "]", "17 are too many"),
        ("[dmd]\n[display]\naddress = 0x42", "display.address: the dot-matrix display is at 0x42 too"),
        ('b = { input = "gpio:0" }\n[dmd]', "already used by the board's display_sda pin"),
    ],
)
def test_a_wrong_machine(text, said):
    with pytest.raises(InputError, match=said):
        parse_machine(SWITCH + text)


def test_sorts_of_display_share_the_bus_at_different_addresses(folder):
    more = '[segment_displays]\nfirst = { address = 0x70, shows = "player_1" }\n[display]\n'
    board = compile_machine(load_machine(machine_with(folder, 'text = "A"', more)))["board"]
    assert (board["drivers"], board["displays"]) == (["shared_bus"], ["dmd", "display", "segments"])
    with pytest.raises(InputError, match="the segment display 'first' is at 0x70 too"):
        load_machine(machine_with(folder, 'text = "A"', more + "address = 0x70"))


def test_check_says_which_display_board_holds_the_art(folder, monkeypatch, capsys):
    Image.frombytes("RGB", (128, 32), random.Random(1).randbytes(3 * 4096)).save(folder / "noise.png")
    path = machine_with(folder, 'picture = "a.png"', '[slides.big]\nwidgets = [{ picture = "noise.png" }]')
    size = len(art_file(load_machine(path)))
    monkeypatch.setattr(flash_fit, "ROOM_BYTES", {"pico": size - 1, "pico2": size})
    assert cli.main(["check", str(path), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert (told["art_kb"], told["art_fits"], told["slides"]) == (9, {"pico": False, "pico2": True}, 2)
    flash_fit.ROOM_BYTES["pico2"] -= 1
    with pytest.raises(InputError, match=r":11: slides.big: there is too much to store.* slides: 'big' 8 kB"):
        load_machine(path)


def test_one_slides_frames_are_limited(folder):
    red, blue = Image.new("RGB", (1, 1), "red"), Image.new("RGB", (1, 1), "blue")
    red.save(folder / "long.gif", save_all=True, append_images=[blue, red] * 50)
    with pytest.raises(InputError, match="its animations have 1515 frames in all"):
        load_machine(machine_with(folder, " }, { ".join(['animation = "long.gif"'] * 15)))


def test_the_boards_copy_has_no_slides_and_opens_without_their_files(folder):
    more = "".join(f'[slides.s{number}]\nwidgets = [{{ picture = "a.png" }}]\n' for number in range(300))
    path = machine_with(folder, 'text = "0", font = "a.bdf"', more)
    path.write_text(path.read_text().replace("[dmd]", '[dmd]\nscore_colour = "#123456"'))
    machine = load_machine(path)
    assert {str(folder / "a.png"), str(folder / "a.bdf")} <= set(files_of(path, machine))
    assert len(copy := machine_json(machine)) < 500
    (folder / "a.png").unlink()
    assert machine_from_document(json.loads(copy), "a board").dmd == machine.dmd


def test_a_slide_may_share_its_name_with_a_switch():
    assert list(parse_machine(SWITCH + "[dmd]\n[slides.a]\nwidgets = []").slides) == ["a"]


def test_the_values_that_a_slide_needs(folder):
    machine = load_machine(machine_with(folder, 'text = "{{a}} {b} {score}" }, { bar = "c"'))
    assert value_names(machine.slides["one"]) == {"b"}


def grid_of(inputs):
    switches = "".join(f's{number} = {{ input = "{port}" }}\n' for number, port in enumerate(inputs))
    return compile_machine(parse_machine(f"[switches]\n{switches}[dmd]"))["dmd"][0]["grid"]


def test_the_switch_grid_is_laid_out_as_the_switches_are_wired():
    grid = grid_of(["gpio:5", "chain:19", "matrix:2,6", "gpio:3"])
    places = {number: (x, y) for x, column in enumerate(grid) for y, number in enumerate(column) if number >= 0}
    assert places == {2: (2, 6), 1: (8, 3), 3: (9, 0), 0: (9, 1)}


def test_scattered_switches_are_closed_up():
    grid = grid_of([*(f"chain:{8 * chip}" for chip in range(16)), "gpio:2"])
    assert grid == [list(range(8)), list(range(8, 16)), [16, *[-1] * 7]]
