"""A running board, as the tools see it."""

import json
import time
from typing import Any, Self

from backbox.coils.supply import POWER_UP_MS
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox_host.board.firmware_stamp import unstamped
from backbox_host.board.link.ball_locations import ball_locations
from backbox_host.board.link.bookkeeping import Bookkeeping
from backbox_host.board.link.channel import Channel, Message, OtherMachine, Refused, ask_for_text
from backbox_host.board.link.health import Health, ranked
from backbox_host.board.link.output_tests import output_tests
from backbox_host.board.link.raw_edges import RawEdges
from backbox_host.board.link.restoring import in_parts, with_wear_listed
from backbox_host.board.link.sensing import Sensing
from backbox_host.board.link.simulator import Simulator
from backbox_host.common.errors import BackboxError
from backbox_host.common.saved_data import TRACE_COMMENT
from backbox_host.common.trace_comments import AT_REST, MID_GAME, RECORDED, UNSETTLED
from backbox_host.machine.devices import device_states
from backbox_host.machine.reader import machine_from_document
from backbox_host.simulation.fault_messages import describe
from backbox_host.traces.edges import RawEdge

CABINET = "cabinet:"  # and then a side: a simulated flipper button that is no switch of the machine's
_SAVE_WAIT_S = 60
_OF_A_MODE = ("name", "priority", "left_ms")
_PASSED_ON = (
    "lines",
    "scores",
    "ball",
    "audits",
    "positions",
    "walking",
    "blocked",
    "why_blocked",
    "shutdown",
    "last_shutdown",
)


class Board:
    """An `EdgeSource` that polls, and so loses nothing to a damaged frame. It is not thread-safe."""

    def __init__(self, port: str | None = None) -> None:
        self._channel = Channel(port)
        try:
            self._document = ask_for_text(self._channel, "machine")
            port = self._channel.port
            self.machine = machine_from_document(unstamped(self._document, port), f"the board on {port}")
            self._hello = hello = self._channel.ask("hello")
        except BaseException:
            self._channel.close()
            raise
        self.is_simulator: bool = hello.get("simulator", False)
        self.simulator = Simulator(self._channel)
        self.dropped = self.restarts = 0  # a restart counts as one edge dropped too
        self._raw = RawEdges(self.machine, hello["now"])
        self.sensing = Sensing(self._channel, self.machine, self._raw) if self.machine.board.current_sense else None
        self.bookkeeping = Bookkeeping(self._channel, self.machine)
        self._serial: int = hello["serial"]
        self._pending = list(self._raw.levels(hello["levels"], 0))
        self._heard_s = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.close()

    @property
    def now_us(self) -> int:
        return self._raw.now_us

    def comments(self) -> list[str]:
        lines = [f"{RECORDED}{self.machine.name}."]
        if self._hello.get("in_game"):
            lines.append(MID_GAME)
        else:
            lines.append(AT_REST if self._hello["at_rest"] else UNSETTLED)
        if "saved" in self._hello:
            lines.append(TRACE_COMMENT + json.dumps(self._hello["saved"]))
        return lines

    def edges(self) -> list[RawEdge]:
        raw, more = self._raw, True
        while more and len(self._pending) < 10_000:
            answer = self._channel.ask("edges", since=self._serial)
            if answer.get("restarted"):
                if ask_for_text(self._channel, "machine") != self._document:
                    raise OtherMachine
                answer = self._channel.ask("hello") | {"dropped": 1}  # how many is not known
                self.restarts += 1
                raw.scan = answer["now"]
                raw.now_us += round((time.monotonic() - self._heard_s) * 1000) * 1000
            self._heard_s = time.monotonic()
            if "dropped" in answer:
                self.dropped += answer["dropped"]
                self._serial = answer["serial"]
                raw.move_to(answer["now"])
                self._pending += raw.levels(answer["levels"], raw.now_us)
                break
            self._serial = (self._serial + len(answer["entries"]) // 2) & CLOCK_MASK
            self._pending += raw.entries(answer["entries"])
            if not (more := answer["more"]):
                raw.move_to(answer["now"])
        edges, self._pending = self._pending, []
        return edges

    def state(self) -> dict[str, Any]:
        state = self._channel.ask("state")
        switches, coils = list(self.machine.switches), list(self.machine.coils)
        modes = sorted(state["modes"], key=lambda row: -row[1])
        tests = [{"of": of, "name": output_tests(self.machine)[of][at]} for of, at in state["test"]]
        return {
            **{key: state[key] for key in _PASSED_ON},
            **{key: state[key] for key in ("dmd", "dmd_art") if self.machine.dmd},
            "player": state.get("player"),  # only a simulator has one
            "active": [switches[at] for at in state["active"]],
            "coils_on": [coils[at] for at in state["coils_on"]],
            "hits": dict(zip(switches, state["hits"], strict=True)),
            "lifetime_hits": dict(zip(switches, state["lifetime_hits"], strict=True)),
            "faults": [self._fault(*row) for row in state["faults"]],
            "tuned": {
                name: scans / SCANS_PER_MS
                for (name, coil), scans in zip(self.machine.coils.items(), state["pulses"], strict=True)
                if scans != int(coil.pulse_ms * SCANS_PER_MS)
            },
            "balls": ball_locations(state["balls"]),
            "modes": [dict(zip(_OF_A_MODE, row, strict=True)) for row in modes],
            "test": tests[0] if tests else None,
            **device_states(self.machine, state),
        }

    def _fault(self, code: str, device: str, scan: int, count: int, detail: str) -> Message:
        """One from before the link was opened is dated 0."""
        time_ms = max(0, self._raw.time_us(scan)) / 1000
        return {
            "code": code,
            "device": device,
            "time_ms": time_ms,
            "count": count,
            "message": describe(code, device, detail),
        }

    def wear(self) -> dict[str, Health] | None:
        """Each switch's health, with the worst first. None from a Pico that has no room for the record."""
        records = self._channel.ask("wear")["records"]
        return records and ranked(dict(zip(self.machine.switches, map(Health.of, records), strict=True)))

    def black_box(self) -> list[RawEdge]:
        copy: list[int] = []
        fault = None
        while (answer := self._channel.ask("black_box", at=len(copy)))["part"]:
            copy = copy + answer["part"] if fault in (None, answer["of"]) or not copy else []
            fault = answer["of"]
        if not copy:
            return []
        levels, entries = raw_log.unpack(copy)
        raw = RawEdges(self.machine, entries[0] if entries else 0)
        return [*raw.levels(levels, 0), *raw.entries(entries)]

    def backup(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(ask_for_text(self._channel, "backup"))
        return data

    def restore(self, data: dict[str, Any]) -> None:
        """Returns once the board has written it."""
        parts, before = (
            [*in_parts(with_wear_listed(data, list(self.machine.switches))), {"path": []}],
            self._channel.ask("state")["serial"],
        )
        for number, part in enumerate(parts):
            self._channel.ask("restore", number=number, **part)
        deadline = time.monotonic() + _SAVE_WAIT_S
        while self._channel.ask("state")["serial"] == before:
            if time.monotonic() > deadline:
                raise BackboxError("The board took the data but has not saved it. Look at `backbox doctor --port`.")
            time.sleep(0.2)

    def arm(self) -> None:
        self._channel.ask("arm")

    def disarm(self) -> None:
        self._channel.ask("disarm")

    def pulse(self, coil: str) -> None:
        """It waits out the moment after a save, a walk or an open door in which the coils have no power yet."""
        try:
            self._channel.ask("pulse", tries=1, coil=coil)
        except Refused as refusal:
            if "coming back" not in str(refusal):
                raise
            time.sleep(POWER_UP_MS / 1000)
            self._channel.ask("pulse", tries=1, coil=coil)

    def tune(self, coil: str, ms: float | None) -> None:
        """Sets the coil's usual pulse. None goes back to the machine file's."""
        self._channel.ask("tune", coil=coil, ms=ms)

    def test(self, of: str, name: str) -> None:
        """Begins one of `output_tests`, in place of any other. It ends 2 s after this or the last `keep_testing`."""
        self._channel.ask("test", of=of, at=output_tests(self.machine)[of].index(name))

    def keep_testing(self) -> None:
        self._channel.ask("test", keep=True)

    def end_test(self) -> None:
        self._channel.ask("test")

    def walk(self, on: bool, end_game: bool = False) -> None:
        """While it is on, the board fires no coil and starts no game. It ends ten minutes after the last call."""
        self._channel.ask("walk", on=on, end_game=end_game)

    def clear(self, code: str, device: str) -> None:
        self._channel.ask("clear", code=code, device=device)

    def frame(self) -> dict[str, Any]:
        frame: dict[str, Any] = self._channel.ask("frame")["frame"]
        return frame

    def sound_files(self) -> list[str]:
        """A simulator's: the whole path of each sound's file, or "" for one that has none."""
        has_files = self._hello.get("sound_files")
        return [
            self._channel.ask("sound_file", sound=name)["file"] if has_files else "" for name in self.machine.sounds
        ]

    def press(self, switch: str, active: bool) -> None:
        if switch.startswith(CABINET):
            self._channel.ask("cabinet_button", side=switch.removeprefix(CABINET), active=active)
        else:
            self._channel.ask("press", switch=switch, active=active)

    def plunge(self, strength: float = 1) -> None:
        self._channel.ask("plunge", tries=1, strength=strength)
