"""Play many battles, audit them, and count what happens.

    python benchmarks/soak.py lissa-1866 --scenario galley-skirmish --battles 200
    python benchmarks/soak.py --captain random --captain doctrine --out rows.jsonl

It exits 1 if any battle raised an error or broke an invariant.
"""

from __future__ import annotations

import argparse
import itertools
import json
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import Any

import navalwar
from navalwar.captains import play_on

Row = dict[str, Any]
load = cache(navalwar.load_scenario)


def fight(ruleset: str, scenario: str, captain: str, seed: int) -> Row:
    """Play one battle, auditing it at the start of each turn and at the end."""
    row: Row = {"ruleset": ruleset, "scenario": scenario, "captain": captain, "seed": seed}
    started, names = time.process_time(), captain.split("/")
    try:
        battle = navalwar.Battle(load(scenario), ruleset, seed)
        sides = [side.name for side in battle.scenario.sides]
        captains = dict(zip(sides, itertools.cycle(names)))
        audited = 0

        def audit(battle: navalwar.Battle) -> None:
            nonlocal audited
            if battle.turn > audited:
                battle.state.audit()
                audited = battle.turn

        outcome = play_on(battle, captains, until=audit).outcome
        battle.state.audit()
    except Exception:
        return row | {"result": "error", "error": traceback.format_exc(limit=-4)}
    assert outcome
    return row | {
        "result": "timeout" if outcome.timed_out else outcome.winner or "draw",
        "turns": outcome.turn,
        "seconds": time.process_time() - started,
        "rules": Counter(f"{event.rule} {event.kind}" for event in battle.events),
        "losses": Counter(f"{s.status} by {s.cause}" for s in battle.ships if s.status != "afloat"),
    }


def summarise(rows: list[Row], show_rules: bool) -> None:
    first, played = rows[0], [row for row in rows if "error" not in row]
    results = dict(Counter(row["result"] for row in rows).most_common())
    print(f"{first['ruleset']}, {first['scenario']}, {first['captain']}: {results}", end="")
    if played:
        turns, seconds = (sum(row[k] for row in played) / len(played) for k in ("turns", "seconds"))
        print(f", {turns:.1f} turns, {seconds:.2f} s each", end="")
    print(flush=True)
    for key in ("losses", "rules") if show_rules else ():
        total = sum((Counter(row[key]) for row in played), Counter[str]())
        print(f"  {key}:", ", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    for row in [row for row in rows if "error" in row][:2]:
        print(f"  seed {row['seed']}: {row['error']}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", help="default: all")
    parser.add_argument("--scenario", action="append", help="default: galley-skirmish and its own")
    parser.add_argument("--captain", action="append", help="a name, or FIRST/SECOND for two sides")
    parser.add_argument("--battles", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="of the first battle")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--rules", action="store_true", help="count losses and rules that fired")
    parser.add_argument("--out", type=argparse.FileType("a"), help="append a JSON row per battle")
    args = parser.parse_args()
    errors, seeds = 0, range(args.seed, args.seed + args.battles)
    with ProcessPoolExecutor(args.jobs) as pool:
        for ruleset in args.rulesets or navalwar.rulesets():
            folder = navalwar.rulesets()[ruleset].scenarios
            own = sorted(path.stem for path in folder.glob("*.toml")) if folder else []
            scenarios = args.scenario or ["galley-skirmish", *own]
            for batch in itertools.product([ruleset], scenarios, args.captain or ["doctrine"]):
                rows = list(pool.map(fight, *map(itertools.repeat, batch), seeds))
                summarise(rows, args.rules)
                errors += sum("error" in row for row in rows)
                if args.out:
                    print(*map(json.dumps, rows), sep="\n", file=args.out, flush=True)
    return 1 if errors else 0


if __name__ == "__main__":
    raise SystemExit(main())
