"""A machine that is thrown away, on which the rules' `setup` is watched and their calls are tried."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

from backbox.game.error_location import is_of_the_rules
from backbox_host.common.following import following_calls
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.run import Run

UNKNOWN: Any = object()
_MOST_VISITS = 50  # that are kept of each function
_STAND_INS: dict[str, object] = {"int": 1, "Handler": bool}  # for an argument that is not literal, by its annotation


@dataclass(frozen=True)
class Visit:
    """A function of the rules, or a whole file, and its variables as it returned."""

    file: str
    name: str
    line: int
    variables: dict[str, object]


def is_api(value: object) -> bool:
    return type(value).__module__.startswith("backbox.")


class SetupDryRun:
    def __init__(self, machine: MachineFile) -> None:
        self.run = Run(machine)
        self._visits: dict[object, list[Visit]] = {}
        with following_calls(self._note):
            self.run.run_to(0)
        self.rules: Any = self.run.machine.game and self.run.machine.game.rules
        if self.rules:
            vars(self.rules)["run"] = lambda *_: None  # from here on, no handler is to run

    def _note(self, frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "return" and is_of_the_rules(code.co_filename):
            visits = self._visits.setdefault((code.co_filename, code), [])
            if len(visits) < _MOST_VISITS:
                visits.append(Visit(code.co_filename, code.co_name, code.co_firstlineno, dict(frame.f_locals)))

    def visits(self) -> Iterator[Visit]:
        for visits in self._visits.values():
            yield from visits

    def attempt(self, method: Callable[..., object], given: inspect.BoundArguments) -> object:
        """Calls the API with the arguments that are known. It raises only what those arguments are to blame for."""
        name, arguments = method.__name__, given.arguments
        if name in ("mode", "setting") or all(value is UNKNOWN for value in arguments.values()):
            return UNKNOWN  # the first two take a name for good, so a second call proves nothing
        guessed = [key for key, value in arguments.items() if value is UNKNOWN]
        for key in guessed:
            parameter = given.signature.parameters[key]
            if parameter.default is not parameter.empty:
                arguments[key] = parameter.default
            elif (annotation := getattr(parameter.annotation, "__name__", parameter.annotation)) in _STAND_INS:
                arguments[key] = _STAND_INS[annotation]
            elif name == "light" and self.run.file.lights:
                arguments[key] = next(iter(self.run.file.lights))
            else:
                return UNKNOWN
        try:
            if name == "wait_for":
                return self.rules.on(arguments["event"], bool) or UNKNOWN
            result = method(*given.args, **given.kwargs)
        except (ValueError, TypeError, AttributeError) as error:
            if guessed and not str(error).startswith("there is no "):
                return UNKNOWN
            raise
        except Exception:  # it depends on the moment, as a wait outside a sequence does
            return UNKNOWN
        return result if is_api(result) else UNKNOWN
