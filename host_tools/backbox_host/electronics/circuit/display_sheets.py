"""The 20x4 display, and segment displays."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import GUARDED, shifter
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet, room_for


def bus_shifters(sheet: Sheet, needs: Needs, goes_to: str = "", top: float = 5.8) -> None:
    for row, line in enumerate(("sda", "scl")):
        pin = needs.pins[f"display_{line}"]
        shifter(sheet, (4.5, top + 5 * row), f"GP{pin} display_{line}", goes_to and f"{goes_to} {line.upper()}")


def shared_bus_notes(needs: Needs) -> list[str]:
    sorts = needs.has_lcd + bool(needs.segment_displays) + bool(needs.dmd)
    shared = "All the displays share SDA and SCL, so build the game's pair of shifters only once."
    return [GUARDED, *[shared] * (sorts > 1)]


def display(needs: Needs) -> Sheet:
    notes = [f"The display is a {v.DISPLAY}, on 5 V and the logic ground.", *shared_bus_notes(needs)]
    sheet = Sheet("Display", 19, 12, notes)
    bus_shifters(sheet, needs, "backpack's")
    return sheet


def segment_displays(needs: Needs) -> Sheet:
    notes = [
        f"Every {v.SEGMENT_DRIVER} shares SDA, SCL, 5 V and the logic ground. Its address pads are on its backpack.",
        "Each digit's common cathode goes to its COM line. Segment a is on ROW0, b on ROW1, and so on.",
        *shared_bus_notes(needs),
    ]
    rows = needs.segment_displays
    sheet = Sheet("Segment displays", max(20, 8 + room_for(rows)), 12.8 + 2 * len(rows), notes)
    bus_shifters(sheet, needs, f"every {v.SEGMENT_DRIVER}'s")
    for at, (name, row) in enumerate(rows.items()):
        y = 12.2 + 2 * at
        pads = " and ".join(f"A{bit}" for bit in range(3) if row.address >> bit & 1) or "no pad"
        commons = ", ".join(map(str, row.positions or range(row.digits)))
        sheet.box((0.5, y), 4.5, 1.5, f"{v.SEGMENT_DRIVER} at {row.address:#x}\nbridge {pads}")
        sheet.text(
            (5.5, y + 0.75),
            f"{name} shows {row.shows}\n{row.digits} digits of {row.segments} segments, from the left on COM {commons}",
        )
    return sheet
