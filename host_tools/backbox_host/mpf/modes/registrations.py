"""Shortens the lines that give events their handlers, and leaves each event's handlers in the order that they had."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from backbox_host.mpf.modes.texts import literal
from backbox_host.mpf.modes.writer import Writer, indented

_CALLS = ("flow.on", "mode.on", "mode.control")
# `backbox.logic` has handlers of its own for these, among those of the rules.
_HEARD_BY_THE_LIBRARY = re.compile(
    r"mode_.*_(starting|started|stopping)|ball_(starting|started|ending|ended)|init_done|.*\.(?!hit$|released$).*"
)
_BLOCKS = re.compile(r"\b(is_)?block\w*\(")
_RUNS_STRAIGHT_ON = re.compile(r"(mode\.(shows|slide|sound|after)|game|player|machine|flow\.(after|pretend))\b")
_MEMBER_PREFIX = re.compile(r"^(player_shot|achievement)_")
_MEMBER_SUFFIX = re.compile(r"(_hit|_changed_state|\.hit|\.released)$")


@dataclass(eq=False)
class _Registration:
    out: Writer = field(repr=False)
    number: int  # among all, in the order in which they are made
    call: str
    events: list[str]
    handler: str
    priority: int  # with its mode's
    early: bool

    @property
    def mode(self) -> str | None:
        return None if self.call == "flow.on" else self.out.mode

    @property
    def starts(self) -> bool:
        return bool(self.out.mode) and (self.call, self.handler) == ("flow.on", "mode.start")

    @property
    def stops(self) -> bool:
        return (self.call, self.handler, self.early) == ("mode.control", "mode.stop", True)

    @property
    def usual_priority(self) -> int:
        return self.out.priority * (self.starts or self.call != "flow.on") + self.stops

    def _place(self) -> tuple[int, int]:
        return (0 if self.early or not self.mode else 1 if self.call == "mode.on" else 2), self.number

    def against(self, other: "_Registration") -> int:
        """1 if it is heard first, -1 if the other is, and 0 if that depends on which mode started first."""
        if self.priority != other.priority:
            return 1 if self.priority > other.priority else -1
        return 0 if self.mode != other.mode else 1 if self._place() < other._place() else -1

    def line(self, is_a_decorator: bool = False) -> str:
        events = list(map(literal, self.events))
        arguments = [events[0] if len(events) == 1 else f"[{', '.join(events)}]"]
        call = "mode.starts_on" if self.starts else "mode.stops_on" if self.stops else self.call
        arguments += [self.handler] * (call == self.call and not is_a_decorator)
        arguments += [f"priority={self.priority - self.usual_priority}"] * (self.priority != self.usual_priority)
        arguments += ["early=True"] * (self.early and not self.stops)
        return f"{'@' * is_a_decorator}{call}({', '.join(arguments)})"


_Piece = _Registration | str  # a statement, a comment or an empty line


def shorten(writers: list[Writer]) -> None:
    numbers = iter(range(10**9))
    files = {out: list(_pieces(out, numbers)) for out in writers}
    _drop_what_cannot_matter([piece for pieces in files.values() for piece in pieces])
    for out, pieces in files.items():
        kept = _one_function_an_event(_merged(_without_repeated_functions(pieces)))
        out.lines = "\n".join(_written(kept)).split("\n")


def _uses(pieces: list[_Piece]) -> Counter[str]:
    return Counter(word for each in pieces for word in re.findall(r"\w+", getattr(each, "handler", str(each))))


def _is_given_the_mode(statement: str) -> bool:
    return bool(re.search(r"[( ]mode[,)]", statement)) and not statement.startswith("#")


def _written(pieces: list[_Piece]) -> list[str]:
    """A function that only the next line uses is decorated with it. A name of its own would cost a board heap."""
    uses, written = _uses(pieces), [""]
    for piece in pieces:
        if isinstance(piece, str):
            written.append(piece)
        elif written[-1].startswith(head := f"def {piece.handler}(") and uses[piece.handler] == 2:
            written[-1] = f"{piece.line(True)}\ndef _({written[-1].removeprefix(head)}"
        else:
            written.append(piece.line())
    return written[1:]


def _pieces(out: Writer, numbers: Iterator[int]) -> Iterator[_Piece]:
    at = 0
    for node in ast.parse("\n".join(out.lines)).body:
        yield from out.lines[at : node.lineno - 1]
        at = node.end_lineno or node.lineno
        text = "\n".join(out.lines[node.lineno - 1 : at])
        match node:
            case ast.Expr(ast.Call(function, [ast.Constant(str(event)), handler], named)) if (
                call := ast.unparse(function)
            ) in _CALLS:
                given = {each.arg: ast.literal_eval(each.value) for each in named}
                priority = given.get("priority", 0) + out.priority * (call != "flow.on")
                events, early = [event.removeprefix("rules.")], given.get("early", False)
                yield _Registration(out, next(numbers), call, events, ast.unparse(handler), priority, early)
            case _:
                yield text
    yield from out.lines[at:]


def _members(statement: str) -> Iterator[str]:
    """The names in the lists that a block is given, such as a group's shots. It may listen for their events."""
    if _is_given_the_mode(statement):
        for node in ast.walk(ast.parse(statement)):
            if isinstance(node, ast.Tuple | ast.List):
                yield from (str(each.value) for each in node.elts if isinstance(each, ast.Constant))


def _stems(event: str) -> set[str]:
    """It may be an event of a member with any of these names."""
    return {_MEMBER_PREFIX.sub("", event), stem := _MEMBER_SUFFIX.sub("", event), _MEMBER_PREFIX.sub("", stem)}


def _drop_what_cannot_matter(pieces: list[_Piece]) -> None:
    others = [piece for piece in pieces if isinstance(piece, str)]
    members = {name for statement in others for name in _members(statement)}
    shots_block = any("blocks=True" in statement for statement in others)  # which is by priority, and not by order
    blockers = {text[4:].partition("(")[0] for text in others if text.startswith("def ") and _BLOCKS.search(text)}
    by_event: dict[str, list[_Registration]] = defaultdict(list)
    for piece in pieces:
        if isinstance(piece, _Registration):
            by_event[piece.events[0]].append(piece)
    for event, rivals in by_event.items():
        if _HEARD_BY_THE_LIBRARY.fullmatch(event) or members & _stems(event):
            continue
        is_by_number = shots_block or any(each.handler in blockers or _BLOCKS.search(each.handler) for each in rivals)
        for each in sorted(rivals, key=lambda rival: abs(rival.priority - rival.usual_priority)):
            usual = each.priority if is_by_number else each.usual_priority
            for priority, early in (usual, each.stops), (usual, each.early), (each.priority, each.stops):
                if (priority, early) == (each.priority, each.early):
                    continue
                plainer = replace(each, priority=priority, early=early)
                if all(plainer.against(other) == each.against(other) for other in rivals if other is not each):
                    each.priority, each.early = priority, early
                    break


def _without_repeated_functions(pieces: list[_Piece]) -> Iterator[_Piece]:
    """A handler that is the same as the one just before it is written once."""
    last_name = last_body = repeat = ""
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        if isinstance(piece, _Registration):
            piece.handler = last_name if piece.handler == repeat else piece.handler
        elif found := re.fullmatch(r"def (on_\w+)(\(.*)", piece, re.DOTALL):
            if found[2] == last_body and isinstance(following, _Registration) and following.handler == found[1]:
                repeat = found[1]
                continue
            last_name, last_body, repeat = found[1], found[2], ""
        else:
            last_body = ""
        yield piece


def _merged(pieces: Iterator[_Piece]) -> list[_Piece]:
    """One joins an earlier one that differs only in its events, unless it would overtake a handler of its own event."""
    kept: list[_Piece] = []
    for piece in pieces:
        if not (isinstance(piece, _Registration) and _joins(piece, kept)):
            kept.append(piece)
    return kept


def _one_function_an_event(pieces: list[_Piece]) -> list[_Piece]:
    """A mode's plain handlers that follow one another on an event become one, in the place of the first."""
    uses = _uses(pieces)
    kept: list[_Piece] = []
    firsts: dict[tuple[str, int], tuple[_Registration, list[str]]] = {}  # those that may still be added to
    bodies: dict[_Registration, list[str]] = {}
    for piece in pieces:
        if isinstance(piece, str):
            if _is_given_the_mode(piece):
                firsts = {key: first for key, first in firsts.items() if not _HEARD_BY_THE_LIBRARY.fullmatch(key[0])}
        elif piece.call == "mode.on":
            is_defined = str(kept[-1]).startswith(f"def {piece.handler}(") and uses[piece.handler] == 2
            body = _plain_body(str(kept[-1]) if is_defined else piece.handler)
            key = piece.events[0], piece.priority
            if len(piece.events) > 1 or not body:
                firsts = {key: first for key, first in firsts.items() if key[0] not in piece.events}
            elif key in firsts:
                first, so_far = firsts[key]
                so_far += body
                bodies[first] = so_far
                del kept[len(kept) - is_defined :]
                continue
            else:
                firsts[key] = piece, body
        kept.append(piece)
    for first, body in bodies.items():
        at = kept.index(first)
        start = at - str(kept[at - 1]).startswith(f"def {first.handler}(")
        first.handler = first.out.name(f"on_{first.events[0]}")
        kept[start:at] = ["\n".join([f"def {first.handler}() -> None:", *indented(body)])]
    return _under_one_heading(kept) if bodies else kept


def _plain_body(handler: str) -> list[str]:
    """Its statements, if none of them can hold the event up or keep it from the next handler."""
    match ast.parse(handler).body:
        case [ast.FunctionDef(body=body)]:
            pass
        case [ast.Expr(ast.Lambda(body=value))]:
            body = [ast.Expr(value)]
        case _:
            return []
    statements = [node for each in body for node in ast.walk(each) if isinstance(node, ast.stmt)]
    is_plain = all(isinstance(each, ast.If) or _RUNS_STRAIGHT_ON.match(ast.unparse(each)) for each in statements)
    is_plain &= not (_BLOCKS.search(handler) or re.search(r"\bwait\(|\n *#", handler))  # a comment would be lost
    return list(map(ast.unparse, body)) if is_plain else []


def _under_one_heading(pieces: list[_Piece]) -> list[_Piece]:
    """The handlers of MPF's players no longer stand by section."""
    headings = [at for at, piece in enumerate(pieces) if re.fullmatch(r"# \w+_player", str(piece))]
    kept = list(pieces)
    for before, at in zip([-1, *headings], headings, strict=False):
        follows = before >= 0 and not any(re.fullmatch(r"# \w+", str(each)) for each in pieces[before + 1 : at])
        kept[at] = "" if follows else "# what each event does"
    return kept


def _joins(new: _Registration, earlier: list[_Piece]) -> bool:
    for old in reversed(earlier):
        if isinstance(old, str):
            if not old.startswith("def "):
                return False
        elif new.events[0] in old.events:
            return False
        elif (old.call, old.handler, old.priority, old.early) == (new.call, new.handler, new.priority, new.early):
            old.events += new.events
            return True
    return False
