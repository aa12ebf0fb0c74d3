"""The lines that give events their handlers are short, and the handlers are heard in MPF's order all the same."""

import pytest

from backbox.logic.listeners import MODE_MASK, MODE_SHIFT, PLAIN, PRIORITY_SHIFT, RANK_MASK
from backbox_host.board.flashing.made_names import made_names
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.modes import project, registrations
from backbox_host.simulation.cabinet import Cabinet
from backbox_host.simulation.run import Run
from host.mpf.differential.small_machines import NAMES, write_machine
from host.mpf.test_modes import EACH_BALL, HARDWARE


def imported(folder, out):
    out.mkdir(exist_ok=True)
    assert main(["import-mpf", str(folder), "--out", str(out / "m.toml"), "--json"]) == 0
    return out / "m.toml"


def what(handler):
    if hasattr(handler, "__self__"):
        return getattr(handler.__self__, "name", ""), handler.__name__
    code = handler.__code__
    return code.co_names, [each for each in code.co_consts if isinstance(each, str | int)]


def orders(file):
    """For each event, its handlers by falling priority. And the ties between modes, which either may win."""
    run = Run(load_machine(file))
    run.run_to(0)
    listeners, found = run.machine.bus._handlers, {}
    for event, row in (each for rows in listeners.rows for each in rows.items()):
        steps = []
        for key, handler in zip(row[::2], row[1::2], strict=True):
            heard = listeners.modes[key >> MODE_SHIFT & MODE_MASK].name, key & RANK_MASK == PLAIN, what(handler)
            steps.append((key >> PRIORITY_SHIFT, heard))
        ties = [(a[1], b[1]) for a in steps for b in steps if a[0] == b[0] and a[1][0] != b[1][0]]
        found[event] = [heard for _, heard in steps], ties
    return found


@pytest.mark.parametrize(
    "name", [*(pytest.param(name, marks=pytest.mark.slow) for name in NAMES), "random:0", "random:1"]
)
def test_shortening_keeps_the_order_of_every_events_handlers(name, tmp_path, monkeypatch):
    folder = write_machine(name, tmp_path / "mpf")
    monkeypatch.setattr(project, "tidied", lambda files: files)
    monkeypatch.setattr(registrations, "_one_function_an_event", lambda pieces: pieces)
    short = orders(imported(folder, tmp_path / "short"))
    monkeypatch.setattr(project, "shorten", lambda writers: None)
    assert short
    assert short == orders(imported(folder, tmp_path / "long"))


def base_mode(tmp_path, text, hardware=HARDWARE, name="base"):
    for path, config in (
        ("config/config.yaml", f"{hardware}modes: [{name}]\n"),
        (f"modes/{name}/config/{name}.yaml", text),
    ):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(config, encoding="utf-8")
    return imported(tmp_path, tmp_path)


def test_only_a_priority_that_matters_is_written_and_a_list_of_events_is_one_line(tmp_path):
    base_mode(
        tmp_path,
        """\
mode: {start_events: "ball_starting, again", stop_events: enough}
shots:
  lane: {switch: s_a, disable_events: "one, two", enable_events: both}
event_player:
  both: five
  "three{device.shots.lane.enabled == 0}": four
""",
    )
    lines = (tmp_path / "m_base.py").read_text().splitlines()
    assert {
        'mode.starts_on(["ball_starting", "again"])',
        'mode.stops_on("enough")',
        'mode.control("s_a.hit", lane.hit)',
        'mode.control(["one", "two"], lane.disable)',
        '    if not Shot.named(game, "lane").enabled:',
    } <= set(lines)
    assert [line for line in lines if "priority=" in line and "flow.mode" not in line] == [
        'mode.control("both", lane.enable, priority=10)'
    ]


def test_odd_names_are_carried_or_reported_and_none_fails_in_play(tmp_path):
    rules = """\
event_player:
  s_tür_active: zähler_voll
  s_a_active: {hello: {self: 3}}
variable_player:
  zähler_voll: {score: 7}
"""
    file = base_mode(tmp_path, EACH_BALL + rules, HARDWARE.replace("s_c:", "s_tür:"), "日本")
    assert (tmp_path / "m_mode.py").read_text().count("NOT CARRIED") == 1
    cabinet = Cabinet(file, balls=True)
    cabinet.start_game()
    cabinet.hit("s_a")
    cabinet.hit("s_tur")
    assert (cabinet.score, cabinet.rule_errors) == (7, [])


def test_a_handler_of_several_lines_is_decorated_and_check_tells_of_a_call_with_none(tmp_path, capsys):
    file = base_mode(tmp_path, EACH_BALL + "variable_player:\n  s_a_active{current_player.ball == 1}: {score: 7}\n")
    mode = tmp_path / "m_base.py"
    assert '@mode.on("s_a.hit")\ndef _() -> None:' in mode.read_text()
    cabinet = Cabinet(file, balls=True)
    cabinet.start_game()
    cabinet.hit("s_a")
    assert cabinet.score == 7
    mode.write_text(mode.read_text().replace("@", ""))
    capsys.readouterr()
    main(["check", str(file)])
    assert "`mode.on` has no handler" in "".join(capsys.readouterr())


def test_the_names_that_blocks_make_for_their_variables_are_foreseen(tmp_path):
    file = base_mode(tmp_path, EACH_BALL + "shots: {lane: {switch: s_a}}\ntimers: {hurry: {end_value: 5}}\n")
    cabinet = Cabinet(file, balls=True)
    cabinet.start_game()
    cabinet.hit("s_a")
    rules = cabinet._run.machine.game.rules
    rules.logic["shot"]["lane"].disable()
    assert made_names([(tmp_path / "m_base.py").read_bytes()]) == set(rules.player.vars) - {"ball"}


def test_an_events_handlers_become_one_function_but_none_passes_one_that_waits(tmp_path):
    rules = """\
event_player:
  s_a_active: first
  gate: last
queue_event_player:
  s_c_active: {queue_event: gate}
queue_relay_player:
  gate: {post: counting, wait_for: s_b_active}
variable_player:
  s_a_active: {score: 7}
  gate: {score: 100}
"""
    cabinet = Cabinet(base_mode(tmp_path, EACH_BALL + rules), balls=True)
    assert (
        'def _() -> None:\n    game.post("first")\n    player.add("score", 7)\n' in (tmp_path / "m_base.py").read_text()
    )
    cabinet.start_game()
    cabinet.hit("s_a")
    cabinet.hit("s_c")
    assert cabinet.score == 7
    cabinet.hit("s_b")
    assert cabinet.score == 107


def test_check_follows_what_the_shared_file_holds(tmp_path, capsys):
    file = base_mode(tmp_path, EACH_BALL)
    with (tmp_path / "m_base.py").open("a") as mode:
        mode.write('mode.on("s_a.hit", lambda: flow.game.pulse("c_nope"))\nmode.on("s_b.hit", lambda: flow.aftr(5))\n')
    capsys.readouterr()
    assert main(["check", str(file)]) != 0
    said = "".join(capsys.readouterr())
    assert ("no coil 'c_nope'" in said, "has no 'aftr'" in said) == (True, True)
