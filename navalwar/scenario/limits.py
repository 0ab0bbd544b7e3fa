"""How large a scenario may be, and the validators that hold it to that."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sized
from typing import Any

import attrs

from navalwar.reading import shown

MAX_SHIPS = 10_000
MAX_SIDES = 6
MAX_ORDERS = 50
MAX_SEA_METRES = 1_000_000
MAX_TERRAIN = 500
MAX_OUTLINE_POINTS = 2_000
MAX_TERRAIN_POINTS = 10_000
MAX_COAST_BYTES = 500_000_000
MAX_TYPES = 1_000
#: A type's values for rulesets are copied to each of its ships, and an order lists its targets.
MAX_TYPE_VALUES, MAX_ALL_ORDERS = 200, 2_000
MAX_TURNS = 10_000
MAX_KNOTS = 200
MAX_NAME = 100
MAX_TEXT = 10_000

Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]

# Control codes but tab and line ends, overrides of the writing direction, and non-characters.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SPACES = re.compile(r"[ \xa0\u2000-\u200a\u202f\u3000]+")
_BREAK = re.compile(r"[\t\n\r\u2028\u2029]")


def between(least: float, most: float) -> Validator:
    """Make a validator for a number's range. None passes."""

    def check(_: object, field: attrs.Attribute[Any], value: float | None) -> None:
        if value is not None and not least <= value <= most:
            raise ValueError(f"{field.name} must be from {least:,} to {most:,}, not {shown(value)}")

    return check


def no_more_than(most: int, things: str) -> Validator:
    """Make a validator for the length of a list."""

    def check(_: object, __: object, value: Sized) -> None:
        if len(value) > most:
            raise ValueError(f"{len(value):,} {things} are over the limit of {most:,}")

    return check


def is_text(_: object, field: attrs.Attribute[Any], value: str) -> None:
    """Validate a passage of any number of lines."""
    _check_text(field.name, value, MAX_TEXT)


def is_name(_: object, field: attrs.Attribute[Any], value: str | None) -> None:
    """Validate a name. None passes."""
    if value is not None:
        check_name(field.name, value)


def check_name(what: str, name: str) -> None:
    """Raise `ValueError` unless a name is one short line."""
    _check_text(what, name, MAX_NAME)
    if not name.strip():
        raise ValueError(f"{what} is empty")
    if _BREAK.search(name):
        raise ValueError(f"{what} {shown(name)} holds a control character: a tab or a line end")


def _check_text(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise ValueError(f"{what} has {len(text):,} characters, over the limit of {most:,}")
    if found := _UNSAFE.search(text):
        raise ValueError(f"{what} {shown(text)} holds the control character U+{ord(found[0]):04X}")


def tidy(name: Any) -> Any:
    """Drop a name's stray spaces, and give each accented letter one spelling."""
    if name is None:
        return None
    return unicodedata.normalize("NFC", _SPACES.sub(" ", name.strip()))
