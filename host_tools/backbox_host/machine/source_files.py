"""The files that a machine was loaded from."""

from pathlib import Path

from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import machine_path


def files_of(named: str | Path | MachineFile | None, machine: MachineFile | None) -> list[str | Path]:
    """The file that `machine` was loaded from, if it was `named`, and the other files that it names."""
    rules: list[str | Path] = [machine.game.rules] if machine and machine.game and machine.game.rules else []
    rules += [file for _, _, device in machine.every_device() for file in device.files()] if machine else []
    slides = machine.slides.values() if machine else ()
    rules += [file for slide in slides for widget in slide.widgets for file in widget.files().values()]
    return [machine_path(named), *rules] if isinstance(named, str | Path) else rules
