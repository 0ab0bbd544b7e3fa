from collections import Counter
from fractions import Fraction

import navalwar
from navalwar.engine import Pass, step
from navalwar.mechanics.chits import Cup, each_chit, fill_cup
from navalwar.testing import restage


@step
def announce(state, chit):
    state.log("command", "CORE-1", chit)
    if chit == "night":
        fill_cup(state, ())


@step
def play(state, chits):
    fill_cup(state, chits)
    state.then(each_chit(announce))


def cup_of(*chits, **more):
    return restage("mirror-match", "brigs", {}, play(chits), **more)


def drawn(battle):
    return tuple(event.text for event in battle.events)


def test_scripted_dice_give_places_among_the_chits_left():
    battle = cup_of("a", "b", "c", dice=[2, 2])
    assert drawn(battle) == ("b", "c", "a")
    assert battle.state.recall(Cup) == Cup((), ("b", "c", "a"))


def test_every_order_is_equally_likely_and_a_chit_may_be_there_twice():
    odds = cup_of("a", "a", "b", wait=True).odds(Pass())
    for order in ("aab", "aba", "baa"):
        assert odds.probability(lambda after, o=order: drawn(after) == tuple(o)) == Fraction(1, 3)


def test_a_chit_can_end_the_turn():
    assert drawn(cup_of("a", "night", "b", dice=[1, 1])) == ("a", "night")


def test_in_mid_turn_the_state_holds_no_order_of_the_chits_to_come():
    battle = navalwar.Battle("mirror-match", "lions-at-sea")
    known = len(battle.state.recall(Cup).drawn)
    following = Counter()
    for seed in range(12):
        copy = battle.copy(seed)
        while len(copy.state.recall(Cup).drawn) == known:
            copy.apply(copy.decision.orders[0])
        following[copy.state.recall(Cup).drawn[known]] += 1
    assert len(following) > 3
