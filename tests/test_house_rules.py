"""What a house rule declares: its title, rule ids, options, tables and orders."""

import pickle
import warnings
from fractions import Fraction
from pathlib import Path

import pytest
from typer.testing import CliRunner

import navalwar
from navalwar import Battle, IllegalOrder, PluginError, ScenarioError, hookimpl
from navalwar.captains import play_on
from navalwar.cli import app
from navalwar.display import picture
from navalwar.display.drawing import battle_data
from navalwar.engine import Check, HouseOrder, Lose, Mark, Option, Plan, Record, Rule, outside
from navalwar.errors import MissingPlugins
from navalwar.testing import ConformanceError, check_ruleset

GAME = "galley-skirmish", "lissa-1866"
ROCKETS = '''
"""Every ship carries rockets.

They reach across the whole table.
"""
import navalwar
from navalwar.engine import Check, Lose, Modifier, Plan

navalwar_rules = {"ROCKET-1": "fire a rocket", "ROCKET-2": "The League aims better"}
navalwar_options = {"aim": 1}
navalwar_tables = {"rockets": {"hits_on": 6}}

@navalwar.hookimpl
def navalwar_orders(state, piece, enemy):
    roll = Check("rocket", 1, state.house_tables.rockets.hits_on)
    burnt = Lose(enemy, "burnt", "fire", "ROCKET-1", f"{enemy.name} burns.")
    return Plan("ROCKET-1", "shot", piece, enemy, roll=roll, effect=lambda hit: [burnt] * hit)

@navalwar.hookimpl
def navalwar_modifiers(state, roll):
    if roll.kind == "rocket" and roll.piece.side == "Holy League":
        return [Modifier("aim", state.options["aim"], "ROCKET-2")]
'''


class Passive:
    """Does what comes first on the menu, but takes any order that a house rule adds."""

    def choose(self, bridge):
        return bridge.decision.orders[bridge.decision.kind == "house rule"]


@pytest.fixture
def rockets(tmp_path):
    (path := tmp_path / "rockets.py").write_text(ROCKETS)
    return path


def offered(plugins, **options):
    battle = Battle(*GAME, plugins=plugins, options={"first": "Holy League", **options})
    return play_on(battle, Passive(), until=lambda b: b.decision.kind == "house rule")


def chance(battle):
    order = battle.decision.orders[1]
    return battle.odds(order).probability(lambda after: not after.state[order.target].afloat)


def rule(**declared):
    return type("Rule", (), {"navalwar_event": hookimpl(lambda self: None), **declared})


def said(*words):
    result = CliRunner().invoke(app, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


@pytest.mark.parametrize(
    ("options", "sixths"), [({}, 2), ({"aim": 3}, 4), ({"tables.rockets.hits_on": 3}, 5)]
)
def test_options_and_tables_of_its_own(rockets, options, sixths):
    assert chance(offered([rockets], **options)) == Fraction(sixths, 6)


def test_one_file_overrides_the_games_tables_and_a_house_rules(rockets, tmp_path):
    (file := tmp_path / "both.toml").write_text("Rockets.hits-on = 2\nmovement.most_inches = 12")
    state = Battle(*GAME, plugins=[rockets], options={"tables": file}).state
    assert (state.house_tables.rockets.hits_on, state.tables.movement.most_inches) == (2, 12)
    file.write_text("rockets.hits_on = 2")
    with warnings.catch_warnings(action="error"):
        Battle(*GAME, plugins=[rockets], options={"tables": file})


def test_tables_in_a_file_beside_the_rule(rockets, tmp_path):
    rockets.write_text(ROCKETS.replace('{"rockets": {"hits_on": 6}}', '"rockets.toml"'))
    (tmp_path / "rockets.toml").write_text("[rockets]\nhits_on = 4")
    battle = offered([rockets])
    (tmp_path / "rockets.toml").unlink()
    assert chance(pickle.loads(pickle.dumps(battle))) == Fraction(4, 6)


def test_a_table_with_numbers_for_keys():
    declaring = rule(navalwar_tables={"luck": {1: (0, 1), 6: (2, 3)}})
    battle = Battle(*GAME, plugins=[declaring], options={"tables.luck.6.0": 9})
    assert battle.state.house_tables.luck == {1: (0, 1), 6: (9, 3)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aims": 2}, 'Did you mean "aim"'),
        ({"aim": "good"}, "must be a whole number"),
        ({"tables.rocket.hits_on": 2}, 'Did you mean "rockets"'),
        ({"tables.movment.most_inches": 2}, 'Did you mean "movement"'),
        ({"tables.rockets.hits_on": "six"}, "rockets.hits_on"),
        ({"tables.rockets": {}}, "rockets: it is empty"),
        ({"tables.movement": {"source": "mine"}}, "movement: it is empty"),
        ({"tables": ""}, "must be the path of a file"),
    ],
)
def test_a_wrong_setting_is_refused(rockets, options, message):
    with pytest.raises(ScenarioError, match=message):
        Battle(*GAME, plugins=[rockets], options=options)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"navalwar_rules": ["A-1"]}, "words for each id"),
        ({"navalwar_rules": {"LIS-1": "Mine"}}, '"LIS-1" is taken'),
        ({"navalwar_options": {"first": "me"}}, "no option may be named 'first'"),
        ({"navalwar_options": {"bands": [1, 2]}}, "in navalwar_tables"),
        ({"navalwar_options": {"aim": 2}}, '"aim" is taken'),
        ({"navalwar_tables": {"Movement": {"a": 1}}}, '"Movement" is taken'),
        ({"navalwar_tables": {"rockets": {"a": 1}}}, '"rockets" is taken'),
        ({"navalwar_tables": 3}, "must be a dict"),
        ({"navalwar_option": {"a": 1}}, 'Did you mean "navalwar_options"'),
    ],
)
def test_a_wrong_declaration_is_refused(rockets, declared, message):
    with pytest.raises(PluginError, match=f"Plugin Rule: .*{message}"):
        Battle(*GAME, plugins=[rockets, rule(**declared)])


def test_a_declaration_at_full_length():
    declaring = rule(
        navalwar_rules={"OPT-1": Rule("printed", "From the author's optional rules")},
        navalwar_options=[Option("fog", "thin", "How thick it is", ("thin", "thick"))],
    )
    battle = Battle(*GAME, plugins=[declaring], options={"fog": "thick"})
    assert (battle.state.options["fog"], battle.ruleset.rules["OPT-1"].source) == (
        "thick",
        "printed",
    )
    assert "OPT-1" not in navalwar.rulesets()["lissa-1866"].rules


def test_a_record_keeps_it_all(rockets, tmp_path):
    (file := tmp_path / "sure.toml").write_text("rockets.hits_on = 4")
    battle = offered([rockets], aim=2, tables=file)
    battle.apply(battle.decision.orders[1])
    battle.save(path := tmp_path / "battle.json")
    file.unlink()

    loaded = Battle.load(path, plugins=[rockets])
    assert loaded.orders == battle.orders
    assert chance(loaded) == Fraction(5, 6)
    record = Record.load(path)
    assert record.plugin_titles == {"rockets": "Every ship carries rockets"}
    assert (record.rules["ROCKET-1"], record.rules["ROCKET-1"].source) == ("fire a rocket", "house")
    assert "ROCKET-1 (house rule)" in battle_data(record)["rules"]

    play_on(loaded, Passive()).save(path)
    with pytest.raises(MissingPlugins, match="rockets"):
        Battle.load(path)


def test_the_command_line_knows_it(rockets):
    described = said("rules", GAME[1], "--plugin", rockets)
    assert "ROCKET-2 (house rule) house The League aims better" in described
    assert "aim 1" in described
    assert "rockets (Every ship carries rockets)" in described
    assert "| `hits_on` | 6 | house |" in said("rules", GAME[1], "--tables", "--plugin", rockets)
    play = "play", GAME[0], "--rules", GAME[1], "--plugin", rockets
    log = said(*play, "--option", "turn_limit=1", "--option", "aim=2")
    assert "fire a rocket at " in log
    assert "[ROCKET-1 (house rule); die " in log
    assert "+2 aim (ROCKET-2)]" in log


def ottomans_left(comparison, variant):
    record = comparison.replay(GAME[1], 0, variant)
    return sum(ship.status == "afloat" for ship in record.ships if ship.side == "Ottomans")


@pytest.mark.parametrize("given_as", ["plugins", "trials"])
def test_a_study_sweeps_its_options_and_tables(rockets, given_as):
    """The League's eight ships fire once each, at ten. A die never makes 7, and always 1."""
    comparison = navalwar.compare(
        GAME[0],
        [GAME[1]],
        battles=1,
        captains=Passive(),
        options={"turn_limit": 1, "first": "Holy League", "aim": 0, "tables.rockets.hits_on": 7},
        sweep={"aim": [0, 6], "tables.rockets.hits_on": [7, 1]},
        **{given_as: [rockets]},
    )
    variants = "base", "aim=0", "aim=6", "tables.rockets.hits_on=7"
    assert [ottomans_left(comparison, variant) for variant in variants] == [10, 10, 2, 10]
    assert ottomans_left(comparison, "tables.rockets.hits_on=1") == 2
    assert comparison.result(GAME[1], "aim=6")._arm.citations.cite("ROCKET-1").endswith("rule)")


def test_the_kit_knows_its_ids(rockets):
    duel = Path(__file__).parent / "study/games/duel.py"
    quick = {"scenarios": [GAME[0]], "seeds": 1, "options": {"turn_limit": 1}}
    rockets.write_text(ROCKETS.replace('better"}', 'better", "ROCKET-3": "Never cited"}'))
    unseen = check_ruleset("duel", plugins=[rockets, duel], **quick).unseen_rules
    assert [rule for rule in unseen if "ROCKET" in rule] == ["ROCKET-3"]
    rockets.write_text(ROCKETS.replace('"], "ROCKET-2")', '"], "ROCKET-3")'))
    with pytest.raises(ConformanceError, match='"ROCKET-3", which is not declared'):
        check_ruleset("duel", plugins=[rockets, duel], **quick)


NAMESAKE = """
import attrs, navalwar
from navalwar.engine import Order, Plan

@attrs.frozen
class Steam(Order):
    ship: str
    def plan(self, state):
        return Plan("DRIFT-1", "move", state[self.ship])

@navalwar.hookimpl(wrapper=True)
def navalwar_moves(pieces):
    return [Steam(pieces[0].name), *(yield)]
"""


def test_an_order_named_as_one_of_the_games_loads_once_its_file_has_moved(tmp_path):
    (first := tmp_path / "drift.py").write_text(NAMESAKE)
    battle = play_on(Battle(*GAME, plugins=[first]), Passive(), until=lambda b: len(b.orders) > 3)
    battle.save(path := tmp_path / "battle.json")
    (tmp_path / "moved").mkdir()
    loaded = Battle.load(path, plugins=[first.rename(tmp_path / "moved/drift.py")])
    assert repr(loaded.orders) == repr(battle.orders)
    assert "DRIFT-1" in [event.rule for event in loaded.events]


class Flares:
    @hookimpl
    def navalwar_orders(self, state, piece, enemy):
        far = outside("FLARE-1", "the range", round(state.metres_between(piece, enemy)), most=1)
        return far or Plan("FLARE-1", "flare", piece, enemy)


class Smoke:
    @hookimpl
    def navalwar_orders(self, piece):
        yield Plan("SMOKE-1", "make smoke", piece, always=[Mark(piece, "in smoke", "SMOKE-1")])


def test_an_order_is_refused_with_its_rule_and_its_figure():
    battle = offered([Flares, Smoke])
    (ship,) = battle.decision.pieces
    assert list(map(str, battle.decision.orders)) == ["do no more", f"{ship}: make smoke"]
    with pytest.raises(IllegalOrder, match=r"the range is \d+, and 1 is the most \(rule FLARE-1"):
        battle.apply(HouseOrder(ship, "FLARE-1", "Kapudana"))
    with pytest.raises(IllegalOrder, match="no such order"):
        battle.apply(HouseOrder(ship, "SMOKE-2"))
    with pytest.raises(IllegalOrder, match="no piece of Holy League"):
        battle.apply(HouseOrder("Kapudana", "SMOKE-1"))

    assert "in smoke" not in str(picture(battle))
    battle.apply(HouseOrder(ship, "SMOKE-1"))
    assert "in smoke" in str(picture(battle))
    assert "['marker']" in str(battle_data(battle.record()))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda piece, enemy: Check("luck", 1, 6), "not a Plan by"),
        (lambda piece, enemy: Plan("A-1", "shot", enemy, piece), "not a Plan by"),
        (lambda piece, enemy: Plan("A-1", "shot", piece), "twice"),
        (lambda piece, enemy: [Lose(enemy, "sunk", None, "A-1", "Gone.")], "not a Plan by"),
    ],
)
def test_a_wrong_order_names_its_plugin(answer, message):
    wrong = rule(navalwar_orders=hookimpl(lambda self, piece, enemy: answer(piece, enemy)))
    with pytest.raises(PluginError, match=f"Plugin Rule: navalwar_orders gave .*{message}"):
        offered([wrong])
