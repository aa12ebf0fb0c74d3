"""Viper modules repeat the constants that they share, since only a module's own are inlined."""

import ast
import importlib
from collections import defaultdict

from backbox.reflex import flippers
from backbox_host import bundle

OWNERS = ("header", "events", "gate", "reasons")


def constants(path):
    found = {}
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("const("):
            found[node.targets[0].id] = eval(ast.unparse(node.value), {"const": int}, found)
    return found


def test_every_copy_of_a_shared_constant_equals_the_original():
    originals = {}
    for owner in OWNERS:
        module = importlib.import_module(f"backbox.reflex.{owner}")
        originals |= {name: value for name, value in vars(module).items() if isinstance(value, int) and name[0] != "_"}
    originals |= {name: getattr(flippers, name) for name in ("GRANT", "GRANTED_BITS", "FLIPPER_WORDS")}
    buttons = constants(bundle.FIRMWARE_PACKAGE / "board" / "button_interrupt.py")
    originals |= {name: value for name, value in buttons.items() if name[0] != "_"}
    copies = defaultdict(set)
    for path in bundle.FIRMWARE_PACKAGE.rglob("*.py"):
        if "@micropython.viper\n" in path.read_text():
            for name, value in constants(path).items():
                if name[1:] in originals:
                    copies[name[1:]].add(value)
    assert len(copies) > 30
    assert copies == {name: {originals[name]} for name in copies}
