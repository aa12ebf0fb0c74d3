"""The balls of a `Cabinet`: the simulator's devices keep and eject them, and a loose one waits for the test."""

from collections.abc import Callable
from dataclasses import dataclass

from backbox_host.common.errors import InputError
from backbox_host.machine.keys.values import suggest
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.stage import SwitchContacts
from backbox_host.simulation.playfield.tableless.world import TablelessWorld
from backbox_host.simulation.run import Run

_STEP_US = 1000
_IDLE_STEP_US = 10_000  # while nothing moves
_LOOK_MS = 10
_PATIENCE_S = 60  # for the machine to serve a ball, which may follow a long bonus
_COUNTING_S = 10  # for it to notice that a ball has arrived
_ROLLING_MS = 200  # from a device's entrance to rest, beyond its `settle_ms`
_UP_THE_LANE_MS = 1000
_PRESS_MS = 100
_MOST_PRESSES = 200


@dataclass(frozen=True)
class Controls:
    """What a player does to the cabinet, and sees of it."""

    advance: Callable[[float], None]
    hit: Callable[[str, float], None]
    events: list[str]


class _WaitingWorld(TablelessWorld):
    def put_down(self, ball: int) -> None:
        """It makes no shots of its own."""
        self.loose.add(ball)


class CabinetBalls:
    """Its clock is the cabinet's, which runs on through a power cut. A machine's table is not used."""

    def __init__(self, machine: MachineFile, contacts: SwitchContacts, controls: Controls) -> None:
        self._file, self._controls = machine, controls
        self._world = _WaitingWorld(machine, contacts, 1, ())
        self.stage = self._world.stage
        self._plunger = next((row for row in machine.ball_devices.values() if row.kind == "plunger"), None)
        self._lane_empty_us = self._next_step_us = 0
        self.coil_edges: list[tuple[int, str, bool]] = []  # they wait for the next step, as a scan must not be cut into

    def connect(self, run: Run, powered_us: int) -> None:
        """To firmware that has just been switched on."""
        self._run, coils = run, list(self._file.coils)
        run.coil_listener = lambda time_us, coil, on: self.coil_edges.append((powered_us + time_us, coils[coil], on))
        for kind in self._world.kinds.values():
            kind.watch_firmware(run)

    def run_to(self, end_us: int, before_step: Callable[[int], None]) -> None:
        """`before_step` is given each step's time, to bring the firmware there."""
        while (now_us := self._next_step_us) <= end_us:
            before_step(now_us)
            for edge in self.coil_edges:
                self.stage.coil_changed(*edge)
            self.coil_edges.clear()
            self._world.step(now_us, _STEP_US)
            if not self._world.has_ball_to_plunge:
                self._lane_empty_us = now_us
            due_us = self.stage.agenda[0][0] if self.stage.agenda else now_us + _IDLE_STEP_US
            idle_us = 0 if self.stage.motions else min(due_us - now_us, _IDLE_STEP_US)
            self._next_step_us += max(_STEP_US, idle_us)

    @property
    def loose(self) -> int:
        return len(self._world.loose)

    def _wait(self, is_done: Callable[[], object], longest_s: int = _PATIENCE_S) -> bool:
        for _ in range(longest_s * 1000 // _LOOK_MS):
            if is_done():
                return True
            self._controls.advance(_LOOK_MS)
        return False

    def _wait_for_event(self, event: str) -> None:
        events = self._controls.events
        start = len(events)
        self._wait(lambda: event in events[start:], _COUNTING_S)

    def _press(self, switch: str) -> None:
        self._controls.hit(switch, _PRESS_MS)
        self._controls.advance(_PRESS_MS)

    def _lane_is_ready(self) -> bool:
        rested_ms = (self._next_step_us - self._lane_empty_us) / 1000
        return bool(self._plunger and rested_ms > self._plunger.settle_ms + _ROLLING_MS)

    def _is_between_games(self) -> bool:
        return not (self._run.machine.game and self._run.machine.game.play.ball)

    def _wait_for_a_ball(self) -> None:
        self._wait(lambda: self.loose or self._lane_is_ready() or self._is_between_games())

    def _refusal(self, what: str) -> InputError:
        shown = " / ".join(filter(None, (line.strip() for line in self._run.machine.screen.lines())))
        return InputError(f"{what} The display says '{shown}'." if shown else what)

    def start_game(self, players: int) -> None:
        game, keys = self._run.machine.game, self._file.game
        if not (game and keys):
            raise InputError("The machine has no game to start. Add a [game] to its file.")
        if not (isinstance(players, int) and 1 <= players <= keys.max_players):
            raise InputError(f"A game cannot have {players!r} players. Use 1 to {keys.max_players}.")
        if game.play.ball:
            raise InputError("A game is on already. Drain its balls first.")
        for _ in range(_MOST_PRESSES):
            if game.menu and game.menu.IS_PLAY:  # the last game's initials
                self._press(keys.start_button)
        self._wait(lambda: self._world.all_are_home, _COUNTING_S)
        for number in range(1, players + 1):
            self._pay()
            self._press(keys.start_button)
            if not (game.play.ball and len(game.play.players) == number):
                raise self._refusal(f"The start button did not start a game for player {number}.")
        self._wait_for_a_ball()

    def _pay(self) -> None:
        game, row, switches = self._run.machine.game, self._run.table["game"], list(self._file.switches)
        slot = next(iter(row["coin_switches"]), row["service_credit_switch"])
        for _ in range(_MOST_PRESSES):
            if game and slot is not None and not game.till.can_pay():
                self._press(switches[slot])

    def plunge(self) -> None:
        world, game = self._world, self._run.machine.game
        if not self._file.ball_devices:
            world.reset_by_hand()
            return
        self._wait_for_a_ball()
        if not world.has_ball_to_plunge and self._plunger and game and game.play.ball:
            self._wait(lambda: world.has_ball_to_plunge or self._is_served(), _COUNTING_S)
        if not (self._plunger and world.has_ball_to_plunge):
            if not self.loose:
                raise self._refusal("No ball was served to plunge. Start a game first.")
            if not self._plunger:  # the ball goes up a shooter lane that the machine does not know of
                self._controls.advance(_UP_THE_LANE_MS)
            return
        before = self.loose
        self._wait(lambda: self._lane_is_ready() or not world.has_ball_to_plunge)
        if world.has_ball_to_plunge:
            if self._plunger.manual:
                world.plunge()
            elif self._file.game and self._file.game.launch_button:
                self._press(self._file.game.launch_button)
        if not self._wait(lambda: self.loose > before, _COUNTING_S):
            raise self._refusal("The machine did not launch the ball in its shooter lane.")

    def _is_served(self) -> bool:
        """As many balls are loose as the game wants in play."""
        balls = self._run.machine.balls
        return not balls or self.loose >= balls.wanted

    def _require_a_loose_ball(self) -> None:
        """It waits for one that a device is about to eject or launch."""
        self._wait_for_a_ball()
        self._wait(lambda: self.loose or self._is_between_games(), _COUNTING_S)
        if not self.loose:
            remedy = "Call plunge() first." if self._world.has_ball_to_plunge else "Start a game, and plunge one."
            raise InputError(f"No ball is loose on the playfield. {remedy}")

    def _pick_up(self) -> int:
        ball = self._world.pick_up()
        assert ball is not None
        return ball

    def shoot(self, device: str) -> None:
        holders = self.stage.holders
        if device not in holders:
            hint = "Use hit() for a switch." if device in self._file.switches else suggest(device, holders)
            raise InputError(f"The machine has no saucer or lock '{device}'. {hint}")
        self._require_a_loose_ball()
        if not self._wait(lambda: holders[device].has_room, _COUNTING_S):
            raise InputError(f"'{device}' has no room for a ball.")
        holders[device].receive(self._pick_up())
        self._wait_for_event(f"{device}.entered")

    def drain(self) -> None:
        self._require_a_loose_ball()
        self._world.drain(self._pick_up())
        if self._file.ball_devices:
            self._wait_for_event("machine.drained")
            self._wait_for_a_ball()
