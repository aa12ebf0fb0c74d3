"""Sends each servo its pulse, 50 times a second, by the chip's PWM. `Outputs.cut` forces these pins low as well."""

from machine import PWM, Pin

from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.tables import Compiled

_HZ = const(50)


class Servos:
    @boot_only
    def __init__(self, pins: "list[int]", servos: "list[Any]") -> None:
        self._servos = servos
        self._signals = [PWM(Pin(pin), freq=_HZ, duty_ns=0) for pin in pins]
        self._sent_us = [0] * len(pins)

    def is_up_to_date(self) -> bool:
        return True  # it is asked only once the outputs have been cut

    def service(self) -> int:
        """The PWM takes a new width at the end of its period, so no pulse is of a width between the two."""
        for at in range(len(self._servos)):
            pulse_us = self._servos[at].pulse_us
            if pulse_us != self._sent_us[at]:
                self._sent_us[at] = pulse_us
                self._signals[at].duty_ns(1000 * pulse_us)
        return FAR


@boot_only
def build(table: "Compiled", parts: "Parts") -> Servos:
    return Servos(table["board"]["servos"], [parts.device(row["name"]) for row in table["servos"]])
