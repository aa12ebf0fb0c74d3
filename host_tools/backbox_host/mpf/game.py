"""Makes the `[game]` table."""

from backbox_host.machine.mpf_import.draft import Draft, UnfitError
from backbox_host.machine.mpf_import.entries import Source

_AT_BALL_START = {"ball_starting", "ball_started", "mode_base_started"}
_MOST_BALLS = 12


def add_game(source: Source, draft: Draft) -> None:
    settings = source.settings("game")
    starts = draft.tagged(settings.text("start_game_switch_tag") or "start")
    homes = [row for row in draft.sections["ball_devices"].values() if row["kind"] in ("trough", "outhole")]
    if not (starts and homes):
        lacks = "a trough" if starts else "a switch with the tag `start`"
        source.notes.add("left_out", "game", f"a game needs {lacks}, so the machine is a whitewood.")
        return
    room = min(sum(row.get("capacity") or len(row["switches"]) for row in homes), _MOST_BALLS)
    tilt = source.settings("tilt")
    draft.claim("tilt", *draft.tagged(tilt.text("tilt_warning_switch_tag") or "tilt_warning"))
    game = {
        "start_button": starts[0],
        "balls": source.settings("machine").whole("balls_installed", room, 1, room),
        "balls_per_game": settings.whole("balls_per_game", 3, 1, 9),
        "max_players": settings.whole("max_players", 4, 1, 4),
        "free_play": True,
        "ball_save_s": _ball_save_s(source),
        "ball_search_s": _ball_search_s(source),
        "tilt_warnings": tilt.whole("warnings_to_tilt", 3, 1, 10) - 1,
    }
    switches = {
        "slam_switch": draft.tagged(tilt.text("slam_tilt_switch_tag") or "slam_tilt"),
        "door_switch": draft.tagged("service_door_open"),
        "service_button": draft.tagged("service_enter"),
        "launch_button": _launch_buttons(source, draft),
    }
    try:
        draft.add_to_game(game)
    except UnfitError as error:
        source.notes.add("left_out", "game", f"the machine is a whitewood: {error}")
        return
    for key, found in switches.items():
        if found:
            _add_if_fit(source, draft, key, found[0])
    at_once = draft.tagged(tilt.text("tilt_switch_tag") or "tilt")
    if at_once := [name for name in at_once if name != draft.game.get("slam_switch")]:
        draft.claim("tilt", *at_once)
        _add_if_fit(source, draft, "instant_tilt_switches", at_once)
    for name in switches["slam_switch"][1:]:
        draft.origins[name].note("changed", "a game has one slam_switch. Wire this one in parallel with that.")
    draft.claim("button", starts[0], *(found[0] for found in switches.values() if found))
    for name in draft.tagged("service_door_closed"):
        draft.origins[name].note("changed", "it is no door_switch, which must be active while the door is open.")


def _add_if_fit(source: Source, draft: Draft, key: str, value: object) -> None:
    try:
        draft.add_to_game({key: value})
    except UnfitError as error:
        source.notes.add("left_out", f"game.{key}", str(error))


def _ball_save_s(source: Source) -> int:
    seconds = 0
    for entry in source.devices("ball_saves"):
        if not seconds and _AT_BALL_START & set(entry.words("enable_events")):
            seconds = entry.whole("active_time", 0, 0, 30, "s")
        else:
            entry.drop("a game has one ball save, at the start of a ball.")
    return seconds


def _ball_search_s(source: Source) -> int:
    fields = sorted(source.devices("playfields"), key=lambda entry: "default" not in entry.tags)
    if not (fields and fields[0].flag("enable_ball_search")):
        what = "ball search is on, and works kickers, ejects, resets and mechanisms. `ball_search = false` stops it."
        source.notes.add("widened", "game", what)
    return fields[0].whole("ball_search_timeout", 15, 5, 120, "s") if fields else 15


def _launch_buttons(source: Source, draft: Draft) -> list[str]:
    """From the plunger's event, or from an autofire on its coil."""
    for name, row in draft.sections["ball_devices"].items():
        if row["kind"] == "plunger" and "coil" in row:
            plunger = draft.origins[name]
            event = plunger.text("player_controlled_eject_event")
            names = draft.tagged(event.removeprefix("sw_")) + draft.tagged(plunger.text("player_controlled_eject_tag"))
            old_names = [event.removesuffix("_active").removesuffix("_inactive")]
            for entry in source.devices("autofire_coils"):
                if draft.find("coils", entry.text("coil")) == row["coil"]:
                    old_names.append(entry.text("switch"))
            names += filter(None, (draft.find("switches", old_name) for old_name in old_names))
            if event and not names:
                plunger.note("changed", f"no switch posts {event}, so the game has no launch_button.")
            return names
    return []
