"""The main loop's handle on the reflex. Each change is a store of one word, so it needs no lock."""

from backbox.loading import boot_only
from backbox.reflex import cycle, events, gate, header, kickers, periodic_tasks, raw_log, requests, sensors
from backbox.reflex.flippers import ENABLED, FLIPPER_WORDS, GRANT, MISSES, PULSE
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled

# Reasons for the main loop to keep every coil off for a while.
POWER_ON = const(1)
DRIVER_TEST = const(2)
DOOR_OPEN = const(4)
SAVING = const(8)
HOST_SILENT = const(16)
WALK = const(32)


class Reflex:
    """Builds the reflex's memory, with room at its end for `history_scans` samples.

    With `looks`, each sample has a look before it, if a kicker can use that: see `early_kicks`.
    """

    @boot_only
    def __init__(self, table: "Compiled", history_scans: int = 1, start_scan: int = 0, looks: bool = False) -> None:
        built = [0] * header.HEADER_WORDS
        built[header.NOW] = start_scan
        urgent: set[int | None] = {kicker["switch"] for kicker in table["kickers"]}
        for flipper in table["flippers"]:
            urgent.update((flipper["button"], flipper["eos"]))
        self._positions: list[int] = table["switches"]["position"]
        moments: list[int] = []
        if "matrix_a0" in table["board"] or "matrix_board" in table["board"]:
            from backbox.reflex import matrix

            cycle.check_matrix = matrix.check
            matrix.install(built, self._positions, moments)
        self.places = sensors.install(built, table["switches"], urgent)
        gate.install(built, table["coils"], moments)
        if table["flippers"]:
            from backbox.reflex import flippers

            cycle.step_flippers = flippers.step
            cycle.grant = flippers.grant
            flippers.install(built, table, self.places, moments)
        kickers.install(built, table["kickers"], self.places, moments)
        self.look_words = 0
        if looks and table["kickers"]:
            from backbox.reflex import early_kicks

            self.look_words = early_kicks.install(built, table)
        if table["sensing"]:
            from backbox.reflex import meter

            meter.install(built, table["sensing"][0])
        periodic_tasks.install(built, moments)
        built[header.REQUESTS] = len(built)
        built[header.EVENTS] = built[header.EVENT_HEAD] = built[header.EVENT_TAIL] = len(built) + requests.SLOTS
        built[header.RAW_LOG] = built[header.EVENTS] + events.STALL_WORDS + events.SWITCH_WORDS * len(self.places)
        ring = built[header.RAW_LOG] + raw_log.WORDS
        self.history = built[header.SAMPLE] = ring + self.look_words
        self.memory = words(ring + history_scans * (self.look_words + table["sample_words"]))
        for address, word in enumerate(built):
            self.memory[address] = word

    @boot_only
    def seed(self) -> None:
        """Starts from the current sample. Call it once, before any flipper or kicker is enabled."""
        sensors.seed(self.memory)
        raw_log.seed(self.memory, self._positions)
        self._positions = []
        if self.memory[header.MATRIX]:
            from backbox.reflex import matrix

            matrix.seed(self.memory)
        cycle.react(self.memory, 0)

    def is_active(self, switch: int) -> bool:
        place = self.places[switch]
        return bool(self.memory[place >> 4] >> (place & 15) & 1)

    def is_driven(self, coil: int) -> bool:
        return bool(self.memory[gate.phase_address(self.memory, coil)])

    def is_blocked(self) -> bool:
        return bool(self.memory[header.INHIBIT] | self.memory[header.SHUTDOWN])

    def answer_to(self, coil: int, pulse_ms: float) -> int:
        """What the gate would say to a pulse now."""
        return int(gate.request(self.memory, coil, int(pulse_ms * header.SCANS_PER_MS), gate.TRIAL))

    def has_shorted_line(self) -> bool:
        return bool(self.memory[header.MATRIX] and self.memory[self.memory[header.MATRIX] + header.MATRIX_SHORTED])

    def forget_missed_strokes(self) -> None:
        for row in range(self.memory[header.FLIPPERS], self.memory[header.FLIPPERS_END], FLIPPER_WORDS):
            self.memory[row + MISSES] = 0

    def is_shut_down(self) -> bool:
        return bool(self.memory[header.SHUTDOWN])

    def enable_flipper(self, index: int, enabled: bool, pulse_ms: float = 0) -> None:
        """A `pulse_ms` of 0 leaves the kick as it is."""
        row = self.memory[header.FLIPPERS] + index * FLIPPER_WORDS
        if pulse_ms:
            self.store(row + PULSE, int(pulse_ms * header.SCANS_PER_MS))
        self.store(row + ENABLED, int(enabled))

    def enable_kicker(self, index: int, enabled: bool, pulse_ms: float = 0) -> None:
        row = self.memory[header.KICKERS] + index * kickers.ROW_WORDS
        if pulse_ms:
            self.memory[row + kickers.PULSE] = int(pulse_ms * header.SCANS_PER_MS)
        self.store(row + kickers.ENABLED, int(enabled))

    def kicks(self, kicker: int) -> int:
        return self.memory[self.memory[header.KICKERS] + kicker * kickers.ROW_WORDS + kickers.KICKS]

    def inhibit(self, reason: int, on: bool) -> None:
        reasons = self.memory[header.INHIBIT]
        self.store(header.INHIBIT, reasons | reason if on else reasons & ~reason)

    def shut_down(self, reason: int) -> None:
        """Turns every coil off until the next boot. The first reason is the one that is kept."""
        if not self.memory[header.SHUTDOWN]:
            self.store(header.SHUTDOWN, reason)

    def store(self, address: int, word: int) -> None:
        """A change takes back every grant, since the pin interrupt looks at nothing else. The next scan renews them."""
        m = self.memory
        if m[address] != word:
            m[address] = word
            for row in range(m[header.FLIPPERS], m[header.FLIPPERS_END], FLIPPER_WORDS):
                m[row + GRANT] = 0
            m[header.ACT_WAIT] = 0
