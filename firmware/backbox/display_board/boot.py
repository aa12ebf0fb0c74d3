"""From power-on to drawing, and from any way out of it to dark panels."""

import json
from time import sleep_ms, ticks_diff, ticks_ms

from backbox.board.carrier import is_main_board
from backbox.display_board.inbox import Inbox
from backbox.display_board.layout import ART_FILE, MOST_UNIT_CYCLES, SETTINGS_FILE, SETTINGS_VERSION
from backbox.display_board.panels import Panels
from backbox.display_board.watchdog import Watchdog, stop_watchdog
from backbox.dmd.receiver import Receiver
from backbox.dmd.scene import Scene
from backbox.viper import const

_DRAW_MS = const(8)  # between two looks at an animation. A slot that arrives is drawn at once.


def run() -> None:
    stop_watchdog()  # it outlives a soft reset
    if is_main_board():
        print("Backbox: this is display firmware, on the main board, whose pins work coils. No pin is driven.")
        return
    try:
        settings, art = _settings(), open(ART_FILE, "rb")  # noqa: SIM115  it is read for as long as the board runs
    except (OSError, ValueError, KeyError, TypeError) as error:
        print("Backbox: the display stays dark. Its files are not whole (%r). Run `backbox flash --display`." % error)
        return
    panels = Panels(*settings)
    try:
        panels.start()
        watchdog = Watchdog(panels)
        _Display(Scene(art), panels).loop(watchdog)
    except KeyboardInterrupt:
        stop_watchdog()  # after a crash it is left on, and restarts the board
    finally:
        panels.stop()
        print("Backbox: the display is dark.")


def _settings() -> "tuple[int, str]":
    with open(SETTINGS_FILE) as file:
        settings = json.load(file)
    if settings["version"] != SETTINGS_VERSION or not 1 <= settings["unit_cycles"] <= MOST_UNIT_CYCLES:
        raise ValueError(SETTINGS_FILE)
    return settings["unit_cycles"], settings["colour_order"]


class _Display:
    def __init__(self, scene: Scene, panels: Panels) -> None:
        self._scene, self._panels = scene, panels
        self._has_news = True

    def _put(self, slot: int, data: bytes) -> None:
        self._scene.put(slot, data, ticks_ms())  # type: ignore[arg-type]
        self._has_news = True

    def loop(self, watchdog: Watchdog) -> None:
        scene, drawn_ms = self._scene, ticks_ms()
        inbox = Inbox(Receiver(scene.art.checksum, self._put))
        try:
            while True:
                watchdog.feed()
                inbox.deliver()
                now_ms = ticks_ms()
                if self._has_news or ticks_diff(now_ms, drawn_ms) >= _DRAW_MS:
                    self._has_news, drawn_ms = False, now_ms
                    if scene.draw(now_ms):  # type: ignore[arg-type]
                        self._panels.show(scene.dots)
                else:
                    sleep_ms(1)
        finally:
            inbox.close()
