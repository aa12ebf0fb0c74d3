"""The range that a winding's resistance lies in, from the samples of a pulse. docs/hardware/sensing.md has the method.

Currents and voltages are the ADC's counts, a scan apart, and a resistance is the one over the other.
"""

from math import exp, sqrt

from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

FIT_SAMPLES = const(9)  # 4.5 ms, before a plunger moves
WEAK = const(250)  # a smaller current is too little to show by itself how fast it rises
_SIGMAS = const(3)
_SLOWEST_WEAK_MS = const(5)  # the most L/R that a weak winding is taken to have
_SETTLED_SAMPLES = const(60)
_SETTLED = 0.8  # of its current, that such a winding has by then, though its plunger has only just gone in
_SLOWEST_MS = const(30)


def mean(values: "list[float] | list[int]") -> float:
    return sum(values) / len(values)


def both(one: float, other: float) -> float:
    """Two errors that have nothing to do with each other."""
    return sqrt(one * one + other * other)


def span(amps: "list[float]", rails: "list[float]", noise: float, zero: float) -> "tuple[float, float, float]":
    """The least, the fit and the most. `noise` is a sample's standard deviation, and `zero` how far all may be out.

    Over any stretch of time, volts = R * amps + L * the rise in amps. Two stretches give R, whatever L is.
    """
    third = min(len(amps), FIT_SAMPLES) // 3
    early, middle, late = (mean(amps[at : at + third]) for at in (0, third, 2 * third))
    doubt = _SIGMAS * noise / third**0.5
    slowest = exp(-third / SCANS_PER_MS / (_SLOWEST_WEAK_MS if late < WEAK else _SLOWEST_MS))
    volts, charge = _areas(rails, third), _areas(amps, third)

    def fit(share: float, sign: int) -> float:
        error = sign * both(zero * (1 - share), 0.75 * doubt * both(1, share))
        return (volts[1] - share * volts[0]) / max(charge[1] - share * charge[0] + error, 0.1)

    shares = _shares(middle - early, late - middle, doubt * doubt, slowest)
    least, most = min(fit(share, 1) for share in shares), max(fit(share, -1) for share in shares)
    tail = amps[len(amps) // 2 :]  # which cannot be above the settled current
    most = min(most, max(rails) / max(mean(tail) - both(zero, _SIGMAS * noise / len(tail) ** 0.5), 0.1))
    if len(amps) >= _SETTLED_SAMPLES and late < WEAK:
        tail = amps[-len(amps) // 4 :]
        least = max(
            least, _SETTLED * min(rails) / max(mean(tail) + both(zero, _SIGMAS * noise / len(tail) ** 0.5), 0.1)
        )
    share = min(max((late - middle) / max(middle - early, 1), 0), slowest, 0.8)
    return min(least, most), fit(share, 0), most


def _areas(values: "list[float]", third: int) -> "list[float]":
    """The mean level between the first third and the second, and between the second and the last."""
    steps = [(values[at] + values[at + 1]) / 2 for at in range(3 * third - 1)]
    return [sum(sum(steps[at : at + third]) for at in range(start, start + third)) / third**2 for start in (0, third)]


def _shares(first: float, second: float, variance: float, slowest: float) -> "tuple[float, float]":
    """The least and the most that the second rise may be of the first. They share a term: see Fieller's theorem."""
    a, b, c = first * first - 2 * variance, first * second + variance, second * second - 2 * variance
    if first <= 0 or a <= 0:
        return 0, slowest
    root = sqrt(max(b * b - a * c, 0))
    return min((b - root) / a, slowest), min((b + root) / a, slowest)


def least_from_rest(amps: "list[float]", volts: float, noise: float, zero: float) -> float:
    """For a weak winding whose pulse began at most a scan before the first sample, and so left the rail as it was.

    A slow winding has far to go, but must then have had little current early on.
    """
    half = len(amps) // 2
    early, late, doubt = mean(amps[:half]), mean(amps[-half:]), _SIGMAS * noise / half**0.5
    lag, least = float(_SLOWEST_WEAK_MS * SCANS_PER_MS), 0.0
    while lag > 1:
        reached = [1 - exp(-(at + 1) / lag) for at in range(len(amps))]
        share = mean(reached[:half]) / mean(reached[-half:])
        if early - share * late < both(doubt * both(1, share), zero * (1 - share)):
            break
        least = volts * mean(reached[-half:]) / (late + both(doubt, zero))  # it is quicker than this
        lag *= 0.9
    return least


def in_ohms(least: int, most: int) -> str:
    """A range of milliohms, as in "10.2-11.9", rounded outwards."""
    step = 100 if most < 30_000 else 1000 if most < 200_000 else 10_000
    low, high = least // step * step / 1000, -(-most // step) * step / 1000
    form = "%.1f" if step == 100 else "%.0f"
    return (form + "-" + form) % (low, high) if low else "under " + form % high
