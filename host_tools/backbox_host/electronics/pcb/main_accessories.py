"""The main board's top edge: 5 V in and out, the I2C bus with the board's identity, sound, LEDs and the servo."""

from collections.abc import Sequence

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import catalogue, cells
from backbox_host.electronics.pcb.design import FIVE, FRONT, GROUND, LOGIC, Board, Place, box
from backbox_host.machine.main_board import PINS, REVISION, SHUNTS_MILLIOHMS

_FUSED = "5V_FUSED"
_GROUND, _NOTHING = (GROUND, GROUND), ("", "")


def _connector(board: Board, name: str, x: float, pins: Sequence[tuple[str, str]]) -> None:
    nets, marks = zip(*pins, strict=True)
    board.add(catalogue.signal_header(len(pins)), Place(x, 5), *nets, name=name, marks=marks)
    board.write(name, Place(x + cells.SIGNAL_PITCH * (len(pins) - 1) / 2, 1.4), 0.8)
    for pin, mark in enumerate(marks):
        board.write(mark.removesuffix(" IN"), Place(x + cells.SIGNAL_PITCH * pin, 9.6), 0.8, is_narrow=True)


def five_volts(board: Board) -> None:
    """Coil voltage here blows the fuse through the TVS diode. The switch keeps that diode's 12 V from the chips."""
    with board.section("5 V"):
        _connector(board, "5 V IN", 11, [("5V_IN", FIVE), _GROUND])
        board.add(v.FIVE_FUSE, Place(14, 13.5), "5V_IN", _FUSED)
        board.add(v.FIVE_CLAMP, Place(22.5, 14.5, 270), _FUSED, GROUND)
        board.add(v.FIVE_SWITCH, Place(17.5, 19), GROUND, "5V_RIGHT_WAY", _FUSED)
        board.add(v.FIVE_SWITCH, Place(12.5, 19, 180), "5V_GATE", "5V_RIGHT_WAY", FIVE)
        board.add(v.FIVE_STORE, Place(5.25, 21.75, 90), FIVE, GROUND)
        board.add(v.FIVE_SWITCH_PULL_DOWN, Place(11.5, 23.5, 270), "5V_GATE", GROUND)
        board.add(v.OVERVOLTAGE_SENSOR, Place(15, 23.5, 180), "5V_BASE", "5V_RIGHT_WAY", "5V_GATE")
        board.add(v.OVERVOLTAGE_BLEED, Place(18.25, 23.5, 270), "5V_RIGHT_WAY", "5V_BASE")
        board.add(v.OVERVOLTAGE_SERIES, Place(20.75, 23.5, 90), "5V_BASE", "5V_ZENER")
        board.add(v.OVERVOLTAGE_ZENER, Place(23.5, 23.5, 270), "5V_ZENER", GROUND)
        board.pour("5V_IN", FRONT, box(8.5, 3.5, 12.2, 15.5))
        board.pour(_FUSED, FRONT, box(15.5, 10.5, 34, 13.8))
        board.pour(_FUSED, FRONT, box(15.5, 10.5, 20, 17))
        board.pour(_FUSED, FRONT, box(17.7, 16, 20, 20))
        for x, net in ((27.25, "OPTO_5V"), (31.75, "ACCESSORY_5V")):
            board.add(v.ACCESSORY_FUSE, Place(x, 14.25, 270), _FUSED, f"{net}_FUSED")
            board.add(v.ACCESSORY_DIODE, Place(x, 21.25, 90), net, f"{net}_FUSED")
        _connector(board, "OPTO POWER", 20.5, [_NOTHING, ("OPTO_5V", FIVE), _GROUND])
        for x, net in ((92.5, FIVE), (80.5, LOGIC)):
            board.test_point(net, Place(x, 13))
        board.test_point(GROUND, Place(113.5, 79))
    board.widths |= {FIVE: 0.6, "VSYS": 0.6, "5V_RIGHT_WAY": 0.8, cells.WIRE_CLAMP: 0.4}
    board.widths |= {f"{net}_5V{end}": 1 for net in ("OPTO", "ACCESSORY") for end in ("", "_FUSED")}


def accessories(board: Board, servo: str) -> None:
    five = "ACCESSORY_5V", FIVE
    with board.section("I2C bus"):
        _connector(board, "DISPLAY", 32.5, [_GROUND, five, ("SDA", "SDA"), ("SCL", "SCL")])
        wires = [("DMD_3V3", "3V3 IN"), ("DMD_SDA", "SDA"), ("DMD_SCL", "SCL")]
        _connector(board, "DOT MATRIX", 46.5, [_GROUND, _NOTHING, *wires])  # too wide for DISPLAY, which has 5 V
        for x, wire in zip((37, 41, 48, 52, 56), ("SDA", "SCL", *dict(wires)), strict=True):
            cells.guarded_wire(board, Place(x, 12.25), wire, f"{wire}_GUARDED")
        for y, line, pin in ((21, "SDA", PINS.display_sda), (25.5, "SCL", PINS.display_scl)):
            cells.shifter(board, Place(38.5, y), LOGIC, f"GP{pin}", f"{line}_GUARDED")
            board.add(v.SHIFTER_PULL_UP, Place(42, y, 270), "BUS_5V", f"{line}_GUARDED")
            cells.shifter(board, Place(50, y, 180), "DMD_3V3_GUARDED", f"DMD_{line}_GUARDED", f"{line}_GUARDED")
        board.add(v.PICO_FEED, Place(45, 23.5, 270), "BUS_5V", FIVE)  # so that the bus works on USB power alone
        board.add(v.WIRE_CLAMP, Place(67, 15, 90), cells.WIRE_CLAMP, GROUND)
    with board.section("Identity"):
        bus = f"GP{PINS.display_scl}", f"GP{PINS.display_sda}"
        code = REVISION - 2 | SHUNTS_MILLIOHMS.index(PINS.shunt_milliohms) << 2
        *straps, last = (LOGIC if code >> bit & 1 else GROUND for bit in range(4))
        board.add(v.IDENTITY, Place(62.5, 25), *straps, GROUND, last, *bus, LOGIC)
        board.add(v.DECOUPLING, Place(67.5, 23.5, 270), LOGIC, GROUND)
    with board.section("Sound, LEDs and servo"):
        for name, left, middle in (("SOUND", 62.5, five), ("LEDS", 73.5, _NOTHING), ("SERVO", 85.5, _NOTHING)):
            _connector(board, name, left, [(f"{name}_DATA", "DATA"), middle, _GROUND])
        cells.guarded_pin(board, Place(60.5, 12.25), "SOUND_DATA", f"GP{PINS.sound_tx}")
        cells.guarded_wire(board, Place(73.5, 12.25), "LEDS_DATA", "LEDS_GUARDED")
        board.add(v.STRIP_SERIES, Place(76.5, 14.25, 270), "LEDS_GUARDED", "LEDS")
        cells.guarded_pin(board, Place(85.5, 12.25), "SERVO_DATA", servo)
