"""Measures each lone pulse, and lets a winding's resistance correct its heat. docs/sensing.md has the method.

All that is judged is a measurement, so a replay that is given the same ones finds the same faults. The code for
anything out of the ordinary is loaded only when that comes.
"""

from backbox.devices.device import Device
from backbox.loading import boot_only, load
from backbox.reflex.gate import ACCOUNT, COIL_WORDS, COOLING, HEAT, HEAT_LIMIT, HIGH_HEAT, LONGEST, PULSE_HEAT
from backbox.reflex.header import COILS, METER
from backbox.reflex.meter import (
    CAPTURE,
    CAPTURED,
    COLD,
    COUNT,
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

    from backbox.devices.parts import Parts
    from backbox.tables import Measurement, SensingRow

_WEAK = const(100)  # counts. Below this the noise is too much for a fit, or for telling heat.
_NOISE = const(3)
_FIT_SAMPLES = const(9)  # 4.5 ms, before a plunger moves


class Sensing(Device):
    TEST = "MEASURE COILS"
    diagnosis: "Any" = None
    self_test: "Any" = None
    is_off = False
    listeners: "tuple[Callable[[Measurement, str], object], ...]" = ()  # given each measurement, and its verdict

    @boot_only
    def __init__(self, parts: "Parts", row: "SensingRow") -> None:
        self.parts, self.m = parts, parts.reflex.memory
        self.at = self.m[METER]
        self.count_ma, self.count_mv, self.supply_mv = row["count_ma"], row["count_mv"], row["supply_mv"]
        self.strokes = row["strokes"]
        parts.sensing = self

    @boot_only
    def start(self) -> None:
        """The samples are from before the heartbeat began. A replay has none."""
        currents, rails = self.samples()
        if currents:
            mean, spread = sum(currents) / len(currents), max(currents) - min(currents)
            rail_mv = self.count_mv * sum(rails) / len(rails)
            if mean > 40 * _NOISE or spread > 20 * _NOISE or 4 * rail_mv > self.supply_mv:
                self.take(("rest", (), int(mean * self.count_ma), int(spread * self.count_ma), int(rail_mv)))
            self.m[self.at + NO_CURRENT] = round(mean)
            self.m[self.at + MARGIN] = max(self.m[self.at + MARGIN], spread // 4)

    def samples(self) -> "tuple[list[int], list[int]]":
        """Currents and rail voltages, in counts."""
        m, at = self.m, self.at
        words = m[at + SAMPLES : at + SAMPLES + m[at + COUNT]]
        others = m[at + NO_CURRENT] + m[at + OTHERS]
        return [(word & 0xFFFF) - others for word in words], [word >> 16 for word in words]

    def diagnosed(self) -> "Any":
        if not self.diagnosis:
            self.diagnosis = load("backbox.devices.coil_trips").Trips(self)
        return self.diagnosis

    def heard(self) -> None:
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
        """Over each half of the first samples, volts = R * amps + L * the rise in amps. That gives R."""
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        amps, rails = self.samples()
        start_mv, end_mv = rails[0] * self.count_mv, (rails[-1] + rails[-2]) * self.count_mv / 2
        half = len(amps) // 2
        late = sum(amps[half:]) / len(amps[half:])
        milliohms, doubt = 0.0, 3.3 * _NOISE / half**0.5
        least = min(m[row + USUAL] / 3, 4 * _NOISE if m[row + MILLIOHMS] else 2 * _NOISE)
        flows = late > least + m[self.at + OTHERS] / 2
        if m[row + LOAD] == UNMEASURED or (late < doubt if flows else late > 0.6 * m[row + USUAL] - doubt):
            return None  # a few samples of a weak coil may be mostly noise
        if flows:
            per_count = (m[row + OWN_MILLIVOLTS] or end_mv) / late
            if late > _WEAK:
                if m[row + OWN_MILLIVOLTS]:
                    rails = [m[row + OWN_MILLIVOLTS] / self.count_mv] * len(amps)  # type: ignore[list-item]
                half = (min(len(amps), _FIT_SAMPLES) - 1) // 2
                share = min(max((amps[2 * half] - amps[half]) / max(amps[half] - amps[0], 1), 0), 0.8)
                per_count = self.count_mv * _rest(rails, half, share) / max(_rest(amps, half, share), 1)
            milliohms = max(1, 1000 * per_count / self.count_ma)
        return "pulse", (coil,), int(milliohms), int(late * self.count_ma), int(start_mv), int(end_mv)

    def take(self, measurement: "Measurement") -> None:
        verdict = "good"
        if self.diagnosis or measurement[0] != "pulse" or not self._is_ordinary(*measurement[1:]):
            verdict = self.diagnosed().judge(measurement)
        else:
            self.learn(measurement[1][0], measurement[2])
        for listener in self.listeners:
            listener(measurement, verdict)

    def _is_ordinary(self, coils: "tuple[int]", milliohms: int, _: int, start_mv: int, end_mv: int) -> bool:
        return bool(milliohms) and not (self.rail_misfit(start_mv, end_mv) or self.misfit(coils[0], milliohms))

    def rail_misfit(self, start_mv: int, end_mv: int) -> int:
        """1 if it is too high, and -1 if it is too low or falls too far."""
        return 1 if start_mv > 1.15 * self.supply_mv else -(start_mv < 0.7 * self.supply_mv or end_mv < 0.8 * start_mv)

    def draw(self, row: int, milliohms: int) -> float:
        """The counts that such a winding takes from its stated supply."""
        return (self.m[row + OWN_MILLIVOLTS] or self.supply_mv) / milliohms * 1000 / self.count_ma

    def misfit(self, coil: int, milliohms: int) -> int:
        """-1 for too few ohms, and 1 for more than heat explains."""
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        draw = self.draw(row, milliohms)
        if not (m[row + LOAD] == WINDING and (m[row + MILLIOHMS] or m[row + COLD])):
            return -(draw > m[row + MOST])
        return -1 if draw > m[row + USUAL] / 0.7 + _NOISE else int(draw < m[row + USUAL] / 1.6 - _NOISE)

    def learn(self, coil: int, milliohms: int) -> None:
        m, row = self.m, self.at + ROWS + coil * ROW_WORDS
        if m[row + LOAD] != WINDING:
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
            self.self_test = load("backbox.devices.coil_self_test").SelfTest(self)
        return self.self_test

    def test_names(self) -> "list[str]":
        return ["ALL COILS"] + list(self.parts.coils.names)

    def test_state(self, at: int) -> str:
        return str(self.tested().line(at - 1))

    def test(self, at: int) -> None:
        self.tested().from_the_menu(at)


def _rest(values: "list[int]", half: int, share: float) -> float:
    """The area under the second half, less `share` of that under the first. The inductance cancels out."""
    first = sum(values[:half]) + sum(values[1 : half + 1])
    return sum(values[half : 2 * half]) + sum(values[half + 1 : 2 * half + 1]) - share * first


@boot_only
def build(parts: "Parts", rows: "list[SensingRow]") -> "list[Sensing]":
    return [Sensing(parts, rows[0])]
