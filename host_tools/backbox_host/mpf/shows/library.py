"""All the shows of an MPF machine, which share one set of names wherever they are written."""

import os
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from backbox_host.common.errors import InputError
from backbox_host.common.text_files import read_text
from backbox_host.machine.keys.show_steps import DEEPEST
from backbox_host.machine.keys.values import shown
from backbox_host.machine.model import LIMITS
from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.sounds import sound_named
from backbox_host.mpf.colours import Colours
from backbox_host.mpf.folders import files_under
from backbox_host.mpf.shows.built_in import BUILT_IN
from backbox_host.mpf.shows.lights import LightNames, fade_ms
from backbox_host.mpf.shows.steps import Converted, StepConverter
from backbox_host.mpf.yaml_file import parse_yaml

_MAX_BYTES = 2_000_000
_NAME = re.compile(r"[\w -]{1,200}", re.ASCII)


def library_of(job: Job) -> "Library":
    """One for each import, which its draft keeps."""
    kept = vars(job.draft)
    if "shows" not in kept:
        kept["shows"] = Library(job)
    library: Library = kept["shows"]
    return library


class Library:
    """A show is converted when it is first asked for."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.colours, self.lights = Colours(job.source), LightNames(job)
        self.files = _show_files(job)
        self.inline: dict[str, Entry] = {}
        self.pools: dict[str, Entry] = {}
        self.converted: dict[str, Converted] = {}
        self.is_used = False  # whether the rules play a show or set a light
        self._failed: dict[str, str] = {}
        self._open: list[str] = []  # those that are being converted, each inside the one before
        self._entry = Entry(job.source, "shows", "", None, "")

    def value(self, role: str, text: str) -> Any:
        """What MPF's text is here, for each of the roles that it can have in a step."""
        if role == "light":
            return self.lights.of(text)
        if role == "colour":
            return self.colours.spelled(text)
        if role == "fade":
            return fade_ms(text)
        if role == "coil":
            return self._job.draft.need("coils", text)
        if role == "sound":
            return sound_named(self._job, text, self._entry)
        if not _NAME.fullmatch(text):
            raise UnfitError(f"{shown(text)} is no name.")
        return text

    def show(self, name: str) -> Converted:
        if name not in self.converted and name not in self._failed:
            if name in self._open:
                raise UnfitError(f"the show {shown(name)} plays itself.")
            self._open.append(name)
            try:
                self.converted[name] = self._convert(name)
            except UnfitError as error:
                self._failed[name] = str(error)
            self._open.pop()
        if name in self._failed:
            raise UnfitError(f"the show {shown(name)} is left out: {self._failed[name]}")
        if self._open and self.converted[name].depth >= DEEPEST:
            raise UnfitError(f"shows cannot be inside one another over {DEEPEST} deep.")
        return self.converted[name]

    def _convert(self, name: str) -> Converted:
        if len(self.converted) + len(self._open) >= LIMITS["shows"]:
            raise UnfitError(f"a machine has at most {LIMITS['shows']} shows.")
        steps, draft = self._steps(name), self._job.draft
        show = Converted(draft.free_name(name))
        draft.origins[show.name] = self._entry
        StepConverter(self, show).convert(steps)
        return show

    def _steps(self, name: str) -> Any:
        if name in self.inline:
            return self.inline[name].value
        if name in self.files:
            return _read_steps(self.files[name])
        if name in BUILT_IN:
            return BUILT_IN[name]
        raise UnfitError("a pool cannot be played here." if name in self.pools else "there is no such show.")


def _read_steps(path: Path) -> Any:
    try:
        text = re.sub(r"(?m)^(---|\.\.\.)([ \t]+(#.*)?)?$", "", read_text(path, _MAX_BYTES))
        first, _, rest = text.partition("\n")
        keyed = f"steps:\n{rest if first.startswith('#') else text}"  # as a rule, each line keeps its number
        return parse_yaml(keyed, path, path.name)[0].get("steps")
    except InputError as error:
        raise UnfitError(str(error).removeprefix(f"{path.parent}{os.sep}")) from None


def _show_files(job: Job) -> dict[str, Path]:
    """Those of the machine, and of each mode that it enables."""
    listed = job.source.settings("modes").value
    names = list(listed) if isinstance(listed, dict) else words(listed)
    modes = {"attract", "game", *(word for name in names for word in (name.lower(), *name.lower().split()))}
    paths = list(files_under(job.folder / "shows"))
    for path in files_under(job.folder / "modes"):
        folders = path.relative_to(job.folder).parts[:-1]
        paths += [path] * any(mode.lower() in modes and inner == "shows" for mode, inner in pairwise(folders))
    return {path.stem: path for path in paths if path.suffix == ".yaml" and path.name[0] not in ".~"}
