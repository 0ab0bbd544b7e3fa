"""What the enemy could do in reply to a move: his real charges, tried on the position it leaves."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from navalwar.captains.lookout import Sighting
from navalwar.engine import Piece, State, asking
from navalwar.engine.weighing import Scales

_SECOND = 0.5  # a second charge on one piece, against the first


class Replies:
    """Weighs the charges of a few enemies. One whom a move does not come near is weighed once."""

    def __init__(
        self, state: State[Any, Any], foes: Iterable[Sighting], weights: Mapping[str, float]
    ) -> None:
        self.state, self.weights = state, weights
        self.foes = [(foe, reach) for foe in foes if foe.free and (reach := _reach(foe))]
        self._undisturbed: dict[str, tuple[float, str | None]] = {}

    def after(self, changed: Collection[Piece], engaged: str | None) -> float:
        """Return the worth that they could expect to gain, once some pieces stand otherwise.

        :param engaged: An enemy whom the move comes to grips with, and who will not charge.
        """
        board, gains = self.state.board, dict[str | None, list[float]]()
        places = [(piece.place(board), max(piece.footprint(board))) for piece in changed]
        with self.state.supposing(*changed):
            for foe, reach in self.foes:
                if (name := foe.piece.name) == engaged:
                    continue
                if any(foe.pose.distance_to(at) < reach + size / 2 for at, size in places):
                    gain, target = self._best(name)
                else:
                    gain, target = self._undisturbed.get(name) or self._best(name)
                    self._undisturbed[name] = gain, target
                gains.setdefault(target, []).append(gain)
        return sum(max(each) + _SECOND * (sum(each) - max(each)) for each in gains.values())

    def _best(self, name: str) -> tuple[float, str | None]:
        best: tuple[float, str | None] = 0.0, None
        for charge in asking.charges(self.state, foe) if (foe := self.state[name]).afloat else ():
            scales = Scales(self.state, None, ahead=False)
            scales.weights, scales.rough = self.weights, True
            scales.order(charge)
            if scales.attack not in (None, "shot") and scales.gain - scales.risk > best[0] + 1e-9:
                best = scales.gain - scales.risk, scales.target
        return best


def _reach(foe: Sighting) -> float:
    """Return how far off a piece can strike by running at something, or 0 if she cannot."""
    touch = [weapon.reach for weapon in foe.profile.weapons if weapon.kind == "contact"]
    return foe.profile.speed + max(touch) if touch else 0.0
