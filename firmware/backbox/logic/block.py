"""What every building block has: a name, a mode that it lives in, and perhaps a show."""

from backbox.core.play_timer import PlayTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    from backbox.game.api import Rules
    from backbox.game.modes import Mode

    Number = int | Callable[[], int]  # a function is asked each time that the number is needed
    Settings = dict[str, Any]
    ShowChoice = str | tuple[str, Settings]  # a show's name, alone or with arguments for `mode.shows.play`
    _Kind = TypeVar("_Kind", bound="Block")


def now(number: "Number") -> int:
    return int(number() if callable(number) else number)


def set_unusual(owner: object, **settings: object) -> None:
    """Those that are not as its class has them."""
    for name, value in settings.items():
        if getattr(owner, name) != value:
            setattr(owner, name, value)


class Block:
    """Settings have their defaults in the class, where they cost a block no heap."""

    KIND = ""  # blocks of different kinds may share a name
    _show: "Any" = None  # that is playing

    def __init__(self, game: "Rules", mode: "Mode", name: str) -> None:
        self._game, self._mode, self.name = game, mode, name
        if game.logic is None:
            game.logic = {}
        blocks = game.logic.setdefault(self.KIND, {})
        if name in blocks:
            raise ValueError("there is already a %s %r" % (self.KIND, name))
        blocks[name] = self
        mode.at_start(self)
        mode.at_stop(self)

    def __call__(self) -> None:
        """As its mode starts or stops. Two bound methods would cost each block 32 bytes."""
        if self._mode.running:
            self._load()
        else:
            self._unload()

    @classmethod
    def named(cls: "type[_Kind]", game: "Rules", name: str) -> "_Kind":
        """The block of this kind and name, whichever file of the rules made it."""
        blocks = (game.logic or {}).get(cls.KIND, ())
        if name not in blocks:
            raise ValueError("there is no %s %r" % (cls.KIND, name))
        block: _Kind = blocks[name]
        return block

    def _load(self) -> None:
        """Its mode is starting."""

    def _unload(self) -> None:
        """Its mode has stopped."""

    _set = set_unusual

    def _hear(self, event: str, handler: "Callable[[], object]", priority: int = 1) -> None:
        """At this very priority, whatever the mode's is. A `StagedMode`'s `on` would be deaf while it starts."""
        getattr(self._mode, "control", self._mode.on)(event, handler, priority - self._mode.priority)

    @property
    def _mode_name(self) -> str:
        """As its events and variables have it."""
        return getattr(self._mode, "title", self._mode.name)

    def _post_all(self, events: "Iterable[str]", **values: object) -> None:
        for event in events:
            self._game.announce(event, values.copy())

    def _new_timer(self, action: "Callable[[], object]") -> PlayTimer:
        """Blocks make theirs when they first need them."""
        return PlayTimer(self._game.parts.bus, lambda: self._game.run(action, self._mode))

    def _will_play(self, shows: object) -> None:
        """The code for shows takes a tenth of a second to load, which a ball's start cannot spare."""
        if shows:
            self._game.extra("show_players")

    def _play(self, show: "ShowChoice | None", tokens: "Settings | None" = None) -> None:
        """In place of the one that it was playing. With None it plays none."""
        if self._show:
            self._show.stop()
            self._show = None
        if show:
            name, settings = (show, {}) if isinstance(show, str) else show
            settings = dict({"times": 0}, **settings)
            settings.update(tokens or {})
            self._show = self._mode.shows.play(name, key=self, **settings)
