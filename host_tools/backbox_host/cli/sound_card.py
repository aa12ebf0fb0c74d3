"""Lay out the sound board's SD card from the machine's audio files."""

import argparse
from pathlib import Path

from backbox_host.board.sound_card import write_card
from backbox_host.cli.output import MACHINE_HELP, show, warn
from backbox_host.common.errors import InputError
from backbox_host.machine.devices import tracks_of
from backbox_host.machine.reader import load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the card, or a folder to copy to it")
    parser.add_argument("--force", action="store_true", help="replace tracks that hold something else")


def run(options: argparse.Namespace) -> int:
    machine = load_machine(options.machine)
    if not any(sound.file for sound in machine.sounds.values()):
        raise InputError(f"{options.machine}: no sound names a file. Add them under [sounds].")
    files, tracks = write_card(machine, options.out, options.force), tracks_of(machine)
    left = [name for name, sound in machine.sounds.items() if not (sound.file or sound.pool)]
    warnings = warn([f"'{name}' has no file. Put track {tracks[name]} on the card yourself." for name in left])
    result = {"out": str(options.out), "files": files, "tracks": tracks} | warnings
    show(options, result, [f"Wrote {options.out / name}" for name in files])
    return 0
