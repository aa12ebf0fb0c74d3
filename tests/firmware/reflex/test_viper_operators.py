"""In viper code the pinned mpy-cross does `-x` and `~x` in the register that holds `x`, which changes `x` itself."""

import ast

import pytest

from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import path_of, read_both_firmwares
from backbox_host.common import bundle

FIRMWARE = read_both_firmwares()


def may_be_a_variable(node):
    """Whether its value can still be in a variable's own register. A cast makes no copy."""
    match node:
        case ast.Constant() | ast.BinOp() | ast.Compare() | ast.Subscript():
            return False
        case ast.UnaryOp(_, operand) | ast.Call(_, [operand]):
            return may_be_a_variable(operand)
    return True


def viper_functions(source):
    functions = [node for node in ast.walk(ast.parse(inlined(source, FIRMWARE))) if isinstance(node, ast.FunctionDef)]
    return [node for node in functions if any(ast.unparse(each).endswith("viper") for each in node.decorator_list)]


def miscompiled(path, source):
    return [
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for function in viper_functions(source)
        for node in ast.walk(function)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.Invert)
        if may_be_a_variable(node.operand)
    ]


def test_no_viper_code_negates_or_inverts_a_variable():
    sources = {path_of(module): source for module, source in FIRMWARE} | {"main.py": bundle.MAIN_PY.read_bytes()}
    found = [place for path, source in sources.items() for place in miscompiled(path, source)]
    assert found == [], "Write `0 - x` for `-x`, and `x ^ -1` for `~x`."


@pytest.mark.parametrize("expression", ["-x", "~x", "y & ~x", "-int(x)", "~uint(x)", "-(+x)", "-(x if y else 1)"])
def test_the_check_trips(expression):
    source = f"@micropython.viper\ndef f(x: int, y: int):\n    return {expression}"
    assert len(miscompiled("f.py", source.encode())) == 1
    assert miscompiled("f.py", source.replace("@micropython.viper", "").encode()) == []


@pytest.mark.parametrize("expression", ["-1", "~MASK", "~(1 << x)", "-p[x]", "0 - x", "x ^ -1"])
def test_what_compiles_rightly_is_allowed(expression):
    source = f"MASK = const(3)\n@micropython.viper\ndef f(x: int):\n    return {expression}"
    assert miscompiled("f.py", source.encode()) == []


def test_the_check_trips_in_every_viper_function_of_the_firmware():
    count = 0
    for _, source in FIRMWARE:
        if marked := source.count(b"@micropython.viper\n"):
            lines = source.split(b"\n")
            for function in reversed(sorted(viper_functions(source), key=lambda node: node.lineno)):
                lines.insert(function.end_lineno, b" " * function.body[-1].col_offset + b"x = ~x")
            assert len(miscompiled("", b"\n".join(lines))) == marked
            count += marked
    assert count > 30
