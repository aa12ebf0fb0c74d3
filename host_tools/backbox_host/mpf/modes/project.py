"""Has each section of each config carried, and counts what was."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from backbox_host.machine.mpf_import.entries import Entry, Source, UnfitError
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import some_of
from backbox_host.mpf.modes import lifecycle, machine_events
from backbox_host.mpf.modes.carriers import find_carriers
from backbox_host.mpf.modes.configs import mode_configs
from backbox_host.mpf.modes.layout import file_text, main_text, shared_text, tidied
from backbox_host.mpf.modes.registrations import shorten
from backbox_host.mpf.modes.writer import NOT_CARRIED, Project, Writer
from backbox_host.mpf.shows.files import add_shows
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.slides.plays import plays_of
from backbox_host.mpf.slides.screens import table

_FOR_A_SCREEN = ("slides", "slide_player", "widget_player")
_PLAIN_ORDER = 50
_NO_ENTRIES = ("mode", "config")  # sections that say what a mode is, and not what it does


@dataclass
class Rules:
    main: str = ""  # the name of the file that has `setup`, if there are rules
    files: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)  # the slides' files, by their paths
    configs: list[Path] = field(default_factory=list)
    entries: Counter[str] = field(default_factory=Counter)  # in the modes' configs, by section
    carried: Counter[str] = field(default_factory=Counter)

    def as_json(self) -> dict[str, Any]:
        sections = {name: {"entries": count, "carried": self.carried[name]} for name, count in self.entries.items()}
        return {"entries": self.entries.total(), "carried": self.carried.total(), "sections": sections}


def write_rules(job: Job, stem: str) -> Rules:
    """The files' names begin with `stem`."""
    rules, project = Rules(), Project(job)
    project.writers.append(machine_wide := Writer(project, job.source, None, job.folder))
    counts: dict[str | None, dict[str, int]] = {}
    for mode in mode_configs(job):
        counts[mode.name] = mode.counts
        project.writers.append(Writer(project, Source(mode.config, job.source.notes), mode.name, mode.folder))
        rules.configs += mode.config.files
        rules.entries.update({name: count for name, count in mode.counts.items() if count and name not in _NO_ENTRIES})
    configs = [table(out.source.config.sections) for out in project.writers]
    job.draft.has_dmd = any(config.get(name) for config in configs for name in _FOR_A_SCREEN)
    if not job.draft.game:
        library_of(job)  # which makes the groups of lights
        if rules.configs:
            job.source.notes.add("left_out", "modes", "a whitewood has no rules. Give it a game, and import it again.")
        return rules
    unfit: dict[Entry, str] = {}
    for out in project.writers:
        lifecycle.prepare(out)
        _prepare(out, unfit)
    machine_events.prepare(machine_wide)
    for out in project.writers:
        if out.mode:
            _attempt(out, "mode", out.settings, lifecycle.begin)
        for section, carrier in _sections(out):
            carried = _carry(out, section, carrier, unfit)
            rules.carried[section] += min(carried, counts.get(out.mode, {}).get(section, 0))
    if not (rules.configs or machine_wide.lines or project.writers[3:]):  # it has only MPF's attract and game
        return rules
    machine_events.write(machine_wide)
    if gaps := sum(line.startswith(f"# {NOT_CARRIED}") for out in project.writers for line in out.lines):
        job.source.notes.add("left_out", "modes", f"the rules have a comment, {NOT_CARRIED}, at each of {gaps} places.")

    stem = re.sub(r"^(?=[0-9_]|$)", "m", re.sub(r"[^a-z0-9]+", "_", stem.lower())[:24])
    machine_wide.name(main := f"{stem}_rules".replace("__", "_"))
    shared, always = (machine_wide.name(f"{stem}_{name}") for name in ("shared", "machine_wide"))
    modules = {always: machine_wide} if any(machine_wide.lines) else {}
    modules |= {machine_wide.name(f"{stem}_{_file_word(out)}"): out for out in project.writers[1:]}
    shorten(project.writers)
    files = {f"{module}.py": file_text(out, shared) for module, out in modules.items()}
    rules.main = f"{main}.py"
    rules.files = tidied({rules.main: main_text(shared, list(modules)), f"{shared}.py": shared_text()} | files)
    job.files.update(add_shows(job, stem))
    job.draft.slides, rules.pictures = plays_of(machine_wide).catalogue.used_by("".join(files.values()), f"{stem}_art")
    job.draft.has_dmd |= bool(job.draft.slides)
    return rules


def _file_word(out: Writer) -> str:
    return out.mode if out.mode and re.search("[A-Za-z0-9]", out.mode) else "mode"


def _sections(out: Writer) -> list[tuple[str, ModuleType | None]]:
    """With their carriers. Those of the machine-wide config that have none are the hardware's."""
    carriers = find_carriers()
    names = [key.lower() for key, value in out.source.config.sections.items() if value]
    found = [(name, carriers.get(name)) for name in names if name in carriers or (out.mode and name not in _NO_ENTRIES)]
    return sorted(found, key=lambda pair: getattr(pair[1], "ORDER", _PLAIN_ORDER) if pair[1] else 1000)


def _entries(out: Writer, section: str, carrier: ModuleType | None) -> list[Entry]:
    return [out.source.settings(section)] if getattr(carrier, "SETTINGS", False) else out.source.devices(section)


def _prepare(out: Writer, unfit: dict[Entry, str]) -> None:
    for section, carrier in _sections(out):
        if prepare := getattr(carrier, "prepare", None):
            for entry in _entries(out, section, carrier):
                out.section, out.entry = section, entry
                try:
                    prepare(entry, out)
                except UnfitError as error:
                    unfit[entry] = str(error)


def _carry(out: Writer, section: str, carrier: ModuleType | None, unfit: dict[Entry, str]) -> int:
    """Returns how many of the section's keys are wholly carried."""
    out.section, out.entry = section, None
    out.line("")
    if not carrier:
        out.entry = entry = out.source.settings(section)
        names = some_of(list(entry.value)) if isinstance(entry.value, dict) else ""
        out.skip("", f"Backbox has nothing for this section{': ' if names else ''}{names}.")
        return 0
    out.comment(section)
    start, carried = len(out.lines), 0
    for entry in _entries(out, section, carrier):
        if entry in unfit:
            out.entry, entry.dropped = entry, True
            out.skip("", unfit[entry])
        elif entry.item == section and isinstance(entry.value, dict):  # its settings count one by one
            out.skipped = set()
            _attempt(out, section, entry, carrier.carry)
            lost = len(out.skipped | set(entry.unread())) if "" not in out.skipped else len(entry.value)
            carried += max(0, len(entry.value.keys() - {"_overwrite"}) - lost)
        else:
            carried += _attempt(out, section, entry, carrier.carry)
    if len(out.lines) == start:
        del out.lines[-2:]
    return carried


def _attempt(out: Writer, section: str, entry: Entry, carry: Callable[[Entry, Writer], None]) -> bool:
    out.section, out.entry, out.is_whole = section, entry, True
    start = len(out.lines)
    try:
        carry(entry, out)
    except UnfitError as error:
        del out.lines[start:]
        out.skip("", str(error))
    else:
        unread = entry.unread()
        is_read_as_a_whole = section.endswith("_player") and len(unread) >= sum(
            value is not None for value in (entry.value.values() if isinstance(entry.value, dict) else ())
        )
        if unread and not (is_read_as_a_whole and all("." not in key.partition("{")[0] for key in unread)):
            if entry.item != section:
                out.skip("", f"it is imported without these keys: {', '.join(unread)}.")
            for key in unread if entry.item == section else ():
                out.skip(key, "Backbox has no such setting.")
    entry.dropped = True  # it has been reported on
    return out.is_whole
