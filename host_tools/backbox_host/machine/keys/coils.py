"""The keys of a coil."""

from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import OUTPUT, Port, flag, number, text

LONG_PULSE_MS = 100  # a few such in a row take an unknown winding to its heat limit
LONGEST_HOLD_S = 30  # of a coil that is not rated to stay on
MAX_PULSE_MS = 255
MIN_HOLD_DUTY = 0.01
VOLTS = number(3, 100)
_BURNS = "a longer pulse burns the winding; to keep a coil on, give it a hold_duty"
PULSE_MS = number(0.5, MAX_PULSE_MS, _BURNS)


@record
class Coil:
    output: Port = field(metadata=OUTPUT)
    pulse_ms: float = field(default=10, metadata=PULSE_MS)
    max_pulse_ms: float | None = field(default=None, metadata=PULSE_MS)
    hold_duty: float = field(default=0, metadata=number(0, 1, "it is a fraction, so 10% is 0.1"))
    rest_ms: float | None = field(default=None, metadata=number(1, 10_000))
    heat_ms: float | None = field(default=None, metadata=number(1, 10_000))
    cool_duty: float | None = field(default=None, metadata=number(0.01, 0.25, "no coil sheds heat faster"))
    ohms: float | None = field(default=None, metadata=number(0.5, 100_000, "measure the winding cold, unplugged"))
    continuous: bool = field(default=False, metadata=flag())
    volts: float | None = field(default=None, metadata=VOLTS)
    winding_g: float | None = field(default=None, metadata=number(5, 2000, "it is the grams of copper"))
    max_hold_s: float | None = field(default=None, metadata=number(0.01, 3600))
    wire: str = field(default="", metadata=text())
