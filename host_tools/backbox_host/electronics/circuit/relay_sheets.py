"""The flipper relay, the coin lockout and score reels."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import FLYBACK, coil_return, driver, feed
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet, room_for


def relays(needs: Needs) -> Sheet:
    flippers = [relay.coil for relay in needs.relays if relay.follows == "flippers"]
    lockouts = [relay.coil for relay in needs.relays if relay.follows == "coins"]
    notes = [FLYBACK, "Each of these coils must be rated to stay on at its supply."]
    if flippers:
        notes += [
            "DANGER: the flipper buttons and EOS switches carry coil power. Never wire one to a switch input.",
            "The gate does not see these flippers: only the EOS, which must open, keeps a power winding from burning.",
        ]
    sheet = Sheet("Relays", 29 if flippers else 19, 1.9 + 10.5 * bool(flippers) + 9 * bool(lockouts), notes)
    y = 3.5
    if flippers:
        sheet.text((0.5, y - 1.5), f"Flipper relay: {', '.join(flippers)}", size=13)
        feed(sheet, (8, y), _supply(needs))
        driver(sheet, (8, y), "drive signal", "relay coil", coil_return(needs))
        _flipper(sheet, 23, y, needs.switched)
        y += 10.5
    if lockouts:
        sheet.text((0.5, y - 1.5), f"Coin lockout: {', '.join(lockouts)}", size=13)
        feed(sheet, (8, y), _supply(needs))
        driver(sheet, (8, y), "drive signal", "lockout coil", coil_return(needs))
    return sheet


def _supply(needs: Needs) -> str:
    return "its switched supply" if needs.other_volts else needs.switched


def _flipper(sheet: Sheet, x: float, y: float, supply: str) -> None:
    """Its windings are in series, and the EOS shorts the hold winding until the bat is up."""
    feed(sheet, (x - 4, y), supply, v.FLIPPER_FUSE)
    sheet.part(elm.Switch(), (x - 4, y), (x - 1, y), "relay contact")
    sheet.wire((x - 1, y), (x + 2.5, y))
    sheet.port((x + 2.5, y), "other flippers", "right")
    sheet.part(elm.Inductor2(), (x, y), (x, y + 2.5), "power winding")
    sheet.part(elm.Inductor2(), (x, y + 2.5), (x, y + 5), "hold winding")
    sheet.wire((x, y + 2.5), (x - 2, y + 2.5))
    sheet.part(elm.Switch(nc=True), (x - 2, y + 2.5), (x - 2, y + 5))
    sheet.text((x - 2.6, y + 3.75), "EOS: closed until\nthe bat is up", "right")
    sheet.wire((x - 2, y + 5), (x, y + 5))
    sheet.dots((x, y), (x, y + 2.5), (x, y + 5))
    sheet.part(elm.Switch(), (x, y + 5), (x, y + 7.5))
    sheet.text((x + 0.8, y + 6.25), "flipper button")
    sheet.ground((x, y + 7.5), "coil ground")
    sheet.text((x - 2.6, y + 6.5), "Keep the flipper coil's own diodes,\nwith their bands to the supply.", "right")


def reels(needs: Needs) -> Sheet:
    lines = [("Player", "Counts", "Step coil", "Zero switch", "Chime")]
    for row in needs.reels.values():
        for value, coil, switch in zip(row.values, row.coils, row.switches, strict=True):
            lines.append((str(row.player), f"{value}s", coil, switch, (row.chimes or {}).get(str(value), "")))
    notes = [
        FLYBACK,
        "Each step coil and each chime has a driver. The supply is DC: an AC coil needs fewer volts of it.",
        "Take a zero switch out of the machine's old circuits: it must carry no coil power.",
    ]
    widths = [0.8 + room_for(column) for column in zip(*lines, strict=True)]
    sheet = Sheet("Score reels", max(22, 1 + sum(widths)), 11.2 + 0.5 * len(lines), notes)
    feed(sheet, (8.5, 2.7), _supply(needs))
    driver(sheet, (8.5, 2.7), "drive signal", "step coil", coil_return(needs))
    sheet.port((15, 3.2), "its switch input's filter", "right")
    sheet.part(elm.Switch(), (15, 3.2), (15, 5.7))
    sheet.text((15.8, 4.45), "zero switch")
    sheet.ground((15, 5.7), "logic ground")
    for row_number, line in enumerate(lines):
        for column, words in enumerate(line):
            sheet.text((0.5 + sum(widths[:column]), 10.4 + 0.5 * row_number), words, size=11 if row_number else 12)
    return sheet
