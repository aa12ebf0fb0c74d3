"""How slots cross the I2C bus, at 100 kHz. The game's board is the controller. `receiver.py` is the display's end.

Each write is one packet of PACKET_BYTES, which is what the controller's FIFO holds:

    0        the slot, or HELLO
    1        the piece's number in the high four bits; in the low four, its length if it is the last, or else MORE
    2 to 13  the piece
    14, 15   the checksum: the low two bytes of the crc32 of the rest, low byte first

A slot's pieces come in order, and other slots' may come between them. Piece 0 starts the slot afresh.

Each read is the display's status, of STATUS_BYTES. Every version keeps its length, its first byte and its checksum.

    0        VERSION
    1        1 if it has had a HELLO since it started, and nothing broken since that, or else 0
    2        how many good packets it has had since that HELLO, modulo 256
    3 to 6   the crc32 of its art file, low byte first, or 0 if it has none
    7, 8     the checksum

The game reads it a few times a second. If bytes 1 and 2 are not what it expects, it sends HELLO and every slot again.
The display may hold the clock low, but a transfer that takes over 50 ms is given up.
"""

from binascii import crc32
from struct import pack_into

from backbox.viper import const

ADDRESS = const(0x42)
VERSION = const(1)
PACKET_BYTES = const(16)
PIECE_BYTES = const(12)
STATUS_BYTES = const(9)
HELLO = const(0x7F)
MORE = const(15)


def checksum(message: "bytes | bytearray") -> int:
    return int(crc32(message)) & 0xFFFF


def seal(message: bytearray) -> None:
    pack_into("<H", message, len(message) - 2, checksum(message[:-2]))


def pack(packet: bytearray, slot: int, data: bytes, piece: int) -> bool:
    """Fills the packet, and says whether it is the slot's last. It makes little garbage, since a game sends many."""
    at = piece * PIECE_BYTES
    left = len(data) - at
    length = MORE if left > PIECE_BYTES else left
    pack_into("BB12s", packet, 0, slot, piece << 4 | length, data[at : at + PIECE_BYTES])
    seal(packet)
    return left <= PIECE_BYTES
