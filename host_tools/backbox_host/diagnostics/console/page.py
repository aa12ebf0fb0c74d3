"""The console's page for one machine, with the policy that lets only its own script and styles run."""

import base64
import hashlib
import secrets
from importlib import resources
from typing import Any, NamedTuple

from backbox.reflex.header import SCANS_PER_MS
from backbox_host.common.markup import render
from backbox_host.diagnostics.console.bench import bench_of
from backbox_host.diagnostics.console.controls import controls_of
from backbox_host.diagnostics.console.measuring import sensing_of
from backbox_host.diagnostics.console.operator_view import ACTIONS
from backbox_host.diagnostics.console.outputs import mechanisms_of, outputs_of
from backbox_host.diagnostics.doctor.wires import matrix_lines
from backbox_host.machine.coil_uses import motor_coils
from backbox_host.machine.devices import pin_tests, spins
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures.assets import asset
from backbox_host.simulation.pictures.backglass import dmd_html, has_lines, lamps_html, scores_html
from backbox_host.simulation.pictures.sound_files import sound_facts
from backbox_host.simulation.pictures.table import table_svg
from backbox_host.simulation.playfield.chimes import chimes_of

_SHARED_SCRIPTS = ("packed", "dmd", "backglass", "frame", "keys", "voices", "speaker")
_VIEWS = ("switches", "scope", "walk", "coils", "tuning", "outputs", "sounds", "game", "operator", "health", "play")
_SCRIPTS = (
    "parts",
    "taps",
    "alerts",
    "link",
    "switch_health",
    *_VIEWS,
    "self_test",
    "current_plot",
    "bench",
    "events",
    "main",
)


class Page(NamedTuple):
    html: str
    policy: str
    edition: str  # a page that the server no longer gives loads itself afresh


def console_page(machine: MachineFile, is_simulator: bool, has_audio: bool = False) -> Page:
    style = asset("backglass.css") + _own("page.css") + _own("bench.css")
    script = "\n".join([*(asset(f"{name}.js") for name in _SHARED_SCRIPTS), *(_own(f"{name}.js") for name in _SCRIPTS)])
    edition = secrets.token_hex(8)
    lines = matrix_lines(machine)
    described = {
        "edition": edition,
        "bench": bench_of(machine) if is_simulator else None,
        "simulator": is_simulator,
        "saves": machine.game is not None and machine.mode == "standalone",
        "switches": [
            {"name": name, "port": row.input.in_words(), "wire": row.wire, "normally_closed": row.normally_closed}
            | {"spins": spins(machine, name), "lines": [line for line, names in lines.items() if name in names]}
            for name, row in machine.switches.items()
        ],
        "coils": [test | {"tuning": _tuning(machine, test["name"])} for test in _coil_tests(machine)],
        "controls": [control._asdict() for control in controls_of(machine)],
        "actions": [action._asdict() for action in ACTIONS],
        "outputs": [output._asdict() for output in outputs_of(machine)],
        "mechanisms": [mechanism._asdict() for mechanism in mechanisms_of(machine)],
        "sound": sound_facts(machine),
        "sensing": sensing_of(machine),
    }
    table = table_svg(machine) if machine.table else ""
    html = render(
        "diagnostics/console/web/page.html",
        name=machine.name,
        style=style,
        table=table,
        machine=described,
        script=script,
        dmd=dmd_html(machine),
        scores=scores_html(machine),
        has_lines=has_lines(machine),
        lamps=lamps_html(machine, is_simulator),
        has_audio=has_audio or (is_simulator and bool(chimes_of(machine))),
    )
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)} {_hash(asset('table.css'))}; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Page(html, policy, edition)


def _coil_tests(machine: MachineFile) -> list[dict[str, Any]]:
    """The coils and then the devices that have a pin of their own, each with what a tap does to it."""
    tests = {name: f"{coil.pulse_ms:g} ms" for name, coil in machine.coils.items()}
    tests |= {coil: test for _, _, device in machine.every_device() for coil, test in device.coil_tests().items()}
    coils = [(name, coil.output, coil.wire, tests[name]) for name, coil in machine.coils.items()]
    on_pins = [(name, port, "", test) for name, port, test in pin_tests(machine)]
    return [
        {"name": name, "port": port.in_words("output"), "wire": wire, "test": test}
        for name, port, wire, test in coils + on_pins
    ]


def _tuning(machine: MachineFile, name: str) -> dict[str, float] | None:
    """As the board rounds them. None for a servo or a motor, which have no pulse."""
    coil = machine.coils.get(name)
    if not coil or name in motor_coils(machine):
        return None
    stated = {"pulse_ms": coil.pulse_ms, "max_pulse_ms": coil.max_pulse_ms or coil.pulse_ms}
    return {key: int(ms * SCANS_PER_MS) / SCANS_PER_MS for key, ms in stated.items()}


def _own(name: str) -> str:
    return resources.files("backbox_host.diagnostics.console").joinpath("web", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
