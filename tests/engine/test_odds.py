from fractions import Fraction

import pytest
from navalwar_brigs import Brig, Fire, act

from navalwar import IllegalOrder, hookimpl
from navalwar.engine import Board, Modifier
from navalwar.geometry import Hex, HexMap, Sea
from navalwar.testing import stage

SEA = Sea(3000, 3000)


def broadside(**battle):
    """Two guns, beam to beam: each hits on 5 or 6."""
    ships = [
        Brig(name="Alert", side="Red", hex=Hex(3, 4), facing=0),
        Brig(name="Brisk", side="Blue", hex=Hex(2, 6), facing=0, hits=3),
    ]
    board = Board(SEA, "hex", 150, HexMap.from_sea(SEA, 150))
    staged = stage("brigs", ships, act("Alert"), board=board, **battle)
    staged.apply(staged.decision.orders[0])
    return staged


def test_odds_are_exact_and_touch_nothing(standing):
    battle = broadside()
    before, untouched = standing(battle), battle.copy()
    odds = battle.odds(Fire("Alert", "Brisk"))
    assert odds.exact
    assert odds.probability(lambda after: after.ship("Brisk").status == "sunk") == Fraction(1, 9)
    assert odds.mean(lambda after: after.state["Brisk"].hits) == pytest.approx(3 + 2 / 3)
    assert standing(battle) == before
    for one in (battle, untouched):
        one.apply(Fire("Alert", "Brisk"))
    assert battle.events == untouched.events


def test_odds_hold_for_house_rules():
    class Veterans:
        @hookimpl
        def navalwar_modifiers(self):
            return [Modifier("veterans", 1)]

    odds = broadside(plugins=[Veterans]).odds(Fire("Alert", "Brisk"))
    hits = odds.distribution(lambda after: after.state["Brisk"].hits)
    assert hits == {3: Fraction(1, 4), 4: Fraction(1, 2), 5: Fraction(1, 4)}


def test_too_many_paths_are_sampled_and_say_so():
    odds = broadside().odds(Fire("Alert", "Brisk"), most_paths=2, samples=400)
    assert not odds.exact
    sinks = odds.probability(lambda after: after.ship("Brisk").status == "sunk")
    assert float(sinks) == pytest.approx(1 / 9, abs=0.05)  # three standard errors


def test_an_illegal_order_has_no_odds():
    with pytest.raises(IllegalOrder):
        broadside().odds(Fire("Brisk", "Alert"))
