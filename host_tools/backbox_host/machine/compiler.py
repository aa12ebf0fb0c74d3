"""Compiles a checked machine to the firmware's table: names become indices, and times become scans.

Rounding is always to the safe side: pulses, duties and budgets down, and rests and debounce times up.
"""

import json
import math
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from backbox import tables
from backbox.core import chatter, names, shows
from backbox.link.greeting import MACHINE_FILE
from backbox.reflex import gate
from backbox.reflex.header import SCANS_PER_MS
from backbox_host.machine import needed_code
from backbox_host.machine.coil_uses import coil_uses, duties_of
from backbox_host.machine.devices import spins, tracks_of
from backbox_host.machine.displays import share_the_bus
from backbox_host.machine.dmd.table import compile_dmd
from backbox_host.machine.keys.coils import LONGEST_HOLD_S, Coil
from backbox_host.machine.keys.game import Game
from backbox_host.machine.keys.switches import KINDS, Switch
from backbox_host.machine.keys.values import Port
from backbox_host.machine.kinds.device import CoilUse, Compiled, Duty, indexed
from backbox_host.machine.lights import compile_lights
from backbox_host.machine.main_board import compile_identity, hazards
from backbox_host.machine.model import DEVICE_KINDS, MachineFile, stuck_s
from backbox_host.machine.pins import board_pins, has_input_chain, has_matrix, has_matrix_board, has_output_chain
from backbox_host.machine.plain_data import to_document
from backbox_host.machine.pricing import compile_pricing
from backbox_host.machine.rules_file import is_imported, rules_sources
from backbox_host.machine.sensing import compile_sensing
from backbox_host.machine.stored_shows import show_file
from backbox_host.machine.windings import SCANS_PER_S, pwm_scans, share_that_counts, winding_of, windings_on_the_bobbin

_REPLAY_LEVELS = 4  # that an operator can set, unless the file has more


def machine_files(machine: MachineFile, keeps_wear: bool = True, looks: bool = True) -> dict[str, bytes]:
    """The machine's own files on the board."""
    table = compile_machine(machine)
    if not keeps_wear:
        table["no_wear"] = True
    if not looks:
        table["no_looks"] = True
    sources = {path: source.encode() for path, source in rules_sources(machine).items()}
    if is_imported(sources.values()):
        table["board"]["drivers"].insert(0, "long_pass")  # first, since a busy driver keeps later ones waiting
    stored, modules = show_file(machine, table), needed_code.needed_modules(table)
    table["lights"]["stored"] = None
    every_name = [name for section in ("switches", "coils", "lights") for name in table[section].pop("name")]
    width = max(map(len, every_name))
    files = {
        tables.FILE_NAME: tables.encode(table | {"name_width": width + 1}),
        names.FILE_NAME: "".join(f"{name:{width}}\n" for name in every_name).encode(),
        MACHINE_FILE: machine_json(machine).encode(),
        needed_code.FILE_NAME: "\n".join(modules).encode(),
    }
    if stored:
        files[shows.FILE_NAME] = stored
    return files | sources


def machine_json(machine: MachineFile) -> str:
    """The copy that a board hands to the tools. It leaves the rules out, so that a board never sends code to run."""
    document = to_document(replace(machine, slides={}))  # they may be many, and their files are not on the board
    document.get("game", {}).pop("rules", None)
    for kind in DEVICE_KINDS.values():
        kind.trim_board_copy(machine, document)
    return json.dumps(document, separators=(",", ":"))


def compile_machine(machine: MachineFile) -> Compiled:
    door = machine.game and machine.game.door_switch
    if machine.mode == "lisy":
        machine = _hardware_only(machine)
    switches = _columns([_switch(machine, name, row) for name, row in machine.switches.items()], _SWITCH_COLUMNS)
    uses = coil_uses(machine)
    coils = _columns([_coil(machine, name, row, uses) for name, row in machine.coils.items()], _COIL_COLUMNS)
    table: Compiled = {
        "name": machine.name,
        "mode": machine.mode,
        "board": board_pins(machine)
        | {
            "input_pins": [row.input.number for row in machine.switches.values() if row.input.bus == "gpio"],
            "output_pins": [row.output.number for row in machine.coils.values() if row.output.bus == "gpio"],
            "has_output_chain": has_output_chain(machine),
            "drivers": ["display"] if machine.display else [],
        },
        "sample_words": max([95 * has_matrix(machine), *switches["position"]]) // 32 + 1,
        "switches": switches,
        "coils": coils,
        "display": machine.display and asdict(machine.display),
        "door_switch": list(machine.switches).index(door) if door else None,
        "balls": None,  # until a kind that holds them fills it in
        "game": machine.game and _game(machine, machine.game),
    }
    if has_matrix_board(machine):
        table["board"]["matrix_board"] = True
    table["board"] |= compile_identity(machine)
    if found := [[hazard.pin, int(hazard.is_switch)] for hazard in hazards(machine)]:
        table["board"]["hazards"] = found
    compile_lights(machine, table)
    for section, kind in DEVICE_KINDS.items():
        table[section] = [{"name": name} | indexed(machine, row) for name, row in machine.devices(kind).items()]
        kind.compile(machine, table[section], table)
    compile_sensing(machine, table)
    compile_dmd(machine, table)
    share_the_bus(table["board"])
    return table


def _hardware_only(machine: MachineFile) -> MachineFile:
    """The game is MPF's, and so is the judgement of which switches may stay active."""
    switches = {
        name: row if row.kind == "kicker" else replace(row, stuck_s=0) for name, row in machine.switches.items()
    }
    emptied: dict[str, Any] = {section: {} for section, kind in DEVICE_KINDS.items() if not kind.IN_LISY}
    return replace(machine, switches=switches, game=None, **emptied)


def _columns(rows: list[tuple[Any, ...]], keys: tuple[str, ...]) -> Compiled:
    return {key: [row[column] for row in rows] for column, key in enumerate(keys)}


def input_position(machine: MachineFile, port: Port) -> int:
    """The bit of a sample that holds this input."""
    if port.bus == "matrix":
        return 32 + (port.number ^ 63)  # column 7 comes first, and a 74HC165 shifts D7 out first
    if port.bus == "chain":
        return 32 + 64 * has_matrix(machine) + (port.number ^ 7)
    first_pin = machine.board.in_data if has_input_chain(machine) else 0  # PIO counts pins from the one it shifts in
    return (port.number - first_pin) % 32


def output_position(port: Port) -> int:
    """The output word * 32, plus the bit in it."""
    return port.number if port.bus == "gpio" else 32 * (1 + port.number // 24) + port.number % 24


_CHATTER = dict.fromkeys(("rollover", "target", "ball"), chatter.CALM) | {
    "coin": chatter.COIN,
    "kicker": chatter.KICKER,
}
_SWITCH_COLUMNS = ("name", "position", "active_low", "close_scans", "open_scans", "stuck_s", "points", "chatter")


def _switch(machine: MachineFile, name: str, switch: Switch) -> tuple[Any, ...]:
    kind = KINDS[switch.kind]
    return (
        name,
        input_position(machine, switch.input),
        int(not switch.normally_closed),
        math.ceil((switch.close_ms or kind.close_ms) * SCANS_PER_MS),
        math.ceil((switch.open_ms or kind.open_ms) * SCANS_PER_MS),
        stuck_s(machine, name),
        switch.points,
        chatter.SPINNER if spins(machine, name) else _CHATTER.get(switch.kind, chatter.RAPID),
    )


_COIL_COLUMNS = ("name", "position", "pulse", "continuous", *gate.COLUMNS)


def _coil(machine: MachineFile, name: str, coil: Coil, uses: list[CoilUse]) -> tuple[Any, ...]:
    in_flipper = Duty.FLIP in duties_of(machine, name, uses)
    rest_ms = coil.rest_ms or (10 if in_flipper else max(10, 2 * coil.pulse_ms))
    heat_ms = coil.heat_ms or (4000 if in_flipper else 2000)
    cost = math.ceil(round(1 / (coil.cool_duty or (0.1 if in_flipper else 0.05)), 6))
    if (coil.ohms or coil.continuous) and not (coil.heat_ms or coil.cool_duty):
        cost = 0  # the pulse budget is for a winding that is unknown
    high, low = pwm_scans(coil.hold_duty)
    return (
        name,
        output_position(coil.output),
        int(coil.pulse_ms * SCANS_PER_MS),
        int(coil.continuous),
        int((coil.max_pulse_ms or coil.pulse_ms) * SCANS_PER_MS),
        high,
        low,
        math.ceil(rest_ms * SCANS_PER_MS),
        cost,
        int(heat_ms * SCANS_PER_MS) * cost,
        int((coil.max_hold_s or LONGEST_HOLD_S * (not coil.continuous)) * SCANS_PER_S),
        *_heat(machine, name, high, low, uses),
    )


def _heat(machine: MachineFile, name: str, high: int, low: int, uses: list[CoilUse]) -> tuple[int, int, int, int]:
    """What a scan of a pulse and a high time of a hold each pay, how fast the account cools, and whose it is."""
    winding, together = winding_of(machine, name, uses), windings_on_the_bobbin(machine, name)
    per_s = gate.HEAT_LIMIT * share_that_counts(machine, name, uses) / winding.full_power_s
    high_heat = math.ceil(per_s * winding.heating_s(high / SCANS_PER_S, low / SCANS_PER_S))
    cooling_s = max(winding_of(machine, each, uses).cooling_s for each in together)
    lost = -math.expm1(-gate.COOLING_SCANS / SCANS_PER_S / cooling_s)
    account = list(machine.coils).index(together[0]) * gate.COIL_WORDS
    return math.ceil(per_s / SCANS_PER_S), min(high_heat, gate.HEAT_LIMIT + 1), int(lost * 0x10000), account


def _game(machine: MachineFile, game: Game) -> Compiled:
    row = indexed(machine, game)
    kinds = [switch.kind for switch in machine.switches.values()]
    row["rules"] = Path(game.rules).name
    row["coin_switches"] = [at for at, kind in enumerate(kinds) if kind == "coin"]
    no_warning = (row["slam_switch"], *row["instant_tilt_switches"])
    row["tilt_switches"] = [at for at, kind in enumerate(kinds) if kind == "tilt" and at not in no_warning]
    row["pricing"] = game.pricing and compile_pricing(machine, game.pricing)
    row["free_play"] = int(not row["coin_switches"] if game.free_play is None else game.free_play)
    levels = sorted(row.pop("replay_scores")) + [0] * (_REPLAY_LEVELS - len(game.replay_scores))
    row |= {f"replay_{number}": level for number, level in enumerate(levels, 1)}
    if tracks_of(machine):
        row["volume"] = machine.sound_board.volume
    else:
        del row["attract_sound"]
    return row
