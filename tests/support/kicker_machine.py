"""Ten kickers, on every sort of input and output, and contacts for them at every phase of the scan."""

import random

from backbox_host.machine.reader import parse_machine

_INPUTS = ["gpio:2", "gpio:27", *(f"chain:{bit}" for bit in (0, 15, 16, 31, 32, 70, 95, 127))]
_OUTPUTS = ["chain:0", "gpio:10", "chain:23", "gpio:11", *(f"chain:{bit}" for bit in (1, 24, 30, 40, 46, 47))]
KICKERS = range(len(_INPUTS))
PULSE_US = 10_000
ROUND_US = 30_000
MACHINE = parse_machine(
    "\n".join(
        [
            "[switches]",
            *(
                f's{n} = {{ input = "{place}", kind = "kicker", normally_closed = {str(n % 4 == 1).lower()} }}'
                for n, place in enumerate(_INPUTS)
            ),
            "[coils]",
            *(f'c{n} = {{ output = "{place}", pulse_ms = 10, rest_ms = 10 }}' for n, place in enumerate(_OUTPUTS)),
            "[kickers]",
            *(f'k{n} = {{ switch = "s{n}", coil = "c{n}" }}' for n in KICKERS),
        ]
    )
)


def toggles(kicker, times_us):
    """Edges as (time, switch, closed). The first makes it active."""
    at_rest = MACHINE.switches[f"s{kicker}"].normally_closed
    return [(time_us, kicker, at_rest == (at % 2 == 1)) for at, time_us in enumerate(times_us)]


def rounds(bursts):
    """A round for each burst of toggles. In a round each kicker starts at another phase, none at a sample or a look."""
    return sorted(
        edge
        for number, burst in enumerate(bursts, 1)
        for kicker in KICKERS
        for edge in toggles(kicker, [number * ROUND_US + 25 + 50 * ((kicker + number) % 10) + us for us in burst])
    )


def bouncing(seed, count):
    rng = random.Random(seed)
    return [[0, *sorted(rng.sample(range(50, 4000, 50), rng.choice((3, 5, 7))))] for _ in range(count)]
