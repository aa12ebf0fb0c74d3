"""One switch's trial in a walk: it is asked for until the firmware's own verdict on its bounces is sure."""

from backbox.core.bounce import REMEMBERED
from backbox_host.board.link.health import Health
from backbox_host.board.live.bounce import SOUND_BOUNCE_US, with_movements
from backbox_host.diagnostics.console.strokes import Stroke

_GRAZE_US = 2000  # even the fastest ball closes a switch for longer
_TAPS_APART_US = 60_000  # no finger taps again sooner


class SwitchTrial:
    """Whatever makes it suspect also empties its record, so it passes only on clean presses made since."""

    def __init__(self, is_spinner: bool) -> None:
        self._is_spinner = is_spinner
        self._record = 0
        self._last_partners: set[str] = set()
        self.health = Health.of(0)
        self.worn: Health | None = None  # as it was when it was found so
        self.partners: set[str] = set()  # those that keep moving with it
        self.faults: set[str] = set()  # the codes of the board's
        self.hint = ""  # why the last stroke did not help

    @property
    def is_suspect(self) -> bool:
        return bool(self.faults or self.partners or self.worn)

    def fault(self, code: str) -> None:
        self.faults.add(code)
        self._keep(0)

    def hear(self, stroke: Stroke) -> None:
        again, self._last_partners = stroke.partners & self._last_partners, stroke.partners
        is_too_long = stroke.bounce_us > SOUND_BOUNCE_US
        self.hint = self._why_unusable(stroke)
        self.partners |= again
        if again or (is_too_long and self.is_suspect):
            self._keep(0)
        elif not self.hint:
            self.hint = "It bounced for too long." * is_too_long
            self._keep(with_movements(self._record, stroke.movements))

    def _why_unusable(self, stroke: Stroke) -> str:
        if stroke.partners:
            return "Another switch moved with it."
        if len(stroke.movements) == 1:
            return ""
        if self._is_spinner:
            return "That was too fast to judge."
        if stroke.edges_us[-1] - stroke.edges_us[0] <= _GRAZE_US:
            return "It made contact only for an instant."
        return "" if stroke.movements and stroke.quiet_us > _TAPS_APART_US else "That was too quick. Hold it a moment."

    def _keep(self, record: int) -> None:
        self._record, self.health = record, Health.of(record)
        if self.health.verdict == "sound":
            self.worn, self.partners, self.faults = None, set(), set()
        elif self.health.verdict == "worn" or self.health.movements == REMEMBERED:  # or it would be asked for for ever
            self.worn = self.health
            self._keep(0)
