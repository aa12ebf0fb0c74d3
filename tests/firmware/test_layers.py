"""Imports point one way, and only the board touches hardware or a clock."""

import ast
import graphlib

from backbox_host.common import bundle

LAYERS = (
    *("viper", "loading", "json_pieces", "checksummed_file", "tables", "roles", "reflex", "dmd"),
    *("core", "coils", "parts", "balls", "mechanisms", "features", "kinds", "game", "logic", "link", "board"),
    "display_board",
)
PORTABLE = {"array", "binascii", "gc", "io", "json", "math", "os", "struct", "sys", "typing", "collections"}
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
            if top == "backbox" and not rest.isupper():
                assert LAYERS.index(rest.partition(".")[0]) <= LAYERS.index(layer), (path, name)
            else:
                assert top in (*PORTABLE, "backbox") or (layer.endswith("board") and top != "backbox_host"), (
                    path,
                    name,
                )


def test_no_modules_import_one_another_even_for_their_types():
    names = {".".join(path.relative_to(bundle.FIRMWARE_PACKAGE.parent).with_suffix("").parts): path for path in MODULES}
    needs = {
        name: {each if each in names else each.rpartition(".")[0] for each in imports(path)} & names.keys()
        for name, path in names.items()
    }
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(names)


def test_no_kind_knows_another_and_nothing_imports_one_by_name():
    assert [(path, name) for path in MODULES for name in imports(path) if name.startswith("backbox.kinds")] == []


def test_no_package_has_code_of_its_own_since_a_booting_board_would_skip_it():
    for path in MODULES:
        if path.name == "__init__.py":
            assert [type(node) for node in ast.parse(path.read_text()).body] == [ast.Expr], path
