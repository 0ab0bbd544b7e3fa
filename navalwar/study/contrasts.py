"""Which differences are larger than chance: between rulesets, and between variants of one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, Literal, NamedTuple

import attrs

from navalwar.study import stats
from navalwar.study.fighting import Row
from navalwar.study.plan import BASE
from navalwar.study.results import Result
from navalwar.study.variants import Question


class _Measure(NamedTuple):
    name: Literal["wins", "timeouts", "turns", "losses"]
    side: str | None = None
    cause: str | None = None

    def of(self, row: Row) -> int:
        if self.name == "losses":
            return row.lost(str(self.side), self.cause)
        if self.name == "turns":
            return row.turns
        return int(row.winner == self.side if self.name == "wins" else row.result == "timeout")


@attrs.frozen
class Difference:
    """One figure in two sets of battles."""

    #: ``wins`` and ``timeouts`` are shares of battles. ``turns`` and ``losses`` are means.
    measure: str
    side: str | None
    #: For losses, one cause, or None for all.
    cause: str | None
    before: float
    after: float
    #: ``after`` less ``before``, and its 95% interval.
    change: float
    low: float
    high: float
    #: The p-value, adjusted for the other tests of its family.
    p: float

    @property
    def significant(self) -> bool:
        """Whether it is larger than chance."""
        return self.p < stats.ALPHA

    def to_dict(self) -> dict[str, Any]:
        """Return it as JSON values."""
        return attrs.asdict(self) | {"significant": self.significant}


@attrs.frozen
class _Contrast:
    before: Result
    after: Result
    #: Empty unless each has finished at least two battles.
    differences: tuple[Difference, ...]

    def difference(
        self, measure: str, side: str | None = None, cause: str | None = None
    ) -> Difference:
        """Return one of the differences, such as ``difference("losses", "Italy", "ram")``."""
        return {(d.measure, d.side, d.cause): d for d in self.differences}[measure, side, cause]

    def _larger_than_chance(self, measure: str) -> list[Difference]:
        """Return the significant differences in one measure, the largest first."""
        found = (d for d in self.differences if d.measure == measure and d.significant)
        return sorted(found, key=lambda d: -round(abs(d.change), 9))


@attrs.frozen
class Disagreement(_Contrast):
    """How two rulesets differ, ``before`` and ``after`` being their results."""

    @property
    def on_winner(self) -> bool:
        """Whether a side's wins differ by more than chance."""
        return bool(self._larger_than_chance("wins"))


@attrs.frozen
class Effect(_Contrast):
    """What a variant does to one ruleset, from the seeds that both games finished."""

    pairs: int
    #: How many of those battles differ in their result, length, first contact or losses.
    changed: int


@attrs.frozen
class Experiment:
    """A trial, a swap or a sweep."""

    #: ``trial``, ``first``, ``temperaments`` or ``sweep``.
    kind: str
    title: str
    #: By ruleset, and within each the baseline first: the base game, or else the first variant.
    results: tuple[Result, ...]
    #: Each other result against its baseline.
    effects: tuple[Effect, ...]


def disagreements(results: Sequence[Result]) -> tuple[Disagreement, ...]:
    """Compare each pair of rulesets. Those furthest apart on the winner come first."""
    pairs = list(combinations([result for result in results if len(result.finished) > 1], 2))
    tested = _adjusted([list(_tests(a, b, a.finished, b.finished, paired=False)) for a, b in pairs])
    found = [Disagreement(*pair, tests) for pair, tests in zip(pairs, tested, strict=True)]

    def width(pair: Disagreement) -> tuple[bool, float, float]:
        wins = sum(abs(d.change) for d in pair.differences if d.measure == "wins")
        losses = sum(abs(d.change) for d in pair._larger_than_chance("losses") if d.cause)
        return pair.on_winner, wins * pair.on_winner, losses

    return tuple(sorted(found, key=width, reverse=True))


def experiment(question: Question, results: Sequence[Result]) -> Experiment:
    """Compare each of a question's variants with its baseline, seed by seed."""
    names = [BASE] * (question.kind == "trial") + [variant.name for variant in question.variants]
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.variant in names:
            groups.setdefault(result.ruleset, []).append(result)
    groups = {ruleset: group for ruleset, group in groups.items() if len(group) > 1}
    pairs = [(group[0], other) for group in groups.values() for other in group[1:]]
    rows = [_paired(*pair) for pair in pairs]
    both = list(zip(pairs, rows, strict=True))
    tested = _adjusted([list(_tests(*pair, *two, paired=True)) for pair, two in both])
    effects = (
        Effect(*pair, tests, len(old), sum(x != y for x, y in zip(old, new, strict=True)))
        for (pair, (old, new)), tests in zip(both, tested, strict=True)
    )
    listed = (result for group in groups.values() for result in group)
    return Experiment(question.kind, question.title, tuple(listed), tuple(effects))


def favourites(groups: Sequence[Sequence[Result]]) -> list[str | None]:
    """Name the side that wins more than the other by more than chance, in each group of results.

    Battles on one seed are alike, so each seed has one vote, for the side that won it more often.
    """
    leaders, ps = [], []
    for group in groups:
        one, other = group[0].ships
        leads: Counter[int] = Counter()
        for result in group:
            for row in result.finished:
                leads[row.seed] += (row.winner == one) - (row.winner == other)
        ups, downs = sum(n > 0 for n in leads.values()), sum(n < 0 for n in leads.values())
        leaders.append(one if ups > downs else other)
        ps.append(stats.sign_test(ups, downs))
    return [s if p < stats.ALPHA else None for s, p in zip(leaders, stats.holm(ps), strict=True)]


def _paired(before: Result, after: Result) -> tuple[list[Row], list[Row]]:
    seeds = {row.seed for row in before.finished} & {row.seed for row in after.finished}
    old, new = ([row for row in r.finished if row.seed in seeds] for r in (before, after))
    return old, new


def _tests(
    before: Result, after: Result, old: Sequence[Row], new: Sequence[Row], *, paired: bool
) -> Iterator[Difference]:
    if min(len(old), len(new)) < 2:
        return
    measures = [_Measure("wins", side) for side in before.ships]
    measures += [_Measure("timeouts"), _Measure("turns")]
    for side in before.ships:
        causes = sorted(before.losses[side] | after.losses[side])
        measures += [_Measure("losses", side, cause) for cause in (None, *causes)]
    for measure in measures:
        xs, ys = [measure.of(row) for row in old], [measure.of(row) for row in new]
        if measure.name in ("wins", "timeouts"):
            estimate = (stats.paired_shares if paired else stats.two_shares)(xs, ys)
        else:
            estimate = (stats.paired_means if paired else stats.two_means)(xs, ys)
        yield Difference(*measure, fmean(xs), fmean(ys), *estimate)


def _adjusted(groups: Sequence[Sequence[Difference]]) -> list[tuple[Difference, ...]]:
    """Adjust all the tests of wins as one family, and all the others as a second."""
    families = {
        of_wins: iter(stats.holm([d.p for g in groups for d in g if _is_wins(d) == of_wins]))
        for of_wins in (True, False)
    }
    return [tuple(attrs.evolve(d, p=next(families[_is_wins(d)])) for d in g) for g in groups]


def _is_wins(difference: Difference) -> bool:
    return difference.measure == "wins"
