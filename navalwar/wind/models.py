"""How the wind changes from turn to turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

import attrs

from navalwar.dice import Dice
from navalwar.wind.compass import WindError, finite, parse_direction
from navalwar.wind.wind import Wind, as_knots

T = TypeVar("T")

_EIGHT_POINTS = (0.0, 45.0, 90.0, 135.0, 180.0, 225.0, 270.0, 315.0)


class WindModel:
    """The base of all wind models. As it stands, it never changes the wind.

    A model keeps no state, and takes all its chance from the dice that it is given, so a battle
    can be copied, undone and saved, and its odds worked out.
    """

    __slots__ = ()

    def start(self, wind: Wind, dice: Dice) -> Wind:
        """Return the wind that the battle opens with, given the scenario's."""
        return wind

    def next(self, wind: Wind, turn: int, dice: Dice) -> Wind:
        """Return the wind for ``turn``, given the wind until now."""
        return wind


@attrs.frozen
class Steady(WindModel):
    """A wind that never changes: the one given, or else the scenario's."""

    wind: Wind | None = attrs.field(default=None)

    @wind.validator
    def _check_wind(self, _: object, wind: object) -> None:
        if wind is not None:
            _require_wind(wind, "A steady wind")

    def start(self, wind: Wind, dice: Dice) -> Wind:
        return self.wind or wind

    def next(self, wind: Wind, turn: int, dice: Dice) -> Wind:
        return self.wind or wind


def _as_directions(rows: Iterable[str | float | None]) -> tuple[float | None, ...]:
    return tuple(None if row is None else parse_direction(row) for row in _rows(rows, "directions"))


def _as_strengths(rows: Iterable[float]) -> tuple[float, ...]:
    return tuple(as_knots(row) for row in _rows(rows, "knots"))


def _as_shifts(rows: Iterable[float]) -> tuple[float, ...]:
    return tuple(finite(row, "A shift of the wind") for row in _rows(rows, "veer"))


@attrs.frozen
class RolledOnce(WindModel):
    """A wind that is rolled before the battle, and then holds.

    Each table has one row for each face of its die. An empty table keeps the scenario's value.

    >>> from navalwar.dice import ScriptedDice
    >>> model = RolledOnce(["N", "E", "S", "W", None, None])
    >>> print(model.start(Wind("NW", 10), ScriptedDice([2])))
    E, 10 knots
    """

    #: Where the wind comes from. None is a calm, and then no strength is rolled.
    directions: tuple[float | None, ...] = attrs.field(
        default=_EIGHT_POINTS, converter=_as_directions
    )
    #: Its strength, on a second die.
    knots: tuple[float, ...] = attrs.field(default=(), converter=_as_strengths)

    def start(self, wind: Wind, dice: Dice) -> Wind:
        direction = dice.draw(self.directions) if self.directions else wind.direction
        if direction is None:
            return Wind(wind.direction, 0)
        return Wind(direction, dice.draw(self.knots) if self.knots else wind.knots)


@attrs.frozen(kw_only=True)
class Shifting(WindModel):
    """A wind whose direction follows a dice table, with one row for each total, lowest first.

    Give either ``veer`` or ``directions``. With neither, it backs 45 degrees on a 1 and veers
    45 on a 6.

    >>> from navalwar.dice import ScriptedDice
    >>> print(Shifting().next(Wind("N", 10), 2, ScriptedDice([6])))
    NE, 10 knots
    >>> model = Shifting(directions=["E", "SE", "SW", "W", "NW", "NE"])
    >>> print(model.next(Wind("N", 10), 2, ScriptedDice([4])))
    W, 10 knots
    """

    #: Where the wind now comes from. None leaves it as it was.
    directions: tuple[float | None, ...] = attrs.field(default=(), converter=_as_directions)
    #: Degrees that the wind shifts: clockwise if positive; if negative, it backs.
    veer: tuple[float, ...] = attrs.field(
        default=attrs.Factory(
            lambda self: () if self.directions else (-45, 0, 0, 0, 0, 45), takes_self=True
        ),
        converter=_as_shifts,
    )
    #: How many dice are added up. The table's length gives their sides: 11 rows are two d6.
    dice: int = 1
    #: The table is rolled on turns that are multiples of this.
    every: int = 1

    def __attrs_post_init__(self) -> None:
        _require_whole(self.dice, "dice", least=1)
        _require_whole(self.every, "every", least=1)
        if bool(self.directions) == bool(self.veer):
            raise WindError("A shifting wind needs one table: either veer or directions.")
        rows = len(self.directions or self.veer)
        if (rows - 1) % self.dice:
            raise WindError(
                f"{self.dice} dice cannot have {rows} totals. Give a row for each total: "
                f"{5 * self.dice + 1} rows for six-sided dice."
            )

    def next(self, wind: Wind, turn: int, dice: Dice) -> Wind:
        if turn % self.every:
            return wind
        sides = (len(self.directions or self.veer) - 1) // self.dice + 1
        row = dice.total(self.dice, sides) - self.dice
        if self.veer:
            return wind.veered(self.veer[row])
        direction = self.directions[row]
        return wind if direction is None else attrs.evolve(wind, direction=direction)


@attrs.frozen(kw_only=True)
class RandomWalk(WindModel):
    """A wind that wanders, with gusts that last one turn.

    Each turn a d3 backs, holds or veers it, a second eases, holds or freshens it, and a third die
    brings a gust on its highest face. A part whose size is 0 rolls no die.
    """

    step_degrees: float = 10
    step_knots: float = attrs.field(default=1.0, converter=as_knots)
    #: The walk never eases below this. A wind that starts lighter can only hold or freshen.
    min_knots: float = attrs.field(default=0.0, converter=as_knots)
    #: The walk never freshens above this, though a gust may.
    max_knots: float = attrs.field(default=40.0, converter=as_knots)
    #: What a gust adds.
    gust_knots: float = attrs.field(default=5.0, converter=as_knots)
    #: The sides of the gust die: on average, one turn in this many has a gust.
    gust_one_in: int = 6

    def __attrs_post_init__(self) -> None:
        finite(self.step_degrees, "step_degrees")
        _require_whole(self.gust_one_in, "gust_one_in", least=1)
        if self.min_knots > self.max_knots:
            raise WindError(
                f"min_knots ({self.min_knots:g}) is above max_knots ({self.max_knots:g})."
            )

    def next(self, wind: Wind, turn: int, dice: Dice) -> Wind:
        direction = wind.direction + _step(self.step_degrees, dice)
        before = max(wind.knots - wind.gust, 0)
        knots = before + _step(self.step_knots, dice)
        knots = min(max(knots, min(self.min_knots, before)), max(self.max_knots, before))
        gusting = self.gust_knots and dice.hits(
            1, at_least=self.gust_one_in, sides=self.gust_one_in
        )
        gust = self.gust_knots if gusting else 0
        return Wind(direction, knots + gust, gust=gust)


def _step(size: float, dice: Dice) -> float:
    return size * (dice.roll(3) - 2) if size else 0


def _as_script(
    script: Mapping[int, Wind] | Iterable[tuple[int, Wind]],
) -> tuple[tuple[int, Wind], ...]:
    winds = dict(script)
    for turn, wind in winds.items():
        _require_whole(turn, "A turn of the wind's script", least=0)
        _require_wind(wind, f"The wind of turn {turn}")
    return tuple(sorted(winds.items()))


@attrs.frozen
class Scripted(WindModel):
    """A wind given turn by turn. The latest entry at or before the turn holds.

    Until the first entry, the scenario's wind blows.

    >>> from navalwar.dice import SeededDice
    >>> lepanto = Scripted({1: Wind("E", 8), 4: Wind("W", 5)})
    >>> print(lepanto.next(Wind("E", 8), 6, SeededDice()))
    W, 5 knots
    """

    #: (turn, wind) in order of turn. A mapping is converted.
    script: tuple[tuple[int, Wind], ...] = attrs.field(default=(), converter=_as_script)

    def start(self, wind: Wind, dice: Dice) -> Wind:
        return self.next(wind, 1, dice)

    def next(self, wind: Wind, turn: int, dice: Dice) -> Wind:
        for first_turn, scripted in reversed(self.script):
            if first_turn <= turn:
                return scripted
        return wind


def _rows(table: Iterable[T], name: str) -> Iterable[T]:
    # Text and mappings can be iterated too, and would quietly give letters or keys as the rows.
    if isinstance(table, str | Mapping) or not isinstance(table, Iterable):
        raise WindError(f"{name} must be a list with one row for each roll, not {table!r}.")
    return table


def _require_whole(value: object, what: str, *, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise WindError(f"{what} must be a whole number, {least} or more, not {value!r}.")


def _require_wind(value: object, what: str) -> None:
    if not isinstance(value, Wind):
        raise WindError(f'{what} must be a Wind, such as Wind("NW", 10), not {value!r}.')
