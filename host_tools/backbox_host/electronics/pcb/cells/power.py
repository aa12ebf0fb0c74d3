"""The groups of parts that carry a coil's current. Each brings its own pours."""

from collections.abc import Sequence

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.cells.common import power_connector
from backbox_host.electronics.pcb.design import (
    BACK,
    COIL_GROUND,
    FRONT,
    GROUND,
    INNER_2,
    LOGIC,
    RAIL,
    RETURN,
    Board,
    Place,
    box,
)

DRIVER_PITCH = 8
DOOR, CABLE_GROUND = "DOOR_48V", "CABLE_GND"


def ends(pins: int, first: tuple[str, str], last: tuple[str, str]) -> list[tuple[str, str]]:
    """Each job has its own size of plug, of which only the outer pins are used."""
    return [first, *[("", "")] * (pins - 2), last]


def channel(board: Board, name: str, origin: Place, drive: str, feed: str, sources: str = RETURN) -> None:
    """One coil's driver. It reaches 4 mm to each side of `origin`, 17 mm up and 13 mm down.

    The board brings `feed` to its top on the front, takes the coil from its top on the back, and has `sources` under
    its foot.
    """
    coil, gate, lit, amps = f"COIL_{name}", f"GATE_{name}", f"LED_{name}", v.BANK_AMPS
    board.high_nets |= {coil, lit, feed}
    with board.section(f"Driver {name}", origin):
        board.add(v.MOSFET, Place(0, 0, 90), gate, coil, sources, amps=(0, amps, amps))
        board.add(v.FLYBACK, Place(-1.5, -9.7, 270), feed, coil, amps=(amps, amps))
        board.add(v.INDICATOR_SERIES, Place(2.5, -12.3, 270), feed, lit)
        board.add(v.INDICATOR, Place(2.5, -8.1, 90), coil, lit)
        board.add(v.GATE_ZENER, Place(0, 7.8), gate, sources)
        board.add(v.GATE_PULL_DOWN, Place(0.3, 10.1), gate, sources)
        board.add(v.GATE_SERIES, Place(-2.7, 10.8, 90), drive, gate)
        board.pour(feed, FRONT, ((-4, -17), (4, -17), (4, -12.6), (0.6, -12.6), (0.6, -10), (-4, -10)))
        board.track(feed, FRONT, 3.2, (-1.5, -12), (-1.5, -16))  # keeps vias out of the way
        board.pour(coil, (FRONT, BACK), box(-3.8, -8, 3.8, 2.4))
        board.pour(sources, FRONT, box(0.2, 3, 4.3, 11.5))


def guard(board: Board, origin: Place, plus: str, cable: str, minus: str, amps: float, count: int = 1) -> None:
    """Joins the cable's minus to the board's only while `plus` is above them. It stands as a channel's MOSFET does."""
    with board.section("Guard against a crossed cable", origin):
        for at in range(count):
            board.add(v.MOSFET, Place(DRIVER_PITCH * at, 0, 90), "GUARD", cable, minus, amps=(0, amps, amps))
        board.add(v.GATE_ZENER, Place(0, 7.8), "GUARD", minus)
        board.add(v.GUARD_SERIES, Place(-2.7, 10.8, 90), plus, "GUARD")
        right = DRIVER_PITCH * (count - 1) + 6
        board.pour(cable, FRONT, box(-5, -7, right, 2.4))
        board.pour(minus, FRONT, box(0.2, 3, right, 12))


def cut_off(board: Board, origin: Place, nets: tuple[str, str, str, str], amps: float, count: int) -> None:
    """A switch in the plus lead, which starts softly. `nets` are its supply, load, control and the control's ground."""
    supply, load, control, ground = nets
    gate, pulled, ramp = "CUT_OFF_GATE", "PULLED", "SOFT_START"
    board.high_nets |= {supply, load, gate, pulled, ramp}
    with board.section("Cut-off", origin):
        for at in range(count):
            board.add(v.CUT_OFF, Place(0, 12 * at), gate, load, supply, amps=(0, amps, amps))
            board.pour(supply, FRONT, box(-11.5, 12 * at - 0.5, -3.8, 12 * at + 6))
        board.add(v.SOFT_START, Place(2.5, -7.2), ramp, load)
        board.add(v.SOFT_START_DIODE, Place(-3, -7.2), gate, ramp)
        board.add(v.SOFT_START_RESET, Place(-15, -2.4), supply, ramp)
        board.add(v.GATE_ZENER, Place(-15, 0.2), supply, gate)
        board.add(v.CUT_OFF_PULL_UP, Place(-15, 2.8), supply, gate)
        board.add(v.CUT_OFF_SERIES, Place(-15, 5.4, 180), gate, pulled)
        board.add(v.CUT_OFF_SWITCH, Place(-20.5, 4), control, ground, pulled)
        board.add(v.GATE_ZENER, Place(-20.5, 0.2), control, ground)


def power_light(board: Board, at: Place, plus: str, minus: str, lit: str) -> None:
    """A resistor at `at`, and its LED to the right."""
    board.high_nets.add(lit)
    board.add(v.INDICATOR_SERIES, at, plus, lit)
    board.add(v.INDICATOR, at.moved(4.4, 0, 180), minus, lit)


def coil_power(board: Board, origin: Place, analogue_ground: str) -> None:
    """The main board's way from the supply board to the rail, in 72 by 50 mm to the right of `origin` and below it.

    It takes HEARTBEAT. RAIL is at its lower edge on the front, and RETURN on the back. `sensing_filters` goes with it.
    """
    amps, under = v.MAIN_AMPS, (BACK, INNER_2)
    with board.section("Coil power", origin):
        board.pour(COIL_GROUND, under, box(8, 1, 52, 26))
        board.pour(COIL_GROUND, FRONT, ((33, 1), (51, 1), (51, 13), (43, 13), (43, 22.5), (33, 22.5)))
        board.pour(DOOR, under, ((1, 1), (12, 1), (12, 17), (8, 17), (8, 25), (20, 25), (20, 49), (1, 49)))
        board.pour(DOOR, FRONT, box(1, 1, 8, 26))
        board.pour(CABLE_GROUND, (FRONT, BACK), box(15, 1, 32.5, 15))
        board.pour(RETURN, under, box(43, 15, 71, 50))
        board.pour(RETURN, FRONT, box(43.5, 15, 51, 23))
        board.pour(RAIL, FRONT, box(20.6, 23.6, 60, 50))
        power_connector(board, "FROM SUPPLY BOARD", Place(5, 8), ends(5, (DOOR, "48V"), (CABLE_GROUND, "GND")), amps)
        power_connector(board, "TO DRIVER BOARDS", Place(58, 33), [(RAIL, "48V"), (RETURN, "RTN")], amps)
        board.add(v.FEED_STORE, Place(5, 21), DOOR, COIL_GROUND)
        power_light(board, Place(16, 18), DOOR, COIL_GROUND, "DOOR_LIT")
        board.write("POWER IN", Place(18, 20.4))
        board.add(v.RAIL_BLEED, Place(41, 24, 90), RAIL, COIL_GROUND)
        power_light(board, Place(47, 26.5, 90), RAIL, RETURN, "LIT")
        board.write("COIL POWER ON", Place(43, 31))
        board.write("DANGER: 48 V", Place(43, 40), 1.5)
    guard(board, origin.moved(30, 13.5, 90), DOOR, CABLE_GROUND, COIL_GROUND, amps, v.GUARDS)
    cut_off(board, origin.moved(24, 30), (DOOR, RAIL, "STORE", GROUND), amps, v.CUT_OFFS)
    with board.section("Heartbeat pump", origin):
        board.add(v.PUMP_SERIES, Place(9, 47.5), "HEARTBEAT", "PUMP_A")
        board.add(v.PUMP, Place(9, 45, 180), "PUMP_A", "PUMP_B")
        board.add(v.CLAMP, Place(3.5, 45.5), GROUND, "STORE", "PUMP_B")
        board.add(v.PUMP_STORE, Place(9, 42), "STORE", GROUND)
        board.add(v.PUMP_BLEED, Place(9, 39.3), "STORE", GROUND)
        board.test_point("STORE", Place(3.5, 39))
    with board.section("Current and rail sensing", origin):
        nets = RETURN, "KELVIN_PLUS", "KELVIN_MINUS", COIL_GROUND
        board.add(v.shunt(2), Place(49, 14, 90), *nets, amps=(amps, 0, 0, amps))
        board.add(v.AMPLIFIER_INPUT, Place(55.5, 11), "KELVIN_MINUS", "IN_MINUS")
        board.add(v.AMPLIFIER_INPUT, Place(55.5, 17), "KELVIN_PLUS", "IN_PLUS")
        board.add(v.AMPLIFIER, Place(60, 14), "AMPLIFIED", analogue_ground, "IN_PLUS", "IN_MINUS", LOGIC)
        board.add(v.AMPLIFIER_BIAS, Place(60, 17.5, 180), LOGIC, "IN_PLUS")
        board.add(v.DECOUPLING, Place(64, 13.5, 270), LOGIC, analogue_ground)
        board.add(v.RAIL_UPPER, Place(34, 48.5, 180), RAIL, "RAIL_SENSE")


def sensing_filters(board: Board, origin: Place, analogue_ground: str) -> None:
    """From `coil_power` to CURRENT and RAIL_SENSE. They belong beside the Pico, in 13 by 6 mm about `origin`."""
    with board.section("Current and rail sensing", origin):
        board.add(v.CURRENT_SERIES, Place(-4.5, -1.5), "AMPLIFIED", "CURRENT")
        board.add(v.CURRENT_FILTER, Place(-0.5, -1.5), "CURRENT", analogue_ground)
        board.add(v.RAIL_LOWER, Place(-4.5, 1.5), "RAIL_SENSE", analogue_ground)
        board.add(v.RAIL_FILTER, Place(-0.5, 1.5), "RAIL_SENSE", analogue_ground)
        board.add(v.CLAMP, Place(4, 0, 180), analogue_ground, LOGIC, "RAIL_SENSE")


def flippers(board: Board, origin: Place, pins: Sequence[int]) -> None:
    """Two drivers and a fuse for each flipper, in 54 by 50 mm under the right of `coil_power`. It takes DRIVE_ nets."""
    amps = v.BANK_AMPS
    with board.section("Flipper connectors", origin):
        board.pour(RETURN, (BACK, INNER_2), box(10, -2, 44, 11.5))
        board.pour(RAIL, FRONT, box(3, -8, 53, 1.3))
    for side, (first, second), x, fuse_x in (("LEFT", pins[:2], 23, 5.5), ("RIGHT", pins[2:], 39, 48.4)):
        feed, left, right = f"FUSED_{side}", min(x - 11.8, fuse_x - 4.5), max(x + 3.8, fuse_x + 4.5)
        with board.section("Flipper connectors", origin):
            board.pour(RAIL, FRONT, box(fuse_x - 4.5, -2, fuse_x + 4.5, 12))
            board.pour(feed, FRONT, box(left, 25, right, 45))
            board.add(v.BANK_FUSE, Place(fuse_x, 6, 270), RAIL, feed, amps=(amps, amps))
            board.write(f"T {amps:g} A", Place(fuse_x, 32))
            wires = [(f"COIL_{first}", f"gpio:{first}"), (feed, "48V"), (f"COIL_{second}", f"gpio:{second}")]
            power_connector(board, f"{side} FLIPPER", Place(x, 42, 180), wires, amps)
            for pin, at in ((first, x), (second, x - DRIVER_PITCH)):
                board.pour(f"COIL_{pin}", (BACK, INNER_2), box(at - 3.8, 12, at + 3.8, 45))
                channel(board, str(pin), origin.moved(at, 14.5, 180), f"DRIVE_{pin}", feed)
