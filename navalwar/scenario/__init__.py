"""The neutral scenario: a sea, a wind and two fleets, in metres and real ship types.

>>> skirmish = read_scenario(bundled()["galley-skirmish"])
>>> [(side.name, len(side.ships)) for side in skirmish.sides]
[('Holy League', 8), ('Ottomans', 10)]
"""

from navalwar.scenario.catalogue import CATALOGUE, ShipType, nearest_type
from navalwar.scenario.model import Current, History, Scenario, Ship, Side, Squadron
from navalwar.scenario.reader import bundled, read_scenario

__all__ = [
    "CATALOGUE",
    "Current",
    "History",
    "Scenario",
    "Ship",
    "ShipType",
    "Side",
    "Squadron",
    "bundled",
    "nearest_type",
    "read_scenario",
]
