"""Fire balls at a hammering flipper, and count those that fall through it."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from backbox_host.cli.output import Progress, show
from backbox_host.common.errors import InputError
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import spare_sources

_SHORTEST_STEP_MS, _LONGEST_STEP_MS = 0.05, 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shots", metavar="N", type=int, default=2000, help="default: %(default)s")
    parser.add_argument("--step-ms", metavar="S", type=float, default=1.0, help="the physics step; default: 1")
    parser.add_argument("--seed", metavar="K", type=int, default=0, help="the same seed fires the same shots")
    parser.add_argument("--no-guard", action="store_true", help="leave the contact to the solver alone")
    parser.add_argument("--draw", metavar="OUT.svg", help="draw the first shot that fell through, or else a good one")


def run(options: argparse.Namespace) -> int:
    if options.shots < 1:
        raise InputError(f"--shots is {options.shots}. Use 1 or more.")
    if not _SHORTEST_STEP_MS <= options.step_ms <= _LONGEST_STEP_MS:
        raise InputError(f"--step-ms is {options.step_ms:g}. Use {_SHORTEST_STEP_MS} to {_LONGEST_STEP_MS}.")
    spare_sources({"--draw": options.draw})

    from backbox_host.simulation.kinds.flippers.rig import run_rig
    from backbox_host.simulation.kinds.flippers.rig_drawing import draw

    guarded = not options.no_guard
    # The file is opened first, so that a bad path is reported before a long run.
    output = nullcontext() if options.draw is None else replacing(Path(options.draw))
    with output as drawing, Progress("Shooting") as progress:
        tally = run_rig(options.shots, options.step_ms / 1000, options.seed, guarded, progress)
        if drawing:
            drawing.write(draw(tally.shown))
    result = {
        "shots": tally.shots,
        "fall_throughs": tally.fall_throughs,
        "catches": tally.catches,
        "step_ms": options.step_ms,
        "seed": options.seed,
        "guard": guarded,
    }
    lines = [
        f"{tally.fall_throughs:,} of {tally.shots:,} shots fell through, at a step of {options.step_ms:g} ms.",
        f"The guard made {tally.catches:,} catches." if guarded else "The guard was off.",
    ]
    show(options, result, lines)
    return 1 if tally.fall_throughs else 0
