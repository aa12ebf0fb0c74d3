"""Opens this computer's own pins, or a USB adapter's, as inputs. The only importer of Blinka."""

import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any, NamedTuple

from backbox_host.common.errors import BackboxError, InputError
from backbox_host.machine.keys.values import shown, suggest

_ADAPTERS = "Use a Raspberry Pi, or plug in an FT232H or MCP2221 and set BLINKA_FT232H=1 or BLINKA_MCP2221=1."
_NO_ADAPTER = f"No adapter with pins was found. {_ADAPTERS}"


class Pins(NamedTuple):
    adapter: str
    read: Callable[[], list[bool]]  # whether each pin is high
    without_pull_up: list[str]


@contextmanager
def input_pins(names: Sequence[str]) -> Iterator[Pins]:
    board, digitalio = _import_blinka()
    known = {name: pin for name, pin in vars(board).items() if hasattr(pin, "id") and not name.startswith("_")}
    if not known:  # Blinka takes any Linux PC for a board
        raise InputError(_NO_ADAPTER)
    adapter = str(board.board_id)
    chosen = _choose(names, known, adapter)
    with ExitStack() as stack:
        inputs, without_pull_up = [], []
        for name, pin in zip(names, chosen, strict=True):
            try:
                line = digitalio.DigitalInOut(pin)  # which makes it an input
                stack.callback(_release, line)
                try:
                    line.pull = digitalio.Pull.UP
                except (NotImplementedError, AttributeError):  # an adapter without pull-ups may lack the very name
                    without_pull_up.append(name)
            except Exception as error:  # each of Blinka's drivers has errors of its own
                remedy = "Check that you may use it, and that no other program does."
                raise BackboxError(f"Pin {name} cannot be opened: {_gist(error)}. {remedy}") from error
            inputs.append(line)

        def read() -> list[bool]:
            try:
                return [line.value for line in inputs]
            except Exception as error:
                raise BackboxError(f"{adapter} stopped answering: {_gist(error)}. Check its cable.") from error

        yield Pins(adapter, read, without_pull_up)


def _import_blinka() -> tuple[Any, Any]:
    try:
        importlib.import_module("adafruit_blinka")
    except ImportError as error:
        raise InputError("`backbox probe` needs Blinka. In a clone, run: pip install '.[probe]'") from error
    try:
        with redirect_stdout(sys.stderr):
            return importlib.import_module("board"), importlib.import_module("digitalio")
    except NotImplementedError as error:
        raise InputError(_NO_ADAPTER) from error
    except ImportError as error:
        if error.name == "board":
            raise InputError(_NO_ADAPTER) from error
        package = "gpiod" if "gpiod" in str(error) else "hidapi" if error.name == "hid" else error.name or _gist(error)
        raise InputError(f"This adapter needs {package}. In a clone, run: pip install '.[probe]' {package}") from error
    except Exception as error:
        raise InputError(f"No adapter could be opened: {_gist(error)}. {_ADAPTERS}") from error


def _choose(names: Sequence[str], known: dict[str, Any], adapter: str) -> list[Any]:
    spellings = {name.lower(): name for name in known}
    chosen: list[Any] = []
    for name in names:
        if name.lower() not in spellings:
            raise InputError(f"{adapter} has no pin {shown(name)}. {suggest(name, known)}")
        pin = known[spellings[name.lower()]]
        if any(pin.id == other.id for other in chosen):
            raise InputError(f"Pin {name} is given twice. Give each switch a pin of its own.")
        chosen.append(pin)
    return chosen


def _release(line: Any) -> None:
    with suppress(Exception):  # the adapter may have been unplugged
        line.deinit()


def _gist(error: Exception) -> str:
    return " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
