"""Lets a player step through some items, and choose one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.logic.staged_mode import StagedMode


class Carousel:
    """`items` is asked at each start of the mode. One that it gives as False is left out."""

    is_blocked = False

    def __init__(self, mode: "StagedMode", items: "Callable[[], list[object]]", wrap: bool = True) -> None:
        self._mode, self._ask, self._wrap = mode, items, wrap
        self._items: list[object] = []
        self._at = 0
        mode.on("rules.mode_%s_started" % mode.title, lambda: mode.flow.game.when_quiet(self._begin))

    def _begin(self) -> None:
        self._items, self._at, self.is_blocked = [item for item in self._ask() if item], 0, False
        if self._items:
            self._tell("highlighted", direction=None)
        else:
            self._mode.flow.game.post("carousel_items_empty", carousel=self._mode.title)
            self._mode.flow.game.post(self._mode.title + "_items_empty")
            self._mode.stop()

    def _tell(self, what: str, **values: object) -> None:
        """With the events that MPF had before version 0.80 too."""
        post, name, item = self._mode.flow.game.post, self._mode.title, self._items[self._at]
        post("carousel_item_" + what, carousel=name, item=item, **values)
        post("%s_%s_%s" % (name, item, what), **values)
        if what == "selected" and name != "carousel":
            post(name + "_item_selected")

    def step(self, by: int) -> None:
        if self._items and not self.is_blocked and (self._wrap or 0 <= self._at + by < len(self._items)):
            self._at = (self._at + by) % len(self._items)
            self._tell("highlighted", direction="forwards" if by > 0 else "backwards")

    def block(self, blocked: bool) -> None:
        self.is_blocked = blocked

    def select(self) -> None:
        if self._items:
            self._tell("selected")
            self._items = []
