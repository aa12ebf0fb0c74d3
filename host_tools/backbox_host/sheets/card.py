"""The card for the cabinet door: switch, matrix, coil and light charts, as one HTML file to print."""

from importlib import resources

from backbox_host.pictures.markup import escape, tag
from backbox_host.sheets.plan import (
    COLUMN_CHIP,
    FIRST_INPUT_CHIP,
    Lead,
    Plan,
    Terminal,
    by_chip,
    column_terminal,
    row_terminal,
)
from backbox_host.sheets.wire_colours import swatch

_WARNING = "Coil capacitors stay charged after switch-off. Unplug, and measure, before you touch a coil or a driver."
_SWITCHES = "Each closes to ground, and reaches its pin through an input filter."
_MATRIX = f"Columns go to the {COLUMN_CHIP}, and rows to {FIRST_INPUT_CHIP}. Diode bands face the column."
_COILS = (
    "A Pico's pin goes to the buffer, never straight to a driver. The buffer's or the shift register's output goes to"
    " the coil's driver, and the wire from there to the coil. Diode bands face the supply."
)


def card(plan: Plan) -> str:
    direct = [lead for lead in plan.switches if lead.port.bus != "matrix"]
    matrix = {lead.port.number: lead for lead in plan.switches if lead.port.bus == "matrix"}
    body = [tag("h1", escape(plan.name))]
    if plan.coils:
        body.append(tag("p", _WARNING, class_="warning"))
    if direct:
        body += [tag("h2", "Switches"), tag("p", _SWITCHES), _charts(direct, "Input", "Switch")]
    if matrix:
        body += [tag("h2", "Switch matrix"), tag("p", _MATRIX), _grid(matrix)]
    if plan.coils:
        body += [tag("h2", "Coils"), tag("p", _COILS), _charts(plan.coils, "Output", "Coil")]
    if plan.lights:
        body += [tag("h2", "Lights, by LED number"), tag("ul", *map(_light, plan.lights), class_="lights")]
    style = resources.files("backbox_host.sheets").joinpath("card.css").read_text(encoding="utf-8")
    head = ['<meta charset="utf-8">', '<meta name="viewport" content="width=device-width, initial-scale=1">']
    head += [tag("title", escape(f"{plan.name}: wiring card")), tag("style", style)]
    return "\n".join(["<!doctype html>", '<html lang="en">', *head, *body, "</html>\n"])


def _row(*cells: str) -> str:
    return tag("tr", *cells) + "\n"


def _name(lead: Lead) -> str:
    return tag("b", escape(lead.name)) + (" " + tag("small", lead.note) if lead.note else "")


def _wire(lead: Lead) -> str:
    return swatch(lead.wire) + escape(lead.wire)


def _charts(leads: list[Lead], port_title: str, name_title: str) -> str:
    head = _row(*(tag("th", title) for title in (port_title, "Pin", name_title, "Wire")))
    tables = [tag("table", tag("caption", chip), head, *map(_line, group)) for chip, group in by_chip(leads).items()]
    return tag("div", *(tag("div", table) for table in tables), class_="charts")


def _line(lead: Lead) -> str:
    pin = f"{tag('b', str(lead.terminal.pin))} {tag('small', lead.terminal.signal)}"
    return _row(*(tag("td", cell) for cell in (str(lead.port), pin, _name(lead), _wire(lead))))


def _grid(places: dict[int, Lead]) -> str:
    def heading(title: str, terminal: Terminal) -> str:
        return tag("th", tag("b", title), f"<br>{terminal.signal}, pin {terminal.pin}")

    def cell(lead: Lead | None) -> str:
        return tag("td", f"{_name(lead)}<br>{_wire(lead)}" if lead else "")

    head = _row(tag("th"), *(heading(f"Column {column}", column_terminal(column)) for column in range(8)))
    rows = [
        _row(heading(f"Row {row}", row_terminal(row)), *(cell(places.get(8 * column + row)) for column in range(8)))
        for row in range(8)
    ]
    return tag("table", head, *rows, class_="matrix")


def _light(light: tuple[str, range]) -> str:
    name, leds = light
    return tag("li", f"{leds[0]} to {leds[-1]} " if len(leds) > 1 else f"{leds[0]} ", tag("b", escape(name)))
