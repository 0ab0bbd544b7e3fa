from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navalwar.geometry import (
    GeometryError,
    Hex,
    HexGrid,
    HexMap,
    HexPose,
    hex_steps,
    path_costs,
    reachable,
    shortest_path,
)

law = settings(derandomize=True, deadline=None, max_examples=25)
ORIGIN = Hex(0, 0)
START = HexPose(ORIGIN, 0)
FIELD = ORIGIN.within(3)
rocks = st.lists(st.sampled_from(FIELD[1:]), max_size=14)


def costs(routes):
    return {state: route.cost for state, route in routes.items()}


def test_two_points_buy_two_hexes_or_one_turn():
    assert costs(reachable(START, 2, hex_steps(turn=2))) == {
        START: 0,
        (Hex(1, 0), 0): 1,
        (Hex(2, 0), 0): 2,
        (ORIGIN, 1): 2,
        (ORIGIN, 5): 2,
    }


def test_a_ship_stops_at_terrain_and_at_the_edge_of_the_map():
    chart = HexMap(HexGrid(), FIELD, shoal=[Hex(2, 0)])
    routes = reachable(START, 99, hex_steps(chart, turn=None, astern=2))
    found = {pose.hex.q: cost for pose, cost in costs(routes).items()}
    assert found == {0: 0, 1: 1, -1: 2, -2: 4, -3: 6}


def test_rounding_does_not_cost_the_last_step():
    assert START.advanced(3) in reachable(START, 0.3, hex_steps(ahead=0.1, turn=None))


def test_of_equal_routes_the_shorter_wins_and_then_the_first_offered():
    steps = {"a": [("b", 0), ("c", 1), ("d", 1)], "b": [("c", 1)], "c": [("e", 1)], "d": [("e", 1)]}
    assert reachable("a", 2, lambda state: steps.get(state, []))["e"] == (2, ("a", "c", "e"))


def test_a_game_can_keep_its_own_state():
    def steps(state):  # one turn at most in each hex, and none in the first
        pose, may_turn = state
        yield (pose.advanced(), True), 1
        if may_turn:
            yield from (((pose.turned(side), False), 0) for side in (-1, 1))

    found = {pose.hex for pose, _ in reachable((START, False), 2, steps)}
    assert found == {ORIGIN, Hex(1, 0), Hex(2, 0), Hex(1, 1), Hex(2, -1)}


@law
@given(rocks, st.integers(0, 2), st.integers(0, 5))
def test_routes_are_cheapest_legal_and_the_same_in_a_mirror(blocked, turn, halves):
    water = [each for each in FIELD if each not in blocked]
    steps = hex_steps(water, turn=turn, astern=2)
    routes = reachable(START, 5, steps)
    for pose, (cost, path) in routes.items():
        assert (path[0], path[-1]) == (START, pose)
        assert sum(dict(steps(a))[b] for a, b in pairwise(path)) == cost <= 5
        for after, more in steps(pose):
            assert cost + more > 5 or routes[after].cost <= cost + more
    axis = halves / 2
    mirror = hex_steps({each.mirrored(axis) for each in water}, turn=turn, astern=2)
    mirrored = {pose.mirrored(axis): cost for pose, cost in costs(routes).items()}
    assert costs(reachable(START.mirrored(axis), 5, mirror)) == mirrored


@law
@given(rocks, st.sampled_from(FIELD))
def test_shortest_paths_agree_with_a_ship_that_turns_for_nothing(blocked, goal):
    chart = HexMap(HexGrid(), FIELD, rocks=blocked)
    routes = reachable(START, 99, hex_steps(chart, turn=0))
    expected = {pose.hex: cost for pose, cost in costs(routes).items()}
    assert path_costs(chart, ORIGIN) == expected
    route = shortest_path(chart, ORIGIN, goal)
    assert (route and route.cost) == expected.get(goal)
    if route:
        assert (route.path[0], route.path[-1]) == (ORIGIN, goal)
        assert all(a.distance(b) == 1 and b not in blocked for a, b in pairwise(route.path))


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({}, 3),
        ({"costs": {"sea": 1, "shoal": 1.5}}, 2.5),
        ({"costs": {"sea": 1, "shoal": 5}}, 3),
        ({"blocked": {Hex(1, -1), Hex(0, 1)}}, 5),
    ],
)
def test_a_shoal_is_crossed_only_when_it_pays(options, cost):
    chart = HexMap(HexGrid(), FIELD, shoal=[Hex(1, 0)])
    assert shortest_path(chart, ORIGIN, Hex(2, 0), **options).cost == cost


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda chart: reachable(START, 1, hex_steps(turn=-1)), "below 0"),
        (lambda chart: shortest_path(chart, ORIGIN, Hex(9, 0)), "off the map"),
        (lambda chart: path_costs(chart, Hex(9, 0)), "off the map"),
        (lambda chart: path_costs(chart, ORIGIN, costs={"reef": 1}), "Terrain must be"),
        (lambda chart: path_costs(chart, ORIGIN, costs={"sea": -1}), "0 or more"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(GeometryError, match=message):
        call(HexMap(HexGrid(), FIELD))
