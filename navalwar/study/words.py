"""A comparison's findings, in plain words."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from navalwar.mechanics.words import counted
from navalwar.scenario import History
from navalwar.study import stats
from navalwar.study.contrasts import Difference, Disagreement, Effect, Experiment, favourites
from navalwar.study.results import Result, mean

_MANY_TIMEOUTS = 0.05
_TYPE_GAP = 0.3  # in a type's loss rate, beyond the gap in its whole fleet's
_MOST_CAUSES = 3
_MOST_SEEDS = 8
_MOST_FAULTS = 3
_NO_DIFFERENCE = "made no difference to any battle's result, length or losses"


@attrs.frozen
class Finding:
    """A sentence, and the sentences that back it."""

    text: str
    details: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "details": list(self.details)}


def listed(words: Iterable[object]) -> str:
    *rest, last = map(str, words)
    return f"{', '.join(rest)} and {last}" if rest else last


def verdicts(results: Sequence[Result], pairs: Sequence[Disagreement]) -> Iterator[Finding]:
    """Say who wins under each ruleset, and which rulesets differ by more than chance."""
    results = [result for result in results if result.finished]
    camps: dict[str | None, list[str]] = {}
    for result, side in zip(results, favourites([[r] for r in results]), strict=True):
        camps.setdefault(side, []).append(result.ruleset)
    for side, names in sorted(camps.items(), key=lambda camp: camp[0] is None):
        if side:
            yield Finding(f"{side} had the lead, by more than chance, under {listed(names)}.")
        else:
            yield Finding(f"Neither side led by more than chance under {listed(names)}.")
    apart = [pair for pair in pairs if pair.on_winner]
    if apart:
        rivals: dict[str, list[str]] = {}
        rank = [result.ruleset for result in results]
        for pair in sorted(apart, key=lambda p: [rank.index(r.ruleset) for r in _both(p)]):
            rivals.setdefault(pair.before.ruleset, []).append(pair.after.ruleset)
        which = "; ".join(f"{name} from {listed(others)}" for name, others in rivals.items())
        rest = " The other gaps in wins could be chance." if len(apart) < len(pairs) else ""
        yield Finding(f"These differ on who wins, by more than chance: {which}.{rest}")
    elif pairs:
        yield Finding(
            "No two rulesets differ on who wins by more than chance. "
            "That does not show that they agree: more battles can reveal smaller gaps."
        )


def explanations(pairs: Sequence[Disagreement]) -> Iterator[Finding]:
    """Say why each pair of rulesets disagrees, for those that do."""
    for pair in pairs:
        a, b = _both(pair)
        if wins := pair._larger_than_chance("wins"):
            gap = wins[0]
            text = (
                f"{gap.side} won {gap.before:.0%} of battles under {a.ruleset}, "
                f"but {gap.after:.0%} under {b.ruleset}."
            )
        elif pair._larger_than_chance("losses"):
            text = (
                f"{a.ruleset} and {b.ruleset} fight different battles, "
                "though any gap in wins could be chance."
            )
        else:
            continue
        edges = (*_edge(a), *_edge(b)) if wins else ()
        reasons = (*_exchange(pair), *_causes(pair), *_types(pair), *_ends(pair), *_fit(pair))
        yield Finding(text, edges + reasons)


def _both(pair: Disagreement) -> tuple[Result, Result]:
    return pair.before, pair.after


def _exchange(pair: Disagreement) -> Iterator[str]:
    a, b = _both(pair)
    one, other = (pair.difference("losses", side) for side in a.ships)
    chance = "" if one.significant or other.significant else " That gap could be chance."
    yield (
        f"Losses: under {a.ruleset}, {one.side} lost {one.before:.1f} ships a battle and "
        f"{other.side} {other.before:.1f}; under {b.ruleset}, {one.after:.1f} and "
        f"{other.after:.1f}.{chance}"
    )


def _causes(pair: Disagreement) -> Iterator[str]:
    """Name the causes of loss that differ most, each with the rule that does the harm."""
    gaps = [gap for gap in pair._larger_than_chance("losses") if gap.cause]
    for cause in list(dict.fromkeys(gap.cause for gap in gaps))[:_MOST_CAUSES]:
        gap = next(gap for gap in gaps if gap.cause == cause)
        more, less = _both(pair)[:: 1 if gap.change < 0 else -1]
        rule = next(iter(more._per_battle("blame", str(gap.side), str(cause))))
        high, low = ([lost.get(str(cause), 0) for lost in r.losses.values()] for r in (more, less))
        one, other = more.ships
        yield (
            f"{str(cause).capitalize()}: under {more.ruleset} it cost {one} {high[0]:.1f} ships "
            f"and {other} {high[1]:.1f}, chiefly by {_cited(more, rule)}; under {less.ruleset}, "
            f"{f'{low[0]:.1f} and {low[1]:.1f}' if any(low) else 'none'}."
        )


def _edge(result: Result) -> Iterator[str]:
    """Name the cause of loss that does most for the side that wins more."""
    loser, winner = sorted(result.wins, key=result.wins.__getitem__)
    if favourites([[result]]) != [winner]:
        return
    dealt, taken = (
        Counter({cause: ships / result.ships[side] for cause, ships in result.losses[side].items()})
        for side in (loser, winner)
    )
    opening = f"Edge: under {result.ruleset}, {winner} won"
    if dealt.total() <= taken.total():
        yield (
            f"{opening} while losing {taken.total():.0%} of its ships against "
            f"{dealt.total():.0%}, so the victory rule decides it."
        )
    else:
        cause = max(dealt, key=lambda cause: dealt[cause] - taken[cause])
        yield (
            f"{opening} mainly by {cause}, which took {dealt[cause]:.0%} of the enemy's ships and "
            f"{taken[cause]:.0%} of its own."
        )


def _types(pair: Disagreement) -> Iterator[str]:
    """Name the ship type whose fate differs most, beyond the fate of its fleet."""
    a, b = _both(pair)
    gaps = {}
    for side, rates in a.loss_rates.items():
        whole = pair.difference("losses", side).change / a.ships[side]
        for kind, rate in rates.items():
            gap = b.loss_rates[side][kind] - rate
            gaps[side, kind] = min(abs(gap), abs(gap - whole))
    side, kind = max(gaps, key=gaps.__getitem__)
    before, after = (result.loss_rates[side][kind] for result in (a, b))
    # Sister ships share a fate, so a battle counts as one trial however many it has.
    p = stats.two_shares(_trials(before, len(a.finished)), _trials(after, len(b.finished))).p
    if gaps[side, kind] >= _TYPE_GAP and p * len(gaps) < stats.ALPHA:
        yield (
            f"{kind.capitalize()}: {side} lost {before:.0%} of this type under {a.ruleset}"
            f"{_played_as(a, kind)}, and {after:.0%} under {b.ruleset}{_played_as(b, kind)}."
        )


def _trials(rate: float, battles: int) -> list[bool]:
    return [trial < round(rate * battles) for trial in range(battles)]


def _played_as(result: Result, kind: str) -> str:
    return next((f" (as {fit.becomes})" for fit in result.fits if fit.type == kind), "")


def _ends(pair: Disagreement) -> Iterator[str]:
    for result in _both(pair):
        rule, count = next(iter(result.endings.items()))
        beaten = mean(
            row.lost(side) / ships
            for row in result.finished
            for side, ships in result.ships.items()
            if row.rule == rule and row.winner not in (None, side)
        )
        cost = "" if beaten is None else f", with the loser down {beaten:.0%} of its ships"
        share = count / len(result.finished)
        if result.timeouts > len(result.finished) / 2:
            yield (
                f"Ending: {result.timeouts / len(result.finished):.0%} of {result.ruleset} battles "
                "ran out of turns, and count as no side's win."
            )
        else:
            yield (
                f"Ending: {share:.0%} of {result.ruleset} battles ended by "
                f"{_cited(result, rule)}{cost}."
            )


def _fit(pair: Disagreement) -> Iterator[str]:
    if strains := [f"under {r.ruleset}, {_strain(r)}" for r in _both(pair) if _strain(r)]:
        yield f"Fit: {'; '.join(strains)}."


def _strain(result: Result) -> str:
    parts, ships = [], sum(result.ships.values())
    if count := result.stand_ins:
        share = "every ship is a stand-in" if count == ships else f"{count} of {ships} ships"
        parts.append(share + ("" if count == ships else " stand in for types that it lacks"))
    if result.ships_per_piece > 1:
        parts.append(f"a base is up to {result.ships_per_piece} ships")
    return " and ".join(parts)


def _cited(result: Result, rule: str) -> str:
    words = result._arm.rule_words(rule).rstrip(".")
    return f"rule {rule} (“{words}”)" if words else f"rule {rule}"


def against_history(results: Sequence[Result], real: History | None) -> Iterator[Finding]:
    """Say how the real battle ended, how near each ruleset comes, and what is unchecked."""
    if real is None:
        return
    text = f"In history, {real.winner or 'neither side'} won."
    if losses := [f"{side} lost {sum(lost.values())}" for side, lost in real.losses.items()]:
        text += f" In ships, {listed(losses)}."
    near = {result.ruleset: result.history for result in results if result.history}
    details = []
    for name, gap in sorted(near.items(), key=lambda n: (n[1]["distance"], -n[1]["same_result"])):
        detail = f"{name}: that result in {gap['same_result']:.0%} of battles"
        if gap["losses"]:
            played = listed(f"{side} lost {n['played']:.1f}" for side, n in gap["losses"].items())
            detail += f"; {played}, off by {gap['distance']:.0%} of a fleet"
        details.append(f"{detail}.")
    yield Finding(text, tuple(details))
    if real.unchecked:
        yield Finding(real.unchecked)


def timeouts(results: Sequence[Result]) -> Iterator[Finding]:
    """Say where more than 1 battle in 20 timed out, and why if the ruleset knows."""
    for result in results:
        if result.timeouts > _MANY_TIMEOUTS * len(result.finished):
            leads = [f"{side} in {count}" for side, count in result.ahead.items() if count]
            text = f"{result.ruleset} timed out in {result.timeouts} of {result.battles} battles"
            text += f" (ahead: {listed(leads)})." if leads else "."
            if silent := sum(row.contact is None for row in result.finished):
                text += f" In {counted(silent, 'battle')} no attack was made."
            yield Finding(f"{text} {_slowness(result)}")


def _slowness(result: Result) -> str:
    if limit := result._arm.game.options.get("turn_limit"):
        return f"The option turn_limit allowed {counted(limit, 'turn')}."
    if why := result._arm.ruleset.slow_because.rstrip("."):
        return f"Its printed rules cause this: {why}."
    return "The option turn_limit can allow more turns."


def faults(results: Sequence[Result]) -> Iterator[Finding]:
    """Give each error with its seeds."""
    for result in results:
        if result.errors:
            details = []
            for error, seeds in list(result.faults.items())[:_MOST_FAULTS]:
                more = [f"{len(seeds) - _MOST_SEEDS} more"] if len(seeds) > _MOST_SEEDS else []
                which = listed([*seeds[:_MOST_SEEDS], *more])
                details.append(f"{'Seeds' if seeds[1:] else 'Seed'} {which}: {error}")
            if (others := len(result.faults) - _MOST_FAULTS) > 0:
                details.append(f"The JSON and the CSV have {counted(others, 'other error')}.")
            text = f"{result.errors} of {result.battles} battles raised an error"
            yield Finding(f"{result._arm.label}: {text}.", tuple(details))


def effects(experiment: Experiment) -> Iterator[Finding]:
    """Say what each variant changes."""
    if experiment.kind == "sweep":
        yield from _swept(experiment.effects)
        return
    swapped = experiment.kind in ("first", "temperaments")
    pools = [[effect.before, effect.after] for effect in experiment.effects]
    for effect, favourite in zip(experiment.effects, favourites(pools), strict=True):
        text, details = _effect(effect, experiment.kind)
        if swapped and effect.pairs > 1:
            details.append(_evened(effect, favourite))
        yield Finding(f"{effect.after.ruleset}: {text}", tuple(details))


def _swept(effects: Sequence[Effect]) -> Iterator[Finding]:
    """Give each value that differs by more than chance, and one sentence for the rest."""
    for baseline, group in itertools.groupby(effects, lambda effect: effect.before):
        quiet = []
        for effect in group:
            if any(gap.significant for gap in effect.differences):
                text, details = _effect(effect, "sweep")
                yield Finding(f"{baseline.ruleset}: {text}", tuple(details))
            else:
                quiet.append(effect)
        if quiet:
            same = all(effect.pairs and not effect.changed for effect in quiet)
            names = listed(effect.after.variant for effect in quiet)
            verdict = _NO_DIFFERENCE if same else "made no difference larger than chance"
            yield Finding(f"{baseline.ruleset}: against {baseline.variant}, {names} {verdict}.")


def _effect(effect: Effect, kind: str) -> tuple[str, list[str]]:
    name = effect.after.variant
    if kind != "trial":
        name = f"going from {effect.before.variant} to {name}"
    if not effect.differences:
        return f"{name} has too few finished battles to judge.", []
    if not effect.changed:
        return f"{name} {_NO_DIFFERENCE}.", []
    wins = effect._larger_than_chance("wins")
    gap = wins[0] if wins else effect.differences[0]
    if gap.change:
        text = (
            f"{name} took wins for {gap.side} from {gap.before:.0%} to {gap.after:.0%}: "
            f"{change(gap)}, {'more than' if wins else 'which could be'} chance."
        )
    else:
        text = f"{name} left wins for {gap.side} at {gap.before:.0%}: {change(gap)}."
    losses = effect._larger_than_chance("losses")
    others = [gap for gap in losses if gap.cause][:_MOST_CAUSES] or losses
    others += effect._larger_than_chance("turns") + effect._larger_than_chance("timeouts")
    return text, [f"{named(gap)}: {change(gap)}, more than chance." for gap in others]


def _evened(effect: Effect, favourite: str | None) -> str:
    wins = [effect.difference("wins", side) for side in effect.before.ships]
    shares = listed(f"{gap.side} won {(gap.before + gap.after) / 2:.0%}" for gap in wins)
    verdict = f"favours {favourite} by more than chance" if favourite else "could be chance"
    return f"Swapped evenly, {shares}, which {verdict}."


def named(gap: Difference) -> str:
    """Name the figure that differs."""
    if gap.measure == "losses":
        return f"Ships lost by {gap.side}" + (f" to {gap.cause}" if gap.cause else "")
    return {"wins": f"Wins for {gap.side}", "timeouts": "Time-outs", "turns": "Turns"}[gap.measure]


def change(gap: Difference) -> str:
    """Give a difference with its interval."""
    if gap.measure in ("wins", "timeouts"):
        return f"{100 * gap.change:+z.0f} points ({100 * gap.low:+z.0f} to {100 * gap.high:+z.0f})"
    return f"{gap.change:+z.1f} ({gap.low:+z.1f} to {gap.high:+z.1f})"
