"""A machine with two rows and sounds, and an MPF config that uses both."""

from dataclasses import replace

from support.sample_machines import bench
from support.three_eras import rows_file

_ROWS = rows_file()
ROWS_UNDER_MPF = replace(
    bench(extra="[table]\nplunger = { at = [400, 900] }"),
    mode="lisy",
    segment_displays=_ROWS.segment_displays,
    sounds={name: replace(row, on=None, until=None) for name, row in _ROWS.sounds.items()},
)
WRITES_AND_PLAYS = """
segment_display_player: {reset_complete: {upper: {text: "Hello MPF"}, lower: {text: "1,234,560"}}}
event_player: {reset_complete: play_sound_theme}
"""
