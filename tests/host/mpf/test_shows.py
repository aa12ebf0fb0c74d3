"""MPF's tags, colours and shows, imported and then played."""

from textwrap import dedent

import pytest

from backbox_host import Cabinet
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.importer import import_machine

CONFIG = """#config_version=6
switches:
  s_start: {number: 1, tags: start}
  s_home: {number: 2}
  s_go: {number: 3}
coils:
  c_serve: {number: 1}
  c_knock: {number: 2}
ball_devices:
  trough: {ball_switches: s_home, eject_coil: c_serve, tags: "trough, home, drain"}
lights:
  l_a: {number: 1, tags: pair}
  l_b: {number: 2, tags: pair, default_on_color: green}
light_stripes:
  rail: {number_start: 10, count: 2, light_template: {tags: edge}}
named_colors:
  dusk: [16, 32, 48]
"""
LIGHTS = ("l_a", "l_b", "rail_light_1")


@pytest.fixture
def imported(tmp_path):
    def make(more, **shows):
        files = {"config/config.yaml": CONFIG + dedent(more)}
        files |= {f"shows/inner/{name}.yaml": "#show_version=6\n" + dedent(text) for name, text in shows.items()}
        _write(tmp_path / "mpf", files)
        result = import_machine(tmp_path / "mpf", None, tmp_path / "out", "m")
        _write(tmp_path / "out", result.files | {"m.toml": result.text})
        cabinet = Cabinet(load_machine(tmp_path / "out/m.toml"))
        cabinet.advance(1000)
        cabinet.hit("s_go")
        return cabinet, [f"{note.item}: {note.text}" for note in result.notes if note.effect == "left_out"]

    return make


def _write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def colours(cabinet):
    return [cabinet.colour(light) for light in LIGHTS]


@pytest.mark.parametrize(
    ("lights", "expected"),
    [
        ("{pair: on}", [0xFFFFFF, 0x008000, 0]),
        ("{'l_a, edge': dusk}", [0x102030, 0, 0x102030]),
        ("{'*': 8, l_a: orange%50, rail: {color: '001122'}}", [0x7F5200, 0x080808, 0x001122]),
        ("{pair: red-f1ms, l_b: stop}", [0xFF0000, 0, 0]),
        ("{l_a: {color: blue, priority: 2}, pair: red}", [0x0000FF, 0xFF0000, 0]),
    ],
)
def test_a_light_player_sets_mpfs_colours(imported, lights, expected):
    cabinet, notes = imported(f"light_player: {{s_go_active: {lights}}}")
    assert (colours(cabinet), notes) == (expected, [])


def test_a_show_file_keeps_its_times_tokens_and_events(imported):
    cabinet, notes = imported(
        """
        show_player:
          s_go_active:
            sweep: {loops: 0, speed: 2, show_tokens: {which: pair, name: teal, n: 1}, events_when_completed: over}
          over: {led_color: {show_tokens: {led: l_a, color: red}}}
        light_player:
          half: {l_b: {color: blue, priority: 1}}
        """,
        sweep="""
        - time: 2
          lights: {(which): (name)}
          slides: title
        - time: +2s
          lights: {rail_light_(n): white}
          events: half
          coils: c_knock
        - time: 6
        """,
    )
    seen = []
    for ms in (500, 1000, 1000, 1000):
        cabinet.advance(ms)
        seen.append(colours(cabinet))
    assert seen == [[0, 0, 0], [0x008080, 0x008080, 0], [0x008080, 0xFF, 0xFFFFFF], [0xFF0000, 0xFF, 0]]
    assert len(cabinet.on_times("c_knock")) == 1
    assert notes == ["shows.sweep: title: no config defines the slide 'title'."]


def test_what_a_show_cannot_hold_is_reported_and_the_rest_plays(imported):
    cabinet, notes = imported(
        "show_player: {s_go_active: {odd: play, broken: play, absent: play}}",
        odd="""
        - duration: -1
          lights: {l_a: red, l_none: red, l_b: mauvish}
          coils: {c_knock: enable}
          shows: odd
          variables: {score: (points)}
        """,
        broken="- {",
    )
    assert colours(cabinet) == [0xFF0000, 0, 0]
    for said in ("l_none", "mauvish", "'enable'", "plays itself", "'variables'", "not valid YAML", "no such show"):
        assert any(said in note for note in notes), said


@pytest.mark.parametrize(("colour", "expected"), [("Teal", 0x008080), ("dusk", 0x102030), ("a0b0c0", 0xA0B0C0)])
def test_a_variable_can_give_a_token_its_colour(imported, colour, expected):
    cabinet, notes = imported(
        f"machine_vars: {{tint: {{initial_value: {colour}, value_type: str}}}}\n"
        "show_player: {s_go_active: {led_color: {show_tokens: {led: l_a, color: (machine.tint)}}}}"
    )
    assert (cabinet.colour("l_a"), notes) == (expected, [])
