"""What the code of MPF's own modes does."""

from collections.abc import Callable

from backbox_host.mpf.modes.writer import Writer


def _nothing(_: Writer) -> None:
    """Backbox's own game does it."""


def _at_once(out: Writer) -> None:
    out.line(f"mode.on({out.event(f'mode_{out.mode}_started')!a}, mode.stop)")


WRITERS: dict[str, Callable[[Writer], None]] = dict.fromkeys(
    ("attract", "game", "service", "tilt", "credits"), _nothing
)
WRITERS |= dict.fromkeys(("bonus", "match", "high_score"), _at_once)
