"""Translates MPF's conditions and placeholders. Each is parsed, and only what is understood is written out again."""

import ast
import re
import string
import warnings
from typing import Any, Protocol

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.modes.carriers import find_carriers
from backbox_host.mpf.modes.hardware_values import hardware_value
from backbox_host.mpf.modes.texts import literal, typed

_LIBRARY = "backbox.logic.expressions"
_LONGEST = 2000
_MOST_NODES = 400
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Div, ast.Mod, ast.Pow, ast.BitXor)
_EQUALITY = (ast.Eq, ast.NotEq)
_ORDERING = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_FORMAT = re.compile(r"(.?[<>^])?[-+ ]?0?[0-9]{0,2},?(\.[0-9])?[dsfxX]?")
_OF_THE_GAME = {
    "num_players": "len(game.players)",
    "balls_in_play": "game.balls_in_play",
    "balls_per_game": "flow.balls_per_game",
    "tilted": "game.play.tilted",
    "slam_tilted": "flow.slam_tilted",
    "ending": "flow.ending",
}
_OF_A_MODE = ("active", "starting", "stopping", "priority")
_FLAGS = ("active", "starting", "stopping", "enabled", "completed", "running", "ending", "slam_tilted")

Typed = tuple[ast.expr, type]  # `object` if it may be anything


class Writer(Protocol):
    """As much of one as an expression needs."""

    project: Any

    def need(self, module: str, name: str) -> None: ...
    def remark(self, text: str) -> None: ...


def _code(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _is_a_flag(tree: ast.expr) -> bool:
    """Whether it is always True or False."""
    if isinstance(tree, ast.Call):
        return ast.unparse(tree.func) == "game.is_active"
    return isinstance(tree, ast.Attribute) and tree.attr in _FLAGS


class Expression:
    """`may_fail` if, as it is worked out, something that it names may be missing or of the wrong type."""

    def __init__(self, text: str, out: Writer, in_game: bool) -> None:
        self._text, self._out, self._in_game = text, out, in_game
        self.may_fail = False
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = _code(text.strip()) if len(text) <= _LONGEST else None
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise self._unfit("it is not well formed") from None
        if tree is None or len(list(ast.walk(tree))) > _MOST_NODES:
            raise self._unfit("it is too long")
        self.tree, self.kind = self._read(tree)

    def _unfit(self, why: str) -> UnfitError:
        return UnfitError(f"{shown(self._text)} cannot be worked out: {why}.")

    def code(self, kind: type, otherwise: Any) -> str:
        """Python that gives a `kind`, or `otherwise` where MPF would. A `bool` is only good for a test."""
        code = ast.unparse(self.tree)
        is_right = kind in (self.kind, object, bool) or (kind, self.kind) == (float, int)
        if kind is str and self.kind is object:
            return f"str({self._attempt(code, otherwise)})"
        if not is_right:
            code = f"{kind.__name__}({code})"
        if self.may_fail or (not is_right and self.kind in (object, str) and kind is not str):
            return self._attempt(code, otherwise)
        return f"({code})" if isinstance(self.tree, ast.IfExp) and is_right else code

    def _attempt(self, code: str, otherwise: Any) -> str:
        self._out.need(_LIBRARY, "attempt")
        return f"attempt(lambda: {code}" + (")" if otherwise is False else f", {literal(otherwise)})")

    def _read(self, node: ast.expr) -> Typed:
        match node:
            case ast.Constant(value=str() | int() | float() | None as value):
                return _code(literal(value)), {bool: int, type(None): object}.get(type(value), type(value))
            case ast.BinOp(left, op, right) if isinstance(op, _ARITHMETIC):
                return self._arithmetic(self._read(left), op, self._read(right))
            case ast.UnaryOp(ast.Not(), operand):
                return self._negated(self._read(operand)[0]), int
            case ast.UnaryOp(ast.USub(), operand):
                tree, kind = self._read(operand)
                self.may_fail |= kind not in (int, float)
                return ast.UnaryOp(ast.USub(), tree), kind
            case ast.Compare(left, [op], [right]) if isinstance(op, _EQUALITY + _ORDERING):
                return self._comparison(self._read(left), op, self._read(right)), int
            case ast.BoolOp(op, values):
                return self._logic(op, values)
            case ast.IfExp(test, body, orelse):
                (yes, kind), (no, other) = self._read(body), self._read(orelse)
                return ast.IfExp(self._read(test)[0], yes, no), kind if kind is other else object
            case ast.Name() | ast.Attribute() | ast.Subscript():
                code, kind = self._named(self._path(node))
                return _code(code), kind
        raise self._unfit(f"MPF has no {shown(ast.unparse(node))}")

    @staticmethod
    def _negated(tree: ast.expr) -> ast.expr:
        if isinstance(tree, ast.Compare) and isinstance(tree.ops[0], _EQUALITY):
            op = ast.NotEq() if isinstance(tree.ops[0], ast.Eq) else ast.Eq()
            return ast.Compare(tree.left, [op], tree.comparators)
        return ast.UnaryOp(ast.Not(), tree)

    def _arithmetic(self, left: Typed, op: ast.operator, right: Typed) -> Typed:
        kinds = {left[1], right[1]}
        is_fixed = isinstance(right[0], ast.Constant) and bool(right[0].value)
        self.may_fail |= not kinds <= {int, float} or (
            isinstance(op, ast.Div | ast.FloorDiv | ast.Mod) and not is_fixed
        )
        kind: type = object if not kinds <= {int, float} else float if float in kinds else int
        if kind is int and (isinstance(op, ast.Div) or (isinstance(op, ast.Pow) and not is_fixed)):
            kind = float
        if kind is float:
            self._out.remark("it works with fractions, of which a board keeps 7 digits. Whole numbers are exact.")
        return ast.BinOp(left[0], op, right[0]), kind

    def _comparison(self, left: Typed, op: ast.cmpop, right: Typed) -> ast.expr:
        self.may_fail |= isinstance(op, _ORDERING) and not {left[1], right[1]} <= {int, float}
        sides = [left[0], right[0]]
        for at, side in enumerate(sides):
            if isinstance(side, ast.Constant) and isinstance(side.value, bool):
                sides[at] = ast.Constant(int(side.value))
            elif isinstance(side, ast.Constant) and side.value is None and isinstance(op, _EQUALITY):
                op = ast.Is() if isinstance(op, ast.Eq) else ast.IsNot()
        if isinstance(sides[0], ast.Constant) and not isinstance(sides[1], ast.Constant):
            mirrored = {ast.Lt: ast.Gt(), ast.Gt: ast.Lt(), ast.LtE: ast.GtE(), ast.GtE: ast.LtE()}
            sides, op = sides[::-1], mirrored.get(type(op), op)
        if _is_a_flag(sides[0]) and isinstance(op, _EQUALITY) and ast.unparse(sides[1]) in ("0", "1"):
            is_wanted = (ast.unparse(sides[1]) == "1") == isinstance(op, ast.Eq)
            return sides[0] if is_wanted else ast.UnaryOp(ast.Not(), sides[0])
        return ast.Compare(sides[0], [op], [sides[1]])

    def _logic(self, op: ast.boolop, values: list[ast.expr]) -> Typed:
        """MPF works out every operand, so one that fails counts even where Python would not reach it."""
        first = self._read(values[0])
        before, self.may_fail = self.may_fail, False
        trees, kinds = zip(first, *map(self._read, values[1:]), strict=True)
        kind = kinds[0] if len(set(kinds)) == 1 else object
        is_eager, self.may_fail = self.may_fail, self.may_fail or before
        if not is_eager:
            return ast.BoolOp(op, list(trees)), kind
        name = "either" if isinstance(op, ast.Or) else "both"
        self._out.need(_LIBRARY, name)
        return ast.Call(ast.Name(name), list(trees), []), kind

    def _path(self, node: ast.expr) -> list[Any]:
        match node:
            case ast.Name(name):
                return [name]
            case ast.Attribute(value, name) | ast.Subscript(value, ast.Constant(str() | int() as name)):
                return [*self._path(value), name]
        raise self._unfit(f"{shown(ast.unparse(node))} is not a plain name")

    def _named(self, path: list[Any]) -> tuple[str, type]:
        out = self._out
        match path:
            case ["current_player", str(name), *rest] | ["game", "player", str(name), *rest]:
                self.may_fail |= not self._in_game
                return self._variable("player", name, rest)
            case ["players", int(index), str(name), *rest]:
                self.may_fail = True
                return self._variable(f"player.of({index + 1})", name, rest)
            case ["machine", str(name)] if name != "time":
                return f"machine[{literal(name)}]", out.project.machine_kinds.get(name, object)
            case ["settings", str(name)] if name in out.project.settings:
                code, kind = out.project.settings[name]
                return code, kind
            case ["game", str(name)] if name in _OF_THE_GAME:
                self.may_fail |= not self._in_game
                return _OF_THE_GAME[name] if self._in_game else f"flow.during_a_game({_OF_THE_GAME[name]})", int
            case ["mode", str(name), str(member)] if member in _OF_A_MODE:
                self.may_fail |= all(other.mode != name for other in out.project.writers)
                return f"flow.modes[{literal(name)}].{member}", int
            case ["device", str(section), str(name), str(member)]:
                if code := hardware_value(out.project.job, section, name, member):
                    out.need("backbox.logic.ball_events", "balls_in")
                    return code, int
                attribute = getattr(find_carriers().get(section), "attribute", None)
                if not (code := attribute and attribute(name, member, out)):
                    raise self._unfit(f"the {member} of {section} is not carried")
                return code, object
            case [str(name)] if name not in ("true", "false", "machine", "settings", "game", "mode", "device"):
                self.may_fail = True
                return f"game.event[{literal(name)}]", object
        raise self._unfit(f"Backbox has no {'.'.join(map(str, path))}")

    def _variable(self, whose: str, name: str, rest: list[Any]) -> tuple[str, type]:
        if name == "index" and not rest:
            return f'({whose}["number"] - 1)', int
        code = f"{whose}[{literal(name)}]"
        if not rest:
            return code, self._out.project.player_kinds.get(name, int)
        self.may_fail = True
        if rest in (["value"], ["enabled"], ["completed"]):
            return f"{code}.{rest[0]}", object
        return code + "".join(f"[{literal(step)}]" for step in rest), object


def translate(text: Any, out: Writer, kind: type, otherwise: Any, in_game: bool) -> str:
    value = typed(text.strip() if isinstance(text, str) else text)
    if isinstance(value, int | float):
        return literal(value if kind is object or (kind is float and isinstance(value, int)) else kind(value))
    if not isinstance(value, str):
        raise UnfitError("a number or a condition is missing, or is a list or a table.")
    if value.startswith("{") and value.endswith("}"):
        value = value[1:-1]
    return Expression(value, out, in_game).code(kind, otherwise)


def formatted(text: str, out: Writer, in_game: bool) -> str:
    """Python for text with placeholders in braces."""
    try:
        pieces = list(string.Formatter().parse(text))
    except ValueError:
        raise UnfitError(f"the braces in {shown(text)} do not match.") from None
    parts = []
    for before, field, form, _ in pieces:
        parts += [literal(before)] * bool(before)
        if field is not None:
            if not _FORMAT.fullmatch(form or ""):
                raise UnfitError(f"{shown(form)} is not a format that a board has.")
            code = Expression(field, out, in_game).code(object, 0 if form and form.endswith("d") else None)
            if form:
                out.need(_LIBRARY, "formatted")
            parts.append(f"formatted({code}, {literal(form)})" if form else f"str({code})")
    return " + ".join(parts) or '""'
