"""Rams, sideswipes and stern shunts, and the rowers that damage costs."""

from fractions import Fraction

import pytest

from navalwar.engine.weighing import weigh
from navalwar_oared_galleys.damage import rowers_left
from navalwar_oared_galleys.movement import turn_action
from navalwar_oared_galleys.orders import Row, Sail, ShipOars, Sprint

SWERVE = Row("A", (0, 0, 0, -11.25, -11.25, -11.25))


def points(battle):
    return battle.state["A"].points, battle.state["B"].points


def test_oar_15_coasting_into_a_ram_starts_a_melee_at_once(ship, act, lies):
    ships = [ship(way=16), ship(name="B", at=(17.5, 2, 270))]
    battle = act(ships, ShipOars("A", coast=True), happens=True, dice=[5, 4] + [1] * 20)
    assert (lies(battle), points(battle)) == ((5, 0, 90), (41, 42))
    assert [(one.links, one.way) for one in battle.state.afloat()] == [(("B",), 0), (("A",), 0)]
    assert [event.rule for event in battle.events[-2:]] == ["OAR-20"] * 2


def test_oar_15_a_beam_ram(ship, act, lies):
    ships = [ship(), ship(name="B", at=(12, 0, 0))]
    battle = act(ships, Sprint("A", 14), Row("A", (0,) * 18), dice=[2, 4, 6])
    assert (lies(battle), points(battle)) == ((4, 0, 90), (35, 24))
    assert (battle.state["B"].rowers, battle.state["B"].links) == (10, ("A",))


def test_oar_15_and_oar_18_the_same_blow_with_a_ram_sinks_her(ship, act):
    ships = [ship(build={"ram": True}), ship(name="B", at=(12, 0, 0))]
    state = act(ships, Sprint("A", 14), Row("A", (0,) * 18), dice=[2, 4, 6]).state
    assert (state["A"].points, state["A"].links) == (44, ())
    assert (state["B"].status, state["B"].losses[0].cause) == ("sunk", "ram")


def test_oar_15_a_galliot_bow_to_bow_with_a_galley(ship, act, lies):
    ships = [ship("galliot"), ship(name="B", at=(15.3, 1, 270))]
    battle = act(ships, Row("A", (0,) * 12), dice=[6, 3, 2])
    assert (lies(battle), points(battle)) == ((4.5, 0, 90), (24, 43))


@pytest.mark.parametrize(
    ("heading", "rams", "lost"),
    [
        (225, "", (1 + 3, 1 + 6)),
        (225.1, "", (1 + 3, 1 + 3)),
        (270, "A", (1 + 3, 1 + 9)),
        (270, "B", (1 + 9, 1 + 3)),
        (90, "B", (1 + 3, 1 + 6)),
        (90, "A", (1, 1 + 18)),
    ],
)
def test_oar_23_momentum_is_shared_by_angle_and_rams(ship, act, heading, rams, lost):
    # With way 1 and 3 steps made, MA left is capped at 4, so that M is 6.
    x = 15.5 if heading % 90 == 0 else 14.8
    ships = [
        ship(build={"ram": "A" in rams}, way=1),
        ship(name="B", at=(x, 3 * bool(heading % 90), heading), build={"ram": "B" in rams}),
    ]
    battle = act(ships, Row("A", (0,) * 16), dice=[1, 1])
    assert points(battle) == (48 - lost[0], 48 - lost[1])


@pytest.mark.parametrize(
    ("mover", "target", "dice"),
    [
        ("galliot", "galliot", (1, 1)),
        ("galliot", "galley", (2, 1)),
        ("galliot", "galleass", (2, 0)),
        ("galley", "galliot", (1, 2)),
        ("galley", "galley", (1, 1)),
        ("galley", "galleass", (2, 1)),
        ("galleass", "galliot", (0, 2)),
        ("galleass", "galley", (1, 2)),
        ("galleass", "galleass", (1, 1)),
    ],
)
def test_oar_15_the_ramming_chart_from_rest_has_no_momentum(ship, act, mover, target, dice):
    one, other = ship(mover, way=0), ship(target, "B")
    other = ship(target, "B", at=((one.length + other.length) / 2, 0, 90))
    battle = act([one, other], Row("A", (0,) * 4), dice=[1] * 4)
    assert points(battle) == (one.points - dice[0], other.points - dice[1])


def test_oar_15_the_odds_of_sinking_a_battered_galley(ship, table):
    ships = [ship(), ship(name="B", at=(12, 0, 0), points=23)]
    odds = table(ships, turn_action("A")).odds(Row("A", (0,) * 16))  # M is 18: a 5 or 6 will do
    assert odds.probability(lambda after: not after.state["B"].afloat) == Fraction(1, 3)


def test_oar_15_a_sideswipe(ship, act, lies):
    battle = act([ship(), ship("galliot", "B", at=(8, 4, 80))], SWERVE, dice=[2, 5, 3, 3])
    one, other = battle.state.afloat()
    assert (lies(battle), lies(battle, "B")) == ((3.98, 0.20, 78.75), (7.67, 5.65, 78.75))
    assert (points(battle), one.rowers, other.rowers) == ((41, 30), 14, 9)
    assert (one.way, other.way, one.links) == (0, 0, ())
    assert one.hull.gap(other.hull) == pytest.approx(2)


def test_oar_13_shipped_oars_are_safe_from_a_sideswipe(ship, act):
    ships = [ship(), ship("galliot", "B", at=(8, 4, 80), oars="shipped")]
    assert points(act(ships, SWERVE, dice=[2, 5])) == (41, 36)


def test_oar_12_sweeps_are_not(ship, act):
    ships = [ship("sloop"), ship("galleon", "B", at=(10, 0, 0))]
    assert points(act(ships, Sail("A", (1,) * 8, sweeps=True), dice=[4, 4])) == (28, 64)


@pytest.mark.parametrize(("die", "headings"), [(3, (100, 280)), (4, (90, 270))])
def test_oar_15_a_stern_shunt_between_equals(ship, act, die, headings):
    ships = [ship(), ship(name="B", at=(-15, 1, 280))]
    battle = act(ships, Row("A", (0,) * 6, astern=True), dice=[die])
    assert tuple(one.pose.heading for one in battle.state.afloat()) == headings
    assert (points(battle), battle.state["B"].way) == ((48, 48), 0)


def test_oar_24_she_does_not_conform_without_room(ship, act, lies):
    ships = [ship(), ship("galliot", "B", at=(8, 4, 80)), ship("galliot", "C", at=(8, 7, 80))]
    assert lies(act(ships, SWERVE, dice=[2, 5, 3, 4]), "B") == (8, 4, 80)


def test_oar_24_a_friend_only_stops_her(ship, act, lies):
    battle = act([ship(), ship(name="A2", at=(12, 0, 0))], Row("A", (0,) * 16))
    assert lies(battle) == (4, 0, 90)
    assert [(one.points, one.way) for one in battle.state.afloat()] == [(48, 0), (48, 8)]


def test_oar_15_of_two_ships_and_a_shore_met_at_once_the_nearer_ship_is_the_target(ship, act):
    ships = [ship(), ship(name="B", at=(12, 7, 0)), ship(name="C", at=(12, -6.5, 0))]
    rock = "rocks", 10.5, -0.1, 11, 0.1
    state = act(ships, Row("A", (0,) * 5), dice=[1, 1], terrain=rock).state
    assert state["A"].links == ("C",)


@pytest.mark.parametrize(
    ("left", "aboard", "rowers"),
    [(25, 14, 14), (24, 14, 10), (24, 9, 9), (13, 14, 10), (12, 14, 7)],
)
def test_oar_18_rowers_are_lost_with_the_hull(tables, ship, left, aboard, rowers):
    assert rowers_left(tables, ship(points=left, rowers=aboard)) == rowers


@pytest.mark.parametrize(
    ("other", "x", "way", "rule"),
    [("B", 7.5, 0, "OAR-15"), ("B", 10, 8, "OAR-23"), ("A2", 10, 8, "OAR-24")],
)
def test_a_collision_cites_our_rule_where_ours_decides_it(ship, act, other, x, way, rule):
    ships = [ship(way=way), ship(name=other, at=(x, 0, 0))]
    battle = act(ships, Row("A", (0,) * 6), dice=[1, 1])
    assert [e.rule for e in battle.events if e.kind in ("ram", "collision")] == [rule]


def test_a_ship_sunk_by_a_ram_or_wrecked_is_logged_with_the_cause(ship, act):
    order, land = Row("A", (0,) * 6), ("land", 8, -9, 30, 9)
    rammed = act([ship(), ship(name="B", at=(10, 0, 0), points=1)], order, dice=[1, 1])
    assert rammed.events[-1].text == "B is sunk in a ramming with A."
    aground = act([ship(points=1)], order, terrain=land, dice=[1])
    assert aground.events[-1].text == "A is wrecked by running aground."


def test_a_captain_foresees_that_a_ram_will_lock_the_ships(ship, table):
    state = table([ship(), ship(name="B", at=(12, 0, 0))], turn_action("A")).state
    scales = weigh(state, Row("A", (0,) * 5))
    assert (scales.after["A"].links, scales.usual["A"].links) == ((), ("B",))
