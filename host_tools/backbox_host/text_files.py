"""Opens users' text files, whatever their encoding and line ends."""

import codecs
import io
import math
import os
import re
import stat
import tempfile
import weakref
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from backbox_host.errors import InputError, located

Progress = Callable[[float], None]

MAX_LINE_CHARS = 1_000_000  # generous, because a verbose MPF log prints a whole config on one line
MAX_PIPE_BYTES = 2_000_000_000
_BLOCK_BYTES = 1 << 16

# The lowest rank wins. The library's own ranking is for prose: it takes UTF-8 that is rich in symbols for cp1252.
_RANKS = {"utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3, "utf_32": 3}
# A control character, but for the NULs that a power cut leaves at the end; or never two ASCII characters together.
_NOT_TEXT = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\0[^\0]|\A(?![\t-~]\0*\Z|.*[\t-~]{2}).", re.DOTALL)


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
                status = os.fstat(file.fileno())
                if stat.S_ISREG(status.st_mode):
                    self._size = status.st_size
                else:
                    self._size = self._spool(file, MAX_PIPE_BYTES if max_bytes is None else max_bytes)
        except OSError as error:
            raise self._unreadable(error) from error
        if max_bytes is not None and self._size > max_bytes:
            raise self._too_big(max_bytes)
        self._encoding = self._encoding_of(self._sample())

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
        blocks = self._raw_blocks(progress)
        yield decoder.decode(next(blocks, b"").removeprefix(codecs.BOM_UTF8))
        yield from map(decoder.decode, blocks)
        yield decoder.decode(b"", final=True)

    def _raw_blocks(self, progress: Progress | None = None) -> Iterator[bytes]:
        done = 0
        try:
            with self._source.open("rb") as file:
                file.seek(0)  # on macOS, every open of /dev/stdin shares one position
                while block := file.read(min(_BLOCK_BYTES, self._size - done)):
                    if progress:
                        progress(done / self._size)
                    done += len(block)
                    yield block
        except OSError as error:
            raise self._unreadable(error) from error
        if progress:
            progress(1.0)

    def _sample(self) -> bytes:
        """The first block, and the first that is not all ASCII. It ends on a whole character in any encoding."""
        blocks = self._raw_blocks()
        sample = next(blocks, b"")
        if sample.isascii():
            sample += next((block for block in blocks if not block.isascii()), b"")
        rest = next(blocks, b"")
        sample += rest[: next((end for end in range(4, len(rest), 4) if rest[end - 2 : end].isascii()), None)]
        return sample + bytes(-len(sample) % 4)

    def _encoding_of(self, sample: bytes) -> str:
        if sample.startswith(b"{\\rtf"):
            raise self.error(None, "is rich text. Save it as plain text first.")
        matches = from_bytes(sample, cp_isolation=list(_RANKS), threshold=math.inf, preemptive_behaviour=False)
        if texts := [match.encoding for match in matches if not _NOT_TEXT.search(str(match))]:
            return min(texts, key=_RANKS.__getitem__)
        raise self.error(None, "is binary data, not text. Unpack an archive, or export a workbook or capture as text.")

    def _spool(self, pipe: BinaryIO, max_bytes: int) -> int:
        descriptor, name = tempfile.mkstemp(prefix="backbox-")
        self._source = Path(name)
        weakref.finalize(self, self._source.unlink, missing_ok=True)
        size = 0
        with open(descriptor, "wb") as spool:
            while size <= max_bytes and (block := pipe.read(_BLOCK_BYTES)):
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
