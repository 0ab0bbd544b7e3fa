"""What the tests of all five rulesets share."""

import pytest

from navalwar.scenario import Scenario

FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]


@pytest.fixture(params=FIVE)
def each_ruleset(request):
    """The name of each bundled ruleset in turn."""
    return request.param


@pytest.fixture
def small_fight():
    """Make a scenario of two short lines that meet within a few turns."""

    def make(red=("galley", "lanterna"), blue=("galliot", "galley"), wind=("N", 12)):
        def side(name, types, x, heading):
            ships = [{"type": kind, "name": f"{name} {n}"} for n, kind in enumerate(types, 1)]
            ships[0]["flagship"] = True
            line = {"formation": "line-abreast", "at": [x, 1000], "heading": heading}
            return {"name": name, "squadrons": [{**line, "ships": ships}]}

        return Scenario.from_dict(
            {
                "format": 1,
                "title": "Small fight",
                "sea": {"width": 2400, "height": 2078},
                "wind": {"from": wind[0], "knots": wind[1]},
                "sides": [side("Red", red, 900, "E"), side("Blue", blue, 1500, "W")],
            }
        )

    return make
