"""Tells whether the Pico sits on the main circuit board, by the resistors that the board has on its pins.

It drives no pin. The pad's own pull, of 30 to 110 kΩ, is set against the board's resistors of about 5 kΩ. A
pull-up could open a bare MOSFET, so the coils' pins are tried last, and only once the rest look like the main board.
There it lifts the buffer's input to 0.5 V at most, and the buffer takes up to 0.8 V as low.
"""

from time import sleep_us

from machine import Pin, mem32

from backbox.board.registers import PADS
from backbox.viper import const

_CHAIN_ENABLE = const(20)
_FLIPPER_SWITCHES = (2, 3, 4, 5)
_CHAIN_DATA_AND_LEDS = (17, 21)
_PULLED_DOWN = (17, 18, 19, 21, 22)
_COILS = (11, 12)  # the two that have no jumper

_SETTLE_US = const(100)
_INPUT_ENABLE = const(0x40)  # in a pad's register


def is_main_board() -> bool:
    """Call it before any pin is in use. The same circuit, wired by hand, counts too."""
    # With USB power alone, the dead 5 V rail drags the chain's enable pin down to about 1.8 V, which may read as either
    # level. The switches' pull-ups are on 3.3 V, but a closed switch hides its own.
    looks_like_it = is_held_high(_CHAIN_ENABLE) or (
        any(is_held_high(pin) for pin in _FLIPPER_SWITCHES) and all(is_held_low(pin) for pin in _CHAIN_DATA_AND_LEDS)
    )
    return looks_like_it and all(is_held_low(pin) for pin in _COILS)


def wrong_pin(hazards: "list[list[int]]") -> "int | None":
    """The first of the table's hazards that is real: this is the main board, and the pin has that board's resistor."""
    if is_main_board():
        for pin, is_switch in hazards:
            # A switch that is wired by hand holds its pin low too while it is closed, so that needs more proof.
            if is_held_low(pin) != (pin == _CHAIN_ENABLE) and (not is_switch or all(map(is_held_low, _PULLED_DOWN))):
                return pin
    return None


def is_held_high(pin: int) -> bool:
    """Whether something outside keeps the pin high against its pull-down, which is left on."""
    line, pad = Pin(pin, Pin.IN, Pin.PULL_DOWN), PADS + 4 + 4 * pin
    # RP2350 erratum E9: while its input is enabled, an open pad that has been high leaks enough to stay high.
    mem32[pad] &= ~_INPUT_ENABLE
    sleep_us(_SETTLE_US)
    mem32[pad] |= _INPUT_ENABLE
    return bool(line.value())


def is_held_low(pin: int) -> bool:
    """Whether something outside keeps the pin low against its pull-up. The pin is left pulled down."""
    line = Pin(pin, Pin.IN, Pin.PULL_UP)
    sleep_us(_SETTLE_US)
    is_low = not line.value()
    is_held_high(pin)  # which also brings an RP2350's open pad back down
    return is_low
