"""Measures each lone pulse, and lets a winding's resistance correct its heat. docs/hardware/sensing.md has the method.

All that is judged is a measurement, so a replay that is given the same ones finds the same faults. The code for
anything out of the ordinary is loaded only when that comes.
"""

from backbox.coils.ohms import FIT_SAMPLES, WEAK, both, least_from_rest, mean, span
from backbox.core.device import Device
from backbox.loading import boot_only, load
from backbox.reflex import events
from backbox.reflex.gate import ACCOUNT, COIL_WORDS, COOLING, HEAT, HEAT_LIMIT, HIGH_HEAT, LONGEST, PULSE_HEAT
from backbox.reflex.header import COILS, METER
from backbox.reflex.meter import (
    CAPTURE,
    CAPTURED,
    COLD,
    COUNT,
    FULL_SCALE,
    IDLE,
    LATEST,
    LOAD,
    MARGIN,
    MILLIOHMS,
    MOST,
    NO_CURRENT,
    OTHERS,
    OWN_MILLIVOLTS,
    PULSED,
    ROW_WORDS,
    ROWS,
    SAMPLES,
    TRIPPED,
    UNMEASURED,
    USUAL,
    WINDING,
)
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.parts import Parts
    from backbox.tables import Measurement, SensingRow

_WEAK = const(100)  # counts. Below this the noise is too much for a fit, or for telling heat.
_NOISE = const(3)
_ZERO_ERROR = 0.125  # of the noise: the zero is the mean of 64 samples
_DRIVER_MILLIOHMS = const(100)  # a MOSFET, a fuse and the shunt are measured with the winding


class Sensing(Device):
    TEST = "MEASURE COILS"
    diagnosis: "Any" = None
    self_test: "Any" = None
    is_off = False
    _noise: float = _NOISE
    _zero = 0.0  # what NO_CURRENT leaves out, being whole
    listeners: "tuple[Callable[[Measurement, str], object], ...]" = ()  # given each measurement, and its verdict

    @boot_only
    def __init__(self, parts: "Parts", row: "SensingRow") -> None:
        self.parts, self.m = parts, parts.reflex.memory
        self.at = self.m[METER]
        self.count_ma, self.count_mv, self.supply_mv = row["count_ma"], row["count_mv"], row["supply_mv"]
        self.strokes, self.motors = row["strokes"], row["motors"]
        parts.sensing = self
        parts.reports[events.METERED] = self.heard

    @boot_only
    def start(self) -> None:
        """The samples are from before the heartbeat began. A replay has none."""
        currents, rails = self.samples()
        if currents:
            level, spread = mean(currents), max(currents) - min(currents)
            rail_mv = self.count_mv * mean(rails)
            if level > 40 * _NOISE or spread > 20 * _NOISE or 4 * rail_mv > self.supply_mv:
                self.take(("rest", (), int(level * self.count_ma), int(spread * self.count_ma), int(rail_mv)))
            self.m[self.at + NO_CURRENT] = round(level)
            self._zero = level - round(level)
            self._noise = max(_NOISE, mean([(each - level) ** 2 for each in currents]) ** 0.5)
            self.m[self.at + MARGIN] = max(self.m[self.at + MARGIN], int(spread) // 4)

    def samples(self) -> "tuple[list[float], list[float]]":
        """Currents and rail voltages, in counts."""
        m, at = self.m, self.at
        words = m[at + SAMPLES : at + SAMPLES + m[at + COUNT]]
        others = m[at + NO_CURRENT] + m[at + OTHERS]
        return [(word & 0xFFFF) - others for word in words], [word >> 16 for word in words]

    def diagnosed(self) -> "Any":
        if not self.diagnosis:
            self.diagnosis = load("backbox.coils.trips").Trips(self)
        return self.diagnosis

    def heard(self, _: int = 0) -> None:
        m, at = self.m, self.at
        if m[at + TRIPPED]:
            self.diagnosed().tripped()
        elif m[at + CAPTURE] == CAPTURED and not self.is_off:
            measurement = self._measure(m[at + PULSED])
            # With coil power on, no trip has written over the samples.
            if measurement and self.parts.supply.has_power():
                self.take(measurement)
            m[at + CAPTURE] = IDLE

    def _measure(self, coil: int) -> "Measurement | None":
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        amps, rails, pulses = self.self_test.pooled(coil, *self.samples()) if self.self_test else self.samples() + (1,)
        start_mv, end_mv = rails[0] * self.count_mv, (rails[-1] + rails[-2]) * self.count_mv / 2
        half = len(amps) // 2
        amps = [each - self._zero for each in amps]
        late, doubt = mean(amps[half:]), 3.3 * self._noise * both((half * pulses) ** -0.5, _ZERO_ERROR)
        faintest = min(0.15 + 0.025 * len(amps), 0.6) * m[row + USUAL]  # of a slow, hot winding on a low supply
        least = min(m[row + USUAL] / 5, 4 * _NOISE if m[row + MILLIOHMS] else 2 * _NOISE)
        flows = late > least + m[self.at + OTHERS] / 2
        if m[row + LOAD] == UNMEASURED or (late < doubt if flows else late > faintest - doubt):
            return None  # a few samples of a weak coil may be mostly noise
        if m[row + OWN_MILLIVOLTS]:
            rails = [m[row + OWN_MILLIVOLTS] / self.count_mv] * len(amps)
        low, milliohms, high = self._milliohms(amps, rails, pulses, late) if flows else (0, 0, 0)
        return "pulse", (coil,), milliohms, int(late * self.count_ma), int(start_mv), int(end_mv), low, high

    def _milliohms(self, amps: "list[float]", rails: "list[float]", pulses: int, late: float) -> "tuple[int, int, int]":
        """The least, the likeliest and the most. With too little to go on, the likeliest is given as the most."""
        m, at, noise = self.m, self.at, self._noise / pulses**0.5
        zero = 3 * _ZERO_ERROR * self._noise + m[at + OTHERS] / 2
        least, likeliest, most = span(amps, rails, noise, zero)
        if pulses > 1 and late < WEAK:
            least = min(max(least, least_from_rest(amps, min(rails), noise, zero)), most)
        if max(amps) + m[at + NO_CURRENT] + m[at + OTHERS] > FULL_SCALE - 4 * noise:
            least = 0
        if late <= _WEAK and len(amps) > FIT_SAMPLES:
            likeliest = rails[-1] / late
        scale = 1000 * self.count_mv / self.count_ma
        low, high = max(0, int(0.95 * scale * least) - _DRIVER_MILLIOHMS), int(1.05 * scale * most) + 1
        if late <= _WEAK and len(amps) <= FIT_SAMPLES and high > 1.5 * low:
            return low, high, high
        return low, max(1, low, min(int(scale * likeliest), high - 1)), high

    def take(self, measurement: "Measurement") -> None:
        verdict = "good"
        if self.diagnosis or measurement[0] != "pulse" or not self._is_ordinary(*measurement[1:]):
            verdict = self.diagnosed().judge(measurement)
        else:
            self.learn(measurement[1][0], measurement[2], measurement[7])
        for listener in self.listeners:
            listener(measurement, verdict)

    def _is_ordinary(self, coils: "tuple[int]", milliohms: int, _: int, start_mv: int, end_mv: int, *ends: int) -> bool:
        return bool(milliohms) and not (self.rail_misfit(start_mv, end_mv) or self.misfit(coils[0], *ends))

    def rail_misfit(self, start_mv: int, end_mv: int) -> int:
        """1 if it is too high, and -1 if it is too low or falls too far."""
        return 1 if start_mv > 1.15 * self.supply_mv else -(start_mv < 0.7 * self.supply_mv or end_mv < 0.8 * start_mv)

    def draw(self, row: int, milliohms: int) -> float:
        """The counts that such a winding takes from its stated supply."""
        return (self.m[row + OWN_MILLIVOLTS] or self.supply_mv) / max(1, milliohms) * 1000 / self.count_ma

    def misfit(self, coil: int, least: int, most: int) -> int:
        """-1 if even the most milliohms are too few, and 1 if even the least are more than heat explains."""
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        if not (m[row + LOAD] == WINDING and (m[row + MILLIOHMS] or m[row + COLD])):
            return -(self.draw(row, most) > m[row + MOST])
        if m[row + MILLIOHMS]:
            return -1 if most < 0.7 * m[row + MILLIOHMS] else int(least > 1.6 * m[row + MILLIOHMS])
        if self.draw(row, most) > m[row + USUAL] / 0.7 + _NOISE:  # what it was learnt to draw has an error too
            return -1
        return int(self.draw(row, least) < m[row + USUAL] / 1.6 - _NOISE)

    def learn(self, coil: int, milliohms: int, most: int) -> None:
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        if m[row + LOAD] != WINDING or milliohms == most:
            return
        latest = m[row + LATEST] = (3 * (m[row + LATEST] or milliohms) + milliohms) // 4
        cold = m[row + COLD] = min(latest, m[row + COLD] or m[row + MILLIOHMS] * 23 // 20 or latest)
        if not m[row + MILLIOHMS]:
            m[row + USUAL] = int(self.draw(row, cold)) + 1
            m[row + MOST] = min(m[row + MOST], 2 * m[row + USUAL] + _NOISE)
        gate = m[COILS] + coil * COIL_WORDS
        if m[gate + COOLING] and m[row + USUAL] > _WEAK and not m[row + OWN_MILLIVOLTS]:
            heat = int(HEAT_LIMIT * min((latest / cold - 1.03) / 0.375, 1))  # copper gains 37.5% from 30 to 130 C
            # By more than the reflex can add between this look and the store, so the account can only rise.
            account = m[COILS] + m[gate + ACCOUNT]
            if heat > m[account + HEAT] + m[gate + LONGEST] * m[gate + PULSE_HEAT] + m[gate + HIGH_HEAT]:
                self.parts.reflex.store(account + HEAT, heat)

    def tested(self) -> "Any":
        if not self.self_test:
            self.self_test = load("backbox.coils.self_test").SelfTest(self)
        return self.self_test

    def test_names(self) -> "list[str]":
        return ["ALL COILS"] + list(self.parts.coils.names)

    def test_state(self, at: int) -> str:
        return str(self.tested().line(at - 1))

    def test(self, at: int) -> None:
        self.tested().from_the_menu(at)


@boot_only
def build(parts: "Parts", rows: "list[SensingRow]") -> "list[Sensing]":
    return [Sensing(parts, rows[0])]
