"""One serial line for both MPF and the tools. While MPF is silent, a `$` begins a frame of the link."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.link.frames import Decoder
    from backbox.link.lisy import Lisy
    from backbox.link.responder import Responder


class SharedLine:
    """`$` is LISY's command for a seventh display, which MPF never sends to a board that reports at most six.

    The link's code is loaded at the first `$`, since most boards play with no host.
    """

    def __init__(self, responder: "Callable[[], Responder]", lisy: "Lisy | None") -> None:
        self._responder = responder
        self._lisy = lisy
        self._link: tuple[Responder, Decoder] | None = None
        self._in_frame = False
        self.rest: list[bytes] = []  # the further pieces of the latest frame, for the caller to take out and send

    def take(self, byte: int) -> "bytes | None":
        """An answer to MPF, or the first piece of a frame."""
        lisy = self._lisy
        if lisy and (lisy.host_is_alive or not (self._in_frame or (byte == 0x24 and not lisy.pending))):
            return lisy.take(byte)
        if not self._link:
            if byte != 0x24:
                return None
            from backbox.link.frames import Decoder
            from backbox.link.responder import LONGEST_REQUEST

            self._link = self._responder(), Decoder(LONGEST_REQUEST)
        self._in_frame = byte != 0x0A
        if answer := self._link[0].take(self._link[1], byte):
            self.rest = answer
            return answer.pop(0)
        return None

    def forget(self) -> None:
        """Drops half a frame or command, once the line has gone quiet."""
        self._in_frame = False
        if self._lisy:
            self._lisy.pending = 0
