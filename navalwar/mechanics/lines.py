"""Lines and cohesion on hexes.

A formation is a graph whose nodes are hexes. The questions that a game asks at every move are
answered by walking it in place; only :func:`cohesion_graph` and :func:`clusters` load networkx.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from itertools import combinations
from typing import TYPE_CHECKING

from navalwar.geometry import Hex

if TYPE_CHECKING:
    import networkx

__all__ = [
    "abeam",
    "clusters",
    "cohesion_graph",
    "flanks",
    "in_touch",
    "line_abreast",
    "line_astern",
]


def flanks(at: Hex, facing: int) -> tuple[Hex, ...]:
    """Return the four neighbours that are neither ahead nor astern, clockwise from the bow."""
    return tuple([at.neighbour(facing + turn) for turn in (1, 2, 4, 5)])


def abeam(at: Hex, facing: int, places: int) -> Hex:
    """Return a berth in line abreast, so many places to starboard, or to port if negative.

    Such a line zigzags: the odd places lie half a hex astern of the even ones.

    >>> [tuple(abeam(Hex(0, 0), 0, places)) for places in (-1, 0, 1, 2)]
    [(0, -1), (0, 0), (-1, 1), (-1, 2)]
    """
    side, steps = (1 if places > 0 else -1), abs(places)
    return at.neighbour(facing + 2 * side, (steps + 1) // 2).neighbour(facing + side, steps // 2)


def line_astern(hexes: Container[Hex], at: Hex, facing: int) -> tuple[Hex, ...]:
    """Return the unbroken file of ``hexes`` that runs through ``at``, from its head to its tail."""
    if at not in hexes:
        return ()
    while (ahead := at.neighbour(facing)) in hexes:
        at = ahead
    line = [at]
    while (at := at.neighbour(facing + 3)) in hexes:
        line.append(at)
    return tuple(line)


def line_abreast(hexes: Container[Hex], at: Hex, facing: int) -> tuple[Hex, ...]:
    """Return those of ``hexes`` that join ``at`` flank to flank: itself, then by links from it."""
    line = [at] if at in hexes else []
    for member in line:
        line += [
            beside for beside in flanks(member, facing) if beside in hexes and beside not in line
        ]
    return tuple(line)


def in_touch(at: Hex, others: Iterable[Hex], reach: int) -> bool:
    """Say whether any of the others is within ``reach`` hexes."""
    return any(at.distance(other) <= reach for other in others)


def cohesion_graph(hexes: Iterable[Hex], reach: int = 1) -> networkx.Graph[Hex]:
    """Return a graph that joins hexes within ``reach``. Each edge has its ``distance``."""
    import networkx

    graph: networkx.Graph[Hex] = networkx.Graph()
    graph.add_nodes_from(hexes)
    for one, other in combinations(list(graph), 2):
        if (distance := one.distance(other)) <= reach:
            graph.add_edge(one, other, distance=distance)
    return graph


def clusters(hexes: Iterable[Hex], reach: int = 1) -> list[tuple[Hex, ...]]:
    """Split hexes into bodies that hang together by links of at most ``reach``.

    The bodies, and the hexes within each, keep the order given.
    """
    import networkx

    graph = cohesion_graph(hexes, reach)
    bodies = networkx.connected_components(graph)
    return [tuple(at for at in graph if at in body) for body in bodies]
