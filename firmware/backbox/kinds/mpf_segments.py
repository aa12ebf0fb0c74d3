"""Takes the place of kinds/segment_displays.py in LISY mode, where the displays say what MPF last sent."""

from backbox.features.segment_cells import Chips
from backbox.features.segment_scores import SegmentDisplays
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts


class MpfSegments(SegmentDisplays):
    @boot_only
    def __init__(self, parts: "Parts", rows: "list[Any]") -> None:
        super().__init__(parts, rows)
        self.chips, self.widths = Chips(self, rows), self._widths
        self.clear()

    def clear(self) -> None:
        self._sent = [b""] * len(self.widths)
        self._parts.screen.changed = True

    def put(self, display: int, codes: bytes) -> None:
        """Each is an ASCII character, with its point in bit 7."""
        self._sent[display] = codes[-self.widths[display] :]
        self._parts.screen.changed = True

    def texts(self) -> "list[str]":
        if self._tested:
            return super().texts()
        return [" " * (width - len(sent)) + "".join(map(_cell, sent)) for sent, width in zip(self._sent, self.widths)]


def _cell(code: int) -> str:
    return chr(max(0x20, code & 0x7F)).upper().replace(",", ".") + "," * (code >> 7)


@boot_only
def build(parts: "Parts", rows: "list[Any]") -> "list[MpfSegments]":
    return [MpfSegments(parts, rows)]
