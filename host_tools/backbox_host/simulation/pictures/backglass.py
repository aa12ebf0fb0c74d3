"""What a machine shows away from its playfield: its scores, and the lights and relays that the table does not draw."""

import json

from backbox_host.common.markup import escape, tag
from backbox_host.machine.kinds.reels import Reels
from backbox_host.machine.kinds.relays import Relay
from backbox_host.machine.kinds.segment_displays import ROLES, SegmentDisplay
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures.segment_digits import segments_svg


def scores_html(machine: MachineFile) -> str:
    """Its segment displays and reels, or nothing. If no display shows the ball, two lines of text do."""
    displays = sorted(
        machine.devices(SegmentDisplay).items(), key=lambda item: ROLES.index(item[1].shows) or len(ROLES)
    )
    rows = sorted(machine.devices(Reels).items(), key=lambda item: item[1].player)
    windows = [_window(display.shows, segments_svg(name, display)) for name, display in displays]
    windows += [_window(f"player_{reels.player}", _reels(name, reels)) for name, reels in rows]
    if windows and not machine.display and all(display.shows != "status" for _, display in displays):
        windows.append(tag("p", class_="turn", data_turn="true"))  # or only small lamps would tell
    return tag("div", *windows, class_="scores") if windows else ""


def has_lines(machine: MachineFile) -> bool:
    """Whether a page shows the 20x4 display. It stands in on a machine that has no other way to show a score."""
    return bool(machine.display) or not scores_html(machine)


def lamps_html(machine: MachineFile, knows_lights: bool = True) -> str:
    """A board reports its coils but not its lights, so without `knows_lights` only those on coils are given."""
    on_the_table = {insert.light for insert in machine.table.inserts} if machine.table else set()
    lamps = [
        tag("li", tag("svg", tag("circle", r=4, class_="lamp"), viewBox="-5 -5 10 10"), escape(name), data_light=name)
        for name, light in machine.lights.items()
        if name not in on_the_table and (light.coil or (knows_lights and (light.lamp or light.gi)))
    ]
    lamps += [
        tag("li", escape(name), class_="relay", data_coil=relay.coil) for name, relay in machine.devices(Relay).items()
    ]
    on_coils = [[name, light.coil, f"#{light.colour:06x}"] for name, light in machine.lights.items() if light.coil]
    return tag("ul", *lamps, class_="lamps", data_coil_lights=json.dumps(on_coils)) if lamps or on_coils else ""


def _window(role: str, inside: str) -> str:
    caption = "Credits, ball" if role == "status" else role.removeprefix("player_")
    return tag("figure", tag("figcaption", caption), inside, class_=role)


def _reels(name: str, reels: Reels) -> str:
    """The zeros of its unit are painted on."""
    turning = [tag("span", tag("b", "0"), class_="reel")] * len(reels.coils)
    painted = [tag("span", "0", class_="painted")] * str(reels.unit).count("0")
    return tag("div", *turning, *painted, data_reels=name)
