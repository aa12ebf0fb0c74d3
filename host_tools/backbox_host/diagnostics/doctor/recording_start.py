"""Keeps the doctor from blaming a machine for what it was doing when a recording began."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from pathlib import Path

from backbox_host.common.trace_comments import AT_REST, MID_GAME, RECORDED, UNSETTLED, remarks
from backbox_host.machine.devices import balls_installed
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.replaying import Source

Edge = tuple[int, int, bool, bool]

_RELEASE_US = 5000  # longer than a button's bounce


def is_recording(source: Source) -> bool:
    """Whether it began at some moment of the machine's life, where a replay begins at power-on."""
    return RECORDED in remarks(Path(source.trace.path))


def began_in_play(source: Source) -> bool:
    """A recording from the first release tells only of a game, so there any ball that is not home counts too."""
    said, machine = remarks(Path(source.trace.path)), source.machine
    if not machine.ball_devices or RECORDED not in said or AT_REST in said:
        return False
    if MID_GAME in said or UNSETTLED in said:
        return True
    rows, names = list(machine.switches.values()), list(machine.switches)
    levels = takewhile(lambda edge: not edge[0], source.edges())
    active = {names[switch] for _, switch, closed, _ in levels if closed != rows[switch].normally_closed}
    home = [name for row in machine.ball_devices.values() if row.kind in ("trough", "outhole") for name in row.switches]
    return bool(home) and len(active.intersection(home)) < balls_installed(machine)


def without_the_first_holds(edges: Iterable[Edge], machine: MachineFile) -> Iterator[Edge]:
    """A button that is down at the start flips nothing in a replay, so its EOS is held back until it is let go."""
    rows, index = list(machine.switches.values()), list(machine.switches).index
    button_of = {index(row.eos): index(row.button) for row in machine.flippers.values() if row.eos}
    held: dict[int, int | None] = {}  # each button that has been down all along, and since when it has been up
    withheld: dict[int, Edge] = {}
    edges = iter(edges)
    opening: list[Edge] = []
    for edge in edges:
        opening.append(edge)
        if edge[0]:
            break
        if edge[1] in button_of.values() and (edge[2] if edge[3] else edge[2] != rows[edge[1]].normally_closed):
            held[edge[1]] = None
    for edge in chain(opening, edges):
        time_us, switch, on, debounced = edge
        for button, up_us in list(held.items()):
            if up_us is not None and time_us - up_us > _RELEASE_US:
                del held[button]
                yield from ((time_us, *withheld[eos][1:]) for eos in withheld if button_of[eos] == button)
        if switch in held:
            held[switch] = None if (on if debounced else on != rows[switch].normally_closed) else time_us
        if button_of.get(switch) in held:
            withheld[switch] = edge
        else:
            yield edge
