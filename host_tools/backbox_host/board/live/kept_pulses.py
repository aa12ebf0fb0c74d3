"""Keeps the pulses that are tuned on a served simulator for its next start, as a board's flash would."""

import hashlib
from pathlib import Path

import platformdirs

from backbox.game.saved import Saved, blank
from backbox_host.common.output_file import replacing, unwritable
from backbox_host.common.saved_data import backup_text, read_backup
from backbox_host.machine.reader import machine_path


class KeptPulses:
    """They are kept as a backup that has nothing else, one for each machine file, so that games still repeat."""

    def __init__(self, named: str | Path) -> None:
        self._machine = machine_path(named).resolve()
        name = f"{self._machine.stem}-{hashlib.sha256(bytes(self._machine)).hexdigest()[:12]}.json"
        self.path = platformdirs.user_state_path("backbox") / "tuned" / name
        self.pulses_us: dict[str, int] = read_backup(self.path)[1].get("pulse_us", {}) if self.path.exists() else {}

    def saved(self) -> Saved:
        """What the simulator starts from."""
        saved = Saved()
        if self.pulses_us:
            saved.data["pulse_us"] = dict(self.pulses_us)
        return saved

    def keep(self, saved: Saved) -> None:
        if (pulses_us := saved.data.get("pulse_us", {})) == self.pulses_us:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(self.path, error) from error
        with replacing(self.path) as file:
            file.write(backup_text(self._machine.stem, blank() | {"pulse_us": pulses_us}))
        self.pulses_us = dict(pulses_us)
