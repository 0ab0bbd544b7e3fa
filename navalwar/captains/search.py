"""A captain that tries several ways of fighting each turn on copies of the battle."""

from __future__ import annotations

from math import fsum, inf
from typing import NamedTuple

import attrs

from navalwar.captains import stakes
from navalwar.captains.bridge import Bridge
from navalwar.captains.doctrine import DoctrineCaptain
from navalwar.captains.fleet import Fleet
from navalwar.captains.racing import contenders
from navalwar.captains.standing import engage, hold, steer
from navalwar.captains.temperaments import Temperament
from navalwar.engine import Order, Pick
from navalwar.engine.luck import Luck
from navalwar.engine.menus import Menu

_VICTORY = 1.0  # on top of the ships that it took
_HEAD_START = 0.2  # over all of doctrine's long trials, so that it is left only for better


class _Length(NamedTuple):
    """A trial lasts two turns, and on until so much harm is done, but at most so many turns."""

    harm: float
    turns: int


_SHORT, _LONG = _Length(0.25, 5), _Length(inf, 6)


def stand(fleet: Fleet) -> None:
    """Every force holds where it is."""
    for force in fleet.free:
        fleet.order(force.name, hold())


def fall_back(fleet: Fleet) -> None:
    """Every force steers straight away from the enemy."""
    sea = fleet.bridge.board.sea
    for force in fleet.free:
        x, y = force.centre.slide(
            -3 * force.speed, force.centre.heading_to(fleet.enemy.centre)
        ).point
        fleet.order(force.name, steer(x, y) if sea.contains(x, y) else hold())


def strike_the_weakest(fleet: Fleet) -> None:
    """Every force engages the enemy piece that is the most hurt, and of those the nearest."""
    for force in fleet.free:
        prey = min(
            fleet.enemy.pieces,
            key=lambda one: (one.piece.condition, round(force.centre.distance_to(one.pose), 3)),
        )
        fleet.order(force.name, engage(prey.piece.name))


# Doctrine comes first. Single orders differ by far less than the dice do, so whole turns are tried.
_WAYS = (
    DoctrineCaptain(),
    DoctrineCaptain(Temperament(caution=0.7, wariness=0, drive=2), plan="line"),
    DoctrineCaptain(Temperament(caution=1.3, wariness=4, drive=0.3), plan=stand),
    DoctrineCaptain(Temperament(wariness=2, cohesion=0), plan=strike_the_weakest),
    DoctrineCaptain(Temperament(caution=1.5, wariness=2), plan="range"),
    DoctrineCaptain(Temperament(wariness=3), plan=fall_back),
    DoctrineCaptain(plan="flank"),
    DoctrineCaptain(plan="mass"),
)


@attrs.frozen
class SearchCaptain:
    """Near the enemy, plays plans and standing orders out on copies, and follows the best."""

    #: The most copies that are played on beyond their first turn, in each turn.
    simulations: int = attrs.field(default=48, validator=attrs.validators.ge(2))

    def choose(self, bridge: Bridge) -> Order:
        turn, way = bridge.recall("way", (0, 0))
        if turn != bridge.turn and _is_a_move(bridge):
            bridge.remember("stations", None)
            way = self._best_way(bridge) if _near_the_enemy(bridge) else 0
            bridge.remember("way", (bridge.turn, way))
        return _WAYS[way].choose(bridge)

    def _best_way(self, bridge: Bridge) -> int:
        ways = list(range(min(len(_WAYS), max(2, self.simulations // 2))))
        sudden = stakes.sudden_death(bridge._battle.state, bridge.side)
        return self._fought_out(bridge, ways) if sudden else self._raced(bridge, ways)

    def _raced(self, bridge: Bridge, ways: list[int]) -> int:
        """Make short trials in rounds, until no way can be much better than the best.

        A way that comes to the same as an earlier one is dropped at once, and is not counted.
        """
        results: dict[int, list[float]] = {way: [] for way in ways}
        weights, left = stakes.weights(bridge._battle.state, bridge.side), self.simulations
        while 1 < len(ways) <= left:
            tried = _round(bridge, ways, weights, _SHORT)
            for way, (_, result) in tried.items():
                results[way].append(result)
            distinct = {way: results[way] for way, (like, _) in tried.items() if like == way}
            ways, left = contenders(distinct), left - len(distinct)
        return ways[0]

    def _fought_out(self, bridge: Bridge, ways: list[int]) -> int:
        """Give every way the same number of long trials, for a battle that one loss can end.

        There the first blows say little of who wins, and one trial can be far from the mean.
        """
        weights = stakes.weights(bridge._battle.state, bridge.side, least=0.0)
        totals = dict.fromkeys(ways, 0.0) | {0: _HEAD_START}
        for n in range(self.simulations // len(ways)):
            for way, (like, result) in _round(bridge, list(totals), weights, _LONG).items():
                totals[way] += result
                if like != way and n == 0:
                    del totals[way]
            if len(totals) == 1:
                break
        return max(totals, key=lambda way: round(totals[way], 9))


def _round(
    bridge: Bridge, ways: list[int], weights: dict[str, float], length: _Length
) -> dict[int, tuple[int, float]]:
    """Try ways on one set of dice. Give each one's result, after the first way to match it."""
    seed, seen, tried = bridge.dice.roll(1 << 48), dict[object, tuple[int, float]](), {}
    for way in ways:
        trial = _Trial(bridge, seed, weights)
        trial.fight_turn(_WAYS[way])
        if (position := trial.position()) not in seen:
            seen[position] = way, trial.finish(length)
        tried[way] = seen[position]
    return tried


def _is_a_move(bridge: Bridge) -> bool:
    """A way is chosen at a side's first move, when it knows the most, and not at a reaction."""
    orders = bridge.decision.orders
    if isinstance(orders, Menu):
        return True
    return any(
        bridge.preview(o).places or (isinstance(o, Pick) and type(o) is not Pick) for o in orders
    )


def _near_the_enemy(bridge: Bridge) -> bool:
    """Say whether a piece who is free to move could soon attack, or be attacked."""
    lookout = bridge._lookout
    ours = (lookout.sight(piece.name) for piece in bridge._battle.state.afloat(bridge.side))
    return any(one.free and lookout.threats(one, 1) for one in ours)


class _Trial:
    """A copy of the battle, in which the enemy follows doctrine."""

    def __init__(self, bridge: Bridge, seed: int, weights: dict[str, float]) -> None:
        self.battle, self.side, self.weights = bridge.copy(seed), bridge.side, weights
        self.battle._live_runner()
        self.battle._journal.roller = self.luck = Luck(self.side, weights, seed)
        self.bridges = {side: Bridge(self.battle, side) for side in self.battle.state.sides}

    def fight_turn(self, way: DoctrineCaptain) -> None:
        battle, turn = self.battle, self.battle.turn
        while battle.outcome is None and battle.turn == turn:
            deciding = battle.decision.side
            captain = way if deciding == self.side else _WAYS[0]
            battle.apply(captain.choose(self.bridges[deciding]))

    def position(self) -> object:
        return tuple([(p.x, p.y, p.heading, p.condition, p.marks) for p in self.battle.pieces])

    def finish(self, length: _Length) -> float:
        """Fight on by doctrine, and return how it went, less the luck."""
        for _ in range(length.turns - 1):
            self.fight_turn(_WAYS[0])
            if self.luck.stakes >= length.harm:
                break
        state, outcome, side = self.battle.state, self.battle.outcome, self.side
        afloat = fsum(
            state.worth(one) * self.weights.get(one.name, 1.0) * (1 if one.side == side else -1)
            for one in state.afloat()
        )
        winner = outcome and outcome.winner
        won = 0 if winner is None else 1 if winner == side else -1
        return afloat + self.luck.unseen - self.luck.total + _VICTORY * won
