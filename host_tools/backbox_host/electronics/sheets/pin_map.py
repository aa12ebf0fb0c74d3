"""The Pico from above, with what goes to each pin."""

import unicodedata
from typing import NamedTuple

from backbox_host.common.markup import escape, tag
from backbox_host.electronics.circuit.pinouts import PICO, pico_pin
from backbox_host.electronics.circuit.values import AMPLIFIER
from backbox_host.electronics.sheets.board_connections import Fitting
from backbox_host.electronics.sheets.plan import (
    COLUMN_CHIP,
    FIRST_INPUT_CHIP,
    FIRST_LAMP_CHIP,
    FIRST_OUTPUT_CHIP,
    PICO_CHIP,
    Plan,
    by_chip,
)
from backbox_host.electronics.sheets.wire_colours import SWATCH_WIDTH, swatch

_PITCH = 32
_TOP = 112  # of pin 1
_HALF_BOARD = 104
_LEAD = 26
_MARGIN = 24
_ROLES = {
    "switch": ("#1760b8", "Switch, closing to GND"),
    "coil": ("#c2371b", "Coil driver: never the coil itself"),
    "logic": ("#7a3fb0", "Logic"),
    "power": ("#333333", "Power"),
}


class Use(NamedTuple):
    role: str
    title: str
    detail: str = ""
    wire: str = ""


def pin_uses(plan: Plan) -> dict[int, Use]:
    """By physical pin. A pin that is left out is free."""
    coil = "coil " * bool(plan.lamps)  # the two chains must not be joined
    sorts = {"the display": plan.has_lcd, "every HT16K33": plan.segment_displays, "the display board": plan.dmd}
    displays = [name for name, is_there in sorts.items() if is_there]
    display = displays[0] if len(displays) == 1 else "every display"
    goes_to = {
        "heartbeat": "the circuit that cuts coil power",
        "in_data": f"{FIRST_INPUT_CHIP}: Q7, pin 9",
        "in_clock": "every 74HCS165: CP, pin 2, by a resistor",
        "in_load": "every 74HCS165: /PL, pin 1, by a resistor",
        "out_data": f"{FIRST_OUTPUT_CHIP}: DS, pin 14, by a 5 V buffer",
        "out_clock": f"every {coil}74HCT595: SHCP, pin 11, by a 5 V buffer",
        "out_latch": f"every {coil}74HCT595: STCP, pin 12, by a 5 V buffer",
        "out_enable": f"every {coil}74HCT595: /OE, pin 13, by a level shifter",
        "leds": "the LED strip's data, by a 5 V buffer",
        "display_sda": f"{display}'s SDA, by a level shifter",
        "display_scl": f"{display}'s SCL, by a level shifter",
        "lamp_data": f"{FIRST_LAMP_CHIP}: DS, pin 14, by a 5 V buffer",
        "lamp_clock": "every lamp 74HCT595: SHCP, pin 11, by a 5 V buffer",
        "lamp_latch": "every lamp 74HCT595: STCP, pin 12, by a 5 V buffer",
        "lamp_enable": "the /OE line of lamp-chain.svg, by a level shifter",
        "sound_tx": f"the {plan.sound_board}'s RX, by its guard",
        "sense_current": f"the {AMPLIFIER}'s OUT, pin 1, by its filter",
        "sense_rail": "the divider on the switched rail: never the rail itself",
    } | {f"matrix_a{bit}": f"{COLUMN_CHIP}: A{bit}, pin {bit + 1}" for bit in range(3)}
    uses = {f"GP{gpio}": Use("logic", key, goes_to[key]) for key, gpio in plan.board.items()}
    for name, (gpio, noun) in plan.signals.items():
        uses[f"GP{gpio}"] = Use("logic", name, f"the {noun}'s signal; it needs a supply of its own")
    uses["GND"] = Use("power", "", "ground")
    if "sense_current" in plan.board:
        uses["AGND"] = Use("power", "", "ground of the amplifier and the divider")
    uses["3V3"] = Use("power", "", "3.3 V out, for pull-ups and input chips")
    uses["VSYS"] = Use("power", "", "5 V in, through a diode")
    for lead in by_chip(plan.switches).get(PICO_CHIP, []):
        detail = "; ".join(filter(None, (lead.wire, lead.note)))
        uses[lead.terminal.signal] = Use("switch", lead.name, detail, lead.wire)
    for lead in by_chip(plan.coils).get(PICO_CHIP, []):  # no colour: the coil's own wire must not come here
        uses[lead.terminal.signal] = Use("coil", lead.name, "its driver, by a 5 V buffer")
    return {pin: uses[signal] for pin, signal in PICO.items() if signal in uses}


def _on_the_main_board(plan: Plan, fitting: Fitting) -> dict[int, Use]:
    """Nothing is wired to the Pico itself, so a use says only where its signal leaves the board."""
    ends = {each.lead.port.number: each.own for each in fitting.hookups if each.lead.port.bus == "gpio"}
    details = {pico_pin(gpio): f"{end.place}, pin {end.number}" for gpio, end in ends.items()}
    uses = pin_uses(plan).items()
    return {pin: Use(use.role, use.title, details.get(pin, "")) for pin, use in uses if use.title}


def pin_map(plan: Plan, fitting: Fitting | None = None) -> str:
    uses = _on_the_main_board(plan, fitting) if fitting else pin_uses(plan)
    view = "The numbers on the pads are physical pins."
    if fitting:
        view = "It plugs into the main board: wire nothing to its pins."
    title = f"{plan.name}: pin map"
    widest = max(max(_width(use.title, 13), _width(use.detail, 11)) for use in uses.values())
    half = _MARGIN + max(340, _HALF_BOARD + _LEAD + SWATCH_WIDTH + 14 + widest, _width(title, 20) / 2)
    bottom = _TOP + 20 * _PITCH
    height = bottom + 50
    return (
        tag(
            "svg",
            tag("title", escape(title)),
            tag("rect", x=-half, width=2 * half, height=height, fill="white"),
            _text(title, 0, 34, 20, "#111", "middle", "bold"),
            _text(f"Pico or Pico 2, from above. {view}", 0, 56, 12, "#555", "middle"),
            *_board(bottom),
            *(_pin(pin, uses.get(pin)) for pin in PICO),
            *_legend(bottom + 26),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{-half:g} 0 {2 * half:g} {height}",
            width=2 * half,
            height=height,
            font_family="DejaVu Sans, Verdana, sans-serif",
        )
        + "\n"
    )


def _width(text: str, size: float) -> int:
    """On the wide side, since the reader's font is not known."""
    wide = sum(letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF" for letter in text)
    capitals = sum(letter.isupper() or letter.isdigit() for letter in text)
    return round(size * (0.66 * len(text) + 0.42 * wide + 0.12 * capitals))


def _text(text: str, x: float, y: float, size: float, fill: str, anchor: str, weight: str | None = None) -> str:
    return tag("text", escape(text), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, font_weight=weight)


def _board(bottom: float) -> list[str]:
    top = _TOP - _PITCH
    return [
        tag("rect", x=-_HALF_BOARD, y=top, width=2 * _HALF_BOARD, height=bottom - top, rx=8, fill="#17693a"),
        tag("rect", x=-32, y=top - 12, width=64, height=46, rx=4, fill="#cfd3d8", stroke="#777"),
        _text("USB", 0, top + 16, 12, "#333", "middle"),
        tag("rect", x=-26, y=(top + bottom) / 2 - 26, width=52, height=52, rx=3, fill="#222"),
    ]


def _pin(pin: int, use: Use | None) -> str:
    side, row = (-1, pin - 1) if pin <= 20 else (1, 40 - pin)
    y = _TOP + row * _PITCH
    outward, inward = ("end", "start") if side < 0 else ("start", "end")
    pad = side * (_HALF_BOARD - 14)
    shapes = [
        tag("rect", x=pad - 14, y=y - 11, width=28, height=22, rx=4, fill="#f0cd6a" if use else "#a9c4b2"),
        _text(str(pin), pad, y + 4, 12, "#111", "middle", "bold"),
        _text(PICO[pin], pad - side * 19, y + 4, 11, "white", inward),
    ]
    if use:
        colour = _ROLES[use.role][0]
        shapes.append(tag("path", d=f"M{side * _HALF_BOARD} {y}h{side * _LEAD}", stroke=colour, stroke_width=3))
        x = _HALF_BOARD + _LEAD + 6
        if piece := swatch(use.wire, side * (x + SWATCH_WIDTH / 2) - SWATCH_WIDTH / 2, y - 6):
            shapes.append(piece)
            x += SWATCH_WIDTH + 6
        if use.title:
            shapes.append(_text(use.title, side * x, y + (-2 if use.detail else 4), 13, colour, outward, "bold"))
        if use.detail:
            shapes.append(_text(use.detail, side * x, y + (12 if use.title else 4), 11, "#555", outward))
    return tag("g", *shapes, id=f"pin-{pin}") + "\n"


def _legend(y: float) -> list[str]:
    widths = [_width(meaning, 11) + 30 for _, meaning in _ROLES.values()]
    x = -sum(widths) / 2
    shapes = []
    for (colour, meaning), width in zip(_ROLES.values(), widths, strict=True):
        shapes.append(tag("rect", x=x, y=y - 6, width=18, height=4, fill=colour))
        shapes.append(_text(meaning, x + 23, y, 11, "#333", "start"))
        x += width
    return shapes
