"""The keys of a machine file that turn a whitewood into a game."""

from dataclasses import field

from backbox.game.setting_table import definitions
from backbox_host.machine.keys.pricing import Pricing
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import (
    LAMP,
    Port,
    choice,
    colour,
    flag,
    names,
    reference,
    table,
    text,
    whole,
    wholes,
)

MAX_LEDS = 512
MOST_BALLS = 12
DOOR_BUTTONS = ("escape_button", "down_button", "up_button", "enter_button")
SETTING_RANGES = {name: (least, most) for name, least, most, _, _ in definitions()}


@record
class Light:
    led: int | None = field(default=None, metadata=whole(0, MAX_LEDS - 1))
    lamp: Port | None = field(default=None, metadata=LAMP)
    coil: str | None = field(default=None, metadata=reference("coils"))
    gi: bool = field(default=False, metadata=flag())
    count: int = field(default=1, metadata=whole(1, MAX_LEDS))
    colour: int = field(default=0xFFFFFF, metadata=colour())


@record
class Display:
    address: int = field(default=0x27, metadata=whole(0x08, 0x77))


@record
class SoundBoard:
    kind: str = field(default="wav_trigger", metadata=choice("wav_trigger", "dfplayer"))
    volume: int = field(default=7, metadata=whole(*SETTING_RANGES["volume"]))
    checksum: str = field(default="both", metadata=choice("both", "with", "without"))


@record
class Game:
    start_button: str = field(metadata=reference("switches"))
    rules: str = field(default="", metadata=text(200))
    balls: int | None = field(default=None, metadata=whole(1, MOST_BALLS))
    balls_per_game: int = field(default=3, metadata=whole(*SETTING_RANGES["balls_per_game"]))
    max_players: int = field(default=4, metadata=whole(1, 4))
    free_play: bool | None = field(default=None, metadata=flag())
    coins_per_credit: int = field(default=1, metadata=whole(*SETTING_RANGES["coins_per_credit"]))
    most_credits: int = field(default=99, metadata=whole(*SETTING_RANGES["most_credits"]))
    pricing: Pricing | None = field(default=None, metadata=table(Pricing))
    service_credit_switch: str | None = field(default=None, metadata=reference("switches"))
    ball_save_s: int = field(default=8, metadata=whole(*SETTING_RANGES["ball_save_s"]))
    ball_search: bool = field(default=True, metadata=flag())
    ball_search_s: int | None = field(default=None, metadata=whole(5, 120))
    tilt_warnings: int = field(default=2, metadata=whole(*SETTING_RANGES["tilt_warnings"]))
    match_percent: int = field(default=0, metadata=whole(*SETTING_RANGES["match_percent"]))
    replay_scores: tuple[int, ...] = field(default=(), metadata=wholes(1, SETTING_RANGES["replay_"][1], 8))
    replay_extra_ball: bool = field(default=False, metadata=flag())
    most_extra_balls: int = field(default=99, metadata=whole(*SETTING_RANGES["most_extra_balls"]))
    tournament: bool = field(default=False, metadata=flag())
    attract_sound: bool = field(default=True, metadata=flag())
    outlanes: tuple[str, ...] = field(default=(), metadata=names("switches"))
    initials: bool = field(default=True, metadata=flag())
    instant_tilt_switches: tuple[str, ...] = field(default=(), metadata=names("switches"))
    slam_switch: str | None = field(default=None, metadata=reference("switches"))
    door_switch: str | None = field(default=None, metadata=reference("switches"))
    service_button: str | None = field(default=None, metadata=reference("switches"))
    escape_button: str | None = field(default=None, metadata=reference("switches"))
    down_button: str | None = field(default=None, metadata=reference("switches"))
    up_button: str | None = field(default=None, metadata=reference("switches"))
    enter_button: str | None = field(default=None, metadata=reference("switches"))
    launch_button: str | None = field(default=None, metadata=reference("switches"))
    knocker: str | None = field(default=None, metadata=reference("coils"))
    shoot_again_light: str | None = field(default=None, metadata=reference("lights"))

    @property
    def door_buttons(self) -> dict[str, str]:
        """Those of the four that the machine has, by key."""
        return {key: name for key in DOOR_BUTTONS if (name := getattr(self, key))}
