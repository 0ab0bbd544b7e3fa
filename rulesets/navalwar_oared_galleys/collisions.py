"""Rams, sideswipes, stern shunts, groundings and flight (OAR-15, OAR-16, OAR-23, OAR-24)."""

from __future__ import annotations

import functools
from collections.abc import Iterator

import attrs

from navalwar.dice import Dice
from navalwar.engine import Change, Do, Effect, Estimate, Log, Lose, Plan, Throw, Total
from navalwar.geometry import TOLERANCE, Pose, about_equal, angle_between, more_than
from navalwar.mechanics.grappling import link
from navalwar.mechanics.sweeping import Steps
from navalwar.mechanics.words import counted
from navalwar.scenario import edge_distance
from navalwar_oared_galleys.boarding import outlook
from navalwar_oared_galleys.courses import has_room
from navalwar_oared_galleys.damage import hurt, rowers_left
from navalwar_oared_galleys.fleet import EDGES, Game, Vessel


@attrs.frozen
class Impact(Throw[tuple[int, int]]):
    """A ram. ``dice`` and modifiers are the target's damage. It reads as that, and the mover's."""

    own_dice: int
    #: The shares of momentum that the target and the mover take.
    more: tuple[int, int]

    def read(self, dice: Dice, added: tuple[int, ...]) -> tuple[int, int]:
        taken = dice.total(self.own_dice) + self.more[1]
        return max(0, dice.total(self.dice) + self.more[0] + added[0]), taken


@attrs.frozen
class Splinters(Throw[tuple[int, int]]):
    """Damage to oars. It reads as the total, and the face of a double on the first two dice."""

    def read(self, dice: Dice, added: tuple[int, ...]) -> tuple[int, int]:
        pair = [dice.roll() for _ in range(min(2, self.dice))]
        total = sum(pair) + dice.total(self.dice - len(pair)) + added[0]
        return max(0, total), pair[0] if pair[1:] and pair[0] == pair[1] else 0


def collide(state: Game, ship: Vessel, steps: Steps[Vessel]) -> Iterator[Effect]:
    """Resolve what stops her. ``ship`` is as she was before the move (rulings 16 and 17)."""
    tables, met = state.tables, steps.met
    ma_left = min(len(steps.cancelled), steps.made + ship.way)
    momentum = int(ma_left * tables.hulls[ship.build.size].momentum)
    if met == "edge":
        yield from _leave(state, ship, steps.pose)
    elif isinstance(met, str):
        terrain = "shore" if met == "land" else met
        yield Estimate(warning=f"{ship.name} is stopped by the {terrain}.")
        yield _ground(state, ship, terrain, momentum)
    elif met.side == ship.side:
        yield Log("collision", "OAR-24", f"{ship.name} pulls up short of {met.name}.", ship, met)
    elif about_equal(steps.cancelled[0], 0) and not ship.astern:
        yield _ram(state, ship, met, steps.pose.heading, momentum)
    else:
        yield Change(met, way=0)
        if ship.astern:
            yield Log("collision", "OAR-15", f"{ship.name} backs into {met.name}.", ship, met)
        else:
            text = f"{ship.name} sideswipes {met.name}."
            yield Estimate(warning=text)
            yield Log("sideswipe", "OAR-15", text, ship, met)
            for one, other in (ship, met), (met, ship):
                if one.oars == "out" or one.sweeps_out:
                    yield _break_oars(state, one, other)
        yield Do(_conform, ship.name, met.name)


def _leave(state: Game, ship: Vessel, end: Pose) -> Iterator[Effect]:
    crossed = min(EDGES, key=lambda edge: edge_distance(state.board.table, edge, *end.point))
    if crossed == ship.build.escapes_by:
        yield Estimate(gain=state.worth(ship))
        yield Lose(ship, "fled", None, "OAR-21", f"{ship.name} gets clean away.")
    else:
        yield Lose(ship, "fled", "flight", "OAR-16", f"{ship.name} flees the battle.")


def _ground(state: Game, ship: Vessel, terrain: str, momentum: int) -> Effect:
    """Run her aground, which does no harm astern (OAR-16)."""
    if ship.astern:
        return Log("collision", "OAR-16", f"{ship.name} backs up to the {terrain}.", ship)

    def text(die: int, roll: Total) -> str:
        return f"{ship.name} runs on the {terrain}, and loses {max(0, die + momentum)} SP."

    def effect(die: int) -> list[Effect]:
        return hurt(state.tables, ship, die + momentum, "grounding", None)

    roll = Total("grounding", state.tables.momentum.grounding_dice)
    return Plan("OAR-16", "collision", ship, roll=roll, effect=effect, text=text)


def _ram(state: Game, ship: Vessel, enemy: Vessel, heading: float, momentum: int) -> Plan:
    """Damage both ships by the chart and the momentum, and link them (OAR-15, OAR-23)."""
    tables, shares = state.tables, state.tables.momentum
    head_on = more_than(angle_between(heading, enemy.pose.heading), shares.bow_to_bow_over_degrees)
    hers, own = shares.target, shares.mover
    if head_on:
        by_ram = shares.bow_to_bow, shares.bow_to_bow_from_ram
        hers, own = by_ram[ship.build.ram], by_ram[enemy.build.ram]
    elif ship.build.ram:
        hers, own = shares.target_of_ram, shares.mover_with_ram
    own_dice, her_dice = tables.ramming[ship.build.size][enemy.build.size]
    fight = outlook(state, [state[ship.name], enemy], (enemy.name,))
    told = Log("board", "OAR-19", f"{ship.name} and {enemy.name} are locked together.", ship, enemy)
    locked: list[Effect] = [*link(ship, enemy), told, fight]
    to_mover = functools.cache(lambda points: hurt(tables, ship, points, "ram", enemy))
    to_enemy = functools.cache(lambda points: hurt(tables, enemy, points, "ram", ship))

    def effect(damage: tuple[int, int]) -> list[Effect]:
        ours, theirs = to_mover(damage[1]), to_enemy(damage[0])
        both_float = damage[1] < ship.points and damage[0] < enemy.points
        # Both lose their points before either sinks.
        return [*ours[:1], *theirs[:1], *ours[1:], *theirs[1:], *locked * both_float]

    return Plan(
        "OAR-23" if momentum else "OAR-15",
        "ram",
        ship,
        enemy,
        roll=Impact("ram", her_dice, own_dice, (int(momentum * hers), int(momentum * own))),
        always=[Change(enemy, way=0)],
        effect=effect,
        text=lambda damage, _: (
            f"{ship.name} rams {enemy.name}{' bow to bow' * head_on} with momentum {momentum}, "
            f"dealing {damage[0]} SP and taking {damage[1]}."
        ),
    )


def _break_oars(state: Game, ship: Vessel, by: Vessel) -> Plan:
    def effect(reading: tuple[int, int]) -> Iterator[Effect]:
        points, double = reading
        yield from hurt(state.tables, ship, points, "collision", by)
        rowers = rowers_left(state.tables, ship, points)
        if points < ship.points and (lost := min(double, rowers)):
            news = f"The looms sweep the benches: {ship.name} loses {counted(lost, 'rower')}."
            yield Change(ship, rowers=rowers - lost)
            yield Log("damage", "OAR-15", news, ship)

    def text(reading: tuple[int, int], roll: Splinters) -> str:
        return f"{ship.name} loses {reading[0]} SP as her oars splinter."

    roll = Splinters("sideswipe", 2, against=by)
    return Plan("OAR-15", "damage", ship, roll=roll, effect=effect, text=text)


def _conform(state: Game, mover: str, target: str) -> None:
    """Lay the smaller ship alongside the other, if there is room (OAR-24, ruling 18)."""
    ship, other, table = state[mover], state[target], state.tables.sideswipes
    if not (ship.afloat and other.afloat):
        return
    if ship.build.size == other.build.size:
        gives_way = bool(state.dice.hits(1, at_most=table.mover_conforms_up_to))
    else:
        gives_way = ship.length < other.length
    ship, other = (ship, other) if gives_way else (other, ship)
    ahead, abeam = other.pose.locate(ship.pose.x, ship.pose.y)
    off = table.conform_gap_inches + (ship.beam + other.beam) / 2
    reverse = more_than(angle_between(ship.pose.heading, other.pose.heading), 90)
    pose = other.pose.offset(ahead, -off if abeam < -TOLERANCE else off).pivot(180 * reverse)
    if ship.links or not has_room(state, ship, pose):
        rule, text = "OAR-24", f"{ship.name} cannot swing clear of {other.name}."
    else:
        ship = state.change(ship, pose=pose)
        rule, text = "OAR-15", f"{ship.name} swings alongside {other.name}."
    state.log("move", rule, text, piece=ship, target=other)
