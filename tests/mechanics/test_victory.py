from fractions import Fraction

import pytest

from navalwar.engine import Pass, step
from navalwar.mechanics.victory import Attrition, FlagshipLost, less_hurt
from navalwar.testing import restage


@step
def sink(state, *names):
    for name in names:
        state.lose(name, "sunk", "gunfire", "BRG-5", f"{name} sinks.")
    state.check_victory()


def outcome(condition, *names):
    return restage("mirror-match", "brigs", {}, sink(*names), plugins=[condition]).outcome


def galleys(side, count):
    return [f"{side} galley {n + 1}" for n in range(count)]


def test_attrition_ends_the_battle_on_reaching_its_share():
    assert outcome(Attrition(1 / 3), *galleys("Red", 2)) is None
    assert outcome(Attrition(1 / 3), *galleys("Red", 3)).winner == "Blue"
    assert outcome(Attrition(1 / 3), *galleys("Red", 3), *galleys("Blue", 3)).winner is None


def test_a_condition_replaces_the_rulesets_own():
    assert outcome(Attrition(1), *galleys("Red", 8)) is None  # Brigs would end at 5 of 9


def test_a_side_loses_with_its_flagship():
    assert outcome(FlagshipLost(), *galleys("Red", 8)) is None
    assert outcome(FlagshipLost(), "Blue flagship", *galleys("Red", 8)).winner == "Red"
    assert outcome(FlagshipLost(), "Blue flagship", "Red flagship", "Red galley 1").winner == "Blue"


@pytest.mark.parametrize("condition", [Attrition(), FlagshipLost()])
def test_at_the_turn_limit_the_less_hurt_side_is_ahead(condition):
    battle = restage(
        "mirror-match",
        "brigs",
        {},
        sink("Red galley 1"),
        plugins=[condition],
        options={"turn_limit": 1},
    )
    battle.apply(Pass())
    while battle.outcome is None:
        battle.apply(battle.decision.orders[0])
    assert (battle.outcome.winner, battle.outcome.timed_out) == ("Blue", True)


def test_equal_shares_draw():
    assert less_hurt({"A": Fraction(1, 3), "B": Fraction(2, 6)}, "ships", "X").winner is None
