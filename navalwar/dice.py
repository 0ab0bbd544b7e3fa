"""Seeded, scripted and enumerating dice.

A rule asks for what it needs, such as the number of hits among six dice, so that one piece of
code runs on all three kinds.

>>> dice = ScriptedDice([1, 2, 3, 4, 5, 6, 2])
>>> dice.hits(6, at_least=3), dice.roll()
(4, 2)
>>> distribution(lambda dice: dice.hits(2, at_least=4))
{0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
"""

from __future__ import annotations

import hashlib
import math
import operator
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from numbers import Real
from typing import Literal, Self, TypeVar

from navalwar.errors import NavalwarError

__all__ = ["Dice", "DiceError", "ScriptedDice", "SeededDice", "chance_of", "distribution"]

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

#: All that a rule reads from a throw: its sum, or how many faces lie within (lowest, highest).
Reading = Literal["total"] | tuple[int, int]

_MASK = (1 << 64) - 1
_MOST_THROWS = 200  # along one path of enumerating dice


class DiceError(NavalwarError):
    """A seed is no whole number, or scripted dice ran out or hold a face that the die lacks."""


class Dice:
    """A source of rolls. Its only changing state is ``position``, the count of dice used.

    A subclass gives :meth:`face`, which must depend on its arguments alone.
    """

    position: int = 0

    def face(self, position: int, sides: int) -> int:
        """Return what the die at ``position`` shows, from 1 to ``sides``."""
        raise NotImplementedError

    def throw(self, dice: int, sides: int, reading: Reading) -> tuple[int, ...]:
        """Return the faces of one throw. Every other way to roll comes through here."""
        start = self.position
        faces = tuple([self.face(at, sides) for at in range(start, start + dice)])
        self.position = start + len(faces)
        return faces

    def roll(self, sides: int = 6) -> int:
        """Roll one die."""
        return self.throw(1, sides, "total")[0]

    def total(self, dice: int, sides: int = 6) -> int:
        """Roll several dice and add them up."""
        return sum(self.throw(dice, sides, "total"))

    def hits(
        self, dice: int, *, at_least: int = 1, at_most: int | None = None, sides: int = 6
    ) -> int:
        """Roll several dice and count those that show from ``at_least`` to ``at_most``."""
        highest = sides if at_most is None else at_most
        faces = self.throw(dice, sides, (at_least, highest))
        return sum([at_least <= face <= highest for face in faces])

    def draw(self, cup: Sequence[T]) -> T:
        """Draw one item at random. A script gives its place in ``cup``, counted from 1."""
        return cup[self.roll(len(cup)) - 1] if len(cup) > 1 else cup[0]

    def _branch(self, chances: Sequence[Fraction]) -> int:
        """Choose among outcomes whose chances are known, in place of throwing for one."""
        point = Fraction(self.face(self.position, 1 << 30) - 1, 1 << 30)
        self.position += 1
        return next(n for n, reached in enumerate(accumulate(chances)) if point < reached)

    def copy(self) -> Self:
        """Return dice that will roll the same from here on."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin


class SeededDice(Dice):
    """Dice from SplitMix64 (Steele, Lea and Flood, 2014): the same in every process."""

    def __init__(self, seed: int = 0, position: int = 0) -> None:
        self.seed = seed = seed if type(seed) is int else as_seed(seed)
        self.position = position
        self._origin = _splitmix64(seed & _MASK, 0)  # so that near seeds give unrelated streams

    def face(self, position: int, sides: int) -> int:
        return (_splitmix64(self._origin, position) * sides >> 64) + 1

    def __repr__(self) -> str:
        return f"SeededDice(seed={self.seed}, position={self.position})"


def _splitmix64(origin: int, position: int) -> int:
    z = (origin + (position + 1) * 0x9E3779B97F4A7C15) & _MASK
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    return z ^ (z >> 31)


def as_seed(given: object) -> int:
    """Return a seed as a plain integer, from whatever holds a whole number. None draws one.

    >>> as_seed(3.0), as_seed("3")
    (3, 3)
    """
    if given is None:
        return secrets.randbits(48)
    if isinstance(given, str | Real):
        with suppress(ValueError, OverflowError):
            if (whole := int(given)) == given or isinstance(given, str):  # type: ignore[arg-type]
                return int(whole)
    raise DiceError(f"A seed must be a whole number, not {given!r:.60}.")


def derive_seed(*parts: int | str) -> int:
    """Return a seed that depends on every part and reveals none. It is exact in JSON."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6], "big")


class ScriptedDice(Dice):
    """Dice that show the given faces in order.

    :param then: A seed for the rolls that follow the script. Without it they are an error.
    """

    def __init__(self, faces: Iterable[int], *, then: int | None = None, position: int = 0) -> None:
        self.faces = tuple(map(operator.index, faces))
        self.then = then if then is None else as_seed(then)
        self.position = position

    @property
    def left(self) -> tuple[int, ...]:
        """The faces that have not been rolled."""
        return self.faces[self.position :]

    def face(self, position: int, sides: int) -> int:
        if not 0 <= position < len(self.faces):
            if self.then is not None:
                return SeededDice(self.then).face(position, sides)
            raise DiceError(
                f"The script has {len(self.faces)} dice, and the rules ask for another. "
                "Add faces, or pass then=SEED to roll the rest."
            )
        face = self.faces[position]
        if not 1 <= face <= sides:
            raise DiceError(f"Die {position + 1} of the script shows {face}, but it is a d{sides}.")
        return face

    def __repr__(self) -> str:
        return f"ScriptedDice({list(self.faces)}, then={self.then}, position={self.position})"


class EnumeratingDice(Dice):
    """Dice that follow one path through the tree of throws. :func:`every_path` makes them.

    Throws that a rule cannot tell apart are one branch: six dice counted for hits make seven.
    """

    def __init__(self, path: Sequence[int] = ()) -> None:
        self._path = tuple(path)
        self._taken: tuple[tuple[int, int], ...] = ()  # (branch, branches) at each throw
        # The probability so far. Whole numbers multiply many times as fast as fractions do.
        self._ways = self._out_of = 1

    @property
    def probability(self) -> Fraction:
        """The probability of all that has been thrown."""
        return Fraction(self._ways, self._out_of)

    def throw(self, dice: int, sides: int, reading: Reading) -> tuple[int, ...]:
        throws, chances = _branches(max(dice, 0), sides, reading)
        faces = throws[self._branch(chances)]
        self.position += len(faces)
        return faces

    def _branch(self, chances: Sequence[Fraction]) -> int:
        depth = len(self._taken)
        if depth >= _MOST_THROWS:
            raise DiceError("There are too many paths to list: a rule may roll again without end.")
        branch = self._path[depth] if depth < len(self._path) else 0
        self._taken += ((branch, len(chances)),)
        ways, out_of = chances[branch].as_integer_ratio()
        self._ways *= ways
        self._out_of *= out_of
        return branch

    def _next_path(self) -> tuple[int, ...] | None:
        for depth in reversed(range(len(self._taken))):
            branch, branches = self._taken[depth]
            if branch + 1 < branches:
                return (*[taken for taken, _ in self._taken[:depth]], branch + 1)
        return None


@lru_cache(maxsize=1024)
def _branches(
    dice: int, sides: int, reading: Reading
) -> tuple[tuple[tuple[int, ...], ...], tuple[Fraction, ...]]:
    """Return one throw that stands for each possible reading, and those readings' chances."""
    found: list[tuple[tuple[int, ...], int]] = []
    if reading == "total":
        ways = [1]  # to make each total, from the least
        for _ in range(dice):
            ways = [sum(ways[max(n - sides, 0) : n]) for n in range(1, len(ways) + sides)]
        for total, count in enumerate(ways, dice):
            found.append((tuple((total + die) // dice for die in range(dice)), count))
    else:
        hit = [face for face in range(1, sides + 1) if reading[0] <= face <= reading[1]]
        miss = [face for face in range(1, sides + 1) if face not in hit]
        for hits in range(dice + 1):
            count = math.comb(dice, hits) * len(hit) ** hits * len(miss) ** (dice - hits)
            if count:
                found.append((tuple(hit[-1:] * hits + miss[:1] * (dice - hits)), count))
    throws = tuple(faces for faces, _ in found)
    return throws, tuple(Fraction(count, sides**dice) for _, count in found)


def every_path(rule: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
    """Run ``rule`` once for each way its dice can fall; yield each result with its chance."""
    return ((result, dice.probability) for result, dice in _paths(rule))


def _paths(rule: Callable[[Dice], T]) -> Iterator[tuple[T, EnumeratingDice]]:
    path: tuple[int, ...] | None = ()
    while path is not None:
        dice = EnumeratingDice(path)
        result = rule(dice)
        path = dice._next_path()
        yield result, dice


def distribution(rule: Callable[[Dice], H]) -> dict[H, Fraction]:
    """Return the exact chance of each result of ``rule``."""
    paths = [(result, dice._ways, dice._out_of) for result, dice in _paths(rule)]
    whole = math.lcm(*{out_of for _, _, out_of in paths})
    shares: dict[H, int] = {}
    for result, ways, out_of in paths:
        shares[result] = shares.get(result, 0) + ways * (whole // out_of)
    return {result: Fraction(share, whole) for result, share in shares.items()}


def chance_of(at_least: int) -> float:
    """Return the chance that one six-sided die shows so much or more, for a preview.

    >>> chance_of(4), chance_of(0), chance_of(7)
    (0.5, 1.0, 0.0)
    """
    return min(max(7 - at_least, 0), 6) / 6
