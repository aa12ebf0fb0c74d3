"""Splits the file of a large imported game's mode, so that a board holds its handlers only while it runs.

The `mode.on` and `mode.control` lines of `setup`, and the functions that only they name, go to a second module, which
`backbox.logic.paging` loads at each start. Every line keeps its number. A mode that starts with a ball, or with another
mode, is left whole: it would be loaded nearly all the time, and several loads at once would hold the game up.
So is one with many handlers. Either way `setup` itself is dropped once it has run.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from backbox.game.error_location import MODULES
from backbox_host.board.flashing.object_sizes import blocks

LARGE_RULES_BYTES = 50_000
MOST_HANDLERS = 40  # a mode with over 100 took an emulated Pico 2 384 ms to start, and 500 ms shuts it down
SUFFIX = "__paged"
_EARLY_START = re.compile(r"'rules\.(ball_start|game_start|mode_\w+_start)")


@dataclass(frozen=True)
class Split:
    kept: bytes
    moved: bytes = b""
    object_bytes: int = 0  # of the handlers that moved, as `Pricer` counts them


def splits_of(extra: Mapping[str, bytes]) -> dict[str, Split]:
    """By path, among a machine's own files."""
    rules = {path: source for path, source in extra.items() if path.endswith(".py")}
    if sum(map(len, rules.values())) <= LARGE_RULES_BYTES or any(SUFFIX in path for path in rules):
        return {}
    found = {path: split(path, source) for path, source in rules.items() if path.startswith(MODULES)}
    return {path: each for path, each in found.items() if each}


def with_modes_split(extra: Mapping[str, bytes]) -> dict[str, bytes]:
    splits = splits_of(extra)
    moved = {moved_path(path): each.moved for path, each in splits.items() if each.moved}
    return {**extra, **{path: each.kept for path, each in splits.items()}, **moved}


def moved_path(path: str) -> str:
    return f"{path.removesuffix('.py')}{SUFFIX}.py"


@lru_cache(maxsize=256)
def split(path: str, source: bytes) -> Split | None:
    """None unless it is a mode's file as the import writes one: imports, and then `setup`, which makes one mode."""
    *head, setup = ast.parse(source).body or [ast.Pass()]
    if not (isinstance(setup, ast.FunctionDef) and setup.name == "setup" and _is_plain(head, setup)):
        return None
    lines, indent = source.decode().replace("\r\n", "\n").split("\n"), " " * setup.body[0].col_offset
    drop = indent + 'del globals()["setup"]'
    bound = Counter(_bound_in(setup))
    steady = {name for each in setup.body for name in _binds(each) if bound[name] == 1}
    steady |= {each.arg for each in setup.args.args if bound[each.arg] == 1}
    moved = _movable(setup, set(bound) - steady)
    if not 0 < sum(map(_is_listening, moved)) <= MOST_HANDLERS or any(_starts_early(each) for each in setup.body):
        return Split("\n".join([*lines, drop, ""]).encode())

    given = ", ".join(sorted(_names(moved) & steady - {name for each in moved for name in _binds(each)}))
    kept, other = list(lines), [*lines[: setup.lineno - 1], f"def add({given}):"]
    other += [""] * (len(lines) - len(other))
    making = f"_paged = _Paged(mode, {moved_path(path).removeprefix(MODULES).removesuffix('.py')!r}); "
    calls = [each for each in setup.body if not isinstance(each, ast.FunctionDef)]
    for each in moved:
        span = slice(each.lineno - 1, each.end_lineno)
        other[span], kept[span] = lines[span], [""] * len(lines[span])
    for before, each, after in zip([None, *calls], calls, [*calls[1:], None], strict=False):
        if each in moved and before not in moved:
            kept[each.lineno - 1], making = f"{indent}{making}_paged.mark()", ""
        if each in moved and after not in moved:
            last = (each.end_lineno or 0) - 1
            other[last] = other[last].encode()[: each.end_col_offset].decode() + "; yield"
    kept += [f"{indent}_paged.finish({given})", drop, "from backbox.logic.paging import Paged as _Paged", ""]
    object_bytes = sum(_object_bytes(each, steady) for each in moved)
    return Split("\n".join(kept).encode(), "\n".join([*other, ""]).encode(), object_bytes)


def _is_plain(head: list[ast.stmt], setup: ast.FunctionDef) -> bool:
    only_imports = all(isinstance(each, ast.ImportFrom) or isinstance(_value(each), ast.Constant) for each in head)
    makers = [each for each in setup.body if ast.unparse(each).startswith("mode = flow.mode(")]
    starts = [setup.lineno, *(each.lineno for each in setup.body)]
    ends = [setup.lineno, *(each.end_lineno or 0 for each in setup.body)]
    shares_lines = any(start <= end for start, end in zip(starts[1:], ends, strict=False))
    is_odd = any(isinstance(node, ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom) for node in ast.walk(setup))
    returns = any(isinstance(node, ast.Return) for node in _own_nodes(setup))
    is_flow = any("backbox.logic.flow" in ast.unparse(each) for each in head)
    return is_flow and only_imports and len(makers) == 1 and not (shares_lines or is_odd or returns)


def _value(statement: ast.stmt) -> ast.expr | None:
    return statement.value if isinstance(statement, ast.Expr) else None


def _own_nodes(scope: ast.AST) -> Iterable[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from _own_nodes(node)


def _bound_in(setup: ast.FunctionDef) -> Iterable[str]:
    for node in _own_nodes(setup):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.ExceptHandler(_, str(name)):
                yield name
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name


def _binds(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return [name]
    return []


def _names(statements: Iterable[ast.stmt]) -> set[str]:
    return {node.id for each in statements for node in ast.walk(each) if isinstance(node, ast.Name)}


def _is_listening(statement: ast.stmt) -> bool:
    """Whether it gives the mode a handler, in a way that comes out the same whenever it is done."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("mode"), "on" | "control"), [ast.Constant(), handler], named)):
            is_fixed = all(isinstance(getattr(each.value, "operand", each.value), ast.Constant) for each in named)
            is_method = isinstance(handler, ast.Attribute) and isinstance(handler.value, ast.Name)
            is_bare = isinstance(handler, ast.Lambda) and not ast.unparse(handler.args)
            return is_fixed and (is_method or is_bare or isinstance(handler, ast.Name))
    return False


def _movable(setup: ast.FunctionDef, unsteady: set[str]) -> list[ast.stmt]:
    steady = [each for each in setup.body if not (_names([each]) | set(_binds(each))) & unsteady]
    calls = [each for each in steady if _is_listening(each)]
    needed = _names(each for each in setup.body if each not in calls)
    functions = [
        each
        for each in steady
        if isinstance(each, ast.FunctionDef) and not (each.name in needed or each.decorator_list or each.args.args)
    ]
    return sorted([*calls, *functions], key=lambda each: each.lineno) if calls else []


def _starts_early(statement: ast.stmt) -> bool:
    text = ast.unparse(statement)
    return text.startswith(("flow.on(", "mode.starts_on(")) and bool(_EARLY_START.search(text))


def _object_bytes(statement: ast.stmt, variables: set[str]) -> int:
    call = _value(statement)
    function = call.args[1] if isinstance(call, ast.Call) else statement
    cells = len({node.id for node in ast.walk(function) if isinstance(node, ast.Name)} & variables)
    is_made = isinstance(function, ast.Lambda | ast.FunctionDef)
    own = blocks(16, (12 + 4 * cells) * bool(cells)) if is_made else 16 * isinstance(function, ast.Attribute)
    return own + 12 * bool(call)
