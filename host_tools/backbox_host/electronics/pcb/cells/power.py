"""The groups of parts that carry a coil's current."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.design import RETURN, Board, Place


def channel(board: Board, name: str, origin: Place, drive: str, feed: str, source_amps: float, gap: float = 0) -> None:
    """One coil's driver. `origin` is the MOSFET's drain, with the diode above it and the gate's resistors below.

    They stand `gap` further off, where a wide track must pass between on the front.
    """
    coil, gate, lit = f"COIL_{name}", f"GATE_{name}", f"LED_{name}"
    board.high_nets |= {coil, lit, feed}
    board.back_nets.add(coil)
    with board.section(f"Driver {name}", origin):
        board.add(v.MOSFET, Place(-2.54, 0), gate, coil, RETURN, amps=(0, v.BANK_AMPS, source_amps))
        board.add(v.FLYBACK, Place(-1.5, -22, 270), feed, coil, amps=(v.BANK_AMPS, v.BANK_AMPS))
        board.add(v.INDICATOR_SERIES, Place(3.5, -16.5, 270), feed, lit)
        board.add(v.INDICATOR, Place(3.5, -11, 90), coil, lit)
        board.add(v.GATE_PULL_DOWN, Place(0.5, 3.5 + gap), gate, RETURN)
        board.add(v.GATE_SERIES, Place(-2.54, 4.5 + gap, 90), drive, gate)
