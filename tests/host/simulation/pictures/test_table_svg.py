from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from backbox_host.common.errors import InputError
from backbox_host.machine.layout import Insert, Layout, Plunger, Rollover
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.table import table_svg
from backbox_host.simulation.playfield.frame import Frame

DEMO, MODERN = load_machine("demo"), load_machine("modern")


def drawn(machine=DEMO, frame=None, **changes):
    return ElementTree.fromstring(table_svg(replace(machine, table=replace(machine.table, **changes)), frame))


def having(svg, key, value):
    return svg.findall(f".//*[@data-{key}='{value}']")


def test_the_manuals_picture_is_current():
    assert (Path(__file__).parents[4] / "docs/reference/modern.svg").read_text() == table_svg(
        load_machine("modern")
    ) + "\n"


@pytest.mark.parametrize("machine", [DEMO, MODERN], ids=["demo", "modern"])
def test_every_row_of_the_table_is_drawn(machine):
    table, svg = machine.table, drawn(machine)
    rows = {key: value for key, value in vars(table).items() if isinstance(value, tuple)}
    assert len(rows) >= 13
    for key, parts in rows.items():
        assert len(having(svg, "part", key.removesuffix("s").replace("_", " "))) == len(parts), key
    for switch in filter(None, (*table.trough.seats, table.trough.jam_switch, table.plunger.switch)):
        assert switch in having(svg, "switch", switch)[0].findtext("{*}title")


def test_a_frame_moves_and_lights_the_parts():
    frame = Frame(
        0, {4: (10, 20)}, (-25, 150), (0.25,), frozenset({"drop_1"}), frozenset({"left_pop"}), (), {"a": "#ff0000"}
    )
    svg = drawn(frame=frame, inserts=(Insert(light="a", at=(9, 9)), Insert(light="b", at=(50, 9))))
    assert [part.get("data-switch") for part in svg.findall(".//*[@class='active']")] == ["drop_1"]
    assert [part.get("data-coil") for part in svg.findall(".//*[@class='firing']")] == ["left_pop"]
    assert [lamp.get("fill") for lamp in svg.findall(".//*[@class='lamp']")] == ["#ff0000", "none"]
    assert having(svg, "bat", 0)[0].get("transform") == "rotate(-25)"
    assert having(svg, "plate", 0)[0].get("transform") == "scale(1 1)"
    (ball,) = (ball for ball in having(svg, "part", "ball") if ball.get("display") != "none")
    assert ball.get("transform").startswith("translate(10 20)")


def test_a_frame_moves_the_mechanisms_and_puts_each_ball_on_its_level():
    balls, travels = {0: (1, 1), 1: (2, 2), 2: (3, 3)}, {"blast_door": 0.5, "winch": 1, "pit_prop": 1}
    svg = drawn(
        MODERN, Frame(0, balls, (), (), frozenset(), frozenset(), levels={0: 1, 2: -1}, travels=travels, in_trough=2)
    )
    assert [having(svg, "mover", name)[0].get("transform") for name in (*travels, "lodestone")] == [
        "translate(0 0) rotate(225) scale(1)",
        "translate(40 0) rotate(0) scale(1)",
        "translate(0 0) rotate(0) scale(1)",
        "translate(0 0) rotate(0) scale(0)",
    ]
    layers = svg.findall(".//*[@data-level]")  # in the order that they are painted
    assert [layer[0].get("transform")[:14] for layer in layers] == [f"translate({n} {n})" for n in (3, 2, 1)]
    assert [seat.get("class") for seat in svg.findall(".//*[@data-seat]")] == ["active", "active", None, None]


def test_a_paths_name_stays_text():
    svg = drawn(MODERN, wireforms=(replace(MODERN.table.wireforms[2], name="<script>"), *MODERN.table.wireforms))
    assert having(svg, "part", "wireform")[0].findtext("{*}title") == "wireform: <script>"


def test_text_stays_text():
    text = '"><script>&\x00'
    svg = drawn(replace(DEMO, name=text), inserts=(Insert(light=text, at=(9, 9), label=text),))
    shown = text.replace("\x00", "\ufffd")
    assert svg.find(".//{*}script") is None
    assert svg.findtext("{*}title") == shown
    assert having(svg, "part", "insert")[0].get("data-light") == shown
    assert having(svg, "part", "insert")[0].findtext("{*}text") == shown


def test_a_bare_table_is_drawn():
    zone = Rollover(switch="zone", points=((0, 0), (9, 0), (9, 9)))
    svg = drawn(MachineFile(table=Layout(plunger=Plunger(at=(80, 80)), width=100, height=100, rollovers=(zone,))))
    parts = [part.get("data-part") for part in svg.findall(".//*[@data-part]")]
    assert parts == ["side", "rollover", "ball", "plunger"]


def test_a_machine_without_a_table_is_refused():
    with pytest.raises(InputError, match=r"Add a \[table\]"):
        table_svg(MachineFile())
