"""Phrases for events and orders."""

from __future__ import annotations

__all__ = ["counted", "course_words", "turn_words"]


def counted(number: int, one: str, many: str | None = None, *, zero: str = "0") -> str:
    """Return a number with its noun. The plural adds an s, unless ``many`` is given.

    >>> counted(1, "hit"), counted(2, "box", "boxes"), counted(0, "hit", zero="no")
    ('1 hit', '2 boxes', 'no hits')
    """
    noun = one if number == 1 else many or f"{one}s"
    return f"{number:,} {noun}" if number else f"{zero} {noun}"


def turn_words(degrees: float) -> str:
    """Describe a turn, which is positive to starboard.

    >>> turn_words(-22.4), turn_words(1)
    ('22 degrees to port', '1 degree to starboard')
    """
    return f"{counted(round(abs(degrees)), 'degree')} to {'port' if degrees < 0 else 'starboard'}"


def course_words(degrees: float, distance: float, unit: str) -> str:
    """Describe a pivot, positive to starboard, and then a straight run, positive ahead.

    >>> course_words(-45, -1, "in"), course_words(0, 0, "in")
    ('turns 45 degrees to port and goes 1 in astern', 'lies still')
    """
    turn = [f"turns {turn_words(degrees)}"] if degrees else []
    way = "astern" if distance < 0 else "ahead"
    run = [f"goes {abs(distance):.4g} {unit} {way}"] if distance else []
    return " and ".join(turn + run) or "lies still"
