"""One module for each section of an MPF config, named after it.

`carry(entry, out)` writes one entry with a `Writer`, or raises `UnfitError`. A module may also have:
`prepare(entry, out)`, which runs for every config before any `carry`; `attribute(name, attribute, out)`, the Python for
`device.SECTION.NAME.ATTRIBUTE`; `ORDER`, its place in a file; and `SETTINGS = True` if the section is one entry.
"""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def find_carriers() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    modules = {name: importlib.import_module(f"{__name__}.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "carry")}
