"""Which pieces are near a point, kept up to date as they change."""

from __future__ import annotations

from collections.abc import Collection
from typing import Generic, TypeVar

from navalwar.engine.pieces import Board, Piece
from navalwar.geometry import TOLERANCE, SpatialIndex

P = TypeVar("P", bound=Piece)

# Up to so many pieces, measuring to them all is quicker than keeping an index.
_FEW = 48

# Where a lost piece is kept: no comparison with a distance from here is true.
_NOWHERE = float("nan")


class Nearness(Generic[P]):
    """The centres of a battle's pieces, in the game's own unit and in the order mustered."""

    def __init__(self, board: Board, pieces: Collection[P]) -> None:
        self._board = board
        self._ranks = {piece.name: rank for rank, piece in enumerate(pieces)}
        self._spots = [self._spot(piece) for piece in pieces]
        self._index: SpatialIndex[int] | None = None
        if len(pieces) > _FEW:
            longest = max([piece.footprint(board)[0] for piece in pieces])
            self._index = SpatialIndex(4 * longest / board.metres_per_unit)
            for rank, (x, y, piece) in enumerate(self._spots):
                if piece.status == "afloat":
                    self._index.put(rank, x, y)

    def update(self, piece: P) -> None:
        """Take a piece as it now is."""
        rank = self._ranks[piece.name]
        was_x, was_y, _ = self._spots[rank]
        x, y, _ = self._spots[rank] = self._spot(piece)
        if self._index is None or (x == was_x and y == was_y):
            return
        if piece.status == "afloat":
            self._index.put(rank, x, y)
        else:
            self._index.remove(rank)

    def near(self, x: float, y: float, radius: float) -> list[P]:
        """Return the pieces afloat within a radius, its border included."""
        spots, radius = self._spots, radius + TOLERANCE
        if self._index is not None:
            return [spots[rank][2] for rank in self._index.near(x, y, radius)]
        reach = radius + TOLERANCE  # as the index has it
        limit = reach * abs(reach)
        side = reach + TOLERANCE  # of a box round the circle, which is quicker to be outside
        west, east, south, north = x - side, x + side, y - side, y + side
        return [
            piece
            for its_x, its_y, piece in spots
            if west <= its_x <= east
            and south <= its_y <= north
            and (its_x - x) * (its_x - x) + (its_y - y) * (its_y - y) <= limit
        ]

    def _spot(self, piece: P) -> tuple[float, float, P]:
        if piece.status != "afloat":
            return _NOWHERE, _NOWHERE, piece
        pose = getattr(piece, "pose", None) or self._board.to_table(piece.place(self._board))
        return pose.x, pose.y, piece
