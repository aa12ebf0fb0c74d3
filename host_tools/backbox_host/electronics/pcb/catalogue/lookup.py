"""From a value to its part."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.common import capacitor, resistor
from backbox_host.electronics.pcb.catalogue.kinds import Kind
from backbox_host.electronics.pcb.catalogue.logic import LOGIC_KINDS
from backbox_host.electronics.pcb.catalogue.matrix import MATRIX_KINDS
from backbox_host.electronics.pcb.catalogue.power import POWER_KINDS

_KINDS = POWER_KINDS | LOGIC_KINDS | MATRIX_KINDS


def kind_of(item: v.Device | v.Passive) -> Kind:
    if isinstance(item, v.Passive) and item not in _KINDS:
        return resistor(item) if item.unit == "Ω" else capacitor(item)
    kind = _KINDS[item]
    return kind._replace(value=kind.value or str(item))
