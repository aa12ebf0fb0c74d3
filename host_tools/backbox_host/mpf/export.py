"""The MPF hardware config that matches a machine file in LISY mode."""

import io
import textwrap
from dataclasses import replace
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from backbox_host.board.link import ports
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.keys.coils import Coil
from backbox_host.machine.keys.game import Light
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.mpf_import.notes import some_of

Section = dict[str, dict[str, Any]]

_LISY_LAMPS = 255

MARK = "Made by `backbox export-mpf`"
_HEADING = f"""\
#config_version=6
# {MARK}. Numbers are places in the machine file, so export again after changing it,
# and keep your own config in another file that includes this one.
"""


def export_mpf(machine: MachineFile, port: str) -> str:
    machine = replace(machine, mode="standalone")  # for what its table says of the balls
    config: dict[str, Any] = {
        "hardware": {"platform": "lisy"},
        "lisy": _connection(port),
        "switches": _switches(machine),
        "coils": {name: _coil(at, coil) for at, (name, coil) in enumerate(machine.coils.items())},
        "lights": _lights(machine),
    }
    for kind in DEVICE_KINDS.values():
        sections = kind.to_mpf(machine)
        for coil, keys in sections.pop("coils", {}).items():
            config["coils"][coil] |= keys
        config |= sections
    yaml, text = YAML(), io.StringIO()
    yaml.dump(_quoted({key: section for key, section in config.items() if section}), text)
    notes = [textwrap.fill(line, 120, initial_indent="# ", subsequent_indent="#   ") for line in left_out(machine)]
    return _HEADING + "".join(f"{note}\n" for note in notes) + text.getvalue()


def left_out(machine: MachineFile) -> list[str]:
    """What the machine does by itself, and will not do under MPF with only this config."""
    of_kinds = {key: list(kind.not_in_mpf(machine)) for key, kind in DEVICE_KINDS.items() if machine.devices(kind)}
    whole = [key for key, told in of_kinds.items() if not (told or any(DEVICE_KINDS[key].to_mpf(machine).values()))]
    no_way = [key for key in whole if not DEVICE_KINDS[key].WIRED_IN_LISY]
    screens = [f"[{key}]" for key in ("display", "dmd", "slides") if getattr(machine, key)]
    own = [key for key in whole if key not in no_way]
    lights = machine.lights.items()
    far = [name for at, (name, light) in enumerate(lights) if at >= _LISY_LAMPS and not _is_one_led(light)]
    rules = ["the rules"] * bool(machine.game and machine.game.rules)
    found = (
        ([", ".join(f"[{key}]" for key in no_way)] * bool(no_way), "The board does not drive them in LISY mode."),
        ([", ".join(screens)] * bool(screens), "LISY has no way for MPF to draw on them."),
        ([", ".join([*(f"[{key}]" for key in own), *rules])] * bool(own or rules), "Write them again in MPF."),
        (far, f"LISY has {_LISY_LAMPS} lamps: move these nearer the top of [lights]."),
        ([f"the lighting of {name}" for name, light in lights if light.gi], "Have MPF turn on the lights tagged gi."),
        *(each for told in of_kinds.values() for each in told),
        (["[game.pricing]"] * bool(machine.game and machine.game.pricing), "Write it again as MPF's `credits`."),
    )
    return [f"Left out: {some_of(what)}. {remedy}" for what, remedy in found if what]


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
    claimed = {name for _, _, row in machine.every_device() for name in row.named_by(*row.MPF_WATCHES)}
    tags = {game.start_button: "start", game.slam_switch: "slam_tilt", game.launch_button: "launch"} if game else {}
    tags |= {game.door_switch: "service_door_open"} if game else {}
    tags |= dict.fromkeys(game.instant_tilt_switches, "tilt") if game else {}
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
    """One LED is a colour light. Any other light is a lamp, whose number is its place among all the lights."""
    section: Section = {}
    for at, (name, light) in enumerate(machine.lights.items()):
        if light.led is not None and _is_one_led(light):
            channels = {
                colour: {"number": 3 * light.led + n, "subtype": "light"}
                for n, colour in enumerate(("red", "green", "blue"))
            }
            section[name] = {"channels": channels, "default_on_color": f"{light.colour:06x}"}
        elif at < _LISY_LAMPS:
            section[name] = {"subtype": "matrix", "number": at}
        if light.gi and name in section:
            section[name]["tags"] = "gi"
    return section


def _is_one_led(light: Light) -> bool:
    return light.led is not None and light.count == 1
