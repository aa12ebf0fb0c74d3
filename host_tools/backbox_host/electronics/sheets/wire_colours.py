"""Draws a wire's colours."""

from backbox_host.common.markup import tag
from backbox_host.machine.wire_colours import wire_colours

SWATCH_WIDTH, SWATCH_HEIGHT = 26, 12


def swatch(wire: str, x: float | None = None, y: float | None = None) -> str:
    """A short piece of the wire, as an `<svg>`: unlike a CSS background, it is always printed."""
    if not (colours := wire_colours(wire)):
        return ""
    base, *stripes = colours
    shapes = [tag("rect", x=0.5, y=0.5, width=25, height=11, rx=2, fill=base.paint, stroke="#444")]
    for at, stripe in enumerate(stripes, 1):
        middle = SWATCH_WIDTH * at / (len(stripes) + 1)
        shapes.append(tag("path", d=f"M{middle - 1:.1f} 1h6l-4 10h-6z", fill=stripe.paint))
    box = f"0 0 {SWATCH_WIDTH} {SWATCH_HEIGHT}"
    return tag("svg", *shapes, x=x, y=y, width=SWATCH_WIDTH, height=SWATCH_HEIGHT, viewBox=box)
