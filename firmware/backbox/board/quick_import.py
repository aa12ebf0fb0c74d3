"""Saves a tenth of a Pico 2's boot, by answering the questions that `import` asks before it opens a module.

For each module MicroPython looks for a folder, a .py file and a .mpy file, and each look reads three folders from
flash. The firmware's modules are all .mpy files, so this stands between the two as a filesystem.
"""

import os
import sys

import vfs

_MOUNTED = "/firmware"


class QuickImport:
    def mount(self, *_: object) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> object:
        if path.endswith(".mpy") and "__" not in path:  # no package's __init__ has any code, so none is opened
            return (0,) * 10
        if "." in path or not (path.count("/") == 1 or path.endswith("/drivers")):  # where the packages are
            raise OSError
        return os.stat("/backbox" + path)

    def open(self, path: str, mode: str) -> object:
        return open("/backbox" + path, mode)

    def __enter__(self) -> None:
        vfs.mount(self, _MOUNTED)
        _point_at(_MOUNTED)

    def __exit__(self, *_: object) -> None:
        _point_at("backbox")
        vfs.umount(_MOUNTED)


def _point_at(folder: str) -> None:
    for name, module in sys.modules.items():
        if name.startswith("backbox") and hasattr(module, "__path__"):
            module.__path__ = folder + name[7:].replace(".", "/")  # type: ignore[assignment]
