"""The `backbox` command. Each module here is one subcommand, with an `add_arguments` and a `run`."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

from backbox.game.error_location import MODULES, SOURCE_NAME, is_of_the_rules
from backbox_host.common.errors import BackboxError, InputError

_COMMANDS = (
    "demo",
    "new",
    "check",
    "schema",
    "wiring",
    "sound-card",
    "replay",
    "sim",
    "test-board",
    "flash",
    "import-mpf",
    "status",
    "audits",
    "console",
    "monitor",
    "record",
    "doctor",
    "decode",
    "probe",
    "backup",
    "restore",
    "export-mpf",
    "rig",
    "bench",
)
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _parser(first_word: str = "") -> argparse.ArgumentParser:
    """Only the command that the first word names is imported: all of them take longer than a short replay."""
    parser = argparse.ArgumentParser(prog="backbox", description="Pinball on a Raspberry Pi Pico.")
    parser.add_argument("--version", action="version", version=_version() if first_word.startswith("--v") else "")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        file = Path(__file__).with_name(f"{name.replace('-', '_')}.py")
        summary = file.read_text("utf-8").split('"""')[1]  # its docstring
        command = commands.add_parser(name, help=summary, description=summary)
        if name == first_word:
            module = import_module(f"{__name__}.{file.stem}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(run=module.run)
    return parser


def _version() -> str:
    from importlib.metadata import version  # which is slow to import

    return f"backbox {version('backbox')}"


def _readable(message: str) -> str:
    """It may quote a board, or an emulated one."""
    if 'File "' not in message:
        return message
    from backbox_host.board.flashing import decoded  # which is slow to import

    return decoded(message)


@contextmanager
def _as_a_whole_process() -> Iterator[None]:
    """What is imported here lasts until the exit, so the collector need never look at it. It looks seldom after."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    yield
    gc.freeze()


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if arguments is None else arguments
    with _as_a_whole_process() if arguments is None else nullcontext():
        options = _parser(*words[:1]).parse_args(words)
    try:
        exit_status: int = options.run(options)
        sys.stdout.flush()
    except BackboxError as error:
        print(_readable(str(error)), file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt as interrupt:
        frames = traceback.extract_tb(interrupt.__traceback__)
        if own := [frame for frame in frames if is_of_the_rules(frame.filename)]:
            file = "the rules" if own[-1].filename == SOURCE_NAME else own[-1].filename.removeprefix(MODULES)
            print(f"Stopped in line {own[-1].lineno} of {file}. If it hung, look there for a loop.", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if error.errno == errno.EPIPE:  # as in `backbox replay ... | head`
            return 0
        print(f"The output could not be written ({error.strerror}). Free some space.", file=sys.stderr)
        return InputError.exit_status
    return exit_status
