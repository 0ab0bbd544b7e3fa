import itertools

import pytest
import shapely

from navalwar.errors import ScenarioError
from navalwar.geometry import Hull, Pose, Sea, Terrain
from navalwar.mechanics.placing import Berth, clear_poses

ISLAND = [(20, 20), (30, 20), (30, 30), (20, 30)]


def shape(berth, pose):
    if berth.beam is None:
        return shapely.Point(pose.point).buffer(berth.length / 2)
    return shapely.Polygon(Hull(pose, berth.length, berth.beam).corners)


def test_shapes_that_fit_stay_even_when_they_touch():
    berths = [Berth(Pose(5, 5), 4, 1), Berth(Pose(6, 5), 4, 1), Berth(Pose(7.5, 5), 2)]
    assert clear_poses(Sea(50, 50), berths) == [berth.pose for berth in berths]
    assert clear_poses(Sea(50, 50), []) == []


def test_a_displaced_shape_does_not_take_the_place_of_one_that_fits():
    berths = [Berth(Pose(10, 10), 2), Berth(Pose(10, 10), 2), Berth(Pose(10, 8), 2)]
    first, second, third = clear_poses(Sea(50, 50), berths)
    assert (first, third) == (berths[0].pose, berths[2].pose)
    assert second.distance_to(first) == pytest.approx(2)


@pytest.mark.parametrize("gap", [0, 0.3])
@pytest.mark.parametrize("home", [(0, 0), (25, 25), (19, 22)])
def test_a_heap_is_spread_clear_of_itself_the_land_and_the_edge(home, gap):
    berths = [Berth(Pose(*home, 25 * n), 3, None if n % 3 else 1) for n in range(15)]
    poses = clear_poses(Sea(50, 50, [Terrain("land", ISLAND)]), berths, gap=gap)
    shapes = list(map(shape, berths, poses))
    water = (shapely.box(0, 0, 50, 50) - shapely.Polygon(ISLAND)).buffer(1e-5)
    assert all(water.contains(one) for one in shapes)
    for one, other in itertools.combinations(shapes, 2):
        assert one.intersection(other).area < 1e-5
        assert one.distance(other) >= gap - 1e-5
    assert [pose.heading for pose in poses] == [berth.pose.heading for berth in berths]
    assert max(pose.distance_to(Pose(*home)) for pose in poses) < 16


def test_only_the_terrain_that_it_avoids_moves_a_shape():
    sea = Sea(50, 50, [Terrain("shoal", ISLAND)])
    assert clear_poses(sea, [Berth(Pose(25, 25), 2, avoids=("land",))]) == [Pose(25, 25)]
    assert clear_poses(sea, [Berth(Pose(25, 25), 2)])[0].y <= 19


def test_a_mirrored_table_is_laid_out_mirrored():
    west = clear_poses(Sea(50, 50), [Berth(Pose(10, 20 + n, 90), 3) for n in range(8)])
    east = clear_poses(Sea(50, 50), [Berth(Pose(40, 20 + n, 270), 3) for n in range(8)])
    for one, other in zip(west, east, strict=True):
        assert (50 - one.x, one.y) == pytest.approx(other.point)


def test_a_full_table_is_refused_by_name():
    berths = [Berth(Pose(2, 2), 4), Berth(Pose(2, 2), 4, where='tiny.toml, ship "Late"')]
    with pytest.raises(ScenarioError, match='ship "Late": the sea has no room'):
        clear_poses(Sea(5, 5), berths)
