from dataclasses import replace
from xml.etree import ElementTree

import pytest

from backbox_host.errors import InputError
from backbox_host.machines.layout import Insert, Layout, Plunger, Rollover
from backbox_host.machines.model import MachineFile
from backbox_host.machines.reader import load_machine
from backbox_host.pictures.table import table_svg
from backbox_host.playfield.frame import Frame

DEMO = load_machine("demo")


def drawn(machine=DEMO, frame=None, **changes):
    return ElementTree.fromstring(table_svg(replace(machine, table=replace(machine.table, **changes)), frame))


def having(svg, key, value):
    return svg.findall(f".//*[@data-{key}='{value}']")


def test_every_row_of_the_table_is_drawn():
    table = replace(DEMO.table, inserts=(Insert(light="a", at=(9, 9)),))
    svg = drawn(inserts=table.inserts)
    rows = {key: value for key, value in vars(table).items() if isinstance(value, tuple)}
    assert len(rows) >= 13
    for key, parts in rows.items():
        assert len(having(svg, "part", key.removesuffix("s").replace("_", " "))) == len(parts), key
    for switch in (*table.trough.switches, table.trough.jam_switch, table.plunger.switch):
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
