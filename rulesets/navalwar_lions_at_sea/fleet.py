"""Units, leaders and groups, and what the game remembers about them."""

from __future__ import annotations

import enum
from collections.abc import Generator, Sequence
from typing import Any, Literal, Self, TypeAlias

import attrs

from navalwar.engine import Decision, HexPiece, Pass, Profile, State, cached
from navalwar.geometry import Hex
from navalwar_lions_at_sea.tables import Rating, Tables

__all__ = ["group_of"]

Edge = Literal["north", "east", "south", "west"]
#: A ram that is still to be rolled is ``closing``. An intruder about to fall back is ``parting``.
Marker = Literal["closing", "ram", "grapple", "parting"]
Deed = Literal["move", "rejoin", "rake", "ram", "grapple", "board"]

_COMPASS = ("E", "SE", "SW", "W", "NW", "NE")
_ARCS = {"bow": (0,), "ends": (0, 3), "all": (0, 1, 2, 3, 4, 5)}
_ENGAGED = {"closing": "engaged", "ram": "rammed", "grapple": "grappled", "parting": "engaged"}

#: A judgment, and no rule: the share of a unit's worth that a fire or a fallen mast takes.
MARKER = 0.06


class Morale(enum.IntEnum):
    """A group's status. Each brings the penalties of those before it (LAS-39)."""

    STEADY = 0
    LMA = 1
    LF = 2
    CD = 3


@attrs.frozen
class Leader:
    name: str
    value: int


@attrs.frozen
class Engagement:
    """One unit's half of a fight within a hex (LAS-27).

    A unit with two foes names the first. The second names it, and is found by :func:`foes`.
    """

    foe: str
    marker: Marker
    rammer: bool = False
    #: Only an intruder has this.
    came_from: Hex | None = None


@attrs.frozen(kw_only=True)
class Unit(HexPiece):
    """A counter: a squadron or a single ship."""

    group: str
    rating: Rating
    hits: int = 0
    sail: bool = False
    fire: bool = False
    mast_down: bool = False
    loose: bool = False
    #: True only of the unit whose allowance is being asked for a tow.
    towing: bool = False
    #: The turn in which it attached itself to its group, if it did.
    attached_turn: int = 0
    #: The turn in which it rallied, until it is back with a group or Cut Loose again.
    rallied_turn: int = 0
    leaders: tuple[Leader, ...] = ()
    engagement: Engagement | None = None

    @property
    def manpower(self) -> int:
        return (self.rating.boxes - self.hits) * self.rating.manpower

    @property
    def worth(self) -> float:
        return self.manpower * (1 - MARKER * (self.fire + self.mast_down))

    @property
    def crippled(self) -> bool:
        return self.fire or self.mast_down

    @property
    def arc(self) -> tuple[int, ...]:
        """The hexsides that its guns cover, clockwise from the bow."""
        return _ARCS[self.rating.arc]

    def covers(self, at: Hex) -> bool:
        """Say whether a hex is in its arc."""
        return any(self.hex.neighbour(self.facing + turn) == at for turn in self.arc)

    @property
    def condition(self) -> float:
        return 1 - self.hits / self.rating.boxes

    @property
    def marks(self) -> tuple[str, ...]:
        held = _ENGAGED[self.engagement.marker] if self.engagement else ""
        marks = (
            "under sail" * self.sail,
            "fire" * self.fire,
            "mast down" * self.mast_down,
            held,
            "cut loose" * self.loose,
            "rallied" * bool(self.rallied_turn),
            "attached" * bool(self.attached_turn),
        )
        return tuple(filter(None, marks))

    @property
    def card(self) -> str:
        rating = self.rating
        aboard = "".join(f", {leader.name} {leader.value}" for leader in self.leaders)
        return (
            f"{'Squadron' if rating.squadron else 'Single'} of {self.group}: Guns {rating.guns}, "
            f"handling {rating.handling}, "
            f"manpower {self.manpower}/{rating.boxes * rating.manpower}{aboard}"
        )

    def rested(self) -> Self:
        unit = self.replace(status="afloat", losses=(), sail=False, engagement=None)
        return unit.replace(mast_down=False, loose=False, attached_turn=0, rallied_turn=0)

    def profile(self, state: State[Any, Any]) -> Profile:
        points, unit = max(state.allowance(self), 1), self
        if disarmed(state, self):
            unit = self.replace(rating=attrs.evolve(self.rating, guns=guns(state, self)))
        return state.rate(
            unit,
            speed=points * state.board.metres_per_unit,
            turning=min(180, 60 * points),
            avoids=("land", "rocks") + ("shoal",) * ("shallow-draught" not in self.rating.traits),
            held=self.engagement is not None,
            **{"weapons": ()} if self.loose or demoralised(state, self) else {},
        )


Game: TypeAlias = State[Unit, Tables]


@attrs.frozen(kw_only=True)
class Group:
    """A group's log."""

    name: str
    side: str
    #: Its units' names, lost ones too.
    roster: tuple[str, ...]
    leading_ship: str
    track: int
    #: LMA, LF and CD.
    thresholds: tuple[int, int, int]
    morale: Morale = Morale.STEADY
    #: Whether it has paid for the loss of its last leader.
    bereft: bool = False
    leaders_lost: int = 0

    @classmethod
    def of(cls, units: Sequence[Unit], leading_ship: str, percents: Sequence[int]) -> Group:
        """Open the log of some units, with thresholds at these shares of its track (LAS-39)."""
        track = sum(unit.manpower for unit in units)
        slowed, disarmed, broken = (track * percent // 100 for percent in percents)
        return cls(
            name=units[0].group,
            side=units[0].side,
            roster=tuple(unit.name for unit in units),
            leading_ship=leading_ship,
            track=track,
            thresholds=(slowed, disarmed, broken),
        )


@attrs.frozen
class Logs:
    """Every group's log."""

    groups: tuple[Group, ...] = ()


@attrs.frozen
class Camp:
    """What a scenario settles for one side."""

    side: str
    home: Edge
    #: The name on its fury chit.
    fury: str = "Fury"
    #: True of the side for which victory points are counted, if they are (LAS-45).
    scores: bool = False


@attrs.frozen
class Camps:
    camps: tuple[Camp, ...] = ()


@attrs.frozen
class Chit:
    kind: Literal["group", "fury", "wind", "align", "fire", "disengage", "leader move"]
    #: The group, or the side, that it belongs to.
    owner: str = ""


@attrs.frozen
class Storm:
    """The turn of the last storm."""

    turn: int = 0


@attrs.frozen
class Activation:
    """What the active group's units have done so far (LAS-2)."""

    #: Those that began it in line abreast.
    abreast: tuple[str, ...] = ()
    deeds: tuple[tuple[str, Deed], ...] = ()
    #: Each straggler, with a group that lay closest to it as it set out (LAS-43).
    closest: tuple[tuple[str, str], ...] = ()


def group_of(state: Game, name: str) -> Group:
    for group in state.recall(Logs).groups:
        if group.name == name:
            return group
    raise KeyError(f'No group "{name}".')


def groups(state: Game, side: str) -> list[Group]:
    return [group for group in state.recall(Logs).groups if group.side == side]


def amend(state: Game, name: str, **fields: Any) -> Group:
    """Write new values in a group's log."""
    amended = attrs.evolve(group_of(state, name), **fields)
    logs = state.recall(Logs).groups
    state.keep(Logs(tuple([amended if group.name == name else group for group in logs])))
    return amended


@cached
def members(state: Game, name: str) -> list[Unit]:
    """Return a group's units that are still in play, in roster order."""
    rosters = [group.roster for group in state.recall(Logs).groups if group.name == name]
    units = [state.pieces.get(unit) for roster in rosters for unit in roster]
    return [unit for unit in units if unit and unit.afloat]


def comrades(state: Game, unit: Unit) -> list[Unit]:
    """Return the other units of a unit's group."""
    return [other for other in members(state, unit.group) if other.name != unit.name]


def guide(state: Game, name: str) -> Unit:
    """Return a group's leading ship, or else the unit that stands in for it (LAS-38)."""
    units, leading = members(state, name), group_of(state, name).leading_ship
    return next((unit for unit in units if unit.name == leading), units[0])


@cached
def stacks(state: Game) -> dict[Hex, list[Unit]]:
    """Return the units in each occupied hex. The muster keeps counters few at any fleet size."""
    found: dict[Hex, list[Unit]] = {}
    for unit in state.afloat():
        found.setdefault(unit.hex, []).append(unit)
    return found


def enemies_in(state: Game, at: Hex, side: str) -> list[Unit]:
    return [unit for unit in stacks(state).get(at, ()) if unit.side != side]


def disarmed(state: Game, unit: Unit) -> bool:
    """Say whether a unit's group is LF or worse (LAS-39)."""
    return group_of(state, unit.group).morale >= Morale.LF


def guns(state: Game, unit: Unit) -> int:
    """Return a unit's Guns, halved if its group is LF (LAS-39, LAS-52)."""
    return -(-unit.rating.guns // 2) if disarmed(state, unit) else unit.rating.guns


def leader_values(state: Game, *units: Unit) -> list[int]:
    """Return the values of the leaders aboard. None counts in a demoralised group (LAS-39)."""
    return [one.value for unit in units for one in unit.leaders if not demoralised(state, unit)]


def demoralised(state: Game, unit: Unit) -> bool:
    """Say whether a unit's group is CD, so that it cannot attack or recover (LAS-39)."""
    return group_of(state, unit.group).morale == Morale.CD


def camp_of(state: Game, side: str) -> Camp:
    found = (camp for camp in state.recall(Camps).camps if camp.side == side)
    return next(found, None) or Camp(side, "west" if side == state.sides[0] else "east")


def storming(state: Game) -> bool:
    return state.recall(Storm).turn == state.turn


def wind_facing(state: Game) -> int | None:
    """Return the facing that points at the wind's source, or None in a calm (LAS-46)."""
    if state.wind.knots < state.tables.weather.calm_below_knots:
        return None
    return state.board.map.grid.facing(state.wind.direction)


def has_done(state: Game, name: str, *deeds: Deed) -> bool:
    """Say whether a unit has done any of these things in this activation."""
    done = state.recall(Activation).deeds
    return any((name, deed) in done for deed in deeds)


def note_deed(state: Game, name: str, deed: Deed) -> None:
    now = state.recall(Activation)
    state.keep(attrs.evolve(now, deeds=(*now.deeds, (name, deed))))


def obey(state: Game, decision: Decision) -> Generator[Decision, Any, None]:
    """Ask for an order that is no move or attack, and carry out its plan."""
    if (order := (yield decision)) != Pass():
        state.carry_out(order.plan(state), order)


def whereabouts(state: Game, unit: Unit) -> str:
    """Return words such as ``1705, facing NE``."""
    return f"{state.board.map.label(unit.hex)}, facing {_COMPASS[unit.facing]}"
