"""A traceback leads to one place: by its own words on a Pico 2, and once it is decoded on a Pico."""

import ast
import inspect
import io
import json
import re
import sys
from collections import Counter
from contextlib import nullcontext
from types import CodeType, SimpleNamespace
from unittest.mock import Mock

import pytest

from backbox.link import frames
from backbox_host.board.flashing import BoardError, board_files, decoded
from backbox_host.board.flashing.modules import path_of, read_firmware
from backbox_host.board.flashing.mpy_file import MpyFile
from backbox_host.board.flashing.pico import tracebacks
from backbox_host.board.flashing.pico.shortening import short_names
from backbox_host.board.flashing.pico.tracebacks import spellings
from backbox_host.board.flashing.sources import firmware_sources
from backbox_host.board.link import channel, ports
from backbox_host.board.live import listening
from backbox_host.cli import main, status
from backbox_host.common import bundle
from backbox_host.diagnostics.console.board_thread import BoardThread
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import load_machine

FIRMWARE = read_firmware()
MACHINES = sorted(path.stem for path in bundle.MACHINES.glob("*.toml"))


def read(code):
    """Its count of arguments and its first line, worked out as MicroPython does."""
    signature, info, _, _ = code._parts()
    positional = signature[0] & 3 | sum((byte & 4) << at for at, byte in enumerate(signature[1:]))
    arguments = positional + sum((byte >> 3 & 1) << at for at, byte in enumerate(signature[1:]))
    table = re.sub(rb"^(?:[\x80-\xff]*[\0-\x7f]){%d}" % (1 + arguments), b"", info)
    lines = [1]
    for entry in re.findall(rb"[\0-\x7f]|..", table, re.DOTALL):
        lines.append(lines[-1] + (entry[0] >> 5 if len(entry) == 1 else (entry[0] & 0x70) << 4 | entry[1]))
    return arguments, lines


def written_functions():
    """CPython's account of each function that can be in a traceback: its file, its name and its count of arguments."""

    def inside(code):
        for each in code.co_consts:
            if isinstance(each, CodeType):
                yield each
                yield from inside(each)

    for module, source in FIRMWARE:
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
                node.body = [ast.copy_location(ast.Pass(), node)]
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        native = {node.name for node in functions if "micropython." in str(list(map(ast.unparse, node.decorator_list)))}
        for code in inside(compile(tree, module, "exec")):
            if code.co_flags & inspect.CO_NEWLOCALS and code.co_name[0] != "<" and code.co_name not in native:
                arguments = code.co_argcount + code.co_kwonlyargcount
                yield path_of(module), code.co_qualname.replace(".<locals>", ""), arguments, code.co_freevars


@pytest.fixture(scope="module")
def written():
    return list(written_functions())


@pytest.fixture(scope="module")
def names():
    return spellings(frozenset(re.findall(r"(?:def|class) (\w+)", "".join(each.decode() for _, each in FIRMWARE))))


@pytest.mark.parametrize("machine", MACHINES)
def test_every_function_on_a_pico_decodes_to_its_own_place(machine, written, names, monkeypatch):
    monkeypatch.setattr(tracebacks, "read_firmware", lambda: FIRMWARE)  # once, and not for each frame
    found = []

    def visit(file, code, outer):
        arguments, lines = read(code)
        name = names.get(file.name_of(code), file.name_of(code)) if outer else "<module>"
        frame = f'File "{file.names[0]}", line {lines[-1]}, in {name}'
        path, scope = re.fullmatch(r'File "(backbox/\S+\.py)", in (\S+)', decoded(frame)).groups()
        if outer and outer[1] != "<module>":
            assert (path, scope.rpartition(".")[0]) == outer
        if outer and "backbox/linked" in path:
            assert scope == "<listcomp>"  # which runs only while the joint module loads
        assert len(lines) <= 2
        found.append((path, scope, arguments))
        for child in code.children:
            if child.is_bytecode:
                visit(file, child, (path, scope))

    for path, content in board_files(machine_files(load_machine(machine)), "pico").items():
        if path.startswith("backbox/"):
            visit(file := MpyFile(content), file.top, None)
    own_names = {(path, scope) for path, scope, _, _ in written}
    assert len(own_names) > 500
    assert Counter(each[:2] for each in found if each[:2] in own_names) == Counter(each[:2] for each in written)
    # MicroPython passes a closure its variables as further arguments.
    assert {each[:3] for each in written if not each[3]} <= set(found)


@pytest.mark.parametrize("line", [1, 2, 4, 5, 256, 257, 2048])
def test_a_marker_changes_nothing_but_the_line(line):
    plain = board_files(
        {"rules.py": b"def f(%s): return lambda: a0" % b",".join(b"a%d" % n for n in range(62))}, "pico2"
    )
    file = MpyFile(plain["rules.mpy"])
    assert file.written("rules.py") == plain["rules.mpy"]
    signature, _, cells, rest = file.top.children[0]._parts()
    file.top.children[0].put_on_line(line)
    after = MpyFile(file.written("rules.py")).top.children[0]
    assert (after._parts()[0], *after._parts()[2:], read(after)[1][-1]) == (signature, cells, rest, line)


def test_a_pico_2_has_each_statement_on_its_own_line():
    def lines(source):
        simple = (ast.Assign, ast.ImportFrom, ast.Pass)  # a constant's definition or import may become `pass`
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt | ast.Call)]
        return Counter(
            (node.lineno, "simple" if isinstance(node, simple) else getattr(node, "name", type(node)))
            for node in nodes
            if not (isinstance(node, ast.Call) and ast.unparse(node.func) == "const")
        )

    built = firmware_sources((), "pico2")
    assert {path: lines(source) for path, source in built.items()} == {path_of(m): lines(s) for m, s in FIRMWARE}


def test_a_pico_2_gets_real_files_names_and_lines():
    files = board_files(machine_files(load_machine("demo")), "pico2")
    assert [path for path in files if "linked" in path] == []
    play = MpyFile(files["backbox/game/play.mpy"])
    methods = [method for each in play.top.children for method in each.children]
    (method,) = [each for each in methods if play.name_of(each) == "_pay_bonus"]
    tree = ast.parse(dict(FIRMWARE)["backbox.game.play"])
    (node,) = [node for node in ast.walk(tree) if getattr(node, "name", "") == "_pay_bonus"]
    lines = read(method)[1][1:]
    assert (play.names[0], node.body[-1].lineno <= lines[-1] <= node.end_lineno) == ("backbox/game/play.py", True)


@pytest.fixture
def traceback():
    play, name = MpyFile(board_files({}, "pico")["backbox/game/play.mpy"]), short_names(FIRMWARE)["_pay_bonus"]
    (method,) = [method for each in play.top.children for method in each.children if play.name_of(method) == name]
    frame = f'File "{play.names[0]}", line {read(method)[1][-1]}, in {name}'
    return (
        f'Traceback (most recent call last):\r\n  File "main.py", line 16, in <module>\r\n  {frame}\r\nKeyError: 3\r\n'
    )


def paste(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_a_pasted_traceback_is_decoded(traceback, monkeypatch, capsys, tmp_path):
    paste(monkeypatch, traceback)
    assert main(["decode"]) == 0
    text = capsys.readouterr().out
    assert text.splitlines()[1:] == [
        '  File "main.py", line 16, in <module>',
        '  File "backbox/game/play.py", in Play._pay_bonus',
        "KeyError: 3",
    ]
    (tmp_path / "log.txt").write_bytes(traceback.encode("utf-16"))
    assert main(["decode", str(tmp_path / "log.txt"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"text": text, "decoded": 1, "undecoded": 0}


@pytest.mark.parametrize(
    ("old", "new", "exit_status", "words"),
    [
        (r"decode: \w+", "decode: 0", 1, "another version"),
        (r"line \d+, in _", "line 2000, in _", 1, "could not be decoded"),
        (r"<backbox.*?>", "backbox/linked.mpy", 2, "nothing to decode"),
    ],
)
def test_a_frame_is_never_guessed_at(traceback, monkeypatch, capsys, old, new, exit_status, words):
    paste(monkeypatch, re.sub(old, new, traceback))
    assert main(["decode"]) == exit_status
    said = "".join(capsys.readouterr())
    assert (words in said, "_pay_bonus" in said) == (True, False)


def test_an_error_at_the_prompt_is_decoded(traceback):
    assert "Play._pay_bonus" in BoardError("COM3", traceback).traceback


class DyingPort:
    """Prints `traceback` a few bytes at a time, then echoes requests as the prompt does. Each read takes 10 ms."""

    in_waiting = now_s = 0

    def __init__(self, traceback):
        self.waiting = f"Backbox: coils off. Reason: exception\r\n{traceback}>>> ".encode()

    def read(self, _):
        self.now_s += 0.01
        data, self.waiting = self.waiting[:7], self.waiting[7:]
        return data

    def write(self, request):
        error = b'Traceback (most recent call last):\r\n  File "<stdin>", line 1\r\nSyntaxError: invalid syntax\r\n'
        self.waiting += request.replace(b"\n", b"\r\n") + error + b">>> "

    close = bool


@pytest.fixture
def dying(traceback, monkeypatch):
    port = DyingPort(traceback)
    monkeypatch.setattr(ports, "open_port", lambda *_: port)
    monkeypatch.setattr(channel, "time", SimpleNamespace(monotonic=lambda: port.now_s))
    return port


PLACE = 'File "backbox/game/play.py", in Play._pay_bonus'


@pytest.mark.parametrize("command", [["backup", "out.json"], ["monitor"], ["status"]])
def test_a_command_shows_the_traceback_that_it_hears(dying, capsys, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(status, "Repl", lambda _: nullcontext(Mock(exec=lambda _: "exception None")))
    assert main([*command, "--port", "COM3"]) == 1
    said = capsys.readouterr().err
    assert (said.count(f"  {PLACE}\nKeyError: 3\n"), "SyntaxError" in said, "cable" in said) == (1, False, False)


def test_a_listener_is_told_once_and_an_answer_ends_it(dying):
    link, notes, heard = channel.Channel("COM3"), [], listening.CaptureStats()
    source = SimpleNamespace(edges=lambda: link.ask("edges")["edges"], now_us=2_000_000, dropped=0)
    for _ in range(2):
        listening._poll(source, [], heard, notes.append)
    assert ("firmware stopped at 2.000 s" in notes[0], notes[3:]) == (True, [f"  {PLACE}", "KeyError: 3"])
    dying.waiting = frames.encode({"id": link._id + 1, "edges": []})
    for _ in range(2):
        listening._poll(source, [], heard, notes.append)
    assert ([note.partition(" at ")[0] for note in notes[5:]], heard.link_losses) == (
        ["The link is back", "The link was lost"],
        2,
    )


def test_the_console_is_given_the_decoded_traceback(dying):
    link = channel.Channel("COM3")
    board = Mock(machine=load_machine("bench"), edges=lambda: link.ask("edges"))
    thread = BoardThread(board)
    thread.updates = Mock()
    thread.run(Mock(is_set=Mock(side_effect=[False, True])))
    assert PLACE in thread.updates.post.call_args_list[0].kwargs["lost"]
