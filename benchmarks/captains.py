"""Measure how far a comparison can be trusted, and print the manual's tables.

    python benchmarks/captains.py
    python benchmarks/captains.py lissa-1866 --only search --battles 20

Every match is on mirror-match, with the first move given to each side in turn.
"""

from __future__ import annotations

import argparse
import math
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial

import navalwar
from navalwar.captains import play_on
from navalwar.scenario import Scenario, bundled

SIDES = ("Red", "Blue")
TRIALS = 10_000


@cache
def mirror(side: str, doubled: str) -> Scenario:
    """Return the mirror match, perhaps with one side doubled "in one line" or "with a reserve"."""
    data = navalwar.load_scenario("mirror-match").to_dict()
    squadrons = data["sides"][SIDES.index(side)]["squadrons"]
    x, y = squadrons[0]["at"]
    if doubled == "with a reserve":
        ships = [{"type": s["type"], "count": s.get("count", 1)} for s in squadrons[0]["ships"]]
        astern = [x - 300 if side == "Red" else x + 300, y]
        squadrons.append({**squadrons[0], "name": "Reserve", "at": astern, "ships": ships})
    elif doubled == "in one line":
        port, flagship, starboard = squadrons[0]["ships"]
        port["count"] = starboard["count"] = 8
        squadrons[0]["ships"] = [port, flagship, {"type": flagship["type"]}, starboard]
        data["sea"]["height"] *= 2  # so that it fits
        for fleet in data["sides"]:
            fleet["squadrons"][0]["at"][1] *= 2
    return Scenario.from_dict(data)


def match(ruleset: str, side: str, ours: str, theirs: str, doubled: str, seed: int) -> str:
    captains = {name: ours if name == side else theirs for name in SIDES}
    scenario, options = mirror(side, doubled), {"first": SIDES[seed % 2]}
    outcome = navalwar.play(scenario, ruleset, seed, captains, options=options).outcome
    assert outcome
    if outcome.timed_out or outcome.winner is None:
        return "undecided"
    return "won" if outcome.winner == side else "lost"


def times_out(scenario: str, ruleset: str, seed: int) -> bool:
    outcome = navalwar.play(scenario, ruleset, seed).outcome
    return bool(outcome and outcome.timed_out)


def against_random(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    row = {}
    for side in SIDES:
        got = Counter(
            pool.map(partial(match, ruleset, side, "doctrine", "random", ""), range(battles))
        )
        row[f"Doctrine beats random, as {side}"] = f"{got['won']} of {battles}"
    return row


def search(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    row = {}
    for side in SIDES:
        got = Counter(
            pool.map(partial(match, ruleset, side, "search", "doctrine", ""), range(battles))
        )
        row[f"Search beats doctrine, as {side}"] = (
            f"{got['won']} of {got['won'] + got['lost']} decided"
        )
    return row


def doubled(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    row = {}
    for how in ("in one line", "with a reserve"):
        plays = [partial(match, ruleset, side, "doctrine", "doctrine", how) for side in SIDES]
        got = [result for play in plays for result in pool.map(play, range(battles // 2))]
        row[f"Twice the fleet wins, {how}"] = f"{got.count('won')} of {len(got)}"
    return row


def fairness(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    play = partial(match, ruleset, "Red", "doctrine", "doctrine", "")
    got = Counter(pool.map(play, range(2 * battles)))
    red, blue = got["won"], got["lost"]
    tail = sum(math.comb(red + blue, n) for n in range(min(red, blue) + 1)) / 2 ** (red + blue)
    return {"Red wins : Blue wins": f"{red} : {blue}, p = {min(1, 2 * tail):.2f}"}


def timeouts(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    row = {}
    for name in bundled():
        ships = len(navalwar.load_scenario(name).ships)
        count = max(
            1, battles // 50 if ships > 400 else battles // 10 if ships > 100 else battles // 5
        )
        row[f"Time-outs, {name}"] = (
            f"{sum(pool.map(partial(times_out, name, ruleset), range(count)))} of {count}"
        )
    return row


def odds(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    """Play one attack many times, and compare how the fleets then stand with its exact odds."""

    def standing(battle: navalwar.Battle) -> object:
        return tuple((p.x, p.y, p.condition, p.marks, p.status) for p in battle.pieces)

    def attack(battle: navalwar.Battle) -> navalwar.engine.Order | None:
        for order in battle.decision.orders:
            if battle.preview(order).attack:
                found = battle.odds(order, most_paths=500, samples=1)
                if found.exact and len(found.distribution(standing)) > 2:
                    return order
        return None

    battle = play_on(navalwar.Battle("mirror-match", ruleset), until=attack)
    order = attack(battle)
    assert order
    exact, played = battle.odds(order).distribution(standing), Counter[object]()
    for seed in range(TRIALS):
        trial = battle.copy(seed)
        trial.apply(order)
        played[standing(trial)] += 1
    assert played.keys() <= exact.keys()
    worst = max(
        abs(played[end] - TRIALS * p) / math.sqrt(TRIALS * p * (1 - p)) for end, p in exact.items()
    )
    return {"Odds against trials, worst standard error": f"{worst:.1f}, of {len(exact)} results"}


PARTS: dict[str, Callable[[Executor, str, int], dict[str, str]]] = {
    "random": against_random,
    "search": search,
    "double": doubled,
    "fair": fairness,
    "timeouts": timeouts,
    "odds": odds,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", help="default: all")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--battles", type=int, default=100, help="for each side")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    rulesets = args.rulesets or list(navalwar.rulesets())
    print("| Measure |", " | ".join(rulesets), "|")
    print("|---|" + "--:|" * len(rulesets))
    with ProcessPoolExecutor(args.jobs) as pool:
        for part in args.only or PARTS:
            rows = [PARTS[part](pool, ruleset, args.battles) for ruleset in rulesets]
            for key in rows[0]:
                print(f"| {key} |", " | ".join(row[key] for row in rows), "|", flush=True)


if __name__ == "__main__":
    main()
