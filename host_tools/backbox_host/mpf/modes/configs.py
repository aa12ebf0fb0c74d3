"""Finds the config of each mode that a machine enables, and adds what MPF's own modes have unless told otherwise."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from backbox_host.machine.mpf_import.config import Config, YamlMap, words
from backbox_host.machine.mpf_import.job import Job
from backbox_host.mpf.folders import files_under
from backbox_host.mpf.includes import load_config

_OUTSIDE_A_GAME = {"game_mode": "false"}
_HOLDING_UP = {"use_wait_queue": "true"}
BUILT_IN: dict[str, dict[str, str]] = {
    "attract": {"priority": "10", "start_events": "game_ended, reset_complete", "stop_events": "game_start"}
    | _OUTSIDE_A_GAME,
    "game": {"priority": "20", "start_events": "game_start", "stop_events": "game_ended"} | _OUTSIDE_A_GAME,
    "bonus": {"priority": "500", "start_events": "ball_ending"} | _HOLDING_UP,
    "tilt": {"priority": "1000000", "start_events": "machine_reset_phase_3"} | _OUTSIDE_A_GAME,
    "match": {"priority": "1000", "start_events": "game_ending"} | _OUTSIDE_A_GAME | _HOLDING_UP,
    "credits": {"priority": "1000010", "start_events": "reset_complete"} | _OUTSIDE_A_GAME,
    "high_score": {"priority": "1500", "start_events": "game_ending, start_high_score"} | _OUTSIDE_A_GAME | _HOLDING_UP,
    "service": {"priority": "100000", "start_events": "reset_complete"} | _OUTSIDE_A_GAME,
}


class ModeConfig(NamedTuple):
    name: str
    folder: Path
    config: Config
    counts: dict[str, int]  # how many entries the builder wrote in each section


def mode_configs(job: Job) -> Iterator[ModeConfig]:
    listed = job.source.settings("modes")
    listed.dropped = True  # so that it is not reported as unread
    names = list(listed.value) if isinstance(listed.value, dict) else words(listed.value)
    if job.source.config.version < 6:
        names = [word for name in names for word in name.split()]
    files = _files(job.folder / "modes")
    for name in dict.fromkeys(["attract", "game", *names]):
        path = files.get(name) or files.get(name.lower())
        if not path and name not in BUILT_IN:
            text = f"there is no modes/{name}/config/{name}.yaml, so all of this mode is missing."
            job.source.notes.add("left_out", f"modes.{name}", text, listed.place)
            job.draft.unfinished += [f"the import found no config for the mode {name}"] * bool(job.draft.game and files)
            continue
        version = job.source.config.version
        config = Config(job.folder, version, YamlMap(), [])
        if path:
            config = load_config(path, job.source.notes, version, job.folder)
        counts = {
            key.lower(): len(keys.keys() - {"_overwrite"})
            for key, keys in config.sections.items()
            if isinstance(keys, dict)
        }
        own = config.sections.get("mode")
        settings = YamlMap()
        for key, value in (BUILT_IN.get(name, {}) | (own if isinstance(own, dict) else {})).items():
            if value is not None or key not in BUILT_IN.get(name, {}):
                settings.put(key, value, "")
        config.sections.put("mode", settings, config.sections.places.get("mode", ""))
        yield ModeConfig(name, path.parent.parent if path else job.folder / "modes" / name, config, counts)


def _files(modes: Path) -> dict[str, Path]:
    """By the mode's name, and again in lower case. Its folder may be inside others, and the least deep wins."""
    paths = [
        path
        for path in files_under(modes)
        if path.parent.name.lower() == "config"
        and path.name.lower() in (f"{path.parent.parent.name.lower()}.{end}" for end in ("yaml", "yml"))
    ]
    paths.sort(key=lambda path: (len(path.parts), path), reverse=True)
    return {path.stem.lower(): path for path in paths} | {path.parent.parent.name: path for path in paths}
