"""Imports point one way, and only the board touches hardware or a clock."""

import ast

from backbox_host import bundle

LAYERS = ("viper", "sealed", "tables", "reflex", "devices", "game", "link", "board")
PORTABLE = {"array", "binascii", "io", "json", "os", "struct", "sys", "typing", "collections"}
MODULES = sorted(set(bundle.FIRMWARE_PACKAGE.rglob("*.py")) - {bundle.FIRMWARE_PACKAGE / "__init__.py"})


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_layer_above_it():
    for path in MODULES:
        layer = path.relative_to(bundle.FIRMWARE_PACKAGE).parts[0].removesuffix(".py")
        for name in imports(path):
            top, _, rest = name.partition(".")
            if top == "backbox":
                assert LAYERS.index(rest.partition(".")[0]) <= LAYERS.index(layer), (path, name)
            else:
                assert top in PORTABLE or (layer == "board" and top != "backbox_host"), (path, name)
