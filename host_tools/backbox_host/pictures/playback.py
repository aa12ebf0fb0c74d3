"""One HTML page, needing nothing else, that plays a run back on the machine's table."""

from collections.abc import Iterable
from string import Template
from typing import Any

from backbox_host.machines.model import MachineFile
from backbox_host.pictures.frames import encode_frames
from backbox_host.pictures.markup import asset, escape, script_json, tag
from backbox_host.pictures.table import table_of, table_svg
from backbox_host.playfield.frame import Frame
from backbox_host.playfield.sizes import BALL_RADIUS, TOP_SPEED


def playback_page(machine: MachineFile, frames: Iterable[Frame], report: dict[str, Any]) -> str:
    """`report` is read after the last frame, so a generator of frames may fill it in as it goes."""
    physics = {"top_speed": TOP_SPEED, "ball_radius": BALL_RADIUS, "plunger": table_of(machine).plunger.at}
    run = script_json({"physics": physics, "frames": encode_frames(frames)})
    return Template(asset("playback.html")).substitute(
        name=escape(machine.name),
        style=asset("playback.css"),
        table=table_svg(machine),
        faults=_listed("faults", [_fault(fault) for fault in report.get("faults", ())], "None."),
        games=_listed("games", [_game(*game) for game in enumerate(report.get("games", ()), 1)], "None finished."),
        switches="".join(tag("li", escape(name), data_switch=name) for name in machine.switches),
        coils="".join(tag("li", escape(name), data_coil=name) for name in machine.coils),
        run=run,
        script="\n".join(map(asset, ("frame.js", "keys.js", "recording.js", "playback.js"))),
    )


def _listed(class_: str, items: list[str], if_empty: str) -> str:
    return (
        tag("ul", *(tag("li", item) for item in items), class_=class_) if items else tag("p", if_empty, class_="none")
    )


def _fault(fault: dict[str, Any]) -> str:
    minutes, hundredths = divmod(int(fault["time_ms"] // 10), 6000)
    words = f"{minutes}:{hundredths / 100:05.2f} {tag('b', escape(fault['code']))} {escape(fault['message'])}"
    return tag("button", words, type="button", data_seek=str(fault["time_ms"]))


def _game(number: int, game: dict[str, Any]) -> str:
    return f"Game {number} " + " ".join(tag("b", f"{score:,}") for score in game["scores"])
