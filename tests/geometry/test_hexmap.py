import json
import math
import pickle

import attrs
import cattrs
import pytest

from navalwar.geometry import GeometryError, Hex, HexGrid, HexMap, Sea, Terrain


def box(kind, west, south, east, north):
    return Terrain(kind, [(west, south), (east, south), (east, north), (west, north)])


def test_las_46_rows_columns_and_centres():
    width = 4000 / 24
    chart = HexMap.from_sea(Sea(4000, 4000), width)
    assert len(chart) == 24 * 28
    assert (chart.label(chart.hexes[0]), chart.label(chart.hexes[-1])) == ("0101", "2824")
    for hex_ in chart:
        row, column = chart.grid.offset(hex_)
        x = (column - 0.75 + 0.5 * (row % 2)) * width
        y = 4000 - (row - 0.5) * 0.866 * width
        assert chart.centre(hex_) == pytest.approx((x, y), abs=0.2)


@pytest.mark.parametrize("shifted", ["odd", "even"])
@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_any_layout_covers_the_sea_and_keeps_its_centres_in_it(layout, shifted):
    chart = HexMap.from_sea(Sea(1010, 610), 100, layout, shifted=shifted)
    assert all(0 <= x <= 1010 and 0 <= y <= 610 for x, y in map(chart.centre, chart))
    for point in [(x, y) for x in range(0, 1011, 101) for y in range(0, 611, 61)]:
        assert math.dist(chart.grid.centre(chart.nearest(*point)), point) < 100


def test_a_hex_takes_the_worst_terrain_at_its_centre():
    # Row 1 has its centres at x = 75, 175, 275 and 375.
    terrain = [box("land", 0, 0, 100, 80), box("shoal", 0, 0, 300, 80), box("rocks", 0, 0, 200, 80)]
    chart = HexMap.from_sea(Sea(400, 80, terrain), 100)
    assert [chart.terrain(each) for each in chart] == ["land", "rocks", "shoal", "sea"]


def test_a_centre_beyond_the_edge_takes_the_terrain_at_the_edge():
    chart = HexMap.from_sea(Sea(110, 80, [box("land", 105, 0, 110, 80)]), 100)
    assert [chart.terrain(each) for each in chart] == ["sea", "land"]


def test_labels_grow_with_the_map():
    chart = HexMap.from_sea(Sea(120, 0.5), 1)
    assert chart.label(chart.hexes[-1]) == "001120"


@pytest.fixture
def chart():
    return HexMap.rectangle(HexGrid(), 3, 4).with_terrain("land", ["0101", "0102"])


def test_terrain_can_be_painted_and_cleared(chart):
    changed = chart.with_terrain("sea", ["0101"]).with_terrain("shoal", [chart.parse("0102")])
    assert [changed.terrain(each) for each in changed.hexes[:3]] == ["sea", "shoal", "sea"]
    assert [chart.terrain(each) for each in chart.hexes[:3]] == ["land", "land", "sea"]


def test_the_map_has_edges(chart):
    corner = chart.parse("0101")
    assert [chart.label(each) for each in chart.neighbours(corner)] == ["0102", "0202", "0201"]
    assert corner in chart
    assert Hex(0, 0) not in chart
    assert chart.nearest(-5, 20) == corner


def test_a_map_survives_pickle_and_json(chart):
    twin = pickle.loads(pickle.dumps(chart))
    assert (twin, hash(twin), twin.terrain(twin.hexes[0])) == (chart, hash(chart), "land")
    saved = json.loads(json.dumps(cattrs.unstructure(chart)))
    assert cattrs.structure(saved, HexMap) == chart


def test_a_map_of_a_sea_survives_json():
    chart = HexMap.from_sea(Sea(300, 200), 100)
    saved = json.loads(json.dumps(cattrs.unstructure(chart)))
    assert cattrs.structure(saved, HexMap) == chart


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda chart: chart.parse("0905"), "row 9, column 5 is off the map"),
        (lambda chart: chart.terrain(Hex(0, 0)), "off the map"),
        (lambda chart: chart.with_terrain("land", [Hex(0, 0)]), "off the map"),
        (lambda chart: attrs.evolve(chart, rocks=[Hex(0, 0)]), "off the map"),
        (lambda chart: chart.with_terrain("reef", []), "Terrain must be"),
        (lambda chart: HexMap(chart.grid, []), "at least one"),
    ],
)
def test_mistakes_are_named(chart, call, message):
    with pytest.raises(GeometryError, match=message):
        call(chart)


def test_water_is_the_open_sea_and_the_shoals():
    chart = HexMap.rectangle(HexGrid(100), rows=1, columns=4)
    for kind, label in [("land", "0101"), ("rocks", "0102"), ("shoal", "0103")]:
        chart = chart.with_terrain(kind, [label])
    assert sorted(map(chart.label, chart.water)) == ["0103", "0104"]


def test_a_pose_lies_at_the_centre_of_its_hex_even_off_the_map():
    chart = HexMap.rectangle(HexGrid(100), rows=1, columns=1)
    poses = [chart.pose(Hex(-3, 0), facing) for facing in (0, 1, 0)]
    assert [(*pose.point, pose.heading) for pose in poses] == [
        (-300, 0, 90),
        (-300, 0, 150),
        (-300, 0, 90),
    ]
