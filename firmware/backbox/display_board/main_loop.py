"""Hands the game's slots to the renderer, and its frames to the panels."""

import gc
from time import sleep_ms, ticks_diff, ticks_ms

from backbox.display_board.inbox import Inbox
from backbox.display_board.panels import Panels
from backbox.display_board.watchdog import Watchdog
from backbox.dmd import slots
from backbox.dmd.receiver import Receiver
from backbox.dmd.scene import MISMATCH, NO_GAME, Scene
from backbox.viper import const

_DRAW_MS = const(4)  # between two looks at an animation. A slot that arrives is drawn at once.
_SILENCE_MS = const(3000)  # the game reads the status a few times a second


class MainLoop:
    def __init__(self, art: object, panels: Panels) -> None:
        self._scene, self._panels = Scene(art), panels
        self._has_news = True
        self._has_slots = self._was_read = self._is_out_of_order = False

    def _put(self, slot: int, data: bytes) -> None:
        self._scene.notice(None)
        self._scene.put(slot, data, ticks_ms())  # type: ignore[arg-type]
        self._has_news = self._has_slots = True
        if slot == slots.PAGE:
            self._is_out_of_order = slots.fields(data)[:1] == [slots.OUT_OF_ORDER]

    def _judge_the_game(self, is_read: bool) -> None:
        """A game that has stopped is silent, but its reason must stay up. One of another version only ever reads."""
        if is_read:
            self._scene.notice(MISMATCH if self._was_read and not self._has_slots else None)
        elif not self._is_out_of_order:
            self._scene.notice(NO_GAME)
        self._was_read = is_read

    def run(self, watchdog: Watchdog) -> None:
        gc.threshold(-1)  # a collection delays a frame, so have as few as possible
        scene = self._scene
        drawn_ms = judged_ms = ticks_ms()
        inbox = Inbox(Receiver(scene.art.checksum, self._put))
        try:
            while True:
                watchdog.feed()
                inbox.deliver()
                now_ms = ticks_ms()
                if ticks_diff(now_ms, judged_ms) >= _SILENCE_MS:
                    self._judge_the_game(inbox.is_read)
                    inbox.is_read, judged_ms = False, now_ms
                if self._has_news or ticks_diff(now_ms, drawn_ms) >= _DRAW_MS:
                    self._has_news, drawn_ms = False, now_ms
                    if scene.draw(now_ms):  # type: ignore[arg-type]
                        self._panels.show(scene.dots)
                else:
                    sleep_ms(1)
        finally:
            inbox.close()
