"""Close combat, and what a winner does next (REN-20 to REN-22, REN-24, REN-25, REN-39)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import attrs

from navalwar.engine import (
    Decision,
    Do,
    Effect,
    Estimate,
    Flow,
    Later,
    Lose,
    Order,
    Pass,
    Plan,
    Refusal,
    SetsUp,
    step,
)
from navalwar.geometry import Pose
from navalwar.mechanics.bounds import Bound
from navalwar.mechanics.elements import Hulks, enemies_touching, named, placed, touch
from navalwar.mechanics.opposed import Combat, Contest, Opposed
from navalwar.mechanics.retreats import pursuit
from navalwar_renaissance import contact
from navalwar_renaissance.contact import Held, Prizes, contacts
from navalwar_renaissance.damage import Defeat, by_parity, note_fighting, off_the_table, second_line
from navalwar_renaissance.fleet import Craft, Game, Seaway

# What no rule puts a price on, by which ship lost: being pushed out of her place.
_DRIVEN_BACK = Estimate(risk=0.005), Estimate(gain=0.005)
_NEAR_THE_EDGE = 640  # paces: more than a flight and a recoil together


@attrs.frozen
class Boarding:
    """A ship's part in a close combat: the ``detail`` of that roll."""

    #: The additional combatants against her.
    additional: int = 0
    second_line: bool = False
    #: Whether her own die is odd, which matters to a fireship.
    odd: bool = False


@attrs.frozen
class Melee(Combat):
    """Resolve one close combat. The active side's ship rolls first (REN-20)."""

    ship: str
    enemy: str
    #: The additional combatants against each.
    against_ship: tuple[str, ...] = attrs.field(default=(), eq=False)
    against_enemy: tuple[str, ...] = attrs.field(default=(), eq=False)

    def __str__(self) -> str:
        return f"{self.ship} fights {self.enemy}"

    def plan(self, state: Game) -> Plan | Refusal:
        if places := contacts(state, state[self.ship]).get(self.enemy):
            return self._fought_from(state, places)
        return Refusal("REN-1", f"{self.enemy} is no enemy in contact with her")

    def _fought_from(self, state: Game, places: tuple[Pose, Pose]) -> Plan:
        def part(ship: Craft, others: tuple[str, ...], odd: bool) -> Boarding:
            additional = sum([ship.name in contacts(state, state[other]) for other in others])
            return Boarding(additional, second_line(state, ship) is not None, odd)

        ship, enemy = pair = state[self.ship], state[self.enemy]
        even, odd = (
            (part(ship, self.against_ship, odd), part(enemy, self.against_enemy, odd))
            for odd in (False, True)
        )
        factors = state.tables.factors[ship.kind].close, state.tables.factors[enemy.kind].close
        parity = by_parity(state, pair)
        return Plan(
            "REN-22",
            "board",
            *pair,
            roll=Opposed("close combat", 1, factors, even, odd_details=odd, parity=parity),
            always=[Do(note_fighting, *pair)],
            effect=lambda contest: aftermath(state, pair, contest, places),
            text=lambda fell, _: told(str(self), fell, ": a stand-off" * (fell.loser is None)),
        )


def pair_off(state: Game, ships: Iterable[Craft]) -> list[Melee]:
    """Pair one side's ships with their enemies: the nearest first, and then as listed (REN-20)."""
    touches = [
        (round(ours.distance_to(theirs), 3), ship.name, enemy)
        for ship in ships
        for enemy, (ours, theirs) in contacts(state, ship).items()
    ]
    if not touches:
        return []
    touches.sort(key=lambda touch: touch[0])
    pairs, busy = [], set[str]()
    for _, ship, enemy in touches:
        if not busy & {ship, enemy}:
            pairs.append((ship, enemy))
            busy |= {ship, enemy}
    against: dict[str, tuple[str, ...]] = dict.fromkeys(busy, ())
    for _, ship, enemy in touches:
        for spare, victim in ((ship, enemy), (enemy, ship)):
            if spare not in busy:
                busy.add(spare)
                against[victim] += (spare,)
    return [Melee(ship, enemy, against[ship], against[enemy]) for ship, enemy in pairs]


def told(what: str, contest: Contest, result: str) -> str:
    return f"{what}, {contest.totals[0]} against {contest.totals[1]} after modifiers{result}."


def aftermath(
    state: Game, pair: tuple[Craft, Craft], contest: Contest, places: tuple[Pose, Pose] | None
) -> Iterator[Effect]:
    """Give the loser of an opposed roll her result, and the winner her choices.

    :param places: Where each fights from in close combat. None for shooting.
    """
    if (beaten := contest.loser) is None:
        return
    loser, winner, at = pair[beaten], pair[1 - beaten], places or (pair[0].pose, pair[1].pose)
    defeat = Defeat(loser, winner, places is not None, at[1 - beaten].heading_to(at[beaten]))
    defeat, harm, ways = defeat.harm(state, contest)

    def sequel(now: Game) -> Iterator[Effect]:
        retreat, course = defeat.retreat(now, ways)
        yield from (*retreat, Do(contact.cast_off))
        if any(isinstance(one, Lose) and one.status == "captured" for one in harm + retreat):
            yield take_prize(winner.name, loser.name)
        if course is not None:
            yield follow_up(winner.name, course)

    yield from [*harm, _DRIVEN_BACK[beaten]] if ways else harm
    if places or state.board.table.edge_clearance(*loser.pose.point) < _NEAR_THE_EDGE:
        yield from sequel(state)
    else:  # a retreat cannot cost her the ship, so no preview minds where she goes
        yield Do(lambda now: now.apply(*sequel(now)))


def arrival(
    state: Game,
    poses: dict[str, Pose],
    shot: Callable[[Game, Craft], Iterable[Order]] = lambda then, ship: then.attacks(ship)[:1],
) -> Iterator[Effect]:
    """Put ships where a move ends, and foresee their fights there, and each one's nearest shot."""
    moved = {name: state[name].at(pose) for name, pose in poses.items()}
    met = [state[name] for ship in moved.values() for name in contacts(state, ship)]
    friends = {name: state[name] for enemy in met for name in contacts(state, enemy)}
    yield from (Later(melee, -1) for melee in pair_off(state, friends.values()))
    yield from placed(poses)
    yield from off_the_table(state, poses)
    yield Do(contact.cast_off)
    yield from (Later(melee) for melee in pair_off(state, (friends | moved).values()))
    yield from (SetsUp(ship, orders=shot) for ship in moved.values())


def running_aboard(state: Game, poses: dict[str, Pose]) -> str:
    """Return the end of a move's sentence, which names the enemies that it ends against."""
    ships = [state[name].at(pose) for name, pose in poses.items()]
    met = [*dict.fromkeys(e.name for s in ships for e in enemies_touching(state, s.side, s))]
    return f", and run{'s' * (len(ships) == 1)} aboard {named(met)}." if met else "."


@attrs.frozen
class FollowUp(Order):
    """Slide after a beaten enemy, along a compass course (REN-24, REN-39)."""

    ship: str
    course: float

    def __str__(self) -> str:
        return f"follow up with {self.ship}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship = state[self.ship]
        poses = pursuit(state, ship, state.allowance(ship), self.course, Seaway).poses
        paces, gap = ship.pose.distance_to(poses[ship.name]), state.tables.touching.gap
        if paces <= gap:
            return Refusal("REN-24", "her room to follow", paces, gap, "p")
        text = f"{ship.name} follows up for {paces:.0f}p{running_aboard(state, poses)}"
        return Plan("REN-24", "move", ship, effect=lambda _: arrival(state, poses), text=text)


@step
def follow_up(state: Game, name: str, course: float) -> Flow:
    """A winner may follow the loser, and a lit fireship must (REN-24)."""
    ship, follow = state[name], FollowUp(name, course)
    if isinstance(state.plan(follow), Plan):
        menu = [follow] if ship.burning else [follow, Pass("let her go")]
        if (yield Decision(ship.side, "follow up", menu, rule="REN-24", pieces=(name,))) == follow:
            state.move(follow)


@attrs.frozen
class Hold(Order):
    """Keep a prize alongside, to board across her (REN-25)."""

    ship: str
    prize: str

    def __str__(self) -> str:
        return f"hold {self.prize} alongside {self.ship}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, prize = state[self.ship], state[self.prize]
        if not touch(state, ship, prize):
            gap = state.tables.touching.gap
            return Refusal("REN-40", "the gap to her prize", ship.hull.gap(prize.hull), gap, "p")
        held = *state.recall(Prizes).held, Held(prize.name, ship.name, state.recall(Bound).number)
        across = [
            Later(Melee(ship.name, enemy.name)._fought_from(state, (prize.pose, enemy.pose)))
            for enemy in enemies_touching(state, ship.side, prize)[:1]
        ]
        effects: list[Effect] = [*contact.holding(*held), *across]
        text = f"{ship.name} holds {prize.name}, to board across her."
        return Plan("REN-25", "prize", ship, prize, always=effects, text=text)


@step
def take_prize(state: Game, name: str, prize: str) -> Flow:
    """Send a prize to the rear, or hold her while she lies alongside (REN-25)."""
    send, hold = Pass(f"send {prize} to the rear"), Hold(name, prize)
    menu = [send, hold] if isinstance(state.plan(hold), Plan) else [send]
    if (yield Decision(state[name].side, "prize", menu, rule="REN-25", pieces=(name,))) == send:
        contact.send_away(state, prize)
    elif prize not in state.recall(Hulks).names and isinstance(plan := hold.plan(state), Plan):
        state.carry_out(plan, hold)
