"""Measure speed and memory, in plies of python-chess, and print the manual's tables.

    nox -s bench
    python benchmarks/speed.py lissa-1866 --skip lepanto --skip workers

A ply is: list the legal moves, choose one at random, push it. It is timed again beside each
measurement, so that a ratio holds even if the machine's speed drifts. Lepanto needs Linux.
"""

from __future__ import annotations

import argparse
import copy
import platform
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import chess

import navalwar
from navalwar.captains import play_on
from navalwar.scenario import Scenario

SKIRMISH = navalwar.load_scenario("galley-skirmish")
TURNS = 6  # of the battles whose memory is traced


def ply_seconds() -> float:
    chance, plies, start = random.Random(0), 0, time.process_time()
    for _ in range(30):
        board = chess.Board()
        while board.ply() < 200 and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        plies += board.ply()
    return (time.process_time() - start) / plies


def in_plies(measure: Callable[[], float]) -> float:
    before, seconds = ply_seconds(), measure()
    return seconds / statistics.mean([before, ply_seconds()])


def random_play(battle: navalwar.Battle) -> int:
    chance, decisions = random.Random(battle.seed), 0
    while battle.outcome is None:
        battle.apply(chance.choice(battle.decision.orders))
        decisions += 1
    return decisions


def decision_seconds(scenario: Scenario, ruleset: str, battles: int) -> float:
    ready = [navalwar.Battle(scenario, ruleset, seed) for seed in range(battles)]
    start = time.process_time()
    decisions = sum(random_play(battle) for battle in ready)
    return (time.process_time() - start) / decisions


def battle_seconds(scenario: Scenario, ruleset: str, battles: int) -> float:
    start = time.process_time()
    for seed in range(battles):
        navalwar.play(scenario, ruleset, seed)
    return (time.process_time() - start) / battles


def copy_seconds(ruleset: str, *, wake: bool) -> float:
    """Time a copy at each decision of the middle turn, with or without readying it for an order."""
    middle = (navalwar.play(SKIRMISH, ruleset).turn + 1) // 2
    battle = play_on(navalwar.Battle(SKIRMISH, ruleset), until=lambda b: b.turn >= middle)
    times = []

    def measure(battle: navalwar.Battle) -> bool:
        start = time.perf_counter()
        for _ in range(20):
            twin = battle.copy()
            if wake:
                twin._live_runner()
        times.append((time.perf_counter() - start) / 20)
        return battle.turn > middle

    play_on(battle, until=measure)
    return statistics.mean(times)


def tenfold() -> Scenario:
    """Return ten skirmishes, two by five, on ten times the sea."""
    data, one = SKIRMISH.to_dict(), SKIRMISH.sea
    shifts = [(one.width * (n % 2), one.height * (n // 2)) for n in range(10)]
    data["sea"] = {
        "width": 2 * one.width,
        "height": 5 * one.height,
        "terrain": [
            {"kind": part.kind, "outline": [[x + east, y + north] for x, y in part.outline]}
            for east, north in shifts
            for part in one.terrain
        ],
    }
    for side in data["sides"]:
        (squadron,), side["squadrons"] = side["squadrons"], []
        for n, (east, north) in enumerate(shifts):
            again = copy.deepcopy(squadron)
            again["at"] = [again["at"][0] + east, again["at"][1] + north]
            for named in (again, *(ship for ship in again["ships"] if "name" in ship)):
                named["name"] += f" {n}"
            side["squadrons"].append(again)
    return Scenario.from_dict(data)


def turn_seconds(scenario: Scenario, ruleset: str, battles: int) -> float:
    start = time.process_time()
    turns = sum(navalwar.play(scenario, ruleset, seed).turn for seed in range(battles))
    return (time.process_time() - start) / turns


def peak_bytes(scenario: Scenario, ruleset: str) -> int:
    tracemalloc.start()
    play_on(navalwar.Battle(scenario, ruleset), until=lambda battle: battle.turn > TURNS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def lepanto(ruleset: str) -> tuple[float, float]:
    """Return the plies and the megabytes of one battle. It must have a process to itself."""
    plies = in_plies(lambda: battle_seconds(navalwar.load_scenario("lepanto"), ruleset, 1))
    # getrusage would give the parent's peak, if that is higher.
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return plies, int(kilobytes) / 1024


def measure(ruleset: str, skip: list[str]) -> dict[str, str]:
    navalwar.play(SKIRMISH, ruleset)  # so that no import is timed
    decision = in_plies(lambda: decision_seconds(SKIRMISH, ruleset, 10))
    battle = in_plies(lambda: battle_seconds(SKIRMISH, ruleset, 10))
    copied = in_plies(lambda: copy_seconds(ruleset, wake=False))
    readied = in_plies(lambda: copy_seconds(ruleset, wake=True))
    row = {
        "Random decision, plies (3)": f"{decision:.1f}",
        "Doctrine battle, plies (3,000)": f"{battle:,.0f}",
        "Copy, plies (2)": f"{copied:.2f}",
        "Copy made ready for an order, plies (3)": f"{readied:.1f}",
    }
    if "tenfold" not in skip:
        big = tenfold()
        turn = turn_seconds(big, ruleset, 1) / turn_seconds(SKIRMISH, ruleset, 6)
        row["Tenfold fleet: a doctrine turn (12x)"] = f"{turn:.1f}x"
        row["Tenfold fleet: memory (12x)"] = (
            f"{peak_bytes(big, ruleset) / peak_bytes(SKIRMISH, ruleset):.1f}x"
        )
    if "lepanto" not in skip:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            plies, megabytes = pool.submit(lepanto, ruleset).result()
        row["Lepanto, plies (200,000)"] = f"{plies:,.0f}"
        row["Lepanto, MB (150)"] = f"{megabytes:.0f}"
    if "workers" not in skip:
        battles = round(24 / battle_seconds(SKIRMISH, ruleset, 4))
        command = ["-m", "navalwar", "compare", "--rules", ruleset, "--battles", str(battles)]
        one, two = (wall_seconds(*command, "--jobs", jobs) for jobs in "12")
        row["Two workers against one (1.7x)"] = f"{one / two:.2f}x"
        row["The same for python-chess"] = f"{chess_wall_seconds(1) / chess_wall_seconds(2):.2f}x"
    return row


def chess_wall_seconds(workers: int) -> float:
    """Share out a fixed amount of chess, to show how much a second core can give here."""
    start = time.perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        for _ in range(20):
            pool.submit(ply_seconds)
    return time.perf_counter() - start


def wall_seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", help="default: all")
    parser.add_argument(
        "--skip", action="append", default=[], choices=["tenfold", "lepanto", "workers"]
    )
    args = parser.parse_args()
    rows = {name: measure(name, args.skip) for name in args.rulesets or navalwar.rulesets()}
    print("| Measure (target) |", " | ".join(rows), "|")
    print("|---|" + "--:|" * len(rows))
    for key in next(iter(rows.values())):
        print(f"| {key} |", " | ".join(row[key] for row in rows.values()), "|")
    helps = min(wall_seconds("-m", "navalwar", "--help") for _ in range(5))
    imports = min(wall_seconds("-c", "import shapely, networkx") for _ in range(5))
    print(f"\nnavalwar --help: {helps / imports:.2f}x importing shapely and networkx (1.5x).")
    print(f"A ply: {ply_seconds() * 1e6:.0f} µs, on Python {platform.python_version()}.")


if __name__ == "__main__":
    main()
