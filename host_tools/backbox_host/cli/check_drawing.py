"""The `--draw` of `check`."""

from pathlib import Path
from typing import Any

from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import spare_sources
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import located_in, machine_path
from backbox_host.machine.source_files import files_of


def draw_table(named: str, machine: MachineFile, out: str) -> tuple[dict[str, Any], list[str]]:
    """Writes the drawing, and returns the traps as JSON and as lines of text."""
    from backbox_host.simulation.pictures.plan import plan_svg
    from backbox_host.simulation.playfield.traps import find_traps

    if machine.table is None:
        raise InputError(located(machine_path(named), None, "it has no [table] to draw. Add one, or leave --draw out."))
    spare_sources({"--draw": out}, files_of(named, machine))
    with replacing(Path(out)) as file:
        traps = find_traps(machine.table)
        file.write(plan_svg(machine, traps))
    rows = [
        {"at": [round(each, 1) for each in trap.at], "between": trap.names, "gap_mm": round(trap.gap, 1)}
        for trap in traps
    ]
    notes = [(("table", *max(trap.parts)), f"trap {number}: {trap}") for number, trap in enumerate(traps, 1)]
    found = f"{len(traps) or 'no'} place{'s' * (len(traps) != 1)} where a ball is trapped"
    return {"traps": rows}, [*located_in(named, notes), f"Drew {out}, with {found}."]
