"""Replaces the files on a board in an order that is safe to cut off.

main.py is put aside first and comes back last, by one atomic rename. In between, the board boots to an idle prompt and
drives no pin, so it never runs a mixture of two versions.
"""

import itertools
import re
from collections.abc import Callable, Mapping

from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.filesystem import FOLDER, Entry, Filesystem
from backbox_host.board.flashing.repl import BoardError, LinkError
from backbox_host.common.errors import BackboxError

# Beside main.py: littlefs needs two writes to rename across folders, and a cut between them can hide other files.
_STAGED_MAIN = "backbox-main.new"
_NO_SPACE = re.compile(r"OSError: (\[Errno )?28\b")
_MAKE_ROOM = "Remove files of your own from it, for example with `mpremote ls` and `mpremote rm`"
_UNFINISHED = "The board stays idle, with its coils off, until a flash completes."


def update(board: Filesystem, files: Mapping[str, bytes], say: Callable[[str], None]) -> list[str]:
    """Makes the board hold `files`, and returns the paths that had to be written."""
    found = board.scan(_roots(files))
    names = board.top_names()
    for name in names:
        if name.endswith(".py") and name.removesuffix(".py") + ".mpy" in files:
            say(f"Warning: the board will import its own {name} instead of the flashed one. Remove it from the board.")

    folders = board_paths.folders_of(files)
    wanted = {path: Entry.of(content) for path, content in files.items()} | dict.fromkeys(folders, FOLDER)
    outdated = {
        path: entry
        for path, entry in found.items()
        if entry != wanted.get(path) and path != board_paths.MAIN and (path in files or board_paths.is_ours(path))
    }
    if not outdated and wanted.items() <= found.items():
        return []
    changed = {path: files[path] for path in files if found.get(path) != wanted[path]}
    copied = sorted(changed)
    written = {_STAGED_MAIN if path == board_paths.MAIN else path: content for path, content in changed.items()}
    size = sum(len(files[path]) for path in copied)
    _check_room(board, size, [*outdated.values(), found.get(board_paths.MAIN, FOLDER)])

    try:
        if board_paths.MAIN not in changed:
            board.rename(board_paths.MAIN, _STAGED_MAIN)
        elif board_paths.MAIN in found:
            _retire_main(board, found[board_paths.MAIN], names, say)
        say(f"Copying {len(copied)} of {len(files)} files ({size / 1000:.1f} kB)")
        board.remove(outdated)
        board.make_folders(folder for folder in folders if found.get(folder) != FOLDER)
        board.write(written)
        say("Verifying")
        _verify(board, changed)
        board.rename(_STAGED_MAIN, board_paths.MAIN)
    except LinkError as error:
        raise LinkError(f"{error} The flash is unfinished: the board holds a whole firmware or stays idle.") from error
    except BoardError as error:
        if _NO_SPACE.match(error.reason):
            raise BackboxError(f"the board's filesystem is full. {_MAKE_ROOM}. {_UNFINISHED}") from error
        raise
    return copied


def _roots(files: Mapping[str, bytes]) -> set[str]:
    return {path.split("/")[0] for path in files} | {*board_paths.OPTIONAL, _STAGED_MAIN}


def _check_room(board: Filesystem, needed_bytes: int, removed: list[Entry]) -> None:
    """Refuses, while the old firmware is still whole, a copy that cannot possibly fit."""
    block_bytes, free_bytes = board.space()
    room_bytes = free_bytes + sum(-(-entry.size // block_bytes) * block_bytes for entry in removed)
    if needed_bytes > room_bytes:
        raise BackboxError(
            f"the board's filesystem is full: the new files need {needed_bytes / 1000:.1f} kB and there is room for "
            f"{room_bytes / 1000:.1f} kB. {_MAKE_ROOM}. Nothing was changed."
        )


def _retire_main(board: Filesystem, main: Entry, names: list[str], say: Callable[[str], None]) -> None:
    if board.starts_with(board_paths.MAIN, board_paths.MAIN_MARK):
        board.remove({board_paths.MAIN: main})
        return
    backups = (f"{board_paths.MAIN}.bak{number if number > 1 else ''}" for number in itertools.count(1))
    backup = next(name for name in backups if name not in names)
    board.rename(board_paths.MAIN, backup)
    say(f"Kept the board's own {board_paths.MAIN} as {backup}")


def _verify(board: Filesystem, files: Mapping[str, bytes]) -> None:
    found = board.scan(_STAGED_MAIN if path == board_paths.MAIN else path for path in files)
    for path, content in files.items():
        if found.get(_STAGED_MAIN if path == board_paths.MAIN else path) != Entry.of(content):
            raise BackboxError(
                f"{path} reads back wrong from the board. Flash again; if it repeats, try another board. {_UNFINISHED}"
            )
