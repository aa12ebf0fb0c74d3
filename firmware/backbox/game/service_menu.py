"""The service menu: the flipper buttons move, and start selects.

With no flipper buttons, a tap of the service button moves on, and a long press selects.
"""

from backbox.devices.bus import Timer
from backbox.devices.lights import BLINK, OFF, ON
from backbox.devices.screen import centred, grouped, spread
from backbox.loading import load
from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from backbox.devices.bus import Handler
    from backbox.devices.names import Names
    from backbox.devices.parts import Parts
    from backbox.devices.screen import Lines
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings

_TOPICS = ("SWITCH TEST", "COIL TEST", "LIGHT TEST", "FAULTS", "AUDITS", "SETTINGS", "COIL TUNING")
_TUNINGS = ("LONGER", "SHORTER", "TEST", "AS IN THE FILE")
_LONG_PRESS_MS = const(700)


class _Audits:
    """Stands in for a list of the audits' names and then the switches', each in alphabetical order.

    All of them would take 80 bytes a switch, so it holds one row, and searches for the one before or after it.
    """

    def __init__(self, saver: "Saver") -> None:
        self._saver = saver
        self._count = sum(1 for _ in self._rows())
        self._at, self.row = -1, ("", "", 0)

    def _rows(self) -> "Iterator[tuple[str, str, int]]":
        data = self._saver.whole()
        for part in ("audits", "hits"):
            for name, count in data[part].items():
                yield part, name, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, at: int) -> str:
        if abs(at - self._at) > min(at + 1, self._count - at):  # an end of the list is nearer
            self._at, self.row = (-1, ("", "", 0)) if at < self._at else (self._count, ("~", "", 0))
        while at != self._at:
            here, step = self.row[:2], 1 if at > self._at else -1
            beyond = (row for row in self._rows() if (row[:2] > here if step > 0 else row[:2] < here))
            self.row = (min if step > 0 else max)(beyond, default=self.row)
            self._at += step
        return self.row[1]


class ServiceMenu:
    """Each list has a last item that leads back."""

    IS_PLAY = False

    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", buttons: "tuple[int | None, ...]", leave: "Handler"
    ) -> None:
        self._parts, self._saver, self._settings, self._buttons, self._leave = parts, saver, settings, buttons, leave
        self._topics = list(_TOPICS) + sorted({device.TEST for device in parts.devices if device.TEST})
        self._tests: list[tuple[Any, int]] = []  # of the devices whose list is open
        self._press = Timer(parts.bus, self._held)
        self._open_topics(0)
        parts.screen.show(self._page, despite_shutdown=True)
        parts.switches.listener = self._switch_changed

    def _open(
        self, title: str, items: "Names", value: "Callable[[int], str]", action: "Callable[[int], object]" = bool
    ) -> None:
        self._title, self._items, self._value, self._action = title, items, value, action
        self._at = 0
        self._tuned: int | None = None  # the coil whose own list this is

    def _open_topics(self, at: int) -> None:
        self._open("SERVICE", self._topics, lambda _: "", self._open_topic)
        self._at = at

    def _open_topic(self, topic: int) -> None:
        parts, title = self._parts, self._topics[topic]
        if title == "SWITCH TEST":
            switches = parts.switches
            self._open(
                title,
                switches.names,
                lambda at: spread("ACTIVE" if switches.active[at] else "open", "%d hits" % switches.hits[at]),
            )
        elif title == "COIL TEST":
            self._open(title, load("backbox.game.testing").test_names(parts), self._coil_prompt, self._pulse)
        elif title == "LIGHT TEST":
            self._open(title, parts.lights.names, lambda _: "START: all on", lambda _: parts.lights.set_all(ON))
        elif title == "FAULTS":
            faults = self._faults = list(parts.bus.faults)
            self._open(title, [fault.device for fault in faults], lambda at: faults[at].code, self._clear)
        elif title == "AUDITS":
            audits: Any = _Audits(self._saver)
            self._open(title, audits, lambda _: grouped(audits.row[2]))
        elif title == "COIL TUNING":
            self._open(title, parts.coils.names, self._pulse_length, self._open_coil)
        elif title not in _TOPICS:
            self._open_tests(title)
        else:
            settings, names = self._settings, [row[0] for row in self._settings.rows]
            self._open(title, names, lambda at: "%d" % settings[names[at]], self._change)
        self.move(0)

    def _open_tests(self, title: str) -> None:
        devices: list[Any] = [device for device in self._parts.devices if title == device.TEST]
        tests = self._tests = [(device, at) for device in devices for at in range(len(device.test_names()))]
        names = [name for device in devices for name in device.test_names()]
        self._open(title, names, lambda at: tests[at][0].test_state(tests[at][1]), self._test)

    def _test(self, at: int) -> None:
        device, item = self._tests[at]
        device.test(item)

    def _end_test(self) -> None:
        if self._tests and self._at < len(self._tests):
            self._tests[self._at][0].test(-1)

    def close(self) -> None:
        self._press.stop()
        self._end_test()

    def _coil_prompt(self, at: int) -> str:
        if self._parts.reflex.is_blocked():
            return "Close door to fire"
        coils = self._parts.coils
        return "START: move" if at >= len(coils.names) or at in coils.reserved else "START: pulse"

    def _pulse(self, coil: int) -> None:
        why_not = load("backbox.game.testing").test_coil(self._parts, coil)
        if "hot" in why_not:
            self._parts.screen.message("TOO HOT: WAIT", 1000)
        elif "that end" in why_not:
            self._parts.screen.message("AT ITS END", 1000)

    def _pulse_length(self, coil: int) -> str:
        coils = self._parts.coils
        usual, longest = coils.pulse_scans[coil], coils.longest_scans[coil]
        mark = "" if usual == coils.stated_scans[coil] else "*"
        return "%g ms%s  max %g" % (usual / SCANS_PER_MS, mark, longest / SCANS_PER_MS)

    def _open_coil(self, coil: int) -> None:
        name = self._parts.coils.names[coil]
        self._open(name, list(_TUNINGS), lambda _: self._pulse_length(coil), lambda at: self._tune(coil, _TUNINGS[at]))
        self._tuned = coil

    def _tune(self, coil: int, how: str) -> None:
        parts, ms = self._parts, None
        if how == "TEST":
            self._pulse(coil)
            return
        if how != "AS IN THE FILE":
            scans = parts.coils.pulse_scans[coil] + (SCANS_PER_MS if how == "LONGER" else -SCANS_PER_MS)
            ms = max(1, min(scans, parts.coils.longest_scans[coil])) / SCANS_PER_MS
        if load("backbox.game.tuning").tune(parts, self._saver.saved.data, coil, ms):
            parts.screen.message("IT HAS NO PULSE", 1000)
        else:
            self._saver.soon()

    def _clear(self, at: int) -> None:
        if load("backbox.game.clearing").clear_fault(self._parts, self._faults[at].code, self._faults[at].device):
            self._parts.screen.message("NOT MENDED YET", 1000)
        else:
            self._open_topic(_TOPICS.index("FAULTS"))

    def _change(self, at: int) -> None:
        name, least, greatest, _ = self._settings.rows[at]
        value = self._settings[name]
        self._settings[name] = least if value >= greatest else value + 1
        self._saver.soon()

    def finish(self) -> None:
        """It stays open through a shutdown, to show the faults."""

    def move(self, step: int) -> None:
        """Light tests blink what would otherwise not change: general illumination, and a flasher."""
        lights = self._parts.lights
        self._end_test()
        self._at = (self._at + step) % (len(self._items) + 1)
        lights.set_all(OFF)
        if self._title == "LIGHT TEST" and self._at < len(self._items):
            lights.set(self._at, BLINK if self._at in [row[0] for row in lights.resting] else ON)

    def select(self) -> None:
        if self._at < len(self._items):
            try:
                self._action(self._at)
            except MemoryError:  # many load their code each time
                self._parts.bus.fault("out_of_memory", "machine", 1, "service_menu")
        elif (coil := self._tuned) is not None:
            self._open_topic(_TOPICS.index("COIL TUNING"))
            self._at = coil
        elif self._title == "SERVICE":
            self._leave()
        else:
            self._tests = []
            self._open_topics(self._topics.index(self._title))

    def _held(self) -> None:
        self.select()
        self._parts.screen.changed = True

    def _switch_changed(self, switch: int) -> None:
        """The switch test follows the last switch to move."""
        self._parts.screen.changed = True
        if switch == self._buttons[3] and self._buttons[2] is None:
            if self._parts.switches.active[switch]:
                self._press.start(_LONG_PRESS_MS)
            elif self._press.running:
                self._press.stop()
                self.move(1)
        elif self._title == "SWITCH TEST" and switch not in self._buttons[:3]:
            self._at = switch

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
