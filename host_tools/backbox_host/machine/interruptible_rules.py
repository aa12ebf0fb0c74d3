"""Compiles the rules so that the host can stop them, whatever exceptions they swallow.

Each loop and each function begins by raising what is in the list `STOP`, one of the rules' built-ins. The list is
empty until `handler_watch.py` stops a handler. An `except:` may then catch that, but no loop goes round again.

A full stack ends Python's tracing, so each `except` also counts itself in `CAUGHT`, and stops catching past a limit.
"""

import ast
from types import CodeType

STOP = "__stop__"
CAUGHT = "__caught__"
_MOST_CAUGHT = 100_000
caught = [0]  # in the handler that is running


def compile_stoppable(tree: ast.Module, name: str) -> CodeType:
    """It changes the tree."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.AsyncFor | ast.FunctionDef):
            check = ast.parse(f"if {STOP}: raise {STOP}[0]").body[0]
            for part in ast.walk(check):
                ast.copy_location(part, node.body[0])  # so that it counts as no line of its own
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
            node.body.insert(has_docstring, check)
        elif isinstance(node, ast.ExceptHandler):
            checks = ast.parse(f"{CAUGHT}[0] += 1\nif {CAUGHT}[0] > {_MOST_CAUGHT}: raise")
            for part in ast.walk(checks):
                ast.copy_location(part, node.body[0])
            node.body[:0] = checks.body
    return compile(tree, name, "exec", dont_inherit=True)
