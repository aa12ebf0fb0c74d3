"""Answers the host's requests. docs/link.md lists them."""

from backbox.devices.bus import Timer
from backbox.link import frames
from backbox.loading import load
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, NOW
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from backbox.game.machine import Machine
    from backbox.link.frames import Message

LONGEST_REQUEST = const(1024)
MACHINE_FILE = "machine.json"
_MOST_ENTRIES = const(64)
_RING_MARGIN = const(64)  # entries that the reflex may write while an answer is being made
_CHUNK = const(512)
_ARMED_MS = const(2000)
_WALK_MS = const(600_000)  # long, since hands may be in the machine when the host goes
_TRYING_MS = const(2000)  # a save blocks the coils, so it waits while a tuned pulse is being tried
_FOR_A_REPLAY = ("credits", "coins", "settings", "high_scores", "seed", "pulse_us")


class Refusal(Exception):
    pass


def _tuning() -> "Any":
    return load("backbox.game.tuning")


def _why_blocked(machine: "Machine") -> str:
    if not machine.reflex.is_blocked():
        return ""
    if machine.reflex.is_shut_down():
        return "coils are off: the machine has shut down"
    if machine.switches.muted:
        return "coils are off: a walk is on"
    if machine.door_is_open():
        return "coils are off: the door is open"
    return "coils are off: it is waiting for MPF, saving, or testing a driver"


def _refuse(why: str) -> None:
    if why:
        raise Refusal(why)


class Transfer:
    """A backup or a restore that is under way: see transfers.py."""

    def __init__(self, machine: "Machine") -> None:
        self.timer = Timer(machine.bus, self.end)
        self.end()

    def end(self) -> None:
        self.backup: Iterator[str] | None = None
        self.at, self.part = 0, ""  # its latest, in case the host asks again
        self.data: Message = {}  # being restored
        self.parts = 0


class Responder:
    _measurements: "Any" = None

    def __init__(self, machine: "Machine", last_shutdown: "str | None" = None) -> None:
        self._machine = machine
        self._m = machine.reflex.memory
        self._last_shutdown = last_shutdown
        self._greeted = False  # a host that finds this unset knows that the board has restarted
        self._armed = Timer(machine.bus, bool)
        self._walk = Timer(machine.bus, lambda: load("backbox.game.walking").set_walking(machine, False))
        self._trying = Timer(machine.bus, machine.saver.soon)
        self._tests: list[Any] = []  # the one that is on
        self._transfer = Transfer(machine)
        self._name, self._loaded = "", None

    def take(self, decoder: frames.Decoder, byte: int) -> "list[bytes] | None":
        """The answer's pieces, once `byte` completes a request. No request may end a game for want of memory."""
        request = None
        try:
            request = decoder.take(byte)
            return None if request is None else frames.in_pieces(self._answer(request))
        except frames.OtherVersion:
            refusal = "this firmware speaks version %d" % frames.VERSION
        except (MemoryError, RuntimeError):  # the second is JSON nested too deeply for the stack
            refusal = "it has too little free memory for that"
            self._transfer.end()
        try:
            return frames.in_pieces({"refused": refusal, "id": request.get("id")} if request else {"refused": refusal})
        except (MemoryError, RuntimeError):
            return None  # the host asks again

    def _answer(self, request: "Message") -> "Message":
        answer: Message
        try:
            answer = getattr(self, "do_" + request["do"])(request)
        except Refusal as refusal:
            answer = {"refused": str(refusal)}
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError) as error:
            answer = {"refused": "the request failed: %r" % (error,)}
        answer["id"] = request.get("id")
        return answer

    def _load(self, name: str) -> "Any":
        """It keeps only the latest, since a host sends many requests of one sort in a row."""
        if name != self._name:
            self._name, self._loaded = "", None
            self._loaded = load(name)
            self._name = name
        return self._loaded

    def _require_no_game(self) -> None:
        if self._machine.game and self._machine.game.play.ball:
            raise Refusal("a game is on")

    def do_hello(self, _: "Message") -> "Message":
        self._greeted = True
        game = self._machine.game
        # In this order, an edge that comes in between is given twice rather than never.
        answer: Message = {"now": self._m[NOW], "serial": raw_log.serial(self._m), "levels": raw_log.levels(self._m)}
        answer["at_rest"] = self._machine.is_at_rest()
        answer["restores_in_parts"] = True
        if game:
            answer["in_game"] = bool(game.play.ball or game.menu)
            answer["saved"] = {key: game.saved.data[key] for key in _FOR_A_REPLAY if key in game.saved.data}
        elif self._machine.coils.pulse_scans != self._machine.coils.stated_scans:
            answer["saved"] = {}
            _tuning().note(self._machine, answer["saved"])
        return answer

    def do_edges(self, request: "Message") -> "Message":
        now, serial = self._m[NOW], raw_log.serial(self._m)
        waiting = (serial - request["since"]) & CLOCK_MASK
        if not self._greeted:
            return {"restarted": True}
        if waiting > raw_log.ENTRIES - _RING_MARGIN:
            return {"dropped": waiting, "now": now, "serial": serial, "levels": raw_log.levels(self._m)}
        count = min(waiting, _MOST_ENTRIES)
        return {"now": now, "entries": raw_log.entries(self._m, request["since"], count), "more": waiting > count}

    def do_state(self, _: "Message") -> "Message":
        answer: Message = self._load("backbox.link.state").state_of(self._machine)
        answer["why_blocked"] = _why_blocked(self._machine)
        answer["last_shutdown"] = self._last_shutdown
        answer["test"] = [test.what for test in self._tests]
        return answer

    def do_machine(self, request: "Message") -> "Message":
        with open(MACHINE_FILE, "rb") as file:
            file.seek(request["at"])
            return {"part": file.read(_CHUNK).decode()}

    def do_black_box(self, request: "Message") -> "Message":
        """The raw log's table as it stood at the latest fault. `of` tells if a later fault has replaced it."""
        part = self._machine.saver.block[request["at"] : request["at"] + 2 * _MOST_ENTRIES]
        faults = self._machine.bus.faults_raised
        return {"part": part if faults else [], "of": faults}

    def do_backup(self, request: "Message") -> "Message":
        return {"part": self._load("backbox.link.transfers").back_up(self._machine, self._transfer, request["at"])}

    def do_restore(self, request: "Message") -> "Message":
        self._require_no_game()
        self._load("backbox.link.transfers").restore(self._machine, self._transfer, request)
        return {}

    def do_arm(self, _: "Message") -> "Message":
        self._require_no_game()
        _refuse(_why_blocked(self._machine))
        self._armed.start(_ARMED_MS)
        return {}

    def do_disarm(self, _: "Message") -> "Message":
        self._armed.stop()
        return {}

    def _require_armed(self) -> None:
        self._require_no_game()
        _refuse(_why_blocked(self._machine))
        if not self._armed.running:
            raise Refusal("coil tests are not armed")

    def _sensing(self) -> "Any":
        _refuse("" if self._machine.sensing else "the machine has no current sensing")
        return self._machine.sensing

    def do_measurements(self, request: "Message") -> "Message":
        if not self._measurements:
            self._measurements = load("backbox.link.measurements").Measurements(self._sensing())
        return self._measurements.answer(request)  # type: ignore[no-any-return]

    def do_measure(self, request: "Message") -> "Message":
        self._require_armed()
        names = self._machine.coils.names
        coils = [names.index(request["coil"])] if "coil" in request else range(len(names))
        _refuse(self._sensing().tested().begin(coils, lambda: self._armed.running))
        return {}

    def do_pulse(self, request: "Message") -> "Message":
        self._require_armed()
        testing = load("backbox.game.testing")
        _refuse(testing.test_coil(self._machine, testing.test_names(self._machine).index(request["coil"])))
        if self._trying.running:
            self._trying.start(_TRYING_MS)
        return {}

    def do_test(self, request: "Message") -> "Message":
        for test in self._tests:
            (test.keep if "keep" in request and "of" not in request else test.end)()
        if "of" in request:
            if self._machine.is_under_mpf():
                raise Refusal("MPF is running")
            if self._machine.game and self._machine.game.menu:  # so that the two never take room together
                raise Refusal("a game is on, or a menu is open")
            test = load("backbox.game.output_test").OutputTest(self._machine, self._armed, self._tests)
            _refuse(test.begin(request["of"], request["at"]))
        return {}

    def do_tune(self, request: "Message") -> "Message":
        machine = self._machine
        self._require_no_game()
        if machine.is_under_mpf():
            raise Refusal("MPF is running")
        data = machine.saver.saved.data
        _refuse(_tuning().tune(machine, data, machine.coils.names.index(request["coil"]), request["ms"]))
        machine.screen.changed = True
        self._trying.start(_TRYING_MS)
        return {}

    def do_walk(self, request: "Message") -> "Message":
        if request["on"]:
            if request.get("end_game") and self._machine.game:
                self._machine.game.abandon()
            if self._machine.is_under_mpf():
                raise Refusal("MPF is running")
            self._require_no_game()
            self._armed.stop()
            self._walk.start(_WALK_MS)
        load("backbox.game.walking").set_walking(self._machine, bool(request["on"]))
        return {}

    def do_clear(self, request: "Message") -> "Message":
        _refuse(load("backbox.game.clearing").clear_fault(self._machine, request["code"], request["device"]))
        return {}
