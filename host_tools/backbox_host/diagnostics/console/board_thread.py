"""The one thread that talks to the board. Others queue orders and read its updates."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from backbox_host.board.flashing import decoded
from backbox_host.board.link import Board, LinkLost, Refused
from backbox_host.board.live.debouncer import Debouncer
from backbox_host.common.errors import BackboxError
from backbox_host.diagnostics.console.board_dmd import BoardDmd
from backbox_host.diagnostics.console.coil_lines import coil_line
from backbox_host.diagnostics.console.measuring import reading_facts
from backbox_host.diagnostics.console.page_actions import PageActions
from backbox_host.diagnostics.console.strokes import Strokes
from backbox_host.diagnostics.console.updates import Updates
from backbox_host.machine.model import MachineFile

Order = Callable[[PageActions], str | None]  # which may give the board's answer, in words

ORDER_KEEPS_S = 0.75
_ROUND_S = 0.02
_STATE_S = 0.25
_RETRY_S = 0.25
_RENEW_WALK_S = 60


class BoardThread:
    def __init__(self, board: Board, at_hand: MachineFile | None = None) -> None:
        """`at_hand` is a real board's machine file, which has the slides of its dot-matrix display."""
        self.updates = Updates()
        self._board = board
        self._actions = PageActions(board, time.monotonic)
        self._debouncer = Debouncer(board.machine)
        self._strokes = Strokes(board.machine)
        self._dmd = BoardDmd(board.machine, at_hand) if board.machine.dmd and not board.is_simulator else None
        self._orders: queue.SimpleQueue[tuple[Order, Future[str | None]]] = queue.SimpleQueue()
        self._state_due_s = self._walk_due_s = 0.0
        self._lost = False
        self.sound_files, self._restarts = board.sound_files(), board.restarts

    def order(self, order: Order) -> str | None:
        """From any other thread. An order that has to wait is dropped: nobody expects a coil to fire late."""
        done: Future[str | None] = Future()
        self._orders.put((order, done))
        try:
            return done.result(ORDER_KEEPS_S)
        except TimeoutError:
            if done.cancel():
                raise BackboxError("The board is not answering, so nothing was sent. Check its cable.") from None
            return done.result()

    def run(self, stop: threading.Event) -> None:
        try:
            while not stop.is_set():
                next_round_s = time.monotonic() + _ROUND_S
                try:
                    self._actions.settle()
                    self._look()
                    self._obey(next_round_s)
                except LinkLost as error:
                    self._lost = True
                    self._actions.forget_all()
                    self.updates.post(lost=decoded(str(error)), armed_by=None)
                    stop.wait(_RETRY_S)
        finally:
            self.updates.post(lost="The console has stopped.", armed_by=None)  # before the coils come back
            self._actions.forget_all()
            if not self._lost:
                with suppress(BackboxError):
                    self._actions.settle()
                    if self._actions.walk.on:
                        self._actions.walk.end()

    def _look(self) -> None:
        board = self._board
        dropped = board.dropped
        edges = board.edges()
        self._lost = False
        self._actions.books.step()
        if self._restarts != board.restarts:  # a simulator may have been given other files
            self.sound_files, self._restarts = board.sound_files(), board.restarts
            self._actions.forget_all()
            self._state_due_s = 0
        changes, walk = self._debouncer.feed(edges, board.now_us), self._actions.walk
        strokes = self._strokes.feed(edges, board.now_us, some_were_lost=board.dropped != dropped)
        walk.hear(strokes)
        self._actions.health.hear(strokes)
        self.updates.post(
            [edge for edge in edges if edge[0]],
            changes,
            active=[self._debouncer.is_active(switch) for switch in range(len(board.machine.switches))],
            now_us=board.now_us,
            dropped=board.dropped - board.restarts,
            restarts=board.restarts,
            armed_by=self._actions.armed_by,
            books=self._actions.books.shown,
        )
        if (asked_s := time.monotonic()) >= self._state_due_s:
            walk.look(state := board.state())
            self._actions.health.look(state)
            if self._dmd:
                self._dmd.look(state, board.now_us // 1000)
            self._keep_walking(state["walking"])
            lines = [coil_line(name, board.machine.coils[name], ms) for name, ms in state["tuned"].items()]
            self.updates.post_state(asked_s, state=state, walk=walk.marks(), tuned_lines=lines)
            self.updates.post(**self._actions.health.facts())
            self._read_the_meter()
            if board.is_simulator:
                self.updates.post(bench=board.simulator.bench())
            self._state_due_s = time.monotonic() + _STATE_S
        if board.is_simulator:
            frame = board.frame()
            dots = frame.pop("dmd", "")  # a fact of its own, so that a page is sent it only when it changes
            self.updates.post(frame=frame, dmd=dots)
        elif self._dmd:
            self.updates.post((), (), **self._dmd.facts(board.now_us // 1000))

    def _read_the_meter(self) -> None:
        board, plotted = self._board, self._actions.plotted
        if board.sensing:
            with suppress(Refused):  # it is short of memory, and is asked again
                self.updates.post(plotted=plotted, **reading_facts(board.machine, board.sensing.readings(plotted)))

    def _keep_walking(self, board_is_walking: bool) -> None:
        """A board forgets the walk if it restarts, or hears nothing of it for ten minutes."""
        walk = self._actions.walk
        if walk.on and (not board_is_walking or time.monotonic() >= self._walk_due_s):
            self._walk_due_s = time.monotonic() + _RENEW_WALK_S
            with suppress(Refused):  # a game has begun, and the page says so
                walk.begin()

    def _obey(self, until_s: float) -> None:
        """Takes those that are waiting even when the round has overrun, so that a slow link still gets orders."""
        waiting = self._orders.qsize()
        while waiting > 0 or time.monotonic() < until_s:
            waiting -= 1
            try:
                order, done = self._orders.get(timeout=max(until_s - time.monotonic(), 0))
            except queue.Empty:
                return
            if done.set_running_or_notify_cancel():
                try:
                    answer = order(self._actions)
                except BackboxError as error:
                    done.set_exception(error)
                    if isinstance(error, LinkLost):
                        raise
                else:
                    self._state_due_s = 0  # so that the page sees what it has done
                    done.set_result(answer)
