import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navalwar
from navalwar.geometry import Hex, HexMap, Hull, Sea
from navalwar.scenario import Scenario
from navalwar.testing import strategies

CHART = HexMap.from_sea(Sea(500, 300), 100)


@settings(max_examples=30)
@given(strategies.hexes(3), strategies.hex_poses(CHART), strategies.poses(Sea(7, 5)))
def test_hexes_and_poses_keep_within_their_bounds(near, on_map, pose):
    assert near.distance(Hex(0, 0)) <= 3
    assert on_map.hex in CHART
    assert on_map.facing in range(6)
    assert (0 <= pose.x <= 7, 0 <= pose.y <= 5, 0 <= pose.heading < 360) == (True, True, True)


def hull(ship):
    return Hull(ship.pose, ship.particulars.length, ship.particulars.beam)


def divided(scenario):
    (land,), (red, blue) = scenario.sea.terrain, scenario.sides
    xs, ys = zip(*land.outline, strict=True)
    apart = max(s.pose.x for s in red.ships) < min(xs) < min(s.pose.x for s in blue.ships)
    return apart and (min(ys), max(ys)) == (0, scenario.sea.height)


PROMISES = {
    "open water": lambda s: not s.sea.terrain and all(s.sea.holds(hull(one)) for one in s.ships),
    "one ship": lambda s: len(s.ships) == 2,
    "calm": lambda s: s.wind.knots == 0,
    "gale": lambda s: s.wind.knots >= 34,
    "coast": lambda s: {part.kind for part in s.sea.terrain} == {"land", "shoal", "rocks"},
    "divided": divided,
    "corner": lambda s: s.ships[0].pose.point in [(0, 0), (0, s.sea.height)],
    "touching": lambda s: hull(s.sides[0].ships[0]).touches(hull(s.sides[1].ships[0])),
}


@pytest.mark.parametrize("situation", strategies.SITUATIONS)
@settings(max_examples=15)
@given(data=st.data())
def test_each_situation_is_what_it_says(situation, data):
    scenario = data.draw(strategies.scenarios([situation]))
    assert PROMISES[situation](scenario)
    assert Scenario.from_dict(scenario.to_dict()) == scenario


@settings(max_examples=10)
@given(strategies.scenarios(types=["trireme"], most_ships=2))
def test_the_fleets_can_be_limited(scenario):
    assert {ship.type for ship in scenario.ships} == {"trireme"}
    assert max(len(side.ships) for side in scenario.sides) <= 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"situations": ["gael"]}, "gale"),
        ({"types": ["galeass"]}, "galleass"),
        ({"most_ships": 0}, "from 1"),
    ],
)
def test_a_wrong_argument_is_named(arguments, words):
    with pytest.raises(navalwar.ScenarioError, match=words):
        strategies.scenarios(**arguments)


def test_the_kit_does_not_need_hypothesis_or_pytest():
    code = "import sys, navalwar.testing; print({'hypothesis', 'pytest'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
