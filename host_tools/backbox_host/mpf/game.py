"""Makes the `[game]` table."""

from backbox_host.machine.keys.game import SETTING_RANGES
from backbox_host.machine.model import DEVICE_KINDS
from backbox_host.machine.mpf_import.draft import Draft, UnfitError
from backbox_host.machine.mpf_import.entries import Source
from backbox_host.machine.mpf_import.job import Job

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def add_game(job: Job) -> None:
    source, draft = job.source, job.draft
    settings = source.settings("game")
    starts = draft.tagged(settings.text("start_game_switch_tag") or "start")
    given = {key: value for kind in DEVICE_KINDS.values() if starts for key, value in kind.game_from_mpf(job).items()}
    if "balls" not in given:
        lacks = "a trough" if starts else "a switch with the tag `start`"
        source.notes.add("left_out", "game", f"a game needs {lacks}, so the machine is a whitewood.")
        return
    tilt = source.settings("tilt")
    draft.claim("tilt", *draft.tagged(tilt.text("tilt_warning_switch_tag") or "tilt_warning"))
    game = {
        "start_button": starts[0],
        "balls": given["balls"],
        "balls_per_game": settings.whole("balls_per_game", 3, *SETTING_RANGES["balls_per_game"]),
        "max_players": settings.whole("max_players", 4, 1, 4),
        "free_play": True,
        "ball_save_s": 0,  # each of MPF's becomes a row of [ball_saves]
        **_ball_search(source),
        "tilt_warnings": tilt.whole("warnings_to_tilt", 3, 1, SETTING_RANGES["tilt_warnings"][1] + 1) - 1,
    }
    switches = {
        "slam_switch": draft.tagged(tilt.text("slam_tilt_switch_tag") or "slam_tilt"),
        "door_switch": draft.tagged("service_door_open"),
        "service_button": draft.tagged("service_enter"),
        "launch_button": [button] if (button := given.get("launch_button")) else [],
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


def _add_if_fit(source: Source, draft: Draft, key: str, value: object) -> None:
    try:
        draft.add_to_game({key: value})
    except UnfitError as error:
        source.notes.add("left_out", f"game.{key}", str(error))


def _ball_search(source: Source) -> dict[str, int]:
    """MPF's is off unless the config asks for it. A search can score, by knocking a target down."""
    fields = sorted(source.devices("playfields"), key=lambda entry: "default" not in entry.tags)
    given = fields[0].text("enable_ball_search") if fields else ""
    if given.lower() in ("", "none"):
        given = source.settings("mpf").text("default_ball_search") or "false"
    seconds = fields[0].whole("ball_search_timeout", 15, 5, 120, "s") if fields else 15
    if given.lower() in _NO:
        what = "ball search is off, as it is in MPF. With `ball_search = true`, Backbox shakes a stuck ball loose."
        source.notes.add("changed", "game", what)
        return {"ball_search": False, "ball_search_s": seconds}
    if given.lower() not in _YES:
        source.notes.add("widened", "game", "ball search is always on: enable_ball_search cannot be a condition.")
    return {"ball_search_s": seconds}
