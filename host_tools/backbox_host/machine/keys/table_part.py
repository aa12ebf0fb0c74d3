"""What the parts of a `[table]` have in common. `machine/layout.py` gives their units."""

from typing import ClassVar


class TablePart:
    """A dataclass that extends this is one row of a list in `[table]`, and its fields are that row's keys.

    Keys with these names are checked for every part: `at`, `pivot` and `points` must be on the table, `path` must name
    a ramp, wireform or subway, and `to` one of those or a lock.
    """

    KEY: ClassVar[str]  # the name of its list
    AFTER: ClassVar[str] = ""  # the key of `[table]` that it is listed after, if not at the end
    MOVED_BY: ClassVar[str] = ""  # its key that names the device that moves it
    ONE_EACH: ClassVar[bool] = True  # whether that device moves only one part
    INLET: ClassVar[str] = ""  # its key that holds the name by which another part's `to` sends a ball into it
