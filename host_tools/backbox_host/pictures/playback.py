"""One HTML page, needing nothing else, that plays a run back on the machine's table."""

from collections.abc import Iterable
from typing import Any

from backbox_host.machines.model import MachineFile
from backbox_host.pictures.frames import encode_frames
from backbox_host.pictures.markup import asset, render
from backbox_host.pictures.table import table_of, table_svg
from backbox_host.playfield.frame import Frame
from backbox_host.playfield.sizes import BALL_RADIUS, TOP_SPEED


def playback_page(machine: MachineFile, frames: Iterable[Frame], report: dict[str, Any]) -> str:
    """`report` is read after the last frame, so a generator of frames may fill it in as it goes."""
    table = table_of(machine)
    physics = {"top_speed": TOP_SPEED, "ball_radius": BALL_RADIUS, "plunger": table.plunger.at}
    run = {"physics": physics, "frames": encode_frames(frames)}
    return render(
        "pictures/playback.html",
        machine=machine,
        table=table_svg(machine),
        mechanisms=[*table.mechanism_names, *(lock.device for lock in table.locks)],
        faults=report.get("faults", ()),
        games=report.get("games", ()),
        run=run,
        script="\n".join(map(asset, ("frame.js", "keys.js", "recording.js", "playback.js"))),
    )
