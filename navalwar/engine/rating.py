"""Profiles, derived from plans: each piece is tried on an empty sea against a typical enemy."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from statistics import median_low
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import attrs

from navalwar.engine.muster import Muster
from navalwar.engine.orders import Order
from navalwar.engine.pieces import HexPiece, Piece
from navalwar.engine.previews import Profile, Weapon
from navalwar.engine.surveying import Field, fields_of_fire
from navalwar.engine.trials import (
    ABEAM,
    AHEAD,
    ASTERN,
    HEXES,
    all_but_place,
    empty_sea,
    placed,
    setting_of,
    size_of,
    touching,
    trial_state,
)
from navalwar.engine.weighing import weigh
from navalwar.geometry import Pose, angle_between
from navalwar.wind import Wind

if TYPE_CHECKING:
    from navalwar.engine.state import State

T = TypeVar("T")

_MOST_KEPT, _MOST_RATERS = 20_000, 12
_CONTACT_CHANCE = 0.25  # that a move which could strike an enemy ahead does so, in any one turn
# What a marker is worth: so many turns of the power that it adds or takes away, and so much for
# all her speed, or for doubling what she suffers.
_MARKED_TURNS, _MARKED_SPEED, _MARKED_EXPOSURE = 2.0, 0.2, 0.15
_MARKED_ON_TRIAL = 0.05
_RISK = 0.6  # how much of an attack's risk counts against it, since she can choose her moment

#: For each kind of weapon, what it wins in a turn from ahead of its target, abeam and astern.
Matchup: TypeAlias = dict[str, tuple[float, float, float]]


@attrs.frozen
class Attempt:
    """One of a piece's weapons, and an order that uses it, from which its power is worked out.

    Distances are between centres, in the game's own unit.
    """

    kind: Literal["shot", "contact"]
    order: Order
    reach: float
    #: The middle of its arc from the bow, starboard positive, and the arc's half-width.
    bearing: float = 0.0
    spread: float = 45.0
    #: How far off the target is put. By default, at three quarters of the reach.
    at: float | None = attrs.field(default=None, kw_only=True)
    #: How often it can be used, in attacks a turn.
    rate: float = attrs.field(default=1.0, kw_only=True)
    #: Takes the two pieces as placed, and returns them as the order needs them: grappled, say.
    arrange: Callable[[Any, Any], Iterable[Piece]] | None = attrs.field(default=None, kw_only=True)


class Rater:
    """Rates the pieces of one muster. An answer is kept under all that it could read."""

    def __init__(self, muster: Muster) -> None:
        self.muster = muster
        self._mustered = {piece.name: piece for piece in muster.pieces}
        self._board, self._middle = empty_sea(muster.board)
        self._kept: dict[Hashable, Any] = {}
        self._sisters: dict[str, Piece] = {}
        self._typical: dict[str, Piece] = {}
        self._latest: dict[str, tuple[Piece, Hashable, dict[str, Any], Profile]] = {}

    def profile(self, state: State[Any, Any], piece: Piece, known: dict[str, Any]) -> Profile:
        """Return a piece's profile, deriving each field that is not among those known."""
        last, setting = self._latest.get(piece.name), setting_of(state)
        if last and last[0] is piece and last[1] == setting and last[2] == known:
            return last[3]
        kind: Any = type(piece)
        key = all_but_place(kind)(piece.rested()), setting, *known
        derived = self._recall(key, lambda: self._derive(state, piece, known))
        profile = Profile(**derived | known)
        self._latest[piece.name] = piece, setting, known, profile
        return profile

    def _derive(
        self, state: State[Any, Any], piece: Piece, known: Container[str]
    ) -> dict[str, Any]:
        whole, rested = self._whole(state, piece), self._rested(state, piece)
        derived: dict[str, Any] = {"worth": state.worth(self._mustered[piece.name])}
        if "weapons" not in known:
            now, then = (self._ask(state, self._weapons, one) for one in (rested, whole))
            derived["weapons"] = tuple([_as_share(weapon, then) for weapon in now])
            if not derived["weapons"] and _fights_unseen(state):
                derived["weapons"] = (Weapon("contact", 0.25, piece.footprint(state.board)[0]),)
        if "exposure" not in known:
            derived["exposure"] = self._ask(state, self._exposure, whole)
        if "speed" not in known:
            speed, turning, no_go = self._ask(state, self._handling, whole)
            speed *= self._ask(state, self._slowed, rested)
            derived |= {"speed": speed, "turning": turning, "no_go": no_go}
        return derived

    def matchup(self, state: State[Any, Any], piece: Piece, target: Piece) -> Matchup:
        """Return what one piece's weapons do to another, if both are whole."""
        ours, theirs = self._sister(state, piece.name), self._sister(state, target.name)
        key = ours.name, piece.markers, theirs.name, target.markers, setting_of(state)
        kept: Matchup | None = self._kept.get(key)
        return kept or self._recall(
            key, lambda: self._matchup(state, self._whole(state, piece), self._whole(state, target))
        )

    def marking(self, state: State[Any, Any], before: Piece, after: Piece) -> float:
        """Return the worth that a piece gains by a change in her markers."""
        if state.board is self._board:  # a piece is being rated, and this one would be next
            return _MARKED_ON_TRIAL * (len(before.markers) - len(after.markers))

        def worth(piece: Piece) -> float:
            rested, whole = self._rested(state, piece), self._whole(state, piece)
            power = sum(weapon.power for weapon in self._ask(state, self._weapons, rested))
            exposure = sum(self._ask(state, self._exposure, whole)) / 3
            speed = self._ask(state, self._slowed, rested)
            return _MARKED_TURNS * power + _MARKED_SPEED * speed - _MARKED_EXPOSURE * exposure

        return worth(after) - worth(before) if before.markers != after.markers else 0.0

    def _ask(
        self, state: State[Any, Any], question: Callable[[State[Any, Any], Piece], T], piece: Piece
    ) -> T:
        """Answer from memory, if the same piece has been tried in the same setting."""
        key = question.__name__, piece, setting_of(state)
        return self._recall(key, lambda: question(state, piece))

    def _recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        answer: T | None = self._kept.get(key)
        if answer is None:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            answer = self._kept[key] = work_out()
        return answer

    # The pieces, as they are tried

    def _centred(self, piece: Piece, **fields: Any) -> Piece:
        return placed(piece, self._board, self._middle, **fields)

    def _sister(self, state: State[Any, Any], name: str) -> Piece:
        """Return the first piece mustered like this one, whose rating she shares.

        Under house rules each is rated for herself, since they often go by name.
        """
        if not self._sisters:
            first, sisters = dict[Piece, Piece](), {}
            for piece in self.muster.pieces:
                own = {} if state._setup.house_rules else {"name": "", "ships": ()}
                like = self._centred(piece.rested(), **own)
                sisters[piece.name] = first.setdefault(like, self._centred(piece.rested()))
            self._sisters = sisters
        return self._sisters[name]

    def _rested(self, state: State[Any, Any], piece: Piece) -> Piece:
        sister = self._sister(state, piece.name)
        return self._centred(piece.rested(), name=sister.name, ships=sister.ships)

    def _whole(self, state: State[Any, Any], piece: Piece) -> Piece:
        sister = self._sister(state, piece.name)
        return attrs.evolve(sister, markers=piece.markers) if piece.markers else sister

    def _enemy_of(self, state: State[Any, Any], piece: Piece) -> Piece:
        """Return the enemy's piece of middling worth."""
        if piece.side not in self._typical:
            enemy = state.enemy_of(piece.side)
            theirs = [other for other in self.muster.pieces if other.side == enemy]
            middling = median_low(other.worth for other in theirs)
            typical = next(other for other in theirs if other.worth == middling)
            self._typical[piece.side] = self._centred(
                attrs.evolve(typical.rested(), status="afloat")
            )
        return self._typical[piece.side]

    def _beside(self, target: Piece, bearing: float, apart: float, aspect: float) -> Piece:
        """Put a target at a bearing and a distance from the middle, seen at an aspect."""
        board = self._board
        if isinstance(target, HexPiece):
            way = target.facing + round(bearing / 60)
            at = target.hex.neighbour(way % 6, min(max(1, int(apart)), HEXES // 2 - 1))
            return attrs.evolve(target, hex=at, facing=(way + 3 - round(aspect / 60)) % 6)
        there = self._middle.slide(apart * board.metres_per_unit, bearing)
        return placed(target, board, there.facing(bearing + 180 - aspect))

    def _sea(self, state: State[Any, Any], *pieces: Piece, wind: float = ABEAM) -> State[Any, Any]:
        """Return a trial's sea, with the wind at an angle from the bow of the piece being tried."""
        blowing = Wind((self._middle.heading + wind) % 360, state.wind.knots)
        return trial_state(state, self._board, pieces, blowing)

    # The questions

    def _attempts(self, state: State[Any, Any], piece: Piece, target: Piece) -> Sequence[Attempt]:
        sea = self._sea(
            state, piece, self._beside(target, ASTERN, HEXES * size_of(piece, self._board), 0)
        )
        given = sea._weapons(piece, sea[target.name])
        if given is not None and not (state._setup.attacks_added or state._setup.orders_added):
            return given
        survey = self._survey if given is None or state._setup.attacks_added else self._survey_added
        found = self._ask(state, survey, self._whole(state, piece))
        names = {self._enemy_of(state, piece).name: target.name}
        if given is None:
            return [attrs.evolve(one, order=_renamed(one.order, names)) for one in found]
        known = {type(one.order) for one in given}
        more = [one for one in found if type(one.order) not in known and one.rate == 1]
        return [*given, *(attrs.evolve(one, order=_renamed(one.order, names)) for one in more)]

    def _tried(
        self, state: State[Any, Any], piece: Piece, target: Piece, attempt: Attempt, aspect: float
    ) -> tuple[float, float]:
        """Return the gain and the risk of a turn's use of a weapon."""
        apart = 0.75 * attempt.reach if attempt.at is None else attempt.at
        pair: Iterable[Piece] = piece, self._beside(target, attempt.bearing, apart, aspect)
        sea = self._sea(state, *(attempt.arrange(*pair) if attempt.arrange else pair))
        scales = weigh(sea, attempt.order, ahead=False)
        return attempt.rate * scales.gain, attempt.rate * scales.risk

    def _gain(
        self, state: State[Any, Any], piece: Piece, target: Piece, attempt: Attempt, aspect: float
    ) -> float:
        return self._tried(state, piece, target, attempt, aspect)[0]

    def _matchup(self, state: State[Any, Any], piece: Piece, target: Piece) -> Matchup:
        attempts = self._attempts(state, piece, target)

        def best(kind: str, aspect: float) -> float:
            tried = (
                self._tried(state, piece, target, a, aspect) for a in attempts if a.kind == kind
            )
            return round(max([0.0, *(gain - _RISK * risk for gain, risk in tried)]), 9)

        return {
            kind: (best(kind, AHEAD), best(kind, ABEAM), best(kind, ASTERN))
            for kind in ("shot", "contact")
        }

    def _power(self, state: State[Any, Any], piece: Piece, target: Piece, one: Attempt) -> float:
        """Return the gain against her side; or if there is none, half of that against an end."""
        ends = (self._gain(state, piece, target, one, end) for end in (AHEAD, ASTERN))
        return self._gain(state, piece, target, one, ABEAM) or max(ends) / 2

    def _weapons(self, state: State[Any, Any], piece: Piece) -> tuple[Weapon, ...]:
        target, metres = self._enemy_of(state, piece), self._board.metres_per_unit
        return tuple(
            Weapon(one.kind, power, one.reach * metres, one.bearing, one.spread)
            for one in self._attempts(state, piece, target)
            for power in [round(self._power(state, piece, target, one), 9)]
        )

    def _exposure(self, state: State[Any, Any], piece: Piece) -> tuple[float, ...]:
        """Return what a typical enemy's best attack does to each aspect, against her power."""
        enemy = self._rested(state, self._enemy_of(state, piece))
        usual = max((weapon.power for weapon in self._ask(state, self._weapons, enemy)), default=0)
        attempts = self._attempts(state, enemy, piece) if usual else ()
        return tuple(
            round(min(max(max(gains) / usual, 0.25), 3.0), 9) if gains else 1.0
            for aspect in (AHEAD, ABEAM, ASTERN)
            for gains in [[self._gain(state, enemy, piece, one, aspect) for one in attempts]]
        )

    def _ends(self, state: State[Any, Any], piece: Piece, wind: float) -> list[Pose]:
        sea = self._sea(state, piece, wind=wind)
        if not sea._setup.hook.navalwar_moves.get_hookimpls():
            return []
        places = (weigh(sea, order, ahead=False).places for order in sea.moves(piece))
        return [place[piece.name] for place in places if piece.name in place]

    def _handling(self, state: State[Any, Any], piece: Piece) -> tuple[float, float, float]:
        """Return her speed and turning with the wind abeam, and how near the wind she can head."""
        start = piece.place(self._board)

        def speed(wind: float) -> float:
            ends = self._ends(state, piece, wind)
            return max((start.locate(*end.point)[0] for end in ends), default=0.0)

        ends, best = self._ends(state, piece, ABEAM), speed(ABEAM)
        turning = max((angle_between(start.heading, end.heading) for end in ends), default=90.0)
        no_go = 0.0 if speed(0) >= 0.4 * best else 45.0 if speed(60) >= 0.4 * best else 70.0
        return best or 3 * piece.footprint(self._board)[0], turning, no_go

    def _slowed(self, state: State[Any, Any], piece: Piece) -> float:
        """Return her allowance, as a share of what it was at the start."""
        if not state._setup.hook.navalwar_allowance.get_hookimpls():
            return 1.0
        now, then = (
            self._sea(state, one).allowance(one) for one in (piece, self._sister(state, piece.name))
        )
        return now / then if then else 1.0

    def _survey_added(self, state: State[Any, Any], piece: Piece) -> tuple[Attempt, ...]:
        """Find only the weapons that ``navalwar_orders`` adds."""
        return self._survey(state, piece, own=False)

    def _survey(
        self, state: State[Any, Any], piece: Piece, *, own: bool = True
    ) -> tuple[Attempt, ...]:
        """Find a piece's weapons, by putting an enemy all round her and asking for her attacks."""
        target, hexes = self._enemy_of(state, piece), isinstance(piece, HexPiece)
        sizes = size_of(piece, self._board) + size_of(target, self._board)
        near, far = (1, HEXES // 2 - 1) if hexes else (0.55 * sizes, 128 * sizes)

        def seas(bearing: float, apart: float) -> State[Any, Any]:
            return self._sea(state, piece, self._beside(target, bearing, apart, ABEAM))

        def attacks(bearing: float, apart: float) -> Sequence[Order]:
            sea = seas(bearing, apart)
            return [*(sea.attacks(piece) if listed else ()), *sea._house_attacks(piece)]

        fields: list[Field] = []
        listed = own and state._setup.hook.navalwar_attacks.get_hookimpls()
        if listed or state._setup.orders_added:
            fields += fields_of_fire(attacks, near, far, hexes=hexes)
            known = {field.order for field in fields}
            for bearing, apart in touching(piece, target):
                more = (order for order in attacks(bearing, apart) if order not in known)
                fields += [Field(order, near, bearing, 45.0, apart) for order in more]
        found = []
        for order, reach, bearing, spread, at in fields:
            close = reach < 2 * near and weigh(seas(bearing, at), order, ahead=False).attack
            kind: Any = "shot" if close in (False, None, "shot") else "contact"
            found.append(Attempt(kind, order, reach, bearing, spread, at=at))
        return (*found, *self._survey_moves(state, piece, target))

    def _survey_moves(self, state: State[Any, Any], piece: Piece, target: Piece) -> list[Attempt]:
        """Find a move that strikes an enemy who lies across her bow, if she has one."""
        if not state._setup.surveyed:
            return []
        size = size_of(piece, self._board)
        apart = (
            size / 2
            + 0.7 * self._ask(state, self._handling, piece)[0] / self._board.metres_per_unit
        )
        for at in (apart, 1.0) if isinstance(piece, HexPiece) else (apart,):
            sea = self._sea(state, piece, self._beside(target, 0, at, ABEAM))
            for order in sea.moves(piece) if sea._setup.hook.navalwar_moves.get_hookimpls() else ():
                if weigh(sea, order, ahead=False).attack not in (None, "shot"):
                    reach = 1 if isinstance(piece, HexPiece) else size
                    return [Attempt("contact", order, reach, at=at, rate=_CONTACT_CHANCE)]
        return []


# The latest raters, each with its setup's kin and all else that its answers rest on.
_recent: deque[tuple[object, object, Rater]] = deque(maxlen=_MOST_RATERS)


def rater_of(state: State[Any, Any]) -> Rater:
    """Return the rater that a battle shares with its copies, and with battles set up alike."""
    setup, muster = state._setup, state.muster
    if setup.rated_as is not None and setup.rated_as[0] is muster:
        return setup.rated_as[1]
    basis = setup.options, setup.tables, setup.scenario, muster
    alike = (one for kin, its, one in tuple(_recent) if kin == setup.kin and its == basis)
    if (rater := next(alike, None)) is None:
        rater = Rater(muster)
        if setup.kin is not None:
            _recent.append((setup.kin, basis, rater))
    setup.rated_as = muster, rater
    return rater


def _as_share(weapon: Weapon, whole: Iterable[Weapon]) -> Weapon:
    best = max([one.power for one in whole if one.kind == weapon.kind], default=0.0)
    return attrs.evolve(weapon, share=weapon.power / best if best else 1.0)


def _fights_unseen(state: State[Any, Any]) -> bool:
    """Say whether a game lists no attacks, so that a captain can only be told to close."""
    return state._setup.surveyed and not state._setup.hook.navalwar_attacks.get_hookimpls()


def _renamed(order: Order, names: dict[str, str]) -> Order:
    given = {field.alias: getattr(order, field.name) for field in attrs.fields(type(order))}
    return attrs.evolve(
        order,
        **{key: names[old] for key, old in given.items() if type(old) is str and old in names},
    )
