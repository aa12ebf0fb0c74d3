"""With no table: the ball devices, joined as their `to` keys say. A ball leaves only by a coil, a route or a hand."""

from functools import partial

from backbox_host.machine.kinds import ball_devices
from backbox_host.machine.kinds.ball_devices import balls_installed, target_of
from backbox_host.simulation.kinds.ball_devices.lock import Lock
from backbox_host.simulation.playfield.ball_row import ROLL_MS
from backbox_host.simulation.playfield.mechanism import NOWHERE
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.ball_network import BallNetwork

_TO_CONFIRM_MS = 80
_TRANSIT_MS = 250
_CONFIRM_MS = 30


class JoinedDevices(BallNetwork):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._rows = rows = stage.machine.ball_devices
        by_kind = {row.kind: name for name, row in rows.items()}
        self._homes = [by_kind[kind] for kind in ("trough", "outhole") if kind in by_kind]
        self._installed = balls_installed(stage.machine)
        balls = range(self._installed)
        room = rows[self._homes[0]].room if len(self._homes) == 2 else self._installed
        at_start = dict(zip(self._homes, (balls[:room], balls[room:]), strict=False))
        self.by_name: dict[str, Lock] = {}
        for name in rows:
            part = ball_devices.Lock(device=name, at=NOWHERE, to=f"out of {name}")
            stage.inlets[f"out of {name}"] = partial(self._leave, name)
            self.by_name[name] = Lock(stage, part, at_start.get(name, ()))
        self._plunger = self.by_name.get(by_kind.get("plunger", ""))
        fed = {target_of(stage.machine, name) for name in rows}
        self._facing_the_playfield = [name for name, row in rows.items() if row.is_holder and name not in fed]

    @property
    def all_are_home(self) -> bool:
        return sum(self.by_name[name].count + self.by_name[name].waiting for name in self._homes) == self._installed

    @property
    def has_ball_to_plunge(self) -> bool:
        return bool(self._plunger and self._plunger.count)

    def plunge(self, force: float) -> None:
        if self._plunger:
            self._plunger.eject(force)

    def open_to_a_shot(self) -> list[str]:
        return [name for name in self._facing_the_playfield if self.by_name[name].would_keep_a_ball]

    def _enter(self, name: str, ball: int) -> None:
        self._stage.inlets[name](ball, 0)

    def drain(self, ball: int) -> None:
        self._enter(self._homes[-1], ball)

    def _leave(self, name: str, ball: int, _speed: float) -> None:
        stage, row = self._stage, self._rows[name]
        if row.jam_switch:
            stage.tap_switch(row.jam_switch, ROLL_MS)
        if row.confirm_switch:
            stage.later(_TO_CONFIRM_MS, partial(stage.tap_switch, row.confirm_switch, _CONFIRM_MS))
        target = target_of(stage.machine, name)
        is_routed = all(stage.mechanisms[each].position == at for each, at in (row.route or {}).items())
        arrive = partial(self._enter, target) if target and is_routed else self.set_loose
        stage.later(_TRANSIT_MS, partial(arrive, ball))
