"""Turns the game's slots into a frame of dots: the page, the slides over it from the lowest up, and the message.

The same code runs on the display board and on the host. It reads no clock, and a frame depends only on what was put
when, and on the time that it is drawn for.
"""

from backbox.dmd import slots
from backbox.dmd.art import SETTINGS, TRANSPARENT, Art
from backbox.dmd.canvas import HEIGHT, SOLID, WIDTH, fill, new_frame, overlay, shift
from backbox.dmd.items import advance
from backbox.dmd.pages import choice
from backbox.dmd.pages.layout import MIDDLE, MIDDLE_HEIGHT, banner
from backbox.dmd.pages.service import notice
from backbox.dmd.slides import Library, Slide
from backbox.dmd.state import WARNING, State
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.dmd.canvas import Frame
    from backbox.dmd.items import Item

# For `Scene.notice`.
NO_GAME = ("NO GAME BOARD", "CHECK ITS POWER AND THE DISPLAY'S CABLE")
MISMATCH = ("BOARDS DIFFER", "RUN BACKBOX FLASH ON BOTH BOARDS")
# In place of the title, so that games can still be played on the built-in pages.
DAMAGED = ("ART IS DAMAGED", "RUN BACKBOX FLASH --DISPLAY")

_CLOCK_MASK = const(0x3FFFFFFF)  # as MicroPython's ticks_ms wraps
_PUSHES = {"push_left": (WIDTH, 0), "push_right": (-WIDTH, 0), "push_up": (0, HEIGHT), "push_down": (0, -HEIGHT)}
_BLANK = new_frame()


def _paint(frame: "Frame", items: "list[Item]") -> None:
    for item in items:
        item.paint(frame)


class Scene:
    """`dots` is 32 rows of 128 colours, each 0xRGB. It is always the same array. `art` is an open file, or None.

    `page` and `banner` are the items of the built-in page and of the message, as they were last drawn.
    """

    def __init__(self, art: "Any") -> None:
        self.art = Art(art)
        self.dots, self._incoming = new_frame(), new_frame()
        self.page: list[Item] = []
        self.banner: list[Item] = []
        self._library = Library(self.art)
        self._state = State((self.art.find(SETTINGS) or {}).get("colours", {}))
        self._data = [b""] * slots.COUNT
        self._since_ms = [0] * slots.COUNT
        self._layers: list[Slide | None] = [None] * slots.LAYERS
        self._left: list[Slide] = []  # those that have lately left a layer, and may be on their way to another
        self._shown: list[Slide] = []
        self._notice: tuple[str, str] | None = None
        self._step = -1  # at which the page was laid out, or -1 if it must be laid out again
        self._is_banner_stale = self._was_coming_in = False
        self._is_changed = True

    def put(self, slot: int, data: bytes, now_ms: int) -> None:
        if not 0 <= slot < slots.COUNT or data == self._data[slot]:
            return
        if not (slot == slots.MODE_LINES and self._data[slot]):  # a line that counts down must not stop others' scroll
            self._since_ms[slot] = now_ms
        self._data[slot] = data = bytes(data)
        self._state.put(slot, data)
        if slot >= slots.SLIDES:
            self._put_slide(slot, now_ms)
            return
        self._step = -1
        if slot <= slots.STATUS:
            for slide in self._layers:
                if slide:
                    slide.is_stale = True
        elif slot != slots.GRID:
            self._is_banner_stale = True

    def notice(self, lines: "tuple[str, str] | None") -> None:
        """Shows a heading and a sentence in place of everything else, until it is given None."""
        if lines != self._notice:
            self._notice, self._step, self._is_banner_stale = lines, -1, True

    def _put_slide(self, slot: int, now_ms: int) -> None:
        old, new = self._layers[slot - slots.SLIDES], None
        if self._data[slot]:
            key, serial, ms, *values = self._state.fields(slot, 3)
            for slide in self._layers + self._left:
                if slide and slide.key == key and slide.serial == serial:
                    new = slide
            if not new:
                new = Slide(self._library, key, serial, now_ms)
                if old and new.transition_ms:
                    new.replaces, old.replaces = old, None
            new.give(ms, values)
        if new is not old:
            self._layers[slot - slots.SLIDES] = new
            self._left = [slide for slide in self._left + [old] if slide and slide not in self._layers][-2:]
            self._shown = []
            for slide in self._layers:
                if slide and slide not in self._shown:
                    self._shown.append(slide)
            self._is_changed = self._is_banner_stale = True
            if self._data[slots.MESSAGE]:
                self._step = -1

    def draw(self, now_ms: int) -> bool:
        """Brings `dots` to this time. Returns whether it had to be drawn again."""
        slides = [] if self._notice else self._shown
        lowest, has_page, is_coming_in = 0, True, False
        for at in range(len(slides)):
            if (now_ms - slides[at].since_ms) & _CLOCK_MASK < slides[at].transition_ms:
                is_coming_in = True
            elif slides[at].opaque:
                lowest, has_page, is_coming_in = at, False, False
        changed = self._is_changed or is_coming_in or self._was_coming_in
        self._is_changed, self._was_coming_in = False, is_coming_in
        changed |= self._advance_banner(now_ms)
        if has_page:
            changed |= self._advance_page(now_ms)
        for at in range(lowest, len(slides)):
            changed |= slides[at].advance(self._state, (now_ms - slides[at].since_ms) & _CLOCK_MASK)
        if changed:
            self.dots[:] = _BLANK
            if has_page:
                _paint(self.dots, self.page)
            for at in range(lowest, len(slides)):
                self._paint_slide(slides[at], now_ms)
            if self.banner:
                fill(self.dots, 0, MIDDLE - 1, WIDTH, MIDDLE_HEIGHT + 2, 0)
                _paint(self.dots, self.banner)
        return changed

    def _age_ms(self, slot: int, now_ms: int) -> int:
        return (now_ms - self._since_ms[slot]) & _CLOCK_MASK

    def _advance_banner(self, now_ms: int) -> bool:
        state, changed = self._state, self._is_banner_stale
        if changed:
            message = state.field(slots.MESSAGE).strip(" ")
            page = state.field(slots.PAGE)
            is_a_line = page == slots.INITIALS or (choice.has_mode_lines(state) and not self._shown)
            is_hidden = self._notice or page == slots.OUT_OF_ORDER
            self.banner = banner(state, message) if message and not (is_a_line or is_hidden) else []
            self._is_banner_stale = False
        return advance(self.banner, self._age_ms(slots.MESSAGE, now_ms)) or changed

    def _advance_page(self, now_ms: int) -> bool:
        state, age_ms = self._state, self._age_ms(slots.PAGE, now_ms)
        lines = self._notice
        if self.art.is_damaged and not lines and state.field(slots.PAGE) in ("", slots.TITLE):
            lines = DAMAGED
        step = 0 if lines else choice.step_at(state, age_ms)
        changed, self._step = step != self._step, step
        if changed and lines:
            self.page = notice(state, lines[0], lines[1], WARNING)
        elif changed:
            self.page = choice.laid_out(state, step, bool(self.banner))
        if choice.has_mode_lines(state) or state.field(slots.PAGE) == slots.INITIALS:
            age_ms = self._age_ms(slots.MESSAGE if self._data[slots.MESSAGE] else slots.MODE_LINES, now_ms)
        return advance(self.page, age_ms) or changed

    def _paint_slide(self, slide: Slide, now_ms: int) -> None:
        dots, age_ms, whole_ms = self.dots, (now_ms - slide.since_ms) & _CLOCK_MASK, slide.transition_ms
        if age_ms >= whole_ms:
            slide.replaces = None
            _paint(dots, slide.items)
            return
        old = slide.replaces
        if old and slide.opaque and old not in self._shown:
            old.advance(self._state, (slide.since_ms - old.since_ms) & _CLOCK_MASK)
            if old.opaque:
                dots[:] = _BLANK
            _paint(dots, old.items)
        if slide.opaque:
            self._incoming[:] = _BLANK
        else:
            fill(self._incoming, 0, 0, WIDTH, HEIGHT, TRANSPARENT)
        _paint(self._incoming, slide.items)
        from_x, from_y = _PUSHES.get(slide.transition, (0, 0))
        dx, dy = from_x * (whole_ms - age_ms) // whole_ms, from_y * (whole_ms - age_ms) // whole_ms
        if slide.opaque:
            shift(dots, dx - from_x, dy - from_y)
        width = WIDTH * age_ms // whole_ms if slide.transition == "wipe" else WIDTH
        overlay(
            dots, self._incoming, dx, dy, width, SOLID * age_ms // whole_ms if slide.transition == "fade" else SOLID
        )
