"""Hardware addresses on the RP2040 (Pico) and the RP2350 (Pico 2), from the Pico SDK's register headers."""

import sys

from backbox.loading import PICO2_MORE_STACK, PICO_MORE_STACK
from backbox.viper import const

RP2350 = "RP2350" in sys.implementation._machine

GPIO_IN = 0xD0000004
GPIO_SET = 0xD0000018 if RP2350 else 0xD0000014
GPIO_CLEAR = 0xD0000020 if RP2350 else 0xD0000018
IO_BANK = 0x40028000 if RP2350 else 0x40014000
PADS = 0x40038000 if RP2350 else 0x4001C000
ADC = 0x400A0000 if RP2350 else 0x4004C000  # its control register, and then its result
TIMER_US = (0x400B0000 if RP2350 else 0x40054000) + 0x28
WATCHDOG = 0x400D8000 if RP2350 else 0x40058000
WATCHDOG_ENABLE = 1 << 30
WATCHDOG_SCRATCH = WATCHDOG + 0x0C  # words 0 to 3 are free, and outlive every reset but a power cut
ATOMIC_CLEAR = const(0x3000)  # added to a register's address

PIO0 = 0x50200000
PIO1 = 0x50300000
PIO_FSTAT = const(0x04)
PIO_TX_FIFO = const(0x10)  # plus 4 for each state machine
PIO_RX_FIFO = const(0x20)
PIO_PINCTRL = const(0xDC)  # of state machine 0
PIO_MACHINE_BYTES = const(0x18)
DREQ_PIO0_TX = const(0)  # plus the state machine
DREQ_PIO0_RX = const(4)

DMA = 0x50000000
DMA_CHANNEL_BYTES = const(0x40)
DMA_WRITE_ADDRESS = const(0x04)
DMA_WRITE_ADDRESS_TRIGGER = const(0x2C)
DMA_READ_ADDRESS_TRIGGER = const(0x3C)

I2C = (0x40090000, 0x40098000) if RP2350 else (0x40044000, 0x40048000)
UART = (0x40070000, 0x40078000) if RP2350 else (0x40034000, 0x40038000)
RESETS = 0x40020000 if RP2350 else 0x4000C000
RESETS_DONE = RESETS + 8
UART_RESET = 1 << (26 if RP2350 else 22)  # of UART 0
PERIPHERAL_CLOCK = (0x40010000 if RP2350 else 0x40008000) + 0x48

# Four words each, with four bits a pin: level low, level high, falling edge, rising edge.
PIN_EVENTS = IO_BANK + (0x230 if RP2350 else 0x0F0)
PIN_EVENTS_ENABLED = IO_BANK + (0x248 if RP2350 else 0x100)

MORE_STACK_BYTES = PICO2_MORE_STACK if RP2350 else PICO_MORE_STACK  # taken from the heap

VECTOR_TABLE_POINTER = 0xE000ED08
NVIC_ENABLE = 0xE000E100
NVIC_DISABLE = 0xE000E180
NVIC_PRIORITY = 0xE000E400  # a byte for each interrupt; lower is more urgent, and MicroPython leaves all at 0x80
SCAN_IRQ = 15 if RP2350 else 7  # PIO0_IRQ_0
PIN_IRQ = 21 if RP2350 else 13  # IO_IRQ_BANK0

# Fields of a pin's control register.
FUNCTION_UART = const(2)
FUNCTION_SIO = const(5)
FUNCTION_PIO1 = const(7)
_OUTPUT_OVERRIDE = 12 if RP2350 else 8
INVERT_OUTPUT = 1 << _OUTPUT_OVERRIDE
FORCE_LOW = 2 << _OUTPUT_OVERRIDE | 3 << _OUTPUT_OVERRIDE + (2 if RP2350 else 4)
FORCE_HIGH = FORCE_LOW | 1 << _OUTPUT_OVERRIDE


def pin_control(pin: int) -> int:
    return IO_BANK + 8 * pin + 4
