"""Carries over the devices that join switches to coils."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from backbox_host.machines.checks import HELD_KINDS, MAX_FLIPPER_PULSE_MS, MAX_POWER_WINDING_DUTY
from backbox_host.machines.inferred import guess_kind
from backbox_host.machines.model import FLIP_RANGE_S
from backbox_host.mpf.coils import Drive, coil_row, default_pulse_ms, least, power, pulse_ms, recycled_ms
from backbox_host.mpf.draft import Draft, Row, UnfitError
from backbox_host.mpf.entries import Entry, Source


def carry(entries: Iterable[Entry], convert: Callable[[Entry], object]) -> None:
    for entry in entries:
        try:
            convert(entry)
        except UnfitError as error:
            entry.drop(str(error))


def _always_on(entry: Entry) -> bool:
    return not entry.has("enable_events") or "ball_started" in entry.words("enable_events")


class Mechs:
    def __init__(self, source: Source, draft: Draft, drives: dict[str, Drive]) -> None:
        self._source, self._draft, self._drives = source, draft, drives

    def _row(self, coil: str, drive: Drive, **limits: Any) -> Row:
        return {"output": self._draft.sections["coils"][coil]["output"]} | coil_row(drive, **limits)

    def _overwritten(self, coil: str, overwrite: Entry) -> Drive:
        drive = self._drives[coil]
        full = 8 if self._source.config.version == 4 else 1
        given = {"pulse_ms": pulse_ms(overwrite, "pulse_ms"), "pulse_power": power(overwrite, "pulse_power", full)}
        if (hold := power(overwrite, "hold_power", full)) is not None:
            # In version 4 a hold power is itself the permission to hold.
            given["max_hold"] = max_hold = max(hold, drive.max_hold) if full == 8 else drive.max_hold
            given["hold"] = min(hold, max_hold)
        return replace(drive, **{key: value for key, value in given.items() if value is not None})

    def _adopt(self, entry: Entry, coil: str, drive: Drive) -> None:
        """Backbox has one setting a coil, so a device's overwrite becomes the coil's own."""
        old = self._drives[coil]
        for key in ("pulse_ms", "pulse_power", "hold"):
            if (was := getattr(old, key)) != (now := getattr(drive, key)):
                text = f"its overwrite sets the {key} of {coil} for every use: {now:g}, not {was:g}."
                entry.note("widened" if now > was else "narrowed", text)
        self._drives[coil] = drive

    def flipper(self, entry: Entry) -> None:
        draft = self._draft
        button = draft.need("switches", entry.text("activation_switch"))
        coil = draft.need("coils", entry.text("main_coil"))
        hold_coil = draft.need("coils", entry.text("hold_coil")) if entry.has("hold_coil") else None
        eos = draft.find("switches", entry.text("eos_switch"))
        overwrite = entry.part("main_coil_overwrite")
        drives = {coil: self._overwritten(coil, overwrite)}
        if setting := entry.text("power_setting_name"):
            drives[coil] = replace(drives[coil], pulse_ms=self._scaled_kick_ms(entry, overwrite, setting))
        may_hold = 0 if hold_coil else MAX_POWER_WINDING_DUTY
        rows = {coil: self._row(coil, drives[coil], may_hold=may_hold, longest_ms=MAX_FLIPPER_PULSE_MS)}
        if hold_coil:
            held = self._overwritten(hold_coil, entry.part("hold_coil_overwrite"))
            if overwrite.has("hold_power"):
                held = replace(held, hold=min(held.hold, self._overwritten(hold_coil, overwrite).hold))
            drives[hold_coil], rows[hold_coil] = held, self._row(hold_coil, held)
        row: Row = {"button": button, "coil": coil, "hold_coil": hold_coil}
        if hold_s := drives[hold_coil or coil].hold_s:
            row["max_hold_s"] = max(FLIP_RANGE_S[0], min(hold_s, FLIP_RANGE_S[1]))
        if entry.flag("use_eos") and eos:
            row |= {"eos": eos, "rekicks": None if entry.flag("repulse_on_eos_open") else 0}
        elif entry.flag("use_eos") and entry.has("eos_switch"):
            entry.note("widened", "its EOS switch was not imported, so every kick lasts the whole pulse.")
        elif eos:
            entry.note("changed", f'use_eos is off, so {eos} does not end the kick. Add eos = "{eos}" to use it.')
        draft.add("flippers", entry, row, rows)
        for name, drive in drives.items():
            self._adopt(entry, name, drive)
        draft.claim("button", button)
        draft.claim("eos", eos)
        self._note_if_conditional(entry)

    def _scaled_kick_ms(self, entry: Entry, overwrite: Entry, setting: str) -> float:
        """MPF scales the overwrite or its own default, and never the coil's pulse."""
        base_ms = pulse_ms(overwrite, "pulse_ms") or default_pulse_ms(self._source)
        factor = self._source.variable("settings", setting)
        known = factor.replace(".", "", 1).isdecimal() and len(factor) < 10
        entry.note("changed", f"its power setting {setting} is fixed at {factor if known else 'an assumed 1'}.")
        return int(base_ms * (float(factor) if known else 1))

    @staticmethod
    def _note_if_conditional(entry: Entry) -> None:
        if not _always_on(entry):
            entry.note("widened", "it is live for the whole ball, where MPF waited for its enable_events.")
        elif set(entry.words("disable_events")) - {"ball_will_end", "ball_ending", "service_mode_entered"}:
            entry.note("widened", "it is live for the whole ball, where MPF obeyed its disable_events.")

    def kicker(self, entry: Entry) -> None:
        draft = self._draft
        switch, coil = draft.need("switches", entry.text("switch")), draft.need("coils", entry.text("coil"))
        if entry.flag("reverse_switch") or entry.number("coil_pulse_delay", "ms", 1):
            raise UnfitError("a kicker cannot fire on a release, or after a delay.")
        if not _always_on(entry) and draft.sections["switches"][switch].get("kind") == "button":
            raise UnfitError(f"it would fire at every press of {switch}, where MPF waited for its enable_events.")
        overwrite = entry.part("coil_overwrite")
        drive = self._overwritten(coil, overwrite)
        if overwrite.flag("recycle", draft.origins[coil].flag("default_recycle", True)):
            drive = replace(drive, rest_ms=recycled_ms(drive))
        if any(row["coil"] == coil for row in draft.sections["kickers"].values()):
            shared = self._drives[coil]
            if drive.pulse_ms * drive.pulse_power > shared.pulse_ms * shared.pulse_power:
                entry.note("narrowed", f"it shares {coil} with a kicker whose pulse is weaker, and gets that pulse.")
                drive = shared
        draft.add("kickers", entry, {"switch": switch, "coil": coil}, {coil: self._row(coil, drive, may_hold=0)})
        self._adopt(entry, coil, drive)
        draft.claim("kicker", switch)
        self._note_if_conditional(entry)

    def spinner(self, entry: Entry) -> None:
        first, *others = entry.words("switch") + entry.words("switches") or [""]
        switch = self._draft.need("switches", first)
        idle_ms = entry.whole("active_ms", 0, 10, 60_000, "ms") or None
        self._draft.add("spinners", entry, {"switch": switch, "idle_ms": idle_ms})
        self._draft.claim("spinner", switch, *(self._draft.find("switches", name) for name in others))
        if others:
            entry.note("changed", f"only {switch} counts its spins, and not {', '.join(others)}.")

    def spinners_by_name(self) -> None:
        """Before MPF had spinners, they were plain switches."""
        draft = self._draft
        kickers = filter(_always_on, self._source.devices("autofire_coils"))
        kicking = {draft.find("switches", entry.text("switch")) for entry in kickers}
        for switch, row in draft.sections["switches"].items():
            entry = draft.origins[switch]
            if (
                "kind" not in row
                and switch not in kicking
                and (guess_kind(switch) == "spinner" or "spinner" in entry.tags)
            ):
                try:
                    name = draft.add("spinners", entry, {"switch": switch}, wanted=switch.removeprefix("s_"))
                except UnfitError as error:
                    entry.note("changed", f"it is a plain switch: {error}")
                else:
                    entry.note("changed", f"by its name or tag it is a spinner, and {name} counts its spins.")
                draft.claim("spinner", switch)

    def drop_targets(self) -> None:
        draft = self._draft
        targets = {entry.name.lower(): entry for entry in self._source.devices("drop_targets")}
        banked: set[str] = set()

        def add(entry: Entry, members: list[Entry]) -> None:
            coils = {
                name for part in (entry, *members) for key in ("reset_coil", "reset_coils") for name in part.words(key)
            }
            if len(coils) != 1:
                raise UnfitError(f"a bank has one reset coil, and this has {len(coils)}.")
            switches = [draft.need("switches", member.text("switch")) for member in members]
            coil = draft.need("coils", coils.pop())
            rows = {coil: self._row(coil, self._drives[coil], may_hold=0)}
            draft.add("drop_targets", entry, {"switches": switches, "coil": coil}, rows)
            if not entry.number("reset_on_complete", "ms"):
                entry.note("widened", "it is reset whenever all of it is down, where MPF waited for an event.")

        def bank(entry: Entry) -> None:
            names = [name.lower() for name in entry.words("drop_targets")]
            if not names or not targets.keys() >= set(names):
                raise UnfitError("its drop_targets are not all defined.")
            add(entry, [targets[name] for name in names])
            banked.update(names)

        carry(self._source.devices("drop_target_banks"), bank)
        carry([entry for name, entry in targets.items() if name not in banked], lambda entry: add(entry, [entry]))
        draft.claim("ball", *(draft.find("switches", entry.text("switch")) for entry in targets.values()))

    def ball_devices(self) -> None:
        """The trough goes first: without a home, no other ball device passes the check."""
        entries = self._source.devices("ball_devices")
        homes = [entry for entry in entries if "trough" in entry.tags]
        drains = [entry for entry in entries if "drain" in entry.tags]
        fed = {name for entry in drains for name in entry.words("eject_targets")}
        homes = homes or [entry for entry in entries if "home" in entry.tags and entry.name in fed] or drains
        feeders = {field.text("default_source_device") for field in self._source.devices("playfields")}
        homes = sorted(homes, key=lambda entry: not feeders & {entry.name, *entry.words("eject_targets")})
        kinds: dict[Entry, str] = {}
        if homes:
            trough = homes[0]
            kinds[trough] = "trough"
            for kind, found in (
                ("outhole", [entry for entry in drains if trough.name in entry.words("eject_targets")]),
                ("plunger", [entry for entry in entries if entry.name in trough.words("eject_targets")[:1]]),
            ):
                if found:
                    kinds.setdefault(found[0], kind)
        kinds |= {entry: "saucer" for entry in entries if entry not in kinds}
        carry(kinds, lambda entry: self._ball_device(entry, kinds[entry]))

    def _ball_device(self, entry: Entry, kind: str) -> None:
        draft = self._draft

        def holder(key: str, part: str) -> Entry:
            return entry.part(part) if entry.part(part).has(key) else entry

        jam = holder("jam_switch", "counter").text("jam_switch")
        names = [name for name in holder("ball_switches", "counter").words("ball_switches") if name != jam]
        draft.claim("ball", *(draft.find("switches", name) for name in (*names, jam)))
        if kind == "saucer" and {"trough", "drain"} & set(entry.tags):
            raise UnfitError("a machine has one trough and one outhole.")
        if not names:
            raise UnfitError("it has no ball_switches, and Backbox needs a switch for each ball.")
        ejector = holder("eject_coil", "ejector")
        coil = draft.need("coils", ejector.text("eject_coil")) if ejector.has("eject_coil") else None
        row: Row = {"kind": kind, "switches": [draft.need("switches", name) for name in names], "coil": coil}
        row["jam_switch"] = draft.need("switches", jam) if jam else None
        if kind == "plunger" and coil and not entry.flag("mechanical_eject"):
            row["manual"] = False
        rows = {}
        retry_ms = None
        if coil:
            drive = self._drives[coil]
            if retry_ms := pulse_ms(ejector, "eject_coil_retry_pulse"):
                drive = replace(drive, max_pulse_ms=least(max(retry_ms, drive.pulse_ms), drive.max_pulse_ms))
            rows[coil] = self._row(coil, drive, may_hold=kind in HELD_KINDS)
        draft.add("ball_devices", entry, row, rows)
        if coil:
            self._note_ejects(entry, ejector, draft.sections["coils"][coil], retry_ms)
        if kind == "trough" and len(names) > 1:
            entry.note("changed", f"{names[0]} is taken to be at the eject end. MPF ignores the order, so check it.")
        if kind == "saucer" and {device.name for device in self._source.devices("ball_devices")} & set(
            entry.words("eject_targets")
        ):
            entry.note("changed", "it is taken to eject to the playfield, not to another device.")

    @staticmethod
    def _note_ejects(entry: Entry, ejector: Entry, coil: Row, retry_ms: float | None) -> None:
        most_ms: float = coil.get("max_pulse_ms") or coil["pulse_ms"]
        if ejector.words("eject_coil_enable_time"):
            entry.note("narrowed", f"it ejects with a pulse of {coil['pulse_ms']:g} ms, where MPF held the coil.")
        if retry_ms and retry_ms > most_ms:
            entry.note("narrowed", f"its retries reach {most_ms:g} ms, not {retry_ms:g}.")
        if (jam_ms := pulse_ms(ejector, "eject_coil_jam_pulse")) and jam_ms < most_ms:
            entry.note("widened", f"a jammed ball gets the usual pulse, not a softer one of {jam_ms:g} ms.")
