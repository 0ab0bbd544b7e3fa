"""The search captain's trials, and the luck that he takes off them."""

import pytest

from navalwar import Battle
from navalwar.captains import Bridge, SearchCaptain, play_on, search, stakes
from navalwar.dice import ScriptedDice
from navalwar.engine import Change, Estimate, Hits, Later, Plan, luck
from navalwar.engine.events import FIGHTING
from navalwar.engine.luck import Luck
from navalwar.engine.weighing import Scales


@pytest.fixture
def state():
    return Battle("mirror-match", "oared-galleys").state


def attack(state, effect, *, by=0, dice=1):
    """Return a Red galley's attack, in which each die hits on a 5 or a 6."""
    red, blue = state.afloat("Red")[by], state.afloat("Blue")[0]
    return Plan("T-1", "board", red, blue, roll=Hits("trial", dice, 5), effect=effect)


def rolled(monkeypatch, state, plan, face, side="Red"):
    monkeypatch.setattr(luck, "SeededDice", lambda seed: ScriptedDice([face]))
    found = Luck(side, {}, 0)
    found(state, plan, (0,))
    return found


@pytest.mark.parametrize(("side", "sign"), [("Red", 1), ("Blue", -1)])
def test_luck_is_the_harm_done_less_the_mean_harm(monkeypatch, state, side, sign):
    blue = state.afloat("Blue")[0]
    plan = attack(state, lambda hits: [Change(blue, points=0)] * hits)
    harm = state.worth(blue) - state.worth(blue.replace(points=0))
    hit, miss = (rolled(monkeypatch, state, plan, face, side) for face in (5, 4))
    assert (hit.total, miss.total) == pytest.approx((sign * harm * 2 / 3, -sign * harm / 3))
    assert hit.stakes == miss.stakes == pytest.approx(harm / 3)


def test_what_a_preview_only_hopes_for_is_no_luck(monkeypatch, state):
    hope = Later(Plan("T-2", "outlook", state.afloat("Red")[0], always=[Estimate(gain=2)]))
    found = rolled(monkeypatch, state, attack(state, lambda n: [hope, Estimate(gain=1)] * n), 6)
    assert (found.total, found.unseen) == (0, 0)


@pytest.mark.parametrize(("side", "gain"), [("Red", 0.1), ("Blue", -0.1)])
def test_an_estimate_that_names_a_side_counts_against_the_other(monkeypatch, state, side, gain):
    plan = attack(state, lambda hits: [Estimate(gain=0.3 * hits, side="Red")])
    assert rolled(monkeypatch, state, plan, 6, side).unseen == pytest.approx(gain)
    scales = Scales(state, side, ahead=False)
    scales.plan(plan, None, 1.0, {}, sure=True)
    assert scales.gain - scales.risk == pytest.approx(gain)


def test_an_attack_has_the_same_dice_whatever_was_rolled_before_it(state):
    one, other = (attack(state, lambda hits: [], by=by, dice=30) for by in (0, 1))

    def last(*plans):
        trials = [Luck("Red", {}, seed) for seed in range(8)]
        return [[roll(state, plan, (0,)) for plan in plans][-1] for roll in trials]

    assert last(one) == last(other, one) != last(one, one)


def test_a_trial_outlasts_a_stand_off():
    battle = Battle("galley-skirmish", "de-bellis-navalibus")
    play_on(battle, until=lambda now: now.turn == 6)
    trial = search._Trial(Bridge(battle, battle.decision.side), 1, {})
    trial.fight_turn(search._WAYS[0])
    trial.finish(search._SHORT)
    first = min(event.turn for event in trial.battle.events if event.kind in FIGHTING)
    assert 7 < first < trial.battle.turn <= 6 + 5


def test_search_keeps_to_its_budget(monkeypatch):
    finished = []
    monkeypatch.setattr(search._Trial, "finish", lambda trial, _: finished.append(trial) or 0.0)
    battle = Battle("mirror-match", "brigs", 1)
    play_on(battle, {"Red": SearchCaptain(10)}, until=lambda now: now.turn == 2)
    assert 10 - 5 < len(finished) <= 10  # a round takes at most five, and nothing parts them


def test_ways_that_come_to_the_same_are_not_played_on(monkeypatch):
    finished = []
    monkeypatch.setattr(search, "_WAYS", search._WAYS[:1] * 8)
    monkeypatch.setattr(search._Trial, "finish", lambda trial, _: finished.append(trial) or 0.0)
    battle = Battle("mirror-match", "brigs", 1)
    play_on(battle, {"Red": SearchCaptain()}, until=lambda now: now.turn == 2)
    assert len(finished) == 1


@pytest.mark.parametrize(("game", "ends"), [("de-bellis-navalibus", True), ("lissa-1866", False)])
def test_death_is_sudden_where_the_admirals_loss_ends_the_battle(game, ends):
    assert stakes.sudden_death(Battle("mirror-match", game).state, "Red") == ends  # DBN-27


def test_an_admiral_can_count_for_just_the_losses_that_would_break_his_fleet():
    state = Battle("mirror-match", "de-bellis-navalibus").state
    weights = stakes.weights(state, "Red", least=0)
    counted = [weights[name] * state.worth(state[name]) for name in weights]
    assert counted == pytest.approx([4, 4])  # DBN-30


def test_under_sudden_death_a_way_that_starts_badly_has_all_its_long_trials(monkeypatch):
    rounds = iter([{0: 0, 1: -9, 2: 0}, {0: 0, 1: 10, 2: 0}])

    def trials(bridge, ways, weights, length):
        assert (ways, length) == ([0, 1, 2], search._LONG)
        return {way: (way, result) for way, result in next(rounds).items()}

    monkeypatch.setattr(search, "_round", trials)
    battle = Battle("mirror-match", "de-bellis-navalibus")
    assert SearchCaptain(6)._best_way(Bridge(battle, battle.decision.side)) == 1
