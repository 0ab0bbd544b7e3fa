"""An order's figures, as a person reads and types them."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import attrs

from navalwar.engine import Order, Pick
from navalwar.errors import NavalwarError, did_you_mean


class Mistyped(NavalwarError):
    """What was typed cannot be understood. The player is told why, and asked again."""


class _Figure(NamedTuple):
    """Something in an order that can be typed."""

    value: Any
    #: ``int``, ``float``, ``bool``, ``str`` for a piece, or the words to choose from.
    kind: type | tuple[object, ...]
    #: Whether it is a row of any length, and whether it may be None.
    row: bool = False
    optional: bool = False

    @property
    def items(self) -> tuple[Any, ...]:
        return self.value if self.row else () if self.value is None else (self.value,)


def _parts(value: Any) -> dict[str, Any]:
    """Return what a value is made of, by field name or by place from 1."""
    if attrs.has(type(value)):
        fields = attrs.fields(type(value))
        return {f.alias: getattr(value, f.name) for f in fields if f.init and f.eq}
    if isinstance(value, tuple):
        names = getattr(value, "_fields", None) or map(str, range(1, len(value) + 1))
        return dict(zip(names, value, strict=True))
    return {}


@functools.cache
def _hints(cls: type) -> dict[str, Any]:
    try:
        return get_type_hints(cls)
    except NameError:  # a type that is imported only for type checkers
        return {}


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, _Figure]]:
    cls: type = type(value)
    for name, part in _parts(value).items():
        hint = _hints(cls).get(name)
        row, optional = get_args(hint)[1:] == (...,), NoneType in get_args(hint)
        if row or (optional and len(get_args(hint)) == 2):
            hint = get_args(hint)[0]
        if get_origin(hint) is Literal:
            yield path + name, _Figure(part, get_args(hint), row, optional)
        elif hint in (int, float, bool, str):
            yield path + name, _Figure(part, hint, row, optional)
        elif type(part) in (int, float, bool, str):
            yield path + name, _Figure(part, type(part))
        else:
            yield from _leaves(part, f"{path}{name}.")


def _figures(order: Order, letters: Mapping[str, str]) -> dict[str, _Figure]:
    """Return what can be typed in an order, by dotted names such as ``legs.1.angle``."""
    return {
        path: figure
        for path, figure in _leaves(order)
        if figure.kind is not str or (figure.items and all(v in letters for v in figure.items))
    }


def values_in(order: Order) -> list[Any]:
    """Return every number and word in an order, the names of pieces among them."""
    return [item for _, figure in _leaves(order) for item in figure.items]


def is_measured(order: Order) -> bool:
    """Say whether an order has a distance, an angle or a course that could be changed."""
    return any(f.row or f.kind in (int, float) for f in _figures(order, {}).values())


def figure_words(order: Order, letters: Mapping[str, str]) -> str:
    """Return an order's figures as they would be typed, given each piece's letters."""

    def typed(figure: _Figure) -> str:
        words = [letters[item] if figure.kind is str else _word(item) for item in figure.items]
        runs = [(word, len(list(run))) for word, run in itertools.groupby(words)]
        return ",".join(word + f"*{count}" * (count > 1) for word, count in runs) or "none"

    return " ".join(f"{name}={typed(figure)}" for name, figure in _figures(order, letters).items())


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value).replace(" ", "-")


def amended(order: Order, changes: str, letters: Mapping[str, str]) -> Order:
    """Return an order with other figures, given as ``distance=4.5 angle=-20 target=b``.

    A figure's name may be cut short. In a row, ``1*3,0`` stands for ``1,1,1,0``.
    """
    known = _figures(order, letters)
    words = re.sub(r"\s*([=,])\s*", r"\1", changes).split()
    if words and not known:
        raise Mistyped(f'There is nothing to change in "{order}". Give its number alone.')
    for word in words:
        typed, equals, text = word.partition("=")
        if not (typed and equals):
            raise Mistyped(f'"{word}" is not NAME=VALUE, as in: {figure_words(order, letters)}')
        path = _figure_called(typed, known)
        try:
            order = _replaced(order, path.split("."), _read(text, known[path], letters))
        except (TypeError, ValueError) as error:
            raise Mistyped(f'{path} cannot be "{text}": {error}') from error
    return order


def _figure_called(typed: str, known: Collection[str]) -> str:
    typed = typed.lower()
    starts = [path for path in known if re.search(rf"(^|[._]){re.escape(typed)}", path.lower())]
    found = [path for path in starts if path.lower() == typed] or starts
    if not found:
        raise Mistyped(f'This order has no figure "{typed}". {did_you_mean(typed, known)}')
    if len(found) > 1:
        raise Mistyped(f'"{typed}" could be {" or ".join(found)}.')
    return found[0]


def _read(text: str, figure: _Figure, letters: Mapping[str, str]) -> object:
    if text.lower() == "none" and (figure.row or figure.optional):
        return () if figure.row else None
    if not figure.row:
        return _item(text, figure, letters)
    row: list[object] = []
    for run in text.split(","):
        if not (found := re.fullmatch(r"([^*]+)(?:\*(\d{1,3}))?", run)):
            raise ValueError("give a row such as 1,0,0 or 1,0*2.")
        row += [_item(found[1], figure, letters)] * int(found[2] or 1)
    return tuple(row)


def _item(text: str, figure: _Figure, letters: Mapping[str, str]) -> object:
    if figure.kind is str:
        pieces = {own: piece for piece, own in letters.items()}
        if text not in pieces:
            raise ValueError("give the letters of another piece.")
        return pieces[text]
    if figure.kind in (int, float):
        return _number(text, figure.kind)
    choices = figure.kind if isinstance(figure.kind, tuple) else (True, False)
    words = {_word(choice).lower(): choice for choice in choices}
    if text.lower() not in words:
        raise ValueError(f"give one of {', '.join(words)}.")
    return words[text.lower()]


def _number(text: str, kind: object) -> float:
    if kind is int:
        if not re.fullmatch(r"[-+]?\d{1,9}", text):
            raise ValueError("give a whole number.")
        return int(text)
    if not re.fullmatch(r"[-+]?(\d{1,9}\.?\d*|\.\d+)", text):
        raise ValueError("give a number such as 4 or -2.5.")
    return float(text)


def _replaced(value: Any, path: list[str], new: object) -> Any:
    if not path:
        return new
    name, *rest = path
    parts = _parts(value)
    parts[name] = _replaced(parts[name], rest, new)
    if attrs.has(type(value)):
        return attrs.evolve(value, **{name: parts[name]})
    return value._make(parts.values()) if hasattr(value, "_make") else tuple(parts.values())


def picking(menu: Sequence[Order], names: tuple[str, ...]) -> Order:
    """Return an order that picks these pieces, like the menu's that picks the nearest number."""
    picks = [order for order in menu if isinstance(order, Pick)]
    like = min(picks, key=lambda pick: abs(len(pick.pieces) - len(names)))
    return attrs.evolve(like, pieces=names)
