"""LED strips, displays, relays and sound."""

from backbox_host.electronics.circuit.values.common import PICO, Device, Passive
from backbox_host.machine.keys.dmd import Dmd

STRIP = Device("WS2812B", "LED")
STRIP_SERIES = Passive(330, "Ω")
STRIP_RESERVOIR = Passive(1000e-6, "F", "10 V")
STRIP_FUSE = Device("", "5 A fuse")
LED_AMPS = 0.06
LEDS_A_FEED = 64
DISPLAY = Device("", "20x4 HD44780 with PCF8574 backpack")
SEGMENT_DRIVER = "HT16K33"

DISPLAY_BOARD = Device(PICO.number, "or Pico 2, or Interstate 75")
DISPLAY_BOARD_FUSE = Device("", "0.5 A slow fuse")
PANEL = Device("", "64x32 HUB75 LED panel, 1/16 scan")
PANELS = 2
_PANEL_FUSE_AMPS = (0.5, 1, 2, 3, 4, 5, 7.5, 10)
PANEL_WIRE = "18 AWG (0.75 mm²) wire or thicker"
PANEL_RIBBON = Device("", "16-way HUB75 ribbon")
PANEL_HEADER = Device("", "2x8 boxed header")
PANEL_BUFFER = Device("74AHCT245", "octal buffer")
PANEL_BUFFERS = 2
BLANKING_PULL_UP = Passive(10e3, "Ω")  # it must outdo the pad's own pull-down
QWST_LEAD = Device("", "Qw/ST lead with bare ends")
LONGEST_LEAD_CM = 100

FLIPPER_RELAY = Device("", "relay whose contact breaks the flippers' DC")
FLIPPER_FUSE = Device("", "5 A slow fuse")
LIGHT_RELAY = Device("", "relay for a string of lights, unless its driver takes the string itself")

SOUND_BOARDS = {"wav_trigger": Device("WAV Trigger", "sound board"), "dfplayer": Device("DFPlayer Mini", "sound board")}
SOUND_SUPPLY = Device("", "9 V 1 A supply")
SOUND_CARD = Device("", "microSD card")
SPEAKERS = {"wav_trigger": Device("", "powered speakers"), "dfplayer": Device("", "3 W speaker")}


def panel_supply(dmd: Dmd) -> Device:
    return Device("", f"5 V {dmd.supply_amps:g} A supply")


def panel_fuse(dmd: Dmd) -> Device:
    """Small enough for the supply to blow it. The brightness keeps a panel well under its share of the supply."""
    least = min(1.25 * dmd.panel_amps, dmd.supply_amps / PANELS)
    return Device("", f"{next(amps for amps in _PANEL_FUSE_AMPS if amps >= least):g} A slow fuse")
