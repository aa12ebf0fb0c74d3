"""An import under way, and the steps that several kinds of device share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.coils import Drive, coil_row, power, pulse_ms
from backbox_host.machine.mpf_import.draft import Draft, Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry, Source

AFTER_THE_GAME = 1000  # the `IMPORT_ORDER` of a kind that needs the [game] to be there
AFTER_THE_CHECKS = 2000  # and of one that no trial of the draft should have to check, as by opening its files
_LONGEST_STATED_HOLD_S = 3600


@dataclass(frozen=True)
class Job:
    source: Source
    draft: Draft
    drives: dict[str, Drive]  # by the coil's new name
    folder: Path  # MPF's machine folder
    out_folder: Path | None  # where the machine file will be, if known: files are named from there
    files: dict[str, str] = field(default_factory=dict)  # the text of those to write, by their paths from there

    def coil_row(self, coil: str, drive: Drive, **limits: Any) -> Row:
        return {"output": self.draft.sections["coils"][coil]["output"]} | coil_row(drive, **limits)

    def next_output(self) -> str:
        return f"chain:{len(self.draft.sections['coils'])}"

    def _dual_wound(self, old_name: str) -> Entry | None:
        return next((entry for entry in self.source.devices("dual_wound_coils") if entry.name == old_name), None)

    def held_coil(self, old_name: str) -> str:
        """The coil for a device that holds it, and is no flipper."""
        if self._dual_wound(old_name):
            raise UnfitError(f"it holds the dual-wound coil {shown(old_name)}, which only a flipper can do.")
        return self.draft.need("coils", old_name)

    def pulsed_winding(self, user: Entry, old_name: str) -> str:
        """The coil for a device that only pulses it. Of a dual-wound coil that is the power winding."""
        if not (pair := self._dual_wound(old_name)):
            return self.draft.need("coils", old_name)
        coil = self.draft.need("coils", pair.text("main_coil"))
        user.note("narrowed", f"it pulses {coil} alone, where MPF pulsed both windings of {pair.name}.")
        return coil

    def pulsed(self, coil: str) -> Row:
        return self.coil_row(coil, self._drive(coil), may_hold=0)

    def staying_on(self, coil: str) -> Row:
        """The row of a coil that is held for as long as MPF allowed, if it allowed a hold."""
        drive = self._drive(coil)
        row = self.coil_row(coil, drive)
        if limit_s := row.pop("max_hold_s", None):
            row["continuous"] = True
            if drive.hold_s:
                row["max_hold_s"] = max(limit_s, min(drive.hold_s, _LONGEST_STATED_HOLD_S))
        return row

    def _drive(self, coil: str) -> Drive:
        if coil not in self.drives:
            raise UnfitError(f"{coil} is not one of MPF's coils.")
        return self.drives[coil]

    def overwritten(self, coil: str, overwrite: Entry) -> Drive:
        drive = self.drives[coil]
        full = 8 if self.source.config.version == 4 else 1
        given = {"pulse_ms": pulse_ms(overwrite, "pulse_ms"), "pulse_power": power(overwrite, "pulse_power", full)}
        if (hold := power(overwrite, "hold_power", full)) is not None:
            # In version 4 a hold power is itself the permission to hold.
            given["max_hold"] = max_hold = max(hold, drive.max_hold) if full == 8 else drive.max_hold
            given["hold"] = min(hold, max_hold)
        return replace(drive, **{key: value for key, value in given.items() if value is not None})

    def adopt(self, entry: Entry, coil: str, drive: Drive) -> None:
        """Backbox has one setting a coil, so a device's overwrite becomes the coil's own."""
        old = self.drives[coil]
        for key in ("pulse_ms", "pulse_power", "hold"):
            if (was := getattr(old, key)) != (now := getattr(drive, key)):
                text = f"its overwrite sets the {key} of {coil} for every use: {now:g}, not {was:g}."
                entry.note("widened" if now > was else "narrowed", text)
        self.drives[coil] = drive


def carry(entries: Iterable[Entry], convert: Callable[[Entry], object]) -> None:
    for entry in entries:
        try:
            convert(entry)
        except UnfitError as error:
            entry.drop(str(error))


def always_on(entry: Entry) -> bool:
    return not entry.has("enable_events") or "ball_started" in entry.words("enable_events")


def note_if_conditional(entry: Entry) -> None:
    if not always_on(entry):
        entry.note("widened", "it is live for the whole ball, where MPF waited for its enable_events.")
    elif set(entry.words("disable_events")) - {"ball_will_end", "ball_ending", "service_mode_entered"}:
        entry.note("widened", "it is live for the whole ball, where MPF obeyed its disable_events.")
