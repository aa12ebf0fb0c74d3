"""Keeps the reason for a shutdown in the watchdog's scratch registers, which outlive a reset."""

from machine import mem32

from backbox.board.registers import WATCHDOG_SCRATCH
from backbox.loading import boot_only
from backbox.reflex import reasons
from backbox.viper import const

_THIS_RUN = WATCHDOG_SCRATCH
_LAST_RUN = WATCHDOG_SCRATCH + 4
_RUNNING = const(0xB0C5)


@boot_only
def begin_run() -> None:
    """A run that ended with no reason given was ended by the watchdog."""
    last = mem32[_THIS_RUN]
    mem32[_LAST_RUN] = reasons.WATCHDOG if last == _RUNNING else last
    mem32[_THIS_RUN] = _RUNNING


def record(reason: int) -> None:
    """Keeps the first reason of this run. It allocates nothing."""
    if mem32[_THIS_RUN] == _RUNNING:
        mem32[_THIS_RUN] = reason


def _name(address: int) -> "str | None":
    reason = mem32[address]
    return reasons.NAMES[reason] if 0 < reason < len(reasons.NAMES) else None


def this_run() -> "str | None":
    return _name(_THIS_RUN)


def last_run() -> "str | None":
    return _name(_LAST_RUN)
