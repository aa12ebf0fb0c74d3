"""Banks of drop targets, each with one coil that lifts them all."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from backbox_host.importing.draft import UnfitError
from backbox_host.importing.entries import Entry
from backbox_host.importing.job import Job, carry
from backbox_host.importing.mechanisms import note_events
from backbox_host.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections, check_a_light_each
from backbox_host.kinds.mechanism import check_names
from backbox_host.schema.keys import POINTS, Mistake, names, reference
from backbox_host.schema.mappings import mapping

_EXAMPLE = '{ a_switch = "its_coil" }'


@dataclass(frozen=True, kw_only=True)
class DropTargets(Device):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    coil: str = field(metadata=reference("coils"))
    target_points: int = field(default=0, metadata=POINTS)
    points: int = field(default=0, metadata=POINTS)
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))
    knock_down: dict[str, str] | None = field(default=None, metadata=mapping(reference("coils"), 1, 16, _EXAMPLE))

    LIMIT = 16
    SHARES = ("coil", "switches", "knock_down")
    RESTS_ACTIVE = ("switches",)
    MPF_WATCHES = ("switches",)
    IMPORT_ORDER = 30

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield CoilUse(self.coil, Duty.PULSE, f"the reset of '{name}'")
        for coil in self.named_by("knock_down"):
            yield CoilUse(coil, Duty.PULSE, f"a knock-down coil of '{name}'")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            yield from check_a_light_each("drop_targets", name, row.switches, row.lights)
            path, coils = ("drop_targets", name, "knock_down"), row.knock_down or {}
            yield from check_names(path, coils, row.switches, "its list of switches")
            yield from check_names(path, coils.values(), machine.coils, "[coils]")
            if row.coil in coils.values():
                yield path, f"'{row.coil}' lifts the bank. Name the coil that drops the target."
            for switch in coils:
                if switch in machine.switches and machine.switches[switch].points:
                    remedy = f"Use the target_points of '{name}', which only a ball earns."
                    yield ("switches", switch, "points"), f"its knock-down coil would score these. {remedy}"

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row, bank in zip(rows, machine.devices(cls).values(), strict=True):
            if coils := row.pop("knock_down"):
                index = list(machine.coils).index
                row["knock_down"] = [index(coils[switch]) if switch in coils else None for switch in bank.switches]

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
            droppers = {
                switch: found
                for switch, member in zip(switches, members, strict=True)
                if (found := _knock_down_coil(job, member))
            }
            rows = {name: job.coil_row(name, job.drives[name], may_hold=0) for name in (coil, *droppers.values())}
            row = {"switches": switches, "coil": coil, "knock_down": droppers or None}
            name = draft.add("drop_targets", entry, row, rows)
            for switch, member in zip(switches, members, strict=True):
                if switch in droppers:
                    note_events(member, "knockdown_events", f'game.device("{name}").knock_down("{switch}")')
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
            "drop_targets": {
                f"{name}_target": {"switch": name, "knockdown_coil": (bank.knock_down or {}).get(name)}
                for bank in banks.values()
                for name in bank.switches
            },
            "drop_target_banks": {
                name: {
                    "drop_targets": ", ".join(f"{switch}_target" for switch in bank.switches),
                    "reset_coil": bank.coil,
                    "reset_on_complete": "1s",
                }
                for name, bank in banks.items()
            },
        }


def _knock_down_coil(job: Job, target: Entry) -> str | None:
    """A bank plays well enough without one."""
    coil = job.draft.find("coils", target.text("knockdown_coil"))
    if target.has("knockdown_coil") and not coil:
        target.note("left_out", "its knockdown_coil, which is not among the imported coils.")
    return coil
