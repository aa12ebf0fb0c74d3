"""Host tools for Backbox. What this module exports is the public Python API; see docs/reference/api.md."""

from typing import TYPE_CHECKING

from backbox_host.common.errors import BackboxError, InputError
from backbox_host.common.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from backbox_host.simulation.cabinet import Cabinet
    from backbox_host.simulation.replaying import replay
else:
    __getattr__ = lazy_exports(__name__, Cabinet="simulation.cabinet", replay="simulation.replaying")

__all__ = ["BackboxError", "Cabinet", "InputError", "replay"]
