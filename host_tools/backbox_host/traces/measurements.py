"""The coils' measurements in a CSV trace. Each is a comment, so a release that has no sensing reads past it."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from backbox_host.common.text_files import TextFile

PREFIX = "measured "
FIELDS = {
    "pulse": ("milliohms", "ma", "start_mv", "end_mv", "least", "most"),
    "rest": ("ma", "spread_ma", "mv"),
    "cut": (),
    "trip": (
        *("before_ma", "limit_ma", "margin_ma", "after_ma", "rest_ma", "spread_ma"),
        *("before_mv", "after_mv", "rest_mv", "was_off"),
    ),
}
_LINE = re.compile(rf"""[\s"']*#\s*{PREFIX}(\d{{1,12}}\.\d{{3}}) (\w+)([^"',;\t]*)""", re.IGNORECASE)
_VALUE = re.compile(r"(\w+)=(-?\d{1,9})")
_REMEDY = "Restore the line, or delete it."


class Measured(NamedTuple):
    time_us: int
    kind: str
    coils: tuple[str, ...]
    values: tuple[int, ...]

    @classmethod
    def of(cls, time_us: int, measurement: Sequence[Any], coils: Sequence[str]) -> "Measured":
        """From the firmware's form, which numbers the coils."""
        return cls(time_us, measurement[0], tuple(coils[at] for at in measurement[1]), tuple(measurement[2:]))

    def for_the_firmware(self, coils: Sequence[str]) -> tuple[Any, ...]:
        return self.kind, tuple(map(coils.index, self.coils)), *self.values

    def as_comment(self) -> str:
        values = [f"{key}={value}" for key, value in zip(FIELDS[self.kind], self.values, strict=True)]
        return PREFIX + " ".join([f"{self.time_us / 1000:.3f}", self.kind, *self.coils, *values])


def read_measurements(file: TextFile, coils: Collection[str]) -> Iterator[Measured]:
    """A spreadsheet may have quoted a line, or put empty cells after it."""
    for number, line in enumerate(file.lines(), 1):
        if "#" in line and (found := _LINE.match(line)):
            time, kind, words = found[1], found[2].lower(), found[3].split()
            values = [value for word in words if (value := _VALUE.fullmatch(word))]
            named = tuple(words[: len(words) - len(values)])
            keys = tuple(value[1].lower() for value in values)
            has_no_range = (
                kind == "pulse" and keys == FIELDS[kind][:-2]
            )  # in older traces, which are taken at their word
            if not (has_no_range or keys == FIELDS.get(kind)) or (kind == "pulse" and len(named) != 1):
                raise file.error(number, f"this measurement is damaged. {_REMEDY}")
            if unknown := [name for name in named if name not in coils]:
                what = f"the machine has no coil {unknown[0][:40]!r}"
                raise file.error(number, f"{what}. Use the machine file that was recorded, or delete the line.")
            numbers = tuple(int(value[2]) for value in values)
            if has_no_range:
                numbers += numbers[0], numbers[0] + bool(numbers[0])
            if kind == "pulse" and min(numbers[0], *numbers[-2:]) < 0:
                raise file.error(number, f"the milliohms are negative. {_REMEDY}")
            yield Measured(int(time.replace(".", "")), kind, named, numbers)
