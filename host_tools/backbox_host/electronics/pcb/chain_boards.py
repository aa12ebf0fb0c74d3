"""The two boards that go on the chains, any number of times."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.design import FIVE, GROUND, RAIL, RETURN, Board, Place
from backbox_host.machine.fuses import COILS_A_BANK
from backbox_host.machine.keys.values import OUTPUT_CHAIN_BITS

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
        cells.output_ends(board, cells.COIL_RIBBON, Place(72, 84, 90), Place(17, 84, 90), Place(42, 80), "Q7S")
        board.test_point(GROUND, Place(6, 76))
        board.test_point(FIVE, Place(93, 76))
        board.test_point("OUT_OE", Place(35, 73), "/OE")
    board.write("DANGER: 48 V", Place(70, 29.5), 1.5)
    board.finish(Place(50, 86.5))
    return board
