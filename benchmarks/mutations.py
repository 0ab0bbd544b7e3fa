"""Seeded damage to data and to bytes, for ``fuzz.py``."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from random import Random
from typing import Any

NUMBERS = (0, 1, -1, 2, 0.5, 7, 90, 180, 360, 999, 10**6, -(10**9), 10**15, 2**64, 10**400)
FLOATS = (-0.0, 1e-9, 5e-324, 1e308, -1e308, math.inf, -math.inf, math.nan)
TEXTS = ("", " ", "x", "\0", "\ud800", "a\nb", "\x1b[2J", "<b>", "ß", "٣", "nan", "1e999999999")
LONG_TEXTS = ("x" * 20_000, "9" * 20_000, " " * 20_000 + "x", "1" * 20_000 + "x")
OTHERS: tuple[Any, ...] = (None, True, False, [], {}, [[]], [None], [0, 0], {"": {}}, {"$": "x"})
_BYTES = (b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b'"', b"\\ud800", b"-", b"e999", b",")
_RUNS = (b"[" * 3000, b'{"a":' * 3000, b"9" * 20_000, b" " * 20_000, b"a." * 3000, b";1" * 3000)


def _slots(node: Any, place: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Yield each value's place, without its indexes, and its container and key."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        inner = f"{place}.{key}" if isinstance(node, dict) else f"{place}[]"
        yield inner, node, key
        yield from _slots(node[key], inner)


def _copy(value: Any) -> Any:
    return json.loads(json.dumps(value))


def mutated(dice: Random, data: Any, spare: dict[str, Any] | None = None) -> tuple[Any, str]:
    """Return a copy with a change or two, and where they are. Each kind of place is as likely.

    :param spare: Keys that may be added, each with a value that suits it.
    """
    data, told = _copy(data), []
    places: dict[str, list[tuple[Any, Any]]] = {}
    for place, node, key in _slots(data):
        places.setdefault(place, []).append((node, key))
    for place in dice.sample(list(places), min(len(places), dice.choice((1, 1, 1, 2)))):
        (node, key), how = dice.choice(places[place]), dice.random()
        if isinstance(node, list) and key >= len(node):
            continue
        if how < 0.08:
            del node[key]
            told.append(f"{place} removed")
            continue
        if how < 0.16 and isinstance(node, list):
            node.insert(key, _copy(node[key]))
            told.append(f"{place} repeated")
            continue
        if how < 0.35 and spare and isinstance(node, dict):
            key = dice.choice(list(spare))
            place, node[key] = f"{place} and {key}", _copy(spare[key])
        if how >= 0.25 or not spare:
            other, its_key = dice.choice(places[place.partition(" and ")[0]])
            sibling = other.get(its_key) if isinstance(other, dict) else None
            node[key] = _copy(_instead(dice, node[key], sibling))
        told.append(f"{place} = {node[key]!a:.40}")
    return data, "; ".join(told)


def _instead(dice: Random, old: Any, sibling: Any) -> Any:
    how = dice.random()
    if how < 0.1:
        return sibling
    if how < 0.14:
        return json.loads("[" * (depth := dice.choice((2, 30, 400))) + "]" * depth)
    if how < 0.7 and type(old) in (int, float):
        near = (old + 1, -old, old * 2, old * 100, old // 10)
        return dice.choice(dice.choice((NUMBERS, FLOATS, near)))
    if how < 0.6 and isinstance(old, str):
        return dice.choice((*TEXTS, *LONG_TEXTS, old.upper(), old + dice.choice(TEXTS)))
    return dice.choice(dice.choice((NUMBERS, FLOATS, TEXTS, OTHERS, OTHERS)))


def damaged(dice: Random, content: bytes) -> bytes:
    """Return bytes that have been cut short, or had a piece dropped, repeated or put in."""
    for _ in range(dice.choice((1, 1, 2, 4))):
        at, how = dice.randrange(len(content) + 1), dice.random()
        if how < 0.1:
            content = content[:at]
            continue
        put = dice.choice(
            (b"", dice.randbytes(1), content[at : at + 80], b"%d" % dice.randrange(10), *_BYTES)
        )
        rest = content[at + dice.choice((0, 1, 1, 10)) :]
        content = content[:at] + (dice.choice(_RUNS) if how < 0.2 else put) + rest
    return content
