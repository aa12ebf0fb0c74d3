"""The slides that the machine file gets, and their pictures' files."""

import re

from backbox_host.machine.dmd.converted import stored_bytes
from backbox_host.machine.keys.dmd import MOST_SLIDES
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.slides.designs import Design
from backbox_host.mpf.slides.pictures import Layer, file_of

_LONGEST_NAME = 24  # the game's board keeps every name in its heap
_MOST_BYTES = 1_000_000  # of pictures, which leaves a Pico's flash room for the rest


class Catalogue:
    def __init__(self) -> None:
        self._rows: dict[str, Row] = {}
        self._names: dict[tuple[str, str], str] = {}  # by MPF's name and the row
        self._files: dict[bytes, str] = {}
        self._bytes = 0

    def add(self, theirs: str, design: Design, transition: Row) -> str:
        """Returns its name here. One of MPF's gets several if it is played in several forms."""
        stem = re.sub(r"[^a-z0-9_]+|_(slide|widget)$", "_", theirs.lower()).strip("_")[:_LONGEST_NAME].strip("_")
        stem = stem if stem[:1].isalpha() else f"slide_{stem}"
        widgets = list(design.widgets)
        if layer := design.picture:
            file = self._file("strip" if design.anchor == "bottom" else stem, layer)
            widgets.insert(0, {"picture" if len(layer.frames) == 1 else "animation": file, "anchor": design.anchor})
        row = ({} if design.is_opaque else {"opaque": False}) | transition | {"widgets": widgets}
        if (key := (theirs, repr(row))) not in self._names:
            if len(self._rows) >= MOST_SLIDES:
                raise UnfitError(f"a machine has at most {MOST_SLIDES} slides.")
            self._names[key] = name = _free(stem, "", set(self._rows))
            self._rows[name] = row
        return self._names[key]

    def _file(self, stem: str, layer: Layer) -> str:
        if (content := file_of(layer)) not in self._files:
            size = stored_bytes(content, moves=len(layer.frames) > 1)
            if self._bytes + size > _MOST_BYTES:
                raise UnfitError("the pictures before it have filled the display's flash.")
            self._bytes += size
            self._files[content] = _free(stem, ".png" if len(layer.frames) == 1 else ".gif", set(self._files.values()))
        return self._files[content]

    def used_by(self, code: str, folder: str) -> tuple[dict[str, Row], dict[str, bytes]]:
        """The rows of the slides that these rules name, and their files, which are to be in `folder`."""
        named = set(re.findall(r"\.slide\(\s*['\"](\w+)", code))
        contents = {name: content for content, name in self._files.items()}
        rows, files = {}, {}
        for name, row in self._rows.items():
            if name in named:
                first, *others = row["widgets"]
                for sort in first.keys() & {"picture", "animation"}:
                    files[f"{folder}/{first[sort]}"] = contents[first[sort]]
                    first = first | {sort: f"{folder}/{first[sort]}"}
                rows[name] = row | {"widgets": [first, *others]}
        return rows, files


def _free(stem: str, ending: str, taken: set[str]) -> str:
    names = (f"{stem}_{count}{ending}" if count > 1 else stem + ending for count in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
