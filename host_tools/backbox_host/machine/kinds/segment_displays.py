"""Seven- and fourteen-segment displays, each on one HT16K33 or on several."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import Any

from backbox.game.segment_texts import ROLES
from backbox.link.lisy import MOST_DISPLAYS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.segments import font
from backbox_host.machine.keys.values import Mistake, choice, one_of, whole, wholes
from backbox_host.machine.kinds.device import Compiled, Device, Machine, MpfSections, OutputTest
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import AFTER_THE_GAME, Job, carry
from backbox_host.machine.wiring import SegmentModule

_PLAYERS, ROWS = ROLES[1:5], ROLES[5:]
_ROW_DIGITS = 16
_FIRST_ADDRESS, _LAST_ADDRESS = 0x70, 0x77


@record
class SegmentDisplay(Device):
    address: int = field(metadata=whole(_FIRST_ADDRESS, _LAST_ADDRESS, "an HT16K33 is at 0x70 to 0x77"))
    shows: str = field(metadata=choice(*ROLES))
    digits: int = field(default=6, metadata=whole(4, _ROW_DIGITS))
    digits_per_chip: int = field(default=8, metadata=one_of(4, 8))
    segments: int = field(default=7, metadata=one_of(7, 14))
    positions: tuple[int, ...] = field(default=(), metadata=wholes(0, 7, 8))
    brightness: int = field(default=15, metadata=whole(0, 15))

    LIMIT = 8
    BOARD_PINS = ("display",)
    IN_LISY = True
    needs_a_game = True
    IMPORT_ORDER = AFTER_THE_GAME

    def chips(self) -> list[SegmentModule]:
        """From the left, at one address after another."""
        counts = [min(self.digits_per_chip, left) for left in range(self.digits, 0, -self.digits_per_chip)]
        return [
            SegmentModule(self.address + at, self.shows, count, self.segments, self.positions[:count])
            for at, count in enumerate(counts)
        ]

    def _mistakes(self) -> Iterator[tuple[str, str]]:
        chips = self.chips()
        if chips[-1].address > _LAST_ADDRESS:
            highest = _LAST_ADDRESS + 1 - len(chips)
            yield "address", f"its {len(chips)} HT16K33s take an address each. Start at {highest:#x} or lower."
        if self.positions and not len(self.positions) == len(set(self.positions)) == chips[0].digits:
            whose = "its" if len(chips) == 1 else "one chip's"
            yield "positions", f"give a different one for each of {whose} {chips[0].digits} digits."
        if self.shows in ROWS and self.digits != _ROW_DIGITS:
            yield "shows", f"a row has {_ROW_DIGITS} characters. Give it digits = {_ROW_DIGITS}."

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        rows, users = machine.devices(cls), dict[int, str]()
        for name, row in rows.items():
            path = ("segment_displays", name)
            for chip in row.chips():
                if (first := users.setdefault(chip.address, name)) != name:
                    which = "this address" if chip.address == row.address else f"{chip.address:#x}, which this needs,"
                    yield (*path, "address"), f"'{first}' has {which} too. Bridge another of its address pads."
            yield from (((*path, key), what) for key, what in row._mistakes())
        roles = {row.shows for row in rows.values()}
        if not rows or machine.mode == "lisy":
            return
        if not machine.game:
            yield ("segment_displays",), "they show a game's scores. Add a [game] table."
        if len(missing := [role for role in ROWS if role not in roles]) == 1:
            yield ("segment_displays",), f'rows come in pairs. Add one that shows "{missing[0]}".'
        if roles == {"status"} and not _has_another_sort(machine):
            yield (
                ("segment_displays",),
                'messages and the menu need a player\'s display. Add one that shows "player_1".',
            )

    @classmethod
    def warnings(cls, machine: Machine) -> Iterator[Mistake]:
        roles = {row.shows for row in machine.devices(cls).values()}
        are_needed = roles and machine.mode != "lisy" and not (roles & {*ROWS} or _has_another_sort(machine))
        players = _PLAYERS[: machine.game.max_players] if machine.game and are_needed else ()
        if missing := [role for role in players if role not in roles]:
            yield ("segment_displays",), f"none shows {', '.join(missing)}. Add them, or lower max_players in [game]."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """The driver knows only of chips. The rows go to whichever of the firmware's three kinds the machine needs."""
        displays = machine.devices(cls).values()
        if not displays:
            return
        table["fonts"] = {str(each.segments): font(each.segments).hex() for each in displays}
        table["board"]["drivers"].append("segments")
        table["board"]["segments"] = chips = [
            {"address": chip.address, "brightness": each.brightness, "font": str(each.segments)}
            | {"positions": list(chip.positions or range(chip.digits))}
            for each in displays
            for chip in each.chips()
        ]
        rows[:] = [{"player": ROLES.index(each.shows), "digits": each.digits} for each in displays]
        if machine.mode == "lisy" or len(chips) > len(rows):
            kind = "mpf_segments" if machine.mode == "lisy" else "wide_segments"
            table[kind] = [rows.pop(0) | {"digits_per_chip": each.digits_per_chip} for each in displays]

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, SegmentModule]]:
        for name, row in machine.devices(cls).items():
            chips = row.chips()
            for at, chip in enumerate(chips, 1):
                yield name + f" ({at} of {len(chips)})" * (len(chips) > 1), chip

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        rows = list(machine.devices(cls).items())[:MOST_DISPLAYS]
        points = {"integrated_dots": True, "use_dots_for_commas": True}
        return {
            "segment_displays": {n: {"number": at, "size": row.digits} | points for at, (n, row) in enumerate(rows)}
        }

    @classmethod
    def not_in_mpf(cls, machine: Machine) -> Iterator[tuple[list[str], str]]:
        names = list(machine.devices(cls))
        yield ["what the segment displays show"], "Write it in MPF's `segment_display_player`."
        if names[MOST_DISPLAYS:]:
            yield names[MOST_DISPLAYS:], f"MPF can write on only the first {MOST_DISPLAYS} segment displays."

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
        rows = _rows_among(entries)
        carry([entry for entry in entries if entry.name in rows], lambda entry: _import_one(job, entry, is_row=True))
        names = {job.draft.find("segment_displays", name): role for name, role in rows.items()}
        for name, role in names.items() if all(names) else ():  # only now, since one row alone fails the checks
            job.draft.sections["segment_displays"][str(name)]["shows"] = role
        rest = [entry for entry in entries if entry.name not in rows]
        carry(sorted(rest, key=lambda entry: order.get(_role(entry), 0)), lambda entry: _import_one(job, entry))


def _has_another_sort(machine: Any) -> bool:
    return bool(machine.display or machine.dmd)


def _rows_among(entries: list[Entry]) -> dict[str, str]:
    """Two displays of 16 characters are the two rows, unless their names say what they show."""
    names = [each.name for each in entries if each.peek("size") == [str(_ROW_DIGITS)] and not _role(each)]
    names.sort(key=lambda name: bool(re.search("bottom|lower", name.lower())))
    return dict(zip(names, ROWS, strict=False)) if len(names) > 1 else {}


def _role(entry: Entry) -> str | None:
    """In MPF the modes decide what a display shows, so only its name and tags can tell."""
    words = " ".join([entry.name.lower(), *entry.tags])
    if found := re.search(r"(?:player|(?<![a-z])p|score)_?([1-4])(?!\d)", words):
        return f"player_{found[1]}"
    return "status" if re.search("status|info|credit|ball|match", words) else None


def _import_one(job: Job, entry: Entry, is_row: bool = False) -> None:
    entry.require_real()
    draft = job.draft
    taken = [row["shows"] for row in draft.sections["segment_displays"].values()]
    role = _role(entry) or next((role for role in (*_PLAYERS, ROLES[0]) if role not in taken), ROLES[0])
    if role in taken:
        raise UnfitError(f"another display shows {role} already.")
    used = sum(-(-row["digits"] // 8) for row in draft.sections["segment_displays"].values())
    row: Row = {"address": _FIRST_ADDRESS + used, "shows": role, "digits": entry.whole("size", 7, 4, _ROW_DIGITS)}
    if row["address"] + (row["digits"] > 8) > _LAST_ADDRESS:
        raise UnfitError("the other displays take all eight addresses that an HT16K33 can have.")
    if re.match("1[46]seg", entry.part("platform_settings").text("type").lower()) or is_row:
        row["segments"] = 14
    name = draft.add("segment_displays", entry, row)
    draft.comments[name] = (
        f"{entry.old_number()}; what it shows is guessed from the {'name' if _role(entry) else 'order'}"
    )
    text = "each is now on an HT16K33 at a new address. Check its `shows`, and whether it has 7 or 14 `segments`."
    job.source.notes.add("changed", "segment_displays", text)
