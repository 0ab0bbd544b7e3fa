from collections import Counter

import attrs
import pytest

import navalwar
from navalwar.captains import play_on
from navalwar.engine import Pick
from navalwar.errors import ScenarioError
from navalwar.geometry import Pose, keel_angle
from navalwar.mechanics.bounds import Bound
from navalwar.scenario import Scenario
from navalwar.tables import load_tables
from navalwar.testing import restage
from navalwar_de_bellis_navalibus.builder import encounter
from navalwar_de_bellis_navalibus.orders import Deploy, NameEdge
from navalwar_de_bellis_navalibus.sequence import end_bound
from navalwar_de_bellis_navalibus.tables import PATH, Tables
from navalwar_de_bellis_navalibus.victory import break_point

NAME = "de-bellis-navalibus"
TABLES = load_tables(PATH, Tables)


def test_dbn_5_the_galley_skirmish_musters_two_commands():
    battle = navalwar.Battle("galley-skirmish", NAME)
    fleets = [battle.state.afloat(side) for side in ("Holy League", "Ottomans")]
    assert Counter((v.type, v.length) for v in fleets[0]) == {
        ("Lg", 120): 6,
        ("Hg", 120): 1,
        ("Hg", 180): 1,
    }
    assert Counter(v.type for v in fleets[1]) == {"Lg": 9, "Hg": 1}
    assert [{v.flagship for v in f} for f in fleets] == [{"Capitana di Venezia"}, {"Kapudana"}]
    assert battle.state.turn_limit == 37
    assert {fit.type for fit in battle.muster.fits if fit.native} == {"galliot"}


def test_dbn_5_every_fleet_list_has_twelve_elements_and_known_enemies():
    for name, fleet in TABLES.fleets.items():
        assert [len(side.ships) for side in encounter(name).sides] == [12, 12]
        assert set(fleet.enemies) <= set(TABLES.fleets)
    with pytest.raises(ScenarioError, match='Did you mean "greek"'):
        encounter("greeks")


def test_dbn_5_lepanto_puts_several_ships_on_a_base_in_several_commands():
    battle = navalwar.Battle("lepanto", NAME)
    battle.state.audit()
    for side in battle.state.sides:
        fleet = battle.state.afloat(side)
        assert sum(vessel.chief for vessel in fleet) == 1
        assert min(Counter(vessel.flagship for vessel in fleet).values()) >= 4
    assert battle.muster.ships_per_piece > 1


@pytest.mark.parametrize(("elements", "losses"), [(1, 1), (6, 3), (7, 4), (12, 4), (33, 11)])
def test_dbn_27_break_points(elements, losses):
    assert break_point(TABLES.victory, elements) == losses


@pytest.mark.parametrize(
    ("league", "ottomans", "admiral", "winner"),
    [
        (4, 4, False, "Ottomans"),
        (3, 4, False, "Holy League"),
        (4, 5, False, None),
        (3, 0, False, None),
        (0, 0, True, "Holy League"),
        (1, 0, True, None),
    ],
)
def test_dbn_27_dbn_30_the_broken_side_must_also_have_lost_more(league, ottomans, admiral, winner):
    lost = [f"Holy League galley {n + 1}" for n in range(league)]
    lost += [f"Ottomans galley {n + 1}" for n in range(ottomans)] + ["Kapudana"] * admiral
    battle = restage("galley-skirmish", NAME, {n: {"status": "sunk"} for n in lost}, end_bound())
    assert (battle.outcome and battle.outcome.winner) == winner
    assert not winner or battle.outcome.rule == "DBN-30"  # as the fleets are not of 12


@pytest.mark.parametrize(("die", "direction", "knots"), [(1, 0, 10), (4, 270, 10), (5, 0, 0)])
def test_dbn_7_the_wind_is_rolled(die, direction, knots):
    battle = navalwar.Battle("mylae", NAME, dice=[die, 1])
    assert (battle.wind.direction, battle.wind.knots) == (direction, knots)
    assert [(e.rule, e.dice) for e in battle.events if e.kind == "wind"] == [("DBN-7", (die,))]


def test_dbn_7_a_rolled_wind_never_changes():
    battle = navalwar.Battle("mylae", NAME, dice=[2, *[1] * 9])
    while battle.turn < 3:
        battle.apply(battle.decision.orders[-1])
    assert (battle.wind.direction, battle.wind.knots) == (90, 10)


def test_dbn_8_the_first_option_outranks_the_scenario():
    assert navalwar.Battle("mylae", NAME).decision.side == "Carthage"
    assert navalwar.Battle("mylae", NAME, options={"first": "Rome"}).decision.side == "Rome"


def at_the_table(terrain=None):
    data = navalwar.load_scenario("mylae").to_dict()
    data["rules"] = {NAME: {"set_up": True}}
    if terrain is not None:
        data["sea"]["terrain"] = terrain(data["sea"]["terrain"])
    return Scenario.from_dict(data)


@pytest.mark.parametrize(("die", "heading"), [(1, 180), (4, 90), (5, 0)])
def test_dbn_31_dbn_34_the_attacker_gets_his_edge_on_five_or_six(refused, die, heading):
    battle = navalwar.Battle(at_the_table(), NAME, dice=[5, 3, 3, 6, 2, die, 4])
    assert battle.decision.side == "Rome"
    battle.apply(NameEdge(3))
    assert {vessel.pose.heading for vessel in battle.state.afloat("Rome")} == {heading}
    battle.apply(Pick(("Carthage trireme 5",)))
    assert [v.name for v in battle.state.afloat("Carthage") if v.admiral] == ["Carthage trireme 5"]
    assert (battle.decision.side, battle.decision.kind) == ("Carthage", "deploy")
    places = battle.decision.orders[0].places
    too_far = Deploy(((places[0][0], Pose(1200, 1200)), *places[1:]))
    assert refused(battle, too_far) == refused(battle, Deploy(places[1:])) == "DBN-34"
    for _ in range(3):
        battle.apply(battle.decision.orders[-1])
        battle.state.audit()
    assert battle.state.recall(Bound).side == "Rome"


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        (lambda given: given[:1], "features is 1, and 2 is the least"),
        (lambda given: given[1:], "must have a coast"),
        (lambda given: [*given, given[1]], "features is 0 m, and 120 is the least"),
        (
            lambda given: [
                *given,
                {"kind": "rocks", "outline": [[900, 900], [950, 900], [900, 950]]},
            ],
            "across",
        ),
    ],
)
def test_dbn_6_illegal_terrain_is_refused(terrain, cause):
    with pytest.raises(ScenarioError, match=cause):
        navalwar.Battle(at_the_table(terrain), NAME)


@pytest.mark.parametrize("seed", range(6))
def test_dbn_6_rolled_terrain_is_legal(seed):
    game = encounter("hellenistic")
    battle = navalwar.Battle(game, NAME, seed)
    battle.apply(battle.decision.orders[0])
    sea = battle.state.board.sea
    assert 2 <= len(sea.terrain) <= 4
    assert navalwar.Battle(attrs.evolve(game, sea=sea), NAME).state.board.sea == sea


@pytest.mark.parametrize(
    ("scenario", "game", "turns"),
    [
        ("mylae", NAME, 30),
        ("morbihan", NAME, 30),
        ("curzolari", "renaissance", 40),
        ("gravelines", "renaissance", 60),
    ],
)
def test_a_db_scenario_limits_the_turns_of_its_own_game_alone(scenario, game, turns):
    assert navalwar.Battle(scenario, game).state.turn_limit == turns
    slower = navalwar.Battle(scenario, "oared-galleys").state
    assert slower.turn_limit == slower.muster.turn_limit > 40


def test_a_misspelt_first_side_is_named():
    data = navalwar.load_scenario("mylae").to_dict() | {"rules": {NAME: {"first": "Roma"}}}
    with pytest.raises(ScenarioError, match=r'first: no side "Roma"\. Did you mean "Rome"'):
        navalwar.Battle(Scenario.from_dict(data), NAME)


@pytest.mark.parametrize(
    ("scenario", "captain"),
    [("mylae", "random"), ("morbihan", "random"), ("morbihan", "doctrine"), ("lists", "random")],
)
def test_whole_battles_keep_the_invariants(scenario, captain):
    battle = navalwar.Battle(encounter("illyrian") if scenario == "lists" else scenario, NAME, 3)
    play_on(battle, captain, until=lambda now: now.state.audit())
    assert battle.outcome.rule == ("DBN-29" if battle.outcome.timed_out else "DBN-27")


def test_dbn_29_equal_losses_draw_at_the_turn_limit():
    outcome = navalwar.play("galley-skirmish", NAME, options={"turn_limit": 1}).outcome
    assert (outcome.winner, outcome.rule) == (None, "DBN-29")


@pytest.mark.parametrize("scenario", ["mylae", "morbihan"])
def test_doctrine_does_not_swing_its_line_across_the_enemys_front(scenario):
    battle = navalwar.Battle(scenario, NAME)
    play_on(battle, until=lambda now: now.turn == 2)
    assert all(keel_angle(piece.heading, 0) < 10 for piece in battle.pieces)


def test_doctrine_brings_its_line_up_as_a_line():
    battle = navalwar.Battle("galley-skirmish", NAME, 1)
    play_on(battle, until=lambda now: now.turn == 3)
    assert {event.rule for event in battle.events if event.kind == "move"} == {"DBN-12"}
