"""Keeps Python's collector from searching the objects that are still in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 2_000_000  # the growth that starts a search, at about 100 bytes each


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """The compiler and the checker keep nearly all that they allocate until a job ends."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS, 1, 1)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
