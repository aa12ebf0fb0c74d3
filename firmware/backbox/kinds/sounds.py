"""Effects and music for the board's own game."""

from backbox.features.sound_mixer import Sounds
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.features.sound_mixer import Row
    from backbox.parts import Parts


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Sounds]":
    return [Sounds(parts, rows[0])]
