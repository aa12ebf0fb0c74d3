"""The part that is ordered for each value of the circuit, with its symbol and footprint in KiCad's libraries."""

from backbox_host.electronics.pcb.catalogue.common import *  # noqa: F403
from backbox_host.electronics.pcb.catalogue.kinds import *  # noqa: F403
from backbox_host.electronics.pcb.catalogue.logic import *  # noqa: F403
from backbox_host.electronics.pcb.catalogue.lookup import *  # noqa: F403
from backbox_host.electronics.pcb.catalogue.matrix import *  # noqa: F403
from backbox_host.electronics.pcb.catalogue.power import *  # noqa: F403
