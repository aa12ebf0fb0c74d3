"""The main board: the Pico, the first inputs, the chains' near ends, the flippers, the cut-off and the sensing."""

from dataclasses import asdict, replace

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import PICO
from backbox_host.electronics.pcb import catalogue, cells
from backbox_host.electronics.pcb.design import (
    FIVE,
    GROUND,
    LOGIC,
    RETURN,
    Board,
    Place,
)
from backbox_host.electronics.pcb.main_accessories import accessories, five_volts
from backbox_host.machine.main_board import COIL_PINS, PINS, SERVO_PIN, SWITCH_PINS

# A pin that has two uses, and the net of each. The board is made with the first.
JUMPERS = {
    10: (("COIL", "COIL_GP10"), ("SWITCH", "FILTERED_GP10")),
    SERVO_PIN: (("COIL", "COIL_GP13"), ("SERVO", "SERVO_GP13")),
    PINS.in_data: (("CHAIN", "DATA0"), ("MATRIX", "MATRIX_DATA")),
}
_GP = {key: f"GP{pin}" for key, pin in asdict(PINS).items()}
_LAMP_PINS = PINS.lamp_data, PINS.lamp_clock, PINS.lamp_latch, PINS.lamp_enable
_ANALOGUE_GROUND = "AGND"


def _side(pin: int, use: str) -> str:
    return dict(JUMPERS[pin])[use] if pin in JUMPERS else f"GP{pin}"


def main_board() -> Board:
    board = Board("main", 170, 100, planes=(GROUND, LOGIC))
    for part in (_pico, five_volts, _chain_inputs, _gpio_inputs, _coil_chain, _heartbeat, _lamp_chain, _coil_power):
        part(board)
    accessories(board, _side(SERVO_PIN, "SERVO"))
    # The drivers' return and the logic's ground are one plane, so that no link can melt and leave the gates high.
    _rename(board, {RETURN: GROUND, "CURRENT": _GP["sense_current"], "RAIL_SENSE": _GP["sense_rail"]})
    board.finish(Place(83, 19.1))
    return board


def _rename(board: Board, names: dict[str, str]) -> None:
    def renamed(net: str) -> str:
        return names.get(net, net)

    board.parts = [replace(part, nets=tuple(map(renamed, part.nets))) for part in board.parts]
    board.pours = [pour._replace(net=renamed(pour.net)) for pour in board.pours]
    board.tracks = [track._replace(net=renamed(track.net)) for track in board.tracks]
    board.vias = [(renamed(net), point) for net, point in board.vias]


def _pico(board: Board) -> None:
    supplies = {"GND": GROUND, "AGND": _ANALOGUE_GROUND, "3V3": LOGIC, "VSYS": "VSYS"}
    nets = [name if name.startswith("GP") else supplies.get(name, "") for name in PICO.values()]
    with board.section("Pico"):
        board.add(catalogue.PICO, Place(3, 50, 90), *nets)
        board.add(v.PICO_FEED, Place(7, 28.4), "VSYS", FIVE)
    with board.section("Jumpers"):
        for y, (pin, ((first, first_net), (second, second_net))) in zip((56, 62, 68), JUMPERS.items(), strict=True):
            at, name = Place(49, y), f"GP{pin}"
            board.add(catalogue.SOLDER_JUMPER, at, first_net, name, second_net, name=name)
            board.write(f"{first} {second}", at.moved(0, 2.1), 0.8)
            board.write(name, at.moved(0, -2), 0.8)


def _chain_inputs(board: Board) -> None:
    for number in range(4):
        origin = Place(11 + 26.25 * number, 95.25)
        cells.eight_inputs(board, number, origin, f"DATA{number}", f"DATA{number + 1}")
        for bit in range(8):
            board.write(str(8 * number + bit), origin.moved(cells.SIGNAL_PITCH * bit, -3.7), 0.8)
    board.write("chain:", Place(9.5, 91.55), 0.8, align=1)
    lines = {"CLOCK": "RIBBON_CLOCK", "LOAD": "RIBBON_LOAD", LOGIC: "RIBBON_3V3"}
    with board.section("Input chain"):
        matrix = {"DATA": "MATRIX_IN"} | {line: f"MATRIX_{line}" for line in ("CHAIN", "CLOCK", "LOAD")}
        cells.ribbon(board, cells.MATRIX_RIBBON, "MATRIX", Place(68, 72, 90), lines | matrix)
        cells.ribbon(board, cells.INPUT_RIBBON, "INPUT BOARDS", Place(96, 72, 90), lines | {"DATA": "DATA_IN"})
        board.add(v.INPUT_RIBBON_FUSE, Place(88.5, 70, 270), LOGIC, "RIBBON_3V3")
        for x, line in ((56, "CLOCK"), (58.5, "LOAD")):  # a shorted ribbon leaves the board's own registers working
            pin = _GP[f"in_{line.lower()}"]
            board.add(v.RIBBON_SERIES, Place(x, 55, 90), pin, lines[line])
            board.add(v.RIBBON_SERIES, Place(x, 59.5, 270), pin, matrix[line])
            board.add(v.CABLE_SERIES, Place(x, 64, 270), pin, f"IN_{line}")
        board.add(v.CHAIN_DELAY, Place(60.5, 73, 90), "DATA0", "MATRIX_CHAIN")
        for at, wire, net in ((Place(58, 68.5), "MATRIX_IN", "MATRIX_DATA"), (Place(112.5, 73), "DATA_IN", "DATA4")):
            board.add(v.RIBBON_RECEIVER, at.moved(0, 0, 270), wire, net)
            board.add(v.IDLE_PULL, at.moved(-2, 0, 270), LOGIC, net)
    cells.logic_clamp(board, Place(47, 73.5))


def _gpio_inputs(board: Board) -> None:
    """The lamps' pins have a further resistor, so that they can drive their buffer in spite of the filter."""
    for name, pins, x in (("FLIPPER SWITCHES", SWITCH_PINS[:4], 4), ("FAST SWITCHES", SWITCH_PINS[4:], 24)):
        wires = [f"SWITCH_GP{pin}" for pin in pins]
        with board.section(name.capitalize(), Place(x, 71.25)):
            marks = [*(f"gpio:{pin}" for pin in pins), GROUND]
            board.add(catalogue.signal_header(len(marks)), Place(0, 0), *wires, GROUND, name=name, marks=marks)
            board.write(f"{name}, gpio:", Place(1.25 * len(pins), 4.8), 0.8)
            for at, mark in enumerate([*map(str, pins), GROUND]):
                board.write(mark, Place(cells.SIGNAL_PITCH * at, -3.6), 0.8)
            cells.array(board, v.SWITCH_PULL_UP, Place(15 if x < 20 else 17.25, -2.75, 180), wires[:4], [LOGIC] * 4)
            for wire in wires[4:]:
                board.add(v.Passive(v.SWITCH_PULL_UP.size, "Ω"), Place(18.5, -7, 90), wire, LOGIC)
            for at, (pin, wire) in enumerate(zip(pins, wires, strict=True)):
                net, left = f"FILTERED_GP{pin}" if pin in _LAMP_PINS else _side(pin, "SWITCH"), 4 * at - 2
                board.add(v.GPIO_SERIES, Place(left, -7.25, 90), wire, net)
                board.add(v.GPIO_FILTER, Place(left + 2, -8, 270), net, GROUND)
                board.add(v.CLAMP, Place(left + 0.75, -12, 270), GROUND, LOGIC, net)
    with board.section("Fast switches"):
        nets = [[f"{stem}GP{pin}" for pin in _LAMP_PINS] for stem in ("FILTERED_", "")]
        cells.array(board, v.LAMP_PIN_SERIES, Place(27, 54.75, 90), *nets)


def _coil_chain(board: Board) -> None:
    """Each line from the Pico has a series resistor and a pull-down, and is then lifted to 5 V."""
    lines = [*(_GP[f"out_{line}"] for line in ("latch", "clock", "data")), *(_side(pin, "COIL") for pin in COIL_PINS)]
    names = ["LATCH", "CLOCK", "DATA", *map(str, COIL_PINS)]
    inputs, outputs = [f"BUFFER_{name}" for name in names], [f"DRIVE_{name}" for name in names]
    with board.section("Coil buffer"):
        for some, y in ((slice(0, 3), 39), (slice(3, 7), 46)):
            cells.array(board, v.LINE_SERIES, Place(74, y), lines[some], inputs[some])
            cells.array(board, v.PIN_PULL_DOWN, Place(79, y + 2), inputs[some], [GROUND] * len(inputs[some]))
        nets = GROUND, *inputs, GROUND, GROUND, "", *reversed(outputs), GROUND, FIVE
        board.add(v.COIL_BUFFER, Place(89, 43), *nets)
        board.add(v.DECOUPLING, Place(93, 35, 180), FIVE, GROUND)
    with board.section("Output chain"):
        ribbon = {name: f"OUT_{name}" for name in (*names[:3], "ENABLE", FIVE)}
        cells.ribbon(board, cells.COIL_RIBBON, "DRIVER BOARDS", Place(94.5, 60.25, 90), ribbon)
        for x, name in zip((105, 102.5, 107.5, 97), (*names[:3], "ENABLE"), strict=True):
            board.add(v.RIBBON_SERIES, Place(x, 52.1, 270), f"DRIVE_{name}", ribbon[name])
        board.add(v.PIN_PULL_DOWN, Place(94.5, 52.1, 270), "DRIVE_ENABLE", GROUND)
        board.add(v.OUTPUT_RIBBON_FUSE, Place(112, 52.5), FIVE, ribbon[FIVE])


def _heartbeat(board: Board) -> None:
    """The enable gate passes 3V3 while its pin is low. An unpowered Pico, whose pins are all low, enables nothing."""
    with board.section("Heartbeat, enable and LED buffer"):
        for key, y in (("heartbeat", 27), ("leds", 31)):
            board.add(v.LINE_SERIES, Place(73, y), _GP[key], f"BUFFER_{key.upper()}")
            board.add(v.PIN_PULL_DOWN, Place(76, y + 1, 270), f"BUFFER_{key.upper()}", GROUND)
        board.add(v.SHIFTER_PULL_UP, Place(73, 34.5), _GP["out_enable"], LOGIC)
        used = {1: "5V_LOW", 2: "BUFFER_HEARTBEAT", 3: "HEARTBEAT", 5: "BUFFER_LEDS", 6: "LEDS"}
        used |= {8: "DRIVE_ENABLE", 9: LOGIC, 10: _GP["out_enable"], 11: "", 14: FIVE}
        board.add(v.SIGNAL_BUFFER, Place(82, 29.5), *(used.get(pin, GROUND) for pin in range(1, 15)))
        board.add(v.DECOUPLING, Place(87.5, 26.5, 270), FIVE, GROUND)
        board.add(v.MONITOR, Place(92, 24.5), GROUND, "5V_LOW", FIVE)
        board.test_point("HEARTBEAT", Place(92, 29.5))


def _lamp_chain(board: Board) -> None:
    ribbon = {name: f"LAMP_{name}" for name in ("DATA", "CLOCK", "LATCH", "ENABLE", FIVE)}
    with board.section("Lamp chain"):
        used = {2: _GP["lamp_data"], 3: "LAMP_DRIVE_DATA", 5: _GP["lamp_clock"], 6: "LAMP_DRIVE_CLOCK"}
        used |= {9: _GP["lamp_latch"], 8: "LAMP_DRIVE_LATCH", 13: _GP["lamp_enable"], 12: LOGIC}
        used |= {11: "LAMP_DRIVE_ENABLE", 14: FIVE}
        board.add(v.SIGNAL_BUFFER, Place(62.5, 45), *(used.get(pin, GROUND) for pin in range(1, 15)))
        board.add(v.DECOUPLING, Place(64, 39, 180), FIVE, GROUND)
        for x, name in ((76, "DATA"), (71, "CLOCK"), (73.5, "LATCH"), (68.5, "ENABLE")):
            board.add(v.RIBBON_SERIES, Place(x, 52.1, 270), f"LAMP_DRIVE_{name}", ribbon[name])
        board.add(v.PIN_PULL_DOWN, Place(68.5, 46.5, 90), "LAMP_DRIVE_ENABLE", GROUND)
        board.add(v.OUTPUT_RIBBON_FUSE, Place(81, 52.5, 180), FIVE, ribbon[FIVE])
        cells.ribbon(board, cells.LAMP_RIBBON, "LAMP BOARDS", Place(68, 60.25, 90), ribbon)


def _coil_power(board: Board) -> None:
    cells.coil_power(board, Place(98, 0), _ANALOGUE_GROUND)
    cells.sensing_filters(board, Place(62, 33.5), _ANALOGUE_GROUND)
    cells.flippers(board, Place(116, 50), COIL_PINS)
