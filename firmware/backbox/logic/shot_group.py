"""Shots that are completed together, and whose states can be rotated, as in a lane change."""

from backbox.logic.block import Block
from backbox.logic.shot import Shot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class ShotGroup(Block):
    KIND = "shot group"
    common_state: "str | None" = None
    rotation_enabled = False
    _rotations = 0  # by the profile's pattern, since the mode started

    def __init__(self, game: "Rules", mode: "Mode", name: str, shots: "Sequence[str]", rotates: bool = True) -> None:
        """The shots are given by name, since they may belong to a mode that is not yet made."""
        if not shots:
            raise ValueError("the shot group %r has no shots" % name)
        Block.__init__(self, game, mode, name)
        self._names, self._rotates = shots, rotates
        check = self._check
        for shot in shots:
            self._hear("rules.%s_hit" % shot, lambda shot=shot: self._hit(shot))  # type: ignore[misc]
            self._hear("rules.player_shot_" + shot, check)

    @property
    def shots(self) -> "list[Shot]":
        return [Shot.named(self._game, name) for name in self._names]

    def _load(self) -> None:
        self._check()
        self._set(rotation_enabled=self._rotates, _rotations=0)

    def _hit(self, shot: str) -> None:
        self._game.post(self.name + "_hit", shot=shot)
        self._game.post("%s_%s_hit" % (self.name, self._game.event.get("state")), shot=shot)

    def _check(self) -> None:
        states = {shot.state_name for shot in self.shots}
        state = states.pop() if len(states) == 1 else None
        if state != self.common_state:
            self.common_state = state
            if state:
                self._game.post(self.name + "_complete", state=state)
                self._game.post("%s_%s_complete" % (self.name, state))

    def enable(self) -> None:
        for shot in self.shots:
            shot.enable()

    def disable(self) -> None:
        for shot in self.shots:
            shot.disable()

    def reset(self) -> None:
        for shot in self.shots:
            shot.reset()

    def restart(self) -> None:
        for shot in self.shots:
            shot.restart()

    def enable_rotation(self) -> None:
        self.rotation_enabled = True

    def disable_rotation(self) -> None:
        self.rotation_enabled = False

    def rotate_left(self) -> None:
        self.rotate("left")

    def rotate_right(self) -> None:
        self.rotate("right")

    def rotate(self, direction: "str | None" = None) -> None:
        """With no direction, it takes the next from the `rotation` of its first shot's profile."""
        if not self.rotation_enabled:
            return
        if not direction:
            pattern = self.shots[0].profile.rotation
            direction = pattern[self._rotations % len(pattern)]
            self._rotations += 1
        shots = [shot for shot in self.shots if shot.state_name not in shot.profile.not_rotated]
        states = [shot.state for shot in shots]
        step = -1 if direction.lower() in ("r", "right") else 1
        for place, shot in enumerate(shots):
            shot.jump(states[(place + step) % len(shots)])
