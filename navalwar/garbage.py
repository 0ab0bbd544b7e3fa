"""The garbage collector's pace, in the processes that are the library's own."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# A battle leaves few cycles. What costs is looking through its menus, its journal and the caches,
# all still in use, which by default is begun after every 700 new objects.
_THRESHOLDS = 20_000, 5, 5


@contextmanager
def collected_seldom() -> Iterator[None]:
    """Collect garbage less often for the length of a ``with`` block."""
    before = gc.get_threshold()
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
