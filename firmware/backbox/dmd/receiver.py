"""The display's end of the wire: it makes slots of the bytes that are written to it. See `packets.py`."""

from backbox.dmd import slots
from backbox.dmd.packets import HELLO, MORE, PACKET_BYTES, PIECE_BYTES, STATUS_BYTES, VERSION, checksum, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Receiver:
    """`put` is given each slot that has arrived whole. `status` is the answer to a read, once `feed` has had all."""

    def __init__(self, art_crc: int, put: "Callable[[int, bytes], object]") -> None:
        self._put = put
        self._unread = b""
        self._pieces = [b""] * slots.COUNT
        self.status = bytearray(bytes((VERSION, 0, 0)) + art_crc.to_bytes(4, "little") + bytes(STATUS_BYTES - 7))
        seal(self.status)

    def feed(self, written: "bytes | bytearray | memoryview") -> None:
        """The bytes may be cut anywhere. After a broken packet it finds the next by its checksum."""
        unread = self._unread + bytes(written)
        while len(unread) >= PACKET_BYTES:
            is_slot = unread[0] < slots.COUNT or unread[0] == HELLO
            if is_slot and checksum(unread[:14]) == unread[14] | unread[15] << 8:
                self._take(unread)
                unread = unread[PACKET_BYTES:]
            else:
                unread = unread[1:]
                self.status[1] = 0
                seal(self.status)
        self._unread = unread

    def _take(self, packet: bytes) -> None:
        slot, piece, length = packet[0], packet[1] >> 4, packet[1] & 15
        status = self.status
        if slot == HELLO:
            status[1], status[2] = 1, 0
            self._pieces = [b""] * slots.COUNT
        elif not piece or len(self._pieces[slot]) == piece * PIECE_BYTES:
            status[2] = status[2] + 1 & 0xFF
            data = (self._pieces[slot] if piece else b"") + packet[2 : 2 + min(length, PIECE_BYTES)]
            self._pieces[slot] = data if length == MORE else b""
            if length != MORE and _is_text(data):
                self._put(slot, data)
        else:
            status[1] = 0
        seal(status)


def _is_text(data: bytes) -> bool:
    """Lost packets can leave the pieces of two values joined, until the game sends the slot again."""
    try:
        str(data, "utf-8")
    except UnicodeError:
        return False
    return True
