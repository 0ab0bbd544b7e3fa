"""The experiments of ``--explain``: other plans, other guesses, and parts switched off.

The worst and best cases are picked on one set of seeds and measured on another, so that luck in
the picking does not widen a range.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

import attrs
import numpy as np

from navalwar.captains import PLANS, DoctrineCaptain
from navalwar.study import stats
from navalwar.study.explanation import Explanation, NumberEffect, Spread, SwitchEffect
from navalwar.study.fighting import Row
from navalwar.study.guesses import Guesses, parameter_of
from navalwar.study.ledger import Inquiry, Request, Tally, together
from navalwar.study.regression import Slopes, slopes
from navalwar.study.results import Result
from navalwar.study.switches import Part, parts_of

#: The most battles a game, for each that ``battles`` asks: 1,500 for the usual 40.
BUDGET = 37.5
#: A smaller ``battles`` counts as this.
LEAST = 4
# How often each family of tests may err: 3.5% in all.
_NUMBERS, _MARGINS, _SWITCHES, _SPREADS = 0.015, 0.005, 0.01, 0.0025
_LEADERS = 3
_TAIL = 0.05


def explain(base: Tally, result: Result, seeds: range, battles: int) -> Inquiry[Explanation | None]:
    """Find what a game's result hangs on. There is no answer if no battle of it finishes."""
    return _Explainer(base, seeds, max(battles, LEAST)).run(result)


class _Explainer:
    def __init__(self, base: Tally, seeds: range, size: int) -> None:
        self.base, self.size = base, size
        self.fleets = {side.name: len(side.ships) for side in base.arm.game.scenario.sides}
        self.side, self.enemy = self.fleets
        #: Cases are picked on the second half of the study's seeds, and measured on the first.
        self.measuring, self.picking = seeds[: size * 3 // 2], seeds[len(seeds) // 2 :]
        self.changed: list[Tally] = []

    def run(self, result: Result) -> Inquiry[Explanation | None]:
        if not result.finished:
            return None
        yield [(self.base, self.measuring)]
        if not (rows := self.base.finished(self.measuring)):
            return None
        parts = list(parts_of(self.base, result))
        each = max(2, min(len(self.measuring), 6 * self.size // max(1, len(parts))))
        plans = [name for name in PLANS if name != "withdraw"]
        each_plan, each_leader = math.ceil(self.size / 10), self.size * 3 // 4
        spent = 5 * len(self.measuring) + each * len(parts) + each_plan * len(plans) ** 2
        pairs = (int(BUDGET * self.size) - spent - 2 * _LEADERS * each_leader) // 2
        over_plans, switches, (over_guesses, numbers) = yield from together(
            self._plans(plans, each_plan),
            self._switches(parts, each),
            self._guesses(max(pairs, self.size), each_leader),
        )
        errors = [
            f"{tally.arm.variant}, seed {seed}: {tally.rows[seed].error}"
            for tally in self.changed
            for seed in sorted(tally.rows)
            if tally.rows[seed].error
        ]
        return Explanation(
            self.base.arm.ruleset.name,
            self.side,
            len(rows),
            {side: sum(row.winner == side for row in rows) for side in self.fleets},
            over_plans,
            over_guesses,
            numbers,
            switches,
            len(self.measuring) + sum(len(tally.rows) for tally in self.changed),
            len(errors),
            errors[0] if errors else "",
        )

    def _fight(self, requests: Sequence[Request]) -> Inquiry[None]:
        self.changed = list(dict.fromkeys([*self.changed, *(tally for tally, _ in requests)]))
        yield requests

    def _won(self, row: Row) -> int:
        return int(row.winner == self.side)

    def _margin(self, row: Row) -> float:
        own, theirs = (row.lost(side) / max(1, ships) for side, ships in self.fleets.items())
        return theirs - own

    def _share(self, rows: Sequence[Row]) -> float | None:
        return fmean(map(self._won, rows)) if rows else None

    def _test(self, before: Sequence[Row], after: Sequence[Row]) -> stats.Test | None:
        """Compare the wins on the seeds that both finished."""
        old = {row.seed: row for row in before}
        pairs = [(self._won(old[row.seed]), self._won(row)) for row in after if row.seed in old]
        return stats.paired_shares(*zip(*pairs, strict=True)) if pairs[1:] else None

    def _spread(self, *ends: tuple[Sequence[Tally], str]) -> Inquiry[Spread]:
        """Measure the worst and the best case, each a few games that share the seeds out."""
        asked = [
            [(tally, self.measuring[n :: len(games)]) for n, tally in enumerate(games)]
            for games, _ in ends
        ]
        yield from self._fight([request for requests in asked for request in requests])
        found = [[row for t, seeds in requests for row in t.finished(seeds)] for requests in asked]
        cases = [(self.base.finished(self.measuring), "")]
        cases += [(rows, name) for rows, (_, name) in zip(found, ends, strict=True) if rows]
        shares = [
            (fmean(map(self._won, rows)), fmean(row.winner == self.enemy for row in rows), name)
            for rows, name in cases
        ]
        low, enemy_in_worst, worst = min(shares, key=lambda case: case[0])
        high, enemy_in_best, best = max(shares, key=lambda case: case[0])
        test = self._test(*found) if len(found) == 2 else None
        significant = bool(test and test.p < _SPREADS)
        return Spread(low, high, significant, worst, best, enemy_in_worst, enemy_in_best)

    def _plans(self, plans: Sequence[str], each: int) -> Inquiry[Spread]:
        cells, captains = {}, self.base.arm.game.captains
        for pair in itertools.product(plans, repeat=2):
            chosen = dict(zip(self.fleets, pair, strict=True))
            command = {side: _with_plan(captains[side], plan) for side, plan in chosen.items()}
            name = " and ".join(f"“{plan}” for {side}" for side, plan in chosen.items())
            cells[pair] = self.base.varied(name, ["plans", pair], captains=command)
        seeds = self.picking[:each]
        yield from self._fight([(tally, seeds) for tally in cells.values()])
        scores = {
            pair: fmean(self._won(row) + self._margin(row) for row in rows)
            for pair, tally in cells.items()
            if (rows := tally.finished(seeds))
        }
        if not scores:
            return (yield from self._spread())

        def promise(pair: tuple[str, ...]) -> float:
            """A cell has few battles, so it is judged mostly by its row and its column."""
            lines = (fmean(s for p, s in scores.items() if p[n] == pair[n]) for n in (0, 1))
            return sum(lines) + scores[pair] / 2

        ranked = sorted(scores, key=promise)
        ends = cells[ranked[0]], cells[ranked[-1]]
        return (yield from self._spread(*(([end], end.arm.variant) for end in dict.fromkeys(ends))))

    def _switches(self, parts: Sequence[Part], each: int) -> Inquiry[tuple[SwitchEffect, ...]]:
        seeds = self.measuring[:each]
        yield from self._fight([(part.tally, seeds) for part in parts])
        before, after = self.base.finished(seeds), [part.tally.finished(seeds) for part in parts]
        tests = [self._test(before, rows) for rows in after]
        estimates = stats.holm([[test] if test else [] for test in tests], _SWITCHES)
        found = []
        for part, rows, estimate in zip(parts, after, estimates, strict=True):
            if not estimate:
                found.append(SwitchEffect(part.tally.arm.variant, part.kind, part.about, None))
                continue
            effect, low, high, p = estimate[0]
            timeouts = fmean(row.result == "timeout" for row in rows)
            changed = sum(row != self.base.rows[row.seed] for row in rows)
            figures = self._share(rows), effect, low, high, p < stats.ALPHA, timeouts, changed
            found.append(SwitchEffect(part.tally.arm.variant, part.kind, part.about, *figures))
        return tuple(sorted(found, key=lambda switch: -abs(switch.effect or 0)))

    def _guesses(self, count: int, each: int) -> Inquiry[tuple[Spread, tuple[NumberEffect, ...]]]:
        """Fight each draw and its mirror image on one seed, and regress on their difference."""
        guesses = Guesses(self.base)
        draws = itertools.islice(guesses.draws(self.measuring[0]), count if guesses.numbers else 0)
        pairs = []
        for n, (seed, both) in enumerate(zip(self.picking, draws, strict=False)):
            games = [guesses.game_with(draw, f"draw {2 * n + k}") for k, draw in enumerate(both)]
            pairs.append((seed, [game for game in games if game], [*map(guesses.shares, both)]))
        yield from self._fight([(game, [seed]) for seed, games, _ in pairs for game in games])
        pairs = [p for p in pairs if sum(len(game.finished([p[0]])) for game in p[1]) == 2]
        if not pairs:
            return (yield from self._spread()), ()
        places = np.array([shares for _, _, shares in pairs])
        rows = [[game.rows[seed] for game in games] for seed, games, _ in pairs]
        gaps = places[:, 1] - places[:, 0]
        wins, margins = (
            slopes(gaps, np.array([float(of(b) - of(a)) for a, b in rows]), least)
            for of, least in ((self._won, 1), (self._margin, 1 / max(1, *self.fleets.values())))
        )
        numbers = _effects(guesses, wins, margins)
        # A margin says more in each battle, and still speaks where one side always wins.
        scores = wins.scores + margins.scores
        weights = (wins.effects + margins.effects) * scores**4 / (scores**4 + 4.0**4)
        order = np.argsort((places @ weights).ravel().round(9), kind="stable")
        tail = max(1, round(_TAIL * len(order)))
        games = [game for _, both, _ in pairs for game in both if game]
        worst, best = ([games[n] for n in end] for end in (order[:tail], order[-tail:]))
        leaders = sorted(numbers, key=lambda n: (not numbers[n].significant, -abs(scores[n])))
        leaders = [n for n in leaders if numbers[n].significant or numbers[n].margin_significant]
        spread, *confirmed = yield from together(
            self._spread((worst, "the worst guesses"), (best, "the best guesses")),
            *(self._alone(guesses, index, each) for index in leaders[:_LEADERS]),
        )
        for index, alone in zip(leaders, confirmed, strict=False):
            numbers[index] = attrs.evolve(numbers[index], alone=alone)
        ranked = sorted(numbers.values(), key=lambda n: (-abs(n.effect), -abs(n.margin)))
        return spread, tuple(ranked)

    def _alone(
        self, guesses: Guesses, index: int, each: int
    ) -> Inquiry[tuple[tuple[float, float], ...]]:
        """Fight each end of one number's range, with all the others as they are."""
        name, seeds = parameter_of(guesses.numbers[index]), self.measuring[:each]
        ends = (guesses.end(index, share) for share in (0, 1))
        games = {
            end: game for end in ends if (game := guesses.game_with({index: end}, f"{name}={end}"))
        }
        yield from self._fight([(game, seeds) for game in games.values()])
        shares = [(end, self._share(game.finished(seeds))) for end, game in games.items()]
        found = tuple((end, share) for end, share in shares if share is not None)
        return found if len(found) == 2 else ()


def _with_plan(captain: object, plan: str) -> DoctrineCaptain:
    """Keep a doctrine captain's temperament. Any other captain follows no plan, so is replaced."""
    if type(captain) is DoctrineCaptain:
        return attrs.evolve(captain, plan=plan)
    return DoctrineCaptain(plan=plan)


def _effects(guesses: Guesses, wins: Slopes, margins: Slopes) -> dict[int, NumberEffect]:
    """Give each number its interval, widened by Bonferroni's rule for how many there are."""
    count = len(guesses.numbers)
    bar, margin_bar = (-NormalDist().inv_cdf(miss / 2 / count) for miss in (_NUMBERS, _MARGINS))
    found = {}
    for index, guess in enumerate(guesses.numbers):
        effect, reach = float(wins.effects[index]), bar * float(wins.errors[index])
        found[index] = NumberEffect(
            parameter_of(guess),
            guess.source,
            guess.value,
            (guess.low, guess.high),
            effect=_share(effect),
            low=_share(effect - reach),
            high=_share(effect + reach),
            significant=abs(effect) > reach,
            margin=float(margins.effects[index]),
            margin_significant=bool(abs(margins.scores[index]) > margin_bar),
        )
    return found


def _share(change: float) -> float:
    return max(-1.0, min(1.0, change))
