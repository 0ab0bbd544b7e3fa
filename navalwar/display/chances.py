"""The odds of an order, in words for the person who may give it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from navalwar.captains.bridge import Bridge
from navalwar.display.figures import values_in
from navalwar.engine import Battle, Order, Preview


def odds_words(bridge: Bridge, order: Order, preview: Preview, trials: int) -> list[str]:
    """Return the chances that an order hurts or removes its target, or the pieces that act.

    They come from the real rules, as far as the next decision. Past ``trials`` paths of the dice
    they are sampled, and begin with "about".
    """
    before = bridge.copy(0)
    odds = before.odds(order, most_paths=trials, samples=trials)
    pieces = before.state.pieces
    named = [*(name for name, _ in preview.places), *values_in(order)]
    involved = [pieces[name] for name in (*named, *bridge.decision.pieces) if name in pieces]
    ours = [piece.name for piece in involved if piece.side == bridge.side]
    theirs = [piece.name for piece in involved if piece.side != bridge.side]
    theirs = [preview.target] if preview.target in pieces else theirs

    def hurt(name: str, after: Battle) -> bool:
        return after.state[name].condition < pieces[name].condition or lost(name, after)

    def lost(name: str, after: Battle) -> bool:
        return len(after.state[name].losses) > len(pieces[name].losses)

    def chance(fate: Callable[[str, Battle], bool], names: list[str]) -> Fraction:
        return odds.probability(lambda after: any(fate(name, after) for name in names))

    words = []
    for names, to_hurt, to_lose in (
        (theirs, "to damage", "to put out of the battle"),
        (ours, "to be damaged", "to be lost"),
    ):
        harm, loss = chance(hurt, names), chance(lost, names)
        if harm > loss:
            words.append(f"{_percent(harm, odds.exact)} {to_hurt}")
        if loss:
            words.append(f"{_percent(loss, odds.exact)} {to_lose}")
    return words


def _percent(chance: Fraction, exact: bool) -> str:
    percent = round(100 * chance)
    if not exact:
        return f"about {percent}%"
    if percent == 100 and chance < 1:
        return "over 99%"
    return f"{percent}%" if percent else "under 1%"
