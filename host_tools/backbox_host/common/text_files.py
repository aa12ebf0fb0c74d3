"""Opens users' text files, whatever their encoding and line ends."""

import codecs
import io
import os
import stat
import tempfile
import weakref
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from backbox_host.common.errors import InputError, located

Progress = Callable[[float], None]

MAX_LINE_CHARS = 1_000_000  # generous, because a verbose MPF log prints a whole config on one line
MAX_PIPE_BYTES = 2_000_000_000
_BLOCK_BYTES = 1 << 16

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = (
    (b"PK\x03\x04", "is a zip archive, such as a workbook or an analyser session. Export it as text"),
    (b"\xd0\xcf\x11\xe0", "is an Office document. Export it as text"),
    (b"\x1f\x8b", "is compressed. Unpack it with gunzip"),
    (b"{\\rtf", "is rich text. Save it as plain text"),
)
_CONTROLS = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r\x1a\x1b")


class TextFile:
    """A text file that can be streamed any number of times, with every line end read as a newline.

    A pipe is copied to a temporary file. Every pass stops at the size that the file had when it was opened, so
    passes over a log that is still growing agree.
    """

    def __init__(self, path: str | Path, max_bytes: int | None = None) -> None:
        self.path = Path(path)
        self._source = self.path
        if self.path.is_dir():
            raise self.error(None, "is a folder. Name a file in it.")
        try:
            with self.path.open("rb") as file:
                head = file.read(_BLOCK_BYTES)
                self._refuse_other_formats(head)
                status = os.fstat(file.fileno())
                if stat.S_ISREG(status.st_mode):
                    self._size = status.st_size
                else:
                    self._size = self._spool(head, file, MAX_PIPE_BYTES if max_bytes is None else max_bytes)
            if max_bytes is not None and self._size > max_bytes:
                raise self._too_big(max_bytes)
            encoding = encoding_of(self._sample())
        except OSError as error:
            raise self._unreadable(error) from error
        start = head.decode(encoding, "replace") if encoding else ""
        if not encoding or not _CONTROLS.isdisjoint(start.rstrip("\0") or start):
            raise self.error(None, "is binary data, not text. Check that this is the right file.")
        self._encoding = encoding

    def error(self, line: int | None, text: str) -> InputError:
        return InputError(located(self.path, line, text))

    def text(self) -> str:
        return "".join(self._blocks(None))

    def lines(self, progress: Progress | None = None) -> Iterator[str]:
        """Each line without its newline. `progress` is told the fraction read, and 1.0 at the end."""
        return chain.from_iterable(self._batches_of_lines(progress))

    def _batches_of_lines(self, progress: Progress | None) -> Iterator[list[str]]:
        unfinished = ""
        count = 0
        for block in self._blocks(progress):
            lines = (unfinished + block).split("\n")
            if len(lines[0]) > MAX_LINE_CHARS:  # the others fit in one block
                raise self.error(
                    count + 1,
                    f"the line is over {MAX_LINE_CHARS:,} characters long. Check that this is the right file.",
                )
            unfinished = lines.pop()
            count += len(lines)
            yield lines
        # DOS ends a file with Ctrl-Z, and a power cut can leave NULs at the end of one.
        if last := unfinished.rstrip("\0\x1a"):
            yield [last]

    def _blocks(self, progress: Progress | None) -> Iterator[str]:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self._encoding)("replace"), translate=True)
        done = 0
        try:
            with self._source.open("rb") as file:
                file.seek(0)  # on macOS, every open of /dev/stdin shares one position
                while block := file.read(min(_BLOCK_BYTES, self._size - done)):
                    if progress:
                        progress(done / self._size)
                    done += len(block)
                    yield decoder.decode(block)
        except OSError as error:
            raise self._unreadable(error) from error
        yield decoder.decode(b"", final=True)
        if progress:
            progress(1.0)

    def _refuse_other_formats(self, head: bytes) -> None:
        for signature, complaint in _NOT_TEXT:
            if head.startswith(signature):
                raise self.error(None, f"{complaint} first.")

    def _sample(self) -> bytes:
        """The first block that is not plain ASCII, however late it comes, or else the first block."""
        with self._source.open("rb") as file:
            file.seek(0)
            head = block = file.read(_BLOCK_BYTES)
            while block and block.isascii():
                block = file.read(_BLOCK_BYTES)
            while not block[-1:].isascii() and len(block) < 2 * _BLOCK_BYTES and (more := file.read(4)):
                block += more  # so that it ends on a whole character
        return block or head

    def _spool(self, head: bytes, pipe: BinaryIO, max_bytes: int) -> int:
        descriptor, name = tempfile.mkstemp(prefix="backbox-")
        self._source = Path(name)
        weakref.finalize(self, self._source.unlink, missing_ok=True)
        with open(descriptor, "wb") as spool:
            size = spool.write(head)
            block = head
            while len(block) == _BLOCK_BYTES and size <= max_bytes:
                block = pipe.read(_BLOCK_BYTES)
                size += spool.write(block)
        if size > max_bytes:
            raise self._too_big(max_bytes)
        return size

    def _too_big(self, max_bytes: int) -> InputError:
        return self.error(None, f"is over the limit of {max_bytes:,} bytes. Check that this is the right file.")

    def _unreadable(self, error: OSError) -> InputError:
        if isinstance(error, FileNotFoundError):
            return self.error(None, "no such file. Check the name and the folder.")
        return self.error(None, f"cannot be read: {error.strerror or error}. Check the path and its permissions.")


def read_text(path: str | Path, max_bytes: int) -> str:
    """The whole of a small file, with newlines normalised. Raises InputError if it is missing, too big or binary."""
    return TextFile(path, max_bytes).text()


def encoding_of(sample: bytes) -> str | None:
    """None if it is no text. UTF-8 goes first, since the library ranks cp1252 above it for "Café €5"."""
    matches = charset_normalizer.from_bytes(sample, threshold=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    names = [match.encoding for match in matches]
    return "utf_8_sig" if "utf_8" in names else next(iter(names), None)
