"""Tells what one of MPF's lights is, from its section, its keys, its number and its controller."""

import re
from typing import Literal

from backbox_host.machine.mpf_import.entries import Entry, Source

LightKind = Literal["led", "lamp", "flasher", "on_a_coil"]

_BY_SECTION: dict[str, LightKind] = {"matrix_lights": "lamp", "gis": "lamp", "flashers": "flasher"}
_LAMP_SUBTYPES = ("matrix", "incand", "gi", "simple")
_LAMP_PLATFORMS = ("p_roc", "lisy", "spike", "system11", "snux")  # whose lights are bulbs unless a config says not
_WPC_LAMP = re.compile(r"l([1-8])([1-8])")
_WPC_COIL = re.compile(r"c\d\d")
_WPC_GI = re.compile(r"g\d\d")
_PDB_LAMP = re.compile(r"c-([\w/-]{1,20}):r-([\w/-]{1,20})")
_FOUR_PART_LED = re.compile(r"\d+(-\d+){3}")
_SIDE = 8


def light_kind(source: Source, section: str, entry: Entry) -> LightKind:
    number, subtype, platform = _number(entry), entry.text("subtype").lower(), entry.text("platform").lower()
    colours = len(entry.words("channels")) or len(entry.text("type"))
    if section in _BY_SECTION:
        return _BY_SECTION[section]
    if coil_of(entry) is not None:
        return "on_a_coil"
    if colours > 1 and subtype not in _LAMP_SUBTYPES:
        return "led"
    if _WPC_COIL.fullmatch(number):
        return "flasher"
    if colours or subtype in _LAMP_SUBTYPES or any(form.fullmatch(number) for form in (_WPC_LAMP, _WPC_GI, _PDB_LAMP)):
        return "lamp"
    if subtype or section == "leds" or _FOUR_PART_LED.fullmatch(number):
        return "led"
    hardware = source.settings("hardware")
    usual = [word.lower() for word in hardware.words("lights") + hardware.words("platform") if word != "default"]
    return "lamp" if (platform or next(iter(usual), "")) in _LAMP_PLATFORMS else "led"


def coil_of(entry: Entry) -> str | None:
    """The coil's name, if the light is on the platform `drivers`. It is empty if the light has several."""
    given = entry.get("channels")
    rows = given.values() if isinstance(given, dict) else ()
    channels = [each for row in rows for each in (row if isinstance(row, list) else [row]) if isinstance(each, dict)]
    platforms = {entry.text("platform").lower(), *(str(channel.get("platform")).lower() for channel in channels)}
    if "drivers" not in platforms:
        return None
    return str(channels[0].get("number") or "") if len(channels) == 1 else entry.text("number")


def is_gi(section: str, entry: Entry) -> bool:
    """Whether the config says so outright."""
    return section == "gis" or entry.text("subtype").lower() == "gi" or bool(_WPC_GI.fullmatch(_number(entry)))


def is_called(entry: Entry, pattern: str) -> bool:
    """Whether a word of its name or of a tag matches."""
    return any(
        re.fullmatch(pattern, word) for word in re.findall("[a-z]+", " ".join([entry.name.lower(), *entry.tags]))
    )


def matrix_places(lamps: list[Entry]) -> dict[Entry, str]:
    """Williams' numbers give the column and the row. A driver board's give two outputs, which are taken in order."""
    places: dict[str, Entry] = {}
    outputs = {entry: found.groups() for entry in lamps if (found := _PDB_LAMP.fullmatch(_number(entry)))}
    columns, rows = (sorted({pair[side] for pair in outputs.values()}, key=_in_number_order) for side in (0, 1))
    for entry in lamps:
        if found := _WPC_LAMP.fullmatch(_number(entry)):
            column, row = int(found[1]) - 1, int(found[2]) - 1
        elif entry in outputs:
            column, row = columns.index(outputs[entry][0]), rows.index(outputs[entry][1])
        else:
            continue
        if max(column, row) >= _SIDE or places.setdefault(f"matrix:{column},{row}", entry) is not entry:
            entry.note("changed", "it needs a driver of its own: the 8 by 8 matrix has no such place free.")
    return {entry: place for place, entry in places.items()}


def _number(entry: Entry) -> str:
    return entry.text("number").lower()


def _in_number_order(output: str) -> tuple[list[int], str]:
    return [int(digits) for digits in re.findall(r"\d+", output)], output
