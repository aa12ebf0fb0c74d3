"""Answers the host's requests.

docs/internals/link.md lists them, and those that are not here are in service_requests.py.
"""

from backbox.core.bus import Timer
from backbox.link import frames
from backbox.loading import load
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, NOW, RAW_LOG
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from backbox.game.machine import Machine
    from backbox.link.frames import Message

LONGEST_REQUEST = const(1024)
_MOST_ENTRIES = const(64)
_ARMED_MS = const(2000)


class Refusal(Exception):
    pass


def why_blocked(machine: "Machine") -> str:
    if not machine.reflex.is_blocked():
        return ""
    if machine.reflex.is_shut_down():
        return "coils are off: the machine has shut down"
    if machine.switches.muted:
        return "coils are off: a walk is on"
    if machine.door_is_open():
        return "coils are off: the door is open"
    return "coils are off: it is waiting for MPF, saving, or testing a driver"


def refuse(why: str) -> None:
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
        self.machine = machine
        self._m = machine.reflex.memory
        self._last_shutdown = last_shutdown
        self._greeted = False  # a host that finds this unset knows that the board has restarted
        self.armed = machine.saver.armed = Timer(machine.bus, bool)
        self.walk = Timer(machine.bus, lambda: load("backbox.game.walking").set_walking(machine, False))
        self.tests: list[Any] = []  # the one that is on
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
            name = "do_" + request["do"]
            if hasattr(self, name):
                answer = getattr(self, name)(request)
            else:
                answer = getattr(self._load("backbox.link.service_requests"), name)(self, request)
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

    def require_no_game(self) -> None:
        if self.machine.game and self.machine.game.play.ball:
            raise Refusal("a game is on")

    def do_hello(self, _: "Message") -> "Message":
        self._greeted = True
        return self._load("backbox.link.greeting").hello(self.machine)  # type: ignore[no-any-return]

    def do_machine(self, request: "Message") -> "Message":
        return {"part": self._load("backbox.link.greeting").machine_file_part(request["at"])}

    def do_edges(self, request: "Message") -> "Message":
        now, serial = self._m[NOW], raw_log.serial(self._m)
        waiting = (serial - request["since"]) & CLOCK_MASK
        if not self._greeted:
            return {"restarted": True}
        if waiting <= raw_log.ENTRIES:
            count = min(waiting, _MOST_ENTRIES)
            entries = raw_log.entries(self._m, request["since"], count, self._m[RAW_LOG])
            if (raw_log.serial(self._m) - request["since"]) & CLOCK_MASK <= raw_log.ENTRIES:  # none overwritten since
                return {"now": now, "entries": entries, "more": waiting > count}
        return {"dropped": waiting, "now": now, "serial": serial, "levels": raw_log.levels(self._m)}

    def do_state(self, _: "Message") -> "Message":
        answer: Message = self._load("backbox.link.state").state_of(self.machine)
        answer["why_blocked"] = why_blocked(self.machine)
        answer["last_shutdown"] = self._last_shutdown
        answer["test"] = [test.what for test in self.tests]
        return answer

    def do_wear(self, _: "Message") -> "Message":
        return {"records": self.machine.saver.wear and list(self.machine.saver.wear.records)}

    def do_backup(self, request: "Message") -> "Message":
        return {"part": self._load("backbox.link.transfers").back_up(self.machine, self._transfer, request["at"])}

    def do_restore(self, request: "Message") -> "Message":
        self.require_no_game()
        self._load("backbox.link.transfers").restore(self.machine, self._transfer, request)
        return {}

    def do_operator(self, request: "Message") -> "Message":
        refuse("" if self.machine.game else "it runs no game of its own, so it has no audits or settings")
        alters = "clear" in request or "name" in request
        module = self._load("backbox.link.operator_changes") if alters else self._load("backbox.link.bookkeeping")
        return module.answer(self, request)  # type: ignore[no-any-return]

    def do_arm(self, _: "Message") -> "Message":
        self.require_no_game()
        refuse(why_blocked(self.machine))
        self.armed.start(_ARMED_MS)
        return {}

    def do_disarm(self, _: "Message") -> "Message":
        self.armed.stop()
        return {}

    def do_measurements(self, request: "Message") -> "Message":
        if not self._measurements:
            self._measurements = self._load("backbox.link.service_requests").keep_measurements(self)
        return self._measurements.answer(request)  # type: ignore[no-any-return]

    def do_test(self, request: "Message") -> "Message":
        for test in self.tests:
            (test.keep if "keep" in request and "of" not in request else test.end)()
        if "of" in request:
            self._load("backbox.link.service_requests").begin_test(self, request)
        return {}
