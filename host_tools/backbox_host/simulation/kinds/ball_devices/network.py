"""The ball devices, joined as their `to` keys say. A ball leaves one only by its coil, its route or the player."""

from collections.abc import Callable, Mapping
from functools import partial

from backbox_host.machine import layout_mechanisms
from backbox_host.machine.kinds.ball_devices import balls_installed, target_of
from backbox_host.simulation.playfield.locks import Lock
from backbox_host.simulation.playfield.mechanism import Mechanism
from backbox_host.simulation.playfield.rack import ROLL_MS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.mechanisms import NOWHERE

_TO_CONFIRM_MS = 80
_CONFIRM_MS = 30
_TRANSIT_MS = 250


class BallDevices:
    """`set_loose` takes each ball that comes out onto the playfield."""

    def __init__(self, stage: Stage, mechanisms: Mapping[str, Mechanism], set_loose: Callable[[int], None]) -> None:
        self._stage, self._mechanisms, self._set_loose = stage, mechanisms, set_loose
        self._rows = rows = stage.machine.ball_devices
        by_kind = {row.kind: name for name, row in rows.items()}
        self._homes = [by_kind[kind] for kind in ("trough", "outhole") if kind in by_kind]
        self.installed = balls_installed(stage.machine) if rows else 1
        balls = range(self.installed)
        room = rows[self._homes[0]].room if len(self._homes) == 2 else self.installed
        at_start = dict(zip(self._homes, (balls[:room], balls[room:]), strict=False))
        self.by_name: dict[str, Lock] = {}
        for name in rows:
            part = layout_mechanisms.Lock(device=name, at=NOWHERE, to=f"out of {name}")
            stage.inlets[f"out of {name}"] = partial(self._leave, name)
            self.by_name[name] = Lock(stage, part, mechanisms, at_start.get(name, ()))
        self.plunger = self.by_name.get(by_kind.get("plunger", ""))
        fed = {target_of(stage.machine, name) for name in rows}
        self.open_to_shots = [name for name, row in rows.items() if row.is_holder and name not in fed]

    @property
    def at_home(self) -> int:
        return sum(self.by_name[name].count + self.by_name[name].waiting for name in self._homes)

    def enter(self, name: str, ball: int) -> None:
        self._stage.inlets[name](ball, 0)

    def drain(self, ball: int) -> None:
        self.enter(self._homes[-1], ball)

    def _leave(self, name: str, ball: int, _speed: float) -> None:
        stage, row = self._stage, self._rows[name]
        if row.jam_switch:
            stage.tap_switch(row.jam_switch, ROLL_MS)
        if row.confirm_switch:
            stage.later(_TO_CONFIRM_MS, partial(stage.tap_switch, row.confirm_switch, _CONFIRM_MS))
        target = target_of(stage.machine, name)
        is_routed = all(self._mechanisms[each].position == at for each, at in (row.route or {}).items())
        arrive = partial(self.enter, target) if target and is_routed else self._set_loose
        stage.later(_TRANSIT_MS, partial(arrive, ball))
