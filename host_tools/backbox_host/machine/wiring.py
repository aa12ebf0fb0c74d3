"""The circuits that a device can need beyond its switches and coils. `electronics` draws each, and lists its parts."""

from typing import NamedTuple


class FlipperWindings(NamedTuple):
    button: str
    coil: str
    hold_coil: str | None  # None if one winding does both jobs
    eos: str | None


class RelayContact(NamedTuple):
    coil: str
    follows: str  # "flippers" or "coins"


class ReelRow(NamedTuple):
    """The coils, the zero switches and the values go from left to right."""

    player: int
    coils: tuple[str, ...]
    switches: tuple[str, ...]
    values: list[int]  # what a step of each reel is worth
    chimes: dict[str, str] | None = None  # the coil that rings for a value


class SegmentModule(NamedTuple):
    """An HT16K33 with its digits, on the display's I2C pins."""

    address: int
    shows: str
    digits: int = 6
    segments: int = 7
    positions: tuple[int, ...] = ()


class PinSignal(NamedTuple):
    """A wire from one of the board's pins to a device with a supply of its own."""

    gpio: int
    noun: str  # as in "the servo's signal"


class SoundTrack(NamedTuple):
    """A track on the card of the machine's sound board."""

    track: int
    file: str  # empty if the builder puts it on the card
    music: bool


Wiring = FlipperWindings | RelayContact | ReelRow | SegmentModule | PinSignal | SoundTrack
