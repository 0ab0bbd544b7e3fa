"""Play a long mix of audited battles: every game and captain, on generated and bundled scenarios.

    python benchmarks/long_run.py rows.jsonl --battles 30000 --jobs 2

Battles go in numbered batches, and each batch adds a line to the file. The same command goes on
from there, and fights again any batch that had an error. It exits 1 if one has. It needs the
``test`` extra.
"""

from __future__ import annotations

import argparse
import json
import random
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import hypothesis

import navalwar
from navalwar.captains import CAPTAINS, SearchCaptain, play_on
from navalwar.scenario import Scenario
from navalwar.testing import invariants, strategies

BATCH = 100
# How often each is drawn, against 1 for the rest. Random play is the cheapest, and reaches the
# oddest positions.
SHARES = {"random": 50.0, "doctrine": 4.0, "search": 0.4}
PLAYERS = {**CAPTAINS, "search": SearchCaptain(simulations=4)}

Row = dict[str, Any]


@cache
def bundled() -> dict[str, Scenario]:
    return {name: navalwar.load_scenario(name) for name in navalwar.scenarios()}


def scenarios(batch: int, count: int) -> list[tuple[str, Scenario]]:
    """Return a batch's scenarios. One batch in thirty is of bundled ones, mostly the smaller."""
    if batch % 30 == 9:
        weights = [max(len(one.ships), 10) ** -2 for one in bundled().values()]
        return random.Random(batch).choices(list(bundled().items()), weights, k=count)
    name, strategy = (
        ("generated mission", strategies.missions())
        if batch % 2
        else ("generated battle", strategies.scenarios(most_ships=3))
    )
    drawn: list[Scenario] = []

    @hypothesis.seed(batch)
    @hypothesis.settings(
        max_examples=2 * count,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def draw(scenario: Scenario) -> None:
        drawn.append(scenario)

    draw()
    return [(name, scenario) for scenario in drawn[-count:]]  # the first are the simplest


def audited(battle: navalwar.Battle, captains: dict[str, str]) -> None:
    """Play a battle, and check its state at the start of each turn, and its events at the end."""
    turn = 0

    def audit(battle: navalwar.Battle) -> None:
        nonlocal turn
        if battle.turn > turn or battle.outcome:
            turn = battle.turn
            invariants.check_audit(battle)
            invariants.check_ships(battle)

    audit(play_on(battle, {side: PLAYERS[name] for side, name in captains.items()}, until=audit))
    invariants.check_events(battle)


def fight(batch: int) -> Row:
    chance, games = random.Random(batch), list(navalwar.rulesets())
    counts, errors = Counter[str](), []
    for place, (name, scenario) in enumerate(scenarios(batch, BATCH // len(games))):
        for game in games:
            seed = batch * BATCH + place
            try:
                battle = navalwar.Battle(scenario, game, seed)
            except navalwar.ScenarioError:
                counts["refused, as the game cannot set it up"] += 1
                continue
            drawn = chance.choices(list(PLAYERS), [SHARES.get(one, 1) for one in PLAYERS], k=2)
            try:
                audited(battle, dict(zip(battle.state.sides, drawn, strict=True)))
            except Exception:
                told = f"{name}, {game}, seed {seed}, {drawn}: {traceback.format_exc(limit=-4)}"
                errors.append({"error": told, "scenario": scenario.to_dict()})
            counts.update(["battles", f"game {game}", f"scenario {name}"])
            counts.update(f"captain {one}" for one in drawn)
    return {"batch": batch, "counts": counts, "errors": errors}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--battles", type=int, default=30_000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    with args.file.open("a+", encoding="utf-8") as file, ProcessPoolExecutor(args.jobs) as pool:
        file.seek(0)
        rows = {row["batch"]: row for row in map(json.loads, file)}
        due = [n for n in range(-(-args.battles // BATCH)) if rows.get(n, {}).get("errors", True)]
        for row in pool.map(fight, due):
            rows[row["batch"]] = row
            print(json.dumps(row), file=file, flush=True)
    total = sum((Counter(row["counts"]) for row in rows.values()), Counter[str]())
    errors = [one["error"] for row in rows.values() for one in row["errors"]]
    print(*(f"{name}: {count:,}" for name, count in sorted(total.items())), sep="\n")
    print(f"{len(errors)} errors", *errors[:10], sep="\n")
    return 1 if errors else 0


if __name__ == "__main__":
    raise SystemExit(main())
