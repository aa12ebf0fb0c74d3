"""Each part's model and ratings, by the value that the board gives it.

The fuses' melting figures are Schurter's for its SPT 5x20, but for that of 2.5 A. All other figures are from memory
of the makers' datasheets, and are unconfirmed. The time constants are estimates for each package.
"""

from typing import NamedTuple

# How each package heats: shares of its final rise, each with its time constant in seconds.
CHIP = ((0.02, 1e-3), (0.13, 0.05), (0.85, 3))
WIREWOUND = ((0.03, 0.3), (0.97, 40))
SMALL = ((0.01, 1e-4), (0.09, 5e-3), (0.3, 0.2), (0.6, 10))
POWER_DIODE = ((0.001, 1e-4), (0.015, 5e-3), (0.2, 0.5), (0.784, 30))
TAB = ((0.005, 2e-4), (0.015, 5e-3), (0.18, 2), (0.8, 50))
CONTACT = ((1, 30),)

RESISTOR_WATTS = {"0402": 0.063, "0603": 0.1, "0805": 0.125, "1206": 0.25, "1210": 0.5, "2010": 0.75, "2512": 1}
RESISTOR_VOLTS = {"0402": 100, "0603": 150}  # for a moment. Larger ones take 300.
BURNS_THROUGH_AT = 10  # times its rated warmth. Until then a ruined resistor still conducts.
ARRAY_WATTS = 0.063
LINK_OHMS, LINK_AMPS = 0.02, 2
CERAMIC_VOLTS = 50  # unless its value says otherwise
CONTACT_AMPS = {"VH": 7, "XH": 3, "ribbon": 1, "screw": 17.5}
_SLOW_A2S = {1: 1.1, 1.6: 4.35, 2: 9.2, 2.5: 16.7, 3.15: 33.7, 4: 62.4, 5: 97.5, 6.3: 171, 8: 268, 10: 400, 12.5: 563}


class Fuse(NamedTuple):
    holds_amps: float  # for good
    melts_a2s: float
    ohms: float
    resettable_volts: float = 0


FUSES = {f"{amps} A slow fuse": Fuse(2.1 * amps, a2s, 0.07 / amps) for amps, a2s in _SLOW_A2S.items()} | {
    "3 A very fast fuse": Fuse(4.8, 1.65, 0.023),
    "0.2 A resettable fuse": Fuse(0.42, 0.6, 0.65, 24),
    "0.35 A resettable fuse": Fuse(0.75, 1.5, 0.3, 16),
    "1.1 A resettable fuse": Fuse(2.2, 12, 0.06, 16),
}
TRIPPED_OHMS = 40


class Diode(NamedTuple):
    volts: float  # in reverse: its rating, or where it starts to clamp
    watts: float
    ohms: float
    lags: tuple = SMALL
    junction: str = "is=1e-8 n=1.8"
    clamps: bool = False
    pins: tuple = ((2, 1),)  # anode and cathode of each diode in the package
    is_two_way: bool = False


class ShuntRegulator(NamedTuple):
    volts: float
    amps: float
    watts: float
    pins: tuple  # cathode, reference, anode


class Bipolar(NamedTuple):
    kind: str
    volts: float
    watts: float
    pins: tuple = (1, 2, 3)  # base, emitter, collector


class Regulator(NamedTuple):
    """It sinks nothing."""

    most_volts: float
    volts: float
    amps: float
    watts: float
    pins: tuple  # ground, input, output


class Mosfet(NamedTuple):
    volts: float
    gate_volts: float
    watts: float
    threshold: float  # the least, and negative for a P channel
    gain: float  # A/V²
    ohms: float
    gate_farads: float
    lags: tuple = TAB
    pins: tuple = (1, 2, 3)  # gate, drain, source


class Chip(NamedTuple):
    supply: int
    ground: int
    volts: float
    inputs: tuple
    outputs: dict  # for each pin: when it is high, and when it is driven. See models.py for the words.
    clamps_to_supply: bool = True
    pin_volts: float = 7  # if it does not
    threshold: float = 1.4
    pin_amps: float = 0.02
    far_ground: int = 0  # an isolator's outputs follow inputs on its other side
    is_open_collector: bool = False


_SCHOTTKY, _LED = "is=2e-7 n=1.05", "is=1e-18 n=2"
_POWER_SCHOTTKY = "is=1e-6 n=1.05"


def zener(volts, watts):
    return Diode(volts, watts, volts / 20 / watts, clamps=True)


def surge_clamp(starts_volts, pulse_volts, pulse_watts, is_two_way=False):
    """Its rated pulse lasts 1 ms."""
    watts, amps = {400: 1, 600: 1.3, 1500: 2, 3000: 2}[pulse_watts], pulse_watts / pulse_volts
    quick = watts / pulse_watts
    lags = (quick / 2, 1e-4), (3 * quick, 5e-3), (0.15, 1), (0.85 - 3.5 * quick, 40)
    return Diode(starts_volts, watts, (pulse_volts - starts_volts) / amps, lags, clamps=True, is_two_way=is_two_way)


_SOT_23 = 1, 3, 2
_OUTPUTS_595 = (15, 1, 2, 3, 4, 5, 6, 7)
_BUFFERS_125 = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))

DEVICES = {
    "1N5404": Diode(400, 5, 0.01, POWER_DIODE),
    "1N5819": Diode(40, 1.2, 0.1, POWER_DIODE, _POWER_SCHOTTKY),
    "BAT85": Diode(30, 0.3, 2.3, junction=_SCHOTTKY),
    "BAT54S": Diode(30, 0.25, 2.3, junction=_SCHOTTKY, pins=((1, 3), (3, 2))),
    "1N4742A": zener(12, 1),
    "1N4752A": zener(33, 1),
    "red LED": Diode(5, 0.06, 5, junction=_LED, clamps=True),
    "IRL540N": Mosfet(100, 16, 2.4, 1, 20, 0.035, 1.7e-9),
    "IRFB4410Z": Mosfet(100, 20, 2.4, 2, 50, 0.007, 4.8e-9),
    "IXTP76P10T": Mosfet(100, 15, 2.4, -2, 40, 0.021, 13.7e-9),
    "BSS138": Mosfet(50, 20, 0.36, 0.8, 0.5, 2, 25e-12, SMALL, _SOT_23),
    "BSS123": Mosfet(100, 20, 0.36, 0.8, 0.15, 4, 25e-12, SMALL, _SOT_23),
    "2N7002": Mosfet(60, 20, 0.35, 1, 0.2, 2, 30e-12, SMALL, _SOT_23),
    "AO3400A": Mosfet(30, 12, 1, 0.65, 12, 0.02, 630e-12, SMALL, _SOT_23),
    "AOD4185": Mosfet(40, 20, 2.5, -1.7, 30, 0.01, 2.5e-9),
    "AOD4184A": Mosfet(40, 20, 2.3, 1.7, 50, 0.005, 1.5e-9),
    "IRLR3110Z": Mosfet(100, 16, 2.5, 1, 40, 0.01, 4e-9),
    "IXTA76P10T": Mosfet(100, 15, 3, -2, 40, 0.021, 13.7e-9),
    "MMBT5551": Bipolar("npn", 160, 0.225),
    "1N4148W": Diode(75, 0.4, 0.7, junction="is=2.5e-9 n=1.75"),
    "SMAJ20CA": surge_clamp(23.3, 32.4, 400, is_two_way=True),
    "SMDJ54A": surge_clamp(63, 87.1, 3000),
    "SMBJ6.0CA": surge_clamp(6.4, 10.3, 600, is_two_way=True),
    "SMAJ5.0A": surge_clamp(6.7, 9.2, 400),
    "MM1Z12": zener(12, 0.5),
    "BZT52B5V1": zener(5.1, 0.41),
    "SS36": Diode(60, 1.5, 0.05, POWER_DIODE, _POWER_SCHOTTKY),
    "SS510B": Diode(100, 2, 0.03, POWER_DIODE, "is=1e-7 n=1.3"),
    "SK1010C": Diode(100, 2.5, 0.015, POWER_DIODE, "is=1e-7 n=1.3"),
    "BAV99": Diode(75, 0.25, 0.7, junction="is=2.5e-9 n=1.75", pins=((1, 3), (3, 2))),
    "AO3407A": Mosfet(30, 20, 1, -1.4, 6, 0.03, 520e-12, SMALL, _SOT_23),
    "MMBT3906": Bipolar("pnp", 40, 0.225),
    "TL431": ShuntRegulator(2.495, 0.15, 0.3, (1, 2, 3)),
    "PCA9536": Chip(8, 4, 6, (1, 2, 3, 5, 6, 7), {}, clamps_to_supply=False, pin_volts=6),
    "HT7550": Regulator(33, 5, 0.15, 0.5, (1, 2, 3)),
    "74HCS164": Chip(14, 7, 7, (1, 2, 8, 9), dict.fromkeys((3, 4, 5, 6, 10, 11, 12, 13), ("0", "1"))),
    "74HCT123": Chip(16, 8, 7, (1, 2, 3, 7, 9, 10, 11, 15), {13: ("0", "1"), 12: ("1", "1")}),
    "LM339": Chip(
        *(3, 12, 36, tuple(range(4, 12)), dict.fromkeys((1, 2, 13, 14), ("0", "0"))),
        clamps_to_supply=False,
        pin_volts=36,
        is_open_collector=True,
    ),
    "ISO7761": (
        Chip(1, 8, 6, (2, 3, 4, 5, 6), {7: ("high10", "1")}, pin_amps=0.015, far_ground=9),
        Chip(16, 9, 6, (10,), {17 - pin: (f"high{pin}", "1") for pin in range(2, 7)}, pin_amps=0.015, far_ground=8),
    ),
    "74HCS165": Chip(16, 8, 7, (1, 2, 3, 4, 5, 6, 10, 11, 12, 13, 14, 15), {9: ("1", "1"), 7: ("0", "1")}),
    "74HCT595": Chip(
        *(16, 8, 7, (10, 11, 12, 13, 14)),
        {pin: (f"bit{bit}", "low13") for bit, pin in enumerate(_OUTPUTS_595)} | {9: ("0", "1")},
    ),
    "74HCT541": Chip(20, 10, 7, (*range(1, 10), 19), {20 - pin: (f"high{pin}", "low1*low19") for pin in range(2, 10)}),
    "74AHCT125": Chip(
        *(14, 7, 7, (1, 2, 4, 5, 9, 10, 12, 13)),
        {output: (f"high{data}", f"low{enable}") for enable, data, output in _BUFFERS_125},
        clamps_to_supply=False,
    ),
    "TCM810M": Chip(3, 1, 6, (), {2: ("under4.38", "1")}),
    "INA180A2": Chip(5, 2, 6, (3, 4), {1: ("0", "1")}, clamps_to_supply=False, pin_volts=26, pin_amps=0.005),
}
