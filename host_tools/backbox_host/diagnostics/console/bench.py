"""The Bench view of a simulator: what its page must know, and the orders that it gives."""

import json
from collections.abc import Callable
from typing import Any

from backbox.link.responder import LONGEST_REQUEST
from backbox_host.board.link.event_log import EVENTS_KEPT
from backbox_host.board.link.simulator import Simulator
from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.controls import switch_keys
from backbox_host.diagnostics.console.page_actions import PageActions
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import holder_names
from backbox_host.simulation.playfield.injection import FAULT_KINDS, possible_faults


def bench_of(machine: MachineFile) -> dict[str, Any]:
    return {
        "switches": [{"name": name, "key": key and key._asdict()} for name, key in switch_keys(machine).items()],
        "holders": holder_names(machine),
        "faults": [
            {
                "kind": kind,
                "summary": FAULT_KINDS[kind].summary,
                "devices": devices,
                "coils": list(machine.coils) if FAULT_KINDS[kind].takes_coil else [],
            }
            for kind, devices in possible_faults(machine).items()
        ],
        "events_kept": EVENTS_KEPT,
    }


def _plunge(actions: PageActions, page: str, percent: str) -> None:
    if percent not in map(str, range(1, 101)):
        raise InputError("That is no strength. Give a percentage from 1 to 100.")
    actions.plunge(page, int(percent) / 100)


def _passing_on(request: Callable[[Simulator, str], None]) -> Callable[[PageActions, str], None]:
    """The simulator checks the name. One that is too long for the link would get no answer."""

    def order(actions: PageActions, name: str) -> None:
        if len(json.dumps(name)) > LONGEST_REQUEST // 2:
            raise InputError("The machine has nothing of that name. Reload the page.")
        request(actions.simulator(), name)

    return order


BENCH_ORDERS: dict[str, tuple[Callable[..., str | None], tuple[str, ...]]] = {
    "/plunge-softly": (_plunge, ("page", "percent")),
    "/tap": (_passing_on(Simulator.tap), ("switch",)),
    "/move-ball": (_passing_on(Simulator.move_ball), ("to",)),
    "/inject": (_passing_on(Simulator.inject), ("fault",)),
    "/mend": (_passing_on(Simulator.mend), ("fault",)),
}
