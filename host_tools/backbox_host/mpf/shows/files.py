"""Puts the converted shows in the machine file, each with a file of its own."""

import json
import re
from typing import Any

from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import plain
from backbox_host.mpf.shows.library import Library, library_of
from backbox_host.mpf.shows.steps import Converted

_WIDTH = 120


def add_shows(job: Job, stem: str) -> dict[str, str]:
    """Returns the files' texts, by their paths from the machine file's folder. The draft needs them from then on."""
    library, notes = library_of(job), job.source.notes
    for name, show in library.converted.items():
        for why in show.left_out if name in library.inline and show.slides else ():
            notes.add("left_out", f"shows.{name}", why)
    for name, source in library.files.items():
        try:
            for why in library.show(name).left_out:
                notes.add("left_out", f"shows.{name}", why, source.name)
        except UnfitError as error:
            notes.add("left_out", f"shows.{name}", str(error), source.name)
    files: dict[str, str] = {}
    for theirs, show in sorted(library.converted.items()):
        path = f"{stem}_shows/{show.name.lower()}"
        while f"{path}.toml" in files:
            path += "_"
        files[f"{path}.toml"] = _text(theirs, show)
        job.draft.sections["shows"][show.name] = {"file": f"{path}.toml"}
    if library.is_used:
        _leave_the_lights_to_the_rules(job, library)
    return files


def _leave_the_lights_to_the_rules(job: Job, library: Library) -> None:
    """In MPF a light is dark until something sets it, where Backbox lights general illumination and runs a chase."""
    draft = job.draft
    lights, groups = draft.sections["lights"], draft.sections["light_groups"]
    for name in library.lights.named:
        for light in groups[name]["lights"] if name in groups else [name]:
            if lights[light].pop("gi", None):
                draft.comments[light] = draft.comments[light].partition(";")[0]
                job.source.notes.add(
                    "changed", "lights", "general illumination that a show or a mode sets starts dark."
                )


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [
            f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value[key])}" for key in value
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _text(theirs: str, show: Converted) -> str:
    lines = [f"# MPF's show {plain(theirs, 80)}."]
    lines += [f"# NOT CARRIED: {plain(why, 200)}" for why in show.left_out]
    lines += ["overlay = true", *[f"parameters = {_value(show.parameters)}"] * bool(show.parameters)]
    short = [f"  {_value(step)}," for step in show.steps]
    if max(map(len, short)) <= _WIDTH:
        return "\n".join([*lines, "steps = [", *short, "]", ""])
    for step in show.steps:
        lines += ["", "[[steps]]", *(f"{key} = {_value(value)}" for key, value in step.items() if key != "lights")]
        if "lights" in step:
            lines += ["[steps.lights]", *(_value({light: given})[2:-2] for light, given in step["lights"].items())]
    return "\n".join([*lines, ""])
