"""One squadron's situation, and the standing orders that each action gives it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TypeAlias, get_args

from navalwar.captains import Fleet, Force, engage, escort, hold, leave, steer
from navalwar.geometry import Pose
from navalwar.gym.coast import open_water
from navalwar.scenario import Objective, StandingOrder
from navalwar.scenario.missions import Edge

#: How many friendly squadrons, and how many of the enemy's, can be seen and named.
NEAREST = 8
#: Eight courses, in degrees.
COMPASS = {name: 45 * n for n, name in enumerate(["N", "NE", "E", "SE", "S", "SW", "W", "NW"])}
_STAND_OFF = 0.75  # of the reach of a squadron's best gun

_Orders: TypeAlias = tuple[StandingOrder, ...]


class Situation:
    """A squadron among the others. Each order comes back empty where it has no meaning."""

    def __init__(self, fleet: Fleet, force: Force) -> None:
        self.fleet, self.force = fleet, force
        self.friends = self._nearest(f for f in fleet.forces.values() if f.name != force.name)
        self.enemies = self._nearest(fleet.enemies.values())
        self._profiles = [fleet.bridge.profile(name) for name in force.names]
        self._avoids = sorted({kind for profile in self._profiles for kind in profile.avoids})

    def _nearest(self, forces: Iterable[Force]) -> list[Force]:
        here = self.force.centre
        return sorted(forces, key=lambda force: round(here.distance_to(force.centre), 3))[:NEAREST]

    def open_water(self, course: float) -> float:
        """Return the metres on a course to the edge, or to terrain that it must keep off."""
        return open_water(
            self.fleet.bridge.board.sea, self.force.centre.facing(course), self._avoids
        )

    @cached_property
    def prizes(self) -> list[Objective]:
        """The open objectives that are served by sinking certain enemy ships."""
        bridge = self.fleet.bridge
        return [
            aim
            for side in bridge.scenario.sides
            for aim in side.objectives
            if (side.name == bridge.side) == (aim.do == "destroy")
            and bridge.mission.standing(aim) == "open"
            and self.fleet.find(aim.target, enemy=True, ships=aim.ships)
        ]

    def orders(self, action: int) -> _Orders:
        """Return the standing orders that an action stands for."""
        return _ORDERS[ACTIONS[action]](self)

    def mask(self) -> list[bool]:
        """Say which actions have a meaning now. A course is not worked out to learn that."""
        return [
            bool(self.enemies) or "enemy" not in name
            if name.startswith(("carry on", "steer"))
            else bool(give(self))
            for name, give in _ORDERS.items()
        ]

    def _engage(self, place: int) -> _Orders:
        return (engage(self.enemies[place].name),) if place < len(self.enemies) else ()

    def _engage_prize(self) -> _Orders:
        return tuple(
            StandingOrder("engage", target=aim.target, ships=aim.ships) for aim in self.prizes[:1]
        )

    def _stand_off(self) -> _Orders:
        guns = [gun for one in self._profiles for gun in one.weapons if gun.kind == "shot"]
        best = max(guns, key=lambda gun: gun.power * gun.reach, default=None)
        return (engage(range=_STAND_OFF * best.reach),) if best else ()

    def _escort(self, place: int) -> _Orders:
        return (escort(self.friends[place].name),) if place < len(self.friends) else ()

    def _steer(self, course: float) -> _Orders:
        """Keep a course until the squadron is about to run out of water, and then hold."""
        force, sea = self.force, self.fleet.bridge.board.sea
        run = self.open_water(course) - force.radius - max(one.size for one in force.pieces)
        end: Pose = force.centre.slide(run, course)
        return (steer(end.x, end.y), hold()) if run > 0 and sea.contains(*end.point) else (hold(),)

    def _steer_by_enemy(self, angle: float) -> _Orders:
        if not self.enemies:
            return ()
        return self._steer(self.force.centre.heading_to(self.enemies[0].centre) + angle)


def _leave(_: Situation, edge: Edge) -> _Orders:
    return (leave(edge),)


_ORDERS: dict[str, Callable[[Situation], _Orders]] = {
    "carry on": lambda _: (),
    "hold": lambda _: (hold(),),
    "engage": lambda _: (engage(),),
    "engage at range": Situation._stand_off,
    "engage objective": Situation._engage_prize,
    **{f"engage {n}": partial(Situation._engage, place=n) for n in range(NEAREST)},
    **{f"escort {n}": partial(Situation._escort, place=n) for n in range(NEAREST)},
    **{f"steer {name}": partial(Situation._steer, course=to) for name, to in COMPASS.items()},
    **{
        f"steer enemy+{angle}": partial(Situation._steer_by_enemy, angle=angle)
        for angle in COMPASS.values()
    },
    **{f"leave {edge}": partial(_leave, edge=edge) for edge in get_args(Edge)},
}

#: The name of each action of :class:`FleetEnv`, by its number.
ACTIONS: tuple[str, ...] = tuple(_ORDERS)
