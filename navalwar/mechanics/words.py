"""Phrases for events and orders."""

from __future__ import annotations

__all__ = ["counted", "turn_words"]


def counted(number: int, one: str, many: str | None = None, *, zero: str = "0") -> str:
    """Return a number with its noun. The plural adds an s, unless ``many`` is given.

    >>> counted(1, "hit"), counted(2, "box", "boxes"), counted(0, "hit", zero="no")
    ('1 hit', '2 boxes', 'no hits')
    """
    noun = one if number == 1 else many or f"{one}s"
    return f"{number:,} {noun}" if number else f"{zero} {noun}"


def turn_words(degrees: float) -> str:
    """Describe a turn, which is positive to starboard.

    >>> turn_words(-22.4)
    '22 degrees to port'
    """
    return f"{abs(degrees):.0f} degrees to {'port' if degrees < 0 else 'starboard'}"
