"""The service menu: the flipper buttons move, and start selects."""

from backbox.devices.lights import OFF, ON
from backbox.devices.screen import centred, grouped, spread
from backbox.game.settings import SETTINGS
from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.bus import Handler
    from backbox.devices.names import Names
    from backbox.devices.parts import Parts
    from backbox.devices.screen import Lines
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings

_TOPICS = ("SWITCH TEST", "COIL TEST", "LIGHT TEST", "FAULTS", "AUDITS", "SETTINGS")


class ServiceMenu:
    """Each list has a last item that leads back."""

    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", buttons: "tuple[int | None, ...]", leave: "Handler"
    ) -> None:
        self._parts, self._saver, self._settings, self._buttons, self._leave = parts, saver, settings, buttons, leave
        self._testing = load("backbox.game.testing")
        self._open_topics(0)
        parts.screen.show(self._page, despite_shutdown=True)
        parts.switches.listener = self._switch_changed

    def _open(
        self, title: str, items: "Names", value: "Callable[[int], str]", action: "Callable[[int], object]" = bool
    ) -> None:
        self._title, self._items, self._value, self._action = title, items, value, action
        self._at = 0

    def _open_topics(self, at: int) -> None:
        self._open("SERVICE", list(_TOPICS), lambda _: "", self._open_topic)
        self._at = at

    def _open_topic(self, topic: int) -> None:
        parts, title = self._parts, _TOPICS[topic]
        if title == "SWITCH TEST":
            switches = parts.switches
            self._open(
                title,
                switches.names,
                lambda at: spread("ACTIVE" if switches.active[at] else "open", "%d hits" % switches.hits[at]),
            )
        elif title == "COIL TEST":
            self._open(title, self._testing.test_names(parts), self._coil_prompt, self._pulse)
        elif title == "LIGHT TEST":
            self._open(title, parts.lights.names, lambda _: "START: all on", lambda _: parts.lights.set_all(ON))
        elif title == "FAULTS":
            faults = self._faults = list(parts.bus.faults)
            self._open(title, [fault.device for fault in faults], lambda at: faults[at].code, self._clear)
        elif title == "AUDITS":
            data = self._saver.whole()
            audits = sorted(data["audits"].items()) + sorted(data["hits"].items())
            self._open(title, [name for name, _ in audits], lambda at: grouped(audits[at][1]))
        else:
            settings = self._settings
            self._open(title, [row[0] for row in SETTINGS], lambda at: "%d" % settings[SETTINGS[at][0]], self._change)
        self.move(0)

    def _coil_prompt(self, at: int) -> str:
        if self._parts.reflex.is_blocked():
            return "Close door to fire"
        coils = self._parts.coils
        return "START: move" if at >= len(coils.names) or at in coils.reserved else "START: pulse"

    def _pulse(self, coil: int) -> None:
        why_not = self._testing.test_coil(self._parts, coil)
        if "hot" in why_not:
            self._parts.screen.message("TOO HOT: WAIT", 1000)
        elif "that end" in why_not:
            self._parts.screen.message("AT ITS END", 1000)

    def _clear(self, at: int) -> None:
        if self._testing.clear_fault(self._parts, self._faults[at].code, self._faults[at].device):
            self._parts.screen.message("NOT MENDED YET", 1000)
        else:
            self._open_topic(_TOPICS.index("FAULTS"))

    def _change(self, at: int) -> None:
        name, least, greatest = SETTINGS[at]
        value = self._settings[name]
        self._settings[name] = least if value >= greatest else value + 1
        self._saver.soon()

    def finish(self) -> None:
        """It stays open through a shutdown, to show the faults."""

    def move(self, step: int) -> None:
        self._at = (self._at + step) % (len(self._items) + 1)
        self._parts.lights.set_all(OFF)
        if self._title == "LIGHT TEST" and self._at < len(self._items):
            self._parts.lights.set(self._at, ON)

    def select(self) -> None:
        if self._at < len(self._items):
            self._action(self._at)
        elif self._title == "SERVICE":
            self._leave()
        else:
            self._open_topics(_TOPICS.index(self._title))

    def _switch_changed(self, switch: int) -> None:
        """The switch test follows the last switch to move."""
        if self._title == "SWITCH TEST" and switch not in self._buttons:
            self._at = switch
            self._parts.screen.changed = True

    def _page(self) -> "Lines":
        at = self._at
        if at == len(self._items):
            return centred(self._title), "", centred("EXIT" if self._title == "SERVICE" else "BACK"), ""
        return (
            spread(self._title, "%d/%d" % (at + 1, len(self._items))),
            "",
            centred(self._items[at]),
            centred(self._value(at)),
        )
