"""Moved to `simulation/kinds/flippers/`."""

from backbox_host.simulation.kinds.flippers.rig_drawing import draw

__all__ = ["draw"]
