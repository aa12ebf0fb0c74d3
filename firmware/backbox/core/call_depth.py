"""Keeps a rule that has all but filled the stack from leaving a coil or a ball half dealt with."""

from backbox.viper import const

_DEEPEST_CALLS = const(14)  # the longest chain that the rules can set off takes less stack than this many small calls


def require_room(calls: int = _DEEPEST_CALLS) -> None:
    """Raises Python's own error for a full stack now, before anything has changed, if it might be raised later."""
    if calls:
        require_room(calls - 1)
