"""The two boards that go on the chains, any number of times."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, RAIL, RETURN, Board, Place
from backbox_host.machine.fuses import COILS_A_BANK
from backbox_host.machine.keys.values import INPUT_CHAIN_BITS, OUTPUT_CHAIN_BITS

COILS, INPUTS = COILS_A_BANK, 32  # on a board. The main board has the first inputs.
FROM_MAIN, TO_NEXT = "FROM MAIN SIDE", "TO NEXT BOARD"


def driver_board() -> Board:
    board = Board("driver", 100, 92, high_nets={RAIL}, back_nets={RETURN})
    with board.section("Power and coils"):
        for name, x in (("POWER IN", 14), ("POWER OUT", 29)):
            cells.power_connector(board, name, Place(x, 10), [(RAIL, "48V"), (RETURN, "RTN")], v.MAIN_AMPS)
        board.add(v.BANK_FUSE, Place(8, 26), RAIL, "FUSED", amps=(v.MAIN_AMPS, v.BANK_AMPS))
        board.write(f"T {v.BANK_AMPS:g} A", Place(19, 19.5))
        pins = [*((f"COIL_{bit}", f"output {bit}") for bit in range(COILS)), ("FUSED", "48V"), ("FUSED", "48V")]
        cells.power_connector(board, "COILS", Place(52, 10), pins, v.BANK_AMPS)
        board.test_point("FUSED", Place(93, 24), "FUSED 48V")
    for place in range(OUTPUT_CHAIN_BITS // COILS):
        y = 18.3 + cells.ROW_PITCH * place
        board.write(f"board {place + 1}  chain:", Place(50, y), align=1)
        for bit in range(COILS):
            board.write(str(COILS * place + bit), Place(52 + cells.POWER_PITCH * bit, y))
    for bit in range(COILS):
        at = Place(9.5 + cells.CHANNEL_PITCH * bit, 58)
        cells.channel(board, str(bit), at, f"DRIVE_{bit}", "FUSED", v.BANK_AMPS)
        board.write(f"pin {bit + 1}", at.moved(3.5, -6.5), is_narrow=True)
    with board.section("Output chain"):
        pins_595 = {
            8: GROUND,
            9: "Q7S",
            10: FIVE,
            11: "OUT_CLOCK",
            12: "OUT_LATCH",
            13: "OUT_OE",
            14: "DATA_IN",
            16: FIVE,
        }
        drives = {pin: f"DRIVE_{bit}" for bit, pin in enumerate(OUTPUTS_595)}
        board.add(v.OUTPUT_REGISTER, Place(50, 75, 270), *cells.by_pin(16, pins_595 | drives))
        board.add(v.DECOUPLING, Place(58, 77, 90), FIVE, GROUND)
        board.add(v.IDLE_PULL, Place(46, 82), FIVE, "OUT_OE")
        board.add(v.IDLE_PULL, Place(54, 82), "DATA_IN", GROUND)
        board.add(v.CABLE_SERIES, Place(41, 77, 270), "Q7S", "DATA_OUT")
        cells.output_ribbon(board, FROM_MAIN, Place(72, 84, 90), "DATA_IN")
        cells.output_ribbon(board, TO_NEXT, Place(17, 84, 90), "DATA_OUT")
        board.test_point(GROUND, Place(6, 76))
        board.test_point(FIVE, Place(93, 76))
        board.test_point("OUT_OE", Place(35, 73), "/OE")
    board.write("DANGER: 48 V", Place(70, 29.5), 1.5)
    board.finish(Place(50, 86.5))
    return board


def input_board() -> Board:
    board = Board("input", 100, 96)
    origins = Place(20, 12), Place(62, 12), Place(82, 84, 180), Place(40, 84, 180)
    for number, origin in enumerate(origins):
        cells.eight_inputs(board, number, origin, f"DATA{number}", f"DATA{number + 1}")
        for place in range(1, INPUT_CHAIN_BITS // INPUTS):
            y = origin.y + cells.ROW_PITCH * place + (-10 if origin.angle else 4)
            left = min(origin.x, origin.moved(8.2 * cells.SIGNAL_PITCH, 0).x) - 1.5
            board.write(f"board {place}  chain:", Place(left, y), align=1)
            for bit in range(8):
                x = origin.moved(cells.SIGNAL_PITCH * bit, 0).x
                board.write(str(INPUTS * place + 8 * number + bit), Place(x, y), is_narrow=True)
    with board.section("Input chain"):
        cells.input_ribbon(board, FROM_MAIN, Place(8, 34), "DATA_OUT")
        cells.input_ribbon(board, TO_NEXT, Place(92, 62, 180), "DATA4")
        board.add(v.CABLE_SERIES, Place(17, 36, 180), "DATA0", "DATA_OUT")
        board.add(v.IDLE_PULL, Place(50, 58), LOGIC, "DATA4")
        board.test_point(GROUND, Place(8, 58))
        board.test_point(LOGIC, Place(92, 36))
    board.finish(Place(52, 47.8))
    return board
