"""Mistakes that take more than one key to see: pins used twice, and unsafe coil settings."""

from collections.abc import Iterator

from backbox_host.machine.coil_uses import coil_uses, coils_for, never_continuous
from backbox_host.machine.displays import check_addresses
from backbox_host.machine.game_checks import check_game
from backbox_host.machine.keys.coils import LONGEST_HOLD_S, MIN_HOLD_DUTY
from backbox_host.machine.keys.values import HEADER_GPIOS, KeyPath, Mistake, Port
from backbox_host.machine.kinds.device import Duty
from backbox_host.machine.lights import check_lights
from backbox_host.machine.main_board import high_voltages
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.pins import board_pins, has_addressed_matrix
from backbox_host.machine.table_checks import check_table
from backbox_host.machine.windings import winding_of

_LISY_SWITCHES = 127


def check_machine(machine: MachineFile) -> Iterator[Mistake]:
    yield from list(_mistakes(machine)) or _held_with_no_duty(machine)


def _mistakes(machine: MachineFile) -> Iterator[Mistake]:
    yield from _pins(machine)
    yield from _coils(machine)
    yield from _holds(machine)
    yield from _owners(machine)
    for kind in DEVICE_KINDS.values():
        yield from kind.check(machine)
    yield from check_lights(machine)
    yield from check_game(machine)
    yield from check_addresses(machine)
    if machine.board.matrix_board:
        yield from high_voltages(machine)
    if machine.mode == "lisy" and len(machine.switches) > _LISY_SWITCHES:
        yield ("mode",), f"LISY carries at most {_LISY_SWITCHES} switches. Remove one."
    if machine.table:
        yield from check_table(machine, machine.table)


def _pins(machine: MachineFile) -> Iterator[Mistake]:
    users: dict[tuple[str, Port], str] = {}
    wanted: list[tuple[KeyPath, Port, str]] = []
    for key, pin in board_pins(machine).items():
        if pin not in HEADER_GPIOS:
            yield ("board", key), f"the Pico has no pin for GPIO {pin}. Use 0 to 22, or 26 to 28."
        way_out = "[board] can move" + ", and the matrix board does not need" * key.startswith("matrix")
        wanted.append((("board", key), Port("gpio", pin), f"the board's {key} pin, which {way_out}"))
    board = machine.board
    in_a_row = (board.matrix_a1, board.matrix_a2) == (board.matrix_a0 + 1, board.matrix_a0 + 2)
    if has_addressed_matrix(machine) and not in_a_row:
        yield ("board", "matrix_a0"), "matrix_a0, matrix_a1 and matrix_a2 must be three pins in a row. Move all three."
    if "display_sda" in board_pins(machine) and (board.display_sda % 2 or board.display_scl != board.display_sda + 1):
        yield ("board", "display_sda"), "I2C needs an even pin for SDA, and the next for SCL. Use 0 and 1, say."
    if "sound_tx" in board_pins(machine) and board.sound_tx % 4:
        yield ("board", "sound_tx"), "no UART sends on this pin. Use 0, 4, 8, 12, 16, 20 or 28."
    wanted += [(("lights", name, "lamp"), row.lamp, f"'{name}'") for name, row in machine.lights.items() if row.lamp]
    wanted += [(("switches", name, "input"), row.input, f"'{name}'") for name, row in machine.switches.items()]
    wanted += [(("coils", name, "output"), row.output, f"'{name}'") for name, row in machine.coils.items()]
    for section, name, device in machine.every_device():
        wanted += [((section, name, key), port, f"'{name}'") for key, port in device.pins().items()]
    for path, port, user in wanted:
        first = users.setdefault(("" if port.bus == "gpio" else path[0], port), user)
        if first != user:
            yield path, f"{port} is already used by {first}. Give each its own."


def _coils(machine: MachineFile) -> Iterator[Mistake]:
    uses = coil_uses(machine)
    for name, coil in machine.coils.items():
        longest_ms = coil.max_pulse_ms or coil.pulse_ms
        if coil.pulse_ms > longest_ms:
            yield ("coils", name, "pulse_ms"), f"it is above max_pulse_ms ({longest_ms:g}). Lower it."
        if coil.heat_ms is not None and coil.heat_ms < longest_ms:
            yield ("coils", name, "heat_ms"), f"the coil could never fire. Use at least {longest_ms:g}."
        if 0 < coil.hold_duty < MIN_HOLD_DUTY:
            yield ("coils", name, "hold_duty"), f"it is too small to hold anything. Use at least {MIN_HOLD_DUTY}."
        winding = winding_of(machine, name, uses)
        if winding.full_power_s * 1000 < 2 * longest_ms:
            what = f"at {winding.volts:g} V it would overheat in {winding.full_power_s * 1000:.0f} ms."
            yield ("coils", name), f"{what} Check ohms and winding_g, or use a pulse of under half that."
        if coil.max_hold_s and not coil.hold_duty:
            yield ("coils", name, "max_hold_s"), "the coil cannot be held. Give it a hold_duty, or remove this."
        elif (coil.max_hold_s or 0) > LONGEST_HOLD_S and not coil.continuous:
            remedy = (
                f"Use {LONGEST_HOLD_S} or less. Only a coil that is rated to stay on, and so continuous, may have more."
            )
            yield ("coils", name, "max_hold_s"), f"a hold this long may burn it. {remedy}"


def _holds(machine: MachineFile) -> Iterator[Mistake]:
    """These coils are wound for a pulse."""
    uses = coil_uses(machine)
    jobs = coils_for(uses, Duty.PULSE)
    windings = coils_for(uses, Duty.FLIP, Duty.HOLD)  # `_owners` tells
    for name, coil in machine.coils.items():
        if coil.hold_duty and name in jobs and name not in windings:
            yield ("coils", name, "hold_duty"), f"a hold on {jobs[name]} would burn it. Remove this."
    jobs = never_continuous(uses)
    for name, coil in machine.coils.items():
        if coil.continuous and name in jobs:
            yield ("coils", name, "continuous"), f"no coil for {jobs[name]} is rated to stay on. Give its ohms instead."


def _held_with_no_duty(machine: MachineFile) -> Iterator[Mistake]:
    """For a kind that has no check of its own for this."""
    for section, name, device in machine.every_device():
        for key, coil in device.held_coils(name):
            if coil in machine.coils and not machine.coils[coil].hold_duty:
                what = f"it may hold '{coil}'. Give that coil a hold_duty that its winding can stand."
                yield (section, name, key), f"{what} A kind that only pulses it must list it in `coil_uses`."


def _owners(machine: MachineFile) -> Iterator[Mistake]:
    """Each of the `claims` serves nothing else. The `shared` may serve one another."""
    claims: list[tuple[str, str, str, str | None]] = []
    shared: list[tuple[str, str, str, str | None]] = []
    for section, name, device in machine.every_device():
        claims += [(section, name, key, part) for key in device.CLAIMS for part in device.named_by(key)]
        shared += [(section, name, key, part) for key in device.SHARES for part in device.named_by(key)]
    claims += [("lights", name, "coil", light.coil) for name, light in machine.lights.items()]
    if game := machine.game:
        claims += [("game", "", key, getattr(game, key)) for key in ("door_switch", "slam_switch", "service_button")]
        claims += [("game", "", key, name) for key, name in game.door_buttons.items()]
        claims += [("game", "", "instant_tilt_switches", name) for name in game.instant_tilt_switches]
        shared += [("game", "", key, getattr(game, key)) for key in ("start_button", "launch_button", "knocker")]
    owners: dict[str, str] = {}
    for at, (section, name, key, part) in enumerate([*claims, *shared]):
        if part in owners:
            yield tuple(filter(None, (section, name, key))), f"'{part}' is already {owners[part]}. Give each its own."
        elif part and at < len(claims):
            role = "a switch" if key in ("switches", "positions") else f"the {key}"
            role = f"one of {role}" if key == "instant_tilt_switches" else role
            owners[part] = f"{role} of '{name}'" if name else role
