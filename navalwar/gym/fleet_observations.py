"""What a side sees as it orders a squadron, in one shape for every game and scenario."""

from __future__ import annotations

from collections.abc import Collection
from statistics import fmean
from typing import get_args

from navalwar.captains import Bridge, Force
from navalwar.geometry import Pose, direction
from navalwar.gym.coast import CELLS, LAYERS, chart
from navalwar.gym.layout import Layout, columns, wind_columns
from navalwar.gym.progress import progress
from navalwar.gym.squadrons import COMPASS, NEAREST, Situation
from navalwar.scenario import Objective, Trigger
from navalwar.scenario.missions import Edge

_ORDERS = ("hold", "steer", "engage", "escort", "leave")
_AIMS = ("escape", "destroy", "protect", "survive")
_EDGES: tuple[str, ...] = get_args(Edge)
_OBJECTIVES = 8
_BY = " ".join(f"by_{edge}" for edge in _EDGES)
_SQUADRON = (
    "present x y east north to_east to_north radius pieces condition "
    "speed turning no_go worth shot_power shot_reach contact_power held "
    f"{' '.join(f'to_{aim}' for aim in _AIMS)} {' '.join(_ORDERS)} goal_east goal_north {_BY}"
)

#: The columns of each part of an observation of :class:`FleetEnv`, in order. ``east`` and ``north``
#: are a heading, ``to_east`` and ``to_north`` the way from the squadron that is asked, and ``goal``
#: the way to the point that one steers for. ``pieces`` is a share of the battle's, and worth and
#: power are for one piece. ``to_escape`` and its like mark the ships of an objective, ``share`` is
#: how many of them it needs, and ``until`` is its last turn, as a share of the turn limit.
FLEET_FEATURES = columns(
    battle="turn to_move contact width height wind_east wind_north wind_knots",
    squadron=_SQUADRON,
    water=" ".join(COMPASS),
    friends=_SQUADRON,
    enemies=_SQUADRON,
    objectives=f"present own {' '.join(_AIMS)} {_BY} failed progress share to_east to_north until",
    chart=" ".join(LAYERS),
)
LAYOUT = Layout(
    FLEET_FEATURES,
    friends=(NEAREST,),
    enemies=(NEAREST,),
    objectives=(_OBJECTIVES,),
    chart=(CELLS, CELLS),
)


def observed(bridge: Bridge, situation: Situation | None, *, to_move: bool) -> dict[str, object]:
    """Return each part of what a side sees. With no squadron afloat, it sees no others."""
    sea, contact = bridge.board.sea, bridge.mission.fired(Trigger(contact=True))
    sight = _Sight(bridge, situation.force.centre if situation else Pose(0, 0))
    turn, span = bridge.turn / bridge.turn_limit, sight.span
    size = sea.width / span, sea.height / span
    parts: dict[str, object] = {
        **dict.fromkeys(FLEET_FEATURES, ()),
        "battle": (turn, to_move, contact, *size, *wind_columns(bridge.wind)),
        "objectives": [sight.objective(aim) for aim in sight.aims[:_OBJECTIVES]],
        "chart": chart(sea),
    }
    if situation:
        parts["squadron"] = sight.squadron(situation.force)
        parts["water"] = [situation.open_water(course) / span for course in COMPASS.values()]
        parts["friends"] = [sight.squadron(force) for force in situation.friends]
        parts["enemies"] = [sight.squadron(force) for force in situation.enemies]
    return parts


class _Sight:
    """Lengths are shares of the sea's longer side, and offsets are from one squadron's middle."""

    def __init__(self, bridge: Bridge, eye: Pose) -> None:
        self.bridge, self.eye = bridge, eye
        self.span = max(bridge.board.sea.width, bridge.board.sea.height)
        self.pieces = {piece.name: piece for piece in bridge.pieces}
        self.ships = {ship.name: ship for ship in bridge.ships}
        sides = sorted(bridge.scenario.sides, key=lambda side: side.name != bridge.side)
        self.own_aims = sides[0].objectives
        self.aims = [aim for side in sides for aim in side.objectives]

    def offset(self, x: float, y: float, start: Pose) -> tuple[float, float]:
        return (x - start.x) / self.span, (y - start.y) / self.span

    def squadron(self, force: Force) -> tuple[float, ...]:
        centre, span, count = force.centre, self.span, len(force.names)
        pieces = [self.pieces[name] for name in force.names]
        profiles = [self.bridge.profile(name) for name in force.names]
        guns = [gun for profile in profiles for gun in profile.weapons if gun.kind == "shot"]
        return (
            *(1, centre.x / span, centre.y / span, *direction(centre.heading)),
            *(*self.offset(*centre.point, self.eye), force.radius / span),
            *(count / len(self.pieces), fmean(piece.condition for piece in pieces)),
            force.speed / span,
            min(profile.turning for profile in profiles) / 180,
            max(profile.no_go for profile in profiles) / 180,
            *(force.worth / count, force.power("shot") / count),
            *(max((gun.reach for gun in guns), default=0) / span, force.power("contact") / count),
            fmean(profile.held for profile in profiles),
            *self.named_by({ship for piece in pieces for ship in piece.ships}),
            *self.order(force),
        )

    def named_by(self, ships: Collection[str]) -> list[bool]:
        """Say, for each kind of objective, whether one of that kind is about any of some ships."""
        kinds = {aim.do for aim in self.aims if any(ship in ships for ship in aim.ships)}
        return [kind in kinds for kind in _AIMS]

    def order(self, force: Force) -> tuple[float, ...]:
        """Return a force's present order. A fleet does not know those of its enemies."""
        order = force.orders[0] if force.orders else None
        do, to, by = (order.do, order.to, order.by) if order else (None, None, None)
        return (
            *(do == kind for kind in _ORDERS),
            *(self.offset(*to, force.centre) if to else (0, 0)),
            *(by == edge for edge in _EDGES),
        )

    def objective(self, aim: Objective) -> tuple[float, ...]:
        bridge = self.bridge
        afloat = [ship for name in aim.ships if (ship := self.ships[name]).status == "afloat"]
        xs, ys = [ship.x for ship in afloat], [ship.y for ship in afloat]
        return (
            *(1, aim in self.own_aims, *(aim.do == kind for kind in _AIMS)),
            *(aim.by == edge for edge in _EDGES),
            *(bridge.mission.standing(aim) == "failed", progress(bridge, aim, self.ships)),
            aim.at_least / len(aim.ships),
            *(self.offset(fmean(xs), fmean(ys), self.eye) if afloat else (0, 0)),
            (aim.until.turn or 0) / bridge.turn_limit if aim.until else 0,
        )
