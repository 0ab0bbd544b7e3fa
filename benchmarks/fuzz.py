"""Give damaged input to each reader and to the server, and list what is not refused properly.

A reader may raise only a ``NavalwarError``, and the server may not answer 500 or 504. Each input
has ten seconds of processor time, and each process 2 GB. It needs Linux or macOS.

    python benchmarks/fuzz.py                         # all five, for a few minutes
    python benchmarks/fuzz.py records --inputs 5000 --first 1000
    python benchmarks/fuzz.py records --inputs 1 --first 1234 --trace
"""

from __future__ import annotations

import argparse
import gzip
import json
import math
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

import tomli
from fuzz_requests import requests
from mutations import LONG_TEXTS, NUMBERS, TEXTS, damaged, mutated

import navalwar
from navalwar import Battle, NavalwarError
from navalwar.display.replay import replay_html
from navalwar.engine.record import Record, read_document, write_document
from navalwar.scenario import Scenario, bundled, chart_coast
from navalwar.scenario.reader import read_scenario
from navalwar.wind import read_polar

#: Makes one input and tries it. It adds to the list what it did, and raises if that is refused.
Trial = Callable[[Random, list[str]], None]

SECONDS, BYTES = 10, 2 * 10**9
STORED = Path(__file__).parents[1] / "tests/formats/1/battles"
SCENARIOS = ("galley-skirmish", "breakout", "shannon-and-chesapeake", "celidonia", "mirror-match")
SPARE_KEYS: dict[str, Any] = {
    **{"length": 1000, "beam": 0.1, "tonnes": 0.1, "cruise": 0, "top": 0, "sail": 100},
    **{"rowers": 0, "sailors": 0, "soldiers": 0, "side_guns": 1000, "bow_guns": 0, "armour": 2000},
    **{"propulsion": "fixed", "count": 3, "name": "Twin", "team": "Twin", "flagship": True},
    **{"formation": "wedge", "front": 1, "at": [0, 0], "crew": "elite", "arrives": "contact"},
    "orders": [{"do": "steer", "to": [1, 1], "until": {"enemy_within": 1}}],
    "objectives": [{"do": "survive", "until": {"turn": 1}}],
    "terrain": [{"kind": "shoal", "outline": [[0, 0], [9000, 0], [0, 9000]]}],
    "script": [{"turn": 1, "from": "N", "knots": 200}],
    "current": {"from": 0, "knots": 200},
    "rules": {"lissa-1866": {"boxes": 1}},
}
POLARS = (
    "TWA\\TWS;6;8;10\n52;4,5;5,4;6\n90;5;6;7\n150;3.5;4.5;5.5\nBeat angle;44;42;40\nBeat VMG;3;4;4",
    "# A sloop\ntwa/tws\t6\t12\n0\t0\t0\n45\t4\t0\n47\t0\t6\n180\t3\t5 kn\n",
    "TWA,0,20\n60,0,7\n300,0,7\n",
)


class Overran(BaseException):
    """An input has had its time. No ``except Exception`` may hide that."""


@contextmanager
def scenarios(folder: Path) -> Iterator[Trial]:
    texts = [bundled()[name].read_bytes() for name in SCENARIOS]
    games = list(navalwar.plugins.rulesets())

    def trial(dice: Random, told: list[str]) -> None:
        text = dice.choice(texts)
        if dice.random() < 0.25:
            (file := folder / "fuzzed.toml").write_bytes(damaged(dice, text))
            scenario = read_scenario(file)
        else:
            data, change = mutated(dice, tomli.loads(text.decode()), SPARE_KEYS)
            told.append(change)
            scenario = Scenario.from_dict(data)
        assert Scenario.from_dict(json.loads(json.dumps(scenario.to_dict()))) == scenario
        for game in games:
            with suppress(NavalwarError):
                assert Battle(scenario, game).ships

    yield trial


def saved_battles(folder: Path) -> list[Path]:
    """Save a battle of each game, some orders in. The first is played to its end.

    Two records of the first release follow, in which tables are overridden.
    """
    files = []
    for number, game in enumerate(navalwar.plugins.rulesets()):
        options = {"turn_limit": 1} if number == 0 else {}
        battle, dice = Battle("galley-skirmish", game, options=options), Random(0)
        for _ in range(200 if options else 12):
            if not battle.outcome:
                battle.apply(dice.choice(battle.decision.orders))
        battle.save(file := folder / f"{game}.json")
        files.append(file)
    for stored in sorted(STORED.glob("*.overridden.json.gz"))[::4]:
        (file := folder / stored.stem).write_bytes(gzip.decompress(stored.read_bytes()))
        files.append(file)
    return files


@contextmanager
def records(folder: Path) -> Iterator[Trial]:
    files, file = saved_battles(folder), folder / "fuzzed.json"
    bodies = [read_document(one) for one in files]

    def trial(dice: Random, told: list[str]) -> None:
        if dice.random() < 0.1:
            file.write_bytes(damaged(dice, dice.choice(files).read_bytes()))
        else:  # with a new checksum, or nothing would get past that
            body, change = mutated(dice, dice.choice(bodies))
            told.append(change)
            write_document(file, body)
        record = Record.load(file)
        assert record.ships
        assert "".join(map(str, [*record.events, record.outcome])).encode()
        if dice.random() < 0.3:
            replay_html(record).encode()
        battle = Battle.load(file)
        assert battle.ships
        assert battle.outcome or battle.decision.orders

    yield trial


def coast() -> dict[str, Any]:
    """Return an island with a lake, two islets and a lighthouse, about 38 N, 21 E."""

    def ring(x: float, y: float, radius: float, points: int) -> list[list[float]]:
        turns = [2 * math.pi * n / points for n in (*range(points), 0)]
        return [[x + radius * math.cos(a), y + radius * math.sin(a)] for a in turns]

    island = {"type": "Polygon", "coordinates": [ring(21, 38, 0.02, 9), ring(21, 38, 0.005, 4)]}
    islets = [[ring(21.03, 38, 0.009, 5)], [ring(20.96, 38.02, 0.01, 3)]]
    parts = [{"type": "MultiPolygon", "coordinates": islets}, {"type": "Point", "coordinates": []}]
    shapes = (island, {"type": "GeometryCollection", "geometries": parts}, None)
    features = [{"type": "Feature", "properties": {}, "geometry": shape} for shape in shapes]
    return {"type": "FeatureCollection", "features": features}


@contextmanager
def charts(folder: Path) -> Iterator[Trial]:
    from navalwar.reading import structure
    from navalwar.scenario.building import _sea
    from navalwar.scenario.entries import SeaEntry

    def trial(dice: Random, told: list[str]) -> None:
        window = [38, 21, 8000, 6000]
        if dice.random() < 0.3:
            at = dice.randrange(4)
            far = (85, -85, 180, 100, 100.55, 3999.9, 10**6, math.nan, 10**400)
            window[at] = dice.choice((*far, window[at] + dice.uniform(-0.05, 0.05)))
        if dice.random() < 0.25:
            text = damaged(dice, json.dumps(coast()).encode()).decode(errors="replace")
        else:
            data, change = mutated(dice, coast())
            told.append(f"{change}; window {window!a:.60}")
            text = json.dumps(data)
        chart = chart_coast(text, (window[0], window[1]), *window[2:], water=dice.random() < 0.3)
        try:
            _sea(structure(tomli.loads(chart.to_toml())["sea"], SeaEntry, "chart"), "chart")
        except NavalwarError as error:
            raise AssertionError(f"no scenario takes the chart: {error}") from error

    yield trial


@contextmanager
def polars(folder: Path) -> Iterator[Trial]:
    cells = [*map(str, NUMBERS), *TEXTS, *LONG_TEXTS, "5e-324", "-0", "149", "run vmg", "-", '"']

    def trial(dice: Random, told: list[str]) -> None:
        text = dice.choice(POLARS)
        if dice.random() < 0.5:
            content = damaged(dice, text.encode())
        else:
            mark = next(mark for mark in "\t;," if mark in text)
            rows = [line.split(mark) for line in text.splitlines()]
            row = dice.choice(rows)
            row[dice.randrange(len(row))] = cell = dice.choice(cells)
            told.append(f"{cell!a:.40}")
            content = "\n".join(map(mark.join, rows)).encode(errors="surrogatepass")
        (file := folder / "fuzzed.pol").write_bytes(content)
        polar = read_polar(file)
        assert all(0 <= polar.speed(a, knots) < 1e4 for a in (0, 50, 180) for knots in (0, 7, 99))

    yield trial


def server(folder: Path) -> AbstractContextManager[Trial]:
    return requests(folder, [read_document(one) for one in saved_battles(folder)], coast())


#: Each target, and the inputs that it gets by default.
TARGETS: dict[str, tuple[Callable[[Path], AbstractContextManager[Trial]], int]] = {
    "scenarios": (scenarios, 2000),
    "records": (records, 2000),
    "charts": (charts, 2000),
    "polars": (polars, 10_000),
    "server": (server, 2000),
}


def _overran(*_: object) -> None:
    raise Overran(f"over {SECONDS} seconds")


def run(name: str, seeds: range, trace: bool) -> int:
    """Try one input for each seed, print the first of each kind of fault, and count them all."""
    counts, kinds, start = Counter[str](), set[object](), time.monotonic()
    with tempfile.TemporaryDirectory() as folder, TARGETS[name][0](Path(folder)) as trial:
        for seed in seeds:
            told: list[str] = []
            signal.setitimer(signal.ITIMER_PROF, SECONDS)
            try:
                trial(Random(f"{name} {seed}"), told)
                counts["taken"] += 1
            except (Exception, Overran) as error:
                signal.setitimer(signal.ITIMER_PROF, 0)
                if isinstance(error, NavalwarError) and not isinstance(
                    error.__cause__, MemoryError
                ):
                    counts["refused"] += 1
                    continue
                counts["faults"] += 1
                frames = traceback.extract_tb(error.__traceback__)
                last = [one for one in frames if "site-packages" not in one.filename][-1]
                where = f"{Path(last.filename).name}:{last.lineno}"
                if name == "server" or (type(error), where) not in kinds:
                    kinds.add((type(error), where))
                    print(f"{name} {seed}: {error!a:.160} at {where}, from {'; '.join(told)}")
                if trace:
                    traceback.print_exception(error)
        signal.setitimer(signal.ITIMER_PROF, 0)
    tally = ", ".join(f"{counts[word]:,} {word}" for word in ("taken", "refused", "faults"))
    print(f"{name}: {len(seeds):,} inputs in {time.monotonic() - start:.0f} s: {tally}")
    return counts["faults"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("targets", nargs="*", help=f"Any of: {', '.join(TARGETS)}.")
    parser.add_argument("--inputs", type=int, help="How many for each target.")
    parser.add_argument("--first", type=int, default=0, help="The seed of the first input.")
    parser.add_argument("--trace", action="store_true", help="Print each fault's traceback.")
    asked = parser.parse_args()
    if strangers := set(asked.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(strangers))}")
    with suppress(ValueError):  # macOS sets no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    signal.signal(signal.SIGPROF, _overran)
    warnings.simplefilter("ignore", RuntimeWarning)
    faults = 0
    for name in asked.targets or TARGETS:
        seeds = range(asked.first, asked.first + (asked.inputs or TARGETS[name][1]))
        faults += run(name, seeds, asked.trace)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
