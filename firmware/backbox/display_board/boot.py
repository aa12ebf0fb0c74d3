"""From power-on to drawing, and from any way out of it to dark panels."""

import json

from backbox.board.carrier import is_main_board
from backbox.display_board.layout import ART_FILE, MOST_UNIT_CYCLES, SETTINGS_FILE, SETTINGS_VERSION
from backbox.display_board.panels import Panels
from backbox.display_board.watchdog import Watchdog, stop_watchdog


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
        # Only now, since loading the renderer leaves a Pico no block that is large enough for the panels.
        from backbox.display_board.main_loop import MainLoop

        MainLoop(art, panels).run(Watchdog(panels))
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
