"""A bare map of the printed size, on which a test puts only the counters that it needs."""

import attrs
import pytest

from navalwar.engine import Board
from navalwar.geometry import HexGrid, HexMap, Sea
from navalwar.tables import load_tables
from navalwar.testing import stage
from navalwar.wind import Wind
from navalwar_lions_at_sea import navalwar_ruleset
from navalwar_lions_at_sea.fleet import Camp, Camps, Group, Leader, Logs, Storm, Unit, group_of

GRID = HexGrid(1000, origin=(-750, 17320 + 9.5 * 866))
FACINGS = ("E", "SE", "SW", "W", "NW", "NE")
COUNTERS = load_tables(*navalwar_ruleset().tables).counters
KINDS = {name.removesuffix("-galleys"): rating for name, rating in COUNTERS.items()}


class Table:
    """Lays out positions and reads them back."""

    hex = staticmethod(GRID.parse)

    @staticmethod
    def unit(name, kind, place, *values, **fields):
        """Make a counter at a place such as ``"2010 E"``, with leaders of these values."""
        label, facing = place.split()
        ottoman = kind in ("ottoman", "light", "kapudana")
        leaders = tuple(Leader(f"{name} leader {n}", value) for n, value in enumerate(values, 1))
        given = {
            "side": "Ottomans" if ottoman else "Christians",
            "group": "Egypt" if ottoman else "Venice",
            "rating": KINDS[kind],
            "leaders": leaders,
        }
        return Unit(
            name=name, hex=GRID.parse(label), facing=FACINGS.index(facing), **given | fields
        )

    def play(self, units, *steps, dice=(), wind=30, storm=False, logs=None, notes=(), **more):
        """Stage some steps.

        A group named in ``logs`` is just its units, led by the first, with those changes to its
        log. Any other has an idle leading ship far away, and thresholds that it will not reach.
        """
        units, groups, logs = list(units), [], logs or {}
        for side, kind in (("Christians", "capitana"), ("Ottomans", "kapudana")):
            names = dict.fromkeys(unit.group for unit in units if unit.side == side)
            for name in names or [f"{side} rear"]:
                own = [unit for unit in units if unit.group == name]
                changes = logs.get(name, {"thresholds": (2, 1, 0)})
                if name not in logs:
                    corner = f"{29 - len(groups)}{'01' if kind == 'capitana' else '23'} E"
                    own.insert(0, self.unit(f"{name} flag", kind, corner, 1, group=name))
                    own[0] = attrs.evolve(own[0], attached_turn=1)
                    units.append(own[0])
                groups.append(attrs.evolve(Group.of(own, own[0].name, (80, 60, 40)), **changes))
        chart = HexMap.rectangle(GRID, range(10, 30), range(1, 24))
        for terrain in ("land", "shoal"):
            chart = chart.with_terrain(terrain, more.pop(terrain, ()))
        camps = Camps((Camp("Christians", "west", scores=True), Camp("Ottomans", "east")))
        return stage(
            "lions-at-sea",
            units,
            *steps,
            dice=dice,
            board=Board(Sea(23000, 17320), "hex", 1000, chart),
            wind=Wind(0, 0) if wind is None else Wind(wind, 10),
            notes=[Logs(tuple(groups)), camps, Storm(int(storm)), *notes],
            **more,
        )

    @staticmethod
    def give(battle, *orders):
        for order in orders:
            battle.apply(order)
        return battle.state

    @staticmethod
    def where(battle, name):
        unit = battle.state[name]
        return f"{GRID.label(unit.hex)} {FACINGS[unit.facing]}"

    @staticmethod
    def log(battle, group):
        return group_of(battle.state, group)

    @staticmethod
    def rolled(battle):
        """Return every die that the events show."""
        return [face for event in battle.events for face in event.dice]


@pytest.fixture(scope="session")
def t():
    return Table()
