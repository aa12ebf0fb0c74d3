"""How a winding heats and cools, worked out for the gate's account.

docs/hardware/heat.md has the sources and the reasoning.
"""

import math
from dataclasses import dataclass, replace
from functools import cache

from backbox.reflex.header import SCANS_PER_MS
from backbox_host.machine.coil_uses import duties_of
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.keys.coils import MIN_HOLD_DUTY
from backbox_host.machine.kinds.device import CoilUse, Duty
from backbox_host.machine.model import DEFAULT_VOLTS, MachineFile
from backbox_host.machine.wiring import FlipperWindings

AIR_C = 30
LIMIT_C = 130  # insulation class B
POWER_WINDING_OHMS = 4
HOLD_WINDING_OHMS = 130

_COPPER_J_PER_G_K = 0.385
_COPPER_GAIN_PER_K = 0.0039  # of its resistance at 20 C
_MARGIN = 0.99  # for the account's whole numbers, and its cooling in steps

# A flipper's power winding is the reference. Surface and L/R both go as the square of a coil's length.
_FLIPPER_G = 160
_FLIPPER_K_PER_W = 8
_FLIPPER_LAG_S = 0.00115  # L/R when cold, with no plunger inside
_COPPER_G = ((5, 130), (15, 90), (math.inf, 55))  # up to so many ohms: AE-23-800, AE-26-1200, AE-30-2000
_MOST_POWER_WINDING_OHMS = 15
_SLOW_WINDING = 1.2  # of its limit, which is 150 C: the most that it settles at, on its own and always on
_RATED_SHARE = 0.7  # of its limit, at which a winding that is rated to stay on is taken to settle

_LONGEST_PWM_SCANS = 25  # a held bat starts to buzz below about 80 Hz
_SOLID_SCANS = 40  # a solid hold pays for its heat in steps this long
SCANS_PER_S = 1000 * SCANS_PER_MS


def _resistance_gain(celsius: float) -> float:
    return 1 + _COPPER_GAIN_PER_K * (celsius - 20)


@dataclass(frozen=True)
class Winding:
    ohms: float
    volts: float
    grams: float

    @property
    def _area(self) -> float:
        return math.pow(self.grams / _FLIPPER_G, 2 / 3)

    @property
    def cooling_s(self) -> float:
        """The time in which it loses 63% of its heat."""
        return self.grams * _COPPER_J_PER_G_K * _FLIPPER_K_PER_W / self._area

    @property
    def henries(self) -> float:
        """With no plunger inside."""
        return _FLIPPER_LAG_S * self._area * self.ohms

    @property
    def full_power_s(self) -> float:
        """How long it takes to reach LIMIT_C from AIR_C, with no cooling. It draws less as it warms."""
        mean_ohms = self.ohms * _resistance_gain((AIR_C + LIMIT_C) / 2)
        return _MARGIN * self.grams * _COPPER_J_PER_G_K * (LIMIT_C - AIR_C) * mean_ohms / self.volts**2

    def heating_s(self, high_s: float, low_s: float) -> float:
        """The time at full power that heats it as much as one PWM period, whose current its inductance holds back."""
        if not low_s:
            return high_s
        lag_s = self.henries / self.ohms / _resistance_gain(LIMIT_C)
        rise, fall = math.exp(-high_s / lag_s), math.exp(-low_s / lag_s)
        first_current = (1 - rise) * fall / (1 - rise * fall)  # as a share of the full current
        return high_s - (1 - first_current) * lag_s * (1 - rise)

    def held_share(self, duty: float) -> float:
        """The share of full power that it takes in a hold. It does not depend on its ohms."""
        high_s, low_s = (scans / SCANS_PER_S for scans in pwm_scans(duty))
        return self.heating_s(high_s, low_s) / (high_s + low_s)

    def settles_at(self, duty: float) -> float:
        """The share of its limit that an endless hold takes it to."""
        return self.held_share(duty) * self.cooling_s / self.full_power_s

    def longest_hold_s(self, duty: float) -> float:
        """How long a hold takes to bring it from cold to its limit."""
        return -self.cooling_s * math.log1p(-1 / share) if (share := self.settles_at(duty)) > 1 else math.inf


@cache
def pwm_scans(duty: float) -> tuple[int, int]:
    """High and low scans of the shortest period that comes closest to `duty` without passing it."""
    if duty in (0, 1):
        return _SOLID_SCANS * int(duty), 0
    periods = range(2, max(_LONGEST_PWM_SCANS, math.ceil(1 / duty)) + 1)
    period = max(periods, key=lambda period: int(duty * period + 1e-9) / period)
    high = min(int(duty * period + 1e-9), period - 1)
    return high, period - high


def winding_of(machine: MachineFile, name: str, uses: list[CoilUse] | None = None) -> Winding:
    """As the file states it, or else the worst that its job allows."""
    coil, duties = machine.coils[name], duties_of(machine, name, uses)
    volts = coil.volts or machine.supply_volts
    in_flipper = bool(duties & {Duty.FLIP, Duty.HOLD})
    if coil.ohms:
        is_large = in_flipper or (coil.continuous and coil.ohms > _MOST_POWER_WINDING_OHMS)
        return Winding(coil.ohms, volts, coil.winding_g or (_FLIPPER_G if is_large else usual_grams(coil.ohms)))
    is_weak = bool(duties) and duties <= {Duty.HOLD, Duty.RUN}
    grams = _FLIPPER_G if in_flipper else usual_grams(HOLD_WINDING_OHMS if is_weak else POWER_WINDING_OHMS)
    # A coil for a lower supply has fewer ohms, and takes as much.
    worst = Winding(POWER_WINDING_OHMS, max(volts, DEFAULT_VOLTS), coil.winding_g or grams)
    duty = max(coil.hold_duty, MIN_HOLD_DUTY) if coil.hold_duty else 1
    if coil.continuous:
        return replace(worst, ohms=worst.ohms * max(1, worst.settles_at(duty) / _RATED_SHARE))
    if is_weak:  # one that is held by PWM may be stronger by as much
        return replace(worst, ohms=max(worst.ohms, HOLD_WINDING_OHMS * worst.held_share(duty)))
    return worst


def windings_on_the_bobbin(machine: MachineFile, name: str) -> list[str]:
    """They warm each other, and so they all pay into the first one's account."""
    pairs = ([row.coil, row.hold_coil] for row in wiring_of(machine, FlipperWindings).values() if row.hold_coil)
    return next((pair for pair in pairs if name in pair), [name])


def share_that_counts(machine: MachineFile, name: str, uses: list[CoilUse] | None = None) -> float:
    """Of a winding's own rise. A true hold winding warms so slowly that its heat spreads through the whole coil."""
    winding, together = winding_of(machine, name, uses), windings_on_the_bobbin(machine, name)
    if name == together[0] or winding.settles_at(1) > _SLOW_WINDING:
        return 1
    grams = sum(winding_of(machine, each, uses).grams for each in together)
    return math.pow(winding.grams / grams, 2 / 3)  # as its surface


def usual_grams(ohms: float) -> float:
    return next(grams for most_ohms, grams in _COPPER_G if ohms <= most_ohms)
