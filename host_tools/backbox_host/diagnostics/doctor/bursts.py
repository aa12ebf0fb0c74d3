"""The shape of raw edges: worn contacts, gaps set too wide, and spikes from a coil."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from backbox.core import health
from backbox_host.board.live.bounce import SOUND_BOUNCE_US, SPIKE_US, Contact, Movement
from backbox_host.diagnostics.doctor.finding import Check, Finding
from backbox_host.machine.model import MachineFile

_STEADY_US = 5000  # a spike or a graze has this much quiet on each side
_SPINNER_STEADY_US = 3000
_GRAZE_US = (500, 2300)  # the fastest ball holds a rollover for 2.6 ms
_COIL_LAG_US = 1000  # two scans, since a board's recording is sampled
_FEWEST = 4
_FEWEST_SPIKES = 3


@dataclass
class _Tally:
    count: int = 0
    first_us: int = 0
    total_us: int = 0

    def add(self, time_us: int, length_us: int) -> None:
        self.first_us = self.first_us if self.count else time_us
        self.count += 1
        self.total_us += length_us

    @property
    def mean_ms(self) -> str:
        return f"{self.total_us / self.count / 1000:.1f} ms"


@dataclass
class _Contact:
    steady_us: int
    bouncing: Contact
    active: bool = False
    # The edges since the last quiet:
    start_us: int | None = None
    last_us: int = 0
    before: bool = False
    longest_away_us: int = 0
    coils: tuple[str, ...] = ()
    # Those that are over. Each `since` count starts at the first odd one, so that a late fault is not diluted.
    edges: int = 0
    movements_since: int = 0
    closures_since: int = 0
    spikes: int = 0
    was_worn: bool = False  # by the verdict that a board would have given, at any time
    long: _Tally = field(default_factory=_Tally)
    grazes: _Tally = field(default_factory=_Tally)
    noise: defaultdict[str, _Tally] = field(default_factory=lambda: defaultdict(_Tally))

    def moved(self, movements: list[Movement]) -> None:
        if not movements:
            return
        for movement in movements:
            if movement.bounce_us > SOUND_BOUNCE_US:
                self.long.add(movement.start_us, movement.bounce_us)
            self.movements_since += self.long.count > 0
        self.was_worn |= health.verdict(self.bouncing.record) == health.WORN

    def fell_quiet(self) -> None:
        if self.start_us is None:
            return
        span_us, returned = self.last_us - self.start_us, self.active == self.before
        if returned and self.longest_away_us <= SPIKE_US and (self.coils or span_us <= SOUND_BOUNCE_US):
            self.spikes += 1
            for coil in self.coils:
                self.noise[coil].add(self.start_us, self.longest_away_us)
        if returned and not self.before and _GRAZE_US[0] <= span_us <= _GRAZE_US[1]:
            self.grazes.add(self.start_us, span_us)
        self.closures_since += self.grazes.count > 0 and not self.before
        self.start_us = None


class Bursts(Check):
    def __init__(self, machine: MachineFile) -> None:
        super().__init__(machine)
        self._contacts = {
            name: _Contact(_SPINNER_STEADY_US if switch.kind == "spinner" else _STEADY_US, Contact(machine, name))
            for name, switch in machine.switches.items()
        }
        self._coil_us: dict[str, int] = {}
        self._coil_edges: Counter[str] = Counter()

    def coil(self, time_us: int, coil: str, on: bool) -> None:
        self._coil_us[coil] = time_us
        self._coil_edges[coil] += 1

    def raw(self, time_us: int, switch: str, active: bool) -> bool:
        """Returns whether the edge ends a quiet spell."""
        contact = self._contacts[switch]
        contact.moved(contact.bouncing.edge(time_us, active != self.machine.switches[switch].normally_closed))
        if active == contact.active or not time_us:
            contact.active = active
            return False
        contact.edges += 1
        begins = contact.start_us is None or time_us - contact.last_us >= contact.steady_us
        if begins:
            contact.fell_quiet()
            contact.start_us, contact.before, contact.longest_away_us = time_us, contact.active, 0
            contact.coils = tuple(coil for coil, at_us in self._coil_us.items() if time_us - at_us <= _COIL_LAG_US)
        elif active == contact.before:
            contact.longest_away_us = max(contact.longest_away_us, time_us - contact.last_us)
        contact.active, contact.last_us = active, time_us
        return begins

    def findings(self, end_us: int) -> Iterator[Finding]:
        for name, contact in self._contacts.items():
            contact.fell_quiet()
            contact.moved(contact.bouncing.wait(end_us))
            yield from self._judge(name, contact)
        if not any(contact.edges for contact in self._contacts.values()):
            why = "The trace has no raw edges. One that is already debounced does not show how a contact closes."
            self.skipped += [(check, why) for check in ("worn_contact", "wide_gap", "coil_noise")]
        elif not self._coil_edges:
            self.skipped.append(("coil_noise", "The replay fired no coil, so spikes cannot be matched to one."))

    def _judge(self, name: str, contact: _Contact) -> Iterator[Finding]:
        coil, noise = max(contact.noise.items(), key=lambda item: item[1].count, default=("", _Tally()))
        long, grazes = contact.long, contact.grazes
        if noise.count >= max(_FEWEST_SPIKES, 0.6 * contact.spikes):
            yield Finding(
                "coil_noise",
                name,
                noise.first_us,
                f"{name} picks up noise from the coil {coil}.",
                f"{noise.count:,} of its {contact.spikes:,} spikes began within 1 ms of {coil} switching, and lasted"
                f" {noise.mean_ms} on average.",
                f"Check the flyback diode of {coil}. Run its feed with its return, away from this switch's wires.",
            )
        elif contact.was_worn:
            yield Finding(
                "worn_contact",
                name,
                long.first_us,
                f"{name} bounces for too long, so its contacts are worn or dirty.",
                f"{long.count:,} of its last {contact.movements_since:,} movements bounced for {long.mean_ms} on"
                f" average. A sound contact settles within {SOUND_BOUNCE_US // 1000} ms.",
                "Clean the contacts with card, and tighten the blade stack. If it goes on, replace the switch.",
            )
        elif grazes.count >= max(_FEWEST, 0.6 * contact.closures_since):
            yield Finding(
                "wide_gap",
                name,
                grazes.first_us,
                f"{name} barely closes, so its gap is too wide and hits may be missed.",
                f"{grazes.count:,} of its last {contact.closures_since:,} touches lasted only {grazes.mean_ms} on"
                " average. Even the fastest ball gives 2.6 ms.",
                "Bend the fixed blade closer, until a slowly rolled ball closes it with travel to spare.",
            )
