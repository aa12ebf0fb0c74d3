"""Reads the shunt and the coil rail for the meter, at each scan."""

from array import array

from machine import ADC, mem32

from backbox.board import interrupts, registers
from backbox.loading import boot_only
from backbox.reflex.header import METER
from backbox.reflex.meter import COUNT, MOST_SAMPLES, SAMPLES, step
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import Compiled

_FIRST_PIN = const(26)
_START_ONE = const(5)  # in the control register, with the enable bit
_READY = const(0x100)
_CHANNEL_SHIFT = const(12)
_PULL_DOWN = const(4)  # in a pad's register
_LONGEST_WAIT = const(200)  # looks. A conversion takes 2 us, which is about 20.

_adc = array("I", (registers.ADC, 0, 0))  # and then what starts a conversion of the current, and of the rail


@micropython.viper
def _sample(memory: object, into: int):
    """Gives the readings to the meter, or else stores them at `into`."""
    words = ptr32(_adc)
    adc = ptr32(words[0])
    sample = 0
    which = 2
    while which:
        adc[0] = words[which]
        wait = _LONGEST_WAIT
        while wait and not adc[0] & _READY:
            wait -= 1
        sample = sample << 16 | adc[1]
        which -= 1
    if into:
        ptr32(memory)[into] = sample
    else:
        step(memory, sample & 0xFFFF, sample >> 16)


@boot_only
def build(table: "Compiled", parts: "Parts") -> None:
    """The heartbeat has not begun, so the first samples show what the sensor reads with coil power off."""
    board, m = table["board"], parts.reflex.memory
    for word, pin in ((1, board["sense_current"]), (2, board["sense_rail"])):
        ADC(pin)
        _adc[word] = _START_ONE | pin - _FIRST_PIN << _CHANNEL_SHIFT
    mem32[registers.PADS + 4 + 4 * board["sense_current"]] |= _PULL_DOWN  # so a missing sensor reads 0
    for at in range(MOST_SAMPLES):
        _sample(m, m[METER] + SAMPLES + at)
    m[m[METER] + COUNT] = MOST_SAMPLES
    interrupts.add_meter(_sample, _adc[1])
