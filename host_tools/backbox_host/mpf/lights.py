"""Makes `[lights]`: LEDs, lamps, flashers and general illumination."""

from functools import partial

from backbox.core.colours import COLOURS
from backbox_host.machine.keys.coils import MAX_PULSE_MS
from backbox_host.machine.keys.game import MAX_LEDS
from backbox_host.machine.keys.values import LAMP_CHAIN_BITS
from backbox_host.machine.mpf_import.config import YamlMap, words
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry, Source
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.mpf.colours import Colours
from backbox_host.mpf.light_kinds import LightKind, coil_of, is_called, is_gi, light_kind, matrix_places

SECTIONS = ("lights", "leds", "matrix_lights", "gis", "flashers")
_FLASH_MS = 50


def add_lights(job: Job) -> None:
    source = job.source
    _spell_out_strips(source)
    sections = {entry: section for section in SECTIONS for entry in source.devices(section)}
    kinds = {entry: light_kind(source, section, entry) for entry, section in sections.items()}
    places = matrix_places([entry for entry, kind in kinds.items() if kind == "lamp" and not entry.is_virtual])
    colours = Colours(source)
    for entry, section in sections.items():
        carry([entry], partial(_light, job, colours, kinds[entry], is_gi(section, entry), places.get(entry)))
    rows = job.draft.sections["lights"].values()
    said = {
        "each colour LED is now one LED of a WS2812 strip, in the order of the config.": any("led" in r for r in rows),
        "each bulb or one-colour LED that has no place in a matrix is now on the lamp chain, in the order of the "
        "config. Lamps are on or off, and do not dim.": any("chain" in row.get("lamp", "") for row in rows),
        "those with gi = true are lit unless the rules say otherwise.": any("gi" in row for row in rows),
    }
    for text in filter(said.get, said):
        source.notes.add("changed", "lights", text)


def _spell_out_strips(source: Source) -> None:
    """MPF makes a light of each LED of a stripe or a ring, and tags it with the whole's name."""
    for strip in [*source.devices("light_stripes"), *source.devices("light_rings")]:
        template = strip.get("light_template")
        keys = YamlMap()
        keys.update(template if isinstance(template, dict) else {})
        keys.update(tags=[strip.name, *words(keys.get("tags"))], subtype=keys.get("subtype") or "led")
        for number in range(strip.whole("count", 1, 1, MAX_LEDS)):
            name = f"{strip.name}_light_{number}"
            source.devices("lights").append(Entry(source, f"lights.{name}", name, keys, strip.place))
        strip.dropped = True  # its other keys are the old wiring and its place on the playfield


def _light(job: Job, colours: Colours, kind: LightKind, stated_gi: bool, place: str | None, entry: Entry) -> None:
    draft = job.draft
    entry.require_real()
    draft.require_room("lights")
    others = draft.sections["lights"].values()
    gi = stated_gi or is_called(entry, "gi")
    if kind == "led":
        name = draft.put("lights", entry, {"led": sum("led" in row for row in others)})
    elif kind == "lamp":
        bit = sum("chain" in row.get("lamp", "") for row in others)
        if not place and bit >= LAMP_CHAIN_BITS:
            raise UnfitError(f"the lamp chain has only {LAMP_CHAIN_BITS} outputs.")
        name = draft.put("lights", entry, {"lamp": place or f"chain:{bit}"})
    else:
        name = _flasher(job, entry) if kind == "flasher" else _on_a_coil(job, entry)
    row = draft.sections["lights"][name]
    draft.comments[name] = entry.old_number()
    if gi and "coil" in row and not draft.sections["coils"][row["coil"]].get("continuous"):
        entry.note("changed", f"it is a flasher. For general illumination, make {row['coil']} continuous and set gi.")
    elif gi:
        row["gi"] = True
        draft.comments[name] += "" if stated_gi else "; gi guessed from the name or tags"
    entry.get("previous")  # the new wiring takes its place
    row |= _colour(entry, colours, may_be_black=kind == "led")


def _flasher(job: Job, entry: Entry) -> str:
    """It had a driver to itself, which was not among the coils."""
    draft = job.draft
    draft.require_room("coils")
    flash_ms = entry.whole("flash_ms", _FLASH_MS, 1, MAX_PULSE_MS, "ms")
    coil = draft.put("coils", entry, {"output": job.next_output(), "pulse_ms": flash_ms}, f"{entry.name[:41]}_driver")
    draft.comments[coil] = entry.old_number()
    text = f"each flasher has a coil output of its own, and a pulse of its flash_ms, or else {_FLASH_MS} ms."
    job.source.notes.add("changed", "lights", text)
    return draft.put("lights", entry, {"coil": coil})


def _on_a_coil(job: Job, entry: Entry) -> str:
    if not (old_name := coil_of(entry)):
        raise UnfitError("a light is on one coil, and it names several or none.")
    coil = job.draft.need("coils", old_name)
    flashes = any(is_called(each, "flash(ers?)?") for each in (entry, job.draft.origins[coil]))
    held = job.staying_on(coil)
    stays_on = "continuous" in held and "max_hold_s" not in held and not flashes
    name = job.draft.add("lights", entry, {"coil": coil}, {coil: held if stays_on else job.pulsed(coil)})
    if not stays_on:
        entry.note("changed", f"it is a flasher: {coil} gets one pulse each time that the light comes on.")
    return name


def _colour(entry: Entry, colours: Colours, may_be_black: bool) -> Row:
    if not (text := (entry.text("default_on_color") or entry.text("default_color")).lower()):
        return {}
    try:
        rgb = colours.rgb(text)
    except UnfitError:
        entry.note("changed", f"it is white, since Backbox has no colour {text}.")
        return {}
    if not (rgb or may_be_black):
        entry.note("changed", "it is white, since black would never light it.")
        return {}
    return {"colour": text if COLOURS.get(text) == rgb else f"#{rgb:06x}"}
