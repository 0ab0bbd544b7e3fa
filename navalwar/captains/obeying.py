"""The one order, for the decision at hand, that best carries out this turn's stations."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from math import inf
from typing import NamedTuple

from navalwar.captains import helm, picking
from navalwar.captains.bridge import Bridge
from navalwar.captains.replies import Replies, standing
from navalwar.captains.tactics import RESTLESS, Tactics
from navalwar.captains.temperaments import Temperament
from navalwar.captains.turn_orders import Briefing, Station
from navalwar.engine import Order, Pick, Piece, Preview
from navalwar.engine.menus import Menu
from navalwar.engine.weighing import Scales

# What things are worth, where a typical piece is 1.
_ORDERING = 0.05  # giving a piece her orders
_COMMAND = 0.02  # all of a side's command points, unspent
_CONTACT = 0.2  # coming to grips at all, after a long lull
_COLLISION = 0.05  # running into something, on top of any harm
_WASTED = 1e-6  # a shot that can do nothing, against holding fire

# A long line's many small gains must not outweigh one real attack. So its need of an order counts
# up to so much, and its new places as so many pieces'.
_MOST_NEED, _PLACES = 5.0, 2

_STIRRING = 0.2  # lengths, for a move to count as one
_REPLY = 0.6  # the chance that the enemy makes a charge that is open to him
# The most moves whose later shots, whose later grapples, and whose replies are worked out.
_AIMED, _ALONGSIDE, _ANSWERED = 2, 2, 3


class _Seen(NamedTuple):
    preview: Preview
    #: Whether the order sets up attacks that the preview leaves out.
    more: bool
    changed: Collection[Piece]


class Officer:
    """Judges one decision's orders.

    :param plan: Makes the turn's briefing. It is called at the side's first move of a turn.
    """

    def __init__(self, bridge: Bridge, mood: Temperament, plan: Callable[[], Briefing]) -> None:
        self.bridge, self.state = bridge, bridge._battle.state
        self.mood, self.plan, self.briefing = mood, plan, Briefing.latest(bridge)
        self.tactics: dict[str, Tactics] = {}

    def stations(self) -> dict[str, Station]:
        if self.briefing.turn != self.state.turn:
            self.briefing = self.plan()
            self.briefing.keep(self.bridge)
        return self.briefing.stations

    def choose(self) -> Order:
        order = self._best()
        return self._unjammed(order) if self.briefing.calm < RESTLESS else order

    def _unjammed(self, order: Order) -> Order:
        """After a long lull, give a piece who should be closing any safe move rather than none."""
        decision, stations = self.bridge.decision, self.briefing.stations
        sight = self.bridge._lookout.sight
        if not decision.pieces or any(name not in stations for name in decision.pieces):
            return order

        def stirs(preview: Preview) -> bool:
            moved = (helm.astray(pose, sight(n).pose, sight(n).size) for n, pose in preview.places)
            return bool(preview.attack) or max(moved, default=0.0) > _STIRRING

        own, chosen = sight(decision.pieces[0]), self._look(order, ahead=False).preview
        wanted = Preview(places=((own.piece.name, stations[own.piece.name].pose),))
        if not (chosen.places and stirs(wanted)) or stirs(chosen):
            return order
        seen = [(one, self._look(one, ahead=False).preview) for one in decision.orders]
        safe = [one for one, its in seen if stirs(its) and its.risk - its.gain < _COLLISION]
        return safe[self.state.turn // 2 % len(safe)] if safe else order

    def _best(self) -> Order:
        decision, sea, poses = self.bridge.decision, self.bridge.board.sea, {}
        if decision.pieces and type(decision.orders) is Menu:
            stations = self.stations()
            poses = {name: stations[name].pose for name in decision.pieces if name in stations}
            near = any(
                stations[n].stance != "sail" and sea.contains(*poses[n].point) for n in poses
            )
            if not near and (order := helm.nearest(self.state, decision, poses)):
                return order
        orders = list(decision.orders)
        orders += [one for one in helm.answers(self.state, decision, poses) if one not in orders]
        if groups := [one for one in orders if isinstance(one, Pick) and one.pieces[1:]]:
            orders += picking.parts(self.bridge, self.stations(), groups)
        values = self.values(orders)
        return orders[max(range(len(values)), key=values.__getitem__)]

    def values(self, orders: Sequence[Order]) -> list[float]:
        """Value each order. Only for the best few moves is all that follows them worked out."""
        seen = [self._look(order, ahead=False) for order in orders]
        stale = self.briefing.turn != self.state.turn
        if stale and any(one.preview.places or one.preview.picks for one in seen):
            self.stations()  # which changes what pieces count for
            return self.values(orders)
        paid = any(one.preview.cost for one in seen)
        # They are rounded so that the menu's order settles a tie, and not the last digit.
        values = [round(self._weigh(one.preview, paid=paid), 9) for one in seen]
        for n in self._promising(seen, values):
            whole = self._look(orders[n], ahead=True).preview
            values[n] = round(values[n] + self._stakes(whole) - self._stakes(seen[n].preview), 9)
        self._take_off_replies(seen, values)
        return values

    def _promising(self, seen: Sequence[_Seen], values: Sequence[float]) -> list[int]:
        """Choose the moves whose later attacks are worked out: for guns, and for grapples."""
        hopes, close = {}, []
        for n in (n for n, one in enumerate(seen) if one.more):
            ends = [(self.tactics[p], at) for p, at in seen[n].preview.places if p in self.tactics]
            hopes[n] = round(values[n] + sum(own.shots(at) for own, at in ends), 9)
            close += [n] * any(own.alongside(at) for own, at in ends)
        best = sorted(hopes, key=lambda n: -hopes[n])
        return best[:_AIMED] + [n for n in best[_AIMED:] if n in close][:_ALONGSIDE]

    def _take_off_replies(self, seen: Sequence[_Seen], values: list[float]) -> None:
        """Try moves from the best down, and strike out those that cannot win or are not tried."""
        foes = {foe.piece.name: foe for one in self.tactics.values() for foe in one.foes}
        replies = Replies(self.state, foes.values(), self.briefing.weights)
        weight = _REPLY * self.mood.wariness * self.briefing.calm
        moves = [n for n, one in enumerate(seen) if one.preview.places]
        if not (weight and replies.foes and any(one.own.free for one in self.tactics.values())):
            return
        best = -inf
        for rank, n in enumerate(sorted(moves, key=lambda n: -values[n])):
            if rank >= _ANSWERED or values[n] <= best:
                values[n] = -inf
                continue
            preview, _, changed = seen[n]
            engaged = None if preview.attack == "shot" else preview.target
            changed = standing(self.state, changed, preview.places)
            values[n] = round(values[n] - weight * replies.after(changed, engaged), 9)
            best = max(best, values[n])

    def _look(self, order: Order, *, ahead: bool) -> _Seen:
        if order._previews:
            return _Seen(order.preview(self.state), False, ())
        scales = Scales(self.state, None, ahead=ahead)
        scales.weights, scales.rough = self.briefing.weights, True
        scales.order(order)
        return _Seen(scales.preview(), scales.more, scales.usual.values())

    def _weigh(self, preview: Preview, *, paid: bool) -> float:
        value, stations = 0.0, self.briefing.stations
        if preview.picks:
            last = preview.cost >= 1
            need = picking.need(self.bridge, stations, preview.picks, last=last) if paid else 1.0
            value += _ORDERING * min(need, _MOST_NEED + need / 100)
        share = min(_PLACES / max(len(preview.places), 1), 1.0)
        for name, pose in preview.places:
            if name in stations:
                if name not in self.tactics:
                    moving = dict(preview.places)
                    self.tactics[name] = Tactics(
                        self.bridge, name, moving, self.briefing, self.mood
                    )
                value += share * (self.tactics[name].judge(pose) - self.tactics[name].now)
        return value + self._stakes(preview)

    def _stakes(self, preview: Preview) -> float:
        value = preview.gain - self.mood.caution * preview.risk - _COMMAND * preview.cost
        if preview.attack not in (None, "shot"):
            value += _CONTACT * (1 - self.briefing.calm) ** 2
        elif preview.attack and not preview.gain:
            value -= _WASTED
        return value - _COLLISION * bool(preview.warning)
