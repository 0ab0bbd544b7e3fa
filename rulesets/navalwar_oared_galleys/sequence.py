"""The turn: the Action phase by the Initiative deck, then the It Just Happens phase (OAR-1)."""

from __future__ import annotations

import attrs

from navalwar.engine import Flow, Step, step
from navalwar.mechanics.sequence import foremost_first, pick_one
from navalwar_oared_galleys import boarding, combat, movement
from navalwar_oared_galleys.fleet import Game


@attrs.frozen
class Initiative:
    """The deck and the ships yet to act, for each of ``state.sides``, and who has acted so far."""

    cards: tuple[int, ...] = (0, 0)
    waiting: tuple[tuple[str, ...], ...] = ((), ())
    acted: tuple[str, ...] = ()


def turn() -> list[Step]:
    return [deal(), momentum(), drift(), melee(), recover()]


@step
def deal(state: Game) -> None:
    """Make up the deck, with a card for each ship in play."""
    waiting = []
    for side in state.sides:
        names = foremost_first(state, state.afloat(side))
        waiting.append(tuple(sorted(names, key=lambda name: bool(state[name].links))))
    state.keep(Initiative(tuple(map(len, waiting)), tuple(waiting)))
    state.then(draw_card())


@step
def draw_card(state: Game) -> None:
    """Draw from the cards that are left, so that no order of cards exists for a captain to see."""
    deck = state.recall(Initiative)
    ours, theirs = deck.cards
    if ours and (not theirs or (state.options["first"] and not deck.acted)):
        state.then(play_card(0))
    elif ours:
        state.then(play_card(1 - state.dice.hits(1, at_most=ours, sides=ours + theirs)))
    elif theirs:
        state.then(play_card(1))


@step
def play_card(state: Game, side: int) -> Flow:
    """Let the side whose card it is pick a ship to act. With none left, the card is skipped."""
    deck, pieces = state.recall(Initiative), state.pieces
    cards, waiting, acted = list(deck.cards), list(deck.waiting), deck.acted
    names = [name for name in waiting[side] if pieces[name].status == "afloat"]
    if names and (name := (yield from pick_one(state.sides[side], names, "activate", "OAR-1"))):
        names.remove(name)
        acted += (name,)
        state.then(act(name))
    cards[side], waiting[side] = cards[side] - 1, tuple(names)
    state.keep(Initiative(tuple(cards), tuple(waiting), acted))
    state.then(draw_card())


@step
def act(state: Game, name: str) -> None:
    """Take one ship's action (OAR-2)."""
    if state[name].links:
        state.then(combat.cut_grapples(name), combat.open_fire(name))
    elif combat.offered(state, name):
        state.then(combat.open_fire(name))
    state.then(movement.turn_action(name), follow_up(name))


@step
def follow_up(state: Game, name: str) -> None:
    """Let her fire and grapple after her Turn Action, if she has an enemy in reach (OAR-2)."""
    if combat.offered(state, name):
        state.then(combat.open_fire(name), combat.throw_grapples(name))


def _in_order(state: Game) -> tuple[str, ...]:
    """Name the ships afloat in the order that they acted, and after them any that did not."""
    pieces = state.pieces
    names = dict.fromkeys([*state.recall(Initiative).acted, *pieces])
    return tuple([name for name in names if pieces[name].status == "afloat"])


@step
def momentum(state: Game) -> None:
    for name in _in_order(state):
        if state[name].afloat:
            movement.coast(state, state[name])


@step
def drift(state: Game) -> None:
    for name in _in_order(state):
        movement.drift(state, state[name])


@step
def melee(state: Game) -> None:
    """Have every linked ship pick her enemy, and then fight each mêlée (OAR-20)."""
    names = _in_order(state)
    state.then(*(combat.choose_enemy(name) for name in names if len(state[name].links) > 1))
    state.then(*map(combat.fight, boarding.melees(state, names)))


@step
def recover(state: Game) -> None:
    """Bring out oars that were being unshipped (OAR-13), and count down each respite (OAR-6)."""
    for ship in state.afloat():
        if ship.oars == "unshipping":
            ship = state.change(ship, oars="out")
            state.log("oars", "OAR-13", f"{ship.name} has her oars out.", piece=ship)
        if ship.respite:
            ship = state.change(ship, respite=ship.respite - 1)
            if not ship.respite:
                state.log("oars", "OAR-6", f"The rowers of {ship.name} are rested.", piece=ship)
