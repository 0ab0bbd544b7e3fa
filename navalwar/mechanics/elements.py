"""Elements of a DB-style game, and who is in contact with whom."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, Self, TypeAlias, TypeVar

import attrs

from navalwar.engine import Change, State, TablePiece, cached
from navalwar.engine.pieces import evolved
from navalwar.geometry import (
    TOLERANCE,
    Hull,
    Pose,
    Side,
    abuts,
    angle_between,
    edge_contact,
    line_of_fire,
)

__all__ = [
    "BaseTables",
    "Element",
    "Hulks",
    "Layout",
    "Touching",
    "audit_bases",
    "enemies_touching",
    "in_open_sea",
    "layout",
    "named",
    "names_of",
    "nearby",
    "placed",
    "screened",
    "touch",
]

_FLANKS: tuple[Side, Side] = ("port", "starboard")
#: A base as plain numbers, which are quick to look up: x, y, heading, length and beam.
_Outline: TypeAlias = tuple[float, float, float, float, float]


@attrs.frozen(cache_hash=True)
class Touching:
    """How exactly bases must meet, since nobody can place them perfectly."""

    #: Bases this close touch, and bases further than this into each other collide.
    gap: float = 1.0
    #: Corners this close meet.
    corners: float = 5.0
    #: Headings this close are the same.
    degrees: float = 1.0


@attrs.frozen
class BaseTables:
    """What the shared parts read from ``state.tables``. A game's own class derives from it."""

    touching: Touching

    @property
    def largest_radius(self) -> float:
        """The distance from centre to corner of the game's largest base."""
        raise NotImplementedError


class _Based(TablePiece):
    # A cached property would bring attrs's ``__getattr__``, which slows every other attribute.
    __slots__ = ("_hull",)
    _hull: Hull

    @property
    def hull(self) -> Hull:
        """Its base."""
        try:
            return self._hull
        except AttributeError:
            object.__setattr__(self, "_hull", Hull(self.pose, self.length, self.beam))
            return self._hull


@attrs.frozen(kw_only=True)
class Element(_Based):
    """A rectangular base in a command. Its ``length`` is its depth, and its ``beam`` its front."""

    #: The name of the element that carries its admiral, which also names the command.
    flagship: str = ""

    @property
    def _outline(self) -> _Outline:
        pose = self.pose
        return pose.x, pose.y, pose.heading, self.length, self.beam

    @property
    def admiral(self) -> bool:
        """Whether it is its command's flagship."""
        return self.flagship == self.name

    @property
    def post(self) -> str:
        """Its place in its command, in words."""
        return "flagship" if self.admiral else f"under {self.flagship}"

    @property
    def avoids(self) -> tuple[str, ...]:
        """The kinds of terrain that stop it."""
        return ("land", "rocks")

    def at(self, pose: Pose) -> Self:
        """Return it as it would be somewhere else."""
        return evolved(self, {"pose": pose})

    def rested(self) -> Self:
        return self if self.admiral else self.replace(flagship="")


E = TypeVar("E", bound=Element)


@attrs.frozen
class Hulks:
    """A note of the lost elements that stay on the table, in everyone's way."""

    names: tuple[str, ...] = ()


def nearby(state: State[E, Any], x: float, y: float, reach: float) -> list[E]:
    """Return the elements and hulks whose bases may come within ``reach`` of a point."""
    reach += state.tables.largest_radius
    found = state.near(x, y, reach)
    for name in state.recall(Hulks).names:
        if math.dist(state[name].pose.point, (x, y)) <= reach:
            found.append(state[name])
    return found


def in_open_sea(state: State[E, Any], at: Pose, room: float, *, to: Pose | None = None) -> bool:
    """Say, cheaply, whether a place is sure to be more than so far from terrain and the edge.

    :param to: Ask it of the whole line from there to here.
    """
    sea, to = state.board.table, to or at
    west, east = (at.x - room, to.x + room) if at.x < to.x else (to.x - room, at.x + room)
    south, north = (at.y - room, to.y + room) if at.y < to.y else (to.y - room, at.y + room)
    if west < 0 or south < 0 or east > sea.width or north > sea.height:
        return False
    for feature in sea.terrain:
        box = feature.bounds
        if box[0] <= east and west <= box[2] and box[1] <= north and south <= box[3]:
            return False
    return True


def touch(state: State[E, Any], one: Element, other: Element) -> bool:
    """Say whether two bases touch anywhere, if only at a corner."""
    return one.hull.touches(other.hull, state.tables.touching.gap)


def enemies_touching(state: State[E, Any], side: str, base: Element) -> list[E]:
    """Return a side's enemies that touch a base, which may be a hulk's."""
    near = state.near(*base.pose.point, 2 * state.tables.largest_radius + state.tables.touching.gap)
    return [other for other in near if other.side != side and touch(state, base, other)]


def named(names: Sequence[str]) -> str:
    """Name a group in a few words.

    >>> named(["Victoria", "Fides", "Concordia"])
    'Victoria and 2 others'
    """
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"


def names_of(group: Iterable[Element]) -> tuple[str, ...]:
    """Return some elements' names, as an order holds them."""
    return tuple([element.name for element in group])


def screened(state: State[E, Any], shooter: E, muzzle: Pose, target: E, within: float) -> bool:
    """Say whether land, or a third base within reach, lies between a point and a target."""
    near = nearby(state, muzzle.x, muzzle.y, within)
    screens = [other.hull for other in near if other.name not in (shooter.name, target.name)]
    return not line_of_fire(muzzle, target.pose, screens, sea=state.board.table, grazing=False)


def audit_bases(
    state: State[E, Any], rule: str, excused: Callable[[E, E], bool] = lambda one, other: False
) -> None:
    """Raise ``AssertionError`` if any base lies on another, unless the pair is excused."""
    for one in state.afloat():
        for other in nearby(state, one.pose.x, one.pose.y, one.hull.radius):
            if other is not one and one.hull.overlaps(other.hull, state.tables.touching.gap):
                assert excused(one, other), f"{one.name} collides with {other.name} ({rule})"


def placed(poses: Mapping[str, Pose]) -> list[Change]:
    """Return the effects that put elements, by name, at some poses."""
    return [Change(name, pose=pose) for name, pose in poses.items()]


class Layout(Generic[E]):
    """The contacts between enemies: as they are, or as they would be after a move.

    :param moved: Elements as they would be, from :meth:`Element.at`.
    """

    def __init__(self, state: State[E, Any], moved: Iterable[E] = ()) -> None:
        self.state = state
        self.moved = {element.name: element for element in moved}
        self._fit: Touching = state.tables.touching
        self._supposed: dict[Any, Any] = {}

    @property
    def memo(self) -> dict[Any, Any]:
        return self._supposed if self.moved else self.state.memo

    @cached
    def close(self, element: E) -> list[E]:
        """Return the enemies that are near enough to touch an element."""
        x, y, side, moved = element.pose.x, element.pose.y, element.side, self.moved
        reach = 2 * self.state.tables.largest_radius + self._fit.corners
        found = [e for e in self.state.near(x, y, reach) if e.side != side]
        if moved:
            found = [enemy for enemy in found if enemy.name not in moved]
            for other in moved.values():
                if other.side != side and other.pose.distance_to(element.pose) <= reach:
                    found.append(other)
        return found

    def touching(self, element: E) -> list[E]:
        """Return the enemies that touch an element anywhere, if only at a corner."""
        return [e for e in self.close(element) if touch(self.state, element, e)]

    def position(self, attacker: E, target: E) -> Side | None:
        """Say which edge of a target an element is lined up against, front edge first."""
        return _attacked_edges(target._outline, attacker._outline, self._fit)[0]

    def attackers(self, element: E) -> list[tuple[E, Side]]:
        """Return the enemies lined up against an element, each with the edge that it attacks."""
        return self._lined_up(element)[0]

    def victim(self, element: E) -> E | None:
        """Return the enemy that an element is lined up against."""
        return self._lined_up(element)[1]

    def engaged(self, element: E) -> bool:
        """Say whether an element attacks or is attacked."""
        return any(self._lined_up(element))

    @cached
    def _lined_up(self, element: E) -> tuple[list[tuple[E, Side]], E | None]:
        attackers, victim = [], None
        for enemy in self.close(element):
            ours, theirs = _attacked_edges(element._outline, enemy._outline, self._fit)
            if ours:
                attackers.append((enemy, ours))
            if theirs and not victim:
                victim = enemy
        return attackers, victim

    def overlaps(self, element: E, opponent: E) -> list[Side]:
        """Return the flanks on which a free enemy overlaps an element that fights to its front.

        It does so from beside the opponent, corner to corner, or from alongside the element.
        """
        if self.position(element, opponent) != "bow":
            return []
        sides = [
            side
            for enemy in self.close(element)
            if enemy.name != opponent.name
            and (side := _flank(element._outline, opponent.pose.heading, enemy._outline, self._fit))
            and not self.engaged(enemy)
        ]
        return [side for side in _FLANKS if side in sides]


# Bases in contact stay as they are for many decisions, and through every preview of a move.


@lru_cache(maxsize=4096)
def _attacked_edges(
    one: _Outline, other: _Outline, fit: Touching
) -> tuple[Side | None, Side | None]:
    """Return the edge of each base that the other is lined up against."""
    if math.dist(one[:2], other[:2]) > _span(one) + _span(other) + fit.gap:
        return None, None
    first, second = _hull(one), _hull(other)
    if not first.touches(second, fit.gap):
        return None, None
    return _attacked_edge(second, first, fit), _attacked_edge(first, second, fit)


def _attacked_edge(attacker: Hull, target: Hull, fit: Touching) -> Side | None:
    ahead, abeam = attacker.pose.locate(*target.pose.point)
    off_centre = abs(target.length - attacker.beam) / 2 + 3 * fit.corners
    if ahead < attacker.length / 2 or abs(abeam) > off_centre:
        return None
    return abuts(attacker, target, within=fit.corners)


@lru_cache(maxsize=4096)
def _flank(one: _Outline, opposing: float, other: _Outline, fit: Touching) -> Side | None:
    """Return the flank of one base that another is placed to overlap."""
    base, enemy = _hull(one), _hull(other)
    if angle_between(enemy.heading, opposing) <= fit.degrees + TOLERANCE:
        for side, ours, theirs in zip(_FLANKS, base.corners, enemy.corners, strict=False):
            if math.dist(ours, theirs) <= fit.corners + TOLERANCE:
                return side
    edge = edge_contact(base, enemy, within=fit.gap, degrees=fit.degrees)
    if edge and edge.side in _FLANKS and edge.other_side in _FLANKS:
        return edge.side if edge.length > fit.corners + TOLERANCE else None
    return None


def _span(outline: _Outline) -> float:
    return math.hypot(*outline[3:]) / 2 + TOLERANCE


def _hull(outline: _Outline) -> Hull:
    return Hull(Pose(*outline[:3]), *outline[3:])


@cached
def layout(state: State[E, Any]) -> Layout[E]:
    """Return the contacts as they stand: within ``state.supposing``, as they would."""
    return Layout(state)
