"""What the dot-matrix display is to show, worked out only when somebody looks. See dmd/slots.py."""

from binascii import crc32
from struct import pack

from backbox.core.device import Device
from backbox.dmd.slots import (
    BONUS,
    COUNT,
    GRID,
    HIGH_SCORES,
    LAST_SCORES,
    LINES,
    MATCH,
    MESSAGE,
    MODE_LINES,
    MOST_BYTES,
    OUT_OF_ORDER,
    PAGE,
    PLAY,
    SCORES,
    SEPARATOR,
    SLIDES,
    STATUS,
    SWITCHES,
    TILT,
    TITLE,
)
from backbox.loading import boot_only, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        art: int  # the checksum that the display should report
        slides: list[str]
        grid: list[list[int]]  # the switches of each column, with -1 where there is none


class Dmd(Device):
    """`due` is set to 1 for each of the `slots` that changes. Whoever sends them clears it.

    To save heap, what only a menu needs is in features/dmd_menus.py.
    """

    slides: "Any" = None  # game/slides.py, once the rules have shown one
    page = PLAY
    is_moving = False  # a slide has a live value

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts: Any = parts
        self._name, self._is_hardware_only = parts.table["name"].upper(), parts.table["mode"] == "lisy"
        self.grid = bytes(switch & 0xFF for column in row["grid"] for switch in column)
        self.names = b"".join([pack("<I", crc32(name.encode())) for name in row["slides"]])  # four bytes a slide
        self.art = row["art"]
        self.slots, self.due = [b""] * COUNT, bytearray(COUNT)
        parts.dmd = self

    def update(self, at: int) -> None:
        """Works out one slot, which is quick. Those from PAGE up must be taken in order."""
        parts = self._parts
        screen, game = parts.screen, parts.game
        values: Any = ()
        if at < STATUS:
            if game:
                values = game.play.scores() if game.play.ball else game.saved.data.get("last_scores", ())
            elif not self._is_hardware_only:
                values = (parts.tally.points,)
            values = values[at - SCORES : at - SCORES + 1]
        elif at == STATUS:
            values = 1, 0, 0, ""
            if game:
                values = game.play.player.number, game.play.ball, game.saved.data["credits"], game.till.text()
            values += (len(parts.bus.faults),)
        elif at == PAGE:
            values = self._page(screen, game)
            self.page, self.is_moving = values[0], False
        elif at == MESSAGE:
            text = screen._message
            if game and text == "INSERT COIN" and game.till.can_pay():
                text = ""
            elif game and text.startswith("CREDITS ") and text[8:9].isdigit():
                text = game.till.text()  # which may have changed since
            if self.page not in (BONUS, MATCH, OUT_OF_ORDER):
                values = (text,)
        elif at == GRID:
            if self.page == SWITCHES and game.menu and self._menu(game.menu):
                values = game.menu.dmd.columns(self.grid)
        elif screen._has_layers and self.page not in (LINES, OUT_OF_ORDER):
            if at == MODE_LINES and screen.layer:
                values = list(map(str.strip, screen.layer(("", "", "", ""))))
                values = values if any(values) else ()
            elif at >= SLIDES and self.slides:
                values = self.slides.values(at - SLIDES)
                if values is None:
                    return
        data = SEPARATOR.join(map(str, values)).encode() if values else b""
        if len(data) > MOST_BYTES:
            end = MOST_BYTES - 3
            while data[end] & 0xC0 == 0x80:
                end -= 1
            data = data[:end] + b"..."
        if data != self.slots[at]:
            self.slots[at], self.due[at] = data, 1

    def describe(self, state: "dict[str, Any]") -> None:
        state["dmd"], state["dmd_art"] = [], self.art
        for at in range(COUNT):
            self.update(at)
            state["dmd"].append(self.slots[at].decode())

    def _menu(self, menu: "Any") -> "Any":
        """The menu keeps the code, so that the two go together. With no room for it, the plain lines are shown."""
        if not hasattr(menu, "dmd"):
            try:
                menu.dmd = load("backbox.features.dmd_menus").MenuPages(self._parts, menu)
            except MemoryError:
                menu.dmd = None
        return menu.dmd

    def _page(self, screen: "Any", game: "Any") -> "Any":
        if screen.shutdown_reason and not screen._despite_shutdown:
            return OUT_OF_ORDER, screen.shutdown_reason
        if screen.cover or (game and game.menu and not self._menu(game.menu)):
            return (LINES,) + tuple(map(str.strip, screen.cover or screen._page()))
        if not game:
            return (TITLE, self._name, "", "MPF HARDWARE", "") if self._is_hardware_only else (PLAY,)
        play, menu, text, data = game.play, game.menu, screen._message, game.saved.data
        if play.match is not None and text == "MATCH %02d" % play.match:
            wins = 0
            for player in play.players:
                wins |= player.points % 100 // 10 * 10 == play.match and not player.is_owed_a_ball
            if not (menu and menu.dmd.is_in_use()):
                return MATCH, text[6:], wins
        if menu:
            return menu.dmd.page()
        if play.ball:
            if text.startswith("BONUS ") and play.player.bonus and not (play.in_ball or play.owes_bonus or play.tilted):
                return BONUS, play.player.bonus, play.player.multiplier
            return (TILT if play.tilted else PLAY,)
        if not game._attract._turned:
            prompt = "PRESS START" if game.till.can_pay() else "INSERT COIN"
            return TITLE, self._name, "NEEDS SERVICE" if self._parts.bus.faults else "", prompt, game.till.text()
        if game._attract._turned == 1 and data.get("last_scores"):
            return (LAST_SCORES,)
        return sum(data["high_scores"], [HIGH_SCORES])


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Dmd]":
    return [Dmd(parts, rows[0])]
