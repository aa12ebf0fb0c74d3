"""Which of the firmware's modules a machine may load after it has started, found from the source.

Every import inside a function counts, and every `load` or `extra`, unless it is known not to happen on this machine.
"""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator
from functools import cache

from backbox_host.board.flashing import build_cache
from backbox_host.board.flashing.modules import Firmware, digest_of, imported_by, read_firmware, with_imports

_LOADERS = ("load", "_load", "extra")  # the last two take a name in `backbox.game`
_MAY_LOAD = re.compile(rb"(load|extra)\(\"|\n {8,}from backbox|\n\n*def .*\n(.+\n)* +from backbox")
_OF_THE_RULES = ("backbox.game.api", "backbox.game.modes")  # their methods run when the rules name them
_LIBRARY = "backbox.logic"  # which calls the firmware as the rules do
PRINTING = "backbox.board.printing"
_HOLDS = "backbox.coils.holds"
_ASKS_FOR_HOLDS = re.compile(rb"(parts|machine)\.holds\b")
# Each is loaded only on a machine that runs the other.
_ONLY_WITH = {
    "backbox.link.measurements": "backbox.kinds.sensing",
    "backbox.reflex.matrix": "backbox.reflex.matrix",
}
# The board lets go of one group of a row before it loads another. A group needs its first module.
_IN_TURN = (
    (
        "game.initials",
        "game.output_test",
        "game.service_menu game.menu_tests",
        "game.service_menu game.menu_wear core.health",
        "game.service_menu game.menu_coils",
        "game.service_menu game.menu_settings game.setting_list",
        "game.service_menu game.menu_audits game.audit_list",
        "game.service_menu game.menu_utilities game.resets game.audit_list",
    ),
    (
        *(
            f"link.{request} game.{for_a_moment}"
            for request in ("greeting", "state", "transfers", "service_requests", "bookkeeping", "operator_changes")
            for for_a_moment in ("coil_test", "tuning", "walking", "fault_clearing", "match")
        ),
        "link.transfers game.saved_switches",
        "link.bookkeeping game.setting_list",
        "link.bookkeeping game.audit_list",
        "link.operator_changes game.setting_list",
        "link.operator_changes game.resets game.audit_list",
    ),
)
# Any other method loads when the rules name it.
_LOADS_FOR = {"run": {"async", "yield"}, "mode": {"priority"}}
_LISTEN_LOADS_FOR = {"backbox.game.priorities": "priority", "backbox.game.variables": "variable_event"}
_VARIABLE_EVENT = re.compile(rb"""["'](player|vars)\.""")
_WORD = re.compile(r"""(?:[."']\s*|\b(?=async\b|yield\b))(\w+)""")


def libraries_of(rules: Iterable[bytes]) -> set[str]:
    """The modules of `backbox.logic` that the rules import, and that those import."""
    named = {module for source in rules for module in imported_by(source) if module.startswith(_LIBRARY)}
    return {module for module in with_imports(dict(read_firmware()), named) if module.startswith(_LIBRARY)}


def words_of(rules: Iterable[bytes]) -> set[str]:
    """Those by which the rules may call the firmware: each after a dot or a quote, and those that make a sequence.

    `priority` is among them if a mode or a handler may be given one, by name or by position, `variable_event` if
    they name a variable's event, and `print` if they print.
    """
    rules = list(rules)
    libraries = libraries_of(rules)
    sources = rules + [source for module, source in read_firmware() if module in libraries]
    words = {word for source in sources for word in _words_in(source)}
    if "priority" in words or any(map(_gives_a_priority, sources)):
        words.add("priority")
    return words


@cache
def _words_in(source: bytes) -> list[str]:
    words = _WORD.findall(source.decode())
    return words + ["variable_event"] * bool(_VARIABLE_EVENT.search(source)) + ["print"] * prints(source)


@cache
def _gives_a_priority(source: bytes) -> bool:
    return build_cache.cached_value(
        ("gives a priority", source), lambda: any(map(_may_give_a_priority, ast.walk(ast.parse(source))))
    )


def prints(source: bytes) -> bool:
    """Whether this file of the rules uses the built-in `print`, and has none of its own."""
    if b"print" not in source:
        return False
    try:
        scopes = [symtable.symtable(source.decode(), "rules", "exec")]
    except SyntaxError:
        return False  # the compiler says where
    for scope in scopes:
        scopes += scope.get_children()
    symbols = [symbol for scope in scopes for symbol in scope.get_symbols() if symbol.get_name() == "print"]
    shared = [symbol for symbol in symbols if symbol.is_global()]
    return bool(shared) and not any(symbol.is_assigned() or symbol.is_imported() for symbol in shared)


def _may_give_a_priority(node: ast.AST) -> bool:
    match node:
        case ast.keyword("priority" | "blocks"):
            return True
        case ast.Call(ast.Attribute(_, "mode" | "on"), given, named):
            is_unpacked = any(isinstance(each, ast.Starred) for each in given) or not all(each.arg for each in named)
            return len(given) > 2 or is_unpacked
    return False


def late_modules(started: Iterable[str], rules_words: set[str]) -> set[str]:
    """With what they import, and without those that `started` import."""
    sources = dict(read_firmware())
    at_start = with_imports(sources, ["backbox.board.boot", *started])
    found = at_start | ({PRINTING} if "print" in rules_words else set())
    while more := with_imports(sources, _loaded_by(found, at_start, rules_words)) - found:
        found |= more
    return found - at_start


def loaded_together(late: set[str]) -> list[set[str]]:
    """Each choice of them that a board may hold at one time."""
    turns = [[[f"backbox.{name}" for name in group.split()] for group in row] for row in _IN_TURN]
    choices = [late - {name for row in turns for group in row for name in group}]
    for row in turns:
        groups = [late & set(group) for group in row if group[0] in late] or [set()]
        choices = [each | group for each in choices for group in groups]
    return choices


def _loaded_by(modules: set[str], at_start: set[str], words: set[str]) -> Iterator[str]:
    found = _loading_in(read_firmware())
    for module in modules:
        asks_for_holds, loads = found[module]
        if asks_for_holds:
            yield _HOLDS
        for function, loaded in loads:
            if module in _OF_THE_RULES and function == "listen":
                happens = _LISTEN_LOADS_FOR[loaded] in words
            elif module in _OF_THE_RULES and not function.startswith("_"):
                happens = bool(_LOADS_FOR.get(function, {function}) & words)
            elif function in ("__init__", "build"):
                happens = module not in at_start
            else:
                happens = loaded != _HOLDS and _ONLY_WITH.get(loaded, module) in modules
            if happens:
                yield loaded


@cache
def _loading_in(firmware: Firmware) -> dict[str, tuple[bool, list[tuple[str, str]]]]:
    """For each module: whether it asks for holds, and its `_loads_in`."""
    return build_cache.cached_value(
        ("loading", digest_of(firmware)),
        lambda: {module: (bool(_ASKS_FOR_HOLDS.search(source)), _loads_in(source)) for module, source in firmware},
    )


def _loads_in(source: bytes) -> list[tuple[str, str]]:
    """Each function that outlasts the start, with each module that it loads."""
    if not _MAY_LOAD.search(source):
        return []
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    lasting = [each for each in functions if "boot_only" not in map(ast.unparse, each.decorator_list)]
    return [(function.name, module) for function in lasting for node in ast.walk(function) for module in _loads(node)]


def _loads(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.ImportFrom(str(module), names):
            yield from (f"{module}.{each.name}" for each in names if each.name.islower() and module.count(".") < 2)
            yield module
        case ast.Call(ast.Name(loader) | ast.Attribute(_, loader), [ast.Constant(str(name))]) if loader in _LOADERS:
            yield name if "." in name else f"backbox.game.{name}"
