"""A board's files, reached with few commands and little work for the chip."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from backbox_host.board.flashing.repl import Repl

_PIECE_BYTES = 768  # MicroPython's lexer slows down on longer literals
_COMMAND_CHARS = 12_000  # a command is held whole on the chip's heap

_HELPERS = """import os,hashlib
from binascii import a2b_base64,hexlify
os.chdir('/')
buf=memoryview(bytearray(2048))
def scan(p):
 try:s=os.stat(p)
 except OSError:return
 if s[0]&0x4000:
  print('-',0,p)
  for n in os.listdir(p):scan(p+'/'+n)
  return
 h=hashlib.sha256()
 with open(p,'rb') as f:
  while n:=f.readinto(buf):h.update(buf[:n])
 print(hexlify(h.digest()).decode(),s[6],p)
def put(s):out.write(a2b_base64(s))
"""


@dataclass(frozen=True)
class Entry:
    """A file or a folder on the board."""

    sha256: str
    size: int

    @classmethod
    def of(cls, content: bytes) -> Self:
        return cls(hashlib.sha256(content).hexdigest(), len(content))


FOLDER = Entry("-", 0)


class Filesystem:
    """Paths are relative to the board's root. Changes happen in the order given."""

    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        repl.exec(_HELPERS)

    def scan(self, paths: Iterable[str]) -> dict[str, Entry]:
        """Those of `paths` that exist, and everything inside them."""
        lines = self._repl.exec(f"for p in {sorted(paths)!r}:scan(p)").splitlines()
        return {path: Entry(sha256, int(size)) for sha256, size, path in (line.split(" ", 2) for line in lines)}

    def space(self) -> tuple[int, int]:
        """The size of a block and the free space, in bytes."""
        block_bytes, free_blocks = map(int, self._repl.exec("s=os.statvfs('/')\nprint(s[0],s[3])").split())
        return block_bytes, block_bytes * free_blocks

    def starts_with(self, path: str, start: bytes) -> bool:
        return self._repl.exec(f"with open({path!r},'rb') as f:print(f.read({len(start)})=={start!r})") == "True\n"

    def top_names(self) -> list[str]:
        """The names in the root folder."""
        return self._repl.exec("for n in os.listdir('/'):print(n)").splitlines()

    def rename(self, old: str, new: str) -> None:
        self._repl.exec(f"os.rename({old!r},{new!r})")

    def remove(self, entries: Mapping[str, Entry]) -> None:
        """Removes `entries`, each folder after what it holds."""
        paths = sorted(entries, reverse=True)
        self._run(f"os.{'rmdir' if entries[path] == FOLDER else 'remove'}({path!r})" for path in paths)

    def make_folders(self, paths: Iterable[str]) -> None:
        self._run(f"os.mkdir({path!r})" for path in paths)

    def write(self, files: Mapping[str, bytes]) -> None:
        self._run(line for path, content in files.items() for line in _writing(path, content))

    def _run(self, lines: Iterable[str]) -> None:
        """Runs `lines` in as few commands as fit."""
        command = ""
        for line in lines:
            if command and len(command) + len(line) > _COMMAND_CHARS:
                self._repl.exec(command)
                command = ""
            command += line + "\n"
        if command:
            self._repl.exec(command)


def _writing(path: str, content: bytes) -> Iterator[str]:
    # Base64 keeps Ctrl-C working throughout, so a copy that was cut off never leaves the board deaf.
    yield f"out=open({path!r},'wb')"
    for start in range(0, len(content), _PIECE_BYTES):
        yield f"put({base64.b64encode(content[start : start + _PIECE_BYTES])!r})"
    yield "out.close()"
