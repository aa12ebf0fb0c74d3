"""The import from end to end: switches and coils, then the devices that use them, lights and the game."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from backbox_host.common.errors import InputError, located
from backbox_host.machine.coil_uses import coil_uses, never_continuous
from backbox_host.machine.keys.dmd import Dmd
from backbox_host.machine.model import DEVICE_KINDS, LIMITS, MachineFile
from backbox_host.machine.mpf_import.coils import Drive, coil_row, note_differences, read_drive
from backbox_host.machine.mpf_import.config import Config
from backbox_host.machine.mpf_import.draft import Draft, Row
from backbox_host.machine.mpf_import.entries import Entry, Source
from backbox_host.machine.mpf_import.job import AFTER_THE_CHECKS, AFTER_THE_GAME, Job, carry
from backbox_host.machine.mpf_import.notes import Note, Notes
from backbox_host.machine.reader import machine_from_document, parse_machine
from backbox_host.mpf.credits import add_payment, claim_credit_switches
from backbox_host.mpf.game import add_game
from backbox_host.mpf.gaps import list_gaps
from backbox_host.mpf.includes import find_config, load_config
from backbox_host.mpf.lights import add_lights
from backbox_host.mpf.modes.project import Rules, write_rules
from backbox_host.mpf.pins import assign_pins
from backbox_host.mpf.slides.screens import add_dmd
from backbox_host.mpf.switch_kinds import settle_kinds
from backbox_host.mpf.toml_text import machine_text


class Imported(NamedTuple):
    text: str
    machine: MachineFile
    notes: list[Note]
    config: Config
    rules: Rules
    files: dict[str, str]  # the rules and shows that `text` names, by their paths from the machine file


def import_machine(
    folder: Path, config_name: str | None = None, out_folder: Path | None = None, stem: str | None = None
) -> Imported:
    """`out_folder` is where the machine file will be, from which the files that it refers to are named.

    `stem` begins the names of the rules' files. Without it only the hardware is imported. The result's `machine` has
    no rules and no slides, since they are not yet written.
    """
    out_folder = out_folder and out_folder.resolve()
    notes = Notes()
    config = load_config(find_config(folder, config_name), notes)
    source, draft = Source(config, notes), Draft(LIMITS, _checked)
    drives: dict[str, Drive] = {}
    home = config.path.resolve().parent
    home = home.parent if home.name == "config" else home
    job = Job(source, draft, drives, home, out_folder)
    carry(source.devices("switches"), lambda entry: _switch(draft, entry))
    carry(source.devices("coils"), lambda entry: _coil(source, draft, entry, drives))
    if not draft.document():
        what = "it has no real switches or coils. Name the file that includes the others, with --config."
        missing = [note.item.removeprefix("config.") for note in notes.in_order() if note.item.startswith("config.")]
        raise InputError(
            located(config.path, None, what + (f" Not read: {', '.join(missing[:5])}." if missing else ""))
        )

    _import_kinds(job, 0, AFTER_THE_GAME)
    add_lights(job)
    add_game(job)
    _import_kinds(job, AFTER_THE_GAME, AFTER_THE_CHECKS)
    for kind in DEVICE_KINDS.values():
        kind.after_import(job)
    claim_credit_switches(source, draft)
    settle_kinds(source, draft)
    add_payment(source, draft)
    machine = _checked(draft.document())
    _import_kinds(job, AFTER_THE_CHECKS, math.inf)
    rules = Rules() if stem is None else write_rules(job, stem)
    add_dmd(job)
    assign_pins(draft, replace(machine, dmd=Dmd()) if draft.has_dmd else machine)

    limits_s = {coil: s for _, _, device in machine.every_device() for coil, s in device.hold_limits_s().items()}
    pulsed = never_continuous(coil_uses(machine))
    for coil, drive in drives.items():
        row = draft.sections["coils"][coil]
        note_differences(draft.origins[coil], drive, row, limits_s.get(coil), may_stay_on=coil not in pulsed)
    if drives:
        text = "each has a rest time and a heat budget, and a coil with no max_pulse_ms gets no pulse above pulse_ms."
        notes.add("narrowed", "coils", text)
    list_gaps(job)
    source.note_the_unread()
    text = machine_text(home.name, config.version, draft, notes.in_order())
    machine = replace(_parsed(text, job, rules.pictures), slides={})
    if rules.main:
        draft.game["rules"] = rules.main
        text = machine_text(home.name, config.version, draft, notes.in_order())
    return Imported(text, machine, notes.in_order(), config, rules, job.files | rules.files)


def _parsed(text: str, job: Job, pictures: dict[str, bytes]) -> MachineFile:
    """The files that are still to be written are read from a folder of their own."""
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, content) in enumerate(job.files.items()):
            stand_in = Path(folder, f"{number}{Path(name).suffix}")
            stand_in.write_text(content, encoding="utf-8")
            text = text.replace(f'file = "{name}"', f'file = "{stand_in.as_posix()}"')
        for name, picture in pictures.items():
            (stand_in := Path(folder, Path(name).name)).write_bytes(picture)
            text = text.replace(f' = "{name}"', f' = "{stand_in.as_posix()}"')
        return parse_machine(text, (job.out_folder or Path()) / "the imported machine")


def _import_kinds(job: Job, first: int, end: float) -> None:
    for kind in sorted(DEVICE_KINDS.values(), key=lambda kind: kind.IMPORT_ORDER):
        if first <= kind.IMPORT_ORDER < end:
            kind.from_mpf(job)


def _checked(document: dict[str, Any]) -> MachineFile:
    """It opens no sound's file."""
    if sounds := document.get("sounds"):
        rows = {name: {key: row[key] for key in row if key != "file"} for name, row in sounds.items()}
        document = document | {"sounds": rows}
    return machine_from_document(document, "")


def _put_part(draft: Draft, section: str, entry: Entry, row: Row) -> str:
    entry.require_real()
    name = draft.put(section, entry, row)
    draft.comments[name] = entry.old_number()
    return name


def _switch(draft: Draft, entry: Entry) -> None:
    row: Row = {"input": f"chain:{len(draft.sections['switches'])}"}
    if entry.choice("type", "no", "nc") == "nc":
        row["normally_closed"] = True
    _put_part(draft, "switches", entry, row)


def _coil(source: Source, draft: Draft, entry: Entry, drives: dict[str, Drive]) -> None:
    row: Row = {"output": f"chain:{len(drives)}"}
    name = _put_part(draft, "coils", entry, row)
    drives[name] = drive = read_drive(entry, source)
    row |= coil_row(drive)
