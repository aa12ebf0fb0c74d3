"""Answers the host's requests. docs/link.md lists them."""

from backbox.devices.bus import Timer
from backbox.json_pieces import pieces
from backbox.link import frames
from backbox.loading import load
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, NOW, SHUTDOWN
from backbox.reflex.reasons import NAMES
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from backbox.devices.balls import Balls
    from backbox.game.game import Game
    from backbox.game.machine import Machine
    from backbox.link.frames import Message

LONGEST_REQUEST = const(1024)
MACHINE_FILE = "machine.json"
_MOST_ENTRIES = const(64)
_RING_MARGIN = const(64)  # entries that the reflex may write while an answer is being made
_CHUNK = const(512)
_ARMED_MS = const(2000)
_WALK_MS = const(600_000)  # long, since hands may be in the machine when the host goes
_BACKUP_PART = const(240)
_MOST_RESTORE_PARTS = const(80)
_TRANSFER_MS = const(30_000)  # after which the heap gets back what a host that has gone was sending or fetching
_TRYING_MS = const(2000)  # a save blocks the coils, so it waits while a tuned pulse is being tried
_FOR_A_REPLAY = ("credits", "coins", "settings", "high_scores", "seed", "pulse_us")


class Refusal(Exception):
    pass


def _testing() -> "Any":
    return load("backbox.game.testing")


def _tuning() -> "Any":
    return load("backbox.game.tuning")


def _account_of(balls: "Balls") -> "Message":
    """The host puts it into words."""
    return {
        "loose": balls.on_playfield,
        "installed": balls.installed,
        "wanted": balls.wanted,
        "short": balls.live < balls.wanted,
        "paused": balls.paused,
        "searching": bool(balls.searcher.round),
        "trough": balls.trough.name,
        "devices": [
            [each.name, each.kind, each.target and each.target.name, each.room, int(each.manual)]
            + [each.count, each.locked, each.held, int(each.ejecting)]
            + [int(timer.running) for timer in (each.flight, each.hold, each.counter.timer)]
            + [int(each.broken)]
            for each in balls.devices
        ],
    }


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


class Responder:
    _measurements: "Any" = None

    def __init__(self, machine: "Machine", last_shutdown: "str | None" = None) -> None:
        self._machine = machine
        self._m = machine.reflex.memory
        self._last_shutdown = last_shutdown
        self._greeted = False  # a host that finds this unset knows that the board has restarted
        self._armed = Timer(machine.bus, bool)
        self._walk = Timer(machine.bus, lambda: _testing().set_walking(machine, False))
        self._trying = Timer(machine.bus, machine.saver.soon)
        self._tests: list[Any] = []  # the one that is on
        self._transfer = Timer(machine.bus, self._end_transfer)
        self._end_transfer()

    def _end_transfer(self) -> None:
        self._backup: Iterator[str] | None = None
        self._part_at, self._part = 0, ""  # its latest, in case the host asks again
        self._restoring: Message = {}
        self._restored_parts = 0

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
            self._end_transfer()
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

    def _game(self) -> "Game":
        if not self._machine.game:
            raise Refusal("the machine has no [game], so it keeps no saved data")
        return self._machine.game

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
        machine, game, sounds = self._machine, self._machine.game, self._machine.sounds
        modes = game.rules.modes if game else []
        return {
            "now": self._m[NOW],
            "active": [at for at, active in enumerate(machine.switches.active) if active],
            "coils_on": [at for at in range(len(machine.coils.names)) if machine.reflex.is_driven(at)],
            "hits": list(machine.switches.hits),
            "faults": [[row.code, row.device, row.scan, row.count, row.detail] for row in machine.bus.faults],
            "lines": machine.screen.lines(),
            "scores": game.play.scores() if game else [machine.tally.points],
            "ball": game.play.ball if game else 0,
            "blocked": machine.reflex.is_blocked(),
            "why_blocked": _why_blocked(machine),
            "walking": machine.switches.muted,
            "audits": game.saved.data["audits"] if game else {},
            "lifetime_hits": game.records.lifetime_hits() if game else list(machine.switches.hits),
            "serial": game.saved.data["serial"] if game else 0,
            "shutdown": NAMES[self._m[SHUTDOWN]],
            "last_shutdown": self._last_shutdown,
            "pulses": machine.coils.pulse_scans,
            "balls": machine.balls and _account_of(machine.balls),
            "modes": [[mode.name, mode.priority, mode.left_ms] for mode in modes if mode.running],
            "segments": machine.segments and machine.segments.texts(),
            "sounds": sounds and [sounds.music, sounds.duck_db] + [row[0] for row in sounds.effects],
            "test": [test.what for test in self._tests],
        }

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
        """Each part is made as it is asked for, since the whole could hold the main loop up until it shut down.

        All but the switches' counts is as it was at the first request.
        """
        at = request["at"]
        if not at:
            self._end_transfer()
            whole = self._game().saver.whole()
            copy = {key: value.copy() if isinstance(value, (dict, list)) else value for key, value in whole.items()}
            self._backup = frames.in_blocks(pieces(copy), _BACKUP_PART, "")
        if self._backup and at == self._part_at + len(self._part):
            self._part_at, self._part = at, next(self._backup, "")
        _refuse("" if self._backup and at == self._part_at else "the backup was broken off")
        self._transfer.start(_TRANSFER_MS)
        return {"part": self._part}

    def do_restore(self, request: "Message") -> "Message":
        """Numbered parts, each of which is added to the dict or list at its `path`. The last has no `data`."""
        self._require_no_game()
        game, number, path = self._game(), request["number"], request["path"]
        _refuse("a player is entering initials" if game.menu and game.menu.IS_PLAY else "")
        if not number:
            self._end_transfer()
        elif number == self._restored_parts - 1:
            return {}  # its answer was lost
        if number != self._restored_parts or number > _MOST_RESTORE_PARTS:
            raise Refusal("the data is out of order, or too long")
        self._transfer.start(_TRANSFER_MS)
        if "data" in request:
            target: Any = self._restoring
            for key in path:
                target = target[key]
            (target.extend if isinstance(target, list) else target.update)(request["data"])
        else:
            _refuse("" if number else "there is no data")
            self._restore(game)
        self._restored_parts += 1
        return {}

    def _restore(self, game: "Game") -> None:
        from backbox.game.saved import blank

        data = blank()
        data.update(self._restoring)
        self._restoring = {}
        data["serial"] = game.saved.data["serial"]
        game.records.take(data)
        if "pulse_us" in data or "pulse_us" in game.saved.data:
            _tuning().take(self._machine, data)
        game.saved.data = data
        game.saver.soon()
        if not game.menu:
            game.attract()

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
        testing = _testing()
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
            _refuse(_testing().OutputTest(self._machine, self._armed, self._tests).begin(request["of"], request["at"]))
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
        _testing().set_walking(self._machine, bool(request["on"]))
        return {}

    def do_clear(self, request: "Message") -> "Message":
        _refuse(_testing().clear_fault(self._machine, request["code"], request["device"]))
        return {}
