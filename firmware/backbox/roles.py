"""What the layers below may ask of the game, and of the devices that a machine has at most one of.

It is only for the type checker: a board never loads it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from backbox.tables import Measurement

    class GameRole(Protocol):
        """The members are `Any` because their classes lie in a layer above."""

        play: Any
        menu: Any
        rules: Any
        saved: Any
        settings: Any
        till: Any

        def takes_coins(self) -> bool: ...

    class SoundsRole(Protocol):
        """Each sound is a number. See features/sound_mixer.py."""

        listener: Callable[[int], object]
        effects: list[tuple[int, int]]
        music: int
        changed: bool
        music_track: int
        duck_db: int
        orders: list[int]
        quiet_db: bytes

        def quiet_db_of(self, track: int) -> int: ...
        def find(self, name: str) -> int: ...
        def play(self, sound: int, mode: object = None) -> None: ...
        def stop(self, sound: int) -> None: ...
        def volume(self) -> int: ...

    class SegmentsRole(Protocol):
        is_moving: bool

        def texts(self) -> list[str]: ...

    class DmdRole(Protocol):
        art: int
        names: bytes
        slides: Any
        slots: list[bytes]
        due: bytearray
        is_moving: bool

        def update(self, at: int) -> None: ...

    class SensingRole(Protocol):
        is_off: bool
        listeners: tuple[Callable[[Measurement, str], object], ...]

        def take(self, measurement: Measurement) -> None: ...
