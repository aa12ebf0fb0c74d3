"""Reads the switch lines of a Mission Pinball Framework log."""

import re
from collections.abc import Iterator

from backbox_host.common.text_files import TextFile
from backbox_host.traces.edges import Edge, Warn
from backbox_host.traces.mpf_clock import LogClock
from backbox_host.traces.switch_names import SwitchNames

_ARROWS = "<<<<<"
# What follows the arrows: `'s_start' active` from MPF 0.33 on, and `switch: s_start, State:1` before it.
_CHANGE = re.compile(
    r"<*\s*(?:['\u2018](.{1,200}?)['\u2019]\s+(active|inactive)|switch:\s*(\S.{0,200}?),\s*State:\s*([01]))\b",
    re.IGNORECASE,
)
_ANY_LOG_LINE = re.compile(r"\d:\d\d:\d\d[.,]\d{3} : \S")


def is_log(head: list[str]) -> bool:
    return any(_CHANGE.match(line.partition(_ARROWS)[2]) or _ANY_LOG_LINE.search(line) for line in head)


def read_edges(file: TextFile, lines: Iterator[str], warn: Warn) -> Iterator[Edge]:
    clock = LogClock(file, warn)
    names = SwitchNames(file, warn)
    states: dict[str, bool] = {}
    for number, line in enumerate(lines, 1):
        if _ARROWS not in line or line.startswith("#"):
            continue
        prefix, _, message = line.partition(_ARROWS)
        change = _CHANGE.match(message)
        if not change:
            if "SwitchController" in prefix:
                warn(number, "the switch line is cut short or garbled, and is skipped.")
            continue
        name = change[1] or change[3]
        active = (change[2] or change[4]).lower() in ("active", "1")
        names.check(name, number)
        if states.get(name) == active:
            state = "active" if active else "inactive"
            warn(number, f"{name} is {state} twice running: a line is missing, or MPF was restarted.")
        states[name] = active
        yield clock.time_us(prefix, number), name, active, True, number
    if not states:
        raise file.error(
            None, "the log has no switch lines. Set `switch_controller: basic` under `logging: file:` in MPF's config."
        )
