"""Reads figures off an emulated HT16K33, knowing nothing of the firmware's font."""

_SEVEN = dict(zip((0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0), "0123456789 ", strict=True))


def read(bus, row):
    """Anything but a figure or a blank is `?`, and the last point is left out."""
    display, text = bus.plugged_in[row.address], ""
    for common in row.positions or range(row.digits):
        lit = display.rows(common)
        if row.segments == 14:  # the middle bar has two halves
            lit = lit & 0x3F3F | 0x40 * bool(lit & 0xC0)
        text += _SEVEN.get(lit & ~0x80, "?")
    return text
