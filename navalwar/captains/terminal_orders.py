"""Orders for a person: what each would do, and how to change its figures."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import attrs

from navalwar.captains.bridge import Bridge
from navalwar.engine import Battle, Order, Pick, Preview
from navalwar.errors import NavalwarError, did_you_mean


class Slip(NavalwarError):
    """What was typed cannot be understood. The player is told why, and asked again."""


def _parts(value: Any) -> dict[str, Any]:
    """Return what a value is made of, by field name or by place from 1."""
    if attrs.has(type(value)):
        fields = attrs.fields(type(value))
        return {f.alias: getattr(value, f.name) for f in fields if f.init and f.eq}
    if isinstance(value, tuple):
        names = getattr(value, "_fields", None) or map(str, range(1, len(value) + 1))
        return dict(zip(names, value, strict=True))
    return {}


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    for name, part in _parts(value).items():
        if isinstance(part, int | float | str):
            yield path + name, part
        else:
            yield from _leaves(part, f"{path}{name}.")


def _figures(order: Order, letters: Mapping[str, str]) -> dict[str, Any]:
    """Return an order's numbers, switches and pieces, by dotted names such as ``legs.1.angle``."""
    return {path: v for path, v in _leaves(order) if not isinstance(v, str) or v in letters}


def figure_words(order: Order, letters: Mapping[str, str]) -> str:
    """Return an order's figures as they would be typed, given each piece's letters."""

    def typed(value: Any) -> str:
        if isinstance(value, str):
            return letters[value]
        return ("no", "yes")[value] if isinstance(value, bool) else f"{round(value, 2):g}"

    return " ".join(f"{name}={typed(value)}" for name, value in _figures(order, letters).items())


def amended(order: Order, changes: str, letters: Mapping[str, str]) -> Order:
    """Return an order with other figures, given as ``distance=4.5 angle=-20 target=b``.

    A figure's name may be cut short.
    """
    known = _figures(order, letters)
    words = re.sub(r"\s*=\s*", "=", changes).split()
    if words and not known:
        raise Slip(f'There is nothing to change in "{order}". Give its number alone.')
    for word in words:
        typed, equals, text = word.partition("=")
        if not (typed and equals):
            raise Slip(f'"{word}" is not NAME=VALUE, as in: {figure_words(order, letters)}')
        path = _figure_called(typed, known)
        is_piece = isinstance(known[path], str)
        new = _piece(text, letters, path) if is_piece else _number(text, known[path], path)
        try:
            order = _replaced(order, path.split("."), new)
        except (TypeError, ValueError) as error:
            raise Slip(f"{path} cannot be {text}: {error}") from error
    return order


def _piece(text: str, letters: Mapping[str, str], name: str) -> str:
    for piece, own in letters.items():
        if own == text:
            return piece
    raise Slip(f'{name} must be the letters of another piece, not "{text}".')


def _figure_called(typed: str, known: Mapping[str, float]) -> str:
    typed = typed.lower()
    starts = [path for path in known if re.search(rf"(^|[._]){re.escape(typed)}", path.lower())]
    found = [path for path in starts if path.lower() == typed] or starts
    if not found:
        raise Slip(f'This order has no figure "{typed}". {did_you_mean(typed, known)}')
    if len(found) > 1:
        raise Slip(f'"{typed}" could be {" or ".join(found)}.')
    return found[0]


def _number(text: str, old: float, name: str) -> float:
    if isinstance(old, bool):
        if text.lower() not in ("yes", "no"):
            raise Slip(f'{name} must be yes or no, not "{text}".')
        return text.lower() == "yes"
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise Slip(f'{name} must be a number such as 4 or -2.5, not "{text}".')
    return int(number) if isinstance(old, int) and number.is_integer() else number


def _replaced(value: Any, path: list[str], new: object) -> Any:
    if not path:
        return new
    name, *rest = path
    parts = _parts(value)
    parts[name] = _replaced(parts[name], rest, new)
    if attrs.has(type(value)):
        kind = next(field.type for field in attrs.fields(type(value)) if field.alias == name)
        if kind in (int, "int") and not isinstance(parts[name], int):
            raise ValueError("it must be a whole number.")
        return attrs.evolve(value, **{name: parts[name]})
    return value._make(parts.values()) if hasattr(value, "_make") else tuple(parts.values())


def picking(menu: Sequence[Order], names: tuple[str, ...]) -> Order:
    """Return an order that picks these pieces, like the menu's that picks the nearest number."""
    picks = [order for order in menu if isinstance(order, Pick)]
    like = min(picks, key=lambda pick: abs(len(pick.pieces) - len(names)))
    return attrs.evolve(like, pieces=names)


def odds_words(bridge: Bridge, order: Order, preview: Preview, trials: int) -> list[str]:
    """Return the chances that an order hurts or removes its target, or the pieces that act.

    They come from the real rules, as far as the next decision. Past ``trials`` paths of the dice
    they are sampled, and begin with "about".
    """
    before = bridge.copy(0)
    odds = before.odds(order, most_paths=trials, samples=trials)
    pieces = before.state.pieces
    named = [*(name for name, _ in preview.places), *(leaf for _, leaf in _leaves(order))]
    involved = [pieces[name] for name in (*named, *bridge.decision.pieces) if name in pieces]
    ours = [piece.name for piece in involved if piece.side == bridge.side]
    theirs = [piece.name for piece in involved if piece.side != bridge.side]
    theirs = [preview.target] if preview.target in pieces else theirs

    def hurt(name: str, after: Battle) -> bool:
        return after.state[name].condition < pieces[name].condition or lost(name, after)

    def lost(name: str, after: Battle) -> bool:
        return len(after.state[name].losses) > len(pieces[name].losses)

    def chance(fate: Callable[[str, Battle], bool], names: list[str]) -> Fraction:
        return odds.probability(lambda after: any(fate(name, after) for name in names))

    words = []
    for names, to_hurt, to_lose in (
        (theirs, "to damage", "to put out of the battle"),
        (ours, "to be damaged", "to be lost"),
    ):
        harm, loss = chance(hurt, names), chance(lost, names)
        if harm > loss:
            words.append(f"{_percent(harm, odds.exact)} {to_hurt}")
        if loss:
            words.append(f"{_percent(loss, odds.exact)} {to_lose}")
    return words


def _percent(chance: Fraction, exact: bool) -> str:
    percent = round(100 * chance)
    if not exact:
        return f"about {percent}%"
    if percent == 100 and chance < 1:
        return "over 99%"
    return f"{percent}%" if percent else "under 1%"
