"""Finds out why the meter tripped, from what the current did next.

it stopped with the drivers, at once        a driven coil takes too much
it stopped when coil power was cut          a shorted driver
it went on, and so did the rail             a shorted driver, and the cut-off has failed
it went on, with the rail at 0              the sensor
"""

from backbox.coils.diagnosis import Diagnosis
from backbox.coils.ohms import in_ohms, mean
from backbox.core.bus import Timer
from backbox.reflex.gate import BIT, COIL_WORDS, UNTIL, WORD
from backbox.reflex.header import COILS, OUT_GPIO, OVERCURRENT, SCANS_PER_MS, scans_between
from backbox.reflex.meter import (
    ALONE,
    CAPTURE,
    CAPTURED,
    COLD,
    EXCESS,
    FIRST_REST_SAMPLE,
    FULL_SCALE,
    IDLE,
    LEVELS,
    LIMIT,
    LOAD,
    MARGIN,
    MILLIOHMS,
    MOST_SAMPLES,
    NO_CURRENT,
    OWN_MILLIVOLTS,
    SAMPLES,
    TRIP_SCANS,
    TRIPPED,
    USUAL,
    WINDING,
)
from backbox.reflex.reasons import SHORTED_DRIVER
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.tables import Measurement

_POWER_OFF_MS = const(250)  # the heartbeat circuit drops out in 50 ms
_BAT_FALL_MS = const(150)
_MOST_OFFSET = const(120)  # counts, of a sound sensor
_MOST_SPREAD = const(60)
_MOST_NOISE = const(10)  # in one sample
_MOST_EVIDENCE = const(24)


class Trips(Diagnosis):
    def __init__(self, sensing: "Any") -> None:
        super().__init__(sensing)
        self.evidence: list[Measurement] = []  # what led to each fault, for a recording that starts later
        self._recent: list[Measurement] = []
        self._timer = Timer(self.parts.bus, self._look)
        self._is_cut = False
        self._cut_at = self.parts.bus.now

    def judge(self, measurement: "Measurement") -> str:
        raised = self.parts.bus.faults_raised
        verdict = getattr(self, measurement[0])(*measurement[1:])
        self._recent = self._recent[-2:] + [measurement]
        if raised != self.parts.bus.faults_raised:
            self.evidence = (self.evidence + self._recent)[:_MOST_EVIDENCE]
            self._recent = []
        return str(verdict)

    def tripped(self) -> None:
        if not self._is_cut:
            self.sensing.take(("cut", ()))
            self._timer.start(_POWER_OFF_MS)

    def cut(self, _: object) -> str:
        self._is_cut, self._cut_at = True, self.parts.bus.now
        self.parts.reflex.inhibit(OVERCURRENT, True)  # as the meter has, but not in a replay
        return ""

    def _look(self) -> None:
        m, sensing = self.m, self.sensing
        at, words = sensing.at, m[sensing.at + SAMPLES : sensing.at + SAMPLES + MOST_SAMPLES]
        amps, rails = [(word & 0xFFFF) - m[at + NO_CURRENT] for word in words], [word >> 16 for word in words]
        gates = [m[COILS] + coil * COIL_WORDS for coil in range(len(self.parts.coils.names))]
        driven = [i for i, gate in enumerate(gates) if m[at + LEVELS + m[gate + WORD] - OUT_GPIO] & m[gate + BIT]]
        rest = amps[FIRST_REST_SAMPLE:]
        currents = amps[0], m[at + LIMIT], m[at + MARGIN], mean(amps[1:5]), mean(rest), max(rest) - min(rest)
        volts = rails[0], mean(rails[1:5]), mean(rails[FIRST_REST_SAMPLE:])
        values = [int(each * sensing.count_ma) for each in currents] + [int(each * sensing.count_mv) for each in volts]
        sensing.take(("trip", tuple(driven)) + tuple(values) + (m[at + TRIPPED] - 1,))

    def rest(self, _: object, milliamps: int, spread_ma: int, millivolts: int) -> str:
        """At power-on, before the heartbeat has begun."""
        count_ma = self.sensing.count_ma
        flows = milliamps > _MOST_OFFSET * count_ma
        if self._has_power(millivolts):
            self.fault("cutoff_failed", "cut-off", "The rail had %.0f V before the heartbeat began.", millivolts / 1000)
            if flows:
                return self._shorted(milliamps, millivolts, False)
        if flows or spread_ma > _MOST_SPREAD * count_ma:
            return self._bad_sensor(milliamps, spread_ma, True)
        return ""

    def trip(self, coils: "tuple[int, ...]", *values: int) -> str:
        before_ma, limit_ma, margin_ma, after_ma, rest_ma, spread_ma, before_mv, after_mv, rest_mv, was_off = values
        count_ma, has_power = self.sensing.count_ma, self._has_power(rest_mv)
        goes_on, is_noisy = rest_ma > margin_ma // 2, spread_ma > 8 * margin_ma or spread_ma > _MOST_SPREAD * count_ma
        # A rail that read 0 with the heartbeat going says nothing of whether the power is off now.
        may_have_power = has_power or not (was_off or is_noisy or self._has_power(before_mv))
        if goes_on and (has_power or (may_have_power and rest_ma > _MOST_OFFSET * count_ma)):
            self.fault("cutoff_failed", "cut-off", "%.1f A still flowed after the heartbeat stopped.", rest_ma / 1000)
            return self._shorted(rest_ma, rest_mv, False)
        if has_power:
            self.fault("cutoff_failed", "cut-off", "The rail kept %.0f V with no heartbeat.", rest_mv / 1000)
        doubt_ma = max(margin_ma, (before_ma - rest_ma - limit_ma) // 4, spread_ma * is_noisy)
        if after_ma - rest_ma * goes_on > doubt_ma:
            return self._shorted(after_ma, after_mv, True)
        if goes_on or is_noisy or not coils:
            is_useless = rest_ma > _MOST_OFFSET * count_ma or spread_ma > _MOST_SPREAD * count_ma
            verdict = self._bad_sensor(rest_ma, spread_ma if is_noisy or goes_on else before_ma, is_useless)
        else:
            verdict = self._overdrawn(coils, before_ma, before_mv)
        m, at = self.m, self.sensing.at
        m[at + EXCESS], m[at + CAPTURE], m[at + TRIPPED] = 0, CAPTURED if self.sensing.is_off else IDLE, 0
        self._is_cut = False
        self.parts.reflex.inhibit(OVERCURRENT, False)
        self.parts.supply.pause()
        return verdict

    def _has_power(self, millivolts: int) -> bool:
        return bool(4 * millivolts > self.sensing.supply_mv)

    def _bad_sensor(self, milliamps: int, spread_ma: int, is_useless: bool) -> str:
        """One that is only a little out is set to zero again, with a wider margin."""
        m, at, count_ma = self.m, self.sensing.at, self.sensing.count_ma
        m[at + NO_CURRENT] = max(0, m[at + NO_CURRENT] + round(milliamps / count_ma))
        m[at + MARGIN] = max(m[at + MARGIN] + 1, int(spread_ma / count_ma / 3))
        if is_useless or m[at + NO_CURRENT] + m[at + MARGIN] > 2 * _MOST_OFFSET:
            m[at + MARGIN] = FULL_SCALE
            self.sensing.is_off = True
        then = "It is ignored until the next start." if self.sensing.is_off else "It has been set to zero again."
        if spread_ma > 2 * milliamps and (spread_ma > _MOST_SPREAD * count_ma or 8 * milliamps < spread_ma):
            self.fault("sensor_noisy", "shunt", "It swung by %.2f A with no coil on. %s", spread_ma / 1000, then)
        else:
            self.fault("sensor_stuck", "shunt", "It read %.2f A with coil power off. %s", milliamps / 1000, then)
        return "bad sensor"

    def _overdrawn(self, coils: "tuple[int, ...]", milliamps: int, millivolts: int) -> str:
        m, sensing = self.m, self.sensing
        usual = [m[self.row(coil) + USUAL] for coil in coils]
        coil, others = coils[usual.index(max(usual))], sum(usual) - max(usual)
        own_ma = milliamps - others * sensing.count_ma
        if ALONE * others >= max(usual) or own_ma <= 0:
            names = ", ".join(self.parts.coils.names[each] for each in coils)
            self.fault("shorted_coil", "one coil", "Together these took %.1f A: %s.", milliamps / 1000, names)
            return ""
        if not self._has_power(millivolts):
            millivolts = sensing.supply_mv
        milliohms = max(1, int(1000 * (m[self.row(coil) + OWN_MILLIVOLTS] or millivolts) / own_ma))
        self.rail(millivolts, millivolts)
        if sensing.rail_misfit(millivolts, millivolts) > 0 and sensing.misfit(coil, milliohms, milliohms) >= 0:
            self.allow(coil, own_ma / sensing.count_ma)
            return ""
        most = 1.05 * milliohms * own_ma / max(1, own_ma - (_MOST_NOISE + others / 2) * sensing.count_ma)
        return self.too_few_ohms(coil, milliohms, int(own_ma), in_ohms(0, int(most)))  # the current may still be rising

    def _shorted(self, milliamps: int, millivolts: int, was_seen_to_start: bool) -> str:
        """No coil is fired to tell the candidates apart: that would need coil power back."""
        self.parts.reflex.shut_down(SHORTED_DRIVER)
        names = self.parts.coils.names
        every = range(len(names))
        coils = [coil for coil in every if self._could_draw(coil, milliamps, millivolts)] or list(every)
        detail = "It drew %.2f A." % (milliamps / 1000)
        for eos, coil in self.sensing.strokes:
            moved = scans_between(self._cut_at, self.parts.switches.changed_at[eos]) > 0
            if coil in coils and moved and self._off_before_the_cut(coil) > _BAT_FALL_MS * SCANS_PER_MS:
                coils, detail = [coil], detail + " Its flipper went up by itself."
        if len(coils) > 1:
            detail += " It is one of: %s." % ", ".join(names[coil] for coil in coils)
            for coil in coils if was_seen_to_start else ():
                if abs(self._off_before_the_cut(coil) - TRIP_SCANS) <= 1:
                    detail += " It began as %s was switched off, so try that first." % names[coil]
        self.fault("shorted_driver", names[coils[0]] if len(coils) == 1 else "one coil", "%s", detail)
        return "driver shorted"

    def _off_before_the_cut(self, coil: int) -> int:
        return scans_between(self.m[self.m[COILS] + coil * COIL_WORDS + UNTIL], self._cut_at)

    def _could_draw(self, coil: int, milliamps: int, millivolts: int) -> bool:
        """It may be hot, and its current still rising."""
        m, row, sensing = self.m, self.row(coil), self.sensing
        if not (m[row + LOAD] == WINDING and (m[row + MILLIOHMS] or m[row + COLD])):
            return True
        gain = millivolts / sensing.supply_mv if self._has_power(millivolts) and not m[row + OWN_MILLIVOLTS] else 1
        usual = gain * m[row + USUAL]
        return bool(0.55 * usual - 5 < milliamps / sensing.count_ma < 1.25 * usual + 5)
