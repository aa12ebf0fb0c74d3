"""The dot-matrix display's pages for the service menu and for initials. It is loaded only while one is open."""

from backbox.dmd.slots import INITIALS, MENU, SWITCHES
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_ROWS = const(8)
_NO_SWITCH = const(0xFF)


class MenuPages:
    def __init__(self, parts: "Parts", menu: "Any") -> None:
        self._switches, self._menu = parts.switches, menu

    def is_in_use(self) -> bool:
        """Until it is, the match may be shown in its place."""
        return bool(not self._menu.IS_PLAY or self._menu._letter or self._menu._typed)

    def page(self) -> "Any":
        """With each line whole, which the menu's own page cuts to 20 characters."""
        menu, switches = self._menu, self._switches
        if menu.IS_PLAY:
            at, number = menu._waiting[0]
            return INITIALS, number, menu._table[at][1], menu._typed, menu.LETTERS[menu._letter], at + 1
        at = menu.at
        if at == menu._count:
            return MENU, menu.title, "", "", menu._page()[2].strip(), ""
        place = "" if menu.adjust else "%d/%d" % (at + 1, menu._count)
        if menu.title == "SWITCH TEST":
            state = "ACTIVE" if switches.active[at] else "open"
            return SWITCHES, menu.title, place, switches.names[at], state, switches.hits[at]
        return (MENU, menu.title, place) + tuple(map(str.strip, menu._item(at)))

    def columns(self, grid: bytes) -> "list[str]":
        if self._menu.IS_PLAY:
            return []
        active, chosen = self._switches.active, self._menu.at
        cells = "".join([" " if at == _NO_SWITCH else ".#oO"[active[at] + 2 * (at == chosen)] for at in grid])
        return [cells[at : at + _ROWS] for at in range(0, len(cells), _ROWS)]
