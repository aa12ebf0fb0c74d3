"""Sounds: what a page should be playing in each frame."""

from typing import Any

from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.run import Run


class SimulatedSounds(SimulatedKind):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._run: Run | None = None
        self._plays_shown = [0] * len(self.machine.sounds)

    def watch_firmware(self, run: Run) -> None:
        self._run = run

    def frame_fields(self) -> dict[str, Any]:
        if not (self._run and (mixer := self._run.machine.sounds)):
            return {}
        names = list(self.machine.sounds)
        before, self._plays_shown = self._plays_shown, list(self._run.sound_plays)
        started = [name for name, old, new in zip(names, before, self._plays_shown, strict=True) if old != new]
        return {
            "sounds_started": tuple(name for name in started if not self.machine.sounds[name].music),
            "sounds": tuple(names[sound] for sound, _ in mixer.effects),
            "music": names[mixer.music] if mixer.music >= 0 else "",
            "duck_db": mixer.duck_db,
        }
