from hypothesis import given
from hypothesis import strategies as st

from navalwar.geometry import Hex, HexGrid, HexPose
from navalwar.mechanics.berths import nearest_berth
from navalwar.mechanics.lines import (
    abeam,
    clusters,
    cohesion_graph,
    flanks,
    in_touch,
    line_abreast,
    line_astern,
)

HEXES = st.builds(Hex, st.integers(-4, 4), st.integers(-4, 4))
FACINGS = st.integers(0, 5)


def hexes(labels):
    return tuple(map(HexGrid().parse, labels.split()))


def test_flanks_and_the_zigzag_of_a_line_abreast():
    (centre,) = hexes("2010")
    assert flanks(centre, 0) == hexes("2110 2109 1909 1910")
    assert tuple(abeam(centre, 0, n) for n in range(-2, 3)) == hexes("1810 1909 2010 2109 2210")


def test_a_line_astern_runs_from_head_to_tail_and_stops_at_a_gap():
    ships = hexes("2008 2010 2011 2012 2110")
    assert line_astern(ships, ships[2], 0) == hexes("2012 2011 2010")
    assert line_astern(ships, ships[2], 3) == hexes("2010 2011 2012")
    assert line_astern(ships, Hex(0, 0), 0) == ()


def test_a_line_abreast_joins_by_flanks_and_not_by_the_bow():
    ships = hexes("2010 1909 1810 2011 2310")
    assert line_abreast(ships, ships[0], 0) == hexes("2010 1909 1810")


@given(HEXES, FACINGS)
def test_berths_abeam_make_one_line_with_clear_bows(at, facing):
    line = [abeam(at, facing, n) for n in range(-3, 4)]
    assert sorted(line_abreast(line, at, facing)) == sorted(line)
    assert not any(berth.neighbour(facing) in line for berth in line)


def test_clusters_hang_together_through_links():
    ships = hexes("2001 2020 2007 2004")
    assert clusters(ships, 3) == [hexes("2001 2007 2004"), hexes("2020")]
    assert len(clusters(ships, 2)) == 4
    assert cohesion_graph(ships, 3).edges[ships[0], ships[3]] == {"distance": 3}


@given(st.lists(HEXES, unique=True, max_size=8), st.integers(0, 3))
def test_a_hex_is_out_of_touch_exactly_when_it_is_a_cluster_alone(ships, reach):
    alone = [at for at in ships if not in_touch(at, set(ships) - {at}, reach)]
    assert alone == [body[0] for body in clusters(ships, reach) if len(body) == 1]


def test_the_nearest_berth_is_astern_of_a_taken_hex():
    centre = Hex(0, 0)
    assert nearest_berth(centre.within(2), HexPose(centre, 0)) == centre
    assert nearest_berth(centre.ring(1), HexPose(centre, 0)) == Hex(-1, 0)
    assert nearest_berth((), HexPose(centre, 0)) is None


@given(st.sets(HEXES, min_size=1), HEXES, FACINGS, FACINGS)
def test_the_nearest_berth_turns_with_the_map(free, at, facing, turn):
    turned = nearest_berth({each.rotated(turn) for each in free}, HexPose(at, facing).rotated(turn))
    assert turned == nearest_berth(free, HexPose(at, facing)).rotated(turn)
