"""From power-on to the main loop, and from any way out of it to coils off."""

from machine import mem32

from backbox import viper
from backbox.board import registers, shutdown_reason, stack
from backbox.board.name_pool import renew_spare_names
from backbox.board.outputs import Outputs
from backbox.board.sampler import HISTORY_SCANS
from backbox.loading import boot_only, drop_boot_code, drop_modules, load
from backbox.reflex import reasons
from backbox.reflex.control import Reflex

_WATCHDOG_OFF = registers.WATCHDOG + registers.ATOMIC_CLEAR
_WATCHDOG_ENABLE = registers.WATCHDOG_ENABLE


def run() -> None:
    try:
        stack.deepen()
        _run()
    finally:
        stack.restore()  # type: ignore[no-untyped-call]


@boot_only
def _run() -> None:
    shutdown_reason.begin_run()
    _stop_watchdog()  # it outlives a soft reset
    quick_import = load("backbox.board.quick_import").QuickImport()
    with quick_import:
        table = load("backbox.board.start_checks").checked_table()
    if not table:
        return
    outputs = Outputs(table)
    board = detach_buttons = None
    reason = reasons.EXCEPTION
    try:
        # The reflex's memory is one block of up to 40 kB, so it is taken before loading more code breaks the heap up.
        reflex = Reflex(table, HISTORY_SCANS, 0, registers.RP2350 and "no_looks" not in table)
        with quick_import:
            from backbox.board.main_loop import MainLoop

            board = MainLoop(table, outputs, reflex)
            if table["flippers"]:
                from backbox.board import button_interrupt

                detach_buttons = button_interrupt.detach
                button_interrupt.attach(table, reflex.memory)
            if reflex.look_words:
                from backbox.board import quick_kicks

                quick_kicks.attach()
            table.clear()  # a stale copy of the name on the stack would keep all of it
            drop_modules("rp2", "backbox.board.programs", "backbox.tables")  # the rules need the room to load
            board.start()
        del quick_import
        renew_spare_names()
        drop_modules("backbox.board.registers", "backbox.board.name_pool")
        for package in ("backbox.kinds", "backbox.board.drivers"):
            load(package)  # which lets go of it: nothing more is imported from these
        del viper.micropython, viper.const, viper.ptr32  # stand-ins, which compiled code never uses
        drop_boot_code()
        board.loop()
    except KeyboardInterrupt:
        reason = reasons.INTERRUPTED
    except MemoryError:
        reason = reasons.OUT_OF_MEMORY
        raise
    except SystemExit:
        reason = reasons.SOFT_RESET
        raise
    finally:
        outputs.cut()
        if detach_buttons:
            detach_buttons()  # type: ignore[no-untyped-call]
        shutdown_reason.record(reason)
        if board:
            board.stop()
        _stop_watchdog()  # the coils are off, and it would reset the board in the middle of a copy
        print("Backbox: coils off. Reason:", shutdown_reason.this_run())
        if board:
            try:
                board.wind_up(reason)
            except Exception as error:  # the traceback that matters is the first one
                print("Backbox: could not end the game:", repr(error))


def _stop_watchdog() -> None:
    mem32[_WATCHDOG_OFF] = _WATCHDOG_ENABLE
