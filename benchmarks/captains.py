"""Measure how well the captains play, and print the manual's table.

    python benchmarks/captains.py
    python benchmarks/captains.py lissa-1866 --only search --battles 20

Every match is fought from each side in turn. The untuned scenarios must be kept out of all tuning.
"""

from __future__ import annotations

import argparse
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial

from exploiters import EXPLOITERS
from yardstick import Yardstick

import navalwar
from navalwar.captains import Captain, play_on
from navalwar.engine.events import FIGHTING
from navalwar.scenario import Scenario

SIDES = ("Red", "Blue")
TRIALS = 10_000
TUNED = ("galley-skirmish", "mirror-match")
UNTUNED = ("mylae", "gravelines", "knights-and-corsairs")  # with land, of sail, and uneven
SMALL_TYPES = (
    ("galley", "galliot", "lanterna", "galleass"),
    ("trireme", "quinquereme", "liburnian"),
    ("galleon", "frigate", "brig"),
    ("screw-frigate", "screw-ship-of-the-line", "turret-ram"),
)

FOUR_A_SIDE = "four a side"  # for search, whose battles cost some thirty times as much


@cache
def load(name: str) -> Scenario:
    if name != FOUR_A_SIDE:
        return navalwar.load_scenario(name)
    data = navalwar.load_scenario("mirror-match").to_dict()
    for side in data["sides"]:
        port, _, starboard = side["squadrons"][0]["ships"]
        port["count"], starboard["count"] = 2, 1
    return Scenario.from_dict(data)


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


def result(battle: navalwar.Battle, side: str) -> str:
    outcome = battle.outcome
    assert outcome
    if outcome.timed_out or outcome.winner is None:
        return "undecided"
    return "won" if outcome.winner == side else "lost"


def match(
    ruleset: str, names: Sequence[str], ours: Captain | str, theirs: Captain | str, number: int
) -> str:
    """Fight one battle of a series, which takes the sides and then the scenarios in turn."""
    scenario = load(names[number // 2 % len(names)])
    side, other = scenario.sides[number % 2].name, scenario.sides[1 - number % 2].name
    return result(navalwar.play(scenario, ruleset, number // 2, {side: ours, other: theirs}), side)


def decided(pool: Executor, battles: int, *series: object) -> tuple[str, str]:
    """Return the wins of all decided battles, and those on each side of each scenario."""
    got = list(pool.map(partial(match, *series), range(battles), chunksize=2))
    every = 2 * len(series[1])  # type: ignore[arg-type]

    def score(results: list[str]) -> str:
        return f"{results.count('won')} of {len(results) - results.count('undecided')}"

    return score(got), ", ".join(score(got[seat::every]) for seat in range(every))


def against_random(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    got = list(pool.map(partial(match, ruleset, TUNED[1:], "doctrine", "random"), range(battles)))
    return {"Doctrine beats random": f"{got.count('won')} of {battles}"}


def yardstick(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    won, by_side = decided(pool, battles, ruleset, TUNED, "doctrine", Yardstick())
    return {"Doctrine beats the yardstick, of decided": won, f"By side, in {TUNED}": by_side}


def untuned(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    won, by_side = decided(pool, battles, ruleset, UNTUNED, "doctrine", Yardstick())
    return {"The same, on untuned scenarios": won, f"By side, in {UNTUNED}": by_side}


def search(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    won, _ = decided(pool, battles, ruleset, [FOUR_A_SIDE], "search", "doctrine")
    return {"Search beats doctrine, of decided": won}


def among_equals(ruleset: str, seed: int) -> tuple[list[str], float]:
    """Return each side's result in a doctrine skirmish, and the share of ships that fought."""
    battle = navalwar.play(load(TUNED[0]), ruleset, seed)
    fought = {name for e in battle.events if e.kind in FIGHTING for name in (e.piece, e.target)}
    share = sum(ship.piece in fought for ship in battle.ships) / len(battle.ships)
    return [result(battle, side.name) for side in battle.scenario.sides], share


def exploited(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    """Screen the simple captains on each side in two rounds, and give the best a fresh trial."""
    results, shares = zip(*pool.map(partial(among_equals, ruleset), range(battles)), strict=True)
    row = {"Ships that attack or are attacked": f"{sum(shares) / battles:.0%}"}

    def wins(captain: Captain, seat: int, seeds: range) -> int:
        play = partial(match, ruleset, TUNED[:1], captain, "doctrine")
        return list(pool.map(play, [2 * seed + seat for seed in seeds])).count("won")

    for seat, side in enumerate(load(TUNED[0]).sides):
        left, start = dict.fromkeys(EXPLOITERS, 0), 0
        for count, kept in ((battles // 20, 4), (battles // 10, 1)):
            for name in left:
                left[name] += wins(EXPLOITERS[name], seat, range(start, start + count))
            start += count
            row[f"{side.name}: exploiters' wins, of {start}"] = str(left)
            left = dict(Counter(left).most_common(kept))
        (best,), trial = left, range(battles, battles + battles // 2)
        own = [each[seat] for each in results].count("won")
        row[f"{side.name}: doctrine wins, of {battles}"] = str(own)
        row[f"{side.name}: the best again, of {len(trial)}"] = (
            f"{wins(EXPLOITERS[best], seat, trial)} ({best})"
        )
    return row


def seconds(ruleset: str, seed: int) -> tuple[float, float]:
    def timed(captain: Captain | str) -> float:
        start = time.process_time()
        navalwar.play(load(TUNED[0]), ruleset, seed, captain)
        return time.process_time() - start

    return timed("doctrine"), timed(Yardstick())


def speed(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    ours, his = map(
        sum, zip(*pool.map(partial(seconds, ruleset), range(battles // 10)), strict=True)
    )
    return {"A battle's time, against one between yardsticks": f"{ours / his:.2f}"}


def in_mirror(ruleset: str, how: str, seed: int) -> str:
    side, options = SIDES[seed // 2 % 2] if how else "Red", {"first": SIDES[seed % 2]}
    return result(navalwar.play(mirror(side, how), ruleset, seed, options=options), side)


def doubled(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    row = {}
    for how in ("in one line", "with a reserve"):
        got = list(pool.map(partial(in_mirror, ruleset, how), range(battles // 2)))
        row[f"Twice the fleet wins, {how}"] = f"{got.count('won')} of {len(got)}"
    return row


def fairness(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    from scipy.stats import binomtest

    got = Counter(pool.map(partial(in_mirror, ruleset, ""), range(battles)))
    red, blue = got["won"], got["lost"]
    return {"Red wins : Blue wins": f"{red} : {blue}, p = {binomtest(red, red + blue).pvalue:.2f}"}


def small_battle(seed: int) -> Scenario:
    """Return one to four warships a side, of one period, perhaps with an island or a shoal."""
    draw = random.Random(seed)
    types = draw.choice(SMALL_TYPES)
    while True:
        width, height = draw.uniform(1200, 3000), draw.uniform(1200, 3000)
        x, y, size = width * draw.uniform(0.3, 0.7), height * draw.uniform(0.3, 0.7), height / 8
        corners = [(-1, -0.3), (-0.2, 1), (0.7, 0.6), (0.4, -1)]
        outline = [[x + size * east, y + size * north] for east, north in corners]
        kind = draw.choice(("land", "shoal", None))
        squadrons = [
            {
                "at": [width * draw.uniform(0.2, 0.8), height * draw.uniform(0.2, 0.8)],
                "heading": draw.randrange(360),
                "formation": draw.choice(("line-abreast", "line-ahead")),
                "ships": [{"type": draw.choice(types), "count": draw.randint(1, 4)}],
            }
            for _ in SIDES
        ]
        terrain = [{"kind": kind, "outline": outline}] if kind else []
        data = {
            "title": f"Small battle {seed}",
            "sea": {"width": width, "height": height, "terrain": terrain},
            "wind": {"from": draw.randrange(360), "knots": draw.randint(5, 20)},
            "sides": [{"name": n, "squadrons": [q]} for n, q in zip(SIDES, squadrons, strict=True)],
        }
        try:
            return Scenario.from_dict(data)
        except navalwar.ScenarioError:
            continue  # a ship on land, or on another


def times_out(ruleset: str, seed: int) -> bool | None:
    try:
        outcome = navalwar.play(small_battle(seed), ruleset, seed).outcome
    except navalwar.ScenarioError:
        return None  # the game's bases or counters do not fit
    return bool(outcome and outcome.timed_out)


def timeouts(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    got = list(pool.map(partial(times_out, ruleset), range(battles), chunksize=4))
    return {
        "Generated small battles that time out": f"{got.count(True)} of {battles - got.count(None)}"
    }


def fouling(pool: Executor, ruleset: str, battles: int) -> dict[str, str]:
    counts = list(pool.map(partial(collisions, ruleset), range(battles // 10)))
    return {"Collisions before contact in `lissa`": f"{sum(counts)} in {len(counts)} battles"}


def collisions(ruleset: str, seed: int) -> int:
    battle, read = navalwar.Battle(load("lissa"), ruleset, seed), 0

    def in_contact(battle: navalwar.Battle) -> bool:
        nonlocal read
        fresh, read = battle.events[read:], len(battle.events)
        return any(event.kind in FIGHTING for event in fresh)

    play_on(battle, until=in_contact)
    sides = {piece.name: piece.side for piece in battle.pieces}
    bumps = [e for e in battle.events if e.kind == "collision" and e.piece and e.target]
    return sum(sides[e.piece or ""] == sides[e.target or ""] for e in bumps)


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
    "yardstick": yardstick,
    "untuned": untuned,
    "exploit": exploited,
    "speed": speed,
    "double": doubled,
    "fair": fairness,
    "timeouts": timeouts,
    "fouling": fouling,
    "search": search,
    "odds": odds,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", help="default: all")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--battles", type=int, default=200, help="for each game and figure")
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
