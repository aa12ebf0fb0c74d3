"""Relays that follow the game: flipper enable, and coin lockout."""

import re
from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, choice, reference
from backbox_host.machine.kinds.device import Device, Machine, MpfSections, check_stays_on
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import AFTER_THE_GAME, Job, carry
from backbox_host.machine.mpf_import.mechanisms import BALL_STARTS, note_events
from backbox_host.machine.wiring import RelayContact

_FLIPPER_RELAY = re.compile(r"flip(per)?s?_?(enable|relay)|enable_?flip|game_?(on|over)_?relay|(^|_)game_?on$")


@record
class Relay(Device):
    coil: str = field(metadata=reference("coils"))
    follows: str = field(metadata=choice("flippers", "coins"))

    LIMIT = 4
    CLAIMS = ("coil",)
    IMPORT_ORDER = AFTER_THE_GAME

    @property
    def needs_a_game(self) -> bool:
        return self.follows == "coins"

    @property
    def flips_unseen(self) -> bool:
        return self.follows == "flippers"

    def coil_labels(self) -> dict[str, str]:
        return {self.coil: "flipper relay" if self.follows == "flippers" else "coin lockout"}

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            yield from check_stays_on(machine, row.coil, f"relay '{name}'")
            if row.follows == "coins" and not machine.game:
                yield ("relays", name, "follows"), "only a game takes coins. Add a [game] table."

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, RelayContact]]:
        for name, row in machine.devices(cls).items():
            yield name, RelayContact(row.coil, row.follows)

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        windings = {row.get(key) for row in job.draft.sections["flippers"].values() for key in ("coil", "hold_coil")}
        for coil in job.drives:
            entry = job.draft.origins[coil]
            try:
                if coil not in windings and (follows := _follows(entry)):
                    _add(job, entry, follows, coil, job.staying_on(coil))
            except UnfitError as error:
                entry.note("left_out", f"it is a plain coil, and no relay: {error}")
                if _follows(entry) == "flippers":
                    what = f"{coil} looks like a flipper relay, but nothing turns it on."
                    job.draft.unfinished.append(f"{what} If it is rated to stay on, add it to [relays].")
        taken = set(job.draft.origins.values())
        outputs = [entry for entry in job.source.devices("digital_outputs") if entry not in taken]
        carry(outputs, lambda entry: _import_output(job, entry))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        events = {"enable_events": "ball_started", "disable_events": "ball_will_end, service_mode_entered"}
        return {"coils": {row.coil: events for row in machine.devices(cls).values() if row.follows == "flippers"}}

    @classmethod
    def not_in_mpf(cls, machine: Machine) -> Iterator[tuple[list[str], str]]:
        if coils := [row.coil for row in machine.devices(cls).values() if row.follows == "coins"]:
            yield [f"the coin lockout on {coil}" for coil in coils], "Give that coil its enable_events."


def _follows(entry: Entry) -> str | None:
    """MPF has no relays, but outputs that its events turn on and off."""
    if re.search("coin.*lock|lock.*coin", entry.name.lower()) or "max_credits_reached" in entry.peek("disable_events"):
        return "coins"
    named = entry.source.settings("snux").text("flipper_enable_driver")
    if entry.name == named or _FLIPPER_RELAY.search(entry.name.lower()):
        return "flippers"
    starts, ends = set(entry.peek("enable_events")), set(entry.peek("disable_events"))
    return "flippers" if starts & BALL_STARTS and ends & {"ball_will_end", "ball_ending", "ball_ended"} else None


def _import_output(job: Job, entry: Entry) -> None:
    entry.require_real()
    if not (follows := _follows(entry)):
        raise UnfitError("it is neither a motor's output, a flipper relay nor a coin lockout.")
    draft = job.draft
    draft.require_room("relays")
    if follows == "coins" and not draft.game:
        raise UnfitError("only a game takes coins.")
    row: Row = {"output": job.next_output(), "hold_duty": 1, "continuous": True}
    coil = draft.put("coils", entry, row)
    draft.comments[coil] = f"{entry.old_number()}, a digital output"
    entry.get("type")  # the coil's driver takes its place
    _add(job, entry, follows, coil, row)
    entry.note("changed", "it is a coil that is rated to stay on, since MPF kept it on. Check that it is.")


def _add(job: Job, entry: Entry, follows: str, coil: str, row: Row) -> None:
    if "hold_duty" not in row:
        raise UnfitError("MPF did not allow it a hold.")
    wanted = "flipper_relay" if follows == "flippers" else "coin_lockout"
    name = job.draft.add("relays", entry, {"coil": coil, "follows": follows}, {coil: row}, wanted)
    if follows == "coins":
        events = entry.words("enable_events") + entry.words("disable_events")
        was = f", where MPF obeyed {', '.join(events)}" if events else ""
        entry.note("widened", f"it is a coin lockout, and is on while a coin would buy a credit{was}.")
        return
    entry.note("changed", "it is a flipper relay. Ball search cannot see a cradled ball: set a long ball_search_s.")
    if not BALL_STARTS & set(entry.peek("enable_events")):
        entry.note("widened", "it is taken for a flipper relay by its name, and is on while a ball is in play.")
    note_events(entry, "enable_events", f'game.enable("{name}")', BALL_STARTS)
    note_events(entry, "disable_events", f'game.enable("{name}", False)', ("tilt", "slam_tilt"))
