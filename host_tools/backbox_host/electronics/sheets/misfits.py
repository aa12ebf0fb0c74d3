"""What in a machine file does not suit the circuit boards, each with its remedy."""

from collections.abc import Iterator

from backbox_host.electronics.circuit.values import SECOND_VOLTS
from backbox_host.electronics.sheets.hookups import chain_place
from backbox_host.electronics.sheets.plan import Plan, on_gpio
from backbox_host.machine.fuses import own_volts
from backbox_host.machine.main_board import COIL_PINS, PINS, SERVO_PIN, SUPPLY_VOLTS, SWITCH_PINS, high_voltages
from backbox_host.machine.model import MachineFile
from backbox_host.machine.pins import has_addressed_matrix


def misfits(machine: MachineFile, plan: Plan) -> list[str]:
    return [*_matrix(machine), *_pins(plan), *_shunt(machine), *_supplies(machine, plan)]


def driver_volts(machine: MachineFile, plan: Plan) -> dict[int, dict[str, float]]:
    """Each driver board's coils, with the volts of those that are not on the main supply, and 0 for the others."""
    volts: dict[int, dict[str, float]] = {}
    for lead in (lead for lead in plan.coils if lead.port.bus == "chain"):
        volts.setdefault(chain_place("coil", lead.port.number)[0], {})[lead.name] = own_volts(machine, lead.name)
    return volts


def _matrix(machine: MachineFile) -> Iterator[str]:
    if has_addressed_matrix(machine):
        yield "Its switch matrix is set up for hand wiring. Set matrix_board = true in [board], with no matrix_a keys."


def _pins(plan: Plan) -> Iterator[str]:
    def misfit(what: str, pin: int, remedy: str, is_coil: bool = False) -> str:
        danger = " DANGER: the main board has a coil's driver there, which this could hold on."
        return f"{what} is on GPIO {pin}.{danger * (pin in COIL_PINS and not is_coil)} {remedy}"

    def either(pins: range) -> str:
        return f"Move it to the chain, or to one of gpio:{pins[0]} to gpio:{pins[-1]}."

    for key, pin in plan.board.items():
        if pin != (wanted := getattr(PINS, key)) and not key.startswith("matrix"):
            yield misfit(key, pin, f"Set {key} = {wanted} in [board].")
    for pin, name in on_gpio(plan.switches).items():
        if pin not in SWITCH_PINS:
            yield misfit(f"The switch {name}", pin, either(SWITCH_PINS))
    for pin, name in on_gpio(plan.coils).items():
        if pin not in COIL_PINS:
            yield misfit(f"The coil {name}", pin, either(COIL_PINS), is_coil=True)
    for name, (pin, noun) in plan.signals.items():
        if pin != SERVO_PIN:
            yield misfit(f"The {noun} {name}", pin, f"Move it to gpio:{SERVO_PIN}, the boards' one pin for a {noun}.")


def _shunt(machine: MachineFile) -> Iterator[str]:
    stated, fitted = machine.board.shunt_milliohms, PINS.shunt_milliohms
    if machine.board.current_sense and stated != fitted:
        yield (
            f"shunt_milliohms is {stated:g}, and the main board's shunt is {fitted:g} milliohms, so every current "
            f"would be misread. Set shunt_milliohms = {fitted:g} in [board]."
        )


def _supplies(machine: MachineFile, plan: Plan) -> Iterator[str]:
    yield from (text for _, text in high_voltages(machine))
    least, most = SUPPLY_VOLTS
    if plan.coils and machine.supply_volts < least:
        yield f"Its coil supply is {machine.supply_volts:g} V. The boards need one of {least} to {most} V."
    remedy = "Give each voltage eight places of the chain, which is a driver board, to itself."
    for name in on_gpio(plan.coils).values():
        if own := own_volts(machine, name):
            yield f"The coil {name} takes {own:g} V, and the main board gives {machine.supply_volts:g} V. {remedy}"
    volts = driver_volts(machine, plan)
    others = sorted({own for own_by_name in volts.values() for own in own_by_name.values() if own})
    if len(others) > 1 or (others and others[0] < SECOND_VOLTS[0]):
        yield (
            f"Beside the main supply its coils take {' and '.join(f'{own:g} V' for own in others)}. The boards take "
            f"one second supply, of {SECOND_VOLTS[0]} to {SECOND_VOLTS[1]} V. Choose parts that suit one such voltage."
        )
    for number, own_by_name in volts.items():
        if len(set(own_by_name.values())) > 1:
            names = ", ".join(f"{name} {own:g} V" for name, own in own_by_name.items() if own)
            yield f"Driver board {number} has one supply for coils of different voltages ({names}). {remedy}"
