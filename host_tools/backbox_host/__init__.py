"""Host tools for Backbox. What this module exports is the public Python API; see docs/reference/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from backbox_host.common.errors import BackboxError, InputError

if TYPE_CHECKING:
    from backbox_host.simulation.cabinet import Cabinet
    from backbox_host.simulation.replaying import replay

__all__ = ["BackboxError", "Cabinet", "InputError", "replay"]
_SLOW_TO_IMPORT = {"Cabinet": "cabinet", "replay": "replaying"}


def __getattr__(name: str) -> object:
    if name not in _SLOW_TO_IMPORT:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.simulation.{_SLOW_TO_IMPORT[name]}"), name)
