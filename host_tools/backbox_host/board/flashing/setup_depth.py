"""How deeply the rules' `setup` calls. The host has room for far more calls than a board:

see docs/reference/memory.md.
"""

from types import FrameType

from backbox.game.error_location import is_of_the_rules
from backbox_host.common.following import following_calls
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.run import Run

MOST_CALLS = {"pico": 28, "pico2": 110}


def deepest_call(machine: MachineFile) -> tuple[int, str]:
    """The most calls that are nested from `setup` on, the firmware's too, and the rules' function that led there."""
    calls: list[str] = []  # for each, the innermost function of the rules
    deepest = 0, ""

    def follow(frame: FrameType, event: str, _: object) -> None:
        nonlocal deepest
        is_rules = is_of_the_rules(frame.f_code.co_filename)
        if not (is_rules or (calls and frame.f_globals.get("__name__", "").startswith("backbox."))):
            return
        if event == "call":
            calls.append(frame.f_code.co_name if is_rules else calls[-1])
            deepest = max(deepest, (len(calls), calls[-1]))
        elif event == "return":
            calls.pop()

    if machine.game and machine.game.rules:
        run = Run(machine)
        with following_calls(follow):
            run.run_to(0)
    return deepest
