"""The pieces in neutral terms, worked out once and kept until anything changes."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

import attrs

from navalwar.engine import Battle, Piece, Profile, Weapon
from navalwar.engine.rating import rater_of
from navalwar.geometry import Pose

_TRIFLING = 0.05


@attrs.frozen(eq=False)
class Sighting:
    """A piece as the lookout reports it, in metres."""

    #: The piece itself, whose ``name`` an order takes.
    piece: Piece
    #: Where she is.
    pose: Pose
    #: Her speed, weapons and worth.
    profile: Profile
    #: The longer side of the space that it takes up.
    size: float
    #: The reach of its longest weapon that is not trifling beside its best.
    reach: float
    #: Whether she is a fort, which never moves.
    fixed: bool = False

    @property
    def free(self) -> bool:
        """Whether she can move, and choose where to go."""
        return self.profile.speed > 0 and not self.profile.held and not self.fixed

    @property
    def worth(self) -> float:
        """What is left of her, where a typical whole piece is worth 1."""
        return self.profile.worth * (1 + 2 * self.piece.condition) / 3


class Arm(NamedTuple):
    """A weapon, and what it wins in a turn from ahead of one enemy, abeam and astern."""

    weapon: Weapon
    ahead: float
    abeam: float
    astern: float

    def at(self, bearing: float) -> float:
        """Blend them for a bearing from that enemy, so that a better angle always counts."""
        _, ahead, abeam, astern = self
        if (quarters := abs(bearing) / 90) < 1:
            return ahead + (abeam - ahead) * quarters
        return abeam + (astern - abeam) * (quarters - 1)


class Lookout:
    """Watches one battle, by reading each change in its journal."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._when: object = None
        self._read = 0
        self._places: Mapping[str, dict[str, tuple[float, float]]] = {}
        self._squadrons: dict[tuple[str, bool], dict[str, tuple[str, ...]]] = {}

    def _catch_up(self) -> None:
        state, trail = self._battle.state, self._battle._journal.trail
        # An undo gives the battle a new state object, which starts the watch afresh.
        if self._when != (now := (state, state.turn, state.wind)):
            self._when = now
            self._places = {side: {} for side in state.sides}
            changed: Collection[object] = state.afloat()
        else:
            changed = [thing for _, thing in trail[self._read :]]
        self._read = len(trail)
        for piece in changed:
            if isinstance(piece, Piece):
                if piece.afloat:
                    self._places[piece.side][piece.name] = piece.place(state.board).point
                else:
                    self._places[piece.side].pop(piece.name, None)

    def sight(self, name: str) -> Sighting:
        """Report one piece."""
        self._catch_up()
        return self._sight(name)

    def _sight(self, name: str) -> Sighting:
        state = self._battle.state
        seen: Sighting | None = state.memo.get((Sighting, name))
        if seen:
            return seen
        piece = state[name]
        profile, size = piece.profile(state), max(piece.footprint(state.board))
        least = _TRIFLING * max([weapon.power for weapon in profile.weapons], default=0.0)
        reach = max([one.reach for one in profile.weapons if one.power >= least], default=0.0)
        seen = Sighting(
            piece, piece.place(state.board), profile, size, reach, state._is_fixed(piece)
        )
        state.memo[Sighting, name] = seen
        return seen

    def arms(self, own: Sighting, foe: Sighting, times: float = 1.0) -> list[Arm]:
        """Report what each of a piece's weapons would do to one enemy, so many times over."""
        state, found, matchup = self._battle.state, [], None
        for weapon in own.profile.weapons:
            if weapon.share is None:
                scale, (ahead, abeam, astern) = times * weapon.power, foe.profile.exposure
            else:
                matchup = matchup or rater_of(state).matchup(state, own.piece, foe.piece)
                scale, (ahead, abeam, astern) = times * weapon.share, matchup[weapon.kind]
            found.append(Arm(weapon, scale * ahead, scale * abeam, scale * astern))
        return found

    def nearest(
        self, to: Sighting, most: int, *, enemies: bool, but: Collection[str] = ()
    ) -> list[Sighting]:
        """Report the few friends or enemies that are nearest to a piece, nearest first."""
        here_x, here_y = to.pose.point
        ranged = [
            ((x - here_x) * (x - here_x) + (y - here_y) * (y - here_y), name)
            for side, places in self._places.items()
            if (side != to.piece.side) == enemies
            for name, (x, y) in places.items()
            if name not in but
        ]
        if len(ranged) > 8 * most:
            limit = nsmallest(most, ranged)[-1][0] + 1
            ranged = [entry for entry in ranged if entry[0] < limit]
        ranged.sort(key=lambda entry: round(entry[0], 2))
        return [self._sight(name) for _, name in ranged[:most]]

    def threats(self, to: Sighting, most: int) -> list[Sighting]:
        """Report the nearest enemies that, after her next move, she could attack or they her."""
        sea, (x, y), speed = self._battle.state.board.sea, to.pose.point, to.profile.speed
        return [
            foe
            for foe in self.nearest(to, most, enemies=True)
            if (metres := to.pose.distance_to(foe.pose))
            < speed + max(speed + to.reach, foe.profile.speed + foe.reach)
            and (metres < 2 * to.size or not sea.crosses(x, y, *foe.pose.point, ("land",)))
        ]

    @cached_property
    def mustered(self) -> dict[str, Pose]:
        """Where each piece began."""
        state = self._battle.state
        return {piece.name: piece.place(state.board) for piece in state.muster.pieces}

    def squadrons(self, side: str, *, enemy: bool = False) -> dict[str, tuple[str, ...]]:
        """Name the pieces in each squadron of a side, or of its enemies."""
        if (side, enemy) not in self._squadrons:
            state, found = self._battle.state, dict[str, list[str]]()
            for piece in state.muster.pieces:
                if (piece.side != side) == enemy:
                    squadron = state.scenario.ship(piece.ships[0]).squadron
                    found.setdefault(squadron, []).append(piece.name)
            self._squadrons[side, enemy] = {name: tuple(ones) for name, ones in found.items()}
        return self._squadrons[side, enemy]
