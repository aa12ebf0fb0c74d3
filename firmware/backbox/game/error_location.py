"""Finds the line of the builder's rules that an exception came from, on MicroPython and on CPython."""

import io
import sys

from backbox.viper import const

SOURCE_NAME = const("rules.py")  # the rules are compiled under this name, whatever their file is called
MODULES = const("rules.d/")  # and the modules that they import, in this folder


def is_of_the_rules(path: str) -> bool:
    return path == SOURCE_NAME or path.startswith(MODULES)


def place_of(error: Exception, file_name: str) -> "tuple[str, str]":
    """`file:line`, and what went wrong."""
    frames = []
    if sys.implementation.name == "micropython":
        printed = io.StringIO()
        sys.print_exception(error, printed)  # type: ignore[attr-defined, unused-ignore]
        for text in printed.getvalue().split('\n  File "')[1:]:
            path, _, rest = text.partition('", line ')
            path = MODULES * (MODULES in path) + path.rpartition("/")[2]  # the unix port gives whole paths
            frames.append((path, rest.split("\n")[0].split(",")[0]))
    else:
        step = error.__traceback__
        while step:
            frames.append((step.tb_frame.f_code.co_filename, str(step.tb_lineno)))
            step = step.tb_next
    place = file_name + ":?"
    for path, line in frames:
        if is_of_the_rules(path):
            place = "%s:%s" % (file_name if path == SOURCE_NAME else path[len(MODULES) :], line)
    return place, "%s: %s" % (type(error).__name__, error)
