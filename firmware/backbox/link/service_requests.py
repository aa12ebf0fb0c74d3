"""The requests that servicing a machine needs, such as a coil test. The responder loads them when one comes."""

from backbox.link.responder import Refusal, refuse, why_blocked
from backbox.loading import load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.link.frames import Message
    from backbox.link.responder import Responder

_BLACK_BOX_WORDS = const(128)  # in one answer
_WALK_MS = const(600_000)  # long, since hands may be in the machine when the host goes
_TRYING_MS = const(3000)  # so that a pulse that is tuned step by step is one write


def do_black_box(link: "Responder", request: "Message") -> "Message":
    """The raw log's table as it stood at the latest fault. `of` tells if a later fault has replaced it."""
    part = link.machine.saver.block[request["at"] : request["at"] + _BLACK_BOX_WORDS]
    faults = link.machine.bus.faults_raised
    return {"part": part if faults else [], "of": faults}


def _require_armed(link: "Responder") -> None:
    link.require_no_game()
    refuse(why_blocked(link.machine))
    if not link.armed.running:
        raise Refusal("coil tests are not armed")


def begin_test(link: "Responder", request: "Message") -> None:
    machine = link.machine
    if machine.is_under_mpf():
        raise Refusal("MPF is running")
    if machine.game and machine.game.menu:  # so that the two never take room together
        raise Refusal("a game is on, or a menu is open")
    test = load("backbox.game.output_test").OutputTest(machine, link.armed, link.tests)
    refuse(test.begin(request["of"], request["at"]))


def _sensing(link: "Responder") -> "Any":
    refuse("" if link.machine.sensing else "the machine has no current sensing")
    return link.machine.sensing


def keep_measurements(link: "Responder") -> "Any":
    sensing = _sensing(link)
    return load("backbox.link.measurements").Measurements(sensing)


def do_measure(link: "Responder", request: "Message") -> "Message":
    _require_armed(link)
    names = link.machine.coils.names
    coils = [names.index(request["coil"])] if "coil" in request else range(len(names))
    refuse(_sensing(link).tested().begin(coils, lambda: link.armed.running))
    return {}


def do_pulse(link: "Responder", request: "Message") -> "Message":
    _require_armed(link)
    coil_test = load("backbox.game.coil_test")
    refuse(coil_test.test_coil(link.machine, coil_test.test_names(link.machine).index(request["coil"])))
    return {}


def do_tune(link: "Responder", request: "Message") -> "Message":
    machine = link.machine
    link.require_no_game()
    if machine.is_under_mpf():
        raise Refusal("MPF is running")
    data = machine.saver.saved.data
    refuse(load("backbox.game.tuning").tune(machine, data, machine.coils.names.index(request["coil"]), request["ms"]))
    machine.screen.changed = True
    machine.saver.soon(_TRYING_MS)
    return {}


def do_walk(link: "Responder", request: "Message") -> "Message":
    if request["on"]:
        if request.get("end_game") and link.machine.game:
            link.machine.game.abandon()
        if link.machine.is_under_mpf():
            raise Refusal("MPF is running")
        link.require_no_game()
        link.armed.stop()
        link.walk.start(_WALK_MS)
    elif link.machine.switches.muted:
        link.machine.saver.soon()  # what the walk has shown of the contacts
    load("backbox.game.walking").set_walking(link.machine, bool(request["on"]))
    return {}


def do_clear(link: "Responder", request: "Message") -> "Message":
    refuse(load("backbox.game.fault_clearing").clear(link.machine, request["code"], request["device"]))
    return {}
