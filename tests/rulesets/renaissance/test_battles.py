from collections import Counter

import pytest

import navalwar
from navalwar.captains import play_on
from navalwar.engine import Pass
from navalwar.errors import ScenarioError
from navalwar.mechanics.bounds import begin_bound
from navalwar.scenario import Scenario
from navalwar_renaissance.allowances import handling
from navalwar_renaissance.builder import Fleet, encounter, points
from navalwar_renaissance.sequence import bound
from navalwar_renaissance.victory import navalwar_victory


def test_ren_5_the_galley_skirmish_musters_two_squadrons():
    battle = navalwar.Battle("galley-skirmish", "renaissance")
    state = battle.state
    fleets = [state.afloat(side) for side in ("Holy League", "Ottomans")]
    assert Counter(s.kind + s.grade for s in fleets[0]) == {"GyO": 6, "GyS": 1, "GsO": 1}
    assert Counter(s.kind + s.grade for s in fleets[1]) == {"GyF": 3, "GyO": 6, "GyS": 1}
    assert [{s.flagship for s in f} for f in fleets] == [{"Capitana di Venezia"}, {"Kapudana"}]
    assert state["Capitana di Venezia"].pose.point == (700, 1980)
    assert [handling(state, fleet).paces for fleet in fleets] == [100, 150]
    assert state.turn_limit == 43
    assert "Points, with admirals: Holy League 140, Ottomans 150." in battle.muster.remarks


def test_ren_5_the_own_scenarios_have_their_points_and_places():
    remarks = navalwar.Battle("curzolari", "renaissance").muster.remarks
    assert "Points, with admirals: Holy League 205, Ottomans 205." in remarks
    muster = navalwar.Battle("gravelines", "renaissance").muster
    assert "Points, with admirals: England 208, Spain 185." in muster.remarks
    heads = [ship.pose.point for ship in muster.pieces if ship.admiral]
    assert heads == [(1400, 1900), (1400, 1000), (2300, 2200), (2300, 1300)]


@pytest.mark.parametrize(
    ("ships", "cost"),
    [("2 Gy(O), Gy(S)*, Gs(O), 2 Gy(O)", 110), ("ws(o)*, 2 Ws(I),Gn(X), Yt (O)", 88), ("Bt(F)", 3)],
)
def test_ren_5_points(ships, cost):
    assert points(ships) == cost


@pytest.mark.parametrize(
    ("ships", "cause"),
    [
        ("Gy(S)*, 5 Gy(O)", "costs 105 points, and 100 of 100 are left"),
        ("Gy(O)", "one flagship"),
        ("2 Gy(O)*", "one flagship"),
        ("Gy(X)*", 'no ship "Gy'),
        ("a galley", "Cannot read"),
    ],
)
def test_ren_5_the_builder_refuses(ships, cause):
    with pytest.raises(ScenarioError, match=cause):
        Fleet("Venice", 100).squadron(ships)


def test_ren_5_bought_fleets_are_mustered_as_bought():
    big = Fleet("Venice", 210).squadron("Gy(S)*, 12 Gy(O)")
    assert (big.unspent, big.advice()) == (0, ["The usual number of admirals for 210 points is 2."])
    small = Fleet("Algiers", 100).squadron("Yt(F)*, Bt(S), Ws(X)")
    assert small.advice("north-africa") == ["Ws(X) is not usual in the region north-africa."]
    state = navalwar.Battle(encounter(big, small), "renaissance").state
    assert sum(ship.admiral for ship in state.afloat("Venice")) == 1
    assert [s.kind + s.grade for s in state.afloat("Algiers")] == ["YtF", "BtS", "WsX"]


def test_ren_5_a_grade_with_no_price_is_refused():
    data = navalwar.load_scenario("mirror-match").to_dict()
    data["sides"][0]["squadrons"][0]["ships"][0]["rules"] = {"renaissance": {"grade": "X"}}
    with pytest.raises(ScenarioError, match=r"Red line.*there is no Gy\(X\)"):
        navalwar.Battle(Scenario.from_dict(data), "renaissance")


def test_ren_6_moves_come_before_both_sides_shoot(t):
    battle = t.stage([t.ship("R0", "Gy", 0, 0), t.ship("B0", "Gy", 0, 400, 180)], dice=[6, 6])
    asked = []
    for _ in range(4):
        asked.append((battle.decision.side, battle.decision.kind))
        battle.apply(Pass())
    assert asked == [("Red", "group"), ("Red", "target"), ("Blue", "target"), ("Blue", "group")]


def fleet(t, letter, afloat, sunk, rating="Gy", y=0):
    fates = ["afloat"] * afloat + ["sunk"] * sunk
    return [
        t.ship(f"{letter}{rating}{n}", rating, 200 * n, y, status=s) for n, s in enumerate(fates)
    ]


@pytest.mark.parametrize(
    ("red", "blue", "result"),
    [((4, 3), (2, 0), None), ((3, 4), (2, 0), "Blue"), ((3, 4), (1, 1), "draw")],
)
def test_ren_27_half_the_ships_without_the_boats(t, red, blue, result):
    ships = fleet(t, "R", *red) + fleet(t, "R", 0, 3, "Bt", -900) + fleet(t, "B", *blue, y=2000)
    outcome = t.stage(ships, bound("Red")).outcome
    assert (outcome and (outcome.winner or "draw")) == result


@pytest.mark.parametrize(("ships", "word"), [(("a",), "ships"), (("a", "b"), "elements")])
def test_ren_27_the_outcome_says_what_it_counts(t, ships, word):
    fleets = [*fleet(t, "R", 1, 1), t.ship("B0", "Gy", 0, 2000)]
    state = t.stage(fleets, begin_bound("Red")).state
    state.change("B0", ships=ships)
    assert navalwar_victory(state, False).reason == f"Red lost 1 of 2 {word}"


@pytest.mark.parametrize(
    ("ships", "turns"), [("Gy(O)*, Gn(O)", 30), ("Gy(O)*, 2 Gn(O)", 60), ("Ws(S)*", 60)]
)
def test_ren_43_fleets_that_do_not_row_have_longer(ships, turns):
    west, east = (Fleet(name, 100).squadron(ships) for name in ("West", "East"))
    # The fronts are 1640p apart, which adds 9 turns.
    assert navalwar.Battle(encounter(west, east), "renaissance").state.turn_limit == turns + 9


def test_a_card_is_in_words(t):
    assert t.ship("R0", "GyF", 0, 0).card == "fast galley, under Red admiral"
    fireship = t.ship("R0", "WsX", 0, 0, flagship="R0", burning=1)
    assert (
        fireship.card == "warship fitted as a fireship, flagship, alight with 1 of her bounds left"
    )


def test_a_profile_counts_grade_and_admiral(t):
    ships = [t.ship("R0", "GnS", 0, 0, flagship="R0"), t.ship("B0", "GnI", 0, 2000)]
    state = t.stage([*ships, t.ship("B1", "Gn", 0, 3000)], begin_bound("Red")).state
    superior, inferior, ordinary = (ship.profile(state).weapons for ship in state.afloat())
    for best, middling, worst in zip(superior, ordinary, inferior, strict=True):
        assert best.power > middling.power > worst.power


def test_ren_43_a_fleet_of_boats_counts_them(t):
    ships = fleet(t, "R", 1, 1, "Bt") + fleet(t, "B", 1, 0, y=2000)
    assert t.stage(ships, bound("Red")).outcome.winner == "Blue"


def test_ren_43_damage_decides_a_level_time_out(t):
    ships = [t.ship("R0", "Gy", 0, 0, damage=1), t.ship("B0", "Gy", 0, 3000)]
    outcome = play_on(t.stage(ships, begin_bound("Red"), turn_limit=1)).outcome
    assert (outcome.winner, outcome.timed_out) == ("Blue", True)


@pytest.mark.parametrize(
    ("scenario", "captain"), [("curzolari", "random"), ("gravelines", "doctrine")]
)
def test_whole_battles_keep_the_invariants(scenario, captain):
    battle = navalwar.Battle(scenario, "renaissance", 3)
    play_on(battle, captain, until=lambda now: len(now.orders) % 5 == 0 and now.state.audit())
    assert battle.outcome.rule == ("REN-43" if battle.outcome.timed_out else "REN-27")


def test_doctrine_brings_its_line_up_as_a_line():
    battle = navalwar.Battle("galley-skirmish", "renaissance", 1)
    play_on(battle, until=lambda now: now.turn == 5)
    assert {event.rule for event in battle.events if event.kind == "move"} == {"REN-12"}
