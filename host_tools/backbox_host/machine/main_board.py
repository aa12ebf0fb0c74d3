"""The main circuit board's pins and ratings, and what in a machine file does not suit them."""

from collections.abc import Iterator
from typing import NamedTuple

from backbox.board import straps
from backbox.reflex import reasons
from backbox_host.common.errors import BackboxError
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.keys.values import KeyPath, Mistake
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import BoardPins, MachineFile
from backbox_host.machine.pins import board_pins, has_addressed_matrix
from backbox_host.machine.wiring import PinSignal

PINS = BoardPins()  # so that no default puts anything but a coil on a coil's pin
SWITCH_PINS, COIL_PINS, SERVO_PIN = range(2, 11), range(10, 14), 13
REVISION, IDENTITY_ADDRESS = straps.FIRST_REVISION, straps.IDENTITY_ADDRESS
SUPPLY_VOLTS = (24, 53)
SHUNTS_MILLIOHMS = straps.SHUNTS_MILLIOHMS  # by the number that the board's two shunt straps make
MATRIX_SETTLE_US, MATRIX_COLUMN_US = 20, 23  # the least and the most that a column is on before it is read
_CHAIN_LINES = ("out_data", "out_clock", "out_latch")
_ONLY_READ = ("in_data", "sense_current", "sense_rail")


class Hazard(NamedTuple):
    pin: int  # whose resistor shows the firmware that the danger is real
    path: KeyPath
    danger: str
    remedy: str
    is_switch: bool = False
    has_jumper: bool = False  # which makes it safe, on the right side


def hazards(machine: MachineFile) -> Iterator[Hazard]:
    board = board_pins(machine)
    for pin, path in _users(machine):
        is_switch = path[0] == "switches"
        own_key = path[1] if path[0] == "board" else None
        is_driven = not is_switch and own_key not in _ONLY_READ
        remedy = "`backbox wiring` says where it fits."
        if pin in COIL_PINS and path[0] != "coils" and not (is_switch and pin in SWITCH_PINS):
            danger = f"the main board has a coil's driver on GPIO {pin}, which this could hold on."
            is_signal = path[0] != "board" and path[1] in wiring_of(machine, PinSignal)
            yield Hazard(pin, path, danger, remedy, is_switch, is_signal and pin == SERVO_PIN)
        elif is_driven and pin == PINS.out_enable and own_key != "out_enable":
            danger = f"on the main board GPIO {pin} enables the driver boards, so this could turn any coil on."
            yield Hazard(pin, path, danger, remedy)
        elif is_driven and pin == PINS.heartbeat and own_key != "heartbeat":
            danger = f"on the main board GPIO {pin} is the heartbeat, so this could keep coil power on after a fault."
            yield Hazard(pin, path, danger, remedy)
    for key in _CHAIN_LINES:
        if board.get("out_enable") == PINS.out_enable and board[key] != (pin := getattr(PINS, key)):
            danger = f"the main board has this line on GPIO {pin}, so its driver boards could turn any coil on."
            yield Hazard(pin, ("board", key), danger, f"To fit it, set {key} = {pin}.")


def high_voltages(machine: MachineFile) -> Iterator[Mistake]:
    """Each voltage that is more than the boards, or the same circuit wired by hand, can stand."""
    stated: dict[KeyPath, float | None] = {("supply_volts",): machine.supply_volts}
    stated |= {("coils", name, "volts"): coil.volts for name, coil in machine.coils.items()}
    least, most = SUPPLY_VOLTS
    for path, volts in stated.items():
        if volts and volts > most:
            what = f"{volts:g} V is too much for Backbox's boards and circuit, which take {most} V at most."
            yield path, f"{what} Feed the coils from a regulated supply of {least} to {most} V, and state that here."


def refuse_high_voltage(machine: MachineFile) -> None:
    for path, text in high_voltages(machine):
        raise BackboxError(f"{'.'.join(map(str, path))}: {text}")


def lacks_sensing(machine: MachineFile) -> bool:
    """A flipper's lug on a driver board's wire shorts that MOSFET, and a weak coil then stays on under its fuse."""
    return not machine.board.current_sense and any(coil.output.bus == "chain" for coil in machine.coils.values())


def compile_identity(machine: MachineFile) -> Compiled:
    """The main boards on which it may start. A machine with another use for their pins or address cannot ask."""
    bus = {(PINS.display_sda, ("board", "display_sda")), (PINS.display_scl, ("board", "display_scl"))}
    if any(pin in (PINS.display_sda, PINS.display_scl) and (pin, path) not in bus for pin, path in _users(machine)):
        return {}
    if machine.display and machine.display.address == IDENTITY_ADDRESS:
        return {}
    if any(high_voltages(machine)):
        return {"straps": [], "unfit": reasons.WRONG_SUPPLY}
    if has_addressed_matrix(machine):
        return {"straps": [], "unfit": reasons.WRONG_MATRIX}
    if lacks_sensing(machine):
        return {"straps": [], "unfit": reasons.NO_SENSING}
    shunts = [machine.board.shunt_milliohms] if machine.board.current_sense else SHUNTS_MILLIOHMS
    return {"straps": [at << straps.SHUNT_SHIFT for at, size in enumerate(SHUNTS_MILLIOHMS) if size in shunts]}


def _users(machine: MachineFile) -> Iterator[tuple[int, KeyPath]]:
    """Each GPIO that is in use, and the key that says so."""
    yield from ((pin, ("board", key)) for key, pin in board_pins(machine).items())
    ports = [(row.input, ("switches", name, "input")) for name, row in machine.switches.items()]
    ports += [(row.output, ("coils", name, "output")) for name, row in machine.coils.items()]
    for section, name, device in machine.every_device():
        ports += [(port, (section, name, key)) for key, port in device.pins().items()]
    yield from ((port.number, path) for port, path in ports if port.bus == "gpio")
