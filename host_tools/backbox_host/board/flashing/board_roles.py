"""Tells a game's board from a display board by its files. One's display pins are the other's coils."""

from collections.abc import Iterable, Mapping

from backbox import tables
from backbox.display_board.layout import SETTINGS_FILE
from backbox_host.board.flashing import board_paths
from backbox_host.common.errors import InputError

GAME, DISPLAY = "game", "display"
_CHANGING_JOBS = "To give a board another job, take it out of the machine and empty it with `mpremote rm -r :`."


def role_of(top_names: Iterable[str]) -> str | None:
    """None for a board that has been neither. Any sign of a game wins, since that is the board that can do harm."""
    names = set(top_names)
    if tables.FILE_NAME in names or (board_paths.SAVED in names and SETTINGS_FILE not in names):
        return GAME
    return DISPLAY if SETTINGS_FILE in names else None


def chosen(roles: Mapping[str, str | None], has_display: bool, only_display: bool) -> dict[str, str]:
    """Of the boards on these ports, which to flash as what. The game's comes first."""
    wanted = DISPLAY if only_display else GAME
    own, new = ([port for port, role in roles.items() if role == each] for each in (wanted, None))
    displays = [port for port, role in roles.items() if role == DISPLAY and not only_display]
    if len(own or new) > 1 or len(displays) > 1:
        raise InputError(f"{len(roles)} boards found: {', '.join(roles)}. Choose one with --port.")
    if displays and not has_display:
        raise InputError(
            f"the board on {displays[0]} is a display board, and this machine has no [dmd]. "
            f"Plug in the game's board. {_CHANGING_JOBS}"
        )
    if not (own or new or displays):
        raise InputError(
            f"the board on {' and on '.join(roles)} runs a game, and a display's signals would work its coils. "
            f"Plug in the display board. {_CHANGING_JOBS} `backbox backup` first keeps its saved data."
        )
    return dict.fromkeys(own or new, wanted) | dict.fromkeys(displays, DISPLAY)
