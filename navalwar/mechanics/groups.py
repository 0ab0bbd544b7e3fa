"""Groups: elements that are linked side by side or nose to tail, and so may move as one."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

from navalwar.geometry import TOLERANCE, angle_between, direction
from navalwar.mechanics.elements import Element, Touching

__all__ = ["Link", "front_to_back", "groups", "links", "port_to_starboard"]

E = TypeVar("E", bound=Element)
#: Two linked elements, by their places in a list.
Link = tuple[int, int]


def links(elements: Sequence[Element], fit: Touching) -> list[Link]:
    """Return the pairs on one heading that touch with fronts level, or with keels in line."""
    found = []
    gap, level, same = fit.gap + TOLERANCE, fit.corners + TOLERANCE, fit.degrees + TOLERANCE
    places = [(e.pose.x, e.pose.y, e.pose.heading, e.length, e.beam) for e in elements]
    for first, (x, y, heading, length, beam) in enumerate(places):
        east, north = direction(heading)
        for second in range(first + 1, len(places)):
            its_x, its_y, its_heading, its_length, its_beam = places[second]
            dx, dy = its_x - x, its_y - y
            abeam, side_by_side = abs(dx * north - dy * east), (beam + its_beam) / 2
            if abeam > side_by_side + gap or angle_between(heading, its_heading) > same:
                continue
            ahead = dx * east + dy * north
            if abeam <= level:
                linked = abs(abs(ahead) - (length + its_length) / 2) <= gap
            else:
                fronts_level = abs(ahead + (its_length - length) / 2) <= level
                linked = fronts_level and abeam >= side_by_side - gap
            if linked:
                found.append((first, second))
    return found


def groups(elements: Sequence[E], joined: Iterable[Link]) -> list[tuple[E, ...]]:
    """Split elements into their largest groups, given their links. A lone one is a group of 1."""
    if not (edges := tuple(joined)):
        return [(element,) for element in elements]
    return [tuple([elements[n] for n in part]) for part in _components(len(elements), edges)]


@functools.lru_cache(maxsize=4096)
def _components(count: int, edges: tuple[Link, ...]) -> tuple[tuple[int, ...], ...]:
    """A line keeps its pattern of links as it moves, so most calls never reach the graph."""
    import networkx

    graph: networkx.Graph[int] = networkx.empty_graph(count)
    graph.add_edges_from(edges)
    return tuple(sorted(tuple(sorted(part)) for part in networkx.connected_components(graph)))


def port_to_starboard(group: Sequence[E]) -> list[E]:
    """Sort a group across its front, and each file from its head."""
    frame = group[0].pose

    def place(element: E) -> tuple[int, float]:
        ahead, abeam = frame.locate(element.pose.x, element.pose.y)
        return math.floor(4 * abeam / group[0].beam + 0.5), -ahead

    return sorted(group, key=place)


def front_to_back(group: Sequence[E]) -> list[E]:
    """Sort a group from its leading edge to its rear, and each rank as it was listed."""
    frame = group[0].pose
    return sorted(group, key=lambda e: -round(frame.locate(e.pose.x, e.pose.y)[0] + e.length / 2))
