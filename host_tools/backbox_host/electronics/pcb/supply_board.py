"""The reservoir with its inrush limiter, the main fuse, and the loop through the door's switch."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.design import COIL_GROUND, Board, Place

SUPPLY_VOLTS = 44, 53  # below, its bypass stays open; above, its capacitors have too little margin
_PLUS, _MINUS, _FUSED, _OUT = "SUPPLY_48V", "RESERVOIR_MINUS", "FUSED_48V", "DOOR_48V"


def ends(pins: int, first: tuple[str, str], last: tuple[str, str]) -> list[tuple[str, str]]:
    """Each job has its own size of plug, of which only the outer pins are used."""
    return [first, *[("", "")] * (pins - 2), last]


def supply_board() -> Board:
    board = Board("supply", 156, 100, ground_pour="")
    board.high_nets = {_PLUS, _MINUS, _FUSED, _OUT, "LOWERED", "LIT"}
    board.back_nets = {COIL_GROUND}
    amps = v.MAIN_AMPS
    with board.section("Connectors and fuse"):
        cells.power_connector(board, "48 V SUPPLY", Place(14, 10), ends(6, (_PLUS, "+"), (COIL_GROUND, "-")), amps)
        board.add(v.MAIN_FUSE, Place(48, 10), _PLUS, _FUSED, amps=(amps, amps))
        board.write(f"T {amps:g} A", Place(59, 4))
        cells.power_connector(board, "DOOR SWITCH", Place(84, 10), ends(4, (_FUSED, "COM"), (_OUT, "NO")), amps)
        cells.power_connector(
            board, "TO MAIN BOARD", Place(110, 10), ends(5, (_OUT, "48V"), (COIL_GROUND, "GND")), amps
        )
        board.test_point(_PLUS, Place(137, 10), "48V")
        board.test_point(COIL_GROUND, Place(137, 18), "GND")
        board.add(v.INDICATOR_SERIES, Place(147, 14, 270), _PLUS, "LIT")
        board.add(v.INDICATOR, Place(147, 19.5, 90), COIL_GROUND, "LIT")
        board.write("CHARGED", Place(150, 17, 90))
    with board.section("Reservoir"):
        for x in range(22, 22 + 37 * v.RESERVOIRS, 37):
            board.add(v.RESERVOIR, Place(x, 40, 270), _PLUS, _MINUS, amps=(amps, amps))
            board.add(v.RESERVOIR_BLEED, Place(x - 13, 71), _PLUS, _MINUS)
    with board.section("Inrush limiter"):
        board.add(v.PRECHARGE, Place(12, 86), COIL_GROUND, _MINUS, amps=(v.BANK_AMPS, v.BANK_AMPS))
        board.add(v.BYPASS, Place(82, 84, 180), "BYPASS_GATE", _MINUS, COIL_GROUND, amps=(0, amps, amps))
        board.add(v.BYPASS_ZENER, Place(112, 80, 180), _PLUS, "LOWERED")
        board.add(v.BYPASS_SERIES, Place(97, 80, 180), "LOWERED", "BYPASS_GATE")
        board.add(v.BYPASS_BLEED, Place(90, 86, 270), "BYPASS_GATE", COIL_GROUND)
        board.add(v.BYPASS_DELAY, Place(94, 86, 270), "BYPASS_GATE", COIL_GROUND)
        board.add(v.GATE_ZENER, Place(99, 86), "BYPASS_GATE", COIL_GROUND)
        board.add(v.SHIFTER, Place(90, 93), "WATCHED", COIL_GROUND, "BYPASS_GATE")
        board.add(v.WATCH_UPPER, Place(82, 92), _MINUS, "WATCHED")
        board.add(v.WATCH_LOWER, Place(84, 96, 180), "WATCHED", COIL_GROUND)
        board.test_point("BYPASS_GATE", Place(100, 93), "BYPASS")
    board.write("DANGER: 48 V AND 46 J STAY HERE AFTER SWITCH-OFF. MEASURE BEFORE YOU TOUCH.", Place(70, 22.5), 1.5)
    board.finish(Place(128, 90))
    return board
