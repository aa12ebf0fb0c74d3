"""A board's saved data on the host: in a backup file, and in the comment at the top of a recording."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from backbox.game.saved import Saved
from backbox.game.saver import Saver
from backbox.json_pieces import pieces
from backbox_host.common.errors import InputError, located
from backbox_host.common.text_files import read_text
from backbox_host.common.trace_comments import remarks

FORMAT = 1
TRACE_COMMENT = "saved data: "
_MARK = "backbox_backup"
_MAX_BYTES = 200_000


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _each(accepts: Callable[[Any], object]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(accepts, value.values()))


def _is_high_score(row: Any) -> bool:
    return isinstance(row, list) and len(row) == 2 and isinstance(row[0], str) and _is_count(row[1])


_SHAPES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "credits": (_is_count, "a whole number"),
    "coins": (_is_count, "a whole number"),
    **dict.fromkeys(("waiting_credits", "free_credits", "money", "money_in_a_row"), (_is_count, "a whole number")),
    "seed": (_is_count, "a whole number"),
    "pulse_us": (_each(_is_count), "names with whole numbers"),
    "high_scores": (lambda rows: isinstance(rows, list) and all(map(_is_high_score, rows)), 'a list of ["ABC", 1000]'),
    "last_scores": (lambda scores: isinstance(scores, list) and all(map(_is_count, scores)), "a list of whole numbers"),
    "audits": (_each(_is_count), "names with whole numbers"),
    "cleared": (_each(_is_count), "names with whole numbers"),
    "hits": (_each(_is_count), "names with whole numbers"),
    "wear": (_each(_is_count), "names with whole numbers"),
    "settings": (_each(_is_count), "names with whole numbers"),
    "usage": (
        _each(lambda row: isinstance(row, list) and len(row) == 3 and all(map(_is_count, row))),
        "names with three whole numbers each",
    ),
}


def _checked(data: Any, path: Path, text: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InputError(located(path, 1, "its saved data is missing. Make a new backup."))
    for key, (accepts, wanted) in _SHAPES.items():
        if key in data and not accepts(data[key]):
            line = text[: max(0, text.find(f'"{key}"'))].count("\n") + 1
            raise InputError(located(path, line, f"'{key}' will not do. It must be {wanted}."))
    return data


def backup_text(machine_name: str, data: dict[str, Any]) -> str:
    return json.dumps({_MARK: FORMAT, "machine": machine_name, "data": data}, indent=1, sort_keys=True) + "\n"


def read_backup(path: Path) -> tuple[str, dict[str, Any]]:
    """The machine's name, and its data."""
    text = read_text(path, _MAX_BYTES)
    try:
        backup = json.loads(text)
    except (ValueError, RecursionError) as error:
        what = "not valid JSON. Mend that line, or give a file that `backbox backup` made."
        raise InputError(located(path, getattr(error, "lineno", 1), what)) from None
    if not isinstance(backup, dict) or _MARK not in backup:
        raise InputError(located(path, 1, "not a backup. Give a file that `backbox backup` made."))
    if not isinstance(backup[_MARK], int | float) or not isinstance(backup.get("machine", ""), str):
        what = f"'{_MARK}' must be a number, and 'machine' a name in quotes. Mend them, or make a new backup."
        raise InputError(located(path, 1, what))
    if backup[_MARK] != FORMAT:
        raise InputError(located(path, 1, f"a backup of format {backup[_MARK]!r}. Install the Backbox that made it."))
    return backup.get("machine", ""), _checked(backup.get("data"), path, text)


def copy_of(saver: Saver) -> Saved:
    """What a board would boot with, had it just saved."""
    saved = Saved()
    saved.data = json.loads("".join(pieces(saver.whole())))
    return saved


def saved_at_start(trace: Path) -> Saved:
    """The saved data that a recording began with, which a game needs to replay as it was played."""
    return saved_in(remarks(trace), trace)


def saved_in(head: str, trace: Path) -> Saved:
    """The same, from the comments at the `head` of a trace."""
    saved = Saved()
    _, found, rest = head.partition(f"# {TRACE_COMMENT}")
    try:
        saved.data |= _checked(json.JSONDecoder().raw_decode(rest)[0], trace, head) if found else {}
    except (ValueError, RecursionError):
        line = head[: head.index(TRACE_COMMENT)].count("\n") + 1
        raise InputError(located(trace, line, "its saved data is damaged. Remove that line.")) from None
    return saved
