"""Compiles what the meter must know of each coil. docs/hardware/sensing.md has the reasons for its limits."""

import math

from backbox.reflex.meter import FULL_SCALE, OTHER_LOAD, UNMEASURED, WINDING
from backbox_host.machine.coil_uses import duties_of, motor_coils
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.fuses import banks, own_volts
from backbox_host.machine.kinds.device import Compiled, Duty
from backbox_host.machine.model import DEFAULT_VOLTS, MachineFile
from backbox_host.machine.windings import HOLD_WINDING_OHMS, POWER_WINDING_OHMS
from backbox_host.machine.wiring import FlipperWindings

ADC_VOLTS = 3.3
AMPLIFIER_GAIN = 50
RAIL_DIVIDER_OHMS = (100e3, 3.3e3)
VOLTS_A_COUNT = ADC_VOLTS / (FULL_SCALE + 1) * sum(RAIL_DIVIDER_OHMS) / RAIL_DIVIDER_OHMS[1]
LEAST_COUNTS = 8

_MOST_OVER_USUAL = 1.1 / 0.75  # a supply 10% high, and a winding 25% low
_LEAST_HOLD_OHMS = 30  # of a winding that is held solid at 48 V
_POWER_WINDING_DUTY = 0.25
_MARGIN_COUNTS = (4, 30)


def amps_a_count(machine: MachineFile) -> float:
    return ADC_VOLTS / (FULL_SCALE + 1) / AMPLIFIER_GAIN / (machine.board.shunt_milliohms / 1000)


def is_winding(machine: MachineFile, name: str) -> bool:
    """A bulb, or a motor that is driven with no relay, is not."""
    loads = {light.coil for light in machine.lights.values()} | motor_coils(machine)
    return machine.coils[name].continuous or name not in loads


def is_in_range(machine: MachineFile, name: str) -> bool:
    """Whether its current is neither lost in the noise nor past the sensor's scale. An unknown one may be."""
    coil = machine.coils[name]
    if not coil.ohms:
        return True
    return LEAST_COUNTS <= (coil.volts or machine.supply_volts) / coil.ohms / amps_a_count(machine) <= FULL_SCALE / 1.2


def usual_ohms(machine: MachineFile, name: str) -> float:
    """As the file states, or else as its job suggests."""
    coil, duties = machine.coils[name], duties_of(machine, name)
    is_weak = coil.continuous or (Duty.HOLD in duties and Duty.FLIP not in duties)
    gain = min(1, (coil.volts or machine.supply_volts) / DEFAULT_VOLTS)
    return coil.ohms or gain * (HOLD_WINDING_OHMS if is_weak or coil.hold_duty > 0.5 else POWER_WINDING_OHMS)


def compile_sensing(machine: MachineFile, table: Compiled) -> None:
    table["sensing"] = []
    if not machine.board.current_sense:
        return
    fuses = {coil: bank.number for bank in banks(machine) for coil in bank.coils}
    rows = [[*_row(machine, name), fuses.get(name, 0)] for name in machine.coils]
    half_the_weakest = min((row[0] for row in rows), default=FULL_SCALE) // 2
    table["board"]["drivers"].append("adc")
    table["sensing"].append(
        {
            "coils": rows,
            "margin": min(max(_MARGIN_COUNTS[0], half_the_weakest), _MARGIN_COUNTS[1]),
            "count_ma": round(1000 * amps_a_count(machine), 4),
            "count_mv": round(1000 * VOLTS_A_COUNT, 3),
            "supply_mv": round(1000 * machine.supply_volts),
            "motors": [at for at, name in enumerate(machine.coils) if name in motor_coils(machine)],
            "strokes": [
                [list(machine.switches).index(row.eos), list(machine.coils).index(row.coil)]
                for row in wiring_of(machine, FlipperWindings).values()
                if row.eos
            ],
        }
    )


def _row(machine: MachineFile, name: str) -> list[int]:
    coil = machine.coils[name]
    volts = coil.volts or machine.supply_volts
    counts_at_an_ohm = volts / amps_a_count(machine)
    most: float = FULL_SCALE
    if coil.ohms:
        most = _MOST_OVER_USUAL * counts_at_an_ohm / coil.ohms
    elif coil.hold_duty > _POWER_WINDING_DUTY and is_winding(machine, name):
        most = counts_at_an_ohm / (_LEAST_HOLD_OHMS * coil.hold_duty * (volts / DEFAULT_VOLTS) ** 2)
    usual = max(1, round(counts_at_an_ohm / usual_ohms(machine, name)))
    milliohms, own_millivolts = round(1000 * (coil.ohms or 0)), round(1000 * own_volts(machine, name))
    load = UNMEASURED if not is_in_range(machine, name) else WINDING if is_winding(machine, name) else OTHER_LOAD
    return [usual, math.ceil(most), milliohms, own_millivolts, load]
