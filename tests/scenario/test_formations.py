from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navalwar.geometry import Hull, Pose
from navalwar.scenario import CATALOGUE, Scenario
from navalwar.scenario.formations import lay_out


def places(data):
    return [ship.pose.point for ship in Scenario.from_dict(data).sides[0].ships]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        pytest.param({}, [(500, 541), (500, 500), (500, 459)], id="a length apart, port first"),
        pytest.param({"front": 300}, [(500, 600), (500, 500), (500, 400)], id="a shared front"),
        pytest.param(
            {"formation": "line-ahead"},
            [(561.5, 500), (500, 500), (438.5, 500)],
            id="a length and a half apart, head first",
        ),
        pytest.param(
            {"formation": "wedge", "front": 300, "depth": 80},
            [(540, 500), (460, 600), (460, 400)],
            id="the point, then port, then starboard",
        ),
    ],
)
def test_three_galleys_heading_east(data, van, keys, expected):
    van.update(keys)
    assert places(data) == expected


def test_a_placed_ship_takes_no_berth(data, van):
    van["ships"].insert(0, {"type": "galliot", "at": [100, 200], "heading": "S"})
    assert places(data) == [(100, 200), (500, 541), (500, 500), (500, 459)]
    assert Scenario.from_dict(data).ships[0].pose.heading == 180


@given(
    st.sampled_from(["line-abreast", "line-ahead", "wedge"]),
    st.lists(st.sampled_from(list(CATALOGUE.values())), min_size=2, max_size=9),
    st.floats(0, 359),
    st.none() | st.floats(1, 900),
    st.none() | st.floats(0, 300),
)
def test_no_hulls_overlap_in_a_formation(formation, ships, heading, front, depth):
    try:
        poses, _ = lay_out(formation, ships, Pose(0, 0, heading), front, depth)
    except ValueError:
        assert front is not None
        return
    hulls = [Hull(pose, ship.length, ship.beam) for pose, ship in zip(poses, ships, strict=True)]
    assert not any(one.overlaps(other) for one, other in combinations(hulls, 2))
