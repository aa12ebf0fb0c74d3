"""Finds a machine's first config file, and merges in those that it includes as MPF does."""

import os
import re
from pathlib import Path

from backbox_host.common.errors import InputError, located
from backbox_host.common.text_files import read_text
from backbox_host.machine.mpf_import.config import Config, YamlMap, words
from backbox_host.machine.mpf_import.notes import Notes
from backbox_host.mpf.yaml_file import MAX_VALUES, odd_space_lines, parse_yaml

_MAX_FILE_BYTES = 1_000_000
_MAX_TOTAL_CHARS = 4_000_000
_MAX_INCLUDES = 500
_MAX_DEPTH = 30
_VERSION = re.compile(r"^[ \t]*#[ \t]*config_version[ \t]*=[ \t]*([0-9]{1,9})", re.MULTILINE | re.IGNORECASE)


def _yaml_file(path: Path) -> Path | None:
    return next((Path(name) for name in (f"{path}", f"{path}.yaml", f"{path}.yml") if os.path.isfile(name)), None)


def _included(folder: Path, value: object) -> list[str]:
    """A name with spaces that is no file's may be a list of files."""
    names = []
    for name in words(value):
        is_list = not _yaml_file(folder / name) and any(_yaml_file(folder / part) for part in name.split())
        names += name.split() if is_list else [name]
    return names


def find_config(folder: Path, name: str | None) -> Path:
    if not os.path.exists(folder):
        raise InputError(located(folder, None, "no such folder. Name the machine folder, which has config/ in it."))
    if not folder.is_dir():
        if name:
            raise InputError(located(folder, None, "this is a file already. Leave --config out, or name a folder."))
        return folder
    for place in (folder / "config", folder, *([Path()] if name else [])):
        if found := _yaml_file(place / (name or "config")):
            return found
    what = f"there is no {name or 'config.yaml'} here or in config/. Name the machine's first file with --config."
    raise InputError(located(folder, None, what))


def load_config(path: Path, notes: Notes, version: int = 0, folder: Path | None = None) -> Config:
    """A mode's config has its machine's `version`, and its places are named from the machine's `folder`."""
    text = read_text(path, _MAX_FILE_BYTES)
    loader = _Loader(folder or path.parent, notes)
    sections = loader.load(path, text, ())
    if version:
        return Config(path, version, sections, loader.files)
    if not (header := _VERSION.search(text)):
        what = "it does not say which version it is, and hold powers depend on that. Start it with #config_version=N."
        raise InputError(located(path, 1, what))
    if not 4 <= (version := int(header[1])) <= 6:
        line = text.count("\n", 0, header.start()) + 1
        raise InputError(located(path, line, f"config version {version} cannot be imported. Migrate it to 4, 5 or 6."))
    return Config(path, version, sections, loader.files)


class _Loader:
    def __init__(self, folder: Path, notes: Notes) -> None:
        self._folder, self._notes = folder, notes
        self._chars = self._values = 0
        self.files: list[Path] = []

    def load(self, path: Path, text: str, parents: tuple[Path, ...]) -> YamlMap:
        self.files.append(path)
        self._chars += len(text)
        label = Path(os.path.relpath(path, self._folder)).as_posix()
        sections, values = parse_yaml(text, path, label)
        self._values += values
        too_big = self._chars > _MAX_TOTAL_CHARS or self._values > MAX_VALUES
        if too_big or len(self.files) > _MAX_INCLUDES or len(parents) > _MAX_DEPTH:
            raise InputError(located(path, None, "the includes are too many, too deep or too big. Include fewer."))
        parents = (*parents, path.resolve())
        place = sections.places.get("config", "")
        for line in odd_space_lines(text)[:1]:
            what = "it has no-break spaces, which are read as plain ones."
            self._notes.add("changed", f"the file {label}", what, f"{label}:{line}")
        for name in _included(path.parent, sections.pop("config", None)):
            included = _yaml_file(path.parent / name.replace("\\", "/"))
            if included is None:
                self._notes.add("left_out", f"config.{name}", "there is no such file, so all of it is missing.", place)
            elif included.resolve() in parents:
                self._notes.add("changed", f"config.{name}", "the includes go in a circle, which is cut here.", place)
            else:
                sections = _merged(sections, self.load(included, read_text(included, _MAX_FILE_BYTES), parents))
        return sections


def _merged(base: YamlMap, over: YamlMap, depth: int = 0) -> YamlMap:
    """The included file wins, and lists are joined. Neither is changed, since aliases share their tables."""
    result = YamlMap()
    result.update(base)
    result.places.update(base.places)
    for key, value in over.items():
        old = result.get(key)
        if isinstance(value, YamlMap) and "_delete" in value:
            result.pop(key, None)
        elif (
            isinstance(value, YamlMap) and isinstance(old, YamlMap) and "_overwrite" not in value and depth < _MAX_DEPTH
        ):
            result[key] = _merged(old, value, depth + 1)
        elif isinstance(value, list) and isinstance(old, list):
            result[key] = old + value
        elif value is not None:
            result.put(key, value, over.places[key])
    return result
