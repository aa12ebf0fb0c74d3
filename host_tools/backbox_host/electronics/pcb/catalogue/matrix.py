"""The parts of the matrix and lamp boards."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    Kind,
)

MATRIX_KINDS: dict[v.Device | v.Passive, Kind] = {}
