"""The reservoir and its fuses, the loop through the door's switch, and the cut-off for a second supply."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.cells import DOOR, ends
from backbox_host.electronics.pcb.design import BACK, COIL_GROUND, FRONT, INNER_2, RAIL, RETURN, Board, Place, box

_PLUS, _MINUS, _RESERVOIR, _FUSED = "SUPPLY_48V", "SUPPLY_MINUS", "RESERVOIR", "FUSED_48V"
_OUTER = FRONT, BACK
_EDGE = 8  # from the top to the connectors' pins


def supply_board() -> Board:
    board = Board("supply", 150, 75, ground_pour=COIL_GROUND, planes=(COIL_GROUND, COIL_GROUND))
    board.high_nets = {_PLUS, _RESERVOIR, _FUSED, DOOR}
    for part in (_reservoir, _way_out, _polarity_check, _second_supply):
        part(board)
    board.finish(Place(25, 35.2))
    return board


def _reservoir(board: Board) -> None:
    amps = v.INPUT_AMPS
    with board.section("Supply and reservoir"):
        board.pour(_RESERVOIR, (BACK, INNER_2), box(1, 37, 149, 56))
        board.pour(_RESERVOIR, (BACK, INNER_2), box(39, 27, 52, 40))
        board.pour(_RESERVOIR, (BACK, INNER_2), box(1, 32, 12, 40))
        board.pour(_PLUS, _OUTER, box(1, 3, 17, 22))
        board.pour(_MINUS, _OUTER, box(19, 3, 36, 23))
        cells.power_connector(board, "COIL SUPPLY", Place(11.5, _EDGE), ends(6, (_PLUS, "+"), (_MINUS, "-")), amps)
        board.add(v.INPUT_FUSE, Place(6, 15.8, 270), _PLUS, _RESERVOIR, amps=(amps, amps))
        board.write(f"INPUT T {amps:g} A", Place(12.3, 26, 90))
        for at in range(v.RESERVOIRS):
            board.add(v.RESERVOIR, Place(21 + 36 * at, 51.5, 270), _RESERVOIR, COIL_GROUND, amps=[v.MAIN_AMPS] * 2)
        for at in range(v.RESERVOIR_BLEEDS):  # in the gaps between the capacitors
            x, y = 39 + 36 * (at // 2), (41.5, 71.5)[at % 2]
            board.add(v.RESERVOIR_BLEED, Place(x, y), _RESERVOIR, COIL_GROUND)
            board.pour(_RESERVOIR, BACK, box(x - 7, 40, x - 0.5, 74))
            board.pour(_RESERVOIR, FRONT, box(x - 6, y - 2.5, x - 0.5, y + 2.5))
        cells.power_light(board, Place(73, 36), _RESERVOIR, COIL_GROUND, "LIT")
        board.write("CHARGED", Place(75, 33.7))
        board.high_nets.add("PROBE")
        board.add(v.INDICATOR_SERIES, Place(83, 36), _RESERVOIR, "PROBE")
        board.test_point("PROBE", Place(88, 33), "48V")
        board.test_point(COIL_GROUND, Place(93, 29), "GND")
        board.write("DANGER: WAIT 2 MINUTES, AND MEASURE", Place(148, 52, 90))
    cells.guard(board, Place(22, 21.5), _RESERVOIR, _MINUS, COIL_GROUND, amps, v.GUARDS)


def _way_out(board: Board) -> None:
    amps, ground = v.MAIN_AMPS, (COIL_GROUND, "GND")
    with board.section("Main fuse and door"):
        board.pour(_FUSED, _OUTER, box(62, 3, 71.5, 36))
        board.pour(DOOR, _OUTER, box(74, 2, 92, 15))
        board.add(v.MAIN_FUSE, Place(44, 32), _RESERVOIR, _FUSED, amps=(amps, amps))
        board.write(f"MAIN T {amps:g} A", Place(60, 25.9))
        cells.power_connector(board, "DOOR SWITCH", Place(66.5, _EDGE), ends(4, (_FUSED, "COM"), (DOOR, "NO")), amps)
        cells.power_connector(board, "TO MAIN BOARD", Place(85.6, _EDGE), ends(5, (DOOR, "48V"), ground), amps)
        cells.power_connector(board, "FLIPPER RETURN", Place(76, 24), ends(3, ground, ground), v.BANK_AMPS)


def _polarity_check(board: Board) -> None:
    """With the supply's plug here and the main fuse out, the boards get a trickle and the reservoir gets nothing."""
    board.high_nets |= {"CHECK", "CHECK_LIMITED"}
    with board.section("Polarity check"):
        board.pour("CHECK", FRONT, box(37.5, 3, 53, 20))
        board.pour("CHECK_LIMITED", FRONT, box(38.5, 21, 56, 26.3))
        pins = ends(6, ("CHECK", "+"), (COIL_GROUND, "-"))
        cells.power_connector(board, "POLARITY CHECK", Place(39, _EDGE), pins, 0)
        for at in range(v.CHECK_RESISTORS):
            board.add(v.CHECK_SERIES, Place(41 + 4.6 * at, 20.5, 270), "CHECK", "CHECK_LIMITED")
        board.add(v.FLYBACK, Place(57, 22, 180), _FUSED, "CHECK_LIMITED")


def _second_supply(board: Board) -> None:
    """Its coils' current comes back by RAIL IN, so that it passes the main board's shunt."""
    plus, guarded, fused, out = (f"SECOND_{name}" for name in ("SUPPLY", "GUARDED", "FUSED", "RAIL"))
    amps = v.BANK_AMPS
    board.high_nets |= {plus, guarded, RAIL}
    with board.section("Second supply"):
        board.pour(plus, FRONT, ((106, 2), (130, 2), (130, 23), (121.5, 23), (121.5, 14), (106, 14)))
        board.pour(guarded, _OUTER, box(105, 14.6, 120.5, 23))
        board.pour(fused, INNER_2, ((87, 16), (100, 16), (100, 26), (117, 26), (117, 36.5), (87, 36.5)))
        board.pour(fused, BACK, ((87, 16), (100, 16), (100, 24), (117, 24), (117, 38), (108, 38), (108, 28), (87, 28)))
        board.pour(RETURN, (BACK, INNER_2), box(137, 17, 149, 34))
        board.pour(
            out,
            FRONT,
            ((116.6, 26), (132, 26), (132, 22.5), (146, 22.5), (146, 28.5), (139, 28.5), (139, 37.5), (116.6, 37.5)),
        )
        board.track(out, FRONT, 4, (124, 30), (128, 26.4), (143, 26.4))  # keeps vias out of the way
        pins = ends(7, (plus, "+"), (COIL_GROUND, "-"))
        cells.power_connector(board, "SECOND SUPPLY", Place(109, _EDGE), pins, amps)
        board.add(v.SECOND_DIODE, Place(121, 19.5), guarded, plus, amps=(amps, amps))
        board.add(v.BANK_FUSE, Place(112, 20.7, 180), guarded, fused, amps=(amps, amps))
        board.write(f"T {amps:g} A", Place(100, 26.8))
        board.add(v.SECOND_UPPER, Place(133, 17.5, 180), RAIL, "RAIL_IS_ON")
        board.add(v.SECOND_LOWER, Place(99.5, 29.5), "RAIL_IS_ON", COIL_GROUND)
        for name, y, net in (("RAIL IN", 15.2, RAIL), ("SECOND OUT", 26.4, out)):
            at, pins = Place(143, y, 270), [(net, "48V"), (RETURN, "RTN")]
            cells.power_connector(board, name, at, pins, amps)
    cells.cut_off(board, Place(120, 32), (fused, out, "RAIL_IS_ON", COIL_GROUND), amps, 1)
