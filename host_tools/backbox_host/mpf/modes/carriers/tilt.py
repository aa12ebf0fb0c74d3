"""The tilt mode's settings. The machine file takes most of them."""

from backbox_host.machine.keys.game import SETTING_RANGES
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import event_list
from backbox_host.mpf.modes.writer import Writer

ORDER = 11
SETTINGS = True
_TAGS = {"tilt_warning_switch_tag": "tilt_warning", "tilt_switch_tag": "tilt", "slam_tilt_switch_tag": "slam_tilt"}


def carry(entry: Entry, out: Writer) -> None:
    draft = out.job.draft
    if out.mode and out.built_in != "tilt":
        raise UnfitError("these are for code that is not carried.")
    if entry.has("warnings_to_tilt"):
        warnings = out.job.source.variable("settings", entry.text("warnings_to_tilt").removeprefix("settings."))
        most = SETTING_RANGES["tilt_warnings"][1] + 1
        given = min(int(warnings), most) if warnings.isdecimal() else entry.whole("warnings_to_tilt", 3, 1, most)
        draft.game["tilt_warnings"] = max(given - 1, 0)
    for key, usual in _TAGS.items():
        if out.mode and (tag := entry.text(key)) not in ("", usual):
            out.skip(key, f"give the switches with the tag {tag} that job in the machine file.")
    if [key for key in ("multiple_hit_window", "settle_time") if entry.get(key)]:
        out.remark("hits of the bob within 300 ms count as one, and the next ball comes 5 s after a tilt.")
    entry.get("tilt_warnings_player_var")
    if event_list(entry.get("reset_warnings_events")) not in ([], ["ball_will_end"], ["ball_ended"], ["ball_ending"]):
        out.skip("reset_warnings_events", "the warnings are forgotten with each ball.")
    for event in event_list(entry.get("tilt_events")):
        out.listen("mode.on", event, "game.tilt()")
