"""Watches the calls that a piece of work makes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


@contextmanager
def following_calls(watcher: Callable[[FrameType, str, object], object]) -> Iterator[None]:
    before: Any = sys.getprofile()
    sys.setprofile(watcher)
    try:
        yield
    finally:
        if hasattr(before, "enable"):  # cProfile's, which is no function
            before.enable()
        else:
            sys.setprofile(before)
