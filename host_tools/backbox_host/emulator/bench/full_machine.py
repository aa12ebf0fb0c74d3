"""The largest machine that Backbox takes: 128 switches and 48 coils."""

from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import parse_machine

_BUTTONS = [f"button{n}" for n in range(6)]
_KICKERS = [f"bumper{n}" for n in range(6)]
TARGETS = [f"target{n}" for n in range(109)]
SPINNER = "spinner"
_KICKER_PULSE_MS = 15
_FLIPPER_PULSE_MS = 20


def full_machine() -> MachineFile:
    """Flipper N has buttonN and kickN, and kicker N has bumperN and popN. Four flippers are dual-wound, two not."""
    switches = [f'{name} = {{ input = "gpio:{2 + n}", kind = "button" }}' for n, name in enumerate(_BUTTONS)]
    chained = [(name, "target") for name in TARGETS] + [(SPINNER, "spinner")]
    chained += [(f"eos{n}", "eos") for n in range(6)] + [(name, "kicker") for name in _KICKERS]
    for n, (name, kind) in enumerate(chained, 128 - len(chained)):
        switches.append(f'{name} = {{ input = "chain:{n}", kind = "{kind}", points = 10 }}')
    coils = [
        f'kick{n} = {{ output = "gpio:{8 + n}", pulse_ms = {_FLIPPER_PULSE_MS}, hold_duty = {0.1 * (n >= 4)} }}'
        for n in range(6)
    ]
    outputs = [(f"hold{n}", "hold_duty = 1") for n in range(4)] + [(f"spare{n}", "pulse_ms = 30") for n in range(32)]
    outputs += [(f"pop{n}", f"pulse_ms = {_KICKER_PULSE_MS}, rest_ms = 10") for n in range(6)]
    coils += [f'{name} = {{ output = "chain:{n}", {keys} }}' for n, (name, keys) in enumerate(outputs, 6)]
    flippers = [
        f'flipper{n} = {{ button = "button{n}", coil = "kick{n}", eos = "eos{n}"'
        + (f', hold_coil = "hold{n}" }}' if n < 4 else " }")
        for n in range(6)
    ]
    kickers = [f'kicker{n} = {{ switch = "bumper{n}", coil = "pop{n}" }}' for n in range(6)]
    spinners = [f'orbit = {{ switch = "{SPINNER}", points = 100 }}']
    sections = {"switches": switches, "coils": coils, "flippers": flippers, "kickers": kickers, "spinners": spinners}
    return parse_machine("\n".join(line for name, rows in sections.items() for line in (f"[{name}]", *rows)))
