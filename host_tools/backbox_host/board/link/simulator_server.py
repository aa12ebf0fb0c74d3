"""Offers a simulation on loopback, in real time, as if it were a board."""

import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from backbox.link.black_box import black_box
from backbox.link.lisy import Lisy
from backbox.link.responder import Refusal, Responder
from backbox.link.service_requests import do_walk
from backbox.link.shared_line import SharedLine
from backbox_host.board.firmware_stamp import stamped
from backbox_host.board.link import ports
from backbox_host.board.link.channel import Message
from backbox_host.board.link.event_log import EventLog, player_facts
from backbox_host.common.errors import InputError
from backbox_host.machine.compiler import machine_json
from backbox_host.simulation.pictures.frames import frame_json
from backbox_host.simulation.playfield.hand import Hand
from backbox_host.simulation.playfield.injection import parse_fault
from backbox_host.simulation.playfield.simulation import STEP_US, Simulation
from backbox_host.simulation.playfield.world import World

if TYPE_CHECKING:
    from backbox.tables import Compiled

_LONGEST_ADVANCE_US = 20_000
_MOST_BEHIND_US = 200_000  # a slow computer plays in slow motion rather than in jumps


class _SimulatorResponder(Responder):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation.run.machine)
        black_box(simulation.run.machine)
        self._simulation = simulation
        self._hand, self._events = Hand(simulation.world), EventLog(simulation.run)
        self.machine_json = stamped(machine_json(simulation.machine))
        self.reloads, self.refused_saves, self.save_error = 0, 0, ""
        self.outdated: set[object] = set()  # the clients that know an earlier machine file
        self.strangers: set[object] = set()  # the clients that have greeted only an earlier simulation
        self.asker: object = None

    def _answer(self, request: Message) -> Message:
        answer: Message
        if self.asker in self.outdated:
            answer = {"other_machine": True}
        else:
            try:
                return super()._answer(request)
            except InputError as error:
                answer = {"refused": str(error).rstrip(".")}
        return answer | {"id": request.get("id")}

    def do_edges(self, request: Message) -> Message:
        return {"restarted": True} if self.asker in self.strangers else super().do_edges(request)

    def do_hello(self, request: Message) -> Message:
        self.strangers.discard(self.asker)
        has_files = any(sound.file for sound in self._simulation.machine.sounds.values())
        return super().do_hello(request) | {"simulator": True, "sound_files": has_files}

    def do_state(self, request: Message) -> Message:
        return super().do_state(request) | {"player": self._simulation.who_plays}

    def do_arm(self, request: Message) -> Message:
        self._simulation.hand_over(end_its_game=True)
        return super().do_arm(request)

    def do_walk(self, request: Message) -> Message:
        self._simulation.hand_over(end_its_game=True)
        return do_walk(self, request)

    def do_test(self, request: Message) -> Message:
        if "of" in request:
            self._simulation.hand_over(end_its_game=True)
        return super().do_test(request)

    def do_operator(self, request: Message) -> Message:
        if "name" in request or "clear" in request or "credit" in request:
            self._simulation.hand_over(end_its_game=True)
        return super().do_operator(request)

    def do_sound_file(self, request: Message) -> Message:
        return {"file": self._simulation.machine.sounds[request["sound"]].file}

    def do_machine(self, request: Message) -> Message:
        return {"part": self.machine_json[request["at"] :]}

    def do_frame(self, _: Message) -> Message:
        return {"frame": frame_json(self._simulation.frame()) | {"plays": list(self._simulation.run.sound_plays)}}

    def do_bench(self, _: Message) -> Message:
        simulation = self._simulation
        return {
            "events": self._events.latest(),
            "player": player_facts(simulation.run),
            "faults": [
                {"name": each.name, "due_s": None if simulation.has_begun(each) else each.start_s}
                for each in simulation.faults
            ],
            "in_hand": len(simulation.world.stage.in_hand),
            "reloads": self.reloads,
            "refused_saves": self.refused_saves,
            "save_error": self.save_error,
        }

    def do_inject(self, request: Message) -> Message:
        self._simulation.inject(parse_fault(request["fault"], self._simulation.machine))
        return {}

    def do_mend(self, request: Message) -> Message:
        self._simulation.mend(parse_fault(request["fault"], self._simulation.machine))
        return {}

    def do_move_ball(self, request: Message) -> Message:
        self._hand.move_ball(request["to"])
        self._simulation.hand_over()
        return {}

    def do_work(self, request: Message) -> Message:
        for held in request["moves"]:
            self._hand.work(request["switch"], bool(held))
        self._take_over_with(request["switch"])
        return {}

    def _take_over_with(self, switch: str) -> None:
        machine = self._simulation.machine
        is_start = machine.game is not None and switch == machine.game.start_button
        self._simulation.hand_over(end_its_game=machine.switches[switch].kind == "coin" or is_start)

    def do_press(self, request: Message) -> Message:
        self._take_over_with(request["switch"])
        self._simulation.world.stage.set_switch(request["switch"], bool(request["active"]))
        return {}

    def do_cabinet_button(self, request: Message) -> Message:
        world = self._simulation.world
        if not isinstance(world, World) or request["side"] not in world.cabinet_sides:
            raise Refusal("the cabinet has no such button")
        self._simulation.hand_over()
        world.cabinet_button(request["side"], bool(request["active"]))
        return {}

    def do_plunge(self, request: Message) -> Message:
        if not 0 < (strength := request.get("strength", 1)) <= 1:
            raise Refusal("a plunge's strength is above 0, and at most 1")
        self._simulation.hand_over()
        self._simulation.starter.keep_serving()
        self._simulation.world.plunge(strength)
        return {}


class Server:
    def __init__(self, simulation: Simulation, port: int = 0, speed: float = 1) -> None:
        self._speed = speed
        self._lines: dict[socket.socket, SharedLine] = {}
        self._take(simulation)
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise InputError(f"Cannot listen on port {port} ({error}). Choose another, or 0 for any.") from None
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)

    def serve(self, simulation: Simulation) -> None:
        """Puts it in the place of any other. To a client, the board has restarted."""
        before = self._service
        self._take(simulation)
        service = self._service
        service.reloads = before.reloads + 1
        service.outdated = before.outdated if service.machine_json == before.machine_json else set(self._lines)

    def refuse_save(self, why: str) -> None:
        """Clients can read why, until the next simulation is served."""
        self._service.refused_saves += 1
        self._service.save_error = why

    def _take(self, simulation: Simulation) -> None:
        self.simulation = simulation
        run = simulation.run
        run.logs_raw = True
        self._service = _SimulatorResponder(simulation)
        self._service.strangers.update(self._lines)
        self._lisy = Lisy(run.machine, cast("Compiled", run.table)) if simulation.machine.mode == "lisy" else None
        self._lines = {client: self._new_line() for client in self._lines}

    def _new_line(self) -> SharedLine:
        return SharedLine(lambda: self._service, self._lisy)

    def run(self, until: Callable[[], object]) -> Iterator[None]:
        """Pauses after each advance of the simulation."""
        simulation, start_s = None, 0.0
        try:
            while not until():
                if simulation is not self.simulation:
                    simulation = self.simulation
                    simulation.advance(STEP_US)
                    start_s = time.monotonic() - simulation.now_us / 1e6 / self._speed
                behind_us = int((time.monotonic() - start_s) * self._speed * 1e6) - simulation.now_us
                start_s += max(0, behind_us - _MOST_BEHIND_US) / 1e6 / self._speed
                if behind_us >= STEP_US:
                    simulation.advance(min(behind_us, _LONGEST_ADVANCE_US) // STEP_US * STEP_US)
                    yield
                    if simulation is not self.simulation:
                        continue  # it answers nobody before its first step
                for key, _ in self._selector.select(0 if behind_us > _LONGEST_ADVANCE_US else 0.002):
                    if key.data is None:
                        self._accept()
                    else:
                        self._answer(key.data)
        finally:
            for key in list(self._selector.get_map().values()):
                (key.data or self._listener).close()
            self._selector.close()

    def _accept(self) -> None:
        client = self._listener.accept()[0]
        client.setblocking(False)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(client, selectors.EVENT_READ, client)
        self._lines[client] = self._new_line()

    def _answer(self, client: socket.socket) -> None:
        """A client that has stopped reading is hung up on."""
        runner, line = self.simulation.run, self._lines[client]
        self._service.asker = client
        try:
            data = client.recv(4096)
            runner.catch_up(self.simulation.now_us - 1)
            is_mpf = self._lisy and self._lisy.host_is_alive
            answers = b""
            if data == ports.CALL_TO_REPL and not is_mpf:
                client.sendall(ports.NO_REPL)
                return
            for byte in data:
                if answer := line.take(byte):
                    answers += b"".join([answer, *line.rest])
                    line.rest.clear()
            runner.wake()
            client.sendall(answers)
        except OSError:
            data = b""
        if not data:
            self._selector.unregister(client)
            del self._lines[client]
            client.close()


@contextmanager
def served(simulation: Simulation, speed: float = 1) -> Iterator[str]:
    """Serves on a thread, and gives the port."""
    server, stop = Server(simulation, 0, speed), threading.Event()
    thread = threading.Thread(target=lambda: all(True for _ in server.run(stop.is_set)))
    thread.start()
    try:
        yield server.url
    finally:
        stop.set()
        thread.join()
