"""A scenario's turn limit for one game alone, which the engine reads for every game."""

import pytest

from navalwar import Battle, ScenarioError, load_scenario
from navalwar.scenario import Scenario


def mirror(game, turns, **more):
    data = load_scenario("mirror-match").to_dict() | {"rules": {game: {"turns": turns}}} | more
    return Scenario.from_dict(data, "mine.toml")


def test_it_holds_in_its_own_game_unless_all_games_have_one(each_ruleset):
    assert Battle(mirror(each_ruleset, 3), each_ruleset).state.turn_limit == 3
    assert Battle(mirror(each_ruleset, 3, turn_limit=5), each_ruleset).state.turn_limit == 5


def test_a_game_needs_no_code_for_it():
    assert Battle(mirror("brigs", 3), "brigs").state.turn_limit == 3
    assert Battle(mirror("renaissance", 3), "brigs").state.turn_limit == 40


@pytest.mark.parametrize("turns", [0, 10_001, 2.5, "many"])
def test_a_bad_one_is_refused_with_its_place(turns):
    with pytest.raises(ScenarioError, match=r"mine\.toml, rules\.brigs\W+turns"):
        Battle(mirror("brigs", turns), "brigs")


def test_a_misspelt_one_is_refused_with_a_hint(each_ruleset):
    scenario = mirror(each_ruleset, 3, rules={each_ruleset: {"truns": 3}})
    with pytest.raises(ScenarioError, match=r'mine\.toml.*"truns"\. Did you mean "turns"\?'):
        Battle(scenario, each_ruleset)
