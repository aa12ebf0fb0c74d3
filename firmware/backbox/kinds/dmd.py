"""What the dot-matrix display is to show, worked out only when somebody looks. See dmd/slots.py."""

from backbox.core.device import Device
from backbox.dmd.slots import (
    BONUS,
    COUNT,
    GRID,
    HIGH_SCORES,
    INITIALS,
    LAST_SCORES,
    LAYERS,
    LINES,
    MATCH,
    MENU,
    MESSAGE,
    MODE_LINES,
    OUT_OF_ORDER,
    PAGE,
    PLAY,
    SCORES,
    SLIDES,
    STATUS,
    SWITCHES,
    TILT,
    TITLE,
    encode,
)
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        art: int  # the checksum that the display should report
        slides: list[str]
        grid: list[list[int]]  # the switches of each column, with -1 where there is none


_NO_SWITCH = const(255)


class Dmd(Device):
    """`unsent` is set to 1 for each of the `slots` that changes. Whoever sends them clears it."""

    slides: "Any" = None  # game/slides.py, once the rules have shown one
    is_live = False  # so that it may be different, although the screen has not changed

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts: Any = parts
        self._title, self._is_for_mpf = parts.table["name"].upper(), parts.table["mode"] == "lisy"
        self._grid = [bytes(switch & _NO_SWITCH for switch in column) for column in row["grid"]]
        self.slide_names = "\0%s\0" % "\0".join(row["slides"])  # a third of a list's heap
        self.art = row["art"].to_bytes(4, "little")
        self.slots, self.unsent = [b""] * COUNT, bytearray(COUNT)
        parts.bus.on("machine", "fault", lambda: setattr(parts.screen, "changed", True))
        parts.dmd = self

    def _put(self, slot: int, fields: "Any") -> None:
        data = encode(*fields)
        if data != self.slots[slot]:
            self.slots[slot], self.unsent[slot] = data, 1

    def update_scores(self) -> None:
        """It is much quicker than `update`."""
        game = self._parts.game
        if game:
            scores = game.play.scores() if game.play.ball else game.saved.data.get("last_scores", ())
        else:
            scores = () if self._is_for_mpf else (self._parts.tally.points,)
        for at in range(4):
            self._put(SCORES + at, scores[at : at + 1])

    def update(self) -> None:
        parts = self._parts
        screen, game, faults = parts.screen, parts.game, len(parts.bus.faults)
        self.update_scores()
        if game:
            status = game.play.player.number, game.play.ball, game.saved.data["credits"], game.till.text(), faults
        else:
            status = 1, 0, 0, "", faults
        page = self._page()
        has_layers = screen._has_layers and page[0] not in (LINES, OUT_OF_ORDER)
        lines = [line.strip() for line in screen.layer(("",) * 4)] if has_layers and screen.layer else ()
        self.is_live = False
        slides = self.slides.fields()[-LAYERS:] if has_layers and self.slides else ()
        self._put(STATUS, status)
        self._put(PAGE, page)
        self._put(MESSAGE, () if page[0] in (BONUS, MATCH, OUT_OF_ORDER) else (screen._message,))
        self._put(MODE_LINES, lines if any(lines) else ())
        self._put(GRID, map(self._column, self._grid) if page[0] == SWITCHES else ())
        for at in range(LAYERS):
            self._put(SLIDES + at, slides[at] if at < len(slides) else ())

    def describe(self, state: "dict[str, Any]") -> None:
        self.update()
        state["dmd"] = [str(data, "utf-8") for data in self.slots]
        state["dmd_art"] = int.from_bytes(self.art, "little")

    def _page(self) -> "Any":
        screen, game = self._parts.screen, self._parts.game
        if screen.shutdown_reason and not screen._despite_shutdown:
            return OUT_OF_ORDER, screen.shutdown_reason
        if screen.cover:
            return [LINES] + [line.strip() for line in screen.cover]
        if not game:
            return (TITLE, self._title, "", "MPF HARDWARE", "") if self._is_for_mpf else (PLAY,)
        play, menu, message = game.play, game.menu, screen._message
        if menu and not menu.IS_PLAY:
            return self._menu_page(menu)
        if play.match is not None and message == "MATCH %02d" % play.match and not (menu and menu._letter):
            tens = [player.points % 100 // 10 for player in play.players if not player.is_owed_a_ball]
            return MATCH, message[6:], int(play.match // 10 in tens)
        if menu:
            place, number = menu._waiting[0]
            return INITIALS, number, menu._table[place][1], menu._typed, menu.LETTERS[menu._letter], place + 1
        if not play.ball:
            return self._attract_page(game)
        if play.tilted:
            return (TILT,)
        if message.startswith("BONUS ") and play.player.bonus and not (play.in_ball or play.owes_bonus):
            return BONUS, play.player.bonus, play.player.multiplier
        return (PLAY,)

    def _attract_page(self, game: "Any") -> "Any":
        turned, data = game._attract._turned, game.saved.data
        if not turned:
            prompt = "PRESS START" if game.till.can_pay() else "INSERT COIN"
            return TITLE, self._title, "NEEDS SERVICE" if self._parts.bus.faults else "", prompt, game.till.text()
        if turned == 1 and data.get("last_scores"):
            return (LAST_SCORES,)
        return sum([row[:2] for row in data["high_scores"]], [HIGH_SCORES])

    def _menu_page(self, menu: "Any") -> "Any":
        """With each line whole, which the menu's own page cuts to 20 characters."""
        at, switches = menu.at, self._parts.switches
        if at == menu._count:
            return MENU, menu.title, "", "", menu._page()[2].strip(), ""
        place = "" if menu.adjust else "%d/%d" % (at + 1, menu._count)
        if menu.title == "SWITCH TEST":
            state = "ACTIVE" if switches.active[at] else "open"
            return SWITCHES, menu.title, place, switches.names[at], state, switches.hits[at]
        return [MENU, menu.title, place] + [line.strip() for line in menu._item(at)]

    def _column(self, column: bytes) -> str:
        active, chosen, cells = self._parts.switches.active, self._parts.game.menu.at, ""
        for switch in column:
            cells += " " if switch == _NO_SWITCH else ".#oO"[active[switch] + 2 * (switch == chosen)]
        return cells


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Dmd]":
    return [Dmd(parts, rows[0])]
