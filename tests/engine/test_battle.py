import copy
import pickle

import pytest
from navalwar_brigs import Fire

import navalwar
from navalwar import IllegalOrder, ScenarioError, hookimpl
from navalwar.engine import Outcome, Pass
from navalwar.engine.journal import SharedList


@pytest.mark.parametrize(
    "copier", [navalwar.Battle.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_plays_on_as_the_original_would_and_leaves_it_alone(
    battle, advance, standing, copier
):
    before = standing(battle)
    twin = advance(copier(battle), 150)
    assert standing(battle) == before
    assert standing(advance(battle, 150)) == standing(twin)


def test_a_copy_with_a_seed_keeps_the_past_and_rolls_anew(battle, advance):
    past, twin = list(battle.events), battle.copy(seed=7)
    assert twin.events == past
    advance(battle, 150)
    advance(twin, 150)
    assert twin.events[: len(past)] == past
    assert twin.events != battle.events


def test_undo_walks_back_through_every_decision(advance, standing):
    battle, seen = navalwar.Battle("mirror-match", "brigs", seed=1), []
    for seed in range(130):
        seen.append(standing(battle))
        advance(battle, 1, seed)
    end, orders = standing(battle), battle.orders
    for order in reversed(orders):
        assert battle.undo() == order
        assert standing(battle) == seen.pop()
    with pytest.raises(IllegalOrder, match="no order to take back"):
        battle.undo()
    for order in orders:
        battle.apply(order)
    assert standing(battle) == end


@pytest.mark.parametrize("order", [None, "fire", Fire("Red flagship", "Nobody"), Pass()])
def test_an_illegal_order_names_a_rule_and_changes_nothing(order, standing):
    battle = navalwar.Battle("mirror-match", "brigs")
    before = standing(battle)
    with pytest.raises(IllegalOrder) as refusal:
        battle.apply(order)
    assert refusal.value.rule in ("CORE-1", "BRG-2")
    assert standing(battle) == before


def test_a_hook_that_raises_leaves_the_battle_as_it_was(advance, standing):
    class Faulty:
        armed = False

        @hookimpl(wrapper=True)
        def navalwar_move(self):
            done = yield
            if self.armed:
                raise ZeroDivisionError
            return done

    faulty = Faulty()
    battle = navalwar.Battle("mirror-match", "brigs", plugins=[faulty])
    before, faulty.armed = standing(battle), True
    with pytest.raises(ZeroDivisionError):
        battle.apply(battle.decision.orders[1])
    faulty.armed = False
    assert standing(battle) == before
    assert (
        advance(battle, 60).events == advance(navalwar.Battle("mirror-match", "brigs"), 60).events
    )


def test_a_finished_battle_takes_no_order_but_can_be_undone():
    battle = navalwar.play("mirror-match", "brigs", options={"turn_limit": 1})
    assert (battle.outcome.timed_out, battle.outcome.turn, battle.decision) == (True, 1, None)
    with pytest.raises(IllegalOrder, match="over"):
        battle.apply(Pass())
    battle.undo()
    assert battle.outcome is None


def test_a_watcher_hears_each_event_once_and_nothing_from_odds(advance):
    class Watcher:
        def __init__(self):
            self.heard = []

        @hookimpl
        def navalwar_event(self, event):
            self.heard.append(event)

    watcher = Watcher()
    battle = advance(navalwar.Battle("mirror-match", "brigs", plugins=[watcher]), 30)
    battle.odds(battle.decision.orders[0])
    assert advance(battle, 30).events == watcher.heard


def test_a_house_rule_strikes_orders_from_the_menu():
    class NoTurning:
        @hookimpl
        def navalwar_check(self, state, order):
            if order.to.facing != state[order.ship].facing:
                raise IllegalOrder("She must hold her course", "HOUSE-1")

    free = navalwar.Battle("mirror-match", "brigs")
    bound = navalwar.Battle("mirror-match", "brigs", plugins=[NoTurning])
    assert len(bound.decision.orders) == 3  # in a calm: stay, one hex, two hexes
    turning = next(order for order in free.decision.orders if order not in bound.decision.orders)
    with pytest.raises(IllegalOrder, match="HOUSE-1"):
        bound.apply(turning)


def test_a_house_rule_is_asked_before_the_ruleset():
    class Truce:
        @hookimpl
        def navalwar_victory(self):
            return Outcome(None, "a truce is called")

    outcome = navalwar.play("mirror-match", "brigs", plugins=[Truce]).outcome
    assert str(outcome) == "A draw in turn 1: a truce is called."
    assert not outcome.timed_out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frist": "Red"}, 'Did you mean "first"'),
        ({"first": "Blu"}, 'Did you mean "Blue"'),
        ({"turn_limit": 0}, "from 1 to"),
        ({"turn_limit": "9"}, "whole number"),
        ({"tables.speed": 3}, "no tables"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(ScenarioError, match=message):
        navalwar.Battle("mirror-match", "brigs", options=options)


@pytest.mark.parametrize("side", ["Red", "Blue"])
def test_the_first_option_says_who_moves_first(side):
    assert navalwar.Battle("mirror-match", "brigs", options={"first": side}).decision.side == side


def test_copies_of_a_shared_list_grow_apart():
    lists, plain = [SharedList()], [[]]
    for n in range(200):
        lists[n * 7 % len(lists)].append(n)
        plain[n * 7 % len(plain)].append(n)
        if n % 9 == 0:
            lists.append(lists[n % len(lists)].copy())
            plain.append(plain[n % len(plain)].copy())
    for shared, expected in zip(lists, plain, strict=True):
        assert (list(shared), shared[-1], shared[1:-1]) == (expected, expected[-1], expected[1:-1])
