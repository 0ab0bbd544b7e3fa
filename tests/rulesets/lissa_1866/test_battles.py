import functools

import pytest

import navalwar
from navalwar.engine import Pass, Pick, Plan
from navalwar.testing import restage
from navalwar_lissa_1866 import victory
from navalwar_lissa_1866.fleet import Ram
from navalwar_lissa_1866.orders import Follow, Steam

NAME = "lissa-1866"
SCENARIOS = ["lissa-1866", "lissa-1866-small-table", "lissa-1866-without-albini"]
SUNK = {"status": "sunk"}


@functools.cache
def fought(scenario):
    """Return a whole battle between doctrine captains. Do not change it."""
    return navalwar.play(scenario, NAME, seed=1)


def skirmish(changes):
    return restage("galley-skirmish", NAME, changes).state


@pytest.mark.parametrize(("galleys", "winner"), [(3, None), (4, "Holy League")])
def test_lis_22_half_the_boxes_sunk_breaks_a_side(galleys, winner):
    names = ["Ottomans galliot 1", "Ottomans galliot 2"]
    names += [f"Ottomans galley {n + 1}" for n in range(galleys)]
    outcome = victory.navalwar_victory(skirmish(dict.fromkeys(names, SUNK)), final=False)
    assert (outcome and outcome.winner) == winner


def test_lis_22_at_the_last_turn_the_smaller_share_lost_wins():
    hurt = [f"{side} galley {n}" for side in ("Holy League", "Ottomans") for n in (1, 2, 3, 4)]
    state = skirmish({name: {"lost": 10} for name in hurt})
    assert victory.navalwar_victory(state, final=False) is None
    assert victory.navalwar_victory(state, final=True).winner == "Ottomans"


@pytest.mark.parametrize(("noted", "winner"), [(4, "Italy"), (5, None), (6, "Austria")])
def test_lis_22_both_broken_counts_noted_damage(table, austrian, italian, noted, winner):
    ships = [
        austrian("A", 20, 25.49, 0, lost=5, speed=0, ram=Ram("I", noted)),
        italian("I", 20, 27, 90, speed=0, pinned_by=("A",)),
        austrian("B", 50, 50, 0, **SUNK),
        italian("J", 60, 60, 0, **SUNK),
    ]
    battle = table(ships)
    battle.apply(Steam("A", 0))
    outcome = battle.outcome
    assert (outcome.winner, outcome.rule, outcome.timed_out) == (winner, "LIS-22", False)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_lis_6_the_italian_columns_can_follow_their_leaders_from_the_start(scenario):
    battle = navalwar.Battle(scenario, NAME, seed=1)
    while battle.turn == 1:
        menu = battle.decision.orders
        follows = [order for order in menu if isinstance(order, Follow)]
        ahead = [order for order in menu if isinstance(order, Steam) and not order.pivot]
        battle.apply([*follows, *sorted(ahead, key=lambda order: -order.inches), *menu][0])
    assert sum(event.rule == "LIS-6" for event in battle.events) >= 8


def test_doctrine_battles_have_gunfire_and_rams():
    battles = [fought(scenario) for scenario in SCENARIOS]
    for battle in battles:
        battle.state.audit()
        assert not battle.outcome.timed_out
    assert {"shot", "ram"} <= {event.kind for battle in battles for event in battle.events}


def test_every_order_on_a_menu_is_legal_and_goes_where_its_preview_says():
    battle = navalwar.Battle("lissa-1866-small-table", NAME, seed=1)
    for order in fought("lissa-1866-small-table").orders:
        if battle.turn > 8:
            break
        state = battle.state
        for offered in battle.decision.orders:
            assert isinstance(offered, Pass | Pick) or isinstance(offered.plan(state), Plan)
        places = battle.preview(order).places
        battle.apply(order)
        battle.state.audit()
        assert bool(places) == isinstance(order, Steam | Follow)
        for name, pose in places:
            assert battle.state[name].place(state.board) == pose


def test_a_battle_saved_in_the_melee_plays_on_alike(tmp_path):
    whole = fought("lissa-1866-without-albini")
    battle = navalwar.Battle("lissa-1866-without-albini", NAME, seed=1)
    half = len(whole.orders) // 2
    for order in whole.orders[:half]:
        battle.apply(order)
    battle.save(tmp_path / "lissa.json")
    loaded = navalwar.Battle.load(tmp_path / "lissa.json")
    for order in whole.orders[half:]:
        loaded.apply(order)
    assert list(loaded.events) == list(whole.events)


def test_previews_are_the_same_cold_or_warm():
    options = {"turn_limit": 6}
    battle = navalwar.Battle("galley-skirmish", NAME, seed=1, options=options)
    for order in navalwar.play("galley-skirmish", NAME, seed=1, options=options).orders:
        state, menu = battle.state, battle.decision.orders
        warm = {offered: offered.preview(state) for offered in reversed(menu)}
        for offered in menu:
            state.memo.clear()
            assert offered.preview(state) == warm[offered]
        battle.apply(order)
