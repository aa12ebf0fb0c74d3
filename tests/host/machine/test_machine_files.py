import pytest

from backbox import tables
from backbox_host import InputError
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.machine.toml_lines import Places
from support.hand_played import GAME
from support.sample_machines import BENCH, bench


def mistakes(text):
    with pytest.raises(InputError) as caught:
        parse_machine(text, "m.toml")
    return str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("pulse_ms = 15", "pulse_mss = 15", 18, "unknown key. Did you mean 'pulse_ms'?"),
        ("[lanes]", "[lane]", 30, "Did you mean 'lanes'?"),
        ('input = "gpio:9"', 'inptu = "gpio:9"', 12, "Did you mean 'input'?"),
        ('input = "gpio:9", ', "", 12, "'input' is missing"),
        ('coil = "sling_coil"', 'coil = "sling_coli"', 25, "Did you mean 'sling_coil'?"),
        ('"gpio:13"', '"gpio:2"', 18, "gpio:2 is already used by 'left_button'"),
        ('"gpio:13"', '"gpio:22"', 18, "heartbeat pin"),
        ('"gpio:13"', '"gpio:25"', 18, "no pin for gpio:25"),
        ('"gpio:13"', '"chain:48"', 18, "chain:0 to chain:47"),
        ("pulse_ms = 15", "pulse_ms = 1500", 18, "burns the winding"),
        ("pulse_ms = 15", "pulse_ms = nan", 18, "a number from"),
        ("pulse_ms = 15", "pulse_ms = true", 18, "a number from"),
        ("pulse_ms = 15", "pulse_ms = 15, max_pulse_ms = 10", 18, "above max_pulse_ms"),
        ("pulse_ms = 15", "pulse_ms = 15, heat_ms = 10", 18, "could never fire"),
        ("pulse_ms = 15", "hold_duty = 1", 18, "would burn it"),
        ("hold_duty = 0.1", "hold_duty = 1.0", 17, "would burn the one winding"),
        ("hold_duty = 0.1", "hold_duty = 0.001", 17, "too small"),
        (", hold_duty = 0.1", "", 17, "cannot hold flipper 'right'"),
        ("pulse_ms = 40 }", "pulse_ms = 40, hold_duty = 0.1 }", 15, "power winding"),
        ("pulse_ms = 40 }", "pulse_ms = 200 }", 15, "would burn flipper 'left'"),
        ("pulse_ms = 40 }", "max_pulse_ms = 200 }", 15, "would burn flipper 'left'"),
        ('"gpio:2", ', '"gpio:2", open_ms = 500, ', 5, "would stay up"),
        ('coil = "sling_coil"', 'coil = "left_power"', 25, "already the coil of 'left'"),
        ('eos = "right_eos"', 'eos = "left_eos"', 22, "already the eos of 'left'"),
        ("orbit =", "lane_a =", 28, "[switches] has this name too"),
        ("orbit =", '"<b>" =', 28, "not a usable name"),
        ('kind = "spinner"', 'kind = "spiner"', 10, "Did you mean 'spinner'?"),
        ('kind = "spinner"', "kind = []", 10, "is not known"),
        ('{ switch = "spinner_switch" }', "3", 28, "Use a table"),
        ("format = 1", "format = 2\nnew_key = 1", 1, "a later Backbox"),
        ('"Bench"', "\u201cBench\u201d", 2, "curly quotes"),
        ("format = 1", 'format = "1"', 1, "Leave the quotes out"),
        ("format = 1", "format =\u00a01", 1, "no-break space"),
        ("format = 1", "```toml\nformat = 1", 1, "edge of an example"),
        (BENCH, "", 1, "no switches and no coils"),
        ("lane_b  ", "lane_a  ", 12, "given twice"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_remedy(old, new, line, said):
    (message,) = mistakes(BENCH.replace(old, new))
    assert message.startswith(f"m.toml:{line}: ")
    assert said in message


TABLE = "\n[table]\nballs = 3\nplunger = { at = [400, 900] }\n"
TROUGH = 'trough = { switches = ["t1", "t2", "t3"], coil = "serve" }'


@pytest.mark.parametrize(
    ("old", "new", "key", "said"),
    [
        *(
            (f'"chain:{bit}"{after}', f'"chain:{bit}", hold_duty = 0.1{after}', f"coils.{coil}.hold_duty", "would burn")
            for coil, bit, after in [("serve", 0, ", p"), ("launch", 1, ", p"), ("lift", 3, ", p"), ("knock", 5, " }")]
        ),
        ('door_switch = "door"', 'door_switch = "start"', "game.start_button", "already the door_switch"),
        ('slam_switch = "slam"', 'slam_switch = "service"', "game.service_button", "already the slam_switch"),
        ('door_switch = "door"', 'door_switch = "t1"', "game.door_switch", "of 'trough'"),
        ('["d1", "d2"]', '["d1", "t2"]', "drop_targets.bank.switches", "of 'trough'"),
        ('knocker = "knock"', 'knocker = "left_coil"', "game.knocker", "the coil of 'left_flipper'"),
        ("[game]", '[awards]\nx = { on = "a.hit", pulse = "left_coil" }\n[game]', "awards.x.pulse", "the coil of"),
        ("save_s = 0", f"save_s = 0{TABLE}", "table", "Add a trough"),
        ("save_s = 0", f"save_s = 0{TABLE}{TROUGH.replace('serve', 'lift')}", "table.trough", "differs"),
        ("save_s = 0", f"save_s = 0{TABLE}{TROUGH.replace('t1', 'out')}", "table.trough", "differs"),
        ("save_s = 0", f"save_s = 0\nballs = 5{TABLE}{TROUGH}", "game.balls", "the [table] has 3"),
    ],
)
def test_a_game_that_would_burn_a_coil_or_could_not_be_played(old, new, key, said):
    (message,) = mistakes(GAME.replace(old, new))
    assert f": {key}: " in message
    assert said in message


def test_paid_play_needs_a_coin_slot():
    assert parse_machine(GAME + "free_play = false").game.free_play is False
    assert "nobody could pay" in mistakes(GAME.replace('"coin"', '"button"') + "free_play = false")[0]


def test_every_mistake_is_told_at_once():
    text = BENCH.replace("points = 10 ", "pts = 10 ").replace("gpio:9", "gpio:8").replace("= 0.1", "= 0.9")
    text += "x = { switches = ['no'] }"
    assert [message.split(":")[1] for message in mistakes(text)] == [
        "9",
        "12",
        "17",
        "32",
    ]


def test_a_chain_takes_its_pins_only_when_it_is_used():
    assert bench(("gpio:9", "gpio:14")).switches["lane_b"].input.number == 14
    assert "in_data pin" in mistakes(BENCH.replace("gpio:9", "gpio:14").replace("gpio:8", "chain:0"))[0]


def test_too_many_switches_are_refused():
    rows = "".join(f's{n} = {{ input = "chain:{n}" }}\n' for n in range(129))
    assert mistakes("[switches]\n" + rows) == ["m.toml:1: switches: 129 are too many. Keep to 128."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "m.toml").write_text(BENCH, encoding, newline="\r\n")
    assert load_machine(tmp_path / "m.toml") == bench()


def test_places_in_every_way_of_writing_a_table():
    places = Places('a = """\nb = 1\n"""\n[x."y z"]  # [c]\nk.l = [\n {m = 1},\n {m = "]"},\n]\n[[t]]\n[[t]]\nu = 1\n')
    paths = [("b",), ("x", "y z"), ("x", "y z", "k", "l", "2", "m"), ("t", "2", "u")]
    assert [places.line(path) for path in paths] == [1, 4, 7, 11]


@pytest.mark.parametrize("duty", [0.01, 0.03, 0.08, 0.1, 0.125, 0.17, 0.25, 0.7, 0.999])
def test_a_hold_duty_is_rounded_down_and_not_far(duty):
    coils = compile_machine(bench(("hold_duty = 1.0", f"hold_duty = {duty}")))["coils"]
    assert 0.95 * duty <= coils["high"][1] / (coils["high"][1] + coils["low"][1]) <= duty


def test_a_table_loads_only_if_every_byte_is_right(tmp_path):
    table, path = compile_machine(bench()), tmp_path / "machine.tab"
    data = tables.encode(table)
    path.write_bytes(data)
    assert tables.load(path) == table
    for damaged in [b"", data[:-1], *(data[:at] + b"~" + data[at + 1 :] for at in range(0, len(data), 7))]:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            tables.load(path)
