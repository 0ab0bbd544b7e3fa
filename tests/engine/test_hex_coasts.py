"""What a hex game says of a coast that its hexes cannot hold. Its hexes are over 100 m wide."""

import pytest

import navalwar
from navalwar.scenario import Scenario


def told(*lands):
    """Return what is not honoured, with fleets west and east of some rectangles of land."""
    terrain = [
        {"kind": "land", "outline": [[w, s], [e, s], [e, n], [w, n]]} for w, s, e, n in lands
    ]
    sides = [
        {"name": name, "squadrons": [{"at": [x, 500], "heading": 0, "ships": [{"type": "galley"}]}]}
        for name, x in (("Red", 500), ("Blue", 3500))
    ]
    sea = {"width": 4000, "height": 3000, "terrain": terrain}
    scenario = Scenario.from_dict({"title": "A coast", "sea": sea, "sides": sides})
    return " ".join(navalwar.Battle(scenario, "lions-at-sea").muster.unhonoured)


def test_a_mole_that_holds_no_hex_centre_is_named():
    assert "Land narrower than a hex is open water" in told((2011, 0, 2012, 2000))


def test_a_canal_that_holds_no_hex_centre_is_named():
    banks = (1300, 0, 2700, 1511), (1300, 1512, 2700, 3000)
    assert "A channel narrower than a hex is closed" in told(*banks)


@pytest.mark.parametrize("north", [2000, 3000], ids=["a broad cape", "an isthmus"])
def test_land_that_the_hexes_hold_is_not_named(north):
    assert not told((1300, 0, 2700, north))
