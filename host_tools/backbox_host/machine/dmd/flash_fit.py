"""Whether a machine's art fits the flash of the display's board."""

from collections.abc import Iterator

from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.dmd.widgets import image_of
from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.model import MachineFile

# The stock images' filesystems hold 1,441,792 and 3,145,728 bytes. The rest is for the firmware and littlefs itself.
ROOM_BYTES = {"pico": 1_200_000, "pico2": 2_900_000}


def art_fits(machine: MachineFile) -> dict[str, bool]:
    size = len(art_file(machine))
    return {chip: size <= room for chip, room in ROOM_BYTES.items()}


def art_kb(machine: MachineFile) -> int:
    return -(-len(art_file(machine)) // 1000)


def art_verdict(machine: MachineFile) -> str:
    fits, takes = art_fits(machine), f"The display's art takes {art_kb(machine):,} kB."
    pico, pico2 = (f"{room // 1000:,} kB" for room in ROOM_BYTES.values())
    if fits["pico"]:
        return f"{takes} It fits a display board that is a Pico ({pico}) or a Pico 2 ({pico2})."
    if fits["pico2"]:
        return f"{takes} It fits a display board that is a Pico 2 ({pico2}), but not a Pico ({pico})."
    return f"{takes} A display board holds {pico2} if it is a Pico 2, and {pico} if it is a Pico."


def check_flash(machine: MachineFile) -> Iterator[Mistake]:
    if machine.slides and not any(art_fits(machine).values()):
        sizes = {
            name: sum(
                map(
                    len,
                    {
                        runs
                        for each in slide.widgets
                        if each.picture or each.animation
                        for runs, _ in image_of(each).frames
                    },
                )
            )
            for name, slide in machine.slides.items()
        }
        largest = sorted(sizes, key=lambda name: -sizes[name])[:3]
        listed = ", ".join(f"'{name}' {sizes[name] // 1000:,} kB" for name in largest)
        remedy = f"Use fewer frames, smaller pictures or flatter colours. The largest slides: {listed}."
        yield ("slides", largest[0]), f"there is too much to store. {art_verdict(machine)} {remedy}"
