"""Give a board's faults, its last shutdown, its balls, its modes and its switches' wear. A stopped one is restarted."""

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from backbox_host.board.flashing import Repl, decoded
from backbox_host.board.link import Board, LinkLost
from backbox_host.board.link.health import NOT_KEPT, Health
from backbox_host.board.link.ports import find_port
from backbox_host.cli.output import PORT_HELP, columns, say, show
from backbox_host.common.errors import BackboxError

_ASK = """try:
 from backbox.board import shutdown_reason as w
 print(w.this_run(), w.last_run())
except ImportError:
 print("absent None")"""
_REFUSALS = {
    "wrong_pins": "The Pico is on the main board, where a pin of its machine file could hold a coil on, so the coils "
    "stay off. Run `backbox check`, and set the jumpers as `backbox wiring` says.",
    "later_board": "The main board is of a later revision than its firmware knows. Update Backbox, and flash again.",
    "wrong_supply": "The machine file states a higher voltage than the main board can stand. Run `backbox check`.",
    "wrong_matrix": "This main board takes a switch matrix through the matrix board. Set matrix_board = true in "
    "[board], and flash again.",
    "no_sensing": "The machine has coils on driver boards, where only current sensing can stop a shorted MOSFET. Set "
    "current_sense = true in [board], and flash again.",
    "wrong_shunt": "The main board has another shunt than the machine file. Set shunt_milliohms in [board] to the "
    "board's, which is 2 unless it was changed, and flash again.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)


def _in_words(
    balls: dict[str, Any] | None,
    modes: list[dict[str, Any]] | None,
    tuned: dict[str, float],
    faults: Sequence[dict[str, Any]],
) -> Iterator[str]:
    yield from (f"Fault {fault['code']}: {fault['message']}" for fault in faults)
    if balls:
        rows: list[list[object]] = [["  playfield", balls["playfield"], "a ball search is on" * balls["searching"]]]
        for device in balls["devices"]:
            locked = f"{device['locked']} locked, " * bool(device["locked"])
            rows.append([f"  {device['name']}", device["balls"], f"{locked}waiting for {device['waiting_for']}"])
        yield "Balls:"
        yield from columns(rows + [["  missing", balls["missing"], ""]] * bool(balls["missing"]))
    if modes is not None:
        named = [mode["name"] + f" ({mode['left_ms'] / 1000:.0f} s left)" * bool(mode["left_ms"]) for mode in modes]
        yield f"Modes running: {', '.join(named) or 'none'}"
    if tuned:
        yield f"Tuned pulses: {', '.join(f'{name} {ms:g} ms' for name, ms in tuned.items())}"


def _wear_in_words(wear: dict[str, Health] | None) -> Iterator[str]:
    if wear is None:
        yield NOT_KEPT
        return
    rows: list[list[object]] = [
        [f"  {name}", row.title, f"{row.bounce_ms:4.1f} ms", f"{row.too_long} of {row.movements} over the limit"]
        for name, row in wear.items()
        if row.movements
    ]
    if not rows:
        yield "Switch wear: no switch has moved yet."
        return
    yield f"Switches by their recent bounce, worst first. The limit is {Health.of(0).limit_ms:g} ms."
    yield from columns(rows)
    if untried := [name for name, row in wear.items() if not row.movements]:
        yield f"  Not moved yet: {', '.join(untried)}"
    if worn := [name for name, row in wear.items() if row.verdict == "worn"]:
        yield f"Clean or replace: {', '.join(worn)}"


def run(options: argparse.Namespace) -> int:
    now: dict[str, Any] = {"balls": None, "modes": None, "tuned": {}, "faults": []}
    wear: dict[str, Health] | None = None
    wear_lines: list[str] = []
    try:
        with Board(options.port) as board:
            state, wear = board.state(), board.wear()
        wear_lines += _wear_in_words(wear)
        now = {key: state[key] for key in now}
        this_run, last_run = state["shutdown"], state["last_shutdown"]
    except LinkLost as error:
        if error.traceback:
            say(decoded(error.traceback))
        with Repl(options.port or find_port()) as repl:
            this_run, last_run = (None if word == "None" else word for word in repl.exec(_ASK).split())
            repl.restart()
        if this_run == "absent":
            raise BackboxError("The board runs MicroPython, but not Backbox. Run `backbox flash`.") from None
    this_run, last_run = (None if reason == "interrupted" else reason for reason in (this_run, last_run))
    lines = [f"This run: {this_run or 'no shutdown'}", f"The run before: {last_run or 'no shutdown'}"]
    if this_run in _REFUSALS:
        lines.append(_REFUSALS[this_run])
    ranking = wear and [{"switch": name} | row.as_json() for name, row in wear.items()]
    result = {"shutdown": this_run, "last_shutdown": last_run, "wear": ranking} | now
    show(options, result, [*lines, *_in_words(**now), *wear_lines])
    is_worn = any(row.verdict == "worn" for row in (wear or {}).values())
    return 1 if this_run or last_run or now["faults"] or is_worn else 0
