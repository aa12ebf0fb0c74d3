"""The groups of parts that repeat, on one board or on several."""

from backbox_host.electronics.pcb.cells.common import *  # noqa: F403
from backbox_host.electronics.pcb.cells.lamps import *  # noqa: F403
from backbox_host.electronics.pcb.cells.logic import *  # noqa: F403
from backbox_host.electronics.pcb.cells.power import *  # noqa: F403
from backbox_host.electronics.pcb.cells.ribbons import *  # noqa: F403
