import math

import pytest

from navalwar.engine import Pass, Pick
from navalwar.mechanics.pips import roll_pips
from navalwar_renaissance.contact import contacts
from navalwar_renaissance.orders import Advance, Expand, Light, NoOrder, Steer
from navalwar_renaissance.sequence import Signals, bound


@pytest.mark.parametrize(
    ("rating", "heading", "knots", "paces"),
    [
        ("Ws", 90, 10, 200),
        ("Ws", 45, 10, 200),
        ("Ws", 44, 10, 50),
        ("Ws", 135, 10, 200),
        ("Ws", 180, 10, 100),
        ("WsS", 0, 10, 25),
        ("Ws", 90, 22, 100),
        ("Gy", 0, 4, 75),
        ("Gy", 0, 3.9, 200),
        ("Gy", 90, 21.9, 200),
        ("Gy", 90, 22, 50),
        ("GnF", 180, 0, 112.5),
        ("WsS", 90, 0, 50),
        ("GnS", 180, 0, 12.5),
        ("GnX", 90, 10, 200),
        ("YtS", 90, 10, 250),
        ("BtF", 90, 10, 250),
    ],
)
def test_ren_4_ren_10_ren_29_ren_45_allowances(t, rating, heading, knots, paces):
    state = t.orders([t.ship("R0", rating, 0, 0, heading)], knots=knots).state
    assert state.allowance(state["R0"]) == paces


def test_ren_31_steam_ignores_the_weather(t):
    state = t.orders([t.ship("R0", "Ws", 0, 0, drive="steam")], knots=30).state
    assert state.allowance(state["R0"]) == 200


@pytest.mark.parametrize(
    ("rating", "heading", "admiral", "legs", "pips"),
    [
        ("Gn", 180, "far", ((125, 0),), 0),
        ("Gn", 180, "near", (), 2),
        ("Gn", 180, "aboard", (), 1),
        ("Gn", 180, "far", (), 3),
        ("Gn", 90, "near", ((199, 0),), 1),
        ("Gn", 0, "near", ((75, 10),), 2),
        ("Gy", 180, "aboard", ((200, 0),), 0),
        ("Gy", 180, "near", ((200, 0),), 1),
    ],
)
def test_ren_7_the_cost_of_an_order(t, rating, heading, admiral, legs, pips):
    first = "Red admiral" if admiral == "aboard" else "R0"
    head = t.ship(first, rating, 0, 0, heading)
    column = [
        head,
        *(t.ship(f"R{n}", rating, 0, 0).at(head.pose.advance(-160 * n)) for n in (1, 2)),
    ]
    flag = [t.ship("Red admiral", "Gy", 3000 if admiral == "far" else 900, 0)] * (first == "R0")
    state = t.orders(column + flag).state
    assert Signals().price(state, column, Steer((first, "R1", "R2"), legs)) == pips


def test_ren_7_an_order_must_be_paid_for(t, refused):
    ships = [t.ship("R0", "Gn", 0, 0, 180), t.ship("Red admiral", "Gy", 900, 0)]
    assert refused(t.orders(ships, "R0", pips=1), Steer(("R0",), ())) == "REN-7"


def test_ren_7_sail_and_oar_together_pay_to_stand_on(t):
    ships = [t.ship("R0", "Gn", 0, 0, 90), t.ship("R1", "Gy", 0, 160, 90)]
    state = t.orders([*ships, t.ship("Red admiral", "Gy", 900, 0)]).state
    assert Signals().price(state, ships, Advance(("R0", "R1"), 200)) == 1


@pytest.mark.parametrize(
    ("gap", "island", "status", "pips"),
    [(1200, 0, "afloat", 1), (1201, 0, "afloat", 2), (500, 1, "afloat", 2), (500, 0, "sunk", 2)],
)
def test_ren_8_ren_32_out_of_the_admirals_sight(t, gap, island, status, pips):
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("Red admiral", "Gy", gap + 160, 0, status=status)]
    state = t.orders(ships, terrain=[t.terrain("land", 200, -50, 300, 50)] * island).state
    assert Signals().price(state, ships[:1], None) == pips


def test_ren_9_a_group_is_linked_and_goes_at_its_slowest(t, refused):
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gs", 160, 0), t.ship("R2", "Gy", 320, 6)]
    battle = t.orders(ships, knots=0)
    assert refused(battle, Pick(("R0", "R1", "R2"))) == "REN-9"
    battle.apply(Pick(("R0", "R1")))
    assert refused(battle, Advance(("R0", "R1"), 101)) == "REN-10"


def test_ren_11_ren_28_a_warship_turns_45_degrees_in_a_base_length(t, refused):
    battle = t.orders([t.ship("R0", "Ws", 1000, 1000, 90)], "R0")
    for legs in (((160, 45), (40, 11.3)), ((200, 46),), ((0, 1),)):
        assert refused(battle, Steer(("R0",), legs)) == "REN-11"
    assert refused(battle, Steer(("R0",), ((-10, 0),))) == "REN-28"
    further = battle.copy()
    further.apply(Steer(("R0",), ((160, 45), (40, 11.25))))
    battle.apply(Steer(("R0",), ((160, 45),)))
    assert (t.at(battle, "R0"), t.at(further, "R0")[2]) == ((1136.57, 943.43, 135), 146.25)


def test_ren_11_a_galley_turns_about_in_a_base_length(t):
    battle = t.orders([t.ship("R0", "Gy", 1000, 1000, 90)], "R0")
    battle.apply(Steer(("R0",), ((160, 180),)))
    assert t.at(battle, "R0") == (1000, 1000, 270)


def test_ren_2_a_friend_stops_a_ship_which_may_turn_away(t, refused):
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gy", 0, 200, 90)]
    straight, turning = (t.orders(ships, "R0", knots=0) for _ in range(2))
    straight.apply(Steer(("R0",), ((200, 0),)))
    assert refused(turning, Steer(("R0",), ((80, 45),))) == "REN-2"
    turning.apply(Steer(("R0",), ((200, 90),)))
    assert (t.at(straight, "R0"), t.at(turning, "R0")) == ((0, 40, 0), (100, 40, 90))


@pytest.mark.parametrize(
    ("rating", "kind", "y"), [("Gs", "shoal", 70), ("Gy", "shoal", 100), ("Gy", "rocks", 70)]
)
def test_ren_3_terrain_stops_a_ship_unharmed(t, rating, kind, y):
    terrain = [t.terrain(kind, -300, 150, 300, 500)]
    battle = t.orders([t.ship("R0", rating, 0, 0)], "R0", terrain=terrain, knots=0)
    battle.apply(Steer(("R0",), ((100, 0),)))
    assert (t.at(battle, "R0"), battle.state["R0"].afloat) == ((0, y, 0), True)


@pytest.mark.parametrize("side", [1, -1])
def test_ren_46_ships_abreast_against_a_shore_can_warp_clear(t, refused, side):
    """Turned by 45 degrees, a base of 160 reaches 33 further abeam: two eighths of her length."""

    def abreast(rating, shore):
        ships = [t.ship("R0", rating, 0, 0, 0), t.ship("R1", rating, -160 * side, 0, 0)]
        terrain = [t.terrain("land", -600, shore, 600, 600)]
        return t.orders(ships, "R0", terrain=terrain, wind="E")

    turn = Steer(("R0",), ((160, 45 * side),))
    battle = abreast("Ws", 80)
    battle.apply(turn)
    assert t.at(battle, "R0") == (40 * side, 0, 45 * side % 360)
    assert "REN-46" in {event.rule for event in battle.events}
    assert refused(abreast("Ws", 90), turn) == "REN-2"  # she can still go ahead
    assert refused(abreast("Gy", 80), Steer(("R0",), ((40, 45 * side),))) == "REN-2"


def test_ren_3_the_edge_stops_all_but_a_fireship(t):
    ships = [t.ship("R0", "Gn", 4850, 0, 90), t.ship("R1", "GnX", 4850, 900, 90, burning=3)]
    battle = t.orders(ships, pips=1)
    battle.apply(Pick(("R0",)))
    assert (t.at(battle, "R0")[0], battle.state["R1"].status) == (4920, "fled")


def test_ren_12_a_line_wheels_as_far_as_its_outer_corner_may_go(t, refused):
    names = ("R0", "R1")
    battle = t.orders([t.ship("R0", "Gy", 80, -80), t.ship("R1", "Gy", 240, -80)], *names, knots=0)
    widest = math.degrees(200 / math.hypot(320, 160))
    assert refused(battle, Advance(names, 0, -widest - 0.1)) == "REN-10"
    battle.apply(Advance(names, 0, -widest))
    assert battle.state["R0"].hull.corners[0] == pytest.approx((5000, 5000))
    assert t.at(battle, "R1")[2] == round(360 - widest, 2)


def test_ren_12_a_column_follows_its_leader_and_stays_a_column(t, refused):
    names = ("R0", "R1", "R2")
    ships = [t.ship(name, "Gy", 0, -160 * n) for n, name in enumerate(names)]
    battle = t.stage(ships, *[roll_pips("Red", Signals())] * 2, dice=[6, 6], knots=0)
    battle.apply(Pick(names))
    assert refused(battle, Steer(names[::-1], ((80, 90),))) == "REN-12"
    battle.apply(Steer(names, ((80, 90), (120, 0))))
    assert [t.at(battle, name) for name in names] == [(160, 40, 90), (0, 40, 90), (0, -120, 0)]
    battle.apply(Pick(names))
    battle.apply(Steer(names, ((200, 0),)))
    assert [t.at(battle, name) for name in names] == [(360, 40, 90), (200, 40, 90), (40, 40, 90)]


@pytest.mark.parametrize(("carry_on", "y"), [((), 40), (("R1",), 200)])
def test_ren_12_the_rest_may_carry_on_past_a_contact(t, carry_on, y):
    ships = [
        t.ship("R0", "Gy", 0, 0),
        t.ship("R1", "Gy", 160, 0),
        t.ship("B0", "Gy", -50, 200, 180),
    ]
    battle = t.orders(ships, "R0", "R1", knots=0)
    battle.apply(Advance(("R0", "R1"), 200, carry_on=carry_on))
    assert (t.at(battle, "R0")[1], t.at(battle, "R1")[1]) == (40, y)


def test_ren_13_a_column_of_galleys_expands(t, refused):
    names = ("R0", "R1", "R2", "R3")
    battle = t.orders([t.ship(n, "Gy", 0, -160 * i) for i, n in enumerate(names)], *names, knots=0)
    assert refused(battle, Expand(names, ("R3",))) == "REN-13"  # 506p, of 400p
    assert refused(battle, Expand(names, ("R0",))) == "REN-13"
    assert Expand(names, ("R1",), ("R2",)) in battle.decision.orders
    battle.apply(Expand(names, ("R1",), ("R2",)))
    assert [t.at(battle, n)[:2] for n in names] == [(0, 0), (-160, 0), (160, 0), (0, -160)]


def test_ren_13_only_galleys_expand(t, refused):
    battle = t.orders([t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gs", 0, -160)], "R0", "R1")
    assert refused(battle, Expand(("R0", "R1"), ("R1",))) == "REN-13"


def test_ren_14_sails_stand_on_leader_first_and_oars_rest(t):
    ships = [
        t.ship("R0", "Gn", 0, 0, 90),
        t.ship("R1", "Gn", 160, 0, 90),
        t.ship("R2", "Gy", 0, 900),
    ]
    battle = t.orders(ships)
    battle.apply(Pass())
    battle.apply(battle.decision.orders[0])
    assert [t.at(battle, f"R{n}")[:2] for n in range(3)] == [(200, 0), (360, 0), (0, 900)]


@pytest.mark.parametrize(("gap", "touching"), [(1, True), (1.1, False)])
def test_ren_1_ren_15_a_touch_at_a_corner_holds_a_ship(t, gap, touching):
    battle = t.orders([t.ship("R0", "Gy", 0, 0), t.ship("B0", "Gy", 160, 160 + gap)])
    assert bool(contacts(battle.state, battle.state["R0"])) == touching
    assert battle.decision.kind == ("pause" if touching else "group")


def test_ren_26_ren_42_a_fireship_runs_for_six_bounds(t, refused):
    ships = [t.ship("R0", "GnX", 0, 0, 90), t.ship("B0", "Gy", 0, 3000)]
    battle = t.stage(ships, *[bound("Red")] * 6, dice=[6] * 6)
    battle.apply(Pick(("R0",)))
    battle.apply(Light("R0"))
    assert (t.at(battle, "R0"), battle.state["R0"].status) == ((1500, 0, 90), "burnt")
    assert refused(t.orders([t.ship("R0", "Gn", 0, 0)], "R0"), Light("R0")) == "REN-26"


def test_ren_15_ren_26_a_fireship_in_contact_may_be_lit_but_not_moved(t, refused):
    battle = t.orders([t.ship("R0", "GnX", 0, 0), t.ship("B0", "Gn", 160, 0)], "R0")
    assert refused(battle, Steer(("R0",), ((75, 0),))) == "REN-15"
    battle.apply(Light("R0"))
    assert (battle.state["R0"].burning, t.at(battle, "R0")) == (6, (0, 0, 0))


def test_ren_12_a_ship_named_twice_carries_on_once(t):
    ships = [
        t.ship("R0", "Gy", 0, 0),
        t.ship("R1", "Gy", 160, 0),
        t.ship("B0", "Gy", -50, 200, 180),
    ]
    battle = t.orders(ships, "R0", "R1", knots=0)
    battle.apply(Advance(("R0", "R1"), 200, carry_on=("R1", "R1")))
    assert t.at(battle, "R1")[1] == 200


PAIR = ("R0", "R1")


@pytest.mark.parametrize(
    "order",
    [
        Steer(PAIR, None),
        Steer(PAIR, (100, 0)),
        Steer(PAIR, ((100,),)),
        Steer(PAIR, (("far", 0),)),
        Steer(("R0", 1), ()),
        Advance(PAIR, None),
        Advance(PAIR, 100, carry_on=True),
        Expand(PAIR, "R1"),
        Light(PAIR),
    ],
    ids=repr,
)
def test_a_field_of_the_wrong_kind_is_refused(t, refused, order):
    battle = t.orders([t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gy", 0, -160)], *PAIR)
    assert refused(battle, order) == "REN-7"


@pytest.mark.parametrize(
    ("order", "figures"),
    [
        (Steer(PAIR, ((201, 0),)), ("REN-10", 201, 200)),
        (Steer(PAIR, ((80, -91),)), ("REN-11", 91, 90)),
        (Advance(PAIR, 150, then=-5), ("REN-12", -5, 0)),
    ],
    ids=str,
)
def test_a_refusal_gives_the_figure_and_the_limit(t, order, figures):
    battle = t.orders([t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gy", 0, -160)], *PAIR, knots=0)
    refusal = battle.state.plan(order)
    assert (refusal.rule, refusal.measured, refusal.limit) == figures


def test_ren_12_a_slightly_bent_column_with_a_ship_beside_it_is_offered_no_advance(t):
    names = ("R0", "R1", "R2")
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gy", 0, -160), t.ship("R2", "Gy", 160, -80)]
    battle = t.stage(ships, *[roll_pips("Red", Signals())] * 2, dice=[6, 6], knots=0)
    for order in Pick(names[:2]), Steer(names[:2], ((80, -3),)), Pass(), Pick(names):
        battle.apply(order)
    assert battle.decision.orders == [NoOrder(names)]
