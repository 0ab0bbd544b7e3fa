"""Hex grids and the measured table. Nothing here needs the engine.

On the table x runs east, y north, and angles are in degrees clockwise from north.
"""

from navalwar.geometry._errors import GeometryError
from navalwar.geometry.angles import (
    angle_between,
    direction,
    heading_of,
    keel_angle,
    normal_heading,
    signed_angle,
    turn_between,
)
from navalwar.geometry.hexes import Hex, HexPose
from navalwar.geometry.hexgrid import HexGrid
from navalwar.geometry.hexmap import HexMap
from navalwar.geometry.hexpaths import Route, hex_steps, path_costs, reachable, shortest_path
from navalwar.geometry.hull import SIDES, Hull, Side
from navalwar.geometry.index import SpatialIndex
from navalwar.geometry.pose import Located, Point, Pose
from navalwar.geometry.sea import TERRAIN_KINDS, Sea, Terrain
from navalwar.geometry.tolerance import (
    TOLERANCE,
    about_equal,
    at_least,
    at_most,
    less_than,
    more_than,
    round_half_up,
)

__all__ = [
    "SIDES",
    "TERRAIN_KINDS",
    "TOLERANCE",
    "GeometryError",
    "Hex",
    "HexGrid",
    "HexMap",
    "HexPose",
    "Hull",
    "Located",
    "Point",
    "Pose",
    "Route",
    "Sea",
    "Side",
    "SpatialIndex",
    "Terrain",
    "about_equal",
    "angle_between",
    "at_least",
    "at_most",
    "direction",
    "heading_of",
    "hex_steps",
    "keel_angle",
    "less_than",
    "more_than",
    "normal_heading",
    "path_costs",
    "reachable",
    "round_half_up",
    "shortest_path",
    "signed_angle",
    "turn_between",
]
