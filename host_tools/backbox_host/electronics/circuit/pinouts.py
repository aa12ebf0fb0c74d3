"""Physical pin numbers: the Pico's header, the 16-pin packages of the logic chips, and an LED panel's plug."""

from backbox.display_board import layout

_LEFT = "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15"
_RIGHT = "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
PICO = dict(enumerate(f"{_LEFT} {_RIGHT}".split(), 1))

INPUTS_165 = (11, 12, 13, 14, 3, 4, 5, 6)  # D0 to D7
OUTPUTS_595 = (15, 1, 2, 3, 4, 5, 6, 7)  # QA to QH
OUTPUTS_238 = (15, 14, 13, 12, 11, 10, 9, 7)  # Y0 to Y7
GROUND_165 = 8
FIRST_LAMP_CHIP_NUMBER = 41

HUB75 = dict(
    enumerate(("R1", "G1", "B1", "GND", "R2", "G2", "B2", "E", "A", "B", "C", "D", "CLK", "LAT", "/OE", "GND"), 1)
)
# The display board's GPIO numbers.
PANEL_PINS = {name: layout.COLOUR_PIN + at for at, name in enumerate(("R1", "G1", "B1", "R2", "G2", "B2"))}
PANEL_PINS |= {name: layout.ADDRESS_PIN + at for at, name in enumerate("ABCD")}
PANEL_PINS |= {"CLK": layout.CLOCK_PIN, "LAT": layout.LATCH_PIN, "/OE": layout.DARK_PIN}
DMD_BUS_PINS = {"SDA": layout.SDA_PIN, "SCL": layout.SCL_PIN}


def pico_pin(gpio: int) -> int:
    return next(pin for pin, signal in PICO.items() if signal == f"GP{gpio}")
