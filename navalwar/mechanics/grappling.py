"""Grappling and boarding: links between pieces, and the plans that make, cut and cross them.

A piece that can be tied to another has the field ``links: tuple[str, ...] = ()``. For the whole
mechanism, subclass :class:`CloseAction`. A game with rules of its own builds on the functions.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

import attrs

from navalwar.dice import Dice
from navalwar.engine import (
    Change,
    Effect,
    HexPiece,
    Hits,
    Later,
    Lose,
    Modifier,
    Order,
    Piece,
    Plan,
    Refusal,
    State,
    Throw,
    outside,
)
from navalwar.mechanics.sweeping import hull_of, within_reach

__all__ = [
    "CloseAction",
    "cutting",
    "grappling",
    "knot",
    "knots",
    "link",
    "linked",
    "unlink",
]

P = TypeVar("P", bound=Piece)


def _links(piece: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = piece.links
    return names


def linked(state: State[P, Any], piece: P) -> list[P]:
    """Return the pieces afloat that are tied to one. A link to a lost piece holds nothing."""
    return [other for other in map(state.pieces.get, _links(piece)) if other and other.afloat]


def link(one: Piece, other: Piece, **fields: Any) -> list[Change]:
    """Return the effects that tie two pieces together, and give both any other ``fields``."""
    return [
        Change(piece, links=tuple(dict.fromkeys((*_links(piece), tied.name))), **fields)
        for piece, tied in ((one, other), (other, one))
    ]


def unlink(state: State[P, Any], piece: P, *others: P) -> list[Change]:
    """Return the effects that free a piece from some others, or by default from all."""
    others = others or tuple(state[name] for name in _links(piece))

    def without(one: Piece, *freed: Piece) -> Change:
        gone = [each.name for each in freed]
        return Change(one, links=tuple(name for name in _links(one) if name not in gone))

    changes = [without(other, piece) for other in others]
    return [*changes, without(piece, *others)] if others else []


def knots(state: State[Any, Any], names: Sequence[str] = ()) -> Iterator[tuple[str, ...]]:
    """Yield each group of pieces that links hold together, directly or through one another.

    :param names: All the pieces afloat, in the order wanted. By default, that of the muster.
    """
    pieces, seen = state.pieces, set[str]()
    tied = [name for name in names or pieces if pieces[name].links and pieces[name].afloat]
    ranks = {name: rank for rank, name in enumerate(tied)}
    for name in tied:
        if name not in seen and (group := knot(state, name))[1:]:
            seen.update(group)
            yield tuple(sorted(group, key=ranks.__getitem__))


def knot(state: State[Any, Any], name: str) -> list[str]:
    """Name a piece, and then all that links hold to it, directly or through one another."""
    group = [name]
    for member in group:
        group += [piece.name for piece in linked(state, state[member]) if piece.name not in group]
    return group


def grappling(
    rule: str, ship: Piece, enemy: Piece, roll: Throw[Any] | None, *more: Effect, **fields: Any
) -> Plan:
    """Plan a throw of grapples, which hold if the roll reads as true, or if there is none.

    :param more: Further effects of their holding, such as a ``Later`` for the fight to come.
    :param fields: Further values for both pieces, such as ``speed=0``.
    """
    return Plan(
        rule,
        "board",
        ship,
        enemy,
        roll=roll,
        effect=lambda held: [*link(ship, enemy, **fields), *more] if held or held is None else [],
        text=lambda held, _: (
            f"{ship.name} grapples {enemy.name}."
            if held or held is None
            else f"{ship.name} throws grapples at {enemy.name}, and misses."
        ),
    )


def cutting(state: State[P, Any], rule: str, ship: P, roll: Throw[Any], *more: Effect) -> Plan:
    """Plan a try at cutting all her links, which succeeds if the roll reads as true.

    :param more: Further effects of success, such as a ``Later`` that takes a fight away.
    """
    return Plan(
        rule,
        "cut",
        ship,
        roll=roll,
        effect=lambda cut: [*unlink(state, ship), *more] if cut else [],
        text=lambda cut, _: (
            f"{ship.name} {'cuts herself free' if cut else 'hacks at the grapples, but they hold'}."
        ),
    )


@attrs.frozen
class Exchange(Throw[tuple[int, int]]):
    """Both sides roll for hits at once, each with its own modifiers. It reads as both scores."""

    #: The attacker's score to hit, and then the defender's dice and score.
    at_least: int
    reply_dice: int
    reply_at_least: int

    def modifiers(
        self, state: State[Any, Any], by: Piece, against: Piece | None
    ) -> tuple[tuple[Modifier, ...], ...]:
        pairs = (by, against), (against, by)
        return tuple(state.modifiers(self.kind, one, other, self.detail) for one, other in pairs)

    def read(self, dice: Dice, added: tuple[int, ...]) -> tuple[int, int]:
        ours = dice.hits(self.dice, at_least=self.at_least - added[0])
        return ours, dice.hits(self.reply_dice, at_least=self.reply_at_least - added[1])

    def shown(
        self, modifiers: tuple[tuple[Modifier, ...], ...], reading: tuple[int, int]
    ) -> tuple[Modifier, ...]:
        ours, theirs = modifiers
        return (*ours, *[Modifier(f"{one.name} (enemy)", one.value) for one in theirs])

    def words(self, reading: tuple[int, int]) -> str:
        return f"and scores {reading[0]} against {reading[1]}"


@attrs.frozen
class CloseAction(Order):
    """Throw grapples at an enemy alongside, board one that is held, or cut loose from all.

    Subclass it, give ``rule``, and change what differs in your game. Add :meth:`offered` to a
    ship's attacks, and give her no move while :func:`linked` lists anything. The kinds of roll are
    ``grapple``, ``cut`` and ``boarding``.
    """

    ship: str
    action: Literal["grapple", "board", "cut"]
    target: str

    #: The id of the rule that its events and refusals cite.
    rule: ClassVar[str]
    #: The widest gap that grapples cross: between hulls in the game's unit, or else in hexes.
    reach: ClassVar[float] = 1
    #: The scores on one die that make grapples hold, cut them, and hit in a round of boarding.
    holds_on: ClassVar[int] = 4
    cuts_on: ClassVar[int] = 5
    hits_on: ClassVar[int] = 4

    def __str__(self) -> str:
        does = {"grapple": "throws grapples at", "board": "boards", "cut": "tries to cut free from"}
        return f"{self.ship} {does[self.action]} {self.target}"

    @classmethod
    def offered(cls, state: State[Any, Any], ship: Any) -> list[Self]:
        """Return a ship's candidates, for ``navalwar_attacks``, which drops the refused ones."""
        held = [other.name for other in linked(state, ship) if other.side != ship.side]
        if isinstance(ship, HexPiece):
            near = [other for other in state.afloat() if _gap(ship, other) <= cls.reach]
        else:
            near = within_reach(state, ship, hull_of(ship).radius + cls.reach)
        free = [other.name for other in near if other.side != ship.side and other.name not in held]
        return [
            *[cls(ship.name, "grapple", name) for name in free],
            *[cls(ship.name, "board", name) for name in held],
            *[cls(ship.name, "cut", other.name) for other in linked(state, ship)[:1]],
        ]

    def strength(self, state: State[Any, Any], ship: Any) -> int:
        """Return the dice that a ship rolls in a round of boarding. By default, 4 when whole."""
        return max(1, round(4 * float(ship.condition)))

    def beaten(
        self, state: State[Any, Any], loser: Any, winner: Any, margin: int
    ) -> Iterable[Effect]:
        """Return the effects of losing a round by so many hits. By default, 2 or more take her."""
        if margin >= 2:
            yield from unlink(state, loser)
            text = f"{loser.name} is captured by boarders from {winner.name}."
            yield Lose(loser, "captured", "boarding", self.rule, text, winner)

    def plan(self, state: State[Any, Any]) -> Plan | Refusal:
        ship, enemy = state[self.ship], state[self.target]
        held = enemy.name in _links(ship)
        if enemy.side == ship.side and self.action != "cut":
            return Refusal(self.rule, f"{enemy.name} is a friend")
        if held == (self.action == "grapple"):
            return Refusal(self.rule, f"she is {'already' if held else 'not'} tied to {enemy.name}")
        if self.action == "board":
            return self.boarding(state, ship, enemy)
        if self.action == "cut":
            foes = [other for other in linked(state, ship) if other.side != ship.side]
            spared = [Later(self.boarding(state, foe, ship), -1) for foe in foes]
            return cutting(state, self.rule, ship, Hits("cut", 1, self.cuts_on), *spared)
        unit, fight = state.board.unit, Later(self.boarding(state, ship, enemy))
        return outside(
            self.rule, "the gap", _gap(ship, enemy), most=self.reach, unit=unit
        ) or grappling(self.rule, ship, enemy, Hits("grapple", 1, self.holds_on), fight)

    def boarding(self, state: State[Any, Any], ship: Any, enemy: Any) -> Plan:
        """Plan one round of boarding, in which the side that scores fewer hits is beaten."""

        def effect(scores: tuple[int, int]) -> Iterable[Effect]:
            margin = scores[0] - scores[1]
            loser, winner = (enemy, ship) if margin > 0 else (ship, enemy)
            return self.beaten(state, loser, winner, abs(margin)) if margin else ()

        ours, theirs = self.strength(state, ship), self.strength(state, enemy)
        roll = Exchange("boarding", ours, self.hits_on, theirs, self.hits_on)
        return Plan(self.rule, "board", ship, enemy, roll=roll, effect=effect)


def _gap(one: Any, other: Any) -> float:
    if isinstance(one, HexPiece):
        return one.hex.distance(other.hex)
    return hull_of(one).gap(hull_of(other))
