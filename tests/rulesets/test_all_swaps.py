"""Any wind model and any of the core's victory conditions can be swapped into any ruleset."""

from collections import Counter
from itertools import pairwise

import attrs
import pytest

import navalwar
from navalwar.mechanics.victory import Attrition, FlagshipLost
from navalwar.wind import RandomWalk, RolledOnce, Scripted, Shifting, Steady, Wind

EAST, WEST = Wind("E", 12), Wind("W", 12)
MODELS = [
    Steady(EAST),
    RolledOnce(["E", "W"], [9, 15]),
    Shifting(veer=[90] * 6),
    RandomWalk(step_degrees=90, step_knots=2, gust_knots=0),
    Scripted({1: WEST, 3: EAST}),
]


@attrs.frozen
class Weather:
    model: object

    @navalwar.hookimpl
    def navalwar_wind(self):
        return self.model


class Logbook:
    """Notes the wind as each turn ends, and what it would allow a ship as she was mustered."""

    def __init__(self):
        self.turns = {}

    @navalwar.hookimpl
    def navalwar_victory(self, state):
        self.turns[state.turn] = state.wind, state.allowance(state.muster.pieces[0])
        return False


@pytest.fixture
def sailing(small_fight):
    """Two galleons far apart, under sail. The first heads east."""

    def make(wind):
        data = small_fight(["galleon"], ["galleon"], (wind.direction, wind.knots)).to_dict()
        data["sea"] = {"width": 6000, "height": 6000}
        for side, x in zip(data["sides"], (1000, 5000), strict=True):
            side["squadrons"][0]["at"] = [x, 3000]
        return navalwar.scenario.Scenario.from_dict(
            data | {"rules": {"lions-at-sea": {"under_sail": True, "hex_metres": 60}}}
        )

    return make


@pytest.fixture
def sail(sailing, each_ruleset):
    """Play four turns under a model, in a scenario whose own wind is from the north."""

    def play(model, seed=1):
        plugins = [Weather(model), log := Logbook()]
        scenario, options = sailing(Wind("N", 12)), {"turn_limit": 4}
        if each_ruleset == "lions-at-sea":
            options["tables.weather.second_roll_turns"] = []  # a storm would slow her too
        battle = navalwar.play(scenario, each_ruleset, seed, plugins=plugins, options=options)
        winds, allowances = zip(*log.turns.values(), strict=True)
        return battle, list(winds), list(allowances)

    return play


def test_a_steady_wind_replaces_the_games_own(sail):
    assert sail(Steady())[1] == [Wind("N", 12)] * 4
    assert sail(Steady(EAST))[1] == [EAST] * 4


def test_a_rolled_wind_comes_from_its_tables_and_holds(sail):
    battles = [set(sail(MODELS[1], seed)[1]) for seed in range(4)]
    assert [len(winds) for winds in battles] == [1] * 4
    rolled = set.union(*battles)
    assert len(rolled) > 1
    assert rolled <= {Wind(quarter, knots) for quarter in "EW" for knots in (9, 15)}


def test_a_shifting_wind_shifts_once_a_turn(sail, each_ruleset):
    # The Wind chit of Lions at Sea is drawn in the first turn too (LAS-4).
    expected = "ESWN" if each_ruleset == "lions-at-sea" else "NESW"
    assert sail(MODELS[2])[1] == [Wind(quarter, 12) for quarter in expected]


def test_a_random_walk_steps_as_its_dice_say(sail):
    battle, winds, _ = sail(MODELS[3])
    direction, knots, expected = 0, 12, {1: Wind(0, 12)}
    for event in battle.events:
        if event.kind == "wind" and len(event.dice) == 2:
            direction += 90 * (event.dice[0] - 2)
            knots += 2 * (event.dice[1] - 2)
            expected[event.turn] = Wind(direction % 360, knots)
    assert winds == list(expected.values())
    assert any(before != after for before, after in pairwise(winds))


def test_a_scripted_wind_changes_on_its_turn(sail):
    assert sail(MODELS[4])[1] == [WEST, WEST, EAST, EAST]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_a_ship_is_allowed_what_the_models_wind_gives(sail, sailing, each_ruleset, model):
    def allowance_in(wind):
        state = navalwar.Battle(sailing(wind), each_ruleset, plugins=[Weather(Steady())]).state
        return state.allowance(state.muster.pieces[0])

    _, winds, allowances = sail(model)
    assert allowances == [allowance_in(wind) for wind in winds]


def test_a_head_wind_slows_a_galleon_in_every_game_but_lissa(sail, each_ruleset):
    beating, _, into_wind = sail(Steady(EAST))
    running, _, before_wind = sail(Steady(WEST))
    if each_ruleset == "lissa-1866":
        assert into_wind == before_wind
        assert (beating.orders, beating.ships) == (running.orders, running.ships)
    else:
        assert into_wind[0] < before_wind[0]
        assert beating.ship("Red 1").x < running.ship("Red 1").x


def losses(battle):
    return Counter(ship.side for ship in battle.ships if ship.cause)


@pytest.fixture
def fight(small_fight, each_ruleset):
    """Fight four galleys a side to the end, or until a test is met."""
    scenario = small_fight(["galley"] * 4, ["galliot"] * 4)
    options = {"turn_limit": 60}
    return lambda *plugins, seed=1: navalwar.play(
        scenario, each_ruleset, seed, plugins=plugins, options=options
    )


def test_attrition_ends_the_battle_at_its_share(fight):
    for seed in range(1, 9):  # until the losses fall in more than one turn
        early, late = (fight(Attrition(share), seed=seed) for share in (0.25, 0.75))
        if early.outcome.turn != late.outcome.turn and not late.outcome.timed_out:
            break
    assert early.outcome.turn < late.outcome.turn
    assert late.orders[: len(early.orders)] == early.orders
    for battle, ships in ((early, 1), (late, 3)):
        red, blue = (losses(battle)[side] for side in ("Red", "Blue"))
        assert max(red, blue) >= ships
        assert battle.outcome.winner == (None if red == blue else "Red" if red < blue else "Blue")
        assert (battle.outcome.rule, battle.outcome.timed_out) == ("CORE-5", False)


def test_a_side_loses_in_the_turn_that_its_flagship_is_lost(fight):
    for seed in range(1, 9):  # until just one flagship is lost
        battle = fight(FlagshipLost(), seed=seed)
        if len(lost := [s for s in battle.ships if s.name.endswith(" 1") and s.cause]) == 1:
            break
    (flagship,) = lost
    assert battle.outcome.winner == {"Red": "Blue", "Blue": "Red"}[flagship.side]
    assert (battle.outcome.rule, battle.outcome.reason) == ("CORE-5", f"{flagship.name} is lost")
    turns = [e.turn for e in battle.events if e.kind == "loss" and e.target == flagship.piece]
    assert battle.outcome.turn in turns
