import queue
import threading
from itertools import count

import pytest

from backbox_host import BackboxError
from backbox_host.board.link import Board
from backbox_host.board.link.simulator_server import Server
from backbox_host.board.live.reloading import Reloader
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.machine.starter import write_starter
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation


@pytest.fixture
def watched(tmp_path):
    """What two looks give, and what they have said."""
    path, told, clock = write_starter(tmp_path)[0], [], count()
    reloader = Reloader(path, load_machine(path), lambda: load_machine(path), Simulation, told.append, told.append)
    return lambda: [reloader.look(next(clock)) for _ in range(2)], told


def append(path, text):
    with path.open("a") as file:
        file.write(text)


@pytest.mark.parametrize("name", ["machine.toml", "rules.py", "more_rules.py"])
def test_a_save_reloads_once_it_has_settled(tmp_path, watched, name):
    look_twice, told = watched
    for other in ("notes.txt", ".#rules.py"):
        append(tmp_path / other, "#\n")
    assert look_twice() == [None, None]
    append(tmp_path / name, "#\n")
    assert [each is None for each in look_twice() + look_twice()] == [True, False, True, True]
    assert len(told) == 1


@pytest.mark.parametrize(
    ("name", "mistake"),
    [("machine.toml", "slope = 7\n"), ("rules.py", "def (\n"), ("rules.py", '    game.on("targt.hit", jackpot)\n')],
)
def test_a_mistake_is_told_once_with_its_line_and_can_be_mended(tmp_path, watched, name, mistake):
    look_twice, told = watched
    sound = (path := tmp_path / name).read_text()
    append(path, mistake)
    assert look_twice() + look_twice() == [None] * 4
    assert [f"{name}:{len(sound.splitlines()) + 1}:" in text for text in told] == [True]
    path.write_text(sound)
    assert look_twice()[1]


def test_rules_that_exit_do_not_end_the_server(tmp_path, watched):
    look_twice, told = watched
    append(tmp_path / "rules.py", "import sys\nsys.exit()\n")
    assert look_twice() == [None, None]
    assert "runs on as it was" in told[0]


def test_every_client_sees_a_restart_and_then_another_machine():
    server = Server(Simulation(load_machine("bench"), games=0))
    stop, waiting = threading.Event(), queue.Queue()

    def serve():
        for _ in server.run(stop.is_set):
            if not waiting.empty():
                server.serve(Simulation(load_machine(waiting.get()), games=0))
                waiting.task_done()

    def reload(name):
        waiting.put(name)
        waiting.join()

    (thread := threading.Thread(target=serve)).start()
    try:
        with Board(server.url) as one, Board(server.url) as other:
            reload("bench")
            for board in (one, other, one, other):
                board.edges()
            assert (one.restarts, other.restarts) == (1, 1)
            reload("demo")
            with pytest.raises(BackboxError, match="another machine"):
                one.edges()
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize("flags", [[], ["--serve", "0", "--trace", "run.csv"]])
def test_watch_needs_a_server_and_writes_no_run(flags, capsys):
    assert main(["sim", "--watch", *flags]) == 2
    assert capsys.readouterr().err.startswith("--watch")


@pytest.mark.parametrize("mistake", ['    game.on("targt.hit", jackpot)\n', "import sys\nsys.exit()\n"])
def test_the_first_start_checks_the_rules_too(tmp_path, capsys, mistake):
    path = write_starter(tmp_path)[0]
    append(tmp_path / "rules.py", mistake)
    assert main(["sim", "--machine", str(path), "--serve", "0", "--watch", "--seconds", "0.1"]) == 2
    assert "rules.py" in capsys.readouterr().err


def test_a_reload_is_refused_while_an_injected_fault_has_lost_its_device():
    simulation = Simulation(load_machine("demo"), games=0, faults=[Fault("dead", "lane_f")])
    with pytest.raises(BackboxError, match="'dead:lane_f' no longer fits"):
        simulation.faults_for(load_machine("reels"))
