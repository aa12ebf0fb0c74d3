"""MPF's shot groups."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_CONTROLS = {
    **{"rotate": 4, "rotate_left": 7, "rotate_right": 8, "enable": 2, "disable": 3, "reset": 1, "restart": 4},
    **{"enable_rotation": 9, "disable_rotation": 2},
}


def carry(entry: Entry, out: Writer) -> None:
    shots = blocks.posted(entry, "shots")
    if out.mode is None or not shots:
        raise UnfitError("a shot group needs shots, and must be in a mode.")
    for shot in shots:
        blocks.find(out, "shots", shot)
    rotates = not blocks.has_any(entry, "enable_rotation_events") and None
    blocks.wire(entry, out, blocks.make(entry, out, "ShotGroup", shots, rotates=rotates), _CONTROLS)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "shot_groups", "ShotGroup", name, attribute, ("common_state", "rotation_enabled"))
