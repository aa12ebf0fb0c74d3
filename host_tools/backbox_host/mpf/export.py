"""The MPF hardware config that matches a machine file in LISY mode."""

import io
from dataclasses import replace
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from backbox_host.link import ports
from backbox_host.machines.compiler import compile_machine
from backbox_host.machines.game import BallDevice
from backbox_host.machines.model import Coil, MachineFile

Section = dict[str, dict[str, Any]]

MARK = "Made by `backbox export-mpf`"
_HEADING = f"""\
#config_version=6
# {MARK}. Numbers are places in the machine file, so export again after changing it,
# and keep your own config in another file that includes this one.
"""


def export_mpf(machine: MachineFile, port: str) -> str:
    machine = replace(machine, mode="standalone")  # for what its table says of the balls
    config = {
        "hardware": {"platform": "lisy"},
        "lisy": _connection(port),
        "switches": _switches(machine),
        "coils": {name: _coil(at, coil) for at, (name, coil) in enumerate(machine.coils.items())},
        "lights": _lights(machine),
        "flippers": _flippers(machine),
        "autofire_coils": {name: {"switch": row.switch, "coil": row.coil} for name, row in machine.kickers.items()},
        "spinners": {
            name: {"switches": row.switch, "active_ms": row.idle_ms} for name, row in machine.spinners.items()
        },
        **_drop_targets(machine),
        **_ball_handling(machine),
    }
    yaml, text = YAML(), io.StringIO()
    yaml.dump(_quoted({key: section for key, section in config.items() if section}), text)
    return _HEADING + text.getvalue()


def _quoted(value: Any) -> Any:
    """So that a switch named `on` or `12` stays a name."""
    if isinstance(value, dict):
        return {_quoted(key): _quoted(item) for key, item in value.items() if item is not None}
    is_plain = (
        isinstance(value, str) and value[:1].isalpha() and value.lower() not in ("on", "off", "yes", "no", "y", "n")
    )
    return DoubleQuotedScalarString(value) if isinstance(value, str) and not is_plain else value


def _connection(port: str) -> dict[str, Any]:
    if ports.is_socket(port):
        host, number = ports.socket_address(port)
        return {"connection": "network", "network_host": host, "network_port": number}
    return {"connection": "serial", "port": port, "baud": 115200, "disable_dtr": False}


def _switches(machine: MachineFile) -> Section:
    balls, game = compile_machine(machine)["balls"], machine.game
    # MPF's kickers, spinners and drop targets mark the playfield active by themselves.
    claimed = {row.switch for row in machine.kickers.values()} | {row.switch for row in machine.spinners.values()}
    claimed |= {name for bank in machine.drop_targets.values() for name in bank.switches}
    tags = {game.start_button: "start", game.slam_switch: "slam_tilt", game.launch_button: "launch"} if game else {}
    tags |= {game.door_switch: "service_door_open"} if game else {}
    section: Section = {}
    for at, (name, switch) in enumerate(machine.switches.items()):
        on_playfield = balls and at in balls["playfield_switches"] and name not in claimed
        tag = tags.get(name) or (
            "playfield_active" if on_playfield else "tilt_warning" if switch.kind == "tilt" else None
        )
        section[name] = {"number": at, "type": "NC" if switch.normally_closed else None, "tags": tag}
    return section


def _coil(number: int, coil: Coil) -> dict[str, Any]:
    return {
        "number": number,
        "default_pulse_ms": max(1, int(coil.pulse_ms)),
        "max_pulse_ms": max(1, int(coil.max_pulse_ms or coil.pulse_ms)),
        "default_hold_power": coil.hold_duty or None,
    }


def _lights(machine: MachineFile) -> Section:
    """One LED is a colour light. A run of them is a lamp, which MPF turns on and off in the file's colour."""
    section: Section = {}
    for at, (name, light) in enumerate(machine.lights.items()):
        if light.count == 1:
            channels = {
                colour: {"number": 3 * light.led + n, "subtype": "light"}
                for n, colour in enumerate(("red", "green", "blue"))
            }
            section[name] = {"channels": channels, "default_on_color": f"{light.colour:06x}"}
        elif at < 255:
            section[name] = {"subtype": "matrix", "number": at}
    return section


def _flippers(machine: MachineFile) -> Section:
    return {
        name: {
            "activation_switch": row.button,
            "main_coil": row.coil,
            "hold_coil": row.hold_coil,
            "eos_switch": row.eos,
            "use_eos": row.eos is not None,
        }
        for name, row in machine.flippers.items()
    }


def _drop_targets(machine: MachineFile) -> dict[str, Section]:
    banks = machine.drop_targets
    return {
        "drop_targets": {f"{name}_target": {"switch": name} for bank in banks.values() for name in bank.switches},
        "drop_target_banks": {
            name: {
                "drop_targets": ", ".join(f"{switch}_target" for switch in bank.switches),
                "reset_coil": bank.coil,
                "reset_on_complete": "1s",
            }
            for name, bank in banks.items()
        },
    }


def _ball_handling(machine: MachineFile) -> dict[str, Any]:
    by_kind = {device.kind: name for name, device in machine.ball_devices.items()}
    trough = by_kind.get("trough") or by_kind.get("outhole")
    if not trough:
        return {"playfields": {"playfield": {"tags": "default", "default_source_device": "None"}}}
    game, plunger = machine.game, by_kind.get("plunger")

    def device(name: str, row: BallDevice) -> dict[str, Any]:
        is_drain = name == by_kind.get("outhole", trough)
        target = plunger if name == trough else trough if row.kind == "outhole" else None
        by_button = row.kind == "plunger" and row.coil and game and game.launch_button
        return {
            "ball_switches": ", ".join([*row.switches, *filter(None, [row.jam_switch])]),
            "jam_switch": row.jam_switch,
            "eject_coil": row.coil,
            "eject_targets": target,
            "eject_timeouts": "3s",
            "mechanical_eject": (row.kind == "plunger" and row.manual) or None,
            "player_controlled_eject_event": "sw_launch" if by_button else None,
            "tags": ", ".join(["trough", "home"] * (name == trough) + ["drain"] * is_drain) or None,
        }

    return {
        "ball_devices": {name: device(name, row) for name, row in machine.ball_devices.items()},
        "playfields": {"playfield": {"tags": "default", "default_source_device": plunger or trough}},
        "machine": {"balls_installed": compile_machine(machine)["balls"]["installed"]},
        "game": game and {"balls_per_game": game.balls_per_game, "max_players": game.max_players},
    }
