"""MPF's slides and widgets, imported and then seen on the dot-matrix display."""

import json
import random
import tomllib

import pytest
from PIL import Image

from backbox.dmd import slots
from backbox_host import Cabinet
from backbox_host.cli import main
from backbox_host.machine.dmd.art_file import key_of
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.slides import catalogue
from backbox_host.mpf.slides.pictures import Layer
from host.mpf.test_sounds_coils_and_texts import BASE, MACHINE, RUSH

DMD = "displays: {dmd: {width: 128, height: 32}}\n"
LCD = "displays: {lcd: {width: 1280, height: 720, default: true}, apron: {width: 800, height: 480}}\n"
RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def play(tmp_path, capsys, monkeypatch):
    """Gives a cabinet with a ball in play, which also has the import's `report`, `slides` and `rules`."""
    monkeypatch.setattr("backbox_host.cli.import_mpf._LARGE_RULES_CHARS", 0)  # so that no heap is measured
    (tmp_path / "images").mkdir()
    flag = Image.new("RGB", (1280, 720), "red")
    flag.paste("blue", (0, 360, 1280, 720))
    flag.save(tmp_path / "images/flag.png")
    Image.frombytes("L", (640, 360), random.Random(0).randbytes(640 * 360)).save(tmp_path / "images/noise.png")
    first, second = (Image.new("RGB", (8, 8), colour) for colour in (RED, BLUE))
    first.save(tmp_path / "images/blink.gif", save_all=True, append_images=[second], duration=200)
    (tmp_path / "images/broken.png").write_text("no picture")

    def imported(machine="", base="", rush=""):
        texts = {"config/config": MACHINE + machine, "modes/base/config/base": BASE + base}
        for name, text in (texts | {"modes/rush/config/rush": RUSH + rush}).items():
            (path := tmp_path / f"{name}.yaml").parent.mkdir(parents=True)
            path.write_text(text, encoding="utf-8")
        out = tmp_path / "m.toml"
        assert main(["import-mpf", str(tmp_path), "--out", str(out), "--json"]) == 0
        result = json.loads(capsys.readouterr().out)
        assert [warning for warning in result["warnings"] if ": slides" in warning] == []
        made.append(cabinet := Cabinet(out, balls=True))
        cabinet.report = "\n".join(f"{note['item']}: {note['text']}" for note in result["notes"])
        cabinet.slides = tomllib.loads(out.read_text(encoding="utf-8")).get("slides", {})
        cabinet.rules = "".join(path.read_text() for path in tmp_path.glob("m_*.py"))
        cabinet.start_game()
        cabinet.plunge()
        return cabinet

    made = []
    yield imported
    assert [cabinet.faults for cabinet in made] == [[]]


def up(cabinet):
    """Each slide's name and values, from the lowest."""
    assert cabinet.dmd
    names = {f"{key_of(name):x}": name for name in cabinet.slides}
    layers = map(slots.fields, cabinet._machine.dmd.slots[slots.SLIDES :])
    return [" ".join([names[fields[0]], *fields[3:]]) for fields in layers if fields]


def texts(cabinet, name):
    return [widget["text"] for widget in cabinet.slides[name]["widgets"] if "text" in widget]


def where(cabinet, colour):
    """The left, top, right and bottom of the dots that have it."""
    dots = [(x, y) for y, row in enumerate(cabinet.dmd) for x, dot in enumerate(row) if dot == colour]
    return dots and tuple(end(each) for end in (min, max) for each in zip(*dots, strict=True))


def test_a_machine_with_a_window_and_no_slides_gets_a_display(play):
    cabinet = play("window: {width: 800, height: 600}")
    assert (len(cabinet.dmd), cabinet.slides, "no score display" in cabinet.report) == (32, {}, False)


def test_a_small_screen_keeps_its_layout_with_y_upwards(play):
    cabinet = play(
        DMD + "widget_styles: {corner: {anchor_x: left, anchor_y: top, font_size: 10, color: red}}",
        """\
slide_player:
  s_a_active:
    both:
      - {type: text, text: HIGH, style: corner, x: 4, y: top-2}
      - {type: rectangle, width: 10, height: 4, color: blue, x: right, y: 0, anchor_x: right, anchor_y: bottom}
  s_c_active: {blink: {type: image, image: blink}}
""",
    )
    cabinet.hit("s_a")
    assert (where(cabinet, RED)[:2], where(cabinet, BLUE)) == ((4, 2), (118, 28, 127, 31))
    cabinet.hit("s_c")
    before = cabinet.dmd[16][64]
    cabinet.advance(200)
    assert {before, cabinet.dmd[16][64]} == {RED, BLUE}


def test_values_come_from_the_event_or_stay_up_to_date(play):
    cabinet = play(
        DMD + "text_strings: {won: YOU WON}",
        """\
variable_player: {s_a_active: {laps: 1000, pot: {int: 5, action: add_machine}}}
event_player: {s_c_active: {won: {score: 12}}}
slide_player:
  mode_base_started: {laps: {type: text, text: "(laps) (machine|pot) (player2|laps) (ball)"}}
  won: {prize: {expire: 1s, tokens: {what: CASH}, widgets: [{type: text, text: "$won (score) (what)"}]}}
""",
    )
    assert up(cabinet) == ["laps laps#0 p2_laps= pot="]
    cabinet.hit("s_a")
    cabinet.hit("s_c")
    assert up(cabinet) == ["laps laps#1000 p2_laps= pot#5", "prize the_score#12"]
    assert texts(cabinet, "prize") == ["YOU WON {the_score} CASH"]
    cabinet.advance(1000)
    assert len(up(cabinet)) == 1


def test_priorities_removal_keys_and_the_end_of_a_mode(play):
    cabinet = play(
        DMD
        + """\
slides:
  low: {type: text, text: LOW}
  high: {transition: {type: move_in, direction: top, duration: 500ms}, widgets: [{type: text, text: HIGH}]}
widgets: {one: {type: text, text: ONE, y: 5}, two: {type: text, text: TWO, y: 5}}
""",
        """\
slide_player: {mode_base_started: {high: {priority: 500}}, s_a_active: {high: remove}}
widget_player: {s_a_active: {one: {key: hint}}, s_c_inactive: {one: {key: hint, action: remove}}}
""",
        "slide_player: {mode_rush_started: low}\nwidget_player: {s_a_inactive: {two: {key: hint}}}",
    )
    seen = []
    for act, switch in (cabinet.hit, "s_b"), (cabinet.press, "s_a"), (cabinet.release, "s_a"), (cabinet.hit, "s_c"):
        act(switch)
        cabinet.advance(50)
        seen.append(up(cabinet))
    assert seen == [["low", "high"], ["one", "low"], ["low", "two"], []]
    assert [cabinet.slides["high"][key] for key in ("transition", "transition_ms")] == ["push_down", 500]


def test_a_slide_of_scores_gives_way_to_the_built_in_page_and_uncovers_it(play):
    cabinet = play(
        LCD,
        """\
slides:
  scores: [{type: image, image: flag}, {type: text, text: (score)}, {type: text, text: PLAYER (number), y: 10}]
widgets: {hint: {type: text, text: SHOOT THE RAMP}}
slide_player: {mode_base_started: {intro: {type: text, text: GO}}, s_a_active: scores}
widget_player: {slide_scores_active: {hint: {slide: scores}}}
""",
    )
    assert up(cabinet) == ["intro"]
    cabinet.hit("s_a")
    assert (up(cabinet), cabinet.slides["hint"]["opaque"]) == (["hint"], False)
    assert "slides.scores: the built-in page shows the scores" in cabinet.report


@pytest.mark.parametrize(
    "text", ["LAST (machine|player1_score)", "(machine|score1_name)", "(machine|credits_string)", "(player2|score)"]
)
def test_what_a_built_in_page_shows_better_is_left_to_it(play, text):
    cabinet = play(DMD, f"slide_player: {{s_a_active: {{poor: {{type: text, text: '{text}'}}}}}}")
    assert (cabinet.slides, "built-in page" in cabinet.report) == ({}, True)


def test_a_large_screen_is_laid_out_afresh_and_what_is_lost_is_listed(play):
    cabinet = play(
        LCD,
        f"""\
slides:
  award:
    - {{type: text, text: COLLECTED, y: 48%, font_size: 40}}
    - {{type: text, text: JACKPOT, y: 51.7%, x: 50.3%, font_size: 90, color: black}}
    - {{type: text, text: JACKPOT, y: 52%, font_size: 90, color: red}}
    - {{type: text, text: {"small print " * 30}, y: 10%, font_size: 10}}
    - {{type: video, video: fireworks}}
  essay: {{type: text, text: {"word " * 80}}}
  noise: {{type: image, image: noise}}
  broken: {{type: image, image: broken}}
slide_player:
  s_a_active: award
  s_b_active: {{flag: {{type: image, image: flag}}}}
  s_c_active: {{aside: {{target: apron, widgets: [{{type: text, text: HELLO}}]}}}}
  never: [essay, noise, broken]
""",
    )
    assert (list(cabinet.slides), texts(cabinet, "award")) == (["award", "flag", "aside"], ["JACKPOT", "COLLECTED"])
    cabinet.hit("s_a")
    assert where(cabinet, RED)[3] < where(cabinet, (255, 255, 255))[1]
    cabinet.hit("s_b")
    assert [cabinet.dmd[y][x] for x, y in ((64, 2), (64, 29), (20, 2))] == [RED, BLUE, BLACK]
    cabinet.hit("s_c")
    assert up(cabinet)[-1] == "aside"
    cabinet.advance(3000)
    assert up(cabinet)[-1] == "flag"
    for why in "type 'video'", "its smaller text", "too much text", "too much detail", "cannot be read":
        assert why in cabinet.report
    assert cabinet.rules.count("NOT CARRIED: slides.") == 5


def test_the_slides_of_a_show_follow_its_steps_and_go_with_its_mode(play):
    cabinet = play(
        DMD
        + """\
shows:
  story:
    - {duration: 1s, slides: {first: [{type: text, text: ONCE}]}}
    - {duration: 5s, slides: {second: [{type: text, text: UPON}]}}
""",
        rush="show_player: {mode_rush_started: story}",
    )
    cabinet.hit("s_b")
    assert up(cabinet) == ["first"]
    cabinet.advance(1200)
    assert up(cabinet) == ["second"]
    cabinet.hit("s_c")
    assert up(cabinet) == []


@pytest.mark.parametrize("screen", [DMD, LCD], ids=["small", "large"])
def test_no_slide_however_odd_fails_the_check(play, screen):
    chance = random.Random(1)
    places = ["0", "-500", "9999", "top+40", "right-3", "110%", "middle", "nonsense", [], "0.5"]
    choices = dict.fromkeys(("x", "y", "z", "width", "height", "scale", "font_size", "opacity"), places) | {
        "type": ["text"] * 6 + ["image", "rectangle", "line", {}],
        "text": [
            "A",
            "{x} }",
            "é ü 日本",
            "(name) (ms) (class)",
            "W" * 40,
            "a\nb\nc d",
            "",
            "(machine|9)",
            "~`|\\^",
            [],
        ],
        "image": ["blink", "broken", "absent", "../x"],
        "color": ["red", "0", "nonsense", "ffffff80", [1, 2]],
        "anchor_x": ["left", "right", "up"],
        "anchor_y": ["top", "bottom", "baseline"],
        "style": ["small", "absent", ["big", "medium"]],
    }

    def widget():
        return {
            key: chance.choice(some) for key, some in choices.items() if key in "type text" or chance.random() < 0.4
        }

    slides = {f"{n}-é": [widget() for _ in range(chance.choice([1, 1, 2, 3, 20]))] for n in range(60)}
    players = {"s_a_active": {name: {} for name in slides}}
    sections = {"slides": slides, "widgets": slides, "slide_player": players, "widget_player": players}
    cabinet = play(
        screen, "\n".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in sections.items())
    )
    cabinet.hit("s_a")
    assert len(cabinet.slides) > 30
    assert len(up(cabinet)) == slots.LAYERS


def test_pictures_fill_the_flash_by_what_is_stored_of_them(monkeypatch):
    def add(dots):
        layer = Layer([Image.frombytes("RGB", (128, 32), dots).convert("RGBA")], (128, 32))
        return slides._file("picture", layer)

    monkeypatch.setattr(catalogue, "_MOST_BYTES", 12_000)
    slides, noise = catalogue.Catalogue(), random.Random(0).randbytes
    assert len({add(bytes([shade]) * 3 * 4096) for shade in range(4)} | {add(noise(3 * 4096))}) == 5
    with pytest.raises(UnfitError, match="filled the display's flash"):
        add(noise(3 * 4096))
