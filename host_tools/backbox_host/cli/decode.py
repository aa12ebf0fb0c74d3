"""Put the firmware's real names into a traceback from a Pico. One from a Pico 2 has them already."""

import argparse
import sys

from backbox_host.board.flashing.pico.tracebacks import decoded, undecoded_frames
from backbox_host.cli.output import say, show
from backbox_host.common.errors import InputError
from backbox_host.common.text_files import encoding_of, read_text

_MOST_BYTES = 50_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a text that holds it; without one, paste it in")


def _pasted() -> str:
    if sys.stdin.isatty():
        say("Paste the traceback. Then press Enter and Ctrl-D, or on Windows Ctrl-Z and Enter.")
    pasted = sys.stdin.buffer.read()
    return pasted.decode(encoding_of(pasted) or "utf_8", "replace").replace("\r\n", "\n")


def run(options: argparse.Namespace) -> int:
    given = read_text(options.file, _MOST_BYTES) if options.file else _pasted()
    if not (frames := undecoded_frames(given)):
        raise InputError(
            'There is nothing to decode: no line has `File "<backbox decode: ...>", line ..., in ...`. '
            "A Pico 2's traceback needs no decoding. If a Pico's names .mpy files, flash that Pico again."
        )
    text = decoded(given)
    left = undecoded_frames(text)
    show(options, {"text": text, "decoded": frames - left, "undecoded": left}, [text.rstrip()])
    if left:
        say(f"{left} of its {frames} frames could not be decoded.")
    return 1 if left else 0
