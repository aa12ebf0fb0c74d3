"""What the checks hand back, and the base that they share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from backbox_host.machine.model import MachineFile


@dataclass
class Finding:
    code: str
    device: str
    time_us: int
    message: str
    evidence: str
    remedy: str
    switches: Sequence[str] = ()  # where it covers several
    effects: list[str] = field(default_factory=list)  # the findings that were folded into this one
    is_measured: bool = False  # by current sensing, so no other finding explains it away

    def as_json(self) -> dict[str, Any]:
        effects = f" This also explains: {listed(self.effects)}." if self.effects else ""
        return {
            "code": self.code,
            "device": self.device,
            "time_ms": self.time_us / 1000,
            "message": self.message,
            "evidence": self.evidence + effects,
            "remedy": self.remedy,
        } | ({"switches": list(self.switches)} if self.switches else {})


class Check:
    """Hears a replay go by, in bounded memory. Switches and coils are names, and a change is dated at first contact."""

    def __init__(self, machine: MachineFile) -> None:
        self.machine = machine
        self.skipped: list[tuple[str, str]] = []  # the check and why; filled in by `findings`
        self.hits: Mapping[str, int] = {}  # the firmware's own counts, given before `findings` is called

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        """A debounced change."""

    def coil(self, time_us: int, coil: str, on: bool) -> None:
        """An edge of a coil's output."""

    def findings(self, end_us: int) -> Iterable[Finding]:
        raise NotImplementedError


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def seconds(time_us: int) -> str:
    return f"{time_us / 1e6:,.1f} s"
