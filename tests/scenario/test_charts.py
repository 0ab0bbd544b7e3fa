"""Real coasts, from GeoJSON to a scenario's sea."""

import json
import math
import random

import pytest
import shapely
import tomli

from navalwar.cli import main
from navalwar.errors import ScenarioError
from navalwar.scenario import Scenario, chart_coast
from navalwar.scenario.geojson import middle_of, read_polygons

# The lengths of a degree at 60 degrees north, from the usual tables for WGS 84.
EAST, NORTH = 55_800, 111_412


def ring(*points, longitude=20):
    """Turn metres in a window of 10 km at 60 N into degrees."""
    return [
        [longitude + (x - 5000) / EAST, 60 + (y - 5000) / NORTH] for x, y in (*points, points[0])
    ]


def box(west, south, east, north, **where):
    return ring((west, south), (east, south), (east, north), (west, north), **where)


def polygon(*rings):
    return {"type": "Polygon", "coordinates": list(rings)}


def chart(data, centre=(60, 20), **keywords):
    text = data if isinstance(data, str) else json.dumps(data)
    return chart_coast(text, centre, 10_000, 10_000, source="coast.geojson", **keywords)


def land_of(charted):
    """Read the chart back as a scenario, so that it meets every check and limit."""
    x, y = _water(charted).representative_point().coords[0]
    fleet = [{"at": [x, y], "heading": 0, "ships": [{"type": "galley"}]}]
    sides = [{"name": name, "squadrons": fleet} for name in "AB"]
    sea = Scenario.from_dict({"title": "T", "sides": sides, **tomli.loads(charted.to_toml())}).sea
    assert sea == charted.sea
    return shapely.union_all([shapely.Polygon(part.outline) for part in sea.terrain])


def _water(charted):
    land = shapely.union_all([shapely.Polygon(part.outline) for part in charted.sea.terrain])
    return shapely.box(0, 0, 10_000, 10_000).difference(land)


ISLAND = box(4000, 3000, 7000, 5000)
FEATURE = {"type": "Feature", "properties": {"type": "Polygon"}, "geometry": polygon(ISLAND)}
LIGHT = {"type": "Point", "coordinates": [20, 60]}


@pytest.mark.parametrize(
    "data",
    [
        polygon(ISLAND),
        polygon(ISLAND[::-1]),
        polygon(ISLAND[:-1]),
        polygon([[*point, 12.5] for point in ISLAND[:2]] + ISLAND[2:]),
        {"type": "MultiPolygon", "coordinates": [[ISLAND], [], [box(9e4, 0, 1e5, 5000)]]},
        FEATURE,
        {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": None}, FEATURE]},
        {"type": "GeometryCollection", "geometries": [LIGHT, polygon(ISLAND), polygon(ISLAND)]},
        "\ufeff" + json.dumps(FEATURE, indent=2),
    ],
)
def test_an_island_lies_where_it_should_however_it_is_saved(data):
    assert land_of(chart(data)).hausdorff_distance(shapely.box(4000, 3000, 7000, 5000)) < 4


def test_land_is_clipped_to_the_window_and_its_holes_stay_water():
    land = land_of(chart(polygon(box(-9000, -9000, 6000, 19_000), box(1000, 1000, 3000, 4000))))
    wanted = shapely.box(0, 0, 6000, 10_000).difference(shapely.box(1000, 1000, 3000, 4000))
    assert land.hausdorff_distance(wanted) < 10


def test_polygons_may_be_the_water():
    land = land_of(chart(polygon(box(-9000, -9000, 19_000, 19_000), ISLAND), water=True))
    assert land.hausdorff_distance(shapely.box(4000, 3000, 7000, 5000)) < 4


def test_a_ring_that_crosses_itself_is_repaired():
    bow_tie = ring((2000, 2000), (6000, 6000), (6000, 2000), (2000, 6000))
    assert land_of(chart(polygon(bow_tie))).area == pytest.approx(8e6, rel=0.01)


def test_a_window_may_lie_across_the_180th_meridian():
    halves = box(3000, 3000, 5000, 5000, longitude=180), box(5000, 3000, 6000, 5000, longitude=-180)
    land = land_of(chart([polygon(half) for half in halves], (60, 180)))
    assert land.hausdorff_distance(shapely.box(3000, 3000, 6000, 5000)) < 4


def test_a_winding_channel_narrower_than_the_tolerance_stays_open():
    middle = [(5000 + 40 * math.sin(y / 30), y) for y in range(-500, 10_500, 5)]
    west = ring((-500, 10_500), (-500, -500), *((x - 1.5, y) for x, y in middle))
    east = ring((10_500, 10_500), (10_500, -500), *((x + 1.5, y) for x, y in middle))
    charted = chart({"type": "MultiPolygon", "coordinates": [[west], [east]]})
    assert charted.tolerance > 3
    assert not land_of(charted).intersects(shapely.LineString(middle))


def test_a_coast_past_every_limit_is_brought_within_them():
    chance = random.Random(1)
    shore = [(3000 + chance.uniform(-25, 25), y) for y in range(0, 10_000, 2)]
    islets = [
        [box(x, y, x + 40, y + 40)] for x in range(4000, 9900, 200) for y in range(100, 9900, 400)
    ]
    mainland = [ring((-500, 10_500), (-500, -500), *shore)]
    charted = chart({"type": "MultiPolygon", "coordinates": [mainland, *islets]})
    assert land_of(charted).contains(shapely.box(0, 500, 2900, 9500))
    assert f"Islets left out: {charted.islets_left_out}." in charted.to_toml()
    assert 251 <= charted.islets_left_out < 260  # of 750, beside the mainland


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (polygon([[5e5, 6e6], [6e5, 6e6], [6e5, 7e6]]), "not degrees: they reach 600,000"),
        (polygon([[35, 139], [36, 139], [36, 140]]), "latitude and longitude are swapped"),
        (polygon([point[::-1] for point in ISLAND]), "coast at 20, 60, so .* may be swapped"),
        (polygon([[1, 2], [3, 2], [3, 4]]), "no coast.*latitudes 2 to 4, longitudes 1 to 3"),
        (polygon(box(-9000, -9000, 19_000, 19_000)), "has no water"),
        ({"type": "LineString", "coordinates": ISLAND}, "no polygons"),
        ({"type": "Topology"}, "not TopoJSON"),
        ({"type": "FeatureCollection", "features": [FEATURE, polygon([1, 2])]}, "feature 2: the"),
        (polygon([[None, 1], [2, 2], [3, 1]]), r"rings of \[longitude, latitude\] numbers"),
        ({"type": ["Polygon"]}, "expected a GeoJSON"),
        ("<kml>", "coast.geojson, line 1, column 1: not valid JSON"),
    ],
)
def test_a_fault_is_named(data, message):
    with pytest.raises(ScenarioError, match=message):
        chart(data)


@pytest.mark.parametrize(
    ("centre", "status", "said"),
    [
        ("60,-20", 0, "[[sea.terrain]]"),
        ("60° N, 20° W", 0, "[[sea.terrain]]"),
        ("120,60", 1, "give the latitude first"),
        ("60", 2, "not a latitude and a longitude"),
    ],
)
def test_the_command_prints_a_sea(tmp_path, capsys, centre, status, said):
    (path := tmp_path / "a.geojson").write_text(
        json.dumps(polygon(box(0, 0, 5e3, 5e3, longitude=-20)))
    )
    with pytest.raises(SystemExit) as ended:
        main(["chart", str(path), "--centre", centre, "--width", "8000", "--height", "6000"])
    assert ended.value.code == status
    assert said in "".join(capsys.readouterr())


def degrees(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


@pytest.mark.parametrize(
    ("boxes", "middle"),
    [
        ([(20, 37, 21, 38), (23, 38, 24, 39)], (38, 22)),
        pytest.param([(178, -18, 180, -16), (-180, -18, -179, -16)], (-17, 179.5), id="cut at 180"),
        pytest.param([(-180, -90, 180, -60)], (-75, 0), id="round the pole"),
    ],
)
def test_the_middle_of_a_coast(boxes, middle):
    text = json.dumps([polygon(degrees(*one)) for one in boxes])
    assert middle_of(read_polygons(text, "coast")) == middle


def test_a_pole_that_is_rounded_up_is_no_swapped_longitude():
    assert read_polygons(json.dumps(polygon(degrees(0, 80, 10, 90.0000001))), "coast")


def test_a_hole_must_be_in_degrees_too():
    with pytest.raises(ScenarioError, match="not degrees"):
        chart(polygon(box(0, 0, 5000, 5000), degrees(20, 60, 500_000, 6_000_000)))
