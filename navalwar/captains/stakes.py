"""What the loss of each piece would mean, learnt by asking the game's victory hook."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from navalwar.dice import Dice
from navalwar.engine import Loss, Piece, State, Status, asking

_MOST = 5  # times an ordinary piece that any one may count
_FINISHING = 1.4  # an enemy that is all but lost, so that fire is not spread
_ALL_TRIED = 30  # in a larger fleet, only so many of the likeliest pieces are tried


def weights(state: State[Any, Any], side: str, *, least: float = 1.0) -> dict[str, float]:
    """Return how many times her worth each piece counts, where that is not once.

    One whose loss or capture would end the battle counts as all the others that it would take.

    :param side: Who is asking. The other side's secrets are kept from the hook.
    :param least: The fewest times that such a piece counts, where the game already rates her high.
    """
    trial, found = _known_to(state, side), {}
    for owner in state.sides:
        vital, rest = _vital(trial, owner)
        if vital and rest:
            needed = bisect_left(
                range(len(rest)), True, key=lambda n: _beaten(trial, rest[: n + 1], "sunk")
            )
            for piece in vital:
                times = min(needed + 1, _MOST) / max(trial.worth(piece), 1.0)
                found[piece.name] = max(times, least)
    for piece in trial.afloat():
        if piece.side != side and piece.condition < 1:
            hurt = _FINISHING ** (1 - piece.condition)
            found[piece.name] = found.get(piece.name, 1.0) * hurt
    return found


def sudden_death(state: State[Any, Any], side: str) -> bool:
    """Say whether a whole fleet has some piece whose loss, unlike another's, ends the battle."""
    trial = _known_to(state, side)
    with trial.supposing(*state.muster.pieces):
        return any(all(_vital(trial, owner)) for owner in state.sides)


def _known_to(state: State[Any, Any], side: str) -> State[Any, Any]:
    trial = state._scratch(Dice())
    trial._notes = {key: note for key, note in trial._notes.items() if key[1] in (None, side)}
    return trial


def _vital(state: State[Any, Any], owner: str) -> tuple[list[Piece], list[Piece]]:
    """Return the pieces that a side cannot lose without being beaten, and then the rest."""
    fleet = sorted(state.afloat(owner), key=lambda piece: (_is_flagship(state, piece), piece.worth))
    vital = [
        piece
        for piece in fleet[-_ALL_TRIED:]
        if _beaten(state, [piece], "sunk") or _beaten(state, [piece], "captured")
    ]
    return vital, [piece for piece in fleet if piece not in vital]


def _is_flagship(state: State[Any, Any], piece: Piece) -> bool:
    return any(state.scenario.ship(name).flagship for name in piece.ships)


def _beaten(state: State[Any, Any], lost: Sequence[Piece], status: Status) -> bool:
    cause = "boarding" if status == "captured" else "gunfire"
    gone = [
        piece.replace(
            status=status,
            losses=(
                *piece.losses,
                *(Loss(s, status, cause) for s in piece.ships[len(piece.losses) :]),
            ),
        )
        for piece in lost
    ]
    with state.supposing(*gone):
        outcome = asking.victory(state, final=False)
    return outcome is not None and outcome.winner not in (None, lost[0].side)
