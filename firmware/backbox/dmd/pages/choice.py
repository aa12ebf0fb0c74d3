"""Which page the state calls for, and how it changes with time."""

from backbox.dmd import slots
from backbox.dmd.pages import attract, playing, service
from backbox.dmd.pages.layout import BOTTOM, MIDDLE
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.items import Item
    from backbox.dmd.state import State

_BLINK_MS = const(500)
_COUNT_STEP_MS = const(60)

_PAGES = {
    slots.TITLE: attract.title,
    slots.LAST_SCORES: attract.last_scores,
    slots.HIGH_SCORES: attract.high_scores,
    slots.PLAY: playing.play,
    slots.BONUS: playing.bonus,
    slots.TILT: playing.tilt,
    slots.MATCH: playing.match,
    slots.INITIALS: playing.initials,
    slots.MENU: service.menu,
    slots.SWITCHES: service.switches,
    slots.OUT_OF_ORDER: service.out_of_order,
    slots.LINES: service.lines,
}
_UNDER_MODES = {
    slots.TITLE: attract.under_modes,
    slots.LAST_SCORES: attract.under_modes,
    slots.HIGH_SCORES: attract.under_modes,
    slots.PLAY: playing.under_modes,
}


def step_at(state: "State", age_ms: int) -> int:
    """A page is laid out again whenever this changes."""
    page = state.field(slots.PAGE)
    if page in (slots.BONUS, slots.MATCH):
        return min(playing.COUNT_STEPS, age_ms // _COUNT_STEP_MS)
    return age_ms // _BLINK_MS % 2 if page in (slots.TITLE, slots.TILT, slots.INITIALS) else 0


def has_mode_lines(state: "State") -> bool:
    return any(state.fields(slots.MODE_LINES)) and state.field(slots.PAGE) in _UNDER_MODES


def laid_out(state: "State", step: int, has_banner: bool) -> "list[Item]":
    """Under a banner, what it would cut through is left out. With no banner, a message is the modes' third line."""
    page = state.field(slots.PAGE)
    if has_mode_lines(state) and not has_banner:
        first, second, third, fourth = state.fields(slots.MODE_LINES, 4)[:4]
        return _UNDER_MODES[page](state, [first, second, state.field(slots.MESSAGE) or third, fourth])
    items = _PAGES[page](state, step) if page in _PAGES else []
    if has_banner and page in (slots.HIGH_SCORES, slots.LAST_SCORES):
        return []
    return [item for item in items if item.y + item.height < MIDDLE or item.y >= BOTTOM] if has_banner else items
