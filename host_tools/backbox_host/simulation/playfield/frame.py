"""What the table looks like at one moment."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Frame:
    time_ms: int
    balls: dict[int, tuple[float, float]]  # by ball number; balls in the trough are left out
    bats_deg: tuple[float, ...]  # where each of the table's flippers points
    plates_turns: tuple[float, ...]  # each of the table's spinners; every half turn is upright
    switches: frozenset[str]  # active at any time since the frame before
    coils: frozenset[str]  # on at any time since the frame before
    lines: tuple[str, ...] = ()  # what the score display says
    lights: dict[str, str] = field(default_factory=dict)  # the lit ones, as "#rrggbb"
    levels: dict[int, int] = field(default_factory=dict)  # of each ball that is above the playfield (1) or below (-1)
    travels: dict[str, float] = field(default_factory=dict)  # how far each mechanism has moved, from 0 to 1
    states: dict[str, str] = field(default_factory=dict)  # of each mechanism and lock, in a word or two
    in_trough: int = 0
    segments: dict[str, str] = field(default_factory=dict)  # what each segment display says, a character to a digit
    reels: dict[str, str] = field(default_factory=dict)  # the digits that each row of reels really shows
    sounds_started: tuple[str, ...] = ()  # the effects since the frame before
    sounds: tuple[str, ...] = ()  # the effects that are playing
    music: str = ""
    duck_db: int = 0  # how far the music is turned down
    ringing: dict[str, int] = field(default_factory=dict)  # each chime or knocker just struck, with the time in ms
    dmd: str = ""  # the dot-matrix display's dots, as `pictures.dots.packed` gives them
