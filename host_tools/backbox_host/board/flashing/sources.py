"""The firmware's source as each chip gets it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from backbox_host.board.flashing import build_cache
from backbox_host.board.flashing.chips import PICO, chip_named
from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import Firmware, digest_of, path_of, read_firmware, with_imports
from backbox_host.board.flashing.pico.linking import LINKED, is_joined, link_for_machine
from backbox_host.board.flashing.pico.shortening import shortened
from backbox_host.machine import needed_code


def needed_by(extra: Mapping[str, bytes]) -> tuple[str, ...]:
    """The modules that the machine with these files of its own runs."""
    return tuple(extra.get(needed_code.FILE_NAME, b"").decode().split())


def prepared(source: bytes, chip: str, firmware: Firmware | None = None) -> bytes:
    """Code that uses the firmware's constants or private names, such as a test's probe, as it must be on this chip."""
    source = inlined(source, firmware)
    return shortened(source, firmware) if chip_named(chip) is PICO else source


def firmware_sources(needed: Iterable[str], chip: str) -> dict[str, bytes]:
    """What is compiled, by its path, for a machine that needs these modules."""
    return {path_of(module): source for module, source in rewritten(read_firmware(), tuple(needed), chip).items()}


def loaded_modules(needed: Iterable[str], chip: str, also: Iterable[str] = ()) -> set[str]:
    """The modules whose code a board holds once it has started a machine, and has imported those in `also`."""
    needed = tuple(needed)
    sources = rewritten(read_firmware(), needed, chip)
    roots = {LINKED, "backbox.board.boot", *needed, *also}
    return {module for module in with_imports(sources, roots) if not is_joined(sources[module])}


@lru_cache(maxsize=32)
def rewritten(firmware: Firmware, needed: tuple[str, ...], chip: str) -> dict[str, bytes]:
    """The same as `firmware_sources`, but by module."""

    if chip != PICO.name:
        return _all_prepared(firmware, chip)

    def make() -> dict[str, bytes]:
        return link_for_machine(_all_prepared(firmware, chip), needed)

    return build_cache.cached_value(("linked", digest_of(firmware), needed), make)


@lru_cache(maxsize=4)
def _all_prepared(firmware: Firmware, chip: str) -> dict[str, bytes]:
    return build_cache.cached_value(
        ("prepared", digest_of(firmware), chip),
        lambda: {module: prepared(source, chip, firmware) for module, source in firmware},
    )
