"""The firmware's source as each chip gets it."""

import json
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from backbox_host import bundle
from backbox_host.flashing import build_cache, layout
from backbox_host.flashing.chips import PICO, chip_named
from backbox_host.flashing.imports import with_imports
from backbox_host.flashing.inlining import inlined
from backbox_host.flashing.pico.linking import LINKED, LINKED_REFLEX, is_joined, link
from backbox_host.flashing.pico.shortening import shortened, with_words_interned

Modules = tuple[tuple[str, bytes], ...]  # each one's name and source
# With what they import, these are what turns the coils off, and the reflex's interrupts.
_KEPT_APART = ("backbox.board.boot", "backbox.board.interrupts")


def prepared(source: bytes, chip: str) -> bytes:
    """Code that uses the firmware's constants or private names, such as a test's probe, as it must be on this chip."""
    return shortened(inlined(source)) if chip_named(chip) is PICO else inlined(source)


def firmware_sources(needed: Iterable[str], chip: str) -> dict[str, bytes]:
    """What is compiled, by its path, for a machine that needs these modules."""
    return {f"{module.replace('.', '/')}.py": source for module, source in _built(needed, chip).items()}


def loaded_modules(needed: Iterable[str], chip: str, also: Iterable[str] = ()) -> set[str]:
    """The modules whose code a board holds once it has started a machine, and has imported those in `also`."""
    needed = tuple(needed)
    sources = _built(needed, chip)
    roots = {LINKED, "backbox.board.boot", *needed, *also}
    return {module for module in with_imports(sources, roots) if not is_joined(sources[module])}


def firmware_modules() -> Modules:
    """As they are written."""
    package = bundle.FIRMWARE_PACKAGE
    paths = {path: path.relative_to(package).with_suffix("").parts for path in sorted(package.rglob("*.py"))}
    return tuple((".".join((layout.PACKAGE, *parts)), path.read_bytes()) for path, parts in paths.items())


def _built(needed: Iterable[str], chip: str) -> dict[str, bytes]:
    return _remembered(firmware_modules(), tuple(needed) if chip == PICO.name else (), chip)


@lru_cache(maxsize=32)
def _remembered(modules: Modules, needed: tuple[str, ...], chip: str) -> dict[str, bytes]:
    def make() -> bytes:
        sources = {module: prepared(source, chip) for module, source in modules}
        sources = _for_a_pico(sources, needed) if chip == PICO.name else sources
        return json.dumps({module: source.decode() for module, source in sources.items()}).encode()

    made = build_cache.cached([_own_code(), repr((modules, needed, chip)).encode()], make)
    return {module: source.encode() for module, source in json.loads(made).items()}


def _for_a_pico(sources: dict[str, bytes], needed: tuple[str, ...]) -> dict[str, bytes]:
    used = with_imports(sources, needed)
    reflex = {module for module in used if module.startswith("backbox.reflex.")}
    linked = link(link(sources, reflex, LINKED_REFLEX), used - reflex - with_imports(sources, _KEPT_APART), LINKED)
    return {module: with_words_interned(source) for module, source in linked.items()}


@cache
def _own_code() -> bytes:
    """A change to the code that rewrites the firmware, or to the Python that runs it, outdates what was cached."""
    here = Path(__file__)
    files = [here, here.with_name("inlining.py"), here.with_name("imports.py"), *sorted(here.parent.glob("pico/*.py"))]
    return build_cache.digest([sys.version.encode(), *(file.read_bytes() for file in files)])
