"""What diverters, magnets, up-posts, servos and motors share in their checks and their compiled rows."""

from collections.abc import Collection, Iterable, Iterator

from backbox_host.machine.keys.coils import LONGEST_HOLD_S
from backbox_host.machine.keys.values import KeyPath, Mistake, shown, suggest
from backbox_host.machine.kinds.ball_devices import BallDevice
from backbox_host.machine.kinds.device import Compiled, Machine

_SEARCH_STAGGER_MS = 150
_TWO_WAY_SEARCH_MS = 400


def check_hold(machine: Machine, path: KeyPath, coil_name: str, what: str, seconds: float) -> Iterator[Mistake]:
    """`path` is the key that has `what` hold the coil for `seconds`."""
    if not (coil := machine.coils.get(coil_name)):
        return
    limit_s = coil.max_hold_s or (None if coil.continuous else LONGEST_HOLD_S)
    if not coil.hold_duty:
        yield ("coils", coil_name), f"{what} has to hold it. Add a hold_duty that its winding can stand, and its ohms."
    elif limit_s and seconds > limit_s:
        remedy = "Use less, or raise the coil's max_hold_s"
        remedy += "." if coil.continuous else f": over {LONGEST_HOLD_S} s needs a coil that is continuous."
        yield path, f"'{coil_name}' may be held for only {limit_s:g} s. {remedy}"


def check_armable(section: str, name: str, key: str, at_ball_start: bool, switches: object) -> Iterator[Mistake]:
    if at_ball_start and not switches:
        yield (section, name, "at_ball_start"), f"it arms a switch, and there is none. Add {key}, or remove this."


def check_names(path: KeyPath, names: Iterable[str], known: Collection[str], owner: str) -> Iterator[Mistake]:
    for name in names:
        if name not in known:
            yield path, f"{owner} has no {shown(name)}. {suggest(name, known)}"


def finish_rows(machine: Machine, rows: list[Compiled], table: Compiled, search_ms: Iterable[int]) -> None:
    """Gives each its turn in a ball search, unless moving it is how some ball device lets a ball out."""
    ejectors = _ejectors(machine)
    earlier = [row for rows in table.values() if isinstance(rows, list) for row in rows if row.get("search_ms")]
    for row, ms in zip(rows, search_ms, strict=True):
        shares_a_turn = "coil" in row and any(other.get("coil") == row["coil"] for other in earlier)
        row["search_ms"] = 0 if row["name"] in ejectors or shares_a_turn else ms
        row["search_delay_ms"] = _SEARCH_STAGGER_MS * len(earlier)
        earlier += [row] if row["search_ms"] else []


def finish_two_way_rows(machine: Machine, rows: list[Compiled], table: Compiled, positions: tuple[str, str]) -> None:
    """`positions` begins with the one at rest."""
    for row in rows:
        row |= {"positions": list(positions), "rest": positions[0]}
        if "switch" in row:
            row["switches"] = [switch for switch in [row.pop("switch")] if switch is not None]
    finish_rows(machine, rows, table, [min(_TWO_WAY_SEARCH_MS, row["hold_ms"]) for row in rows])


def _ejectors(machine: Machine) -> set[str]:
    """The mechanisms that share a ball device's coil, or that are the route of one with no coil."""
    holders = machine.devices(BallDevice).values()
    coils = {holder.coil for holder in holders} - {None}
    sharing = {name for _, name, row in machine.every_device() if vars(row).get("coil") in coils}
    return sharing | {name for holder in holders if not holder.coil for name in holder.route or ()}
