"""The board at work: the sampler, the interrupts, and the main loop around the machine."""

import gc
from time import ticks_diff, ticks_ms

from machine import WDT, Timer
from micropython import kbd_intr

from backbox import tables
from backbox.board import interrupts, last_words
from backbox.board.outputs import Outputs
from backbox.board.sampler import Sampler
from backbox.board.usb import UsbLink
from backbox.devices.screen import in_words
from backbox.game.machine import Machine
from backbox.game.saved import FOLDER, Saved
from backbox.link.responder import Responder
from backbox.reflex import reasons
from backbox.reflex.control import Reflex
from backbox.reflex.header import CLOCK_MASK, NOW, SHUTDOWN
from backbox.viper import const

_WATCHDOG_MS = const(1500)
_WAKE_MS = const(50)  # the main loop wakes this often even if the reflex has died
_LONGEST_SLEEP_SCANS = const(20)
_DRAWING_SLEEP_SCANS = const(4)  # one transfer to the display
_EVENTS_PER_PASS = const(64)  # so that a backlog of events does not look like a hung main loop
_REFLEX_SILENCE_MS = const(20)
_RESTART_NOTICE_MS = const(30_000)
_LAST_DRAWING_MS = const(300)


class MainLoop:
    def __init__(self, table: "tables.Compiled", outputs: Outputs, reflex: Reflex) -> None:
        self._outputs = outputs
        self.reflex = reflex
        self.sampler = Sampler(table, self.reflex)
        self.machine = Machine(table, self.reflex, Saved(FOLDER))
        self._leds = self._lcd = None
        pins = table["board"]
        if self.machine.lights.names:
            from backbox.board.leds import Leds

            self._leds = Leds(pins["leds"], self.machine.lights)
        if table["display"]:
            from backbox.board.lcd import Lcd

            self._lcd = Lcd(pins["display_sda"], pins["display_scl"], table["display"]["address"], self.machine.screen)
        lisy = None
        if table["mode"] == "lisy":
            from backbox.link.lisy import Lisy

            lisy = Lisy(self.machine, table)
        self._link = UsbLink(Responder(self.machine, last_words.last_run()), lisy)
        self._waker = Timer(-1, period=_WAKE_MS, callback=lambda _: None)
        gc.collect()
        self.sampler.start()
        self.machine.start(_load_rules if table["game"] and table["game"]["rules"] else None)
        if last_words.last_run() not in (None, "interrupted", "soft_reset", "bad_table"):
            self.machine.screen.message(in_words(str(last_words.last_run())), _RESTART_NOTICE_MS)
        gc.threshold(-1)  # loading is over, and even the frames of calls would count towards it
        interrupts.attach(table, self.reflex, self.sampler, outputs.chain_enable_bit)

    def loop(self) -> None:
        """Never returns. After a shutdown it goes on with the coils off, so that faults can still be read."""
        machine, memory, bus = self.machine, self.reflex.memory, self.machine.bus
        state, silent, sleep = interrupts.state, interrupts.SILENT_SCANS, interrupts.sleep
        leds, lcd, link = self._leds, self._lcd, self._link
        kbd_intr(-1)  # the link decides what is a Ctrl-C
        watchdog = WDT(timeout=_WATCHDOG_MS)
        scan, scan_seen_ms = -1, ticks_ms()
        while True:
            now_ms = ticks_ms()
            if memory[NOW] != scan:
                scan, scan_seen_ms = memory[NOW], now_ms
            elif ticks_diff(now_ms, scan_seen_ms) > _REFLEX_SILENCE_MS:
                self.reflex.shut_down(reasons.REFLEX_DIED)
            if memory[SHUTDOWN]:
                self._outputs.cut()  # before the machine saves, which stops the interrupts
                last_words.record(memory[SHUTDOWN])
            state[silent] = 0
            watchdog.feed()
            machine.poll(_EVENTS_PER_PASS)
            link_is_busy = link.service()
            if leds and leds.service():
                continue  # that is work enough for one pass
            most_scans = _DRAWING_SLEEP_SCANS if lcd and lcd.service() else _LONGEST_SLEEP_SCANS
            if not (link_is_busy or (memory[SHUTDOWN] and most_scans == _DRAWING_SLEEP_SCANS)):  # scans may have died
                sleep(min((bus.next_due - bus.now) & CLOCK_MASK, most_scans))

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
            lcd, start_ms = self._lcd, ticks_ms()
            while lcd and not lcd.is_up_to_date() and ticks_diff(ticks_ms(), start_ms) < _LAST_DRAWING_MS:
                lcd.service()


def _load_rules():
    return __import__("rules").setup
