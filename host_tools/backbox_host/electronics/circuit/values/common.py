"""What a value is, and those that every part of the circuit uses."""

from dataclasses import dataclass

_PREFIXES = {"Ω": ((1e3, "k"), (1, ""), (1e-3, "m")), "F": ((1e-6, "µ"), (1e-9, "n"), (1e-12, "p"))}


@dataclass(frozen=True)
class Passive:
    """A resistor or capacitor, of any maker."""

    size: float
    unit: str
    rating: str = ""

    def __str__(self) -> str:
        scale, prefix = next(step for step in _PREFIXES[self.unit] if self.size >= step[0])
        return f"{self.size / scale:g} {prefix}{self.unit} {self.rating}".strip()


@dataclass(frozen=True)
class Device:
    """Anything else. Where any maker's will do, it has no number."""

    number: str
    value: str

    def __str__(self) -> str:
        return self.number or self.value


ARRAY = "array of 4"
DECOUPLING = Passive(100e-9, "F")
PICO = Device("Raspberry Pi Pico", "or Pico 2")
