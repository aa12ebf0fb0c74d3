"""One serial line for both MPF and the tools. While MPF is silent, a `$` begins a frame of the link."""

from backbox.link.frames import Decoder
from backbox.link.responder import LONGEST_REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.link.lisy import Lisy
    from backbox.link.responder import Responder


class SharedLine:
    """`$` is LISY's command for a seventh display, which MPF never sends to a board that reports none."""

    def __init__(self, service: "Responder", lisy: "Lisy | None") -> None:
        self._service = service
        self._lisy = lisy
        self._decoder = Decoder(LONGEST_REQUEST)
        self._in_frame = False

    def take(self, byte: int) -> "bytes | None":
        lisy = self._lisy
        if lisy and (lisy.host_is_alive or not (self._in_frame or (byte == 0x24 and not lisy.pending))):
            return lisy.take(byte)
        self._in_frame = byte != 0x0A
        return self._service.take(self._decoder, byte)

    def forget(self) -> None:
        """Drops half a frame or command, once the line has gone quiet."""
        self._in_frame = False
        if self._lisy:
            self._lisy.pending = 0
