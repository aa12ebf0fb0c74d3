"""Hands the coil pins to PIO, behind the guard, and takes them back for good."""

from array import array

from machine import Pin, mem32
from rp2 import StateMachine

from backbox.board import programs, registers
from backbox.loading import boot_only
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled

_CHAIN = const(2)  # state machines of PIO0
_PINS = const(0)  # state machines of PIO1
_GUARD = const(1)

CHAIN_FIFO = registers.PIO0 + registers.PIO_TX_FIFO + 4 * _CHAIN
CHAIN_FIFO_EMPTY = const(1 << 24 + _CHAIN)  # in PIO0's FSTAT
PINS_FIFO = registers.PIO1 + registers.PIO_TX_FIFO + 4 * _PINS
GUARD_FIFO = registers.PIO1 + registers.PIO_TX_FIFO + 4 * _GUARD

_ALL_PINS_OUT = const(30 << 20)  # PINCTRL: `out` and `mov` reach GPIO 0 to 29


@micropython.viper
def _write_registers(pairs: object, words: int):
    p = ptr32(pairs)
    for at in range(0, words, 2):
        ptr32(p[at])[0] = p[at + 1]


class Outputs:
    """A chain's /OE pin is inverted on its way out, so that all zeros means everything off."""

    @boot_only
    def __init__(self, table: "Compiled") -> None:
        board = table["board"]
        pins = board["output_pins"] + [board["heartbeat"]]
        self.chain_enable_bit = 0
        self._off = array("I")
        for pin in pins + board.get("servos", []):  # a PWM would outlive whatever has died
            Pin(pin, Pin.OUT, value=0)
            self._off.extend(array("I", (registers.pin_control(pin), registers.FUNCTION_SIO | registers.FORCE_LOW)))
        for index, program, hz in ((_PINS, programs.output_pins, -1), (_GUARD, programs.guard, programs.GUARD_HZ)):
            machine = StateMachine(4 + index, program, freq=hz)
            mem32[registers.PIO1 + registers.PIO_PINCTRL + index * registers.PIO_MACHINE_BYTES] = _ALL_PINS_OUT
            machine.active(1)
        for pin in pins:
            mem32[registers.pin_control(pin)] = registers.FUNCTION_PIO1
        if "lamp_enable" in board:
            self._guard_enable(board["lamp_enable"])
        if board["has_output_chain"]:
            self.chain_enable_bit = 1 << board["out_enable"]
            self._guard_enable(board["out_enable"])
            StateMachine(
                _CHAIN,
                programs.output_chain,
                freq=programs.SHIFT_HZ,
                out_base=Pin(board["out_data"]),
                sideset_base=Pin(board["out_clock"]),
                set_base=Pin(board["out_latch"]),
            ).active(1)

    @boot_only
    def _guard_enable(self, pin: int) -> None:
        control = registers.pin_control(pin)
        Pin(pin, Pin.OUT, value=1)
        self._off.extend(array("I", (control, registers.FUNCTION_SIO | registers.FORCE_HIGH)))
        mem32[control] = registers.FUNCTION_PIO1 | registers.INVERT_OUTPUT

    def cut(self) -> None:
        """Forces every output off, in a way that outlives a soft reset. It allocates nothing."""
        _write_registers(self._off, len(self._off))
