"""Seven- and fourteen-segment displays, each on an HT16K33."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from backbox_host.machine.keys.segments import font
from backbox_host.machine.keys.values import Mistake, choice, one_of, whole, wholes
from backbox_host.machine.kinds.device import Compiled, Device, Machine, OutputTest
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import AFTER_THE_GAME, Job, carry
from backbox_host.machine.wiring import SegmentModule

ROLES = ("status", "player_1", "player_2", "player_3", "player_4")


@dataclass(frozen=True, kw_only=True)
class SegmentDisplay(Device):
    address: int = field(metadata=whole(0x70, 0x77, "an HT16K33 is at 0x70 to 0x77"))
    shows: str = field(metadata=choice(*ROLES))
    digits: int = field(default=6, metadata=whole(4, 8))
    segments: int = field(default=7, metadata=one_of(7, 14))
    positions: tuple[int, ...] = field(default=(), metadata=wholes(0, 7, 8))
    brightness: int = field(default=15, metadata=whole(0, 15))

    LIMIT = 8
    BOARD_PINS = ("display",)
    WIRED_IN_LISY = False
    needs_a_game = True
    IMPORT_ORDER = AFTER_THE_GAME

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        rows, users = machine.devices(cls), dict[int, str]()
        for name, row in rows.items():
            path = ("segment_displays", name)
            if (first := users.setdefault(row.address, name)) != name:
                yield (*path, "address"), f"'{first}' has this address too. Bridge another of its address pads."
            if row.positions and not len(row.positions) == len(set(row.positions)) == row.digits:
                yield (*path, "positions"), f"give a different one for each of its {row.digits} digits."
        if rows and not machine.game:
            yield ("segment_displays",), "they show a game's scores. Add a [game] table."
        if rows and all(row.shows == "status" for row in rows.values()):
            yield (
                ("segment_displays",),
                'messages and the menu need a player\'s display. Add one that shows "player_1".',
            )

    @classmethod
    def warnings(cls, machine: Machine) -> Iterator[Mistake]:
        roles = {row.shows for row in machine.devices(cls).values()}
        players = ROLES[1 : machine.game.max_players + 1] if machine.game and roles else ()
        if missing := [role for role in players if role not in roles]:
            yield ("segment_displays",), f"none shows {', '.join(missing)}. Add them, or lower max_players in [game]."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            row |= {"player": ROLES.index(row.pop("shows")), "font": str(row["segments"])}
            row["positions"] = list(row["positions"] or range(row["digits"]))
            table.setdefault("fonts", {})[row["font"]] = font(row.pop("segments")).hex()
        table["board"]["drivers"] += ["segments"] * bool(rows)

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, SegmentModule]]:
        for name, row in machine.devices(cls).items():
            yield name, SegmentModule(row.address, row.shows, row.digits, row.segments, row.positions)

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterator[OutputTest]:
        if machine.devices(cls):
            yield from (OutputTest("display", f"All {pattern}") for pattern in ("segments", *range(10)))

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        return {"segments": dict(zip(machine.devices(cls), state["segments"] or (), strict=False))}

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        """Those with a player in their names choose first, and the status display needs a player's before it."""
        entries = job.source.devices("segment_displays")
        order = {"status": 2, None: 1}
        carry(sorted(entries, key=lambda entry: order.get(_role(entry), 0)), lambda entry: _import_one(job, entry))


def _role(entry: Entry) -> str | None:
    """In MPF the modes decide what a display shows, so only its name and tags can tell."""
    words = " ".join([entry.name.lower(), *entry.tags])
    if found := re.search(r"(?:player|(?<![a-z])p|score)_?([1-4])(?!\d)", words):
        return f"player_{found[1]}"
    return "status" if re.search("status|info|credit|ball|match", words) else None


def _import_one(job: Job, entry: Entry) -> None:
    entry.require_real()
    draft = job.draft
    taken = [row["shows"] for row in draft.sections["segment_displays"].values()]
    role = _role(entry) or next((role for role in (*ROLES[1:], ROLES[0]) if role not in taken), ROLES[0])
    if role in taken:
        raise UnfitError(f"another display shows {role} already.")
    row: Row = {"address": 0x70 + len(taken), "shows": role, "digits": entry.whole("size", 7, 4, 8)}
    if re.match("1[46]seg", entry.part("platform_settings").text("type").lower()):
        row["segments"] = 14
    name = draft.add("segment_displays", entry, row)
    draft.comments[name] = (
        f"{entry.old_number()}; what it shows is guessed from the {'name' if _role(entry) else 'order'}"
    )
    text = "each is now on an HT16K33 at a new address. Check its `shows`, and whether it has 7 or 14 `segments`."
    job.source.notes.add("changed", "segment_displays", text)
