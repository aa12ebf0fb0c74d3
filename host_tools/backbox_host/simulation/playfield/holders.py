"""Moved to `simulation/kinds/kind.py`."""

from backbox_host.simulation.kinds.kind import holder_names

__all__ = ["holder_names"]
