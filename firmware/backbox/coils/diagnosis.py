"""Names what is wrong with a measured pulse, and holds back a coil that takes more than it should."""

from backbox.coils.ohms import in_ohms
from backbox.reflex.gate import BUDGET, COIL_WORDS, COST, HEAT_LIMIT, HIGH_HEAT, LONGEST, PULSE_HEAT
from backbox.reflex.header import COILS
from backbox.reflex.meter import COLD, FULL_SCALE, FUSE, MILLIOHMS, MOST, OWN_MILLIVOLTS, ROW_WORDS, ROWS, USUAL
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POWER_MILLIOHMS = const(15_000)  # the most that a power winding has
_SHORT_MILLIOHMS = const(2000)  # below any winding
_IN_A_ROW = const(3)  # pulses, before the rail is blamed: it may have been coming up, or recovering
_LOADED_MV = const(500)  # a fall that shows that a coil did draw current


def ohms(milliohms: float) -> str:
    return ("%.1f ohms" if milliohms < 100_000 else "%.0f ohms") % (milliohms / 1000)


class Diagnosis:
    """Each verdict is a word or two for the self-test."""

    def __init__(self, sensing: "Any") -> None:
        self.sensing, self.m, self.parts = sensing, sensing.m, sensing.parts
        self._open: dict[int, bool] = {}  # for each open coil, whether its bank has carried current since
        self._unproved: list[int] = []  # those that have been found open since the sensor last read any current
        self._named: dict[int, tuple[str, str]] = {}  # the fault that each of those stands under
        self._is_blind = False
        self._dead_rails = self._low_rails = 0
        self._scaled: dict[int, float] = {}

    def row(self, coil: int) -> int:
        return int(self.sensing.at + ROWS + coil * ROW_WORDS)

    def fault(self, code: str, device: str, detail: str, *values: object) -> None:
        self.parts.bus.fault(code, device, 1, detail % values)

    def pulse(self, coils: "tuple[int]", milliohms: int, milliamps: int, start_mv: int, end_mv: int, *ends: int) -> str:
        """`ends` are the least and the most milliohms that it can have."""
        sensing, coil = self.sensing, coils[0]
        if min(4 * start_mv, 16 * end_mv) < sensing.supply_mv:  # a rail that only sags keeps some voltage
            return self._no_rail(coil, milliohms, 4 * max(start_mv, end_mv) < sensing.supply_mv)
        self._dead_rails = 0
        if not milliohms:
            return self._no_current(coil, start_mv, end_mv)
        self._carried_current(coil)
        self.rail(start_mv, end_mv)
        misfit, row = sensing.misfit(coil, *ends), self.row(coil)
        if misfit < 0:
            return self.too_few_ohms(coil, milliohms, milliamps, in_ohms(*ends))
        expected = self._expected(row)
        if not misfit or milliohms < 2 * self.m[row + COLD]:  # one that was right before may be very hot
            sensing.learn(coil, milliohms, ends[1])
        if misfit:
            name = self.parts.coils.names[coil]
            self.fault("wrong_winding", name, "It measured %s ohms, %s.", in_ohms(*ends), expected)
        return "too high" if misfit else "good"

    def _expected(self, row: int) -> str:
        if self.m[row + MILLIOHMS]:
            return "and the machine file says " + ohms(self.m[row + MILLIOHMS])
        cold = self.m[row + COLD]
        return "and had about " + ohms(cold) if cold else "and the machine file gives no ohms"

    def _no_rail(self, coil: int, milliohms: int, throughout: bool) -> str:
        self._dead_rails += throughout
        flowed = milliohms and not self.m[self.row(coil) + OWN_MILLIVOLTS]
        if self._dead_rails >= _IN_A_ROW:
            if flowed:
                self.fault("sensor_missing", "rail", "Coils drew current while it read no voltage.")
            elif not milliohms:
                self.fault("sensor_missing", "sensor", "It read no voltage and no current. Or coil power is off.")
        return "no rail" if flowed else "no power"

    def rail(self, start_mv: int, end_mv: int) -> None:
        sensing = self.sensing
        misfit = sensing.rail_misfit(start_mv, end_mv)
        self._low_rails = self._low_rails + 1 if misfit < 0 else 0
        volts = start_mv / 1000, end_mv / 1000, sensing.supply_mv / 1000
        if self._low_rails >= _IN_A_ROW or end_mv < 0.8 * start_mv:
            self.fault("supply_sag", "supply", "One pulse began at %.0f V and ended at %.0f V, of %g V.", *volts)
        elif misfit > 0:
            self.fault("supply_high", "supply", "It measured %.0f V, and supply_volts is %g.", volts[0], volts[2])
            gain = start_mv / sensing.supply_mv
            for coil in range(len(self.parts.coils.names)):
                if not self.m[self.row(coil) + OWN_MILLIVOLTS]:
                    self.allow(coil, gain * self.m[self.row(coil) + USUAL])
                    self._heat_faster(coil, gain * gain)

    def _no_current(self, coil: int, start_mv: int, end_mv: int) -> str:
        """The sensor is blamed if the rail was loaded all the same, or if coils on three fuses seem open."""
        if coil not in self._open:
            self._unproved.append(coil)
        fuses = {self.m[self.row(each) + FUSE] or -1 - each for each in self._unproved}
        if self._is_blind or start_mv - end_mv > _LOADED_MV or len(fuses) >= _IN_A_ROW:
            self._is_blind = True
            for each in self._unproved:
                self._open.pop(each, None)
            self._unproved = []
            self.fault("sensor_missing", "shunt", "It read no current while coils were driven.")
            self._name_open_coils(-1)
            return "no sensor"
        self._open[coil] = self._open.get(coil, False)
        self._name_open_coils(coil)
        return "open"

    def _carried_current(self, coil: int) -> None:
        self._is_blind, self._unproved = False, []
        fuse = self.m[self.row(coil) + FUSE]
        if self._open.pop(coil, None) is not None:
            del self._named[coil]  # its fault stands: a wire that comes and goes is worth knowing of
        for each in self._open:
            if fuse and self.m[self.row(each) + FUSE] == fuse and not self._open[each]:
                self._open[each] = True
                self._name_open_coils(each)

    def _name_open_coils(self, latest: int) -> None:
        """Two in a bank that has carried nothing since are one fuse. What that, or a dead sensor, disproves goes."""
        names, bus = self.parts.coils.names, self.parts.bus
        found = {}
        for coil in sorted(self._open):
            fuse = self.m[self.row(coil) + FUSE]
            alike = [each for each in sorted(self._open) if self.m[self.row(each) + FUSE] == fuse]
            if fuse and len([each for each in alike if not self._open[each]]) > 1:
                found[coil] = "blown_fuse", "bank %d" % fuse, "No current in: %s." % ", ".join(names[i] for i in alike)
            else:
                found[coil] = "open_coil", names[coil], ""
        gone = [row for row in self._named.values() if row not in [each[:2] for each in found.values()]]
        bus.faults = [fault for fault in bus.faults if (fault.code, fault.device) not in gone]
        self._named = {coil: row[:2] for coil, row in found.items()}
        if latest in found:
            bus.fault(found[latest][0], found[latest][1], 1, found[latest][2])

    def too_few_ohms(self, coil: int, milliohms: int, milliamps: int, reading: str) -> str:
        """It is not held again, and its pulses pay for what they really take, until the next boot."""
        m, row, name = self.m, self.row(coil), self.parts.coils.names[coil]
        gate = m[COILS] + coil * COIL_WORDS
        counts = max(self.sensing.draw(row, milliohms), milliamps / self.sensing.count_ma)
        is_barred = counts > 0.95 * FULL_SCALE or not self._heat_faster(coil, counts / m[row + USUAL])
        self.allow(coil, counts)
        self.parts.coils.held_back += (coil,) * (coil not in self.parts.coils.held_back)
        self.parts.reflex.store(gate + HIGH_HEAT, HEAT_LIMIT + 1)
        if is_barred:
            self.parts.reflex.store(gate + COST, 1)
            self.parts.reflex.store(gate + BUDGET, 0)
        can_hold = self.parts.coils.can_hold[coil]
        was_never_right = not m[row + COLD] and (not m[row + MILLIOHMS] or m[row + MILLIOHMS] > 3 * milliohms)
        is_powerful = milliohms < _POWER_MILLIOHMS and (can_hold or milliohms > _SHORT_MILLIOHMS)
        is_another = was_never_right and (is_powerful if m[row + MILLIOHMS] else can_hold)
        then = " It will not be fired." if is_barred else " It will not be held." if can_hold else ""
        code = "wrong_winding" if is_another else "shorted_coil"
        self.fault(code, name, "It measured %s ohms, %s.%s", reading, self._expected(row), then)
        return "too low" if is_another else "shorted"

    def allow(self, coil: int, counts: float) -> None:
        """So that a known fault does not trip the meter again and again."""
        self.m[self.row(coil) + MOST] = max(self.m[self.row(coil) + MOST], int(1.4 * counts))

    def _heat_faster(self, coil: int, times: float) -> bool:
        """Than the table says. It is False if the coil has no account, or if that cannot take one pulse."""
        m, gate = self.m, self.m[COILS] + coil * COIL_WORDS
        gain = times / self._scaled.get(coil, 1)
        if gain > 1:
            self._scaled[coil] = times
            for word, most in ((PULSE_HEAT, HEAT_LIMIT // m[gate + LONGEST] + 1), (HIGH_HEAT, HEAT_LIMIT + 1)):
                self.parts.reflex.store(gate + word, min(int(m[gate + word] * gain), most))
        return bool(0 < m[gate + PULSE_HEAT] * m[gate + LONGEST] <= HEAT_LIMIT)
