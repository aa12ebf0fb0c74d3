"""Watch or record switches that are wired to a Raspberry Pi, an FT232H or an MCP2221."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from backbox_host.cli.output import MACHINE_HELP, positive, say, show
from backbox_host.common.overwriting import require_free
from backbox_host.machine.reader import load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("wiring", metavar="SWITCH=PIN", nargs="+", help="a switch between that pin and ground")
    parser.add_argument("--machine", metavar="M", help=f"take each switch's settings from {MACHINE_HELP}")
    parser.add_argument("--record", metavar="OUT", help="also write the raw contacts as a trace")
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")
    parser.add_argument("--seconds", metavar="S", type=positive(float), help="stop after this long, not at Ctrl-C")
    parser.add_argument("--quiet", action="store_true", help="do not beep")


def run(options: argparse.Namespace) -> int:
    from backbox_host.board.live.blinka import input_pins
    from backbox_host.board.live.listening import listen
    from backbox_host.board.live.monitor import Monitor
    from backbox_host.board.live.pin_source import PinSource, parse_wiring, probed_machine
    from backbox_host.board.live.recorder import Recorder

    wiring = parse_wiring(options.wiring)
    machine = probed_machine(list(wiring), load_machine(options.machine) if options.machine else None)
    if options.record:
        require_free(Path(options.record), options.force)
    with ExitStack() as stack:
        pins = stack.enter_context(input_pins(list(wiring.values())))
        source = PinSource(machine, pins)
        recorders = (
            [stack.enter_context(Recorder(Path(options.record), source, options.force))] if options.record else []
        )
        if pins.without_pull_up:
            say(f"{pins.adapter} has no pull-up on {', '.join(pins.without_pull_up)}. Fit 10k from each to 3.3 V.")
        trial = PinSource(machine, pins)
        trial.edges()
        say(f"Probing with {pins.adapter}, at about {trial.sampling()['sample_rate_hz']:,} Hz. Ctrl-C ends it.")
        beep = sys.stdout.isatty() and not options.quiet
        monitor = Monitor(machine, None if options.json else sys.stdout, beep, wiring)
        heard = listen(source, [*recorders, monitor], options.seconds, say)
        sampling = source.sampling()
        rate = f"Sampled at {sampling['sample_rate_hz']:,} Hz. The longest gap was {sampling['longest_gap_ms']:.1f} ms."
        warnings = list(_warnings(sampling))
        for recorder in recorders:
            recorder.note("\n".join([rate, *warnings]))
    for warning in warnings:
        say(warning)
    result = {"adapter": pins.adapter, "without_pull_up": pins.without_pull_up, **asdict(heard), **sampling}
    show(options, result | {"switches": monitor.switches(), "warnings": warnings}, [rate])
    return 0


def _warnings(sampling: dict[str, Any]) -> Iterator[str]:
    from backbox_host.board.live.pin_source import ENOUGH_HZ, SHORT_CLOSURE_US

    closure = f"a closure of {SHORT_CLOSURE_US / 1000} ms"
    if sampling["too_slow"]:
        yield f"Sampling was too slow for {closure}, which takes {ENOUGH_HZ:,} Hz. Probe fewer pins, or use a Pico."
    elif sampling["long_gaps"]:
        yield f"Pauses long enough to hide {closure}: {sampling['long_gaps']:,}. Close other programs, or use a Pico."
