"""From a file's entries to sides, squadrons and ships: typed, named and placed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import attrs

from navalwar.geometry import Pose, Sea
from navalwar.reading import folded, refusal, shown, unknown
from navalwar.scenario.catalogue import CATALOGUE, ShipType
from navalwar.scenario.entries import (
    Rules,
    ScenarioEntry,
    ShipEntry,
    SideEntry,
    SquadronEntry,
    TypeEntry,
)
from navalwar.scenario.formations import lay_out
from navalwar.scenario.limits import tidy
from navalwar.scenario.mission_entries import trigger
from navalwar.scenario.missions import Trigger
from navalwar.scenario.parts import Ship, Side, Squadron
from navalwar.wind import parse_direction


def build_sides(file: ScenarioEntry, sea: Sea, source: str) -> tuple[Side, ...]:
    """Lay out the fleets, refusing unknown types, repeated names and ships not afloat."""
    side_names = _Names()
    ship_names = _Names()
    for number, side in enumerate(file.sides, 1):
        side_names.claim(side.name, source, f"side {number}")
    builder = _Builder(file, sea, source, ship_names)
    plans = [(side, list(builder.name_squadrons(side))) for side in file.sides]
    for _, squadrons in plans:
        for _, place, entry in squadrons:
            for number, ship in enumerate(entry.ships, 1):
                ship_names.claim(ship.name, source, f"{place}, ship {number}")
    teams = {side.name.casefold(): side.name for side in file.sides}  # one spelling for each
    return tuple(
        Side(
            name=side.name,
            team=teams.setdefault((team := side.team or side.name).casefold(), team),
            entry=side,
            squadrons=tuple(builder.squadron(side.name, *squadron) for squadron in squadrons),
            rules=side.rules,
            where=f"{source}, side {shown(side.name)}",
        )
        for side, squadrons in plans
    )


class _Names:
    """Names that must differ by more than letter case."""

    def __init__(self) -> None:
        self._places: dict[str, str] = {}
        self._numbers: Counter[str] = Counter()

    def claim(self, name: str | None, source: str, place: str) -> None:
        if name is None:
            return
        if first := self._places.get(name.casefold()):
            cause = f"the name {shown(name)} is repeated: {first} has it already."
            raise refusal(f"{source}, {place}", cause)
        self._places[name.casefold()] = place

    def invent(self, stem: str) -> str:
        """Return the stem with the next number that makes a free name."""
        while True:
            self._numbers[stem] += 1
            name = f"{stem} {self._numbers[stem]}"
            if name.casefold() not in self._places:
                self._places[name.casefold()] = stem
                return name


class _Builder:
    def __init__(self, file: ScenarioEntry, sea: Sea, source: str, ship_names: _Names) -> None:
        self._file, self._sea, self._source, self._ship_names = file, sea, source, ship_names
        self._types = dict(CATALOGUE) | {
            type_id: _own_type(type_id, entry, f"{source}, type {shown(type_id)}")
            for type_id, entry in file.types.items()
        }
        self._squadron_names = Counter(q.name for side in file.sides for q in side.squadrons)

    def name_squadrons(self, side: SideEntry) -> Iterator[tuple[str, str, SquadronEntry]]:
        """Yield each squadron's name, the words that find it in the file, and its entry."""
        names = _Names()
        numbered = {
            f"side {shown(side.name)}, squadron {number}": entry
            for number, entry in enumerate(side.squadrons, 1)
        }
        for place, entry in numbered.items():
            names.claim(entry.name, self._source, place)
        for place, entry in numbered.items():
            if entry.name is None:
                yield names.invent(f"{side.name} squadron"), place, entry
            elif self._squadron_names[entry.name] > 1:
                yield entry.name, f"side {shown(side.name)}, squadron {shown(entry.name)}", entry
            else:
                yield entry.name, f"squadron {shown(entry.name)}", entry

    def squadron(self, side: str, name: str, place: str, entry: SquadronEntry) -> Squadron:
        where = f"{self._source}, {place}"
        centre = _centre(entry)
        ships: list[Ship] = []
        headings: list[float | str | None] = []
        for number, written in enumerate(entry.ships, 1):
            crewed = attrs.evolve(written, crew=written.crew or entry.crew)
            ships += self._ships(crewed, side, name, centre, f"{where}, ship {number}")
            headings += [written.heading] * written.count
        formed = [ship.particulars for ship in ships if not ship.placed]
        poses: list[Pose] = []
        front = entry.front or 0.0
        if formed:
            try:
                poses, front = lay_out(entry.formation, formed, centre, entry.front, entry.depth)
            except ValueError as error:
                raise refusal(where, str(error)) from None
        berths = iter(poses)
        for index, (ship, own_heading) in enumerate(zip(ships, headings, strict=True)):
            spot = ship.pose if ship.placed else next(berths)
            heading = centre.heading if own_heading is None else parse_direction(own_heading)
            ships[index] = attrs.evolve(ship, pose=Pose(spot.x, spot.y, heading))
            _check_afloat(ships[index], self._sea)
        arrives = trigger(entry.arrives)
        return Squadron(
            name=name,
            side=side,
            commander=entry.commander,
            formation=entry.formation,
            pose=centre,
            front=front,
            ships=tuple(ships),
            arrives=None if arrives == Trigger(turn=1) else arrives,
            crew=entry.crew or "trained",
            entry=entry,
            rules=entry.rules,
            where=where,
        )

    def _ships(
        self, entry: ShipEntry, side: str, squadron: str, centre: Pose, where: str
    ) -> Iterator[Ship]:
        """Yield the ships of one entry, not yet moved to their berths."""
        type_id = folded(tidy(entry.type))
        if type_id not in self._types:
            raise refusal(where, unknown("type", entry.type, self._types))
        standard = self._types[type_id]
        particulars = attrs.evolve(standard, **entry.changes())
        inherited = self._file.types[type_id].rules if type_id in self._file.types else {}
        rules = _laid_over(inherited, entry.rules)
        for _ in range(entry.count):
            yield Ship(
                name=entry.name or self._ship_names.invent(f"{side} {type_id}"),
                side=side,
                flag=side,
                crew=entry.crew or "trained",
                squadron=squadron,
                type=type_id,
                particulars=particulars,
                standard=standard,
                flagship=entry.flagship,
                pose=Pose(*entry.at, centre.heading) if entry.at else centre,
                placed=entry.at is not None,
                rules=rules,
                where=f"{where} (of type {shown(type_id)})" if inherited else where,
            )


def _own_type(type_id: str, entry: TypeEntry, where: str) -> ShipType:
    """Build a scenario's own type. One with a catalogue id starts from that type."""
    changes = entry.changes()
    if entry.like is not None or type_id in CATALOGUE:
        like = folded(entry.like or type_id)
        if like not in CATALOGUE:
            raise refusal(f"{where}, like", unknown("catalogue type", entry.like, CATALOGUE))
        like_another = None if like == type_id else like
        return attrs.evolve(CATALOGUE[like], id=type_id, like=like_another, **changes)
    needed = ("length", "beam", "tonnes", "propulsion", "cruise", "top")
    if changes.get("propulsion") == "fixed":
        changes = {"cruise": 0, "top": 0} | changes
    if missing := [key for key in needed if key not in changes]:
        cause = f'a new type needs {", ".join(missing)}; or say what it is like: like = "galley".'
        raise refusal(where, cause)
    return ShipType(type_id, **changes)


def _laid_over(under: Rules, over: Rules) -> Rules:
    return {name: under.get(name, {}) | over.get(name, {}) for name in under | over}


def _centre(entry: SquadronEntry) -> Pose:
    """A squadron without its own is centred among its ships, and heads as the first does."""
    points = [entry.at] if entry.at else [ship.at for ship in entry.ships if ship.at]
    heading = entry.ships[0].heading if entry.heading is None else entry.heading
    x, y = fmean(x for x, _ in points), fmean(y for _, y in points)
    return Pose(x, y, parse_direction(heading or 0))


def _check_afloat(ship: Ship, sea: Sea) -> None:
    x, y = ship.pose.x, ship.pose.y
    if not sea.contains(x, y):
        fault = f"off the sea, which is {sea.width:g} by {sea.height:g} m"
    elif (solid := [kind for kind in sea.kinds_at(x, y) if kind != "shoal"]) and not ship.fixed:
        fault = f"on {solid[0]}"
    else:
        return
    raise refusal(ship.where, f"{shown(ship.name)} at ({x:g}, {y:g}) is {fault}.")
