"""The few sentences that a study ends in, written to be cited."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from navalwar.mechanics.words import counted
from navalwar.study import stats, variants
from navalwar.study.balancing import Balance
from navalwar.study.explanation import Explanation, NumberEffect, Spread, SwitchEffect
from navalwar.study.plan import BASE
from navalwar.study.words import Finding, listed, percent, points

_WHOSE = {
    "deduced": "our deduction, not the author's",
    "designed": "our design, not the author's",
    "house": "part of a house rule",
}
_MOST_NAMED = 3
#: The pairs of games whose gaps a summary speaks of.
MOST_GAPS = 3


def explained(found: Explanation) -> Finding:
    """Say who wins one game, how firmly, and what that hangs on."""
    details = [
        _survives(found, found.plans, "Over the two sides' plans of battle"),
        *_hangs_on(found),
        *_switched(found),
    ]
    if found.errors:
        details.append(
            f"{found.errors} of its {found.battles:,} battles raised an error in a changed game, "
            f"and are left out. The first was {found.first_error}"
        )
    return Finding(_verdict(found), tuple(details))


def _favourite(found: Explanation) -> str | None:
    if stats.sign_test(*found.wins.values()) >= stats.ALPHA:
        return None
    return max(found.wins, key=found.wins.__getitem__)


def _verdict(found: Explanation) -> str:
    def share(side: str) -> str:
        low, high = stats.share_interval(found.wins[side], found.baseline)
        return f"{percent(found.wins[side] / found.baseline)} ({low:.0%} to {high:.0%})"

    battles = counted(found.baseline, "battle")
    if side := _favourite(found):
        return (
            f"Under {found.ruleset}, {side} won {share(side)} of {battles}, a lead beyond chance."
        )
    both = listed(f"{side} won {share(side)}" for side in found.wins)
    return f"Under {found.ruleset}, neither side led by more than chance in {battles}: {both}."


def _survives(found: Explanation, spread: Spread, over: str) -> str:
    text = f"{over}, wins for {found.side} "
    if spread.low == spread.high:
        return f"{text}stayed at {percent(spread.low)}."
    low, high = percent(spread.low), percent(spread.high)
    if spread.significant and spread is found.plans:
        low += f" ({spread.worst})" if spread.worst else ""
        high += f" ({spread.best})" if spread.best else ""
    text += f"ran from {low} to {high}"
    if not spread.significant:
        return f"{text}, a spread that could be chance."
    if not (side := _favourite(found)):
        return f"{text}, so they matter."
    cases = (spread.low, spread.enemy_in_worst), (spread.high, spread.enemy_in_best)
    wins = [[round(share * found.baseline) for share in case] for case in cases]
    if not all(first > second if side == found.side else first < second for first, second in wins):
        return f"{text}, so the verdict depends on them."
    firmly = all(stats.sign_test(*case) < stats.ALPHA for case in wins)
    return f"{text}, so the verdict {'survives them' if firmly else 'may not survive them'}."


def _hangs_on(found: Explanation) -> Iterator[str]:
    if not found.numbers:
        yield "Its tables have no guessed number to vary."
        return
    count = counted(len(found.numbers), "guessed number")
    yield _survives(
        found, found.guesses, f"Between the worst and best twentieths of draws of {count}"
    )
    weighty = [number for number in found.numbers if number.significant]
    for place, number in enumerate(weighty[:_MOST_NAMED]):
        text = (
            f"It {'also hangs' if place else 'hangs most'} on {_named(number)}. As the other "
            f"guesses vary, raising that from {number.plausible[0]} to {number.plausible[1]} "
            f"changes wins for {found.side} by {points(number)}"
        )
        if number.alone:
            ends = listed(f"{percent(share)} at {value}" for value, share in number.alone)
            text += f". With them fixed, a smaller trial gave {ends}"
        yield f"{text}."
    if not weighty:
        reach = max(max(-number.low, number.high) for number in found.numbers)
        text = (
            "No one number was shown to change who wins, though an effect of up to "
            f"{100 * reach:.0f} points could have been missed."
        )
        if lesser := [number for number in found.numbers if number.margin_significant]:
            most = max(lesser, key=lambda number: abs(number.margin))
            text += f" The margin of losses hangs most on {_named(most)}."
        yield text


def _named(number: NumberEffect) -> str:
    whose = _WHOSE.get(number.source, "the author's")
    return f"{number.parameter}, now {number.value}, which is {whose}"


def _switch(switch: SwitchEffect) -> str:
    return f"{switch.name} rule" if switch.kind == "house rule" else switch.name


def _cited(switch: SwitchEffect) -> str:
    about = switch.about
    if switch.kind == "attack" and "ours)" not in about and "(house rule)" not in about:
        about = f"the author's {about}"
    return f"{_switch(switch)} ({about})" if about else _switch(switch)


def _switched(found: Explanation) -> Iterator[str]:
    for switch in found.switches:
        if switch.significant and switch.share is not None:
            late = f"{percent(switch.timeouts)} of the battles timed out and "
            yield (
                f"With {_cited(switch)}, {late * (switch.timeouts > 0.25)}{found.side} won "
                f"{percent(switch.share)}: {points(switch)}."
            )
    rest = [switch for switch in found.switches if not switch.significant]
    if quiet := [switch for switch in rest if switch.changed]:
        sizes = (f"{100 * (s.effect or 0):+.0f} points with {_switch(s)}" for s in quiet)
        yield f"Tried one at a time, these need more battles to tell from chance: {listed(sizes)}."
    if same := [switch.name for switch in rest if switch.share is not None and not switch.changed]:
        yield f"No battle changed with {listed(same)}, which may be beyond the study's reach."
    if failed := [switch.name for switch in rest if switch.share is None]:
        yield f"The game could not be played with {listed(failed)}."


def gaps(explanations: Sequence[Explanation]) -> Iterator[Finding]:
    """For games that disagree, the widest apart first, name the experiment that closes the gap."""
    pairs = list(itertools.combinations(explanations, 2))
    tests = stats.holm([[stats.two_shares(*map(_battles, pair))] for pair in pairs])
    apart = [pair for pair, (test,) in zip(pairs, tests, strict=True) if test.p < stats.ALPHA]
    for one, other in sorted(apart, key=lambda pair: -abs(pair[0].share - pair[1].share)):
        gap = abs(one.share - other.share)
        text = (
            f"{one.ruleset} and {other.ruleset} are {100 * gap:.0f} points apart on wins for "
            f"{one.side}. "
        )
        tried = [
            (abs(share - against.share), f"{name} under {game.ruleset}")
            for game, against in ((one, other), (other, one))
            for name, share in _experiments(game)
        ]
        left, name = min(tried, default=(gap, ""))
        if left < gap / 2:
            yield Finding(f"{text}Most of that gap closes with {name}, leaving {100 * left:.0f}.")
        else:
            yield Finding(f"{text}None of the experiments closed most of that gap.")


def _battles(found: Explanation) -> list[int]:
    return [int(n < found.wins[found.side]) for n in range(found.baseline)]


def _experiments(found: Explanation) -> Iterator[tuple[str, float]]:
    """Yield each single change that moved a game's result by more than chance, with the wins."""
    for switch in found.switches:
        if switch.significant and switch.share is not None and switch.timeouts <= 0.5:
            yield switch.name, switch.share
    for number in found.numbers:
        if number.significant:
            yield from ((f"{number.parameter}={value}", share) for value, share in number.alone)
    if (plans := found.plans).significant:
        ends = (plans.worst, plans.low), (plans.best, plans.high)
        yield from ((f"the plans {name}", share) for name, share in ends if name)


def balanced(found: Balance, sides: Sequence[str]) -> Finding:
    """Say what value makes a game even, or that none does."""
    game = found.ruleset + ("" if found.variant == BASE else f" with {found.variant}")
    tried = [variants.written(point.value) for point in found.points]
    numeric = all(type(point.value) in (int, float) for point in found.points)
    span = (
        f"from {tried[0]} to {tried[-1]}" if tried and numeric else f"among {listed(tried or [''])}"
    )
    if not tried:
        text = f"no battle finished at any value of {found.parameter}."
    elif found.value is None:
        text = f"no value of {found.parameter} {span} makes an even game."
        leads = {p.wins > p.defeats for p in found.points if p.wins != p.defeats}
        if len(leads) == 1:
            text += f" {sides[not leads.pop()]} led throughout."
    elif found.low is None or found.high is None:
        value = variants.written(found.value)
        text = f"the game is even, within chance, at {found.parameter}={value}."
    elif (found.low, found.high) == (found.points[0].value, found.points[-1].value):
        text = f"any value of {found.parameter} {span} may make an even game."
    else:
        value, low, high = (f"{n:.4g}" for n in (found.value, found.low, found.high))
        text = f"the game is even at {found.parameter}={value} ({low} to {high})."
        if found.usual is not None:
            text += f" It is now {found.usual:g}."
        if found.low <= found.points[0].value or found.high >= found.points[-1].value:
            text += " The interval reaches the end of the range searched."
    if found.errors:
        text += f" {counted(found.errors, 'battle')} raised an error."
    return Finding(f"Under {game}, {text}")
