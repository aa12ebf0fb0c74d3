"""DFRobot's DFPlayer Mini. It has one voice, so an effect is played as an advert, after which the music goes on.

A message is 0x7E, 0xFF, 6, a command, 0 for no answer, two bytes of data, two of a checksum, and 0xEF. Some clones
take it only without the checksum. Nothing is read back that could tell which is fitted, so both forms are sent.
"""

from time import ticks_diff, ticks_ms

from backbox.board.sound_board import SoundBoard
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_VOLUME = const(0x06)
_PLAY = const(0x12)  # from the folder MP3
_ADVERTISE = const(0x13)  # from the folder ADVERT, and only while a track is playing
_STOP_ADVERT = const(0x15)
_STOP = const(0x16)
_LOOP = const(0x19)  # 0 turns it on

_SILENT_DB = const(70)
_SENDING_MS = const(30)
_OPENING_MS = const(120)  # of a file
_SLOW_START_MS = const(1200)  # a clone may take this long to begin a track, or twice it, and only then can loop it
_WITH_CHECKSUM = const(1)
_WITHOUT = const(2)


class DfPlayer(SoundBoard):
    _loops = True
    _quiet_db = _reminders = 0
    _owed: "tuple[int, int] | None" = None  # a command that has yet to go without its checksum
    _looped_ms = ticks_ms()
    forms = _WITH_CHECKSUM | _WITHOUT

    def _command(self, code: int, data: int = 0, forms: int = 0) -> int:
        forms = forms or self.forms
        self._send(0x7E, 0xFF, 6, code, 0, data >> 8, data)
        if forms & _WITH_CHECKSUM:
            check = -(0xFF + 6 + code + (data >> 8) + (data & 0xFF))
            self._send(check >> 8, check)
        self._send(0xEF)
        self._owed = (code, data) if forms == _WITH_CHECKSUM | _WITHOUT else None
        return _OPENING_MS if code in (_PLAY, _ADVERTISE) and not self._owed else _SENDING_MS

    def _step(self) -> int:
        if self._owed:
            return self._command(self._owed[0], self._owed[1], _WITHOUT)
        sounds = self._sounds
        volume = 3 * sounds.volume()
        heard = sounds.effects[-1][0] if sounds.effects else sounds.music
        if sounds.quiet_db and volume:  # it has one volume, which follows whatever has the voice
            if heard >= 0:  # in a silence it stays, or the end of a quiet effect could be loud
                self._quiet_db = sounds.quiet_db[heard]
            volume = max(self._quiet_db < _SILENT_DB, volume - (3 * self._quiet_db + 2) // 4)
        if self._volume != volume:
            self._volume = volume
            return self._command(_VOLUME, volume)
        if self._loops and self._music != sounds.music_track:
            self._loops = False
            return self._command(_LOOP, 1)
        if self._music != sounds.music_track:
            self._music, self._reminders = sounds.music_track, 2
            return self._command(_PLAY if self._music else _STOP, self._music)
        is_due = self._reminders and self._loops and ticks_diff(ticks_ms(), self._looped_ms) >= _SLOW_START_MS
        if is_due and self._music and not sounds.effects:  # or it might loop an advert
            self._loops, self._reminders = False, self._reminders - 1
        if self._music and not self._loops:
            self._looped_ms = ticks_ms()
            self._loops, self._volume = True, -1  # the volume follows, for a board that has been plugged in since
            return self._command(_LOOP, 0)
        if not sounds.orders:
            return 0
        track, sounds.orders = sounds.orders[-1], []  # the latest takes the voice from all before it
        if track < 0:
            return self._command(_STOP_ADVERT if self._music else _STOP)
        return self._command(_ADVERTISE if self._music else _PLAY, track)


@boot_only
def build(table: "Any", parts: "Parts") -> DfPlayer:
    player = DfPlayer(parts, table["board"]["sound_tx"], 9600, 3000)
    player.forms = table["board"]["sound_forms"]
    return player
