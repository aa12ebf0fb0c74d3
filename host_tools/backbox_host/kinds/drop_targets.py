"""Banks of drop targets, each with one coil that lifts them all."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from backbox_host.importing.draft import UnfitError
from backbox_host.importing.entries import Entry
from backbox_host.importing.job import Job, carry
from backbox_host.kinds.device import CoilUse, Device, Duty, Machine, MpfSections, check_a_light_each
from backbox_host.schema.keys import POINTS, Mistake, names, reference


@dataclass(frozen=True, kw_only=True)
class DropTargets(Device):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    coil: str = field(metadata=reference("coils"))
    target_points: int = field(default=0, metadata=POINTS)
    points: int = field(default=0, metadata=POINTS)
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))

    LIMIT = 16
    SHARES = ("coil", "switches")
    RESTS_ACTIVE = ("switches",)
    MPF_WATCHES = ("switches",)
    IMPORT_ORDER = 30

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield CoilUse(self.coil, Duty.PULSE, f"the reset of '{name}'")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            yield from check_a_light_each("drop_targets", name, row.switches, row.lights)

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        draft = job.draft
        targets = {entry.name.lower(): entry for entry in job.source.devices("drop_targets")}
        banked: set[str] = set()

        def add(entry: Entry, members: list[Entry]) -> None:
            coils = {
                name for part in (entry, *members) for key in ("reset_coil", "reset_coils") for name in part.words(key)
            }
            if len(coils) != 1:
                raise UnfitError(f"a bank has one reset coil, and this has {len(coils)}.")
            switches = [draft.need("switches", member.text("switch")) for member in members]
            coil = draft.need("coils", coils.pop())
            rows = {coil: job.coil_row(coil, job.drives[coil], may_hold=0)}
            draft.add("drop_targets", entry, {"switches": switches, "coil": coil}, rows)
            if not entry.number("reset_on_complete", "ms"):
                entry.note("widened", "it is reset whenever all of it is down, where MPF waited for an event.")

        def bank(entry: Entry) -> None:
            names = [name.lower() for name in entry.words("drop_targets")]
            if not names or not targets.keys() >= set(names):
                raise UnfitError("its drop_targets are not all defined.")
            add(entry, [targets[name] for name in names])
            banked.update(names)

        carry(job.source.devices("drop_target_banks"), bank)
        carry([entry for name, entry in targets.items() if name not in banked], lambda entry: add(entry, [entry]))
        draft.claim("ball", *(draft.find("switches", entry.text("switch")) for entry in targets.values()))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        banks = machine.devices(cls)
        return {
            "drop_targets": {f"{name}_target": {"switch": name} for bank in banks.values() for name in bank.switches},
            "drop_target_banks": {
                name: {
                    "drop_targets": ", ".join(f"{switch}_target" for switch in bank.switches),
                    "reset_coil": bank.coil,
                    "reset_on_complete": "1s",
                }
                for name, bank in banks.items()
            },
        }
