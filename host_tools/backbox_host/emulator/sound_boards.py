"""A WAV Trigger and a DFPlayer Mini on the emulated chip's UART, as their makers' libraries say that they listen.

The emulator's UART hands over whole bytes at once, so their time on the wire is worked out here.
"""

import struct

from backbox_host.emulator.chip import EmulatedChip

_UART_OF_PIN = {0: 0, 12: 0, 16: 0, 28: 0, 4: 1, 8: 1, 20: 1}


class SoundBoard:
    """`started` has each track as it starts. `violations` describes whatever a real board would not have understood."""

    BAUD: int

    def __init__(self, chip: EmulatedChip, pin: int) -> None:
        self.violations: list[str] = []
        self.started: list[int] = []
        self.looping: set[int] = set()
        self.volume: int | None = None
        self._chip = chip
        self._message = bytearray()
        self._wire_free_us = 0.0
        chip.send("uart_pin", _UART_OF_PIN[pin], pin)
        chip.send("listen", f"uart{_UART_OF_PIN[pin]}", chip.listener(self._take))

    def _take(self, byte: int, is_on_pin: bool, baud: int | None, bits: int) -> None:
        now_us, byte_us = self._chip.now_us, 1e7 / self.BAUD
        if not is_on_pin:
            self.violations.append("a byte that never reached the pin")
        if not baud or abs(baud / self.BAUD - 1) > 0.02 or bits != 8:
            self.violations.append(f"{baud} baud, with {bits} bits")
        self._wire_free_us = max(self._wire_free_us, now_us) + byte_us
        if self._wire_free_us - now_us > 33 * byte_us:
            self.violations.append("a byte more than the FIFO holds")
        self._message.append(byte)
        if self._obey(bytes(self._message)):
            self._message.clear()

    def _obey(self, message: bytes) -> bool:
        """Says whether the message is whole."""
        raise NotImplementedError


class WavTrigger(SoundBoard):
    BAUD = 57_600

    def __init__(self, chip: EmulatedChip, pin: int) -> None:
        super().__init__(chip, pin)
        self.playing: list[int] = []  # it knows no lengths, so an effect stays until it is stopped
        self.gains_db: dict[int, int] = {}

    def _obey(self, message: bytes) -> bool:
        if len(message) < 3 or len(message) < message[2]:
            return False
        code, data = (message[3], message[4:-1]) if message[:2] + message[-1:] == b"\xf0\xaa\x55" else (0, b"")
        match code, len(data):
            case 3, 3:
                self._control(*struct.unpack("<BH", data))
            case 4, 0:
                self.playing, self.looping = [], set()
            case 5, 2:
                (self.volume,) = struct.unpack("<h", data)
            case (8, 4) | (10, 7):
                track, self.gains_db[track] = struct.unpack_from("<Hh", data)
            case _:
                self.violations.append(message.hex())
        return True

    def _control(self, action: int, track: int) -> None:
        if action == 1:
            self.playing.append(track)
            self.started.append(track)
        elif action == 4:
            self.playing = [each for each in self.playing if each != track]
            self.looping.discard(track)
        elif action == 5 and track in self.playing:
            self.looping.add(track)
        else:
            self.violations.append(f"action {action} on track {track}")


class DfPlayer(SoundBoard):
    """One that obeys only messages with a checksum. It passes over the others."""

    BAUD = 9600
    LENGTHS: tuple[int, ...] = (10,)
    START_US = 0  # until a track has begun, it cannot be looped or interrupted by an advert
    _track = 0
    _obeyed_us = _begins_us = -1e9

    def _obey(self, message: bytes) -> bool:
        if len(message) < 10 and message[7:] != b"\xef":  # no checksum begins with that
            return False
        head, code, answer, data = struct.unpack_from(">3sBBH", message)
        is_sound = len(message) == 8 or (sum(message[1:7]) + int.from_bytes(message[7:9], "big")) % 0x10000 == 0
        if (head, answer, is_sound, message[-1]) != (b"\x7e\xff\x06", 0, True, 0xEF):
            self.violations.append(message.hex())
        if self._wire_free_us - self._obeyed_us < 20_000:
            self.violations.append("under 10 ms between two messages")
        self._obeyed_us = self._wire_free_us
        if len(message) in self.LENGTHS:
            self._do(code, data)
        return True

    def _do(self, code: int, data: int) -> None:
        if code == 0x06 and data <= 30:
            self.volume = data
        elif code in (0x12, 0x16):
            self._track, self.looping, self._begins_us = data, set(), self._obeyed_us + self.START_US
            self.started += [data] * bool(data)
        elif code in (0x13, 0x19) and self._obeyed_us < self._begins_us:
            pass
        elif code == 0x13 and self._track:
            self.started.append(data)
        elif code == 0x19:
            self.looping = set() if data else {self._track}
        elif code != 0x15:
            self.violations.append(f"command {code:#x} with {data}")


class SlowClone(DfPlayer):
    """An MH2024K-16SS that obeys only messages with no checksum, and takes a second to begin a track."""

    LENGTHS = (8,)
    START_US = 1_000_000
