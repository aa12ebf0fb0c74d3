"""Imports MPF's ball devices: which kind each is, how it counts, and how and where it ejects."""

import math
import re
from dataclasses import replace

from backbox_host.machine.keys.ball_devices import HELD_KINDS, HOMES, LONGEST_EJECT_HOLD_MS
from backbox_host.machine.keys.coils import MAX_PULSE_MS, MIN_HOLD_DUTY
from backbox_host.machine.keys.game import MOST_BALLS
from backbox_host.machine.mpf_import.coils import Drive, least, pulse_ms
from backbox_host.machine.mpf_import.draft import Draft, Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry, Source
from backbox_host.machine.mpf_import.job import Job, carry

_FIRST_PULSE_MS = 10  # of an imported hold that is as strong as its pulse


def import_ball_devices(job: Job) -> None:
    """The trough goes first: without a home, no other ball device passes the check."""
    entries = job.source.devices("ball_devices")
    homes = [entry for entry in entries if "trough" in entry.tags]
    drains = [entry for entry in entries if "drain" in entry.tags]
    fed = {name for entry in drains for name in entry.words("eject_targets")}
    homes = homes or [entry for entry in entries if "home" in entry.tags and entry.name in fed] or drains
    feeders = {field.text("default_source_device") for field in job.source.devices("playfields")}
    homes = sorted(homes, key=lambda entry: not feeders & {entry.name, *entry.words("eject_targets")})
    kinds: dict[Entry, str] = {}
    if homes:
        trough = homes[0]
        kinds[trough] = "trough"
        for kind, found in (
            ("outhole", [entry for entry in drains if trough.name in entry.words("eject_targets")]),
            ("plunger", [entry for entry in entries if _is_plunger(entry, trough, feeders)]),
        ):
            if found:
                kinds.setdefault(found[0], kind)
    kinds |= {entry: "saucer" for entry in entries if entry not in kinds}
    carry(kinds, lambda entry: _import_one(job, entry, kinds[entry]))


def game_keys(job: Job) -> Row:
    homes = [row for row in job.draft.sections["ball_devices"].values() if row["kind"] in HOMES]
    if not homes:
        return {}
    room = min(sum(row.get("capacity") or len(row["switches"]) for row in homes), MOST_BALLS)
    return {
        "balls": job.source.settings("machine").whole("balls_installed", room, 1, room),
        "launch_button": next(iter(_launch_buttons(job.source, job.draft)), None),
    }


def import_ways(job: Job) -> None:
    """Where each ejects to, now that every device and diverter is there."""
    for entry in job.source.devices("ball_devices"):
        job.draft.claim("rollover", job.draft.find("switches", entry.text("confirm_eject_switch")))
        if name := job.draft.find("ball_devices", entry.name):
            _import_way(job, entry, name)


def _is_plunger(entry: Entry, trough: Entry, feeders: set[str]) -> bool:
    """It is the one that feeds the playfield, even if other devices lie between it and the trough."""
    return entry.name in ((feeders - {trough.name, "", "None"}) or trough.words("eject_targets")[:1])


def _holder(entry: Entry, key: str, part: str) -> Entry:
    """Later versions of MPF keep some keys in a part of their own."""
    return entry.part(part) if entry.part(part).has(key) else entry


def _import_one(job: Job, entry: Entry, kind: str) -> None:
    draft = job.draft
    row = _import_count(job, entry, kind)
    if kind == "saucer" and {"trough", "drain"} & set(entry.tags):
        raise UnfitError("a machine has one trough and one outhole.")
    if row is None:
        entry.note("changed", "it has no switch, so a served ball waits in the lane unseen.")
        return
    ejector = _holder(entry, "eject_coil", "ejector")
    coil = row["coil"] = _eject_coil(job, entry, ejector) if ejector.has("eject_coil") else None
    if kind == "plunger" and coil and not entry.flag("mechanical_eject"):
        row["manual"] = False
    if kind in HELD_KINDS and not coil and entry.flag("mechanical_eject"):
        row["mechanical"] = True
    if entry.choice("confirm_eject_type", "target", "switch", "event", "fake") == "switch":
        row["confirm_switch"] = draft.find("switches", entry.text("confirm_eject_switch"))
    rows, retry_ms, held = {}, None, None
    if coil:
        drive, hold_ms = job.drives[coil], _hold_ms(ejector)
        if not hold_ms:
            drive, hold_ms = _long_pulse_as_a_hold(draft.origins[coil], drive)
        if hold_ms and drive.hold:
            held = drive
            row["eject_hold_ms"] = hold_ms
        elif retry_ms := pulse_ms(ejector, "eject_coil_retry_pulse"):
            drive = replace(drive, max_pulse_ms=least(max(retry_ms, drive.pulse_ms), drive.max_pulse_ms))
        rows[coil] = job.coil_row(coil, drive, may_hold=kind in HELD_KINDS or "eject_hold_ms" in row)
    draft.add("ball_devices", entry, row, rows)
    if coil:
        job.drives[coil] = held or job.drives[coil]
        _note_ejects(entry, ejector, draft.sections["coils"][coil], retry_ms, row.get("eject_hold_ms"))
        if not held and _hold_ms(ejector):
            what = f"{entry.item} should eject by holding {coil}, which may only be pulsed."
            draft.unfinished.append(f"{what} Give the coil a hold_duty, and the device an eject_hold_ms.")
    if kind == "trough" and len(row.get("switches", ())) > 1:
        entry.note(
            "changed", f"{row['switches'][0]} is taken to be at the eject end. MPF ignores the order, so check it."
        )


def _eject_coil(job: Job, entry: Entry, ejector: Entry) -> str:
    old_name = ejector.text("eject_coil")
    return job.held_coil(old_name) if _hold_ms(ejector) else job.pulsed_winding(entry, old_name)


def _long_pulse_as_a_hold(coil: Entry, drive: Drive) -> tuple[Drive, int]:
    """MPF makes a long pulse by holding the coil, and asks no leave for that. The time is 0 for a true pulse."""
    ms, duty = least(drive.pulse_ms, drive.max_pulse_ms) or 0, min(drive.pulse_power, drive.max_pulse_power)
    if coil.flag("pulse_with_timed_enable") and drive.hold:
        ms += coil.number("default_timed_enable_ms", "ms") or 0
    elif ms > MAX_PULSE_MS and duty >= MIN_HOLD_DUTY:
        drive = replace(drive, pulse_ms=_FIRST_PULSE_MS, max_pulse_ms=None, hold=duty, max_hold=duty)
    else:
        return drive, 0
    hold_ms = min(round(ms), LONGEST_EJECT_HOLD_MS)
    coil.note("changed", f"its pulse of {ms:g} ms is now a hold of {hold_ms} ms, at a duty of {drive.hold:g}.")
    return replace(drive, hold_s=math.ceil(1.5 * hold_ms / 100 + 1) / 10), hold_ms


def _import_count(job: Job, entry: Entry, kind: str) -> Row | None:
    """None for a plunger with no switch, which Backbox does without."""
    draft = job.draft
    jam = _holder(entry, "jam_switch", "counter").text("jam_switch")
    names = [name for name in _holder(entry, "ball_switches", "counter").words("ball_switches") if name != jam]
    entrances = [] if names else _holder(entry, "entrance_switch", "counter").words("entrance_switch")
    draft.claim("ball", *(draft.find("switches", name) for name in (*names, *entrances, jam)))
    row: Row = {"kind": kind, "jam_switch": draft.need("switches", jam) if jam else None}
    if names:
        return row | {"switches": [draft.need("switches", name) for name in names]}
    if kind == "plunger" and not entry.has("eject_coil"):
        return None
    if len(entrances) != 1:
        raise UnfitError("it has neither ball_switches nor one entrance_switch.")
    capacity = _holder(entry, "ball_capacity", "counter").whole("ball_capacity", 1, 1, 12)
    return row | {"entrance_switch": draft.need("switches", entrances[0]), "capacity": capacity}


def _hold_ms(ejector: Entry) -> int:
    """MPF takes a time for each number of balls. The first is for one."""
    times = ejector.words("eject_coil_enable_time")
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) *(ms|s)?", times[0].lower()) if times else None
    return min(round(float(found[1]) * (1000 if found[2] == "s" else 1)), LONGEST_EJECT_HOLD_MS) if found else 0


def _import_way(job: Job, entry: Entry, name: str) -> None:
    draft, row = job.draft, job.draft.sections["ball_devices"][name]
    targets = entry.words("eject_targets") or ["playfield"]
    if len(targets) > 1:
        entry.note("changed", f"it always ejects to {targets[0]}, where MPF chose among {', '.join(targets)}.")
    keys: Row = {}
    target = draft.find("ball_devices", targets[0])
    usual = {"outhole": ("trough", "plunger"), "trough": ("plunger",)}.get(row["kind"], ())
    if target and draft.sections["ball_devices"][target]["kind"] not in usual:
        keys["to"] = target
    for diverter in job.source.devices("diverters"):
        active, inactive = (targets[0] in diverter.words(f"targets_when_{when}") for when in ("active", "inactive"))
        found = draft.find("diverters", diverter.name)
        if found and entry.name in diverter.words("feeder_devices") and target and active != inactive:
            keys.setdefault("route", {})[found] = "on" if active else "off"
    try:
        draft.change("ball_devices", name, keys)
    except UnfitError as error:
        entry.note("left_out", f"its way to {targets[0]}: {error}")
        draft.unfinished.append(f"{entry.item} should eject to {targets[0]}")


def _note_ejects(entry: Entry, ejector: Entry, coil: Row, retry_ms: float | None, hold_ms: int | None) -> None:
    most_ms: float = coil.get("max_pulse_ms") or coil["pulse_ms"]
    if hold_ms:
        entry.note("widened", f"a retry holds its coil for up to {3 * hold_ms // 2} ms, not {hold_ms}.")
    elif ejector.words("eject_coil_enable_time"):
        entry.note("narrowed", f"it ejects with a pulse of {coil['pulse_ms']:g} ms, where MPF held the coil.")
    if retry_ms and retry_ms > most_ms:
        entry.note("narrowed", f"its retries reach {most_ms:g} ms, not {retry_ms:g}.")
    if (jam_ms := pulse_ms(ejector, "eject_coil_jam_pulse")) and jam_ms < most_ms:
        entry.note("widened", f"a jammed ball gets the usual pulse, not a softer one of {jam_ms:g} ms.")


def _launch_buttons(source: Source, draft: Draft) -> list[str]:
    """Found from the plunger's event, or from an autofire on its coil."""
    for name, row in draft.sections["ball_devices"].items():
        if row["kind"] == "plunger" and "coil" in row:
            plunger = draft.origins[name]
            event = plunger.text("player_controlled_eject_event")
            names = draft.tagged(event.removeprefix("sw_")) + draft.tagged(plunger.text("player_controlled_eject_tag"))
            old_names = [event.removesuffix("_active").removesuffix("_inactive")]
            for entry in source.devices("autofire_coils"):
                if draft.find("coils", entry.text("coil")) == row["coil"]:
                    old_names.append(entry.text("switch"))
            names += filter(None, (draft.find("switches", old_name) for old_name in old_names))
            if event and not names:
                plunger.note("changed", f"no switch posts {event}, so the game has no launch_button.")
            return names
    return []
