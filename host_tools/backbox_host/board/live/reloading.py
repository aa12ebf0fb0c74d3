"""Starts a simulation afresh when its machine file or its rules are saved."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.common.errors import BackboxError, InputError
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import machine_path
from backbox_host.simulation.playfield.simulation import Simulation

LOOK_S = 0.2
_Stamps = dict[Path, tuple[int, int, int]]


def check_rules(machine: MachineFile) -> list[str]:
    """Raises for a mistake, and returns the doubts."""
    try:
        return require_working_rules(machine)
    except SystemExit:
        raise InputError(f"{machine.game and machine.game.rules}: the rules call sys.exit. Remove that.") from None


class Reloader:
    """A change must stand for two looks, since an editor saves in several steps."""

    def __init__(
        self,
        named: str | Path,
        machine: MachineFile,
        load: Callable[[], MachineFile],
        simulate: Callable[[MachineFile], Simulation],
        tell: Callable[[str], None],
        refuse: Callable[[str], None],
    ) -> None:
        """`refuse` is told why a save was not taken, and `tell` the rest."""
        self._refuse = refuse
        self._path, self._load, self._simulate, self._tell = machine_path(named), load, simulate, tell
        self._folder = self._rules_folder(machine)
        self._tried = self._seen = self._stamps()
        self._due_s = 0.0

    def _rules_folder(self, machine: MachineFile) -> Path:
        return Path(machine.game.rules).parent if machine.game and machine.game.rules else self._path.parent

    def _stamps(self) -> _Stamps:
        stamps = {}
        for path in (self._path, *self._folder.glob("[!.]*.py")):
            with suppress(OSError):  # it is being replaced
                status = path.stat()
                stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps

    def look(self, now_s: float) -> Simulation | None:
        """The new simulation, if there has been a save and it has no mistake."""
        if now_s < self._due_s:
            return None
        self._due_s = now_s + LOOK_S
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._tried:
            return None
        self._tried = self._seen
        try:
            machine = self._load()
            if (folder := self._rules_folder(machine)) != self._folder:
                self._folder = folder
                self._tried = self._seen = self._stamps()
            doubts = check_rules(machine)
            simulation = self._simulate(machine)
        except BackboxError as error:
            self._refuse(f"{error}\nThe machine runs on as it was. Mend that, and save again.")
            return None
        self._tell("\n".join([*doubts, f"Reloaded {machine.name}."]))
        return simulation
