"""The import from end to end: switches and coils, then the devices that use them, then lights and the game."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from backbox.devices.colours import COLOURS
from backbox_host.errors import InputError, located
from backbox_host.importing.coils import Drive, coil_row, note_differences, read_drive
from backbox_host.importing.config import Config
from backbox_host.importing.draft import Draft, Row, UnfitError
from backbox_host.importing.entries import Entry, Source
from backbox_host.importing.job import Job, carry
from backbox_host.importing.notes import Note, Notes
from backbox_host.machines.duties import coil_uses, never_continuous
from backbox_host.machines.model import DEVICE_KINDS, LIMITS, MachineFile
from backbox_host.machines.reader import machine_from_document, parse_machine
from backbox_host.mpf.game import add_game, add_payment
from backbox_host.mpf.includes import find_config, load_config
from backbox_host.mpf.switch_kinds import settle_kinds
from backbox_host.mpf.toml_text import machine_text

_FIRST_BUTTON_GPIO = 2
_FOR_PLAY = ("ball_devices", "diverters", "flippers", "motors", "servos")
_LIGHT_SECTIONS = ("lights", "leds", "matrix_lights", "gis")


class Imported(NamedTuple):
    text: str
    machine: MachineFile
    notes: list[Note]
    config: Config


def import_machine(folder: Path, config_name: str | None = None) -> Imported:
    notes = Notes()
    config = load_config(find_config(folder, config_name), notes)
    source, draft = Source(config, notes), Draft(LIMITS, _checked)
    drives: dict[str, Drive] = {}
    job = Job(source, draft, drives)
    carry(source.devices("switches"), lambda entry: _switch(draft, entry))
    carry(source.devices("coils"), lambda entry: _coil(source, draft, entry, drives))
    if not draft.document():
        what = "it has no real switches or coils. Name the file that includes the others, with --config."
        missing = [note.item.removeprefix("config.") for note in notes.in_order() if note.item.startswith("config.")]
        raise InputError(
            located(config.path, None, what + (f" Not read: {', '.join(missing[:5])}." if missing else ""))
        )

    for kind in sorted(DEVICE_KINDS.values(), key=lambda kind: kind.IMPORT_ORDER):
        kind.from_mpf(job)
    for section in _LIGHT_SECTIONS:
        carry(source.devices(section), lambda entry: _light(draft, entry))
    add_game(source, draft)
    for kind in DEVICE_KINDS.values():
        kind.after_import(job)
    settle_kinds(source, draft)
    add_payment(source, draft)
    _assign_inputs(draft)

    machine = _checked(draft.document())
    buttons_s = {row.holding_coil: row.max_hold_s for row in machine.flippers.values()}
    pulsed = never_continuous(coil_uses(machine))
    for coil, drive in drives.items():
        row = draft.sections["coils"][coil]
        note_differences(draft.origins[coil], drive, row, buttons_s.get(coil), may_stay_on=coil not in pulsed)
    if drives:
        text = "each has a rest time and a heat budget, and a coil with no max_pulse_ms gets no pulse above pulse_ms."
        notes.add("narrowed", "coils", text)
    if draft.sections["lights"]:
        notes.add("changed", "lights", "each is now one LED of a WS2812 strip, in the order of the config.")
    source.note_the_unread()
    draft.unfinished += _needed_for_play(source, draft)
    home = config.path.resolve().parent
    name = (home.parent if home.name == "config" else home).name
    text = machine_text(name, config.version, draft, notes.in_order())
    return Imported(text, parse_machine(text, "the imported machine"), notes.in_order(), config)


def _needed_for_play(source: Source, draft: Draft) -> list[str]:
    dropped = [entry for section in _FOR_PLAY for entry in source.devices(section) if entry.dropped]
    has_balls = any(source.devices("ball_devices"))
    no_game = ["the import could not make a [game]"] if has_balls and not draft.game else []
    return [f"the import left out {entry.item}" for entry in dropped] + no_game


def _checked(document: dict[str, Any]) -> MachineFile:
    return machine_from_document(document, "")


def _put_part(draft: Draft, section: str, entry: Entry, row: Row) -> str:
    if entry.text("platform").lower() in ("virtual", "smart_virtual"):
        raise UnfitError("it is virtual.")
    name = draft.put(section, entry, row)
    number = entry.text("number") or entry.text("start_channel")
    draft.comments[name] = f"was {number[:60]}" if number else "had no single number"
    return name


def _switch(draft: Draft, entry: Entry) -> None:
    row: Row = {"input": f"chain:{len(draft.sections['switches'])}"}
    contact = entry.text("type").upper()
    if contact == "NC":
        row["normally_closed"] = True
    elif contact not in ("", "NO"):
        entry.note("changed", f"its type {contact} is neither NO nor NC, and is taken as NO.")
    _put_part(draft, "switches", entry, row)


def _coil(source: Source, draft: Draft, entry: Entry, drives: dict[str, Drive]) -> None:
    row: Row = {"output": f"chain:{len(drives)}"}
    name = _put_part(draft, "coils", entry, row)
    drives[name] = drive = read_drive(entry, source)
    row |= coil_row(drive)


def _light(draft: Draft, entry: Entry) -> None:
    if entry.text("platform").lower() == "drivers":
        raise UnfitError("it is on a coil driver, and Backbox's lights are LEDs.")
    row: Row = {"led": len(draft.sections["lights"])}
    _put_part(draft, "lights", entry, row)
    for wiring in ("type", "subtype", "channels", "previous"):  # the strip takes their place
        entry.get(wiring)
    colour = (entry.text("default_on_color") or entry.text("default_color")).lower()
    if colour in COLOURS:
        row["colour"] = colour
    elif re.fullmatch("#?[0-9a-f]{6}", colour):
        row["colour"] = f"#{colour[-6:]}"
    elif colour:
        entry.note("changed", f"it is white, since Backbox has no colour {colour}.")


def _assign_inputs(draft: Draft) -> None:
    """A flipper button on a GPIO acts from its pin interrupt."""
    buttons = list(dict.fromkeys(row["button"] for row in draft.sections["flippers"].values()))
    switches = draft.sections["switches"]
    for pin, name in enumerate(buttons, _FIRST_BUTTON_GPIO):
        switches[name]["input"] = f"gpio:{pin}"
    for bit, name in enumerate(name for name in switches if name not in buttons):
        switches[name]["input"] = f"chain:{bit}"
