"""The pieces in neutral terms, worked out once and kept while they stay the same."""

from __future__ import annotations

from operator import itemgetter

import attrs

from navalwar.engine import FIGHTING, Battle, Piece, Profile
from navalwar.geometry import Pose


@attrs.frozen(eq=False)
class Sighting:
    """A piece as the lookout reports it, in metres."""

    piece: Piece
    pose: Pose
    profile: Profile
    #: The longer side of the space that it takes up.
    size: float


class Lookout:
    """Watches one battle."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._seen: dict[str, Sighting] = {}
        self._when: object = None
        self._lull: int | None = None

    def _catch_up(self) -> None:
        state = self._battle.state
        if self._when != (now := (state.turn, state.wind)):
            self._seen, self._when, self._lull = {}, now, None

    def sight(self, name: str) -> Sighting:
        """Report one piece."""
        self._catch_up()
        state = self._battle.state
        piece, seen = state[name], self._seen.get(name)
        if seen is None or seen.piece is not piece:
            size = max(piece.footprint(state.board))
            seen = Sighting(piece, piece.place(state.board), piece.profile(state), size)
            self._seen[name] = seen
        return seen

    def fleets(self, side: str) -> tuple[list[Sighting], list[Sighting]]:
        """Report the pieces afloat: this side's, and its enemy's."""
        self._catch_up()
        ours, theirs, known = [], [], self._seen
        for name, piece in self._battle.state.pieces.items():
            if piece.status == "afloat":
                seen = known.get(name)
                if seen is None or seen.piece is not piece:
                    seen = self.sight(name)
                if piece.side == side:
                    ours.append(seen)
                else:
                    theirs.append(seen)
        return ours, theirs

    def lull(self) -> int:
        """Return how many whole turns have just passed with no fighting."""
        self._catch_up()
        if self._lull is None:
            turn, events = self._battle.turn, self._battle._journal.events
            self._lull = turn - 1
            for index in range(len(events) - 1, -1, -1):
                event = events[index]
                if event.turn < turn and event.kind in FIGHTING:
                    self._lull = turn - 1 - event.turn
                    break
        return self._lull


def nearest(pose: Pose, among: list[Sighting], most: int) -> list[Sighting]:
    """Return the few that are nearest to a pose, nearest first."""
    x, y = pose.x, pose.y
    ranged = [((s.pose.x - x) ** 2 + (s.pose.y - y) ** 2, s) for s in among]
    ranged.sort(key=itemgetter(0))
    return [sighting for _, sighting in ranged[:most]]
