"""A comparison's findings, in plain words.

A finding says what was measured. Only an experiment, which changes one thing, may name a cause.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from navalwar.mechanics.words import counted
from navalwar.plugins import declared, describe, load_plugins, plugin_name
from navalwar.plugins.loading import hooks_of
from navalwar.scenario import History
from navalwar.study.contrasts import Difference, Disagreement, Effect, Experiment, favourite
from navalwar.study.results import Result

MOST_CAUSES = 3
_MANY_TIMEOUTS = 0.05
_FEW_ENGAGED = 0.6
_MOST_SEEDS = 8
_MOST_FAULTS = 3
_TOPICS = {
    f"navalwar_{hook}": topic
    for topic, hooks in {
        "how the ships are rated": ["muster"],
        "the sequence of play": ["turn"],
        "how far ships move": ["allowance"],
        "movement": ["moves", "move"],
        "attacks": ["attacks", "attack"],
        "the rolls and effects of orders": ["plan"],
        "which orders may be given": ["orders", "check"],
        "the dice's modifiers": ["modifiers"],
        "the wind": ["wind"],
        "victory": ["victory"],
    }.items()
    for hook in hooks
}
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


def percent(share: float) -> str:
    """Give a share, which reads as none or all only if it is."""
    text = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 1e-9 < share < 1 - 1e-9 else text


def verdicts(results: Sequence[Result], pairs: Sequence[Disagreement]) -> Iterator[Finding]:
    """Say who wins under each ruleset, and which rulesets differ by more than chance."""
    results = [result for result in results if result.finished]
    camps: dict[str | None, list[str]] = {}
    for result in results:
        camps.setdefault(favourite(result), []).append(result.ruleset)
    for side, names in sorted(camps.items(), key=lambda camp: camp[0] is None):
        if side:
            yield Finding(f"{side} won more battles, by more than chance, under {listed(names)}.")
        else:
            yield Finding(f"Any gap between the sides' wins could be chance under {listed(names)}.")
    apart = [pair for pair in pairs if pair.on_winner]
    if apart:
        rivals: dict[str, list[str]] = {}
        rank = [result.ruleset for result in results]
        for pair in sorted(
            apart, key=lambda p: [rank.index(r.ruleset) for r in (p.before, p.after)]
        ):
            rivals.setdefault(pair.before.ruleset, []).append(pair.after.ruleset)
        which = "; ".join(f"{name} from {listed(others)}" for name, others in rivals.items())
        rest = " The other gaps in wins could be chance." if len(apart) < len(pairs) else ""
        yield Finding(f"These differ in how often a side wins, by more than chance: {which}.{rest}")
    elif pairs:
        yield Finding(
            "No two rulesets differ in wins by more than chance. "
            "That does not show that they agree: more battles may tell them apart."
        )


def strain(result: Result) -> str:
    """Say how the game falls short of the scenario's ships, if it does."""
    parts, ships = [], sum(result.ships.values())
    if result.stand_ins == ships:
        parts.append("every ship is a stand-in")
    elif result.stand_ins:
        verb = "is a stand-in" if result.stand_ins == 1 else "are stand-ins"
        parts.append(f"{result.stand_ins} of {ships} ships {verb}")
    if result.ships_per_piece > 1:
        parts.append(f"a base is up to {result.ships_per_piece} ships")
    return " and ".join(parts)


def against_history(results: Sequence[Result], real: History | None) -> Iterator[Finding]:
    """Say how the real battle ended, how near each ruleset comes, and what is unchecked."""
    if real is None:
        return
    text = f"In history, {real.winner or 'neither side'} won."
    if losses := [f"{side} lost {sum(lost.values())}" for side, lost in real.losses.items()]:
        text += f" In ships, {listed(losses)}."
    details = []
    for result in results:
        if near := result.history:
            detail = f"{result.ruleset}: that result in {percent(near['same_result'])} of battles"
            if lost := [f"{side} lost {n['played']:.1f}" for side, n in near["losses"].items()]:
                detail += f"; {listed(lost)}, off by {percent(near['distance'])} of a fleet"
            warning = f" But {strain(result)}." if result.stand_ins else ""
            details.append(f"{detail}.{warning}")
    if details[1:]:
        text += " One battle cannot rank the rulesets, so they are in no order of merit."
    if any(result.stand_ins and result.history for result in results):
        text += " A game that lacks these ships and uses stand-ins may come near by accident."
    yield Finding(text, tuple(details))
    if real.unchecked:
        yield Finding(real.unchecked)


def timeouts(results: Sequence[Result]) -> Iterator[Finding]:
    """Say where more than 1 battle in 20 timed out. The study does not know why."""
    for result in results:
        if result.timeouts > _MANY_TIMEOUTS * len(result.finished):
            rows = [row for row in result.finished if row.result == "timeout"]
            noun = "finished battle" if result.errors else "battle"
            text = f"{result.ruleset} timed out in {len(rows)} of "
            text += counted(len(result.finished), noun)
            leads = [f"{side} in {count}" for side, count in result.ahead.items() if count]
            text += f" (ahead: {listed(leads)})." if leads else "."
            if silent := sum(row.contact is None for row in rows):
                text += f" In {silent} of these no attack was made."
            turns = counted(max(row.turns for row in rows), "turn")
            text += f" The limit was {turns}; the option turn_limit changes it."
            if claim := result._arm.citations.mark(result._arm.ruleset.slow_because.rstrip(".")):
                text += (
                    f" The ruleset has a note on its long battles: “{claim}”. "
                    "This study did not test whether that is the reason here."
                )
            yield Finding(text)


def unengaged(results: Sequence[Result]) -> Iterator[Finding]:
    """Warn where little more than half of a fleet, or less, ever fought."""
    for result in results:
        few = [f"{percent(n)} of {side}" for side, n in result.engaged.items() if n <= _FEW_ENGAGED]
        if few and result.mean_first_contact is not None:
            yield Finding(
                f"{result.ruleset}: only {listed(few)} engaged in the mean battle, so the result "
                "rests on part of a fleet."
            )


def house_rules(plugins: Iterable[object]) -> list[Finding]:
    """Say what each house rule is, from its own words and the hooks that it has."""
    named = {plugin_name(rule): rule for rule in load_plugins(plugins) if describe(rule) is None}
    return list(itertools.starmap(_house_rule, named.items()))


def _house_rule(name: str, rule: object) -> Finding:
    own = declared(rule)
    text = f"The house rule {name}" + (f": “{own.title}”." if own.title else " has no description.")
    details = [f"{key}: {words.rstrip('.')}." for key, words in own.rules.items()]
    if topics := dict.fromkeys(_TOPICS[hook] for hook in hooks_of(rule) if hook in _TOPICS):
        text += f" Its hooks can change {listed(topics)}."
    return Finding(text, tuple(details))


def missions(results: Sequence[Result]) -> Iterator[Finding]:
    """Say which objectives decided each ruleset's battles, and how many ships got away."""
    for result in results:
        aims = any(side.objectives for side in result._arm.game.scenario.sides)
        escapes = [f"{ships:.1f} of {side}" for side, ships in result.escapes.items() if ships]
        if result.finished and (aims or escapes):
            decided = sum(result.objectives.values())
            battles = counted(len(result.finished), "battle")
            said = [f"objectives decided {decided} of {battles}"] if aims else []
            said += [f"in the mean battle, {listed(escapes)} got away"] if escapes else []
            details = (f"{aim} ({count})." for aim, count in result.objectives.items())
            yield Finding(f"{result.ruleset}: {'; '.join(said)}.", tuple(details))


def unhonoured(results: Sequence[Result]) -> Iterator[Finding]:
    """Say what the games cannot honour of the mission, once for all that fall short alike."""
    games: dict[str, dict[str, None]] = {}
    for result in results:
        for sentence in result._arm.unhonoured:
            games.setdefault(result._arm.citations.mark(sentence), {})[result.ruleset] = None
    for sentence, names in games.items():
        yield Finding(f"{listed(names)}: {sentence}")


def faults(results: Sequence[Result]) -> Iterator[Finding]:
    """Give each error with its seeds."""
    for result in results:
        if result.errors:
            details, mark = [], result._arm.citations.mark
            for error, seeds in list(result.faults.items())[:_MOST_FAULTS]:
                more = [f"{len(seeds) - _MOST_SEEDS} more"] if len(seeds) > _MOST_SEEDS else []
                which = listed([*seeds[:_MOST_SEEDS], *more])
                details.append(f"{'Seeds' if seeds[1:] else 'Seed'} {which}: {mark(error)}")
            if (others := len(result.faults) - _MOST_FAULTS) > 0:
                details.append(f"The JSON and the CSV have {counted(others, 'other error')}.")
            text = f"{result.errors} of {result.battles} battles raised an error"
            yield Finding(f"{result._arm.label}: {text}.", tuple(details))


def effects(experiment: Experiment) -> Iterator[Finding]:
    """Say what each variant changes."""
    if experiment.kind == "sweep":
        yield from _swept(experiment.effects)
    elif experiment.kind == "grid":
        yield from _crossed(experiment)
    else:
        yield from (_effect(effect, experiment.kind) for effect in experiment.effects)
    notes = (note for effect in experiment.effects for note in _our_values(effect.after))
    yield from map(Finding, dict.fromkeys(notes))


def _crossed(experiment: Experiment) -> Iterator[Finding]:
    """Give each ruleset's clearest interaction."""
    for ruleset in dict.fromkeys(result.ruleset for result in experiment.results):
        if one := next((one for one in experiment.interactions if one.ruleset == ruleset), None):
            side, pair = next(iter(experiment.results[0].ships)), listed(one.changes)
            verdict = f"{pair} interact." if one.significant else "any interaction could be chance."
            yield Finding(
                f"{ruleset}: {verdict} Together, {'they' if one.significant else pair} change wins "
                f"for {side} by {points(one)} beyond the sum of each alone."
            )


def _our_values(result: Result) -> Iterator[str]:
    """Say where a variant changes a table's value that the game's author did not give."""
    for path in re.findall(r"\btables(?:\.[^.=]+)+(?==)", result.variant):
        if whose := result._arm.citations.whose(path):
            yield f"{result.ruleset}: the usual value of {path} is {whose}, not the author's."


def _swept(effects: Sequence[Effect]) -> Iterator[Finding]:
    """Give each value that differs or had errors, and one sentence for the rest."""
    for baseline, group in itertools.groupby(effects, lambda effect: effect.before):
        quiet = []
        for effect in group:
            whole = effect.differences and not _left_out(effect)
            if whole and not any(gap.significant for gap in effect.differences):
                quiet.append(effect)
            else:
                yield _effect(effect, "sweep")
        if quiet:
            names = listed(effect.after.variant for effect in quiet)
            verdict = _NO_DIFFERENCE
            if any(effect.changed for effect in quiet):
                verdict = "showed no difference larger than chance. More battles may reveal one"
            yield Finding(f"{baseline.ruleset}: against {baseline.variant}, {names} {verdict}.")


def _effect(effect: Effect, kind: str) -> Finding:
    name, left_out, details = effect.after.variant, _left_out(effect), []
    if kind != "trial":
        name = f"going from {effect.before.variant} to {name}"
    if not effect.differences:
        text = f"{name} has too few finished battles to judge."
    elif not effect.changed:
        text = f"{name} {_NO_DIFFERENCE}{', of those that both finished' if left_out else ''}."
    else:
        text = _wins(effect, name)
        losses = effect._larger_than_chance("losses")
        others = [gap for gap in losses if gap.cause][:MOST_CAUSES] or losses
        others += effect._larger_than_chance("turns") + effect._larger_than_chance("timeouts")
        details += [f"{named(gap)}: {change(gap)}, more than chance." for gap in others]
    if effect.differences and kind in ("first", "temperaments"):
        details.append(_evened(effect))
    if left_out:
        details.append(
            f"{effect.pairs} of {counted(effect.pairs + left_out, 'seed')} finished in both "
            "games. Nothing is known of the rest."
        )
    return Finding(f"{effect.after.ruleset}: {text}", tuple(details))


def _left_out(effect: Effect) -> int:
    """Count the seeds that were fought, but that one game or both did not finish."""
    return len({row.seed for row in (*effect.before.rows, *effect.after.rows)}) - effect.pairs


def _wins(effect: Effect, name: str) -> str:
    wins = (gap for gap in effect.differences if gap.measure == "wins")
    gap = max(wins, key=lambda gap: (gap.significant, round(abs(gap.change), 9)))
    shares = f"from {percent(gap.before)} to {percent(gap.after)}"
    if gap.significant:
        return f"{name} took wins for {gap.side} {shares}: {change(gap)}, more than chance."
    went = f"went {shares}" if gap.change else f"stayed at {percent(gap.before)}"
    return (
        f"{name} showed no effect on wins larger than chance. "
        f"Wins for {gap.side} {went}: {change(gap)}."
    )


def _evened(effect: Effect) -> str:
    wins = [effect.difference("wins", side) for side in effect.before.ships]
    shares = listed(f"{gap.side} won {percent((gap.before + gap.after) / 2)}" for gap in wins)
    side = favourite(effect.before, effect.after)
    verdict = f"favours {side} by more than chance" if side else "could be chance"
    return f"Swapped evenly, {shares}, which {verdict}."


def named(gap: Difference) -> str:
    """Name the figure that differs."""
    if gap.measure == "losses":
        return f"Ships lost by {gap.side}" + (f" to {gap.cause}" if gap.cause else "")
    return {"wins": f"Wins for {gap.side}", "timeouts": "Time-outs", "turns": "Turns"}[gap.measure]


def change(gap: Difference) -> str:
    """Give a difference with its interval."""
    scale, digits, unit = (100, 0, " points") if gap.measure in ("wins", "timeouts") else (1, 1, "")
    value, low, high = (signed(scale * n, digits) for n in (gap.change, gap.low, gap.high))
    return f"{value}{unit} ({low} to {high})"


def points(effect: Any) -> str:
    """Give an effect on wins with its interval."""
    value, low, high = (signed(100 * n, 0) for n in (effect.effect, effect.low, effect.high))
    return f"{value} points ({low} to {high})"


def signed(value: float, digits: int) -> str:
    """Round a figure, but never to zero, since the side of zero that it lies on is the verdict."""
    while value and not round(value, digits) and digits < 9:
        digits += 1
    return f"{value:+.{digits}f}" if round(value, digits) else "0"
