"""A captain that tries several ways of fighting each turn on copies of the battle."""

from __future__ import annotations

from math import fsum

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
# A trial lasts two turns, or until the fighting has done so much harm, but at most so many turns.
# Later turns add more noise than they tell of the first.
_JOINED, _LONGEST = 0.25, 5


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
        """Try the ways in rounds, each on one set of dice, until no other can be much better.

        A way that comes to the same as an earlier one is dropped at once, and is not counted.
        """
        ways, left = list(range(min(len(_WAYS), max(2, self.simulations // 2)))), self.simulations
        results: dict[int, list[float]] = {way: [] for way in ways}
        weights = stakes.weights(bridge._battle.state, bridge.side)
        while 1 < len(ways) <= left:
            seed, distinct = bridge.dice.roll(1 << 48), dict[object, int]()
            for way in ways:
                trial = _Trial(bridge, seed, weights)
                trial.fight_turn(_WAYS[way])
                if distinct.setdefault(trial.position(), way) == way:
                    results[way].append(trial.finish())
            left -= len(distinct)
            ways = contenders({way: results[way] for way in distinct.values()})
        return ways[0]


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

    def finish(self) -> float:
        """Fight on by doctrine, and return how it went, less the luck."""
        for _ in range(_LONGEST - 1):
            self.fight_turn(_WAYS[0])
            if self.luck.stakes >= _JOINED:
                break
        state, outcome, side = self.battle.state, self.battle.outcome, self.side
        afloat = fsum(
            state.worth(one) * self.weights.get(one.name, 1.0) * (1 if one.side == side else -1)
            for one in state.afloat()
        )
        winner = outcome and outcome.winner
        won = 0 if winner is None else 1 if winner == side else -1
        return afloat + self.luck.unseen - self.luck.total + _VICTORY * won
