"""Where each ship of a squadron lies, given the formation's centre and heading."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from navalwar.geometry import Pose
from navalwar.scenario.catalogue import ShipType

Formation = Literal["line-abreast", "line-ahead", "wedge"]
#: Metres to starboard of a formation's centre, and metres ahead of it.
_Offset = tuple[float, float]

#: A ship's berth in line ahead, in her own lengths. Abreast it is one length: room for oars.
_LENGTHS_IN_COLUMN = 1.5


def lay_out(
    formation: Formation,
    ships: Sequence[ShipType],
    centre: Pose,
    front: float | None = None,
    depth: float | None = None,
) -> tuple[list[Pose], float]:
    """Return each ship's pose, and the formation's front in metres.

    Each ship lies in the middle of a berth. A given front is shared equally among the berths.

    :raises ValueError: If a given front is too short to keep the hulls apart.
    """
    if formation == "wedge":
        offsets, front = _wedge(ships, front, depth)
    elif formation == "line-ahead":
        berths = [_LENGTHS_IN_COLUMN * ship.length for ship in ships]
        places, front = _line(berths, [ship.length for ship in ships], front)
        offsets = [(0.0, -place) for place in places]
    else:
        places, front = _line(_berths_abreast(ships), [ship.beam for ship in ships], front)
        offsets = [(place, 0.0) for place in places]
    return [_pose(centre, offset) for offset in offsets], front


def _berths_abreast(ships: Sequence[ShipType]) -> list[float]:
    return [max(ship.length, 2 * ship.beam) for ship in ships]


def _line(
    berths: list[float], hulls: list[float], front: float | None
) -> tuple[list[float], float]:
    """Return the middle of each berth, measured from the middle of the line, and the front."""
    if front is None:
        front = math.fsum(berths)
    else:
        least = max(((a + b) / 2 for a, b in pairwise(hulls)), default=0)
        _check_front(front, least * len(hulls), len(hulls))
        berths = [front / len(berths)] * len(berths)
    places, edge = [], -front / 2
    for berth in berths:
        places.append(edge + berth / 2)
        edge += berth
    return places, front


def _wedge(
    ships: Sequence[ShipType], front: float | None, depth: float | None
) -> tuple[list[_Offset], float]:
    """Put the first ship at the point of a V, and the rest to port and starboard by turns."""
    ranks = len(ships) // 2
    files = 2 * ranks + 1
    if front is None:
        front = files * max(_berths_abreast(ships))
    elif ranks:
        _check_front(front, files * max(ship.beam for ship in ships), len(ships))
    across = front / files
    if not ranks:
        return [(0.0, 0.0)], front
    back = across if depth is None else depth / ranks
    offsets = []
    for index in range(len(ships)):
        rank = (index + 1) // 2
        offsets.append(((-1) ** index * rank * across, (ranks / 2 - rank) * back))
    return offsets, front


def _check_front(front: float, least: float, ships: int) -> None:
    if front < least:
        raise ValueError(
            f"a front of {front:g} m makes hulls overlap: "
            f"these {ships} ships need at least {math.ceil(least)} m."
        )


def _pose(centre: Pose, offset: _Offset) -> Pose:
    """Round to a nanometre, so that a line drawn up due east is exactly straight."""
    starboard, ahead = offset
    sine, cosine = math.sin(math.radians(centre.heading)), math.cos(math.radians(centre.heading))
    return Pose(
        round(centre.x + starboard * cosine + ahead * sine, 9),
        round(centre.y - starboard * sine + ahead * cosine, 9),
        centre.heading,
    )
