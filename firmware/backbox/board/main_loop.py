"""The board at work: the sampler, the interrupts, and the main loop around the machine."""

import gc
import sys
from time import ticks_diff, ticks_ms

from machine import WDT, Timer
from micropython import kbd_intr

from backbox import tables
from backbox.board import interrupts, shutdown_reason
from backbox.board.journal_flash import JournalFlash
from backbox.board.outputs import Outputs
from backbox.board.reserve import Reserve
from backbox.board.sampler import Sampler
from backbox.board.usb import UsbLink
from backbox.core.names import put_back
from backbox.core.screen import in_words
from backbox.game.machine import Machine
from backbox.game.saved import FOLDER, Saved
from backbox.link.black_box import black_box
from backbox.loading import boot_only, load
from backbox.reflex import reasons
from backbox.reflex.control import Reflex
from backbox.reflex.header import CLOCK_MASK, EVENT_HEAD, EVENT_TAIL, NOW, SHUTDOWN
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.link.responder import Responder

_WATCHDOG_MS = const(1500)
_WAKE_MS = const(50)  # the main loop wakes this often even if the reflex has died
_LONGEST_SLEEP_SCANS = const(20)
_REFLEX_SILENCE_MS = const(20)
_RESTART_NOTICE_MS = const(30_000)
_LAST_DRAWING_MS = const(300)


class MainLoop:
    @boot_only
    def __init__(self, table: "tables.Compiled", outputs: Outputs, reflex: Reflex) -> None:
        self._outputs = outputs
        self.reflex = reflex
        self.sampler = Sampler(table, self.reflex)
        saved = Saved(table.get("saved_in", FOLDER))  # type: ignore[arg-type]
        if saved.journal:
            JournalFlash(saved.journal, reflex.memory)
        put_back(table)
        self.machine = Machine(table, self.reflex, saved)
        built = [load("backbox.board.drivers." + name).build(table, self.machine) for name in table["board"]["drivers"]]
        self._drivers = [driver for driver in built if driver]
        lisy = None
        if table["mode"] == "lisy":
            from backbox.link.lisy import Lisy

            lisy = Lisy(self.machine, table)
        black_box(self.machine)
        self._link = UsbLink(self._responder, lisy, self.machine.game)
        self._waker = Timer(-1, period=_WAKE_MS, callback=id)  # type: ignore[arg-type]  # a built-in needs no stack
        self._has_rules = bool(table["game"] and table["game"]["rules"])
        interrupts.attach(table, self.reflex, self.sampler, outputs.chain_enable_bit)

    @boot_only
    def start(self) -> None:
        gc.collect()
        self.sampler.start()
        self.machine.start(_load_rules if self._has_rules else None)
        if shutdown_reason.last_run() not in (None, "interrupted", "soft_reset", "bad_table"):
            self.machine.screen.message(in_words(str(shutdown_reason.last_run())), _RESTART_NOTICE_MS)
        gc.threshold(-1)  # loading is over, and even the frames of calls would count towards it
        self._reserve = Reserve()

    def _responder(self) -> "Responder":
        from backbox.link.responder import Responder

        return Responder(self.machine, shutdown_reason.last_run())

    def loop(self) -> None:
        """Never returns. After a shutdown it goes on with the coils off, so that faults can still be read."""
        machine, memory, bus = self.machine, self.reflex.memory, self.machine.bus
        state, sleep = interrupts.state, interrupts.sleep
        drivers, link, reserve = self._drivers, self._link, self._reserve
        look = machine.saver.wear.look if machine.saver.wear else bool
        reserve.keep()  # which is slow, so the first time it comes before the coils are live
        interrupts.start(self.sampler)
        kbd_intr(-1)  # the link decides what is a Ctrl-C
        watchdog = WDT(timeout=_WATCHDOG_MS)
        machine.saver.saved.keep_alive = watchdog.feed
        scan, scan_seen_ms = -1, ticks_ms()
        while True:
            now_ms = ticks_ms()
            if memory[NOW] != scan:
                scan, scan_seen_ms = memory[NOW], now_ms
            elif ticks_diff(now_ms, scan_seen_ms) > _REFLEX_SILENCE_MS:
                self.reflex.shut_down(reasons.REFLEX_DIED)
            if memory[SHUTDOWN]:
                self._outputs.cut()  # before the machine saves, which stops the interrupts
                shutdown_reason.record(memory[SHUTDOWN])
            state[interrupts.SILENT_SCANS] = 0
            watchdog.feed()
            reserve.keep()
            machine.poll()
            most_scans = 0 if link.service() else _LONGEST_SLEEP_SCANS
            for driver in drivers:
                scans = driver.service()
                if scans < most_scans:
                    most_scans = 0 if memory[SHUTDOWN] else scans  # the scans may have died
                if not scans:
                    break
            if most_scans and memory[EVENT_TAIL] == memory[EVENT_HEAD] and not look():
                wait = ((bus.next_due - bus.now) & CLOCK_MASK) - ((memory[NOW] - bus.now) & CLOCK_MASK)
                sleep(wait if wait < most_scans else most_scans)

    def stop(self) -> None:
        interrupts.detach(self.sampler)
        self._waker.deinit()

    def wind_up(self, reason: int) -> None:
        """Once the main loop has ended and the outputs are cut: ends the game, saves, and draws the reason."""
        self.reflex.shut_down(reason)
        try:
            gc.collect()
            self.machine.wind_up()
        finally:
            start_ms = ticks_ms()
            for driver in self._drivers:
                while not driver.is_up_to_date() and ticks_diff(ticks_ms(), start_ms) < _LAST_DRAWING_MS:
                    driver.service()


@boot_only
def _load_rules():
    sys.path.insert(0, "rules.d")  # where the modules beside the rules are
    return __import__("rules").setup
