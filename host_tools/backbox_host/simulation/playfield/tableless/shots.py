"""What a loose ball can hit, and what each of those does with it."""

from collections.abc import Callable
from functools import partial

from backbox_host.machine.kinds.magnets import Magnet
from backbox_host.machine.kinds.motors import Motor
from backbox_host.machine.kinds.reels import Reels
from backbox_host.machine.kinds.spinners import Spinner
from backbox_host.machine.kinds.up_posts import UpPost
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.strikers import LEAF_MS

_OFF_THE_PLAYFIELD = ("button", "eos", "tilt", "coin")
_LOOK_MS = 60
_FIRST_TURN_MS, _SLOWING = 40, 1.15
_MOST_TURNS = 12
_TOUCH_MS = (15, 60)


def playfield_switches(machine: MachineFile) -> list[str]:
    """All but the cabinet's, and those that only a ball device, a flipper, a motor, a reel or a spinner works."""
    taken: set[str | None] = set()
    if game := machine.game:
        taken |= {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
        taken |= set(game.door_buttons.values())
        taken |= set(game.instant_tilt_switches)
    for device in machine.ball_devices.values():
        taken |= {*device.counting_switches, device.jam_switch, device.confirm_switch}
    taken |= {name for flipper in machine.flippers.values() for name in (flipper.button, flipper.eos)}
    taken |= {name for motor in machine.devices(Motor).values() for name in motor.positions.values()}
    taken |= {name for reels in machine.devices(Reels).values() for name in reels.switches}
    taken |= {spinner.second_switch for spinner in machine.spinners.values()}
    return [name for name, row in machine.switches.items() if row.kind not in _OFF_THE_PLAYFIELD and name not in taken]


class Shots:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        machine = stage.machine
        self.switches = playfield_switches(machine)
        self.drop_targets = [name for bank in machine.drop_targets.values() for name in bank.switches]
        self._spinners = {spinner.switch: spinner for spinner in machine.spinners.values()}
        holders: list[Magnet | UpPost] = [*machine.devices(Magnet).values(), *machine.devices(UpPost).values()]
        self._holders = {row.switch: Armature(stage, row.coil) for row in holders if row.switch}
        self._busy_until_us: dict[str, int] = {}
        self._traps: dict[str, bool] = {}  # by a kicker's switch: whether it keeps the ball for good
        self._trapped: dict[str, list[Callable[[], None]]] = {}

    def add_trap(self, kicker: str, for_good: bool) -> None:
        self._traps[self._stage.machine.kickers[kicker].switch] = for_good

    def clear_trap(self, kicker: str) -> None:
        switch = self._stage.machine.kickers[kicker].switch
        self._traps.pop(switch, None)
        self._free(switch)

    def _free(self, switch: str) -> None:
        for roll_on in self._trapped.pop(switch, ()):
            roll_on()

    def hit(self, switch: str, roll_on: Callable[[], None]) -> None:
        """Calls `roll_on` when the ball is free again. It passes a switch that is in use, and a target that is down."""
        stage = self._stage
        if switch in stage.active or stage.now_us < self._busy_until_us.get(switch, 0):
            roll_on()
        elif switch in self._holders:
            stage.set_switch(switch, True)
            stage.later(_LOOK_MS, partial(self._stay_while_held, switch, roll_on))
        elif switch in self._traps:
            stage.tap_switch(switch, LEAF_MS)
            self._trapped.setdefault(switch, []).append(roll_on)
            if not self._traps.pop(switch):
                stage.later(_LOOK_MS, partial(self._stay_until_kicked, switch))
        else:
            if switch in self.drop_targets:
                stage.set_switch(switch, True)
            elif switch in self._spinners:
                self._spin(self._spinners[switch])
            else:
                stage.tap_switch(switch, stage.random.uniform(*_TOUCH_MS))
            roll_on()

    def _stay_while_held(self, switch: str, roll_on: Callable[[], None]) -> None:
        if self._holders[switch].is_in:
            self._stage.later(_LOOK_MS, partial(self._stay_while_held, switch, roll_on))
        else:
            self._stage.set_switch(switch, False)
            roll_on()

    def _stay_until_kicked(self, switch: str) -> None:
        waiting = [partial(self._free, switch)]
        coil = next(kicker.coil for kicker in self._stage.machine.kickers.values() if kicker.switch == switch)
        self._stage.on_pulse(coil, lambda _force: waiting.pop()() if waiting else None)

    def _spin(self, spinner: Spinner) -> None:
        """A second switch follows the first by a quarter of a turn."""
        stage, at_ms, turn_ms = self._stage, 0.0, float(_FIRST_TURN_MS)
        for _ in range(stage.random.randint(1, _MOST_TURNS)):
            for place, switch in enumerate(filter(None, (spinner.switch, spinner.second_switch))):
                stage.later(at_ms + place * turn_ms / 4, partial(stage.tap_switch, switch, turn_ms / 2))
            at_ms, turn_ms = at_ms + turn_ms, turn_ms * _SLOWING
        self._busy_until_us[spinner.switch] = stage.now_us + round(at_ms * 1000)
