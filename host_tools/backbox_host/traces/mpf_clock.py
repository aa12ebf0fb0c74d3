"""Turns the wall-clock stamps of an MPF log into times since power-on that never decrease."""

import re
from datetime import date
from functools import lru_cache

from backbox_host.common.text_files import TextFile
from backbox_host.traces.edges import DAY_US, MAX_TIME_US, PAST_THE_LIMIT, Warn

FIRST_EDGE_US = 1_000_000

_STAMP = re.compile(r"(?:(\d{4}[-/]\d\d[-/]\d\d)(?:T|\s+))?(?<![\d:])([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)[.,](\d{1,9})")
_HOUR_US = DAY_US // 24
# With no date, a step back and a passed midnight look alike. This covers the end of summer time.
_LONGEST_UNDATED_STEP_BACK_US = 2 * _HOUR_US


class LogClock:
    def __init__(self, file: TextFile, warn: Warn) -> None:
        self._file = file
        self._warn = warn
        self._now_us = FIRST_EDGE_US
        self._last: tuple[int | None, int] | None = None

    def time_us(self, prefix: str, line: int) -> int:
        """The time of the switch line that starts with `prefix`. Lines must be given in order."""
        day, of_day_us = self._stamp(prefix, line)
        last_day, last_of_day_us = self._last or (day, of_day_us)
        self._last = day, of_day_us
        step_us = of_day_us - last_of_day_us
        if day is not None and last_day is not None:
            step_us += (day - last_day) * DAY_US
        elif step_us > DAY_US - _LONGEST_UNDATED_STEP_BACK_US:
            step_us -= DAY_US
        elif step_us < -_LONGEST_UNDATED_STEP_BACK_US:
            step_us += DAY_US
            if step_us > _HOUR_US:
                self._warn(line, f"the log has no dates: this line is read as {step_us / _HOUR_US:.1f} h later.")
        if step_us < 0:
            self._warn(line, f"the clock steps back by {-step_us / 1e6:.3f} s. Later edges keep their spacing.")
        else:
            self._now_us += step_us
        if self._now_us > MAX_TIME_US:
            raise self._file.error(line, f"this line {PAST_THE_LIMIT}. Split the log here.")
        return self._now_us

    def _stamp(self, prefix: str, line: int) -> tuple[int | None, int]:
        stamps = _STAMP.findall(prefix)
        if not stamps:
            raise self._file.error(
                line, "the switch line has no time to the millisecond. Use a file from the machine's logs folder."
            )
        day, hours, minutes, seconds, fraction = stamps[-1]  # a system journal puts its own stamp before MPF's
        of_day_us = ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1_000_000 + int(fraction.ljust(6, "0")[:6])
        try:
            return _day_number(day) if day else None, of_day_us
        except ValueError:
            raise self._file.error(line, f"{day} is not a date. Mend or delete the line.") from None


@lru_cache(maxsize=4)
def _day_number(text: str) -> int:
    return date.fromisoformat(text.replace("/", "-")).toordinal()
