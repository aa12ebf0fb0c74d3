"""The service menu: the flipper buttons move, and start selects."""

from backbox.devices.lights import OFF, ON
from backbox.devices.screen import centred, grouped, spread
from backbox.game import testing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.screen import Lines
    from backbox.game.game import Game
    from backbox.game.machine import Machine

# What an operator can change, with its least and greatest value.
SETTINGS = (
    ("free_play", 0, 1),
    ("coins_per_credit", 1, 9),
    ("balls_per_game", 1, 9),
    ("ball_save_s", 0, 30),
    ("tilt_warnings", 0, 9),
)
_TOPICS = ("SWITCH TEST", "COIL TEST", "LIGHT TEST", "FAULTS", "AUDITS", "SETTINGS")


class ServiceMenu:
    """Each list has a last item that leads back."""

    def __init__(self, machine: "Machine", game: "Game") -> None:
        self._machine = machine
        self._game = game
        self._open_topics(0)
        machine.screen.show(self._page, despite_shutdown=True)
        machine.switches.listener = self._switch_changed

    def _open(
        self, title: str, items: "list[str]", value: "Callable[[int], str]", action: "Callable[[int], object]" = bool
    ) -> None:
        self._title, self._items, self._value, self._action = title, items, value, action
        self._at = 0

    def _open_topics(self, at: int) -> None:
        self._open("SERVICE", list(_TOPICS), lambda _: "", self._open_topic)
        self._at = at

    def _open_topic(self, topic: int) -> None:
        machine, title = self._machine, _TOPICS[topic]
        if title == "SWITCH TEST":
            switches = machine.switches
            self._open(
                title,
                switches.names,
                lambda at: spread("ACTIVE" if switches.active[at] else "open", "%d hits" % switches.hits[at]),
            )
        elif title == "COIL TEST":
            self._open(title, machine.coils.names, self._coil_prompt, self._pulse)
        elif title == "LIGHT TEST":
            self._open(title, machine.lights.names, lambda _: "START: all on", lambda _: machine.lights.set_all(ON))
        elif title == "FAULTS":
            faults = self._faults = list(machine.bus.faults)
            self._open(title, [fault.device for fault in faults], lambda at: faults[at].code, self._clear)
        elif title == "AUDITS":
            self._game.saver.add_up_hits()
            data = self._game.saved.data
            audits = sorted(data["audits"].items()) + sorted(data["hits"].items())
            self._open(title, [name for name, _ in audits], lambda at: grouped(audits[at][1]))
        else:
            settings = self._game.settings
            self._open(title, [row[0] for row in SETTINGS], lambda at: "%d" % settings[SETTINGS[at][0]], self._change)
        self.move(0)

    def _coil_prompt(self, _: int) -> str:
        return "Close door to fire" if self._machine.reflex.is_blocked() else "START: pulse"

    def _pulse(self, coil: int) -> None:
        if "hot" in testing.test_coil(self._machine, coil):
            self._machine.screen.message("TOO HOT: WAIT", 1000)

    def _clear(self, at: int) -> None:
        if testing.clear_fault(self._machine, self._faults[at].code, self._faults[at].device):
            self._machine.screen.message("NOT MENDED YET", 1000)
        else:
            self._open_topic(_TOPICS.index("FAULTS"))

    def _change(self, at: int) -> None:
        name, least, greatest = SETTINGS[at]
        value = self._game.settings[name]
        self._game.change_setting(name, least if value >= greatest else value + 1)

    def move(self, step: int) -> None:
        self._at = (self._at + step) % (len(self._items) + 1)
        self._machine.lights.set_all(OFF)
        if self._title == "LIGHT TEST" and self._at < len(self._items):
            self._machine.lights.set(self._at, ON)

    def select(self) -> None:
        if self._at < len(self._items):
            self._action(self._at)
        elif self._title == "SERVICE":
            self._game.attract()
        else:
            self._open_topics(_TOPICS.index(self._title))

    def _switch_changed(self, switch: int) -> None:
        """The switch test follows the last switch to move."""
        settings = self._game.settings
        in_use = (settings["start_button"], settings["left_button"], settings["right_button"])
        if self._title == "SWITCH TEST" and switch not in in_use:
            self._at = switch
            self._machine.screen.changed = True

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
