"""Score reels: one row of them for a player."""

import math
from collections.abc import Iterator
from dataclasses import field
from typing import Any

from backbox_host.machine.keys.mappings import mapping
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, names, one_of, reference, shown, whole
from backbox_host.machine.kinds.device import (
    CoilUse,
    Compiled,
    Device,
    Duty,
    Machine,
    MpfSections,
    OutputTest,
    not_on_the_playfield,
)
from backbox_host.machine.kinds.mechanism import check_names
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import AFTER_THE_GAME, Job, carry
from backbox_host.machine.wiring import ReelRow

_MOST_REELS = 6
_MPF_STEP_MS = 200
_MPF_POSITIONS = 13
_SETTLING_MS = 30  # for the pawl to fall back, and the switch to be read


@record
class Reels(Device):
    """The lists go from left to right."""

    player: int = field(metadata=whole(1, 4))
    coils: tuple[str, ...] = field(metadata=names("coils"))
    switches: tuple[str, ...] = field(metadata=names("switches"))
    unit: int = field(default=1, metadata=one_of(1, 10, 100, 1000))
    chimes: dict[str, str] | None = field(
        default=None, metadata=mapping(reference("coils"), 1, _MOST_REELS, '{ 10 = "small_chime" }')
    )
    step_ms: int = field(default=120, metadata=whole(50, 1000))

    LIMIT = 4
    needs_a_game = True
    IMPORT_ORDER = AFTER_THE_GAME
    CLAIMS = ("coils", "switches")
    SHARES = ("chimes",)
    RESTS_ACTIVE = ("switches",)

    @property
    def values(self) -> list[int]:
        """What a step of each reel is worth."""
        return [self.unit * 10**place for place in reversed(range(len(self.coils)))]

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield from (CoilUse(coil, Duty.PULSE, f"a reel of '{name}'") for coil in self.coils)
        yield from (CoilUse(coil, Duty.PULSE, f"a chime of '{name}'") for coil in self.named_by("chimes"))

    def coil_labels(self) -> dict[str, str]:
        reels = zip(self.coils, self.values, strict=True)
        labels = {coil: f"player {self.player}, {value}s reel" for coil, value in reels}
        return labels | dict.fromkeys(self.named_by("chimes"), "chime")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            path = ("reels", name)
            if not machine.game:
                yield path, "reels show a game's score. Add a [game] table."
            if len(row.coils) > _MOST_REELS:
                yield (*path, "coils"), f"{len(row.coils)} reels are too many. Keep to {_MOST_REELS}."
            if len(row.switches) != len(row.coils):
                yield (*path, "switches"), f"give one zero switch for each of its {len(row.coils)} coils."
            yield from check_names((*path, "chimes"), row.named_by("chimes"), machine.coils, "[coils]")
            yield from check_names((*path, "chimes"), row.chimes or (), list(map(str, row.values)), "its row of reels")
            coils = [machine.coils[coil] for coil in row.coils if coil in machine.coils]
            needs_ms = [(coil.max_pulse_ms or coil.pulse_ms) + _SETTLING_MS for coil in coils]
            if row.step_ms < max(needs_ms, default=0):
                yield (*path, "step_ms"), f"a reel would be read before it has moved. Use {max(needs_ms):.0f} or more."

    @classmethod
    def warnings(cls, machine: Machine) -> Iterator[Mistake]:
        shown = {row.player for row in machine.devices(cls).values()}
        players = range(1, machine.game.max_players + 1) if machine.game and shown else ()
        if missing := [str(player) for player in players if player not in shown]:
            yield ("reels",), f"player {', '.join(missing)} has none. Add them, or lower max_players in [game]."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        coils = list(machine.coils)
        for row, reels in zip(rows, machine.devices(cls).values(), strict=True):
            chimes = [(reels.chimes or {}).get(str(value)) for value in reels.values]
            row["chimes"] = [coils.index(chime) if chime else None for chime in chimes]
            row |= {key: row[key][::-1] for key in ("coils", "switches", "chimes")}
            not_on_the_playfield(table, row["switches"])

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, ReelRow]]:
        for name, row in machine.devices(cls).items():
            yield name, ReelRow(row.player, row.coils, row.switches, row.values, row.chimes)

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterator[OutputTest]:
        """A reel goes by its coil, and is stepped by the coil test."""
        for row in machine.devices(cls).values():
            for coil, switch, value in zip(row.coils, row.switches, row.values, strict=True):
                yield OutputTest("reel", coil, f"player {row.player}, {value:,}s", True, switch)

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        index, rows = list(machine.switches).index, machine.devices(cls).items()
        return {
            "reels_at_zero": {name: [index(each) in state["active"] for each in row.switches] for name, row in rows}
        }

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        reels = {entry.name.lower(): entry for entry in job.source.devices("score_reels")}
        used: list[Entry] = []
        groups = sorted(job.source.devices("score_reel_groups"), key=lambda entry: not _tagged_player(entry))
        carry(groups, lambda entry: used.extend(_import_group(job, entry, reels)))
        for reel in reels.values():
            if reel not in used:
                reel.drop("it is in no imported group.")
        lost = [group for group in groups if group.dropped] or [reel for reel in reels.values() if reel.dropped]
        job.draft.unfinished += [
            f"the import left out {entry.item}, whose reels will not move. Add them to [reels]." for entry in lost
        ]

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        reels, groups = {}, {}
        for name, row in machine.devices(cls).items():
            blanks = ["None"] * (len(str(row.unit)) - 1)
            for value, coil, switch in zip(row.values, row.coils, row.switches, strict=True):
                reels[f"{name}_{value}"] = {"coil_inc": coil, "switch_0": switch, "repeat_pulse_time": row.step_ms}
            chimes = [(row.chimes or {}).get(str(value), "None") for value in row.values]
            groups[name] = {
                "reels": ", ".join([*(f"{name}_{value}" for value in row.values), *blanks]),
                "chimes": ", ".join(chimes + blanks) if row.chimes else None,
                "tags": f"player{row.player}",
            }
        return {"score_reels": reels, "score_reel_groups": groups}


def _tagged_player(group: Entry) -> int | None:
    return next((player for player in range(1, 5) if f"player{player}" in group.tags), None)


def _by_value(group: Entry, key: str) -> dict[int, str]:
    """MPF's lists end at the ones, and have None for a digit that is painted on."""
    given = group.get(key)
    items = given if isinstance(given, list) else []
    if isinstance(given, str):
        items = [word for item in given.split(",") for word in group.source.split_at_spaces(item.strip()) or [""]]
    if len(items) > 2 * _MOST_REELS:
        raise UnfitError(f"it has too many {key}.")
    words = [item.strip() if isinstance(item, str) else "" for item in reversed(items)]
    return {10**place: word for place, word in enumerate(words) if word.lower() not in ("", "none")}


def _import_group(job: Job, group: Entry, known: dict[str, Entry]) -> list[Entry]:
    """Returns its reels."""
    draft = job.draft
    listed = _by_value(group, "reels")
    if not listed or max(listed) != min(listed) * 10 ** (len(listed) - 1):
        raise UnfitError("it needs reels for digits that are side by side.")
    if missing := [name for name in listed.values() if name.lower() not in known]:
        raise UnfitError(f"{shown(missing[0])} is not among the score_reels.")
    reels = [known[name.lower()] for name in reversed(listed.values())]
    if odd := [reel.name for reel in reels if reel.number("limit_lo") or reel.number("limit_hi") not in (None, 9)]:
        raise UnfitError(f"a reel counts from 0 to 9, and {shown(odd[0])} does not.")
    if blind := [reel.name for reel in reels if not reel.has("switch_0")]:
        raise UnfitError(f"a reel needs a switch at zero, and {shown(blind[0])} has no switch_0.")
    coils = [draft.need("coils", reel.text("coil_inc")) for reel in reels]
    switches = [draft.need("switches", reel.text("switch_0")) for reel in reels]
    chimes = {}
    for value, name in _by_value(group, "chimes").items():
        if value in listed and (chime := draft.find("coils", name)):
            chimes[str(value)] = chime
        else:
            group.note("left_out", f"its chime {shown(name)}, which has no reel or is not among the imported coils.")
    rows = {coil: job.pulsed(coil) for coil in (*coils, *chimes.values())}
    step_ms = max(reel.whole("repeat_pulse_time", _MPF_STEP_MS, 50, 1000, "ms") for reel in reels)
    pulses_ms = [rows[coil].get("max_pulse_ms") or rows[coil]["pulse_ms"] for coil in coils]
    least_ms = math.ceil(max(pulses_ms)) + _SETTLING_MS
    taken = [row["player"] for row in draft.sections["reels"].values()]
    player = _tagged_player(group) or next(player for player in range(1, 6) if player not in taken)
    if player in taken:
        raise UnfitError(f"player {player} has reels already.")
    row: Row = {"player": player, "coils": coils, "switches": switches, "unit": min(listed), "chimes": chimes or None}
    draft.add("reels", group, row | {"step_ms": max(step_ms, least_ms)}, rows)
    if least_ms > step_ms:
        group.note("changed", f"a step takes {least_ms} ms, not {step_ms}, so that each reel has settled.")
    if not _tagged_player(group):
        group.note("changed", f"it has no player's tag, and is taken to be player {player}'s.")
    draft.claim("target", *switches)
    for reel in reels:  # no ball closes their other switches
        others = [name for at in range(1, _MPF_POSITIONS) for name in reel.peek(f"switch_{at}")]
        draft.claim("button", *(draft.find("switches", name) for name in others))
    return reels
