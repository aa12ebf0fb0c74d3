"""Checks the switch names that a trace brings."""

from backbox_host.common.text_files import TextFile
from backbox_host.traces.edges import MAX_NAME_CHARS, MAX_SWITCHES, Warn, quoted


class SwitchNames:
    """The names met in one pass over a trace."""

    def __init__(self, file: TextFile, warn: Warn) -> None:
        self._file = file
        self._warn = warn
        self._seen: set[str] = set()
        self._by_folded: dict[str, str] = {}

    def check(self, name: str, line: int) -> None:
        if name in self._seen:
            return
        if not name:
            raise self._file.error(line, "the switch has no name. Give it one.")
        if len(name) > MAX_NAME_CHARS or not name.isprintable():
            raise self._file.error(
                line, f"{quoted(name)} cannot name a switch. Use up to {MAX_NAME_CHARS} printable characters."
            )
        if len(self._seen) == MAX_SWITCHES:
            raise self._file.error(
                line, f"the trace names over {MAX_SWITCHES:,} switches. Check that each switch keeps one name."
            )
        self._seen.add(name)
        twin = self._by_folded.setdefault(name.casefold(), name)
        if twin != name:
            self._warn(line, f"{name!r} and {twin!r} differ only in case, and are read as two switches.")
