"""Writes sheets to a folder. A list of their hashes tells them from the builder's own files, and from edited ones."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing, unwritable

LIST_NAME = ".backbox-sheets"
_LIST_MARK = "# What `backbox wiring` wrote here, and may replace."


def write_sheets(sheets: Mapping[str, str], folder: Path) -> None:
    """Also removes the untouched sheets that the machine no longer has. If a file is in the way, nothing is written."""
    entries = {name: _entry(name, text.encode()) for name, text in sheets.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        known = _read_list(folder / LIST_NAME) | set(entries.values())
        names = {entry.partition("  ")[2] for entry in known}
        ours = {path.name for path in folder.iterdir() if path.name in names and _is_listed(path, known)}
        for name in sheets:
            if name not in ours and _is_taken(folder / name):
                raise _in_the_way(folder / name)
        _write_list(folder, known)  # first, so that a run that is cut off can be repeated
        for name, text in sheets.items():
            with replacing(folder / name) as file:
                file.write(text)
        for name in ours - set(sheets):
            (folder / name).unlink()
        _write_list(folder, entries.values())
    except OSError as error:
        raise unwritable(folder, error) from error


def _entry(name: str, content: bytes) -> str:
    """Line ends do not count, since git may change them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest() + "  " + name


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _is_listed(path: Path, entries: set[str]) -> bool:
    return _is_plain_file(path) and _entry(path.name, path.read_bytes()) in entries


def _in_the_way(path: Path) -> InputError:
    text = "`backbox wiring` did not make this, or it has been edited since. Move it away, or choose another folder."
    return InputError(located(path, None, text))


def _read_list(path: Path) -> set[str]:
    if not _is_taken(path):
        return set()
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines() if _is_plain_file(path) else []
    if lines[:1] != [_LIST_MARK]:
        raise _in_the_way(path)
    return set(lines[1:])


def _write_list(folder: Path, entries: Iterable[str]) -> None:
    with replacing(folder / LIST_NAME) as file:
        file.writelines(f"{line}\n" for line in (_LIST_MARK, *sorted(entries, key=lambda entry: entry[64:])))
