"""DFRobot's DFPlayer Mini. It has one voice, so an effect is played as an advert, after which the music goes on.

A message is 0x7E, 0xFF, 6, a command, 0 for no answer, two bytes of data, two of a checksum, and 0xEF.
"""

from backbox.board.sound_board import SoundBoard
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import Compiled

_VOLUME = const(0x06)
_PLAY = const(0x12)  # from the folder MP3
_ADVERTISE = const(0x13)  # from the folder ADVERT, and only while a track is playing
_STOP_ADVERT = const(0x15)
_STOP = const(0x16)
_LOOP = const(0x19)  # 0 turns it on

_SILENT_DB = const(70)
_SENDING_MS = const(30)
_OPENING_MS = const(120)  # of a file


class DfPlayer(SoundBoard):
    _loops = True
    _quiet_db = 0

    def _command(self, code: int, data: int = 0) -> int:
        check = -(0xFF + 6 + code + (data >> 8) + (data & 0xFF))
        self._send(0x7E, 0xFF, 6, code, 0, data >> 8, data, check >> 8, check, 0xEF)
        return _OPENING_MS if code in (_PLAY, _ADVERTISE) else _SENDING_MS

    def _step(self) -> int:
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
            self._music = sounds.music_track
            return self._command(_PLAY if self._music else _STOP, self._music)
        if self._music and not self._loops:
            self._loops, self._volume = True, -1  # the volume follows, for a board that has been plugged in since
            return self._command(_LOOP, 0)
        if not sounds.orders:
            return 0
        track, sounds.orders = sounds.orders[-1], []  # the latest takes the voice from all before it
        if track < 0:
            return self._command(_STOP_ADVERT if self._music else _STOP)
        return self._command(_ADVERTISE if self._music else _PLAY, track)


@boot_only
def build(table: "Compiled", parts: "Parts") -> DfPlayer:
    return DfPlayer(parts, table["board"]["sound_tx"], 9600, 3000)
