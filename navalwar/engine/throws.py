"""The dice that a plan rolls, as values that can be rolled, weighed or changed."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import lcm
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

import attrs

from navalwar.dice import Dice, distribution
from navalwar.engine.events import Modifier, sum_of
from navalwar.engine.pieces import Piece

if TYPE_CHECKING:
    from navalwar.engine.state import State

R = TypeVar("R")

_SOME = 11
_MOST_KEPT = 4096

#: The modifiers to a throw: one tuple, or one for each side of an opposed throw.
Modifiers: TypeAlias = tuple[tuple[Modifier, ...], ...]


@attrs.frozen
class Throw(Generic[R]):
    """Some dice, and how to read them. Subclass it for a roll that those given here cannot state.

    A throw's *reading* is what its plan's effect is given. Previews weigh each distinct reading
    once, so give ``eq=False`` to the parts of one that only the log needs.
    """

    #: What it is for, as :func:`~navalwar.hookspecs.navalwar_modifiers` is told.
    kind: str
    dice: int
    #: What the modifiers' hook is told, if it is not the plan's own two pieces.
    piece: Piece | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    against: Piece | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    detail: object = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def modifiers(self, state: State[Any, Any], by: Piece, against: Piece | None) -> Modifiers:
        """Ask the plugins what is added to it."""
        return (state.modifiers(self.kind, self.piece or by, self.against or against, self.detail),)

    def read(self, dice: Dice, added: tuple[int, ...]) -> R:
        """Roll, and return the reading. It may depend only on the fields that count for equality.

        :param added: The sum of each tuple that :meth:`modifiers` gave.
        """
        raise NotImplementedError

    def simplest(self, added: tuple[int, ...]) -> tuple[Throw[R], tuple[int, ...]]:
        """Return a throw and sums that read as these do, so that many can share their odds."""
        return self, added

    def shown(self, modifiers: Modifiers, reading: R) -> tuple[Modifier, ...]:
        """Return the modifiers that its event lists."""
        return modifiers[0]

    def words(self, reading: R) -> str:
        """Return the end of its event's sentence, if the plan has no text of its own."""
        return f"and scores {reading}"


@attrs.frozen
class Hits(Throw[int]):
    """Dice that each hit on a score, with the modifiers added to each. It reads as the hits."""

    at_least: int
    sides: int = 6

    def read(self, dice: Dice, added: tuple[int, ...]) -> int:
        return dice.hits(self.dice, at_least=self.at_least - added[0], sides=self.sides)


@attrs.frozen
class Total(Throw[int]):
    """Dice that are added up, with the modifiers. It reads as the total."""

    sides: int = 6

    def read(self, dice: Dice, added: tuple[int, ...]) -> int:
        return dice.total(self.dice, self.sides) + added[0]


@attrs.frozen
class Check(Throw[bool]):
    """Dice whose total, with the modifiers, must reach a score. It reads as whether it does."""

    at_least: int
    sides: int = 6

    def read(self, dice: Dice, added: tuple[int, ...]) -> bool:
        return dice.total(self.dice, self.sides) + added[0] >= self.at_least

    def words(self, reading: bool) -> str:
        return "and succeeds" if reading else "and fails"


class Readings(NamedTuple):
    """The distinct readings of a throw, and their chances."""

    values: tuple[Any, ...]
    exact: tuple[Fraction, ...]
    chances: tuple[float, ...]


def sums(modifiers: Modifiers) -> tuple[int, ...]:
    return tuple(map(sum_of, modifiers))


def readings(throw: Throw[Any], added: tuple[int, ...]) -> Readings:
    """Return every reading of a throw."""
    return _worked_out(throw, added)[0]


def some_readings(throw: Throw[Any], added: tuple[int, ...]) -> Readings:
    """Return a throw's readings; or if they are many, a few that are evenly spread among them."""
    return _worked_out(throw, added)[1]


# The keys hold no throw, whose other fields would keep pieces and whole battles alive.
_kept: dict[Hashable, tuple[Readings, Readings]] = {}


def _worked_out(throw: Throw[Any], added: tuple[int, ...]) -> tuple[Readings, Readings]:
    kind: Any = type(throw)
    key = _telling_apart(kind)(throw), added
    if (found := _kept.get(key)) is None:
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        if (simplest := throw.simplest(added)) != (throw, added):
            found = _worked_out(*simplest)
        else:
            chances = distribution(lambda dice: throw.read(dice, added))
            every = _readings(chances, chances.values())
            found = every, _spread(every) if len(chances) > 2 * _SOME else every
        _kept[key] = found
    return found


@cache
def _telling_apart(kind: Any) -> Callable[[Throw[Any]], Hashable]:
    """Return a function that gives all that counts for the equality of such throws."""
    fields = attrs.fields(kind)
    if "__attrs_attrs__" not in vars(kind) or any(field.eq_key for field in fields):
        return lambda throw: throw
    return attrgetter("__class__", *[field.name for field in fields if field.eq])


def _readings(values: Iterable[Any], exact: Collection[Fraction]) -> Readings:
    return Readings(tuple(values), tuple(exact), tuple(map(float, exact)))


def _spread(every: Readings) -> Readings:
    whole = lcm(*[chance.denominator for chance in every.exact])
    ways = [chance.numerator * (whole // chance.denominator) for chance in every.exact]
    running = [2 * _SOME * reached for reached in accumulate(ways)]
    drawn = Counter(bisect_left(running, (2 * n + 1) * whole) for n in range(_SOME))
    exact = [Fraction(times, _SOME) for times in drawn.values()]
    return _readings([every.values[n] for n in drawn], exact)
