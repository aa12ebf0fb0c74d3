"""Each command as a user runs it: a new Python, and whatever that starts."""

import gc
import importlib.util
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from backbox_host.board.flashing.modules import read_firmware
from backbox_host.board.flashing.pico.tracebacks import numbering_of
from backbox_host.board.link.simulator_server import served
from backbox_host.common.errors import BackboxError, InputError
from backbox_host.emulator.bench import stopwatch
from backbox_host.emulator.bench.commands.rows import MOST_GROWTH, Inputs, Row
from backbox_host.emulator.bench.commands.sample_game import Size, edit_game, write_game
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation

_JUDGED_RUNS = 5
_LISY_SWITCHES = 127
_TESTS = """import pytest

@pytest.mark.machine("machine.toml", balls=True)
@pytest.mark.parametrize("number", range(20))
def test_a_hit_scores(cabinet, number):
    cabinet.start_game()
    cabinet.plunge()
    cabinet.hit(f"target{number}")
    assert cabinet.score >= 100
"""


class Runner:
    """Fills in a command's words for one size of input, and times it."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.folder = inputs, inputs.folder.parent
        self._numbers = count()

    def words(self, line: str, **more: object) -> list[str]:
        """A number in brackets grows with the input."""
        here, times = self.inputs.folder, self.inputs.times
        names = {"here": here, "machine": self.inputs.machine, "out": here / f"out{next(self._numbers)}"} | more
        return [
            f"{float(word[1:-1]) * times:g}" if word.startswith("[") else word.format(**names) for word in line.split()
        ]

    def plain(self, line: str, **more: object) -> float:
        return stopwatch.backbox(self.folder, *self.words(line, **more)).cpu_s

    def after_an_edit(self, line: str) -> float:
        edit_game(self.inputs.folder)
        return self.plain(line)

    def _empty_the_cache(self) -> None:
        shutil.rmtree(self.folder / stopwatch.CACHE, ignore_errors=True)

    def with_no_cache(self, line: str) -> float:
        self._empty_the_cache()
        return self.plain(line)

    def within_lisy(self, line: str) -> float:
        """MPF's protocol has room for one switch fewer than a machine file."""
        size, folder = Size().times(self.inputs.times), self.inputs.folder / "for_mpf"
        if not folder.exists():
            folder.mkdir()
            write_game(folder, replace(size, switches=min(size.switches, _LISY_SWITCHES)), seed=1)
            self.plain(line, machine=folder / "machine.toml")  # which puts its pictures in the cache
        return self.plain(line, machine=folder / "machine.toml")

    def on_a_written_card(self, line: str) -> float:
        self.plain(line)
        return self.plain(line)

    def with_a_dead_switch(self, line: str) -> float:
        """The doctor then simulates the table, to learn how often a ball should reach that switch."""
        if not (self.inputs.folder / "dead.csv").exists():
            play = "sim --games 100 --seconds 200 --fault dead:lane_f --trace {here}/dead.csv"
            stopwatch.backbox(self.folder, *self.words(play))
        return stopwatch.backbox(self.folder, *self.words(line), exit_status=1).cpu_s

    def with_a_new_table(self, line: str) -> float:
        self._empty_the_cache()
        return self.with_a_dead_switch(line)

    def with_a_traceback(self, line: str) -> float:
        frame = f'  File "<backbox decode: {numbering_of(read_firmware()).version}>", line 1, in __init__\n'
        (self.inputs.folder / "traceback.txt").write_text(frame * 10 * self.inputs.times)
        return self.plain(line)

    def on_an_idle_board(self, line: str, games: int = 0) -> float:
        with served(Simulation(load_machine(self.inputs.machine), games=games)) as port:
            return self.plain(line, port=port)

    def on_a_board_in_play(self, line: str) -> float:
        return self.on_an_idle_board(line, games=100)

    def with_a_backup(self, line: str) -> float:
        self.on_a_board_in_play("backup {here}/backup.json --force --port {port}")
        return self.on_an_idle_board(line)

    def until_it_serves(self, line: str) -> float:
        """It is ended when it has printed its address."""
        with served(Simulation(load_machine(self.inputs.machine), games=0)) as port:
            start_s = stopwatch.children_s()
            with subprocess.Popen(
                [sys.executable, "-m", "backbox_host", *self.words(line, port=port)],
                env=stopwatch.environment(self.folder),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            ) as process:
                assert process.stdout
                address = process.stdout.readline()
                process.terminate()
                said = process.communicate()[1]
        if not address.startswith("http://"):
            raise BackboxError(f"The benchmark's `backbox {line}` failed. It said:\n{said}")
        return stopwatch.children_s() - start_s

    def on_a_blank_chip(self, line: str) -> float:
        if not importlib.util.find_spec("littlefs"):
            raise InputError("The emulated chip needs littlefs. In a clone, run: pip install '.[chip]'")
        from backbox_host.emulator.chip import EmulatedChip
        from backbox_host.emulator.server import ChipServer

        return ChipServer(EmulatedChip({})).serve(lambda port: self.plain(line, port=port))

    def in_pytest(self, line: str) -> float:
        if not importlib.util.find_spec("pytest"):
            raise InputError("It needs pytest.")
        (self.inputs.folder / "test_game.py").write_text(_TESTS)
        plugin = ["--disable-plugin-autoload", "-p", "backbox_host.pytest_plugin"]
        return stopwatch.python(self.folder, "-m", *self.words(line), *plugin).cpu_s


@dataclass(frozen=True)
class Work:
    key: str
    label: str
    line: str
    run: Callable[[Runner, str], float] = Runner.plain
    target_s: float | None = None  # on the computer for which targets are stated
    grows: bool = True  # it has a large input

    @property
    def is_emulated(self) -> bool:
        return self.run is Runner.on_a_blank_chip


_PLAY, _PORT = "{here}/play.csv --machine {machine}", "--port {port}"
_DEAD = "doctor {here}/dead.csv --machine demo"
WORK = (
    Work("help", "--help", "--help", target_s=0.15, grows=False),
    Work("new", "new", "new {out}", grows=False),
    Work("schema", "schema", "schema", grows=False),
    Work("check_first", "check, with nothing cached", "check {machine}", Runner.with_no_cache),
    Work("check", "check, after an edit", "check {machine}", Runner.after_an_edit, 0.6),
    Work("check_draw", "check modern --draw", "check modern --draw {out}.svg", grows=False),
    Work(
        "flash_dir",
        "flash --to-dir, after an edit",
        "flash --machine {machine} --to-dir {out}",
        Runner.after_an_edit,
        1.2,
    ),
    Work(
        "flash_pico",
        "flash --to-dir, demo for a Pico",
        "flash --machine demo --chip pico --to-dir {out}",
        target_s=1.2,
        grows=False,
    ),
    Work("flash_display", "flash --to-dir --display", "flash --machine {machine} --display --to-dir {out}"),
    Work(
        "import_config", "import-mpf, a config alone", "import-mpf {here}/config_alone --out {out}.toml", target_s=1.2
    ),
    Work("import_game", "import-mpf, with modes, shows and slides", "import-mpf {here}/mpf_game --out {out}.toml"),
    Work("export_mpf", "export-mpf", "export-mpf {machine} --out {out}.yaml", Runner.within_lisy),
    Work("wiring_boards", "wiring --boards", "wiring {machine} --boards --out {out}"),
    Work("wiring_by_hand", "wiring --by-hand", "wiring {machine} --by-hand --out {out}"),
    Work("sound_card", "sound-card", "sound-card {machine} --out {out}"),
    Work(
        "sound_card_again",
        "sound-card, on that card again",
        "sound-card {machine} --out {here}/card",
        Runner.on_a_written_card,
    ),
    Work("demo", "demo", "demo", grows=False),
    Work("sim", "sim, 10 s", "sim --machine {machine} --games 100 --seconds [10]"),
    Work("sim_page", "sim --html, 5 s of modern", "sim --machine modern --games 100 --seconds [5] --html {out}.html"),
    Work("rig", "rig, 50 shots", "rig --shots [50]"),
    Work("replay", "replay", f"replay {_PLAY}"),
    Work("doctor", "doctor --html", f"doctor {_PLAY} --html {{out}}.html"),
    Work("decode", "decode, 10 lines", "decode {here}/traceback.txt", Runner.with_a_traceback),
    Work("status", "status", f"status {_PORT}", Runner.on_a_board_in_play),
    Work("audits", "audits", f"audits {_PORT}", Runner.on_a_board_in_play),
    Work("backup", "backup", f"backup {{out}}.json {_PORT}", Runner.on_a_board_in_play),
    Work("restore", "restore", f"restore {{here}}/backup.json {_PORT}", Runner.with_a_backup),
    Work("monitor", "monitor, 0.5 s", f"monitor --seconds [0.5] {_PORT}", Runner.on_a_board_in_play),
    Work("record", "record, 0.5 s", f"record {{out}}.csv --seconds [0.5] {_PORT}", Runner.on_a_board_in_play),
    Work("console", "console, until it serves", f"console --listen 127.0.0.1:0 {_PORT}", Runner.until_it_serves),
    Work("pytest", "pytest, 20 tests of a game", "pytest {here}/test_game.py", Runner.in_pytest),
    Work(
        "flash_board",
        "flash, of bench to a blank chip",
        f"flash --machine bench {_PORT}",
        Runner.on_a_blank_chip,
        grows=False,
    ),
    Work("test_board", "test-board", f"test-board --yes {_PORT}", Runner.on_a_blank_chip, grows=False),
    # Last, since it empties the cache.
    Work("doctor_dead_first", "doctor, 200 s of demo with a dead switch", _DEAD, Runner.with_a_new_table, grows=False),
    Work("doctor_dead", "doctor, the same again", _DEAD, Runner.with_a_dead_switch, grows=False),
)
UNTIMED = {
    "probe": "It needs real pins, and reads them as fast as it can until it is stopped.",
    "bench": "It is this benchmark.",
}


def _time(work: Work, runners: Sequence[Runner]) -> tuple[float, ...]:
    gc.collect()  # an emulator's process that ended during a run would be counted in it
    usual, *larger = runners if work.grows else runners[:1]
    if work.is_emulated:  # once, since the emulator takes far longer than the command
        return (work.run(usual, work.line),)
    runs = [work.run(usual, work.line) for _ in range(1 + (_JUDGED_RUNS if work.target_s else 1))]
    seconds = [min(runs[1:])]
    for runner in larger:
        seconds.append(work.run(runner, work.line))
        if seconds[-1] > MOST_GROWTH * seconds[0]:  # one run is too little to fail on
            seconds[-1] = min(work.run(runner, work.line) for _ in range(_JUDGED_RUNS))
    return tuple(seconds)


def command_rows(
    sizes: Sequence[Inputs], slowness: float, emulates: bool, tell: Callable[[str], None]
) -> Iterator[Row]:
    """Each is first run once with no clock, which compiles its bytecode and fills the caches."""
    runners = [Runner(inputs) for inputs in sizes]
    for work in WORK:
        tell(f"  {work.label}")
        try:
            if work.is_emulated and not emulates:
                raise InputError("--quick leaves the emulated chip out.")
            target_s = work.target_s and work.target_s * slowness
            yield Row(work.key, work.label, _time(work, runners), target_s, judges_growth=True)
        except InputError as why:
            yield Row(work.key, work.label, why_not=str(why))
    yield from (Row(name, name, why_not=why) for name, why in UNTIMED.items())
