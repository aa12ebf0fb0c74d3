"""Writes a board's files to a folder on the host."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.board_roles import DISPLAY, role_of
from backbox_host.common.errors import InputError


def write_to_dir(files: Mapping[str, bytes], folder: Path) -> None:
    """Writes `files` under `folder` and removes what an earlier run left. Refuses to replace a file of the user's."""
    try:
        foreign = next(_foreign(files, folder), None)
        if foreign is not None:
            raise InputError(f"{foreign} was not written by `backbox flash`. Choose an empty or new folder.")
        role = role_of(entry.name for entry in folder.glob("*"))
        if role and (role == DISPLAY) != (role_of(files) == DISPLAY):
            raise InputError(f"{folder} holds the files of a {role}'s board. Give each board a folder of its own.")
        _remove_stale(files, folder)
        # main.py marks the folder as ours, so it goes first: an interrupted run can then be repeated.
        for path in sorted(files, key=lambda path: path != board_paths.MAIN):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(files[path])
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}. Choose another folder.") from error


def _foreign(files: Mapping[str, bytes], folder: Path) -> Iterator[Path]:
    """The user's files that stand where ours go."""
    main = folder / board_paths.MAIN
    marked = main.is_file() and main.read_bytes().startswith(board_paths.MAIN_MARK)
    for name in sorted({path.split("/")[0] for path in files} | {*board_paths.OPTIONAL}):
        if (folder / name).is_symlink() or (not marked and (folder / name).exists()):
            yield folder / name
    for entry in _in_our_folders(folder):
        hidden = entry.name.startswith(".")  # file managers leave these
        if entry.is_symlink() or not (entry.is_dir() or entry.suffix == ".mpy" or hidden):
            yield entry


def _in_our_folders(folder: Path) -> list[Path]:
    return sorted(
        entry for name in (board_paths.PACKAGE, board_paths.RULES_MODULES) for entry in (folder / name).rglob("*")
    )


def _remove_stale(files: Mapping[str, bytes], folder: Path) -> None:
    for entry in [*reversed(_in_our_folders(folder)), *(folder / name for name in board_paths.OPTIONAL)]:
        if entry.is_dir():
            if not any(entry.iterdir()):
                entry.rmdir()
        elif not entry.name.startswith(".") and entry.relative_to(folder).as_posix() not in files:
            entry.unlink(missing_ok=True)
