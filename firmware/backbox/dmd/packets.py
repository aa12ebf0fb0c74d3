"""How slots cross the I2C bus, at 100 kHz. The game's board is the controller. `receiver.py` is the display's end.

Each write is one packet of PACKET_BYTES, which is what the controller's FIFO holds:

    0        the slot, or HELLO
    1        the piece's number in the high four bits; in the low four, its length if it is the last, or else MORE
    2 to 13  the piece
    14, 15   the checksum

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

from backbox.viper import const, micropython
from backbox.viper import ptr32 as ptr8

ADDRESS = const(0x42)
VERSION = const(1)
PACKET_BYTES = const(16)
PIECE_BYTES = const(12)
STATUS_BYTES = const(9)
HELLO = const(0x7F)
MORE = const(15)


@micropython.viper
def checksum(message: object, length: int) -> int:
    """CRC-16/CCITT-FALSE. Over a whole message, with its own checksum, it is 0."""
    data = ptr8(message)
    crc = 0xFFFF
    for at in range(length):
        mixed = crc >> 8 ^ data[at]
        mixed ^= mixed >> 4
        crc = (crc << 8 ^ mixed << 12 ^ mixed << 5 ^ mixed) & 0xFFFF
    return crc


def seal(message: bytearray) -> None:
    crc = checksum(message, len(message) - 2)
    message[-2], message[-1] = crc >> 8, crc & 0xFF


def pack(packet: bytearray, slot: int, data: bytes, piece: int) -> bool:
    """Fills the packet, and says whether it is the slot's last."""
    start = piece * PIECE_BYTES
    left = len(data) - start
    packet[0], packet[1] = slot, piece << 4 | (MORE if left > PIECE_BYTES else left)
    for at in range(PIECE_BYTES):
        packet[2 + at] = data[start + at] if at < left else 0
    seal(packet)
    return left <= PIECE_BYTES
