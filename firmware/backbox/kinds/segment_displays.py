"""Segment displays that each have one HT16K33."""

from backbox.features.segment_scores import SegmentDisplays
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.features.segment_scores import Row
    from backbox.parts import Parts


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[SegmentDisplays]":
    return [SegmentDisplays(parts, rows)]
