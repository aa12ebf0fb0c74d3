"""One HTML page, needing nothing else, that plays a run back on the machine's table."""

from collections.abc import Iterable, Iterator
from typing import Any

from backbox_host.common.markup import render
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures.assets import asset
from backbox_host.simulation.pictures.backglass import dmd_html, has_lines, lamps_html, scores_html
from backbox_host.simulation.pictures.dots import RowTable
from backbox_host.simulation.pictures.frames import encode_frames
from backbox_host.simulation.pictures.sound_files import embedded_audio, sound_facts
from backbox_host.simulation.pictures.table import table_of, table_svg
from backbox_host.simulation.playfield.frame import Frame
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, TOP_SPEED

_SCRIPTS = ("packed", "dmd", "backglass", "frame", "keys", "recording", "voices", "speaker", "playback")


def playback_page(machine: MachineFile, frames: Iterable[Frame], report: dict[str, Any]) -> str:
    """`report` is read after the last frame, so a generator of frames may fill it in as it goes."""
    table = table_of(machine)
    physics = {"top_speed": TOP_SPEED, "ball_radius": BALL_RADIUS, "plunger": table.plunger.at}
    heard: set[str] = set()
    rows = RowTable()
    encoded = encode_frames(_noting_sounds(frames, heard), rows)
    audio, left_out = embedded_audio(machine, heard)
    run = {"physics": physics, "frames": encoded, "sound": sound_facts(machine), "audio": list(audio.items())}
    run["dmd_rows"] = rows.packed()
    return render(
        "simulation/pictures/playback.html",
        machine=machine,
        table=table_svg(machine),
        dmd=dmd_html(machine),
        scores=scores_html(machine),
        has_lines=has_lines(machine),
        lamps=lamps_html(machine),
        left_out=left_out,
        mechanisms=[*table.mechanism_names, *(lock.device for lock in table.locks)],
        faults=report.get("faults", ()),
        games=report.get("games", ()),
        run=run,
        script="\n".join(asset(f"{name}.js") for name in _SCRIPTS),
    )


def _noting_sounds(frames: Iterable[Frame], heard: set[str]) -> Iterator[Frame]:
    for frame in frames:
        heard.update(frame.sounds_started, frame.sounds, [frame.music])
        yield frame
