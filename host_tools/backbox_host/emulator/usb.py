"""The host's end of the emulated chip's USB serial port."""

from collections.abc import Callable


class UsbSerial:
    """Bytes to and from the chip."""

    def __init__(self, send: Callable[..., None]) -> None:
        self.received = bytearray()
        self._send = send

    @property
    def text(self) -> str:
        return self.received.decode(errors="replace")

    def send(self, data: bytes) -> None:
        self._send("usb_send", data.hex())

    def stop_reading(self) -> None:
        """From now on no packet from the chip is ever acknowledged, as with a host whose program has hung."""
        self._send("usb_stop_reading")
