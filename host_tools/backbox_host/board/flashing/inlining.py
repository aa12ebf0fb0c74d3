"""Puts the value of each firmware constant in place of its name, as MicroPython does only within one module.

Viper needs that, and the names then take no room on the board's heap. Every line stays at its number.
"""

import ast
from functools import cache

from backbox_host.board.flashing.modules import Firmware, read_firmware

_BUILT_IN = ("const", "micropython", "ptr32")  # the compiler knows these by name


def _defined(node: ast.AST) -> str | None:
    """The name that `node` gives a constant."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
            return name
        case ast.Assign([ast.Name("TYPE_CHECKING")]):
            return "TYPE_CHECKING"
    return None


@cache
def _constants_in(source: bytes) -> dict[str, object]:
    return _own_constants(ast.parse(source))


def _own_constants(tree: ast.Module) -> dict[str, object]:
    values: dict[str, object] = {}
    for node in tree.body:
        if (name := _defined(node)) and isinstance(node, ast.Assign):
            values[name] = eval(ast.unparse(node.value), {"const": lambda value: value, "__builtins__": {}}, values)
    return values


def inlined(source: bytes, firmware: Firmware | None = None) -> bytes:
    """`source` is the project's own: a firmware module, or a probe that runs beside them."""
    return _inlined(source, firmware or read_firmware())


@cache
def _inlined(source: bytes, firmware: Firmware) -> bytes:
    tree, sources = ast.parse(source), dict(firmware)
    values = _own_constants(tree)
    modules: dict[str, str] = {}
    edits: list[tuple[ast.stmt | ast.expr, str]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            theirs = _constants_in(sources.get(node.module, b""))
            values |= {each.asname or each.name: theirs[each.name] for each in node.names if each.name in theirs}
            modules |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
            kept = [each for each in node.names if each.name not in theirs and each.name not in _BUILT_IN]
            edits.append((node, ast.unparse(ast.ImportFrom(node.module, kept, 0)) if kept else "pass"))

    def visit(node: ast.AST) -> None:
        if isinstance(node, ast.Assign) and _defined(node):
            edits.append((node, "pass"))
        elif isinstance(node, ast.Name) and node.id in values:
            edits.append((node, f"({values[node.id]!r})"))
        elif (
            isinstance(node, ast.Attribute)
            and isinstance(node.value, ast.Name)
            and node.attr in (theirs := _constants_in(sources.get(modules.get(node.value.id, ""), b"")))
        ):
            edits.append((node, f"({theirs[node.attr]!r})"))
        else:
            for child in ast.iter_child_nodes(node):
                visit(child)

    visit(tree)
    lines = source.split(b"\n")
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        line = lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b""] * (last - first)
    return b"\n".join(lines)
