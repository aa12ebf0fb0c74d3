import json
import random
import socket
from base64 import b64decode
from binascii import crc32
from dataclasses import replace
from unittest.mock import Mock

import pytest

from backbox.link import frames
from backbox.link.black_box import black_box
from backbox.link.responder import Responder
from backbox_host import BackboxError, InputError, replay
from backbox_host.board.link import Board, LinkLost, Refused
from backbox_host.board.link.restoring import in_parts
from backbox_host.board.link.simulator_server import served
from backbox_host.cli import main
from backbox_host.common.saved_data import read_backup
from backbox_host.machine.plain_data import to_document
from backbox_host.machine.reader import load_machine, machine_from_document
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.traces import TraceWriter
from support.hand_played import HandPlayed
from support.lockstep import ask_until, in_lockstep
from support.sample_machines import demo_whitewood, matrix_bench

DEMO = load_machine("demo")


@pytest.mark.parametrize("machine", [demo_whitewood(), matrix_bench(), DEMO])
def test_a_machine_survives_being_sent(machine):
    assert machine_from_document(json.loads(json.dumps(to_document(machine))), "m") == machine


def test_frames_come_through_garbage_and_damaged_ones_never_do():
    rng, decoder = random.Random(1), frames.Decoder(200)
    for number in range(300):
        frame = frames.encode({"n": number})
        damaged = bytearray(frame)
        damaged[rng.randrange(1, len(frame) - 4)] ^= 1 << rng.randrange(5)
        line = rng.randbytes(rng.randrange(400)) + damaged + frame[: rng.randrange(len(frame))] + frame
        assert [message for byte in line if (message := decoder.take(byte))] == [{"n": number}]
    assert decoder.rejected >= 300


class Wire:
    """The service on a hand-played table, with no socket."""

    def __init__(self):
        self.table = HandPlayed()
        self.service, self.decoder = Responder(self.table._machine), frames.Decoder(1024)

    def send(self, line):
        answers = b"".join(piece for byte in line for piece in self.service.take(self.decoder, byte) or ())
        self.table._run.wake()
        self.table.advance(300)
        return [message for byte in answers if (message := self.decoder.take(byte))]

    def refusal(self, do, **arguments):
        return self.send(frames.encode({"do": do} | arguments))[0].get("refused", "")


def test_a_coil_test_needs_arming_and_the_arming_runs_out():
    wire = Wire()
    assert "not armed" in wire.refusal("pulse", coil="knock")
    assert wire.refusal("arm") == wire.refusal("pulse", coil="knock") == ""
    wire.table.advance(2000)
    assert "not armed" in wire.refusal("pulse", coil="knock")
    wire.refusal("arm")
    wire.refusal("disarm")
    assert "not armed" in wire.refusal("pulse", coil="knock")
    assert wire.table.pulses("knock") == [10]


def test_no_coil_test_with_the_door_open_or_in_a_game():
    wire = Wire()
    wire.table.press("door")
    wire.refusal("arm")
    assert "coils are off" in wire.refusal("pulse", coil="knock")
    wire.table.release("door")
    wire.table.start()
    for do in ("pulse", "arm", "restore"):
        assert wire.refusal(do, coil="knock") == "a game is on"
    assert wire.table.pulses("knock") == []


@pytest.mark.parametrize("message", [{}, {"do": 5}, {"do": "nothing"}, {"do": "edges"}, {"do": "restore", "at": "x"}])
def test_a_senseless_request_is_refused(message):
    assert "refused" in Wire().send(frames.encode(message))[0]


def test_another_version_is_told_apart_from_damage(monkeypatch):
    wire = Wire()
    with monkeypatch.context() as patch:
        patch.setattr(frames, "VERSION", 2)
        later = frames.encode({"do": "hello"})
    assert wire.send(later) == [{"refused": "this firmware speaks version 1"}]


def test_a_recording_through_garbage_and_a_cut_cable_replays_to_the_same_game(tmp_path):
    simulation = Simulation(DEMO, seed=11, games=0)
    with in_lockstep(simulation) as url, Board(url) as board, (tmp_path / "t.csv").open("w") as file:
        writer, names = TraceWriter(file), list(DEMO.switches)

        def record_until(done):
            def record():
                for time_us, switch, closed in board.edges():
                    writer.write(time_us, names[switch], closed)
                return done()

            ask_until(record)

        for switch in ("coin_slot", "start_button", "left_button"):
            for active in (True, False):
                board.press(switch, active)
                record_until(lambda switch=switch, active=active: (switch in board.state()["active"]) == active)
        record_until(lambda: "shooter_lane" in board.state()["active"])
        board._channel._link.write(random.Random(1).randbytes(5000))
        board._channel._link._socket.shutdown(socket.SHUT_RDWR)
        board.state()
        record_until(lambda: board.plunge() or board.state()["scores"][0] > 1000)
        before = board.state()
        record_until(lambda: True)
        after = board.state()
    result = replay(tmp_path / "t.csv", DEMO)
    assert board.dropped == 0
    assert before["scores"] <= result["games"][0]["scores"] <= after["scores"]
    assert result["coils"]["left_power"]["on"]


def test_edges_that_nobody_fetched_in_time_are_reported_as_dropped():
    with in_lockstep(Simulation(demo_whitewood(), games=99), step_ms=1000) as url, Board(url) as board:
        ask_until(lambda: sum(board.state()["hits"].values()) > 200)
        edges = board.edges()
    assert board.dropped > 400
    assert edges == sorted(edges, key=lambda edge: edge[0])


def test_the_black_box_holds_what_led_up_to_a_fault():
    simulation = Simulation(demo_whitewood(), games=0, faults=[Fault("stuck", "left_sling", 0.5)])
    with in_lockstep(simulation, step_ms=200) as url, Board(url) as board:
        assert ask_until(lambda: board.state()["faults"])[0]["device"] == "left_sling"
        edges = board.black_box()
    sling = list(DEMO.switches).index("left_sling")
    assert [(time_us > 0, closed) for time_us, switch, closed in edges if switch == sling] == [(0, False), (1, True)]


def test_a_save_that_finds_the_heap_full_empties_the_black_box_until_the_next_fault(monkeypatch):
    wire = Wire()
    machine = wire.table._machine
    black_box(machine)

    def holds_a_log():
        return any(wire.send(frames.encode({"do": "black_box", "at": 0}))[0]["part"])

    machine.bus.fault("chatter", "left")
    wire.table.advance(5)
    assert holds_a_log()
    monkeypatch.setattr(machine.saver.saved, "write", write := Mock(side_effect=[MemoryError, None]))
    machine.saver.soon()
    machine.saver.flush()
    assert (write.call_count, holds_a_log()) == (2, False)
    machine.bus.fault("chatter", "right")
    wire.table.advance(5)
    assert holds_a_log()


def test_a_board_that_has_gone_is_said_to_have():
    with served(Simulation(DEMO, games=0)) as url:
        board = Board(url)
    with pytest.raises(LinkLost, match="Check the cable"):
        board.state()


def test_backup_and_restore(tmp_path, capsys):
    path = tmp_path / "backup.json"
    first, second = Simulation(DEMO, games=0), Simulation(DEMO, games=0)
    data = {"credits": 3, "high_scores": [['"\\Z', 900]], "hits": {f"old_{n}": n for n in range(200)}}
    first.run.machine.game.saved.data |= data | {"settings": {"balls_per_game": 5}}
    with served(first) as url:
        assert [main(["backup", str(path), "--port", url]) for _ in range(2)] == [0, 2]
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    with in_lockstep(second, step_ms=400) as url:
        assert main(["restore", str(path), "--port", url]) == 0
        path.write_text(path.read_text().replace("Night Flight", "Other"))
        assert main(["restore", str(path), "--port", url]) == 2
    game = second.run.machine.game
    assert (game.saved.data.items() >= data.items(), game.settings["balls_per_game"]) == (True, 5)
    with served(Simulation(demo_whitewood(), games=0)) as url, Board(url) as board, pytest.raises(Refused):
        board.backup()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{\n,", ":2: not valid JSON"),
        ("[]", "not a backup"),
        ('{"backbox_backup": 2}', "a backup of format 2"),
        ('{"backbox_backup": 1, "machine": null, "data": {}}', "a name in quotes"),
        ('{"backbox_backup": 1, "data": {\n"credits": "9"}}', ":2: 'credits' will not do"),
    ],
)
def test_a_bad_backup_is_refused(tmp_path, text, said):
    (tmp_path / "b").write_text(text)
    with pytest.raises(InputError, match=said):
        read_backup(tmp_path / "b")


def test_a_recording_carries_the_credits_that_it_began_with(tmp_path):
    rows = "time_ms,switch,state\n0,trough_1,1\n0,trough_2,1\n0,trough_3,1\n1000,start_button,1\n"
    for comment, games in (("", 0), ('# saved data: {"credits": 1}\n', 1)):
        (tmp_path / "t.csv").write_text(comment + rows)
        assert len(replay(tmp_path / "t.csv", DEMO)["games"]) == games


def test_a_restart_counts_as_a_gap_and_another_machine_is_not_taken_for_the_first():
    with served(Simulation(DEMO, games=0)) as url:
        board = Board(url)
        board.edges()
    for machine in (DEMO, replace(DEMO, name="Other")):
        with served(Simulation(machine, games=0)) as board._channel._named:
            if machine is DEMO:
                assert (board.edges(), board.dropped) == ([], 1)
            else:
                with pytest.raises(BackboxError, match="another machine"):
                    board.edges()


@pytest.mark.parametrize("longest", [0, 200])
def test_an_answer_that_memory_cannot_hold_is_refused_or_left_out(monkeypatch, longest):
    wire, request, encode = Wire(), frames.encode({"do": "state", "id": 7}), frames.in_pieces

    def cramped(message):
        if sum(map(len, frame := encode(message))) > longest:
            raise MemoryError
        return frame

    monkeypatch.setattr(frames, "in_pieces", cramped)
    assert wire.send(request) == [{"refused": "it has too little free memory for that", "id": 7}] * bool(longest)


@pytest.mark.parametrize("error", [MemoryError, RecursionError])
def test_a_request_that_memory_cannot_hold_is_refused(monkeypatch, error):
    wire = Wire()
    monkeypatch.setattr(frames.Decoder, "_open", Mock(side_effect=error))
    *_, answer = (wire.service.take(wire.decoder, byte) for byte in frames.encode({}))
    assert answer == frames.in_pieces({"refused": "it has too little free memory for that"})


def test_a_long_frame_comes_in_whole_packets_and_opens_whole():
    for length in range(0, 300, 7):
        message = {"hits": list(range(length)), "text": "é" * length, "rows": [["a", 1, [2]]] * length}
        *pieces, last = frames.in_pieces(message)
        assert ({len(piece) for piece in pieces} <= {192}, 0 < len(last) <= 192) == (True, True)
        body = b64decode(b"".join([*pieces, last])[1:])
        assert (json.loads(body[1:-4]), body[-4:]) == (message, crc32(body[:-4]).to_bytes(4, "big"))


def test_a_restore_arrives_whole_though_each_part_is_sent_twice():
    wire, data = Wire(), {"audits": {f"é{n}": n for n in range(99)}, "new": [[n] * n for n in range(0, 300, 70)]}
    parts = [*in_parts(data), {"path": []}]
    for number, part in enumerate(parts):
        assert [wire.refusal("restore", number=number, **part) for _ in range(2)] == ["", ""]
    assert (len(parts) > 6, wire.table._machine.game.saved.data.items() >= data.items()) == (True, True)


def test_a_restore_with_a_gap_or_a_long_pause_changes_nothing():
    wire = Wire()
    assert "no data" in wire.refusal("restore", number=0, path=[])
    assert wire.refusal("restore", number=0, path=[], data={"credits": 7}) == ""
    assert "out of order" in wire.refusal("restore", number=2, path=[])
    wire.table.advance(30_000)
    assert "out of order" in wire.refusal("restore", number=1, path=[])
    assert wire.table._machine.game.saved.data["credits"] == 0


def test_data_that_no_request_can_hold_is_named():
    with pytest.raises(InputError, match=r"notes\.first is too long"):
        list(in_parts({"notes": {"first": "x" * 700}}))


def test_a_backup_that_its_host_left_is_not_given_as_whole():
    wire = Wire()
    (first,) = wire.send(frames.encode({"do": "backup", "at": 0}))
    wire.table.advance(30_000)
    assert wire.refusal("backup", at=len(first["part"])) == "the backup was broken off"


def test_a_backup_is_of_one_moment_though_each_part_is_asked_for_twice():
    wire, text = Wire(), ""
    saved = wire.table._machine.game.saved
    saved.data["audits"] = {f"audit_{n}": n for n in range(60)}
    before = dict(saved.data["audits"])
    while True:
        first, again = (wire.send(frames.encode({"do": "backup", "at": len(text)}))[0]["part"] for _ in range(2))
        assert first == again
        if not first:
            break
        text += first
        saved.count(f"new_{len(text)}")
    assert json.loads(text)["audits"] == before
