"""Fight the studies that the manual quotes, and write them into it.

    python benchmarks/findings.py page --keep kept        # docs/findings.md
    python benchmarks/findings.py galleass --keep kept    # the table in docs/guides/comparing.md

Each takes some twenty minutes on two cores. After a kill, the same command goes on from the battles
in ``--keep``, so long as no code has changed.
"""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import navalwar
from navalwar.files import write_whole
from navalwar.study import Balance, Comparison, provenance
from navalwar.study.words import percent
from navalwar.study.workers import Processes

DOCS = Path(__file__).parent.parent / "docs"
# The larger scenarios cost too much to explain under five games.
STUDIES: dict[str, dict[str, Any]] = {
    "galley-skirmish": {"battles": 14, "explain": True},
    "lepanto-north": {"battles": 10},
    "lissa": {"battles": 20},
}
GALLEASS_BATTLES = 10
# Sentences that the page leaves out, since they tell of no effect.
CHANCE = re.compile(r" (Over|Between) [^.]*could be chance\.| Tried one at a time[^.]*\.")
GALLEYS, NO_GALLEASS = "ships.Holy League.galley", {"ships.Holy League.galleass": 0}


def study(scenario: str, given: argparse.Namespace, **asked: Any) -> Comparison:
    def progress(done: int, planned: int) -> None:
        if done % 50 == 0:
            print(f"{scenario}: {done:,} of {planned:,}", file=sys.stderr, flush=True)

    asked |= {"executor": Processes(given.jobs), "keep": given.keep, "progress": progress}
    comparison = navalwar.compare(scenario, **asked)
    if comparison.partial:
        sys.exit(f"Nothing was written, because {comparison.stopped}.")
    return comparison


def table(*rows: list[str]) -> str:
    return "\n".join(
        f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    )


def section(comparison: Comparison) -> Iterator[str]:
    """Yield a scenario's table, its history and its findings."""
    one, other = (side.name for side in comparison.scenario.sides)
    spreads = ["Over plans", "Over guesses"] if comparison.explanations else []
    rows = [["Game", f"{one} won", f"{other} won", *spreads, "Ships lost", "Engaged"]]
    for result in comparison.results:
        wins = {side: won / max(1, len(result.finished)) for side, won in result.wins.items()}
        ranges = []
        if found := comparison.explanations.get(result.ruleset):
            wins = {side: won / found.baseline for side, won in found.wins.items()}
            ranges = [
                f"{percent(s.low)} to {percent(s.high)}" for s in (found.plans, found.guesses)
            ]
        lost = " and ".join(f"{ships:.1f}" for ships in result.total_losses.values())
        engaged = " and ".join(map(percent, result.engaged.values()))
        rows.append([result.ruleset, *map(percent, wins.values()), *ranges, lost, engaged])
    yield f"## {comparison.scenario.title}"
    yield f"`{re.sub(r' --rules [^ ]+', '', comparison.command)}`"
    yield table(*rows)
    findings = comparison.to_dict()["findings"]
    told = [finding["text"].partition(" One battle")[0] for finding in findings["history"]][:1]
    yield "".join(told) or "This battle is made up, so there is no history to set beside it."
    if comparison.explanations:
        paragraphs = CHANCE.sub("", comparison.summary).split("\n\n")
        yield "\n".join(f"- {paragraph}" for paragraph in paragraphs)
    yield from (finding["text"] for topic in ("left_out", "faults") for finding in findings[topic])


def page(given: argparse.Namespace) -> None:
    blocks = [
        "# What the five games say",
        f"`python benchmarks/findings.py page` made this with navalwar {provenance.version()}. "
        "Each range is of the first side's wins, and each pair of figures gives that side first. "
        "[Comparing rules](guides/comparing.md) has the method. One real battle cannot rank the "
        "games, and each scenario's file says which of its figures are unchecked.",
    ]
    for scenario, asked in STUDIES.items():
        blocks += section(study(scenario, given, **asked))
    write_whole(DOCS / "findings.md", "\n\n".join(blocks) + "\n")


def galleass(given: argparse.Namespace) -> None:
    def galleys(found: Balance) -> str:
        return (
            "none in range"
            if found.value is None
            else f"{found.value} ({found.low} to {found.high})"
        )

    asked = {"battles": GALLEASS_BATTLES, "trials": [NO_GALLEASS], "balance": {GALLEYS: (0, 16)}}
    games: dict[str, list[Balance]] = {}
    for found in study("galley-skirmish", given, **asked).balances:
        games.setdefault(found.ruleset, []).append(found)
    rows = [["Game", "Galleys for an even game", "Without the galleass", "She is worth about"]]
    for ruleset, (kept, gone) in games.items():
        worth = "" if None in (kept.value, gone.value) else str(gone.value - kept.value)
        rows.append([ruleset, galleys(kept), galleys(gone), worth])
    made = f"`benchmarks/findings.py` made this, with `--battles {GALLEASS_BATTLES}`."
    guide = DOCS / "guides" / "comparing.md"
    marked = re.compile(r"(?<=<!-- galleass -->\n).*?(?=<!-- end -->)", re.DOTALL)
    write_whole(
        guide, marked.sub(f"\n{table(*rows)}\n\n{made}\n\n", guide.read_text(encoding="utf-8"))
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=["page", "galleass"])
    parser.add_argument("--keep", type=Path, help="as for compare")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="as for compare")
    given = parser.parse_args()
    (page if given.what == "page" else galleass)(given)


if __name__ == "__main__":
    main()
