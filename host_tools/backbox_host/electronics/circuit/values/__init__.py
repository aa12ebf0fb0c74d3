"""The one set of values that is drawn, listed and simulated. docs/hardware/parts.md gives their sources."""

from backbox_host.electronics.circuit.values.accessories import *  # noqa: F403
from backbox_host.electronics.circuit.values.by_hand import *  # noqa: F403
from backbox_host.electronics.circuit.values.common import *  # noqa: F403
from backbox_host.electronics.circuit.values.logic import *  # noqa: F403
from backbox_host.electronics.circuit.values.matrix import *  # noqa: F403
from backbox_host.electronics.circuit.values.power import *  # noqa: F403
