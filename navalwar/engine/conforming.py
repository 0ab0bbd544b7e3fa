"""Checking that values read from a record are of the kinds that their classes declare.

It goes by broad kinds, so as to pass whatever a game really saved: any number will do for any
other, a list for a tuple, and anything for a truth.
"""

from __future__ import annotations

import math
import re
import types
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from navalwar.reading import shown

_Check = Callable[[Any], None]

_LARGEST = 2**64
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")


class Misfit(ValueError):
    """A value is not of its declared kind."""


def conform(value: object, hint: Any = Any) -> None:
    """Raise `Misfit` unless a value fits an annotation, and all within it fits its own.

    >>> from navalwar.engine import Modifier
    >>> conform([Modifier("raking", "3")])
    Traceback (most recent call last):
    navalwar.engine.conforming.Misfit: value: expected a number, not "3"
    """
    _check_for(hint)(value)


def _misfit(wanted: str, value: object) -> Misfit:
    return Misfit(f"expected {wanted}, not {ascii(shown(value))[1:-1]}")


def _number(value: Any) -> None:
    is_number = isinstance(value, int | float | Fraction)
    if not (is_number and (abs(value) <= _LARGEST or abs(value) == math.inf)):
        raise _misfit("a number", value)


def _text(value: object) -> None:
    if not isinstance(value, str) or (not value.isascii() and _HALF_CHARACTER.search(value)):
        raise _misfit("text", value)


def _anything(value: Any) -> None:
    if isinstance(value, str):
        _text(value)
    elif fields := _fields(value.__class__):
        for name, check in fields:
            try:
                check(getattr(value, name))
            except Misfit as error:
                raise Misfit(f"{name}: {error}") from None
    elif isinstance(value, tuple | list | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _anything(item)


@cache
def _fields(cls: type) -> tuple[tuple[str, _Check], ...]:
    given = [field.name for field in attrs.fields(cls) if field.init] if attrs.has(cls) else ()
    if not (names := given or getattr(cls, "_fields", ())):
        return ()
    try:
        hints = get_type_hints(cls)
    except NameError:  # It names a class that is imported only for type checkers.
        hints = {}
    return tuple((name, _check_for(hints.get(name, Any))) for name in names)


@cache
def _check_for(hint: Any) -> _Check:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if hint in (int, float, Fraction):
        return _number
    if hint is str:
        return _text
    if origin in (Union, types.UnionType):
        return _either([_check_for(part) for part in parts], or_nothing=types.NoneType in parts)
    if origin is Literal:
        return _only(lambda value: value in parts, " or ".join(map(shown, parts)))
    if origin in (tuple, list, frozenset):
        return _row(
            parts or (Any, ...), any_length=origin is not tuple or parts[-1:] in ((), (...,))
        )
    if origin in (dict, Mapping):
        return _only(lambda value: isinstance(value, Mapping), "a table")
    if isinstance(origin, type) and (attrs.has(origin) or hasattr(origin, "_fields")):
        return _only(lambda value: isinstance(value, origin), f"a {origin.__name__}")
    return _only(lambda value: value is None, "nothing") if hint is types.NoneType else _anything


def _only(fits: Callable[[object], bool], wanted: str) -> _Check:
    def check(value: object) -> None:
        if not fits(value):
            raise _misfit(wanted, value)
        _anything(value)

    return check


def _either(checks: list[_Check], *, or_nothing: bool) -> _Check:
    def check(value: object) -> None:
        if value is None and or_nothing:
            return
        misfits = []
        for one in checks:
            try:
                return one(value)
            except Misfit as error:
                misfits.append(error)
        raise misfits[0]

    return check


def _row(parts: tuple[Any, ...], *, any_length: bool) -> _Check:
    checks = [_check_for(part) for part in parts]

    def check(value: object) -> None:
        if not isinstance(value, tuple | list | frozenset):
            raise _misfit("a list", value)
        if not any_length and len(value) != len(checks):
            raise _misfit(f"a list of {len(checks)}", value)
        for index, item in enumerate(value):
            checks[0 if any_length else index](item)

    return check
