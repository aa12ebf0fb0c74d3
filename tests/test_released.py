"""What users stored with a release opens whole, and a board that still runs it can be backed up."""

import json
import shutil
import socket
import threading
import tomllib
from base64 import b64decode, b64encode
from binascii import crc32
from contextlib import contextmanager
from pathlib import Path

import pytest

from backbox.game.saved import Saved
from backbox.json_pieces import pieces
from backbox_host import replay
from backbox_host.board.link import Board
from backbox_host.cli import main
from backbox_host.machine.plain_data import to_document
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.run import Run
from support.lockstep import in_lockstep

RELEASES = sorted(path for path in (Path(__file__).parent / "released").iterdir() if path.is_dir())


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def body(saved_file):
    return json.loads(saved_file.read_text().partition("\n")[2])


def opened(frame):
    """A frame's version byte and message, read without today's link code."""
    data = b64decode(frame.strip()[1:])
    assert crc32(data[:-4]).to_bytes(4, "big") == data[-4:]
    return data[:1], json.loads(data[1:-4])


def talk(release):
    frames = [opened(line) for line in (release / "backup-link.txt").read_bytes().split()]
    return list(zip(frames[::2], frames[1::2], strict=True))


def test_the_machine_file_opens_whole(release):
    assert main(["check", str(release / "machine.toml")]) == 0
    machine = load_machine(release / "machine.toml")
    then = json.loads("".join(answer["part"] for (_, ask), (_, answer) in talk(release) if ask["do"] == "machine"))
    now = json.loads(json.dumps(to_document(machine)))
    assert Path(now["game"].pop("rules")).name == tomllib.loads((release / "machine.toml").read_text())["game"]["rules"]
    assert now == then


@pytest.mark.parametrize("machine", ["its own", "bundled"])
def test_the_game_replays_to_the_same_scores_on_its_own_machine_and_on_the_bundled_one(release, machine):
    [bundled] = (rules.name.removesuffix("_rules.py") for rules in release.glob("*_rules.py"))
    result = replay(release / "game.csv", bundled if machine == "bundled" else release / "machine.toml")
    result["switches"] = {name: switch["hits"] for name, switch in result["switches"].items()}
    expected = json.loads((release / "game.json").read_text()) | {"faults": [], "warnings": []}
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(("lost", "newest"), [(None, "a"), ("a", "b"), ("b", "a")])
def test_each_saved_file_opens_whole_and_is_written_back_whole(release, lost, newest):
    folder = release / "saved"
    expected = body(folder / newest)
    if lost:
        (folder / lost).unlink()
    saved = Saved(str(folder))
    run = Run(load_machine(release / "machine.toml"), saved)
    run.catch_up(1_000_000)
    whole = json.loads("".join(pieces(run.machine.game.saver.whole())))
    assert (whole.items() >= expected.items(), run.faults()) == (True, [])
    assert {name: run.machine.game.settings[name] for name in expected["settings"]} == expected["settings"]
    saved.write(whole)
    assert Saved(str(folder)).data.items() >= (expected | {"serial": expected["serial"] + 1}).items()


def test_the_backup_restores_whole(release):
    expected = json.loads((release / "backup.json").read_text())["data"]
    with in_lockstep(Simulation(load_machine(release / "machine.toml"), games=0), step_ms=400) as url:
        assert main(["restore", str(release / "backup.json"), "--port", url]) == 0
        with Board(url) as board:
            assert (board.backup() | {"serial": expected["serial"]}).items() >= expected.items()


@contextmanager
def running(release):
    """The port of a board that answers as the release did."""
    answers = {(version, ask["do"], ask.get("at")): answer for (version, ask), (_, answer) in talk(release)}

    def old_board(listener):
        with listener.accept()[0] as client, client.makefile("rb") as lines:
            for line in lines:
                version, ask = opened(line)
                answer = answers.get(
                    (version, ask["do"], ask.get("at")), {"refused": "the release has no such request"}
                )
                data = version + json.dumps(answer | {"id": ask["id"]}).encode()
                client.sendall(b"$" + b64encode(data + crc32(data).to_bytes(4, "big")) + b"\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=old_board, args=(listener,), daemon=True).start()
        yield f"socket://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("command", ["status", "audits", "doctor"])
def test_a_board_that_runs_the_release_is_told_to_be_flashed_again(release, command, capsys):
    with running(release) as port:
        assert main([command, "--port", port]) == 1
    assert "flashed by another version of Backbox. Run `backbox flash`" in capsys.readouterr().err


def test_a_board_that_runs_the_release_can_be_backed_up(release):
    with running(release) as port:
        assert main(["backup", str(release / "today.json"), "--port", port]) == 0
    today, then = (json.loads((release / name).read_text()) for name in ("today.json", "backup.json"))
    assert (today["machine"], today["data"]) == (then["machine"], then["data"])
