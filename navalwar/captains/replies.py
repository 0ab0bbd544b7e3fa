"""What the enemy could do in reply to a move: his real charges, tried on the position it leaves."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from navalwar.captains.lookout import Sighting
from navalwar.engine import Piece, State, asking
from navalwar.engine.trials import placed
from navalwar.engine.weighing import Scales
from navalwar.geometry import Pose

_SECOND = 0.5  # a second charge on one piece, against the first
_RASH = 0.2  # the most that a charge may lose, and still be made to open the way for another


class _Charge(NamedTuple):
    by: str
    gain: float
    target: str | None
    changed: Collection[Piece]
    places: Mapping[str, Pose]


class Replies:
    """Weighs the charges of a few enemies. One whom a move does not come near is weighed once."""

    def __init__(
        self, state: State[Any, Any], foes: Iterable[Sighting], weights: Mapping[str, float]
    ) -> None:
        self.state, self.weights = state, weights
        self.foes = [(foe, reach) for foe in foes if foe.free and (reach := _reach(foe))]
        self._undisturbed: dict[str, _Charge] = {}

    def after(self, changed: Collection[Piece], engaged: str | None) -> float:
        """Return the worth that they could expect to gain, once some pieces stand otherwise.

        :param engaged: An enemy whom the move comes to grips with, and who will not charge.
        """
        board, on_each = self.state.board, dict[str | None, list[_Charge]]()
        places = [(piece.place(board), max(piece.footprint(board))) for piece in changed]
        with self.state.supposing(*changed):
            for foe, reach in self.foes:
                if (name := foe.piece.name) == engaged:
                    continue
                if any(foe.pose.distance_to(at) < reach + size / 2 for at, size in places):
                    charge = self._best(name)
                else:
                    charge = self._undisturbed.get(name) or self._best(name)
                    self._undisturbed[name] = charge
                if charge.target:
                    on_each.setdefault(charge.target, []).append(charge)
            return sum(map(self._together, on_each.values()))

    def _together(self, charges: list[_Charge]) -> float:
        """Weigh the charges on one piece. The second may be the better for following the first."""
        first, *rest = sorted(charges, key=lambda charge: -round(charge.gain, 9))
        apart = max(first.gain, 0.0) + _SECOND * sum(max(charge.gain, 0.0) for charge in rest)
        if not rest:
            return apart
        with self.state.supposing(*standing(self.state, first.changed, first.places.items())):
            return max(apart, first.gain + self._best(rest[0].by).gain)

    def _best(self, name: str) -> _Charge:
        best = _Charge(name, -_RASH, None, (), {})
        for charge in asking.charges(self.state, foe) if (foe := self.state[name]).afloat else ():
            scales = Scales(self.state, None, ahead=False)
            scales.weights, scales.rough = self.weights, True
            scales.order(charge)
            gain = scales.gain - scales.risk
            if scales.attack not in (None, "shot") and gain > best.gain + 1e-9:
                best = _Charge(name, gain, scales.target, scales.usual.values(), scales.places)
        return best


def standing(
    state: State[Any, Any], changed: Iterable[Piece], places: Iterable[tuple[str, Pose]]
) -> list[Piece]:
    """Return the pieces that a move changes, each where its preview says that she ends."""
    board, after = state.board, {piece.name: piece for piece in changed}
    for name, pose in places:
        piece = after.get(name) or state[name]
        after[name] = piece if piece.place(board) == pose else placed(piece, board, pose)
    return list(after.values())


def _reach(foe: Sighting) -> float:
    """Return how far off a piece can strike by running at something, or 0 if she cannot."""
    touch = [weapon.reach for weapon in foe.profile.weapons if weapon.kind == "contact"]
    return foe.profile.speed + max(touch) if touch else 0.0
