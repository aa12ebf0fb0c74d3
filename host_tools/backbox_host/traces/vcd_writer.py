"""Writes switch and coil timelines as a VCD, for a waveform viewer."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from backbox_host.common.output_file import replacing, unwritable
from backbox_host.traces.vcd_header import COIL_SCOPE, SWITCH_SCOPE, WRITER_NAME, escaped

if TYPE_CHECKING:
    from vcd.writer import Variable


class VcdWriter:
    """A context manager that streams pin levels to `path`: a closed switch is low, and a coil that is on is high.

    Switch and coil changes share one timeline, so together they must come in time order.
    """

    def __init__(
        self, path: str | Path, switches: Sequence[str], coils: Sequence[str], *, closed_at_rest: Collection[str] = ()
    ) -> None:
        self._path = Path(path)
        self._rest_levels = {name: int(name not in closed_at_rest) for name in switches}
        self._coil_names = coils

    def __enter__(self) -> Self:
        from vcd.writer import VCDWriter  # slow to load, and most replays write no VCD

        with ExitStack() as stack:
            file = stack.enter_context(replacing(self._path))
            self._vcd = VCDWriter(file, timescale="1 us", date="", version=WRITER_NAME)
            self._switches = {name: self._wire(SWITCH_SCOPE, name, level) for name, level in self._rest_levels.items()}
            self._coils = {name: self._wire(COIL_SCOPE, name, 0) for name in self._coil_names}
            try:
                self._vcd.flush()  # closes $dumpvars on the rest levels, so that an edge at time 0 stays an edge
            except OSError as error:
                raise unwritable(self._path, error) from error
            self._stack = stack.pop_all()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._stack.__exit__(kind, error, traceback)

    def switch(self, time_us: int, name: str, closed: bool) -> None:
        self._change(self._switches[name], time_us, 0 if closed else 1)

    def coil(self, time_us: int, name: str, on: bool) -> None:
        self._change(self._coils[name], time_us, 1 if on else 0)

    def _wire(self, scope: str, name: str, level: int) -> "Variable[Any]":
        return self._vcd.register_var(scope, escaped(name), "wire", size=1, init=level)

    def _change(self, wire: "Variable[Any]", time_us: int, level: int) -> None:
        try:
            self._vcd.change(wire, time_us, level)
        except OSError as error:
            raise unwritable(self._path, error) from error
