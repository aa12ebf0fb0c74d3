"""Write the MPF hardware config that matches a machine file."""

import argparse
from pathlib import Path

from backbox_host.cli.output import MACHINE_HELP, say, show
from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing
from backbox_host.machine.reader import in_mode, load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--out", metavar="FILE", type=Path, help="where to write it (default: stdout)")
    parser.add_argument("--port", metavar="P", default="/dev/ttyACM0", help="the board's port, as MPF will find it")


def run(options: argparse.Namespace) -> int:
    from backbox_host.mpf.export import MARK, export_mpf, left_out

    machine = load_machine(options.machine)
    in_mode(machine, "lisy")
    config = export_mpf(machine, options.port)
    if options.out:
        if options.out.is_file() and MARK.encode() not in options.out.read_bytes():
            raise InputError(located(options.out, None, "it is a file of your own. Give another name, and include it."))
        with replacing(options.out) as file:
            file.write(config)
    missing = left_out(machine)
    for line in missing:
        say(line)
    if machine.mode != "lisy":
        say('For MPF to drive it, put mode = "lisy" at the top of the machine file, or flash with --mode lisy.')
    show(
        options, {"config": config, "left_out": missing}, [f"Wrote {options.out}." if options.out else config.rstrip()]
    )
    return 0
