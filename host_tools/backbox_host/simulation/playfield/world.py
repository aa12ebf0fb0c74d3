"""A whole table, moved on one step at a time by its coils and by gravity."""

from collections.abc import Callable, Sequence
from functools import partial

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.bat import Flipper
from backbox_host.simulation.playfield.cabinet_buttons import CabinetButtons
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.drive import DRIVE_FAULTS, Drive
from backbox_host.simulation.playfield.fall_through_guard import Guard
from backbox_host.simulation.playfield.holders import Plunger, Saucer, holder_names
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.locks import Lock, states_of
from backbox_host.simulation.playfield.mechanism import Mechanism
from backbox_host.simulation.playfield.motors import Motor, Servo
from backbox_host.simulation.playfield.part_faults import PartFaults, Repair
from backbox_host.simulation.playfield.score_reels import ScoreReels
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.solenoids import Diverter, Magnet, UpPost
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.strikers import (
    BallTrap,
    DropTarget,
    Spinner,
    add_kickback,
    add_kicker,
    add_target,
)
from backbox_host.simulation.playfield.tracks import Track
from backbox_host.simulation.playfield.trough import Trough
from backbox_host.simulation.playfield.walls import add_walls

_DRAG = 8.0


class World:
    def __init__(
        self, machine: MachineFile, table: Layout, contacts: Contacts, seed: int, faults: Sequence[Fault]
    ) -> None:
        self.table = table
        self.stage = stage = Stage(machine, table, contacts, seed)
        add_walls(stage.space, table)
        for slingshot in table.slingshots:
            add_kicker(stage, slingshot)
        for bumper in table.bumpers:
            add_kicker(stage, bumper)
        for target in table.targets:
            add_target(stage, target)
        for rollover in table.rollovers:
            stage.add_switch_sensor(rollover.points, rollover.radius, rollover.switch)
        for kickback in table.kickbacks:
            add_kickback(stage, kickback)
        self.drop_targets = [DropTarget(stage, part) for part in table.drop_targets]
        self.spinners = [Spinner(stage, part) for part in table.spinners]
        self.saucers = [Saucer(stage, part) for part in table.saucers]
        self.plunger = Plunger(stage, table.plunger)
        self.trough = Trough(stage, table, self.plunger)
        self.servo_pulse_us: Callable[[str], int] = lambda _name: 0
        self.mechanisms: dict[str, Mechanism] = {}
        self._add_paths_and_mechanisms()
        self.locks = [Lock(stage, part, self.mechanisms) for part in table.locks]
        self.flippers = [Flipper(stage.space, part) for part in table.flippers]
        self._guard = Guard(self.flippers)
        self._drives = [
            Drive(stage, flipper, machine.flippers[flipper.bat.flipper])
            for flipper in self.flippers
            if flipper.bat.flipper
        ]
        self.buttons = CabinetButtons(stage, self.flippers)
        self.cabinet_sides = self.buttons.sides
        self.reels = ScoreReels(stage, seed)
        self._drain_y = table.drain_line
        self.drains = 0
        self.escapes = 0  # balls that left the table by any other way, which is a fault of the simulator
        self.target_movers = {target.part.switch: target.move for target in self.drop_targets}
        self.holders: dict[str, Saucer | Lock] = dict(
            zip(holder_names(machine), [*self.saucers, *self.locks], strict=True)
        )
        self._picked_up_at: dict[int, Point] = {}
        self.faults = PartFaults(stage, self.reels, self._spoil)
        for fault in faults:
            self.faults.inject(fault)

    def _add_paths_and_mechanisms(self) -> None:
        stage, table, mechanisms = self.stage, self.table, self.mechanisms
        tracks = {name: Track(stage, part) for name, part in table.paths.items()}
        for opto in table.optos:
            tracks[opto.path].add_opto(opto)
        diverters = {blade.diverter: Diverter(stage, blade.diverter) for blade in table.diverters}
        for blade in table.diverters:
            tracks[blade.path].add_fork(blade.at, diverters[blade.diverter].is_on, blade.to)
        mechanisms |= diverters
        mechanisms |= {core.magnet: Magnet(stage, core) for core in table.magnets}
        mechanisms |= {post.up_post: UpPost(stage, post) for post in table.up_posts}
        mechanisms |= {arm.servo: Servo(stage, arm, lambda name: self.servo_pulse_us(name)) for arm in table.servos}
        mechanisms |= {part.motor: Motor(stage, part, number) for number, part in enumerate(table.motors)}

    def states(self) -> dict[str, str]:
        return states_of(self.mechanisms, self.locks)

    def _spoil(self, fault: Fault) -> Repair | None:
        if fault.kind in ("stuck_ball", "lost_ball"):
            return BallTrap(self.stage, self.table, fault.device, for_good=fault.kind == "lost_ball").clear
        self._set_fault(fault, True)
        return partial(self._set_fault, fault, False)

    def _set_fault(self, fault: Fault, present: bool) -> None:
        for drive in self._drives:
            name = drive.flipper.bat.flipper
            if fault.kind in DRIVE_FAULTS and name == fault.device:
                drive.set_fault(fault.kind, present)
            elif fault.kind == "weak_coil" and self.stage.machine.flippers[name].coil == fault.device:
                drive.reset_strength()
        for spinner in self.spinners:
            if fault.kind == "dragging" and spinner.name == fault.device:
                spinner.plate.drag = _DRAG if present else 1.0

    def coil_changed(self, time_us: int, coil: str, on: bool) -> None:
        self.stage.coil_changed(time_us, coil, on)

    @property
    def all_are_home(self) -> bool:
        return self.trough.count == self.table.balls

    @property
    def has_ball_to_plunge(self) -> bool:
        return bool(self.plunger.in_lane())

    def cabinet_button(self, side: str, pressed: bool) -> None:
        """Works the button on one of `cabinet_sides`, which is no switch of the machine's."""
        self.buttons.set(side, pressed)

    def plunge(self, strength: float = 1) -> None:
        """`strength` is the share of the plunger's speed."""
        self.plunger.launch(strength**0.5)

    def pick_up(self) -> int | None:
        """The ball that is nearest to the drain. One in the shooter lane is not yet in play."""
        waiting = self.plunger.in_lane(10 * BALL_RADIUS)
        balls = [ball for ball in self.stage.balls if ball not in waiting]
        if not (ball := max(balls, key=lambda ball: ball.y, default=None)):
            return None
        self._picked_up_at[ball.number] = (ball.x, ball.y)
        self.stage.remove_ball(ball)
        return ball.number

    def put_down(self, ball: int) -> None:
        self.stage.add_ball(ball, self._picked_up_at[ball])

    def drain(self, ball: int) -> None:
        self.drains += 1
        self.trough.drain(ball)

    def lend_a_hand(self) -> None:
        """Does what the coils would, on a machine that has no ball devices."""
        if self.all_are_home:
            self.trough.eject(1)
        self.trough.kick_outhole(1)
        for saucer in self.saucers:
            saucer.eject(1)
        if all(target.part.switch in self.stage.active for target in self.drop_targets):
            for target in self.drop_targets:
                target.lift()

    def step(self, start_us: int, step_us: int) -> None:
        stage, step_s = self.stage, step_us / 1e6
        stage.run_agenda(start_us)
        for drive in self._drives:
            drive.step(start_us, step_us)
        self.buttons.step(step_s)
        if stage.motions:
            stage.move(step_s)
        stage.space.step(step_s)
        balls = stage.balls
        for ball in balls:
            ball.remember()
        self._guard.check(balls, step_s)
        events = stage.sensors.update([(ball.number, ball.last_x, ball.last_y, ball.x, ball.y) for ball in balls])
        for fraction, sensor, number, entered in events:
            stage.now_us = start_us + int(fraction * (step_us - 1))
            stage.sensor_handlers[sensor](next((ball for ball in balls if ball.number == number), None), entered)
        for spinner in self.spinners:
            spinner.step(start_us, step_us)
        for ball in balls:
            if not (0 < ball.y < self._drain_y and 0 < ball.x < self.table.width):
                self.escapes += ball.y < self._drain_y
                stage.remove_ball(ball)
                self.drain(ball.number)
                break  # any other waits a step
