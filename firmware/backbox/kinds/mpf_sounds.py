"""Takes the place of kinds/sounds.py in LISY mode, where there is no game and MPF says what to play."""

from backbox.features.sound_mixer import Sounds
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts


class MpfSounds(Sounds):
    @boot_only
    def __init__(self, parts: "Parts", row: "Any") -> None:
        super().__init__(parts, row)
        self.count = len(row["tracks"])
        self._usual_volume = self._volume = row["volume"]
        self._is_mpf_away = self._is_tested = False

    def _is_hushed(self) -> bool:
        return self._is_mpf_away and not self._is_tested

    def volume(self) -> int:
        return int(self._volume)

    def set_volume(self, percent: int) -> None:
        self._volume, self.changed = min(10, max(percent > 0, (percent + 5) // 10)), True

    def set_away(self, is_away: bool) -> None:
        """Music waits while MPF is silent, so that it does not play on for ever."""
        self._is_mpf_away = is_away
        self._mix()

    def start_sound(self, sound: int) -> None:
        """Music replaces music, since LISY cannot stop one sound."""
        earlier = self._tunes
        self.play(sound)
        if self._tunes is not earlier:
            self._tunes = self._tunes[-1:]
            self._mix()

    def test(self, sound: int) -> None:
        self._is_tested = sound >= 0
        super().test(sound)

    def stop_all(self) -> None:
        self.test(-1)

    def reset(self) -> None:
        self._volume = self._usual_volume
        self.stop_all()


@boot_only
def build(parts: "Parts", rows: "list[Any]") -> "list[MpfSounds]":
    return [MpfSounds(parts, rows[0])]
