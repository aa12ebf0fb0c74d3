"""The events that rules and awards can listen for, beside the EVENTS of each kind of device."""

OF_A_SWITCH = ("hit", "released")
OF_A_MODE = ("started", "stopped")
OF_THE_GAME = (
    "coin",
    "started",
    "player_added",
    "ball_started",
    "ball_saved",
    "extra_ball",
    "multiball_started",
    "multiball_ended",
    "tilt_warning",
    "tilt",
    "slam",
    "ball_ended",
    "ending",
    "ended",
    "match",
    "replay",
    "high_score",
)
