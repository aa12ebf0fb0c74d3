"""Host tools for Backbox. What this module exports is the public Python API; see docs/reference/api.md."""

from backbox_host.common.errors import BackboxError, InputError
from backbox_host.simulation.cabinet import Cabinet
from backbox_host.simulation.replaying import replay

__all__ = ["BackboxError", "Cabinet", "InputError", "replay"]
