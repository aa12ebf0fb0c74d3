"""Moved to `simulation/kinds/flippers/`."""

from backbox_host.simulation.kinds.flippers.rig import run_rig

__all__ = ["run_rig"]
