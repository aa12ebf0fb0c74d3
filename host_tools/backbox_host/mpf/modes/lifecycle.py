"""The `mode:` section: what starts and stops a mode, and the code that it has."""

import re

from backbox_host.machine.mpf_import.config import YamlMap
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes import built_in
from backbox_host.mpf.modes.configs import BUILT_IN
from backbox_host.mpf.modes.texts import event_list, literal
from backbox_host.mpf.modes.writer import Writer, keywords

_MOST = 10**8


def prepare(out: Writer) -> None:
    code = out.settings.text("code")
    if found := re.fullmatch(r"(?:mpf\.modes\.)?(\w+)\.code\.\w+\.\w+", code):
        out.built_in = found[1] if found[1] in BUILT_IN or code.startswith("mpf.") else ""
    elif not code and out.mode in BUILT_IN:
        out.built_in = out.mode
    if out.built_in and not out.source.config.sections.get("mode_settings"):  # its carrier writes what the code does
        settings = YamlMap()
        settings.put("_overwrite", "true", "")
        out.source.config.sections.put("mode_settings", settings, "")


def begin(entry: Entry, out: Writer) -> None:
    for key in ("stop_on_ball_end", "asset_paths", "path"):  # MPF stops every game mode with the ball, and no other
        entry.get(key)
    has_code = bool(entry.text("code")) and out.built_in not in built_in.WRITERS
    settings: dict[str, object] = {} if out.game_mode else {"game_mode": False}
    for key in ("restart_on_next_ball", "use_wait_queue"):
        if entry.flag(key) and not (has_code and key == "use_wait_queue"):  # with no code, nothing would end the wait
            settings[key] = True
    for key in ("events_when_started", "events_when_stopped"):
        if events := event_list(entry.get(key)):
            settings[key] = tuple(events)
    more = keywords({key: literal(value) for key, value in settings.items()})
    out.line(f"mode = flow.mode({literal(out.mode)}, priority={out.priority}{more})")
    start = out.priority + _signed(entry, "start_priority")
    stop = 1 + _signed(entry, "stop_priority")
    for key, call, statement, priority, more in (
        ("start_events", "flow.on", "mode.start()", start, ""),
        ("stop_events", "mode.control", "mode.stop()", stop, ", early=True"),
    ):
        for event in event_list(entry.get(key)):
            try:
                out.listen(call, event, statement, priority, more=more)
            except UnfitError as error:
                out.skip(key, str(error))
    if has_code:
        out.skip("code", f"{entry.text('code')} is Python for MPF. Write what it does here.")


def _signed(entry: Entry, key: str) -> int:
    text = entry.text(key)
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,8}", text) else entry.whole(key, 0, -_MOST, _MOST)
