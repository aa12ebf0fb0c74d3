"""The service menu: its lists and its buttons. Each topic's code is loaded as it opens, and goes as it closes.

The flipper buttons move, and start selects. With no flipper buttons, a tap of the service button moves on, and a long
press selects. `service_buttons` adds the four of a coin door.
"""

from backbox.core.bus import Timer
from backbox.core.lights import OFF
from backbox.core.screen import centred, spread
from backbox.loading import load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.core.screen import Lines
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings
    from backbox.parts import Parts

    Item = Callable[[int], tuple[str, str, str]]  # the display's last three lines

_TOPICS = "SWITCH TEST,COIL TEST,LIGHT TEST,FAULTS,AUDITS,SETTINGS,COIL TUNING,UTILITIES,SWITCH WEAR"
_LONG_PRESS_MS = const(700)


class ServiceMenu:
    """Each list has a last item that leads back."""

    IS_PLAY = False

    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", buttons: "tuple[int | None, ...]", leave: "Handler"
    ) -> None:
        self.parts, self.buttons, self._leave = parts, buttons, leave
        self.four: tuple[int, ...] = ()  # the coin door's buttons, while enter is selecting
        self._press = Timer(parts.bus, self.select)
        self.follow: Callable[[int], object] = bool
        self._open_topics(0)
        parts.screen.show(self._page, despite_shutdown=True)
        parts.switches.listener = self._switch_changed

    def open(
        self, title: str, count: int, item: "Item", action: "Callable[[int], object]" = bool, back: "Any" = None
    ) -> None:
        """A topic may then set the last three of these."""
        self.close()
        self.title, self._count, self._item, self._action, self.at = title, count, item, action, 0
        self._back = back or (lambda: self._open_topics(self._topic))
        self.follow = bool  # hears of each item that is moved to, and of -1 as the list closes
        self.listener: Callable[[int], object] = bool  # hears each switch that changes
        self.adjust: Callable[[int], object] | None = None  # takes the steps that would move along the list

    def _open_topics(self, at: int) -> None:
        topics = _TOPICS.split(",") + sorted({device.TEST for device in self.parts.devices if device.TEST})
        self.open(
            "SERVICE", len(topics), lambda at: ("", topics[at], ""), lambda at: self._enter(at, topics[at]), self._leave
        )
        self.at = at

    def _enter(self, topic: int, title: str) -> None:
        self._topic = topic
        if title == "AUDITS":
            module = load("backbox.game.menu_audits")
        elif title == "SETTINGS":
            module = load("backbox.game.menu_settings")
        elif title == "UTILITIES":
            module = load("backbox.game.menu_utilities")
        elif title == "SWITCH WEAR":
            module = load("backbox.game.menu_wear")
        elif title in ("COIL TEST", "COIL TUNING"):
            module = load("backbox.game.menu_coils")
        else:
            module = load("backbox.game.menu_tests")
        module.build(self, title)
        self.move(0)

    def close(self) -> None:
        self._press.stop()
        follow, self.follow = self.follow, bool
        follow(-1)

    def finish(self) -> None:
        """It stays open through a shutdown, to show the faults."""

    def move(self, step: int) -> None:
        self.parts.screen.clear_message()
        if self.adjust:
            self.adjust(step)
        else:
            self.at = (self.at + step) % (self._count + 1)
            self.parts.lights.set_all(OFF)
            self.follow(self.at)

    def select(self) -> None:
        self.parts.screen.clear_message()
        if self.at == self._count:
            self.back()
            return
        try:
            self._action(self.at)
        except MemoryError:  # many load their code each time
            self.parts.bus.fault("out_of_memory", "machine", 1, "service_menu")

    def back(self) -> None:
        self.parts.screen.clear_message()
        self.parts.lights.set_all(OFF)
        self._back()

    def _switch_changed(self, switch: int) -> None:
        self.parts.screen.changed = True
        if switch != self.buttons[3] or self.buttons[2] is not None:
            self.listener(switch)
        elif self.parts.switches.active[switch]:
            self._press.start(_LONG_PRESS_MS)
        elif self._press.running:
            self._press.stop()
            self.move(1)

    def _page(self) -> "Lines":
        if self.at == self._count:
            return centred(self.title), "", centred("EXIT" if self.title == "SERVICE" else "BACK"), ""
        above, name, value = self._item(self.at)
        place = "" if self.adjust else "%d/%d" % (self.at + 1, self._count)
        return spread(self.title, place), centred(above), centred(name), centred(value)
