"""The reference circuit: its parts and its schematics. It is simulated, and has not been built."""

from backbox_host.electronics.circuit.needs import EVERYTHING, needs_of
from backbox_host.electronics.circuit.parts_list import Part, parts
from backbox_host.machine.model import MachineFile

__all__ = ["Part", "parts", "schematics"]


def schematics(machine: MachineFile | None) -> dict[str, str]:
    """File name to SVG, for the sheets that `machine` needs, with its pins. None gives the whole reference set."""
    from backbox_host.electronics.circuit import (  # schemdraw is slow to import
        display_sheets,
        dmd_sheets,
        input_sheets,
        lamp_sheets,
        logic_sheets,
        matrix_sheets,
        output_sheets,
        power_sheets,
        relay_sheets,
        sensing_sheet,
        sound_sheet,
    )

    needs = EVERYTHING if machine is None else needs_of(machine)
    sheets = (
        (input_sheets.pico, True),
        (input_sheets.switches, needs.filtered_switches),
        (input_sheets.input_chain, "in_data" in needs.pins),
        (input_sheets.matrix, "matrix_a0" in needs.pins),
        (matrix_sheets.stepped_matrix, needs.matrix_switches and (machine is None or "matrix_a0" not in needs.pins)),
        (output_sheets.gpio_coils, needs.gpio_coils),
        (output_sheets.output_chain, needs.output_registers),
        (output_sheets.coil_driver, needs.coil_banks),
        (output_sheets.flippers, needs.dual_wound + needs.single_wound),
        (power_sheets.heartbeat, True),
        (power_sheets.power, True),
        (power_sheets.second_supply, needs.second_supplies),
        (logic_sheets.logic_supply, True),
        (logic_sheets.wire_guards, needs.five_volt_wires or needs.sound_boards),
        (sensing_sheet.sensing, needs.shunt_milliohms),
        (output_sheets.lights, needs.leds),
        (lamp_sheets.lamp_chain, needs.chain_lamps or needs.matrix_lamps),
        (lamp_sheets.lamp_driver, needs.chain_lamps),
        (lamp_sheets.lamp_matrix, needs.matrix_lamps),
        (lamp_sheets.lamp_timers, needs.matrix_lamps),
        (lamp_sheets.coil_lights, needs.flashers + needs.held_lights),
        (relay_sheets.relays, needs.relays),
        (relay_sheets.reels, needs.reels),
        (display_sheets.display, needs.has_lcd),
        (display_sheets.segment_displays, needs.segment_displays),
        (dmd_sheets.dmd, needs.dmd),
        (dmd_sheets.dmd_lead, needs.dmd),
        (dmd_sheets.dmd_buffers, needs.dmd),
        (sound_sheet.sound, needs.sound_boards),
    )
    return {f"{draw.__name__.replace('_', '-')}.svg": draw(needs).svg() for draw, needed in sheets if needed}
