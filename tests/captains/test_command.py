"""The helm, standing orders and plans of battle, in games that have no code for them."""

import math

import attrs
import pytest

import navalwar
from navalwar import Battle, IllegalOrder, PluginError
from navalwar.captains import (
    Bridge,
    DoctrineCaptain,
    Fleet,
    Force,
    engage,
    escort,
    hold,
    leave,
    play_on,
    stakes,
    steer,
)
from navalwar.captains.replies import Replies
from navalwar.captains.stations import Sailing
from navalwar.engine import Outcome
from navalwar.engine.events import FIGHTING
from navalwar.geometry import Pose
from navalwar.scenario import Scenario, Trigger

FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]
RED_FIRST = {"first": "Red"}


def squadron(name, at, heading, count=6, kind="galley", **more):
    ships = [{"type": kind, "count": count}]
    return {"name": name, "at": at, "heading": heading, "ships": ships, **more}


def scenario(red=None, blue=None, terrain=(), size=4000):
    return Scenario.from_dict(
        {
            "title": "Trial",
            "sea": {"width": size, "height": size, "terrain": list(terrain)},
            "wind": {"from": "NW", "knots": 10},
            "sides": [
                {"name": "Red", "squadrons": red or [squadron("Van", [700, 2000], "E")]},
                {"name": "Blue", "squadrons": blue or [squadron("Line", [3300, 2000], "W")]},
            ],
        }
    )


def lie_still(fleet):
    for force in fleet.free:
        fleet.order(force.name, hold())


STILL = DoctrineCaptain(plan=lie_still)


def until_turn(battle, turn, red="doctrine", blue=STILL):
    return play_on(battle, {"Red": red, "Blue": blue}, until=lambda b: b.turn >= turn)


def places(battle, side="Red"):
    return [piece.pose for piece in battle.pieces if piece.side == side]


def middle(poses):
    return Pose(sum(p.x for p in poses) / len(poses), sum(p.y for p in poses) / len(poses))


@pytest.mark.parametrize("ruleset", [*FIVE, "brigs"])
def test_the_helm_does_as_well_as_the_best_move_on_the_menu(ruleset):
    battle = Battle(scenario([squadron("Van", [700, 2000], "E", count=1)]), ruleset)
    play_on(battle, until=lambda b: b.decision.side == "Red" and b.decision.kind == "move")
    (name,), (start,) = battle.decision.pieces, places(battle)
    bridge = Bridge(battle, "Red")
    wanted = start.advance(0.6 * bridge.profile(name).speed)
    ends = [dict(battle.preview(order).places).get(name) for order in battle.decision.orders]
    best = min(end.distance_to(wanted) for end in ends if end and end.heading == start.heading)
    battle.apply(bridge.helm({name: wanted}))
    assert places(battle)[0].distance_to(wanted) <= best + 1


def test_the_helm_has_no_answer_for_a_piece_that_is_not_to_move():
    battle = Battle(scenario(), "lissa-1866")
    assert Bridge(battle, battle.decision.side).helm({"Red galley 1": Pose(900, 2000)}) is None


@pytest.mark.parametrize("ruleset", FIVE)
def test_a_squadron_steers_for_a_point_and_holds_there(ruleset):
    battle = Battle(scenario([squadron("Van", [700, 2000], "E", count=3)]), ruleset, seed=1)
    bridge = Bridge(battle, "Red")
    Fleet(bridge).order("Van", steer(1300, 2300), hold())
    speed = bridge.profile(battle.pieces[0].name).speed
    until_turn(battle, min(math.ceil(670 / speed) + 5, battle.state.turn_limit))
    assert middle(places(battle)).distance_to(Pose(1300, 2300)) < max(speed, 200)
    assert Fleet(bridge).forces["Van"].orders == (hold(),)


@pytest.mark.parametrize("ruleset", ["lissa-1866", "oared-galleys"])
def test_a_wedge_is_still_a_wedge_after_a_wheel_and_a_long_approach(ruleset):
    red = [squadron("Van", [700, 1200], "E", count=5, formation="wedge")]
    battle = Battle(scenario(red), ruleset)
    before = places(battle)
    after = places(until_turn(battle, 11))
    assert middle(after).distance_to(middle(before)) > 500
    for one in range(5):
        for other in range(one):
            apart = before[one].distance_to(before[other])
            assert after[one].distance_to(after[other]) == pytest.approx(apart, abs=15)
    assert not [event for event in battle.events if event.kind == "collision"]


def test_no_friends_collide_before_contact_at_lissa():
    battle = Battle("lissa", "lissa-1866")
    play_on(battle, until=lambda b: any(event.kind in FIGHTING for event in b.events[-3:]))
    assert battle.turn > 2
    assert not [event for event in battle.events if event.kind == "collision"]


def test_an_order_ends_at_its_trigger():
    battle = Battle(scenario(), "lissa-1866")
    Fleet(Bridge(battle, "Red")).order("Van", hold(until=Trigger(turn=4)), engage())
    assert middle(places(until_turn(battle, 4))).x < 700 + 164  # the way that she had on
    assert middle(places(until_turn(battle, 8))).x > 700 + 2 * 164


def test_an_escort_keeps_company_with_a_squadron_that_leaves():
    red = [squadron("Convoy", [700, 1000], "N", 2), squadron("Guard", [900, 1000], "N", 2)]
    battle = Battle(scenario(red), "lissa-1866")
    fleet = Fleet(Bridge(battle, "Red"))
    fleet.order("Convoy", leave("north"))
    fleet.order("Guard", escort("Convoy"))
    poses = places(until_turn(battle, 10))
    convoy, guard = middle(poses[:2]), middle(poses[2:])
    assert convoy.y > 2000
    assert guard.distance_to(convoy) < 300
    assert guard.x > convoy.x  # towards the enemy


@pytest.mark.parametrize(
    ("name", "order", "words"),
    [
        ("Vann", hold(), 'No squadron "Vann". Did you mean "Van"'),
        ("Van", engage("Lyne"), 'Van cannot engage "Lyne". Did you mean "Line"'),
        ("Van", escort("Van"), 'Van cannot escort "Van"'),
        ("Van", steer(9000, 0), "off the table"),
        ("Van", leave("up"), "name an edge"),
        ("Van", "hold", "not a standing order"),
    ],
)
def test_a_wrong_standing_order_is_named(name, order, words):
    with pytest.raises(IllegalOrder, match=words):
        Fleet(Bridge(Battle(scenario(), "lissa-1866"), "Red")).order(name, order)


def test_a_wrong_plan_is_named():
    with pytest.raises(PluginError, match='Did you mean "flank"'):
        DoctrineCaptain(plan="flanks")


def test_plans_and_orders_go_through_a_save_and_an_undo(tmp_path):
    battle = Battle(scenario(), "lissa-1866")
    Fleet(Bridge(battle, "Blue")).order("Line", steer(3000, 2600), hold())
    whole = until_turn(battle.copy(), 7, "flank", "doctrine")
    until_turn(battle, 4, "flank", "doctrine").save(tmp_path / "battle.json")
    loaded = Battle.load(tmp_path / "battle.json")
    for _ in range(30):
        loaded.undo()
    assert until_turn(loaded, 7, "flank", "doctrine").orders == whole.orders


class TestEachPlanLooksLikeItsName:
    """Red closes from x = 700 on a line that lies still at x = 3300, about y = 2000."""

    def after(self, plan, turns):
        return places(until_turn(Battle(scenario(), "lissa-1866"), turns + 1, plan))

    def test_line(self):
        eastings = [pose.x for pose in self.after("line", 8)]
        assert min(eastings) > 1800
        assert max(eastings) - min(eastings) < 10

    def test_flank(self):
        wide = sorted(abs(pose.y - 2000) for pose in self.after("flank", 14))
        assert wide[3] < 150 < wide[4]

    def test_mass(self):
        assert abs(middle(self.after("mass", 13)).y - 2000) > 60

    def test_reserve(self):
        eastings = sorted(pose.x for pose in self.after("reserve", 8))
        assert eastings[2] - eastings[1] > 80
        assert eastings[-1] - eastings[2] < 10

    def test_receive(self):
        assert middle(self.after("receive", 3)).x < 700 + 164

    def test_withdraw(self):
        assert middle(self.after("withdraw", 6)).x < 400

    def test_range(self):
        def nearest(plan):
            battle = Battle(scenario([squadron("Van", [2300, 2000], "E")]), "lissa-1866")
            gaps = []
            for turn in range(2, 13):
                red, blue = places(until_turn(battle, turn, plan)), places(battle, "Blue")
                gaps.append(min(ours.distance_to(theirs) for ours in red for theirs in blue))
            return min(gaps)

        assert nearest("range") > 2 * nearest("line")


@pytest.mark.parametrize(("plan", "forces"), [("mass", 1), ("flank", 2), ("reserve", 2)])
def test_a_plan_begins_when_the_scenarios_orders_end(plan, forces):
    held = squadron("Van", [700, 2000], "E", orders=[{"do": "hold", "until": {"turn": 3}}])
    battle = until_turn(Battle(scenario([held]), "lissa-1866"), 5, plan)
    assert len(Fleet(Bridge(battle, "Red")).forces) == forces
    assert middle(places(battle)).x > 750


@pytest.mark.parametrize(("ruleset", "turn"), [("de-bellis-navalibus", 6), ("renaissance", 12)])
def test_a_line_of_bases_masses_opposite_one_end(ruleset, turn):
    battle = until_turn(Battle(scenario(), ruleset), turn, "mass")
    end = max(abs(pose.y - 2000) for pose in places(battle, "Blue"))
    assert abs(middle(places(battle)).y - 2000) > end / 2


def test_a_line_of_bases_that_withdraws_goes_about_ship_by_ship():
    battle = until_turn(
        Battle(scenario(), "de-bellis-navalibus", dice=[6, 1] + [6] * 9), 2, "withdraw"
    )
    assert all(pose.x < 600 for pose in places(battle))


def test_a_plan_that_brings_no_battle_is_given_up():
    battle = play_on(Battle(scenario(), "lissa-1866"), "receive", until=lambda b: b.turn == 10)
    assert Bridge(battle, "Red").recall("plan")[0] == "line"
    assert middle(places(battle)).x > 1000


class PrizeShip:
    @navalwar.hookimpl
    def navalwar_victory(self, state):
        if state["Blue galley 2"].status == "captured":
            return Outcome("Red", "the prize is taken")
        return None


def test_he_learns_from_the_victory_hook_which_loss_ends_the_battle():
    plain = Battle(scenario(), "lissa-1866")
    assert stakes.weights(plain.state, "Red") == {}
    # Half of six equal ships must be sunk to break a fleet, so the prize counts as three.
    ruled = Battle(scenario(), "lissa-1866", plugins=[PrizeShip])
    assert stakes.weights(ruled.state, "Red") == {"Blue galley 2": 3}
    admirals = Battle("mirror-match", "de-bellis-navalibus")
    assert set(stakes.weights(admirals.state, "Red")) == {"Red flagship", "Blue flagship"}


@pytest.mark.parametrize("ruleset", FIVE)
def test_two_sailing_lines_find_each_other_round_an_island(ruleset):
    island = {"kind": "land", "outline": [[1100, 800], [1300, 800], [1300, 1600], [1100, 1600]]}
    red = [squadron("Van", [600, 1200], "E", 4, "galleon")]
    blue = [squadron("Line", [1800, 1200], "W", 4, "galleon")]
    battle = Battle(scenario(red, blue, [island], size=2400), ruleset, seed=1)
    play_on(battle, until=lambda b: any(event.kind in FIGHTING for event in b.events[-5:]))
    assert any(event.kind in FIGHTING for event in battle.events)


@pytest.mark.parametrize("seed", [0, 3])
def test_a_fleet_of_many_commands_does_not_stall_on_its_laggards(seed):
    battle = Battle("lepanto-north", "renaissance", seed)
    start = middle(places(battle, "Holy League"))
    play_on(battle, until=lambda now: now.turn == 9)
    # Galleys row 200 m a turn, and even the galleasses that they keep pace with make 100.
    assert middle(places(battle, "Holy League")).x - start.x > 8 * 100 * 0.75


def test_a_ship_leaves_the_line_to_take_an_enemy_in_flank():
    blue = [squadron("Stray", [1000, 2480], "N", count=1), squadron("Line", [3300, 2000], "W")]
    battle = Battle(scenario(blue=blue), "de-bellis-navalibus", dice=[6] * 9, options=RED_FIRST)
    play_on(battle, until=lambda now: any(event.kind == "move" for event in now.events))
    assert "Red galley 1 attacks Blue galley 1" in battle.events[-1].text


@pytest.mark.parametrize(
    ("ruleset", "enemies", "order"),
    [
        ("de-bellis-navalibus", 8, "steer"),
        ("de-bellis-navalibus", 6, "engage"),
        ("lissa-1866", 8, "engage"),  # where a ship turns only 90 degrees in a move
    ],
)
def test_a_line_makes_for_one_end_of_a_longer_and_nimble_one(ruleset, enemies, order):
    battle = Battle(scenario(blue=[squadron("Line", [3300, 2000], "W", enemies)]), ruleset)
    first = Fleet(Bridge(until_turn(battle, 2), "Red")).forces["Van"].orders[0]
    assert first.do == order
    # The three at one end of eight bases, each 120 m wide, are centred 300 m from the middle.
    assert first.to is None or abs(first.to[1] - 2000) == pytest.approx(300, abs=5)


@pytest.mark.parametrize(("apart", "target"), [(164, None), (600, "Blue galley 1")])
def test_a_line_makes_for_the_outer_end_of_one_part_of_a_divided_enemy(apart, target):
    # Four galleys abreast take up 164 m. Heading west, the first is the southernmost.
    blue = [
        squadron(name, [3300, y], "W", 4) for name, y in (("Near", 1900), ("Far", 1900 + apart))
    ]
    battle = until_turn(Battle(scenario(blue=blue), "lissa-1866"), 2)
    assert Fleet(Bridge(battle, "Red")).forces["Van"].orders[0].target == target


def test_the_wing_of_a_close_line_gets_clear_of_it():
    battle = Battle("galley-skirmish", "de-bellis-navalibus", 1)
    play_on(battle, {"Ottomans": "flank"}, until=lambda now: now.turn == 5)
    forces = Fleet(Bridge(battle, "Ottomans")).forces
    wing, line = forces["Wing"], forces["Ottoman line"]
    assert wing.centre.x < line.centre.x  # they head west
    assert wing.gap_to(line) > 3 * 120  # a base is 120 m wide


def test_ships_with_open_water_do_not_wait_for_those_who_must_turn_aside(monkeypatch):
    battle = Battle(scenario(), "de-bellis-navalibus")
    van = Fleet(Bridge(battle, "Red")).forces["Van"]
    astern = [attrs.evolve(one, pose=one.pose.advance(-250)) for one in van.pieces[3:]]
    force = Force("Van", (*van.pieces[:3], *astern))
    mustered = {one.piece.name: one.pose for one in van.pieces}
    sailing = Sailing(battle.state.board.sea, battle.wind, mustered)
    monkeypatch.setattr(sailing, "_is_open", lambda one, station: one not in astern)
    stations = sailing.stations(force, (3000, 2180), 400, None)
    assert sailing.apart == {one.piece.name for one in astern}
    assert [stations[name].x for name in van.names[:3]] == pytest.approx([700 + 400] * 3, abs=1)


def test_two_charges_on_one_ship_count_for_more_than_each_alone():
    def feared(*ys):
        blue = [squadron(f"At {y}", [700, y], "N" if y < 2000 else "S", count=1) for y in ys]
        battle = Battle(scenario([squadron("Van", [700, 2000], "E", count=1)], blue), "renaissance")
        lookout, state = Bridge(battle, "Red")._lookout, battle.state
        foes = [lookout.sight(piece.name) for piece in state.afloat("Blue")]
        return Replies(state, foes, {}).after(state.afloat("Red"), None)

    # One galley against another is an even fight. A second takes 2 from her enemy's roll (REN-35).
    assert feared(1780) == feared(2220) == pytest.approx(0)
    assert feared(1780, 2220) > 0.1
