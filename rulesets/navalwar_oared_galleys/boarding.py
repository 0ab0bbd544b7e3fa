"""Grapples, the mêlée and morale (OAR-19, OAR-20, OAR-26)."""

from __future__ import annotations

import functools
import math
from typing import TypeAlias

import attrs

from navalwar import hookimpl
from navalwar.engine import (
    Change,
    Do,
    Effect,
    Estimate,
    Flow,
    Hits,
    Later,
    Modifier,
    Order,
    Plan,
    Refusal,
    Roll,
    cached,
    outside,
    step,
)
from navalwar.geometry import TOLERANCE
from navalwar.mechanics.grappling import cutting, grappling, knot, linked, unlink
from navalwar.mechanics.words import counted
from navalwar_oared_galleys.damage import cast_off, choose_casualty
from navalwar_oared_galleys.fleet import Game, Misses, ShipOrder, Vessel

#: A ship's round of mêlée: her name, the fighters that she began with, the hits that she scored,
#: those that she took, and the enemy who scored most of them.
Tally: TypeAlias = tuple[str, int, int, int, str]

_TOLL = 0.175  # the share of her worth that an even mêlée costs its winner
_STEEPNESS = 4  # odds go as this power of strength: 10 fighters beat 7 about 5 times in 6


@attrs.frozen
class Grapple(ShipOrder):
    """Throw grapples, which cannot miss a ship at rest (OAR-19)."""

    target: str

    def __str__(self) -> str:
        return f"{self.ship} throws grapples at {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, enemy, table = state[self.ship], state[self.target], state.tables.boarding
        if enemy.side == ship.side or enemy.name in ship.links:
            return Refusal("OAR-19", f"{enemy.name} is a friend, or is already linked to her")
        gap, roll = ship.hull.gap(enemy.hull), Hits("grapple", 1, table.grapples_on)
        # Once she is held she is at rest, and the other enemies about her cannot miss.
        near = [] if ship.links else ship.enemies_near(state, table.reach_inches)
        others = [foe.name for foe in within_grapple(state, ship, near) if foe.fighters]
        fight = fought_out(state, ship, *ship.links, *others, enemy.name)
        return (
            outside("OAR-19", "the number of her fighters", ship.fighters, least=1)
            or outside("OAR-19", "the gap", gap, most=table.reach_inches, unit="in")
            or grappling("OAR-19", ship, enemy, roll if enemy.way else None, fight, way=0)
        )


@attrs.frozen
class Cut(ShipOrder):
    """Try to cut all her links (OAR-19)."""

    def __str__(self) -> str:
        return f"{self.ship} tries to cut the grapples"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, roll = state[self.ship], Hits("cut", 1, state.tables.boarding.cuts_on)
        if not ship.links:
            return Refusal("OAR-19", "she is not grappled")
        return cutting(state, "OAR-19", ship, roll, fought_out(state, ship))


@attrs.frozen
class Assault(ShipOrder):
    """Send her fighters against one of the enemies linked to her (OAR-20)."""

    target: str

    def __str__(self) -> str:
        return f"{self.ship} attacks {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        ship, enemy = state[self.ship], state[self.target]
        if not (ship.fighters and enemy.name in ship.links):
            return Refusal("OAR-20", f"she needs a fighter, and a link to {enemy.name}")
        effects: list[Effect] = [Change(ship, attacking=enemy.name), Later(Melee((ship.name,)))]
        return Plan("OAR-20", "board", ship, enemy, always=effects, text=None)


@attrs.frozen
class Melee(Order):
    """One round among linked ships, in the order that they acted. It just happens (OAR-20)."""

    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"{', '.join(self.ships)} fight a mêlée"

    def plan(self, state: Game) -> Plan:
        ships = [state[name] for name in self.ships]
        blows = [_strike(state, ship) for ship in ships if ship.fighters and linked(state, ship)]
        return Plan("OAR-20", "melee", ships[0], always=[*blows, count_hits(self.ships)], text=None)


@attrs.frozen
class Blows:
    """The round so far: who struck whom, for how many hits. Nobody falls until all have struck."""

    struck: tuple[tuple[str, str, int], ...] = ()


def _strike(state: Game, ship: Vessel) -> Plan:
    enemy = max(linked(state, ship), key=lambda other: other.name == ship.attacking)
    # She holds out while rowers can fall for her fighters, and then until about half are down.
    enough = enemy.rowers + enemy.fighters / 2 if enemy.fighters else 0
    effect = functools.partial(_blow, ship.name, enemy.name, state.worth(enemy), enough, ship.side)

    def text(hits: int, roll: Hits) -> str:
        sends = f"{ship.name} sends {counted(ship.fighters, 'fighter')} against {enemy.name}"
        return f"{sends}, and scores {counted(hits, 'hit', zero='no')}."

    roll = Hits("melee", ship.fighters, state.tables.boarding.hits_on)
    return Plan("OAR-20", "board", ship, enemy, roll=roll, effect=effect, text=text)


@functools.lru_cache(maxsize=4096)
def _blow(
    by: str, on: str, worth: float, enough: float, side: str, hits: int
) -> tuple[Do, Estimate]:
    toll = worth * (hits / enough) if hits < enough else worth
    return Do(_note, (by, on, hits)), Estimate(gain=toll, side=side)


def _note(state: Game, blow: tuple[str, str, int]) -> None:
    state.keep(Blows((*state.recall(Blows).struck, blow)))


@step
def count_hits(state: Game, names: tuple[str, ...]) -> None:
    """Add up a round's blows, and have the casualties fall (OAR-20)."""
    struck, tallies = state.recall(Blows).struck, list[Tally]()
    state.forget(Blows)
    for name in names:
        taken = {by: hits for by, on, hits in struck if on == name}
        scored = sum(hits for by, _, hits in struck if by == name)
        worst = max(taken, key=taken.__getitem__, default="")
        tallies.append((name, state[name].fighters, scored, sum(taken.values()), worst))
    falls = [melee_casualties(name, hits) for name, _, _, hits, _ in tallies if hits]
    state.then(*falls, end_melee(tuple(tallies)))


@step
def melee_casualties(state: Game, name: str, hits: int) -> Flow:
    """Let a galley's owner put each hit on a rower or a fighter (OAR-18). Others have no choice."""
    if (ship := state[name]).afloat and ship.rowers and ship.fighters:
        yield from choose_casualty(state, ship, ["rowers", "fighters"])
        if hits > 1:
            state.then(melee_casualties(name, hits - 1))
    elif ship.afloat and (lost := min(hits, ship.fighters)):
        ship = state.change(ship, fighters=ship.fighters - lost)
        state.log("damage", "OAR-20", f"{name} loses {counted(lost, 'fighter')}.", piece=ship)


@step
def end_melee(state: Game, tallies: tuple[Tally, ...]) -> None:
    """Free rowers, test morale and take prizes, once the casualties have fallen (OAR-20)."""
    table = state.tables.boarding
    survivors = {name: state[name].fighters for name, *_ in tallies}
    for name, _, scored, taken, by in tallies:
        freed = min(state[name].rowers, table.rowers_freed) * state[name].build.slave
        if freed and taken - scored >= table.deficit_that_frees:
            ship = state.change(name, rowers=state[name].rowers - freed)
            liberator = state.change(by, fighters=state[by].fighters + freed)
            text = f"Boarders from {by} free and arm {counted(freed, 'rower')} of {name}."
            state.log("freed", "OAR-20", text, piece=liberator, target=ship)
    victors = {name: _victor(state, state[name], n, survivors[name]) for name, n, *_ in tallies}
    for name, victor in victors.items():
        if victor:
            cast_off(state, name)
            text = f"{name} strikes, and is captured by boarders from {victor.name}."
            state.lose(name, "captured", "boarding", "OAR-20", text, by=victor)
    for name in survivors:
        for enemy in linked(state, state[name]):
            if not state[name].fighters and not enemy.fighters:
                state.apply(*unlink(state, state[name], enemy))
                text = f"Nobody is left to hold {name} and {enemy.name} together."
                state.log("cut", "OAR-20", text, piece=state[name], target=enemy)


def _victor(state: Game, ship: Vessel, before: int, survivors: int) -> Vessel | None:
    """Return the enemy that she strikes to, if she is outnumbered and loses heart (OAR-26)."""
    table, boarders = state.tables.boarding, linked(state, ship)
    if not ship.afloat or sum(enemy.fighters for enemy in boarders) <= ship.fighters:
        return None

    def text(failed: int, roll: Misses) -> str:
        return f"The crew of {ship.name} {'loses heart' if failed else 'stands firm'}."

    dice = min(before, math.ceil(ship.build.fighters * table.shaken_share)) - survivors
    score = table.last_fighter_stands_on if ship.fighters == 1 else table.stands_on
    test = Plan("OAR-26", "morale", ship, roll=Misses("morale", dice, score), text=text)
    strikes = not ship.fighters or (dice > 0 and state.carry_out(test))
    return max(boarders, key=lambda enemy: enemy.fighters) if strikes else None


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    """Give the game's own additions to a roll (OAR-20, OAR-26)."""
    ship, enemy, table = roll.piece, roll.against, state.tables.boarding
    if roll.kind == "melee" and isinstance(ship, Vessel) and isinstance(enemy, Vessel):
        return [Modifier("high sides", table.high_sides)] * (ship.build.high > enemy.build.high)
    if roll.kind == "morale" and isinstance(ship, Vessel) and ship.fighters > 1:
        return [Modifier("the Captain", table.captain)] * ship.build.flagship
    return []


def within_grapple(state: Game, ship: Vessel, foes: list[Vessel]) -> list[Vessel]:
    """Return those near enough for grapples to be thrown, by her or at her (OAR-19)."""
    reach, pose = state.tables.boarding.reach_inches, ship.pose
    span = reach + ship.radius + state.muster.widest_radius + TOLERANCE
    near = [foe for foe in foes if pose.distance_to(foe.pose) <= span]
    return [foe for foe in near if ship.hull.touches(foe.hull, reach)]


def fought_out(state: Game, ship: Vessel, *foes: str) -> Later:
    """Return the :func:`outlook` for these enemies, which only a preview works out."""
    ships = [state[name] for name in dict.fromkeys([ship.name, *ship.links, *foes])]
    held = tuple(dict.fromkeys(foes))
    return Later(Plan("OAR-20", "outlook", ship, effect=lambda _: [outlook(state, ships, held)]))


@cached
def outlook(state: Game, ships: list[Vessel], foes: tuple[str, ...]) -> Estimate:
    """Judge how the mêlées would end, if the first ship were linked to just these enemies."""
    ship, after = ships[0], [ships[0].replace(links=foes)]
    for foe in ships[1:]:
        others = [name for name in foe.links if name != ship.name]
        after.append(foe.replace(links=(*others, *[ship.name] * (foe.name in foes))))
    (won, lost), (had_won, had_lost) = _spoils(state, after), _spoils(state, ships)
    good = won - had_won, had_lost - lost
    return Estimate(gain=sum(max(0, x) for x in good), risk=sum(max(0, -x) for x in good))


def _spoils(state: Game, ships: list[Vessel]) -> tuple[float, float]:
    """Return the worth that the first one's side wins and loses in the end.

    Each side's strength is read from the preview of one round, so it follows house rules.
    """
    won = lost = 0.0
    side, held = ships[0].side, [ship.name for ship in ships if ship.links]
    with state.supposing(*ships if held else ()):
        while held:
            group = knot(state, held[0])
            held = [name for name in held if name not in group]
            ours, theirs = ([n for n in group if (state[n].side == side) == us] for us in (1, 0))
            stake, prize = (sum(state.worth(state[n]) for n in names) for names in (ours, theirs))
            first = Melee((*ours, *theirs)).preview(state)
            if first.gain or first.risk:
                own, hers = first.gain / prize, first.risk / stake
                wins = own**_STEEPNESS / (own**_STEEPNESS + hers**_STEEPNESS)
                toll = _TOLL * min(own, hers) / max(own, hers)
                won += prize * (wins + (1 - wins) * toll)
                lost += stake * (1 - wins + wins * toll)
    return won, lost
