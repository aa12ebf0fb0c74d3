"""Older configs keep their counters, accruals and sequences inside this section. They are moved out of it."""

from backbox_host.machine.mpf_import.config import YamlMap
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.writer import Writer


def prepare(entry: Entry, out: Writer) -> None:
    sections, section = out.source.config.sections, entry.name.lower()
    if section not in ("counters", "accruals", "sequences"):
        raise UnfitError("logic blocks are counters, accruals or sequences.")
    if not isinstance(sections.get(section), YamlMap):
        sections.put(section, YamlMap(), entry.place)
    for name, block in entry.value.items() if isinstance(entry.value, YamlMap) else ():
        entry.get(name.lower())
        sections[section].put(name, block, entry.value.places[name])


def carry(_entry: Entry, _out: Writer) -> None:
    """Each block has its own section's carrier."""
