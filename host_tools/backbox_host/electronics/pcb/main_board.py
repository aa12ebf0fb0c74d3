"""The main board: the Pico, the first inputs, the flippers, the cut-off and the sensing."""

from dataclasses import asdict

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import PICO
from backbox_host.electronics.pcb import catalogue, cells
from backbox_host.electronics.pcb.design import COIL_GROUND, FIVE, GROUND, LOGIC, RAIL, RETURN, Board, Place
from backbox_host.electronics.pcb.supply_board import ends
from backbox_host.machine.main_board import COIL_PINS, PINS, SERVO_PIN, SWITCH_PINS

# A pin that has two uses, and the net of each. The first is the usual one.
JUMPERS = {
    **{pin: (("SWITCH", f"FILTERED_GP{pin}"), ("LAMPS", f"LAMP_GP{pin}")) for pin in range(6, 10)},
    10: (("COIL", "COIL_GP10"), ("SWITCH", "FILTERED_GP10")),
    SERVO_PIN: (("COIL", "COIL_GP13"), ("SERVO", "SERVO_GP13")),
    PINS.in_data: (("CHAIN", "DATA0"), ("MATRIX", "MATRIX_DATA")),
    PINS.sense_current: (("SENSE", "CURRENT"), ("MATRIX", "MATRIX_A0")),
    PINS.sense_rail: (("SENSE", "RAIL_SENSE"), ("MATRIX", "MATRIX_A1")),
    PINS.sound_tx: (("SOUND", "SOUND_GP28"), ("MATRIX", "MATRIX_A2")),
}
_GP = {key: f"GP{pin}" for key, pin in asdict(PINS).items()}
_ANALOGUE_GROUND = "AGND"


def _side(pin: int, use: str) -> str:
    return dict(JUMPERS[pin])[use] if pin in JUMPERS else f"GP{pin}"


def main_board() -> Board:
    board = Board("main", 208, 148)
    for part in (_pico, _chain_inputs, _gpio_inputs, _outputs, _accessories, _cut_off, _sensing, _flippers):
        part(board)
    board.finish(Place(100, 122))
    return board


def _pico(board: Board) -> None:
    supplies = {"GND": GROUND, "AGND": _ANALOGUE_GROUND, "3V3": LOGIC, "VSYS": "VSYS"}
    nets = [name if name.startswith("GP") else supplies.get(name, "") for name in PICO.values()]
    with board.section("Pico and 5 V"):
        board.add(catalogue.PICO, Place(4, 95, 90), *nets)
        cells.signal_connector(board, "5 V IN", Place(8, 55), [("5V_IN", "5V"), (GROUND, GROUND)], side=1)
        board.add(v.LOGIC_FUSE, Place(18, 55), "5V_IN", FIVE)
        board.write(f"T {v.LOGIC_AMPS:g} A", Place(29, 48.8))
        board.add(v.PICO_FEED, Place(5, 69), "VSYS", FIVE)
        for x, net in ((48, FIVE), (54, LOGIC), (60, GROUND)):
            board.test_point(net, Place(x, 54))
    places = [*(Place(9 + 16 * at, 104) for at in range(7)), *(Place(x, 68) for x in (57, 41, 25))]
    with board.section("Jumpers"):
        for at, (pin, ((first, first_net), (second, second_net))) in zip(places, JUMPERS.items(), strict=True):
            name = f"GP{pin}"
            board.add(catalogue.JUMPER, at.moved(0, 0, 90), first_net, name, second_net, name=name)
            board.write(first, at.moved(2, -2.9), align=1)
            board.write(second, at.moved(3.1, -2.9), align=-1)
            board.write(name, at.moved(2.54, 2.9))


def _chain_inputs(board: Board) -> None:
    for number in range(4):
        origin = Place(13 + 27 * number, 12)
        cells.eight_inputs(board, number, origin, f"DATA{number}", f"DATA{number + 1}")
        for bit in range(8):
            board.write(f"chain:{8 * number + bit}", origin.moved(cells.SIGNAL_PITCH * bit, 4.3, 90), align=1)
    with board.section("Input chain"):
        cells.input_ribbon(board, "INPUT BOARDS", Place(128, 12), "DATA4")
        board.add(v.IDLE_PULL, Place(114, 44), "DATA4", LOGIC)
        board.add(v.CABLE_SERIES, Place(60, 95), _GP["in_clock"], "IN_CLOCK")
        board.add(v.CABLE_SERIES, Place(60, 76), _GP["in_load"], "IN_LOAD")
        pins = [(f"MATRIX_A{bit}", f"A{bit}") for bit in range(3)]
        pins += [("IN_CLOCK", "CP"), ("IN_LOAD", "/PL"), ("MATRIX_DATA", "Q7"), ("DATA0", "DS"), (LOGIC, LOGIC)]
        cells.signal_connector(board, "MATRIX", Place(74, 56), [*pins, (GROUND, GROUND), (GROUND, GROUND)], side=1)


def _gpio_inputs(board: Board) -> None:
    for name, pins, x in (("FLIPPER SWITCHES", SWITCH_PINS[:4], 13), ("FAST SWITCHES", SWITCH_PINS[4:], 36)):
        wires, filtered = [f"SWITCH_GP{pin}" for pin in pins], [_side(pin, "SWITCH") for pin in pins]
        with board.section(name.capitalize(), Place(x, 134)):
            marks = [*(f"gpio:{pin}" for pin in pins), GROUND]
            cells.signal_connector(board, name, Place(0, 0), list(zip([*wires, GROUND], marks, strict=True)))
            for first in range(0, len(pins), 4):
                some, middle = slice(first, first + 4), 3.75 + 2.2 * first
                cells.array(board, v.SWITCH_PULL_UP, Place(middle, 9, 90), [LOGIC] * len(wires[some]), wires[some])
                cells.array(board, v.GPIO_SERIES, Place(middle, -12, 90), wires[some], filtered[some])
            for at, net in enumerate(filtered):
                board.add(v.GPIO_FILTER, Place(4.6 * at - 3, -17), net, GROUND)
                board.add(v.CLAMP, Place(4.6 * at - 3, -22, 270), GROUND, LOGIC, net)


def _outputs(board: Board) -> None:
    """Each line from the Pico has a series resistor and a pull-down, and is then lifted to 5 V."""
    lines = [*(_GP[f"out_{line}"] for line in ("latch", "clock", "data")), *(_side(pin, "COIL") for pin in COIL_PINS)]
    names = ["LATCH", "CLOCK", "DATA", *map(str, COIL_PINS)]
    inputs, outputs = [f"BUFFER_{name}" for name in names], [f"DRIVE_{name}" for name in names]
    with board.section("Buffer"):
        for some, y in ((slice(0, 3), 83), (slice(3, 7), 91)):
            cells.array(board, v.LINE_SERIES, Place(76, y), lines[some], inputs[some])
            cells.array(board, v.PIN_PULL_DOWN, Place(83, y + 3.5), inputs[some], [GROUND] * len(inputs[some]))
        nets = GROUND, *inputs, GROUND, GROUND, "", *reversed(outputs), GROUND, FIVE
        board.add(v.COIL_BUFFER, Place(98, 87), *nets)
        board.add(v.DECOUPLING, Place(101, 78, 180), FIVE, GROUND)
    with board.section("Output chain"):
        cells.array(board, v.CABLE_SERIES, Place(112, 84), outputs[:3], [f"OUT_{name}" for name in names[:3]])
        cells.output_ribbon(board, "DRIVER BOARDS", Place(128, 104), "OUT_DATA")
        board.test_point("OUT_OE", Place(122, 77), "/OE")
    cells.shifter(board, "Output chain", Place(112, 76), _GP["out_enable"], "OUT_OE")
    with board.section("Heartbeat and LED buffer"):
        for key, y in (("heartbeat", 57), ("leds", 65)):
            board.add(v.LINE_SERIES, Place(104, y), _GP[key], f"BUFFER_{key.upper()}")
            board.add(v.PIN_PULL_DOWN, Place(108, y + 1.5, 270), f"BUFFER_{key.upper()}", GROUND)
        used = {1: "5V_LOW", 2: "BUFFER_HEARTBEAT", 3: "HEARTBEAT", 5: "BUFFER_LEDS", 6: "LEDS"}
        used |= {8: "", 11: "", 14: FIVE}
        board.add(v.MONITOR, Place(110, 51), GROUND, "5V_LOW", FIVE)
        board.add(v.SIGNAL_BUFFER, Place(116, 61), *(used.get(pin, GROUND) for pin in range(1, 15)))
        board.add(v.DECOUPLING, Place(118, 54, 180), FIVE, GROUND)
        board.test_point("HEARTBEAT", Place(128, 54))


def _accessories(board: Board) -> None:
    ground, nothing = (GROUND, GROUND), ("", "")
    cells.shifter(board, "Display", Place(66, 114), _GP["display_sda"], "SDA")
    cells.shifter(board, "Display", Place(66, 120), _GP["display_scl"], "SCL")
    with board.section("Display"):
        cells.signal_connector(board, "DISPLAY", Place(62, 134), [ground, (FIVE, FIVE), ("SDA", "SDA"), ("SCL", "SCL")])
    with board.section("Sound, LEDs, servo and lamps"):
        for name, x, resistor, source, middle in (
            ("SOUND", 78, v.SOUND_SERIES, _side(PINS.sound_tx, "SOUND"), (FIVE, FIVE)),
            ("LEDS", 91.5, v.STRIP_SERIES, "LEDS", nothing),
            ("SERVO", 105, v.LINE_SERIES, _side(SERVO_PIN, "SERVO"), nothing),
        ):
            board.add(resistor, Place(x, 142), f"{name}_DATA", source)
            cells.signal_connector(board, name, Place(x, 134), [(f"{name}_DATA", "DATA"), middle, ground])
        lamps = [(_side(getattr(PINS, f"lamp_{line}"), "LAMPS"), line) for line in ("data", "clock", "latch", "enable")]
        cells.signal_connector(board, "LAMPS", Place(118.5, 134), [*lamps, (LOGIC, LOGIC), (FIVE, FIVE), ground])


def _cut_off(board: Board) -> None:
    supply, amps = "DOOR_48V", v.MAIN_AMPS
    board.high_nets |= {supply, RAIL, "CUT_OFF_GATE", "PULLED", "LIT"}
    board.back_nets |= {RAIL}
    with board.section("Heartbeat pump", Place(134, 62)):
        board.add(v.PUMP_SERIES, Place(0, 0), "HEARTBEAT", "PUMP_A")
        board.add(v.PUMP, Place(5, 0), "PUMP_A", "PUMP_B")
        board.add(v.SCHOTTKY, Place(7, 4, 180), "PUMP_B", GROUND)
        board.add(v.SCHOTTKY, Place(17.5, 0, 180), "STORE", "PUMP_B")
        board.add(v.PUMP_STORE, Place(13, 7, 270), "STORE", GROUND)
        board.add(v.PUMP_BLEED, Place(17, 7, 270), "STORE", GROUND)
        board.add(v.MOSFET, Place(24, 0), "STORE", "PULLED", GROUND)
        board.test_point("STORE", Place(23, 6))
    with board.section("Cut-off"):
        cells.power_connector(
            board, "FROM SUPPLY BOARD", Place(148, 10), ends(5, (supply, "48V"), (COIL_GROUND, "GND")), amps
        )
        cells.power_connector(board, "TO DRIVER BOARDS", Place(190, 10), [(RAIL, "48V"), (RETURN, "RTN")], amps)
        for at in range(v.CUT_OFFS):
            board.add(v.CUT_OFF, Place(144 + 13 * at, 34), "CUT_OFF_GATE", RAIL, supply, amps=(0, amps, amps))
        board.add(v.GATE_ZENER, Place(138, 36, 270), supply, "CUT_OFF_GATE")
        board.add(v.CUT_OFF_PULL_UP, Place(134, 42, 270), supply, "CUT_OFF_GATE")
        board.add(v.CUT_OFF_SERIES, Place(158, 52), "CUT_OFF_GATE", "PULLED")
        board.add(v.FLYBACK, Place(169, 41, 90), RAIL, COIL_GROUND, amps=(v.BANK_AMPS, v.BANK_AMPS))
        board.add(v.INDICATOR_SERIES, Place(174, 56, 270), RAIL, "LIT")
        board.add(v.INDICATOR, Place(174, 61.5, 90), COIL_GROUND, "LIT")
        board.write("COIL POWER ON", Place(174, 65))
        board.test_point(RAIL, Place(184, 56), "RAIL")
    board.write("DANGER: 48 V", Place(172, 76), 2)


def _sensing(board: Board) -> None:
    amps = v.MAIN_AMPS
    with board.section("Current and rail sensing"):
        nets = COIL_GROUND, "KELVIN_MINUS", "KELVIN_PLUS", RETURN
        board.add(v.shunt(PINS.shunt_milliohms), Place(181, 24), *nets, amps=(amps, 0, 0, amps))
        board.add(catalogue.LINK, Place(162, 24, 180), COIL_GROUND, GROUND)
        board.add(v.AMPLIFIER_INPUT, Place(177, 31.5, 270), "KELVIN_MINUS", "IN_MINUS")
        board.add(v.AMPLIFIER_INPUT, Place(183, 31.5, 270), "KELVIN_PLUS", "IN_PLUS")
        board.add(v.AMPLIFIER, Place(180, 36.5, 180), "AMPLIFIED", _ANALOGUE_GROUND, "IN_PLUS", "IN_MINUS", LOGIC)
        board.add(v.AMPLIFIER_BIAS, Place(186.5, 35, 90), LOGIC, "IN_PLUS")
        board.add(v.DECOUPLING, Place(175.5, 38, 270), LOGIC, _ANALOGUE_GROUND)
        board.add(v.RAIL_UPPER, Place(150, 48, 180), RAIL, "RAIL_SENSE")
        board.add(v.CURRENT_SERIES, Place(84, 70, 180), "AMPLIFIED", "CURRENT")
        board.add(v.CURRENT_FILTER, Place(68, 71, 270), "CURRENT", _ANALOGUE_GROUND)
        board.add(v.RAIL_LOWER, Place(72, 75, 180), "RAIL_SENSE", _ANALOGUE_GROUND)
        board.add(v.RAIL_FILTER, Place(72, 78, 180), "RAIL_SENSE", _ANALOGUE_GROUND)
        board.add(v.SCHOTTKY, Place(86, 75, 180), LOGIC, "RAIL_SENSE")
        board.test_point("CURRENT", Place(75, 68))


def _flippers(board: Board) -> None:
    for side, pins, x, fuse_x in (("LEFT", COIL_PINS[:2], 154, 143), ("RIGHT", COIL_PINS[2:], 177, 200)):
        feed = f"FUSED_{side}"
        with board.section("Flipper connectors"):
            board.add(v.BANK_FUSE, Place(fuse_x, 96, 270), RAIL, feed, amps=(v.MAIN_AMPS, v.BANK_AMPS))
            board.write(f"T {v.BANK_AMPS:g} A", Place(fuse_x, 122.5))
            wires = [(f"COIL_{pins[0]}", f"gpio:{pins[0]}"), (feed, "48V"), (f"COIL_{pins[1]}", f"gpio:{pins[1]}")]
            cells.power_connector(board, f"{side} FLIPPER", Place(x + 3, 134), wires, v.BANK_AMPS)
        for at, pin in enumerate(pins):
            origin = Place(x + cells.CHANNEL_PITCH * at, 100, 180)
            cells.channel(board, str(pin), origin, f"DRIVE_{pin}", feed, v.MAIN_AMPS, gap=6)
