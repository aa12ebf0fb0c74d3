"""No winding passes its insulation's rating, whatever is asked of it, and hard play is never refused."""

import math
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from backbox_host import Cabinet, InputError, replay
from backbox_host.machine import compiler
from backbox_host.machine.reader import parse_machine
from backbox_host.machine.windings import winding_of
from support.mutants import remove_guard
from support.pretend_mpf import Mpf
from support.sample_machines import CASES, bench, lengths
from support.thermometer import RATING_C, hottest_c, hottest_together_c

TEN_MINUTES_MS = 600_000
RULES = """
import random
def setup(game):
    dice = random.Random({seed})
    def act():
        coil, what = dice.choice({coils}), dice.random()
        if what < 0.3:
            game.pulse(coil)
        else:
            game.hold(coil, 0 if what < 0.4 else dice.choice((50, 2000, 30000)))
    game.on("opto.hit", act)
"""
MODES = ("rules", "whitewood", "mpf")
# The ohms and grams of real coils for 48 V. One whose keys are left out may be any that its job allows.
POWER_WINDINGS, HOLD_WINDINGS = ((4, 160), (4.7, 160), (6.2, 160)), ((130, 160), (160, 160))
OTHER_COILS = ((4, 130), (4, 130), (4.5, 130), (4.5, 400), (10.8, 90), (41, 55))
GAME = """
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
rules = "rules.py"
"""
WHITEWOOD = """
[magnets]
grab = { coil = "magnet", switch = "opto", hold_ms = 20000, at_ball_start = true }
[up_posts]
stop = { coil = "post", switch = "bumper", hold_ms = 9000, at_ball_start = true }
"""


def random_machine(rng, folder, mode):
    """A machine that `check` accepts, and the true ohms, volts and grams of each coil."""
    supply = rng.choice((24, 48, 48, 70))
    truth, rows = {}, []
    jobs = [("power", 0, POWER_WINDINGS), ("hold", 1, HOLD_WINDINGS)]
    jobs += [("single", rng.choice((0.05, 0.1, 0.25)), POWER_WINDINGS), ("pop", 0, OTHER_COILS)]
    jobs += [
        ("magnet", 1, OTHER_COILS),
        ("post", rng.choice((0.125, 0.5, 0.9)), OTHER_COILS),
        ("loose", 0, OTHER_COILS),
    ]
    for number, (name, hold_duty, real_coils) in enumerate(jobs):
        keys = f'output = "chain:{number}", pulse_ms = {rng.choice((10, 40, 100))}, hold_duty = {hold_duty}'
        keys += rng.choice(("", ", rest_ms = 1", ", rest_ms = 1, heat_ms = 10000, cool_duty = 0.25"))
        (ohms, grams), volts = rng.choice(real_coils), max(supply, 48)
        stated = rng.choice(("nothing", "nothing", "ohms", "all"))
        if stated == "ohms":
            keys, volts = f"{keys}, ohms = {ohms}", supply
        elif stated == "all":
            ohms, grams, volts = rng.choice((1.2, 4, 11, 40)), rng.choice((20, 90, 160, 600)), supply
            keys += f", ohms = {ohms}, winding_g = {grams}"
        if name == "magnet" and stated != "nothing" and rng.random() < 0.3:
            keys += ", continuous = true"
        truth[name] = (ohms, volts, grams)
        rows.append(f"{name} = {{ {keys} }}")
    (folder / "rules.py").write_text(RULES.format(seed=rng.random(), coils=("magnet", "post", "single", "hold")))
    coils = "\n".join(rows)
    text = f"""
supply_volts = {supply}
[switches]
a = {{ input = "gpio:2", kind = "button" }}
b = {{ input = "chain:0", kind = "button" }}
skirt = {{ input = "chain:1", kind = "kicker" }}
opto = {{ input = "chain:2" }}
start = {{ input = "chain:3", kind = "button" }}
home = {{ input = "chain:4", kind = "ball" }}
bumper = {{ input = "chain:5" }}
[coils]
{coils}
serve = {{ output = "chain:9" }}
[flippers]
left = {{ button = "a", coil = "power", hold_coil = "hold" }}
right = {{ button = "b", coil = "single" }}
[kickers]
kicker = {{ switch = "skirt", coil = "pop" }}
{WHITEWOOD if mode == "whitewood" else GAME}
"""
    try:
        return parse_machine(text, folder / "machine.toml"), truth
    except InputError:
        return random_machine(rng, folder, mode)


def begin_play(cabinet, mode):
    if mode == "mpf":
        for coil, switch in ((0, 0), (2, 1), (3, 2)):
            cabinet.send(100 if coil == 0 else 101, 60, coil, switch, 0, 0, 255, 255, 255, 3, 0, 0)
    elif mode == "rules":
        cabinet.hit("start")
        cabinet.release("home")


def temperatures(seed, folder, power_cycle=lambda cabinet, off_s: cabinet.power_cycle(off_s)):
    """The seeds take the modes in turn. Spells of calm and of frenzy follow each other, and half end in a power cut."""
    rng, mode = random.Random(seed), MODES[seed % len(MODES)]
    machine, truth = random_machine(rng, folder, mode)
    cabinet = (Mpf if mode == "mpf" else Cabinet)(machine, active=["home"])
    begin_play(cabinet, mode)
    while cabinet.now_ms < TEN_MINUTES_MS:
        pace_ms, until_ms = rng.choice((20, 60, 60, 700)), cabinet.now_ms + rng.uniform(2_000, 70_000)
        while cabinet.now_ms < min(until_ms, TEN_MINUTES_MS):
            rng.choice((cabinet.press, cabinet.release))(rng.choice(("a", "b", "skirt", "opto", "bumper")))
            if mode == "mpf":
                cabinet.send(101, rng.choice((21, 21, 22, 23, 23)), rng.randrange(len(truth)))
            cabinet.advance(rng.uniform(0, pace_ms))
        assert cabinet.rule_errors == []
        if rng.random() < 0.5:
            cabinet.press("home")
            power_cycle(cabinet, rng.choice((0, 1, 10)))
            begin_play(cabinet, mode)
    assert all(len(cabinet.on_times(name)) > 3 for name in truth if name != "loose" or mode == "mpf")
    windings = {name: (cabinet.on_times(name), *winding) for name, winding in truth.items()}
    hottest = {name: hottest_c(*winding) for name, winding in windings.items()}
    return hottest | {"power and hold": hottest_together_c([windings["power"], windings["hold"]])}


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 24))])
def test_no_winding_passes_its_rating(seed, tmp_path):
    hottest = temperatures(seed, tmp_path)
    print(hottest)
    assert 80 < max(hottest.values()) <= RATING_C


def is_any_burnt(folder, seeds=range(6), **how):
    return any(max(temperatures(seed, folder, **how).values()) > RATING_C + 20 for seed in seeds)


@pytest.mark.parametrize(
    ("guard", "removed"),
    [
        (" or m[account + HEAT] + pulse * m[row + PULSE_HEAT] > HEAT_LIMIT", ""),
        ("if hold and phase == _HOLD_HIGH:", "if False:"),
    ],
    ids=["pulses", "holds"],
)
def test_the_observer_sees_the_account_removed(monkeypatch, tmp_path, guard, removed):
    remove_guard(monkeypatch, guard, removed)
    assert is_any_burnt(tmp_path)


def test_the_observer_sees_an_unknown_winding_trusted(monkeypatch, tmp_path):
    def trusting(machine, name, uses):
        coil, winding = machine.coils[name], winding_of(machine, name, uses)
        return replace(winding, ohms=1000) if coil.hold_duty and not coil.ohms else winding

    monkeypatch.setattr(compiler, "winding_of", trusting)
    assert is_any_burnt(tmp_path)


@pytest.mark.parametrize("mode", MODES)
def test_the_observer_sees_heat_forgotten_at_a_power_cut(tmp_path, mode):
    def on_a_blank_flash(cabinet, off_s):
        for path in Path(cabinet._flash.name).iterdir():
            path.unlink()
        cabinet.power_cycle(off_s)

    assert is_any_burnt(tmp_path, range(MODES.index(mode), 9, len(MODES)), power_cycle=on_a_blank_flash)


def test_a_magnet_with_no_ohms_is_cut_in_time_and_the_fault_names_the_key(tmp_path):
    shutil.copy(CASES / "coils/magnet_rules.py", tmp_path)
    (tmp_path / "m.toml").write_text((CASES / "coils/magnet.toml").read_text().replace(", ohms = 100", ""))
    result = replay(CASES / "coils/magnet.csv", tmp_path / "m.toml")
    assert [(fault["code"], "set `ohms`" in fault["message"]) for fault in result["faults"]] == [("overheated", True)]
    assert 100 < hottest_c(result["coils"]["magnet"]["on"], 4.5, 48, 130) <= RATING_C


@pytest.mark.parametrize(
    ("keys", "job", "held_s"),
    [
        ("hold_duty = 1", "", 10.7),
        ("hold_duty = 1, heat_ms = 10000, cool_duty = 0.25", "", 10.7),
        ("hold_duty = 1, volts = 12", "", 10.7),
        ("hold_duty = 1, ohms = 4, continuous = true", "", 10.7),
        ("hold_duty = 1", '[motors]\nm = { coil = "c", positions = { x = "a", y = "b" }, rest = "x" }', 190),
        ("hold_duty = 1", '[flippers]\nf = { button = "a", coil = "p", hold_coil = "c" }', 975),
        ("hold_duty = 0.5", '[flippers]\nf = { button = "a", coil = "p", hold_coil = "c" }', 975),
        ("hold_duty = 1, continuous = true", "", math.inf),
        ("hold_duty = 0.25, continuous = true", "", math.inf),
    ],
)
def test_an_unknown_winding_is_the_worst_for_its_job(keys, job, held_s):
    switches = '[switches]\na = { input = "gpio:2" }\nb = { input = "gpio:3" }'
    coils = f'[coils]\nc = {{ output = "gpio:10", {keys} }}\np = {{ output = "gpio:11" }}'
    machine = parse_machine(f"{switches}\n{coils}\n{job}", "m.toml")
    winding = winding_of(machine, "c")
    share = winding.settles_at(machine.coils["c"].hold_duty)
    assert (-winding.cooling_s * math.log(1 - 1 / share) if share > 1 else math.inf) == pytest.approx(held_s, rel=0.01)


def test_a_continuous_coil_with_no_ohms_stays_on_for_an_hour_and_through_many_power_cuts():
    text = '[coils]\nc = { output = "gpio:10", hold_duty = 1, continuous = true }\n'
    text += '[relays]\nr = { coil = "c", follows = "flippers" }'
    cabinet = Cabinet(parse_machine(text, "m.toml"))
    cabinet.advance(3_600_000)
    assert (lengths(cabinet.on_times("c"))[-1] > 3_600_000, cabinet.faults) == (True, [])
    for _ in range(30):
        cabinet.power_cycle()
        assert (cabinet.on_times("c")[-1][1], cabinet.faults) == (cabinet.now_ms, [])


@pytest.mark.parametrize("is_shared", [True, False], ids=["one account", "counted apart"])
def test_a_flippers_two_windings_warm_each_other(monkeypatch, is_shared):
    """Each alone would be just inside its rating."""
    if not is_shared:
        monkeypatch.setattr(compiler, "windings_on_the_bobbin", lambda _, name: [name])
    cabinet = Cabinet(bench((', eos = "left_eos"', "")))
    for _ in range(1500):
        cabinet.hit("left_button", 1100)
        cabinet.advance(100)
    windings = [(cabinet.on_times("left_power"), 4, 48, 160), (cabinet.on_times("left_hold"), 130, 48, 70)]
    hottest = hottest_together_c(windings)
    assert 100 < hottest <= RATING_C if is_shared else hottest > RATING_C + 10


def test_a_flaky_button_is_refused_before_the_winding_overheats():
    result = replay(CASES / "coils/flaky-button.csv", CASES / "coils/single-wound.toml")
    assert [(fault["code"], fault["device"]) for fault in result["faults"]] == [("overheated", "c")]
    assert sum(length > 30 for length in lengths(result["coils"]["c"]["on"])) < 1000  # of 1,500
    assert 110 < hottest_c(result["coils"]["c"]["on"], 4, 48, 160) <= RATING_C


@pytest.mark.parametrize(("side", "coil"), [("left", "left_power"), ("right", "right_coil")])
@pytest.mark.parametrize("ohms", [", ohms = 4", ""])
@pytest.mark.parametrize(
    ("flips", "period_ms", "held_ms", "has_eos"),
    [(120, 167, 80, False), (600, 500, 100, True), (300, 1000, 400, False)],
    ids=["six a second with no EOS", "five minutes of multiball", "five minutes with no EOS"],
)
def test_hard_play_is_never_refused(side, coil, ohms, flips, period_ms, held_ms, has_eos):
    cabinet = Cabinet(bench((", ohms = 4", ohms), *[(f', eos = "{side}_eos"', "")] * (not has_eos)))
    for _ in range(flips):
        cabinet.press(f"{side}_button")
        cabinet.advance(25.5)
        cabinet.press(f"{side}_eos")
        cabinet.advance(held_ms - 25.5)
        cabinet.release(f"{side}_button")
        cabinet.release(f"{side}_eos")
        cabinet.advance(period_ms - held_ms)
    assert (sum(length > 20 for length in lengths(cabinet.on_times(coil))), cabinet.faults) == (flips, [])


def test_a_bumper_hit_three_times_a_second_for_five_minutes_is_never_refused(cabinet):
    for _ in range(900):
        cabinet.hit("sling_switch")
        cabinet.advance(284)
    assert (len(cabinet.on_times("sling_coil")), cabinet.faults) == (900, [])


def test_a_power_winding_that_is_held_solid_is_cut_and_cools_off():
    cabinet = Cabinet(bench(("hold_duty = 1.0", "hold_duty = 1.0, ohms = 4"), (', eos = "left_eos"', "")))
    for _ in range(2):
        cabinet.hit("left_button", 20_000)
        cabinet.advance(3_600_000)
    assert lengths(cabinet.on_times("left_hold")) == [pytest.approx(13_200, abs=100)] * 2
    assert cabinet.faults == [("overheated", "left_hold")]
