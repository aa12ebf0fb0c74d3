"""Closes the loop: the table's contacts go to the firmware, and the firmware's coils go to the table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from backbox.game.saved import Saved
from backbox.reflex.header import FAR, SCAN_US
from backbox_host.common.errors import InputError
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures.dots import packed
from backbox_host.simulation.playfield.chimes import RINGS_MS, chimes_of
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.electrics import Electrics
from backbox_host.simulation.playfield.frame import Frame
from backbox_host.simulation.playfield.game_starters import BallServer, GameStarter
from backbox_host.simulation.playfield.injection import Fault, require_possible, resolve_fault
from backbox_host.simulation.playfield.player import LOOK_US, Player
from backbox_host.simulation.playfield.tableless.player import BlindPlayer
from backbox_host.simulation.playfield.tableless.see_saws import find_see_saws
from backbox_host.simulation.playfield.tableless.side_game import WAIT_S, SideGame
from backbox_host.simulation.playfield.tableless.world import TablelessWorld
from backbox_host.simulation.playfield.world import World
from backbox_host.simulation.replaying import RUN_ON_US
from backbox_host.simulation.run import Run
from backbox_host.traces import TraceWriter
from backbox_host.traces.measurements import Measured

STEP_US = 1000
FRAME_US = 20_000
_LONGEST_SETTLING_US = 100_000


class Simulation:
    """With `games` at 0 nobody plays, and the caller works the switches."""

    def __init__(
        self,
        machine: MachineFile,
        seed: int = 1,
        games: int = 1,
        faults: Sequence[Fault] = (),
        trace: TraceWriter | None = None,
        saved: Saved | None = None,
    ) -> None:
        self.machine = machine
        self.faults = faults = [resolve_fault(fault, machine) for fault in faults]  # those still to begin too
        self.run = Run(machine, saved)
        self.run.coil_listener = self._coil_changed
        self.contacts = Contacts(machine, seed, faults)
        self.world: World | TablelessWorld
        self.player: Player | BlindPlayer | None
        self._side_game: SideGame | None = None
        self._see_saws = [] if machine.table else find_see_saws(machine)
        if machine.table:
            self.world = World(machine, machine.table, self.contacts, seed, faults)
            self.player = Player(self.world, seed) if games else None
        else:
            self.world = TablelessWorld(machine, self.contacts, seed, faults, self._see_saws)
            self.run.machine.bus.on("game", "ball_started", self.world.begin_turn)
            self._side_game = SideGame(self.world, self.holders, seed)
            self.player = BlindPlayer(self.world, self._side_game, seed) if games else None
        for kind in self.world.kinds.values():
            kind.watch_firmware(self.run)
        game = self.run.machine.game
        self.starter = GameStarter(self.world, self.run, game, games, seed) if game else BallServer(self.world, games)
        self.who_plays = "automatic" if games else "nobody"
        self._its_game: object = None  # the players of the game that the automatic player left
        self._hits_shown = [0] * len(machine.switches)
        self.now_us = self.edges = 0
        self._trace = trace
        self._switches, self._coils = list(machine.switches), list(machine.coils)
        self._closed = [switch.normally_closed for switch in machine.switches.values()]
        self._coils_seen: set[str] = set()
        self._struck_ms: dict[str, int] = {}
        for chime in chimes_of(machine):
            self.world.stage.coil_handlers[chime].append(partial(self._strike, chime))
        self.electrics = Electrics(self.run, seed, faults, self.world.stage.coil_changed)
        if trace and self.run.machine.sensing:
            self.run.machine.sensing.listeners += (self._measured,)

    def _measured(self, measurement: Sequence[Any], _verdict: str) -> None:
        if self._trace:
            self._trace.comment(Measured.of(self.run.scan * SCAN_US, measurement, self._coils).as_comment())

    def _coil_changed(self, time_us: int, coil: int, on: bool) -> None:
        self._coils_seen.add(name := self._coils[coil])
        self.contacts.coil(time_us, name, on)
        (self.electrics.drive if self.electrics.is_needed else self.world.coil_changed)(time_us, name, on)

    def _strike(self, chime: str, on: bool) -> None:
        if on:
            self._struck_ms[chime] = self.world.stage.now_us // 1000

    def advance(self, duration_us: int) -> None:
        """Whole steps. While nothing on the table moves, it leaves out those in which nothing is due."""
        world, contacts, player, runner, electrics = self.world, self.contacts, self.player, self.run, self.electrics
        stage, start_us = world.stage, self.now_us
        final_us = start_us + (duration_us - 1) // STEP_US * STEP_US  # always run, to bring the stage's clock there
        has_run = True
        while start_us <= final_us:
            if electrics.is_needed and (has_run or start_us >= electrics.next_us):
                electrics.step(start_us)
            world.step(start_us, STEP_US)
            if not start_us % LOOK_US and player:
                player.look()
            last_us = start_us + STEP_US - 1
            if has_run := contacts.next_us <= last_us:
                for time_us, switch, closed in contacts.pop(last_us):
                    self._edge(max(time_us, start_us), switch, closed)
            if runner.next_us <= last_us:
                runner.run_to(last_us)
                has_run = True
            self.now_us = start_us = last_us + 1
            if not (has_run or stage.balls) and start_us < final_us:
                due_us = min(stage.next_us, contacts.next_us, runner.next_us, electrics.next_us, final_us)
                if player and not self.machine.table:  # they look, ball or no ball
                    due_us = min(due_us, start_us + -start_us % LOOK_US)
                self.now_us = start_us = max(start_us, due_us - due_us % STEP_US)

    def inject(self, fault: Fault) -> None:
        """It begins now, unless its time is still to come. One that is there already is left as it is."""
        require_possible(fault := resolve_fault(fault, self.machine), self.machine)
        fault = replace(fault, start_s=max(fault.start_s, self.now_us / 1e6))
        if not any(each.name == fault.name and each.start_s <= fault.start_s for each in self.faults):
            self.faults.append(fault)
            for part in (self.contacts, self.world.faults, self.electrics):
                part.inject(fault)

    def mend(self, fault: Fault) -> None:
        """Whatever its time. The firmware's own record of it stays until that is cleared."""
        name = resolve_fault(fault, self.machine).name
        if not (found := [each for each in self.faults if each.name == name]):
            raise InputError(f"The machine has no fault '{name}' to mend.")
        for each in found:
            self.faults.remove(each)
            self.contacts.mend(each, self.now_us)
            self.world.faults.mend(each)
            self.electrics.mend(each, self.now_us)

    def has_begun(self, fault: Fault) -> bool:
        return round(fault.start_s * 1e6) <= self.now_us

    def faults_for(self, changed: MachineFile) -> list[Fault]:
        """The same faults, for a machine that is started afresh. One that has begun is there from the start."""
        for fault in self.faults:
            try:
                require_possible(resolve_fault(fault, changed), changed)
            except InputError as error:
                raise InputError(f"The injected fault '{fault.name}' no longer fits the machine: {error}") from None
        return [replace(fault, start_s=0) if self.has_begun(fault) else fault for fault in self.faults]

    def hand_over(self, end_its_game: bool = False) -> None:
        """The automatic player steps aside for a person, who may play its game on or have it ended."""
        game = self.run.machine.game
        if self.player:
            self.player.away = self.starter.away = True
            self.player = None
            self._its_game = game.play.players if game and (game.play.ball or game.menu) else None
        self.who_plays = "person"
        if end_its_game and game and game.play.players is self._its_game:
            self._its_game = None
            game.abandon()
            if self._trace:
                self._trace.comment("A person ended the automatic player's game here, which a replay cannot follow.")

    def _edge(self, time_us: int, switch: int, closed: bool) -> None:
        self.edges += 1
        self._closed[switch] = closed
        self.run.set_contact(time_us, switch, closed)
        if self._trace:
            self._trace.write(time_us, self._switches[switch], closed)

    def frame(self) -> Frame:
        """Switches are as the firmware reads them. One that it has counted since the last frame shows too."""
        edges = self.run.coil_edges_us
        on = {name for name, times in zip(self._coils, edges, strict=True) if len(times) % 2}
        machine = self.run.machine
        if self.now_us:
            self.run.catch_up(self.now_us - 1)
        colours = {name: machine.lights.colour_now(at) for at, name in enumerate(machine.lights.names)}
        active, hits, shown = machine.switches.active, list(machine.switches.hits), self._hits_shown
        frame = Frame(
            time_ms=self.now_us // 1000,
            switches=frozenset(name for at, name in enumerate(self._switches) if active[at] or hits[at] != shown[at]),
            coils=frozenset(on | self._coils_seen),
            lines=machine.screen.lines(),
            lights={name: f"#{colour:06x}" for name, colour in colours.items() if colour},
            ringing={name: ms for name, ms in self._struck_ms.items() if self.now_us // 1000 - ms < RINGS_MS},
            dmd=packed(self.run.dmd.dots()) if self.run.dmd else "",
            **self.world.frame_fields(),
        )
        self._hits_shown = hits
        self._coils_seen.clear()
        return frame

    def play(self, longest_s: float, longest_turn_s: float = math.inf) -> Iterator[None]:
        """Plays until the games are over or a time is up, pausing at each frame."""
        progress, turn_ends_us = None, math.inf
        while not self.starter.finished and self.now_us < min(longest_s * 1e6, turn_ends_us):
            if longest_turn_s < math.inf and progress != (progress := self.starter.progress):
                turn_ends_us = self.now_us + longest_turn_s * 1e6
            self.advance(FRAME_US)
            yield

    def holders(self) -> list[str]:
        """The devices in which the rules are holding a ball."""
        balls = self.run.machine.balls
        devices = zip(self.machine.ball_devices, balls.devices, strict=True) if balls else ()
        return [name for name, device in devices if device.held]

    def guesses(self) -> list[str]:
        """What it has assumed of a machine with no table."""
        said = [
            f"the rules read {first} and {second}, so with no [table] one of the two is taken to be closed at rest."
            for first, second in self._see_saws
        ]
        for name in self._side_game.played_for if self._side_game else ():
            what = f"the rules held the only ball in {name} for over {WAIT_S} s. Switches were then hit at random,"
            said.append(f"{what} as on a second playfield. If the machine has none, the game would have hung.")
        return said

    def finish(self) -> dict[str, Any]:
        """Stops the table, and lets the firmware run on as a replay of the trace will."""
        for _ in range(_LONGEST_SETTLING_US // STEP_US):
            if self.world.is_settling:
                self.advance(STEP_US)
        self._edge(self.now_us, 0, self._closed[0])  # changes nothing, but marks the end
        self.run.coil_listener = None
        self.run.add_meter(bool)
        self.run.longest_jump = FAR
        self.run.run_on(self.now_us, self.now_us + RUN_ON_US, nothing_is_known=True)
        return self.run.report(self.now_us + RUN_ON_US) | {
            "edges": self.edges,
            "simulated_s": self.now_us / 1e6,
            "finished": self.starter.finished,
            "drains": self.world.drains,
            "escapes": self.world.escapes,
        }
