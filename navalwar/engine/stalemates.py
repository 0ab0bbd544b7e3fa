"""Why a game's own rules would leave a scenario undecided at the turn limit."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from statistics import median_low
from typing import Any

from navalwar.engine.previews import Profile
from navalwar.engine.state import State
from navalwar.scenario.missions import edge_distance


def stalemates(state: State[Any, Any]) -> Iterator[str]:
    """Yield a sentence for each reason to expect time-outs, from the position at the start.

    The fleets are taken at their best: all make straight for the enemy, and then all attack in
    every turn. So a battle of which nothing is said may still run out of turns.
    """
    if why := state.ruleset.slow_because.rstrip("."):
        yield f"Battles may run to the turn limit, since {why}."
    if state.muster.fixed_length:
        return
    pieces = state.muster.pieces
    profiles = {piece.name: piece.profile(state) for piece in pieces}
    places = {piece.name: piece.place(state.board).point for piece in pieces}
    speeds = {p.name: 0.0 if state._is_fixed(p) else profiles[p.name].speed for p in pieces}

    def turns_to(edge: str, name: str) -> float:
        metres = edge_distance(state.board.sea, edge, *places[name]) - state.mission.reach(name)
        return _turns(metres, speeds[name])

    for aim in (aim for side in state.scenario.sides for aim in side.objectives):
        if aim.by:
            runs = sorted(turns_to(aim.by, state.muster._piece_of[ship]) for ship in aim.ships)
            if 0.75 * state.turn_limit < (run := runs[aim.at_least - 1]) <= state.turn_limit:
                yield (
                    f'"{aim}" needs at least {math.ceil(run)} of the game\'s {state.turn_limit} '
                    "turns, so battles may time out."
                )
            if run <= state.turn_limit:
                return  # it can end without a blow
            yield f'"{aim}" is too far to go before the game ends, after turn {state.turn_limit}.'
        elif aim.do == "survive":
            return
    armed = [piece for piece in pieces if any(w.power for w in profiles[piece.name].weapons)]
    if not armed:
        yield "No piece has a weapon that can hurt its enemies, so battles will time out."
        return

    def turns_apart(one: str, other: str, speeds: Mapping[str, float]) -> float:
        reach = max(weapon.reach for weapon in profiles[one].weapons if weapon.power)
        return _turns(math.dist(places[one], places[other]) - reach, speeds[one] + speeds[other])

    pairs = [(a.name, b.name) for a in armed for b in pieces if a.side != b.side]
    turns = min(turns_apart(*pair, speeds) for pair in pairs)
    paces = {s: _pace([speeds[p.name] for p in pieces if p.side == s]) for s in state.sides}
    in_line = {piece.name: min(paces[piece.side], speeds[piece.name]) for piece in pieces}
    likely = min(turns_apart(*pair, in_line) for pair in pairs)
    if turns == math.inf:
        yield "The two sides can never reach each other, so battles will time out."
    elif turns > state.turn_limit:
        yield (
            f"The fleets need at least {math.ceil(turns)} turns to reach each other, and the "
            f"game ends after turn {state.turn_limit}, so battles will time out."
        )
    elif state.turn_limit / 2 < likely < math.inf:
        yield (
            f"In formation the fleets need about {math.ceil(likely)} of the game's "
            f"{state.turn_limit} turns to reach each other, so battles may time out."
        )
    elif (needed := _turns_to_halve(state, profiles)) > state.turn_limit * 2 / 3:
        yield (
            f"The weapons need about {math.ceil(needed)} of the game's {state.turn_limit} turns "
            "to destroy half a fleet, so battles may time out."
        )


def _turns_to_halve(state: State[Any, Any], profiles: Mapping[str, Profile]) -> float:
    """Return how soon either side could destroy half the other, if every piece attacked."""
    power, worth = dict.fromkeys(state.sides, 0.0), dict.fromkeys(state.sides, 0.0)
    for piece in state.muster.pieces:
        profile = profiles[piece.name]
        power[piece.side] += max([weapon.power for weapon in profile.weapons], default=0.0)
        worth[piece.side] += profile.worth
    return min(_turns(worth[state.enemy_of(side)] / 2, power[side]) for side in state.sides)


def _pace(speeds: list[float]) -> float:
    """Return the speed of a fleet that waits for all but its very slowest."""
    return min(speed for speed in speeds if speed >= median_low(speeds) / 2) if speeds else 0.0


def _turns(amount: float, rate: float) -> float:
    return 0.0 if amount <= 0 else amount / rate if rate else math.inf
