"""Robertsonics' WAV Trigger. A message is 0xF0, 0xAA, its whole length, a command, its data, and 0x55."""

from backbox.board.sound_board import SoundBoard
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import Compiled

_CONTROL_TRACK = const(3)
_STOP_ALL = const(4)
_MASTER_GAIN = const(5)
_TRACK_GAIN = const(8)
_FADE_TRACK = const(10)

# What _CONTROL_TRACK can do.
_PLAY = const(1)  # beside the others, and even beside itself
_STOP = const(4)
_LOOP = const(5)

_SILENT_DB = const(-70)
_DB_A_STEP = const(4)
_FADE_MS = const(120)
_SENDING_MS = const(5)


class WavTrigger(SoundBoard):
    _duck_db = 0

    def _command(self, code: int, *data: int) -> None:
        self._send(0xF0, 0xAA, len(data) + 5, code, *data)
        self._send(0x55)

    def _control(self, what: int, track: int) -> None:
        self._command(_CONTROL_TRACK, what, track, track >> 8)

    def _set_gain(self, code: int, track: int, duck_db: int, *more: int) -> None:
        gain = max(_SILENT_DB, -duck_db - self._sounds.quiet_db_of(track))
        self._command(code, track, track >> 8, gain, gain >> 8, *more)

    def _step(self) -> int:
        sounds, music = self._sounds, self._music
        if music < 0:
            self._command(_STOP_ALL)  # it may have been playing as the Pico restarted
            self._music = 0
        elif self._volume != sounds.volume():
            self._volume = sounds.volume()
            gain = _DB_A_STEP * (self._volume - 10) if self._volume else _SILENT_DB
            self._command(_MASTER_GAIN, gain, gain >> 8)
        elif sounds.orders:
            self._effect(sounds.orders.pop(0))
        elif music and music != sounds.music_track:
            self._control(_STOP, music)
            self._music = 0
        elif music != sounds.music_track:
            self._start_music(sounds.music_track)
        elif music and self._duck_db != sounds.duck_db:
            self._duck_db = sounds.duck_db
            self._set_gain(_FADE_TRACK, music, self._duck_db, _FADE_MS, 0, 0)
        else:
            return 0
        return _SENDING_MS

    def _effect(self, order: int) -> None:
        self._control(_STOP, abs(order))
        if order > 0:
            if self._sounds.quiet_db:
                self._set_gain(_TRACK_GAIN, order, 0)
            self._control(_PLAY, order)

    def _start_music(self, track: int) -> None:
        """The volume follows, for a board that has been plugged in since."""
        self._music, self._duck_db, self._volume = track, self._sounds.duck_db, -1
        self._set_gain(_TRACK_GAIN, track, self._duck_db)
        self._control(_PLAY, track)
        self._control(_LOOP, track)


@boot_only
def build(table: "Compiled", parts: "Parts") -> WavTrigger:
    return WavTrigger(parts, table["board"]["sound_tx"], 57_600, 1500)
