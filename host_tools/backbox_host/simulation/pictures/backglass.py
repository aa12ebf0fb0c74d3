"""What a machine shows away from its playfield: its scores, and the lights and relays that the table does not draw."""

import json

from backbox_host.common.markup import escape, tag
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import simulated_kinds


def scores_html(machine: MachineFile) -> str:
    """Its segment displays and reels, or nothing. If no display shows the ball, two lines of text do."""
    shown = [window for kind in simulated_kinds().values() for window in kind.score_windows(machine)]
    windows = [_window(role, inside) for role, inside in shown]
    if (
        windows
        and not machine.display
        and not machine.dmd
        and all(role not in ("status", "top_row") for role, _ in shown)
    ):
        windows.append(tag("p", class_="turn", data_turn="true"))  # or only small lamps would tell
    return tag("div", *windows, class_="scores") if windows else ""


def dmd_html(machine: MachineFile) -> str:
    canvas = tag("canvas", "", data_dmd="true", role="img", width=128, height=32)
    return tag("div", canvas, class_="dmd") if machine.dmd else ""


def has_lines(machine: MachineFile) -> bool:
    """Whether a page shows the 20x4 display. It stands in on a machine that has no other way to show a score."""
    return bool(machine.display) or not (machine.dmd or scores_html(machine))


def lamps_html(machine: MachineFile, knows_lights: bool = True) -> str:
    """A board reports its coils but not its lights, so without `knows_lights` only those on coils are given."""
    on_the_table = {insert.light for insert in machine.table.inserts} if machine.table else set()
    lamps = [
        tag("li", tag("svg", tag("circle", r=4, class_="lamp"), viewBox="-5 -5 10 10"), escape(name), data_light=name)
        for name, light in machine.lights.items()
        if name not in on_the_table and (light.coil or (knows_lights and (light.lamp or light.gi)))
    ]
    lamps += [lamp for kind in simulated_kinds().values() for lamp in kind.backglass_lamps(machine)]
    on_coils = [[name, light.coil, f"#{light.colour:06x}"] for name, light in machine.lights.items() if light.coil]
    return tag("ul", *lamps, class_="lamps", data_coil_lights=json.dumps(on_coils)) if lamps or on_coils else ""


def _window(role: str, inside: str) -> str:
    if role.endswith("_row"):
        return tag("figure", inside, class_="characters")
    caption = "Credits, ball" if role == "status" else role.removeprefix("player_")
    return tag("figure", tag("figcaption", caption), inside, class_=role)
