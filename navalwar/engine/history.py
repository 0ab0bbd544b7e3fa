"""Whether today's rules give the battle that a record tells of."""

from __future__ import annotations

import math
from collections.abc import Iterable

from navalwar.engine.journal import Journal
from navalwar.engine.pieces import Board, Piece
from navalwar.engine.views import PieceView, frames, view_of
from navalwar.geometry import angle_between
from navalwar.wind import Wind


def stands_otherwise(journal: Journal, pieces: Iterable[Piece], board: Board) -> str | None:
    """Name a piece that is not as the journal last shows her, if there is one."""
    last = {p.name: p for _, p in journal.trail if not isinstance(p, Wind)}
    for piece in pieces:
        told = last[piece.name]
        shown = view_of(told, board) if isinstance(told, Piece) else told
        if not _alike(shown, view_of(piece, board)):
            return piece.name
    return None


def _alike(one: PieceView, other: PieceView) -> bool:
    """Words may be mended, and another machine may round otherwise: neither is a difference."""
    turned = angle_between(one.heading, other.heading)
    apart = math.hypot(one.x - other.x, one.y - other.y, turned, one.condition - other.condition)
    return apart < 1e-6 and (one.status, one.losses) == (other.status, other.losses)


def goes_otherwise(told: Journal, replayed: Journal, board: Board) -> str | None:
    """Say where two journals part, in who did what with which dice, or in the damage done."""
    for old, new in zip(told.events, replayed.events, strict=False):
        if any(
            getattr(old, key) != getattr(new, key) for key in ("kind", "dice", "piece", "target")
        ):
            return f'"{old}" would be "{new}"'
    if len(told.events) != len(replayed.events):
        return f"its {len(told.events)} events would be {len(replayed.events)}"
    before, after = _damage(told, board), _damage(replayed, board)
    return next((f"{n} would fare otherwise" for n in before if before[n] != after.get(n)), None)


def _damage(journal: Journal, board: Board) -> dict[str, list[float]]:
    """Return the conditions that each piece has passed through."""
    stages: dict[str, list[float]] = {}
    for frame in frames(journal.events, journal.trail, board):
        for piece in frame.pieces:
            passed = stages.setdefault(piece.name, [])
            if passed[-1:] != [condition := round(piece.condition, 6)]:
                passed.append(condition)
    return stages
