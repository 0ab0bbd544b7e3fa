"""Sealed Orders: the conformance kit, each rule staged, and what a captain may know."""

import gzip
from fractions import Fraction
from pathlib import Path

import navalwar_sealed_orders
import pytest
from navalwar_sealed_orders import (
    Boarders,
    Plot,
    Ship,
    board,
    broadsides,
    leaders_first,
    plot,
    sail,
)

import navalwar
from navalwar.captains import Bridge, DoctrineCaptain, play_on
from navalwar.display import picture, replay_html
from navalwar.engine import Board, Pass
from navalwar.geometry import Hex, HexMap, Pose, Sea
from navalwar.mechanics.plotting import Plots
from navalwar.testing import check_ruleset, stage
from navalwar.wind import Wind

GAME, PLUGINS = "sealed-orders", [navalwar_sealed_orders]
SEA = Sea(2400, 2400)
BOARD = Board(SEA, "hex", 120, HexMap.from_sea(SEA, 120))
EAST, SOUTH_EAST, WEST = 0, 1, 3


def ship(name, q, r, facing=EAST, **fields):
    return Ship(name=name, side=name.split()[0], hex=Hex(q, r), facing=facing, **fields)


def staged(ships, *steps, **more):
    return stage(GAME, ships, *steps, board=BOARD, plugins=PLUGINS, **more)


def sailed(helms, dice=()):
    """Plot each ship's helm, sail, and return the battle."""
    battle = staged(list(helms), *(plot(each.name) for each in helms), sail(), dice=dice)
    for each, helm in helms.items():
        battle.apply(Plot(each.name, helm))
    return battle


def chance_to_hurt(*ships):
    odds = staged(list(ships), broadsides(), wait=True).odds(Pass())
    return odds.probability(lambda after: after.state["Blue"].condition < 1)


def test_it_passes_the_kit():
    report = check_ruleset(GAME, plugins=PLUGINS, options={"turn_limit": 7})
    assert set(report.unseen_rules) <= {"SO-9", "SO-10"}  # these only modify other rules' rolls
    assert report.skipped == ()


@pytest.mark.parametrize(
    ("wind", "fields", "hexes"),
    [
        pytest.param(Wind("E", 0), {}, 2, id="calm"),
        pytest.param(Wind(46, 10), {}, 1, id="head to wind"),
        pytest.param(Wind(45, 10), {}, 2, id="close-hauled"),
        pytest.param(Wind("N", 10), {}, 3, id="reaching"),
        pytest.param(Wind("W", 10), {"pace": 4}, 3, id="running"),
        pytest.param(Wind("E", 10), {"powered": True}, 3, id="rowed"),
        pytest.param(Wind("N", 10), {"torn": 1}, 2, id="torn"),
        pytest.param(Wind("N", 10), {"torn": 4}, 1, id="dismasted"),
    ],
)
def test_so_1_wind_and_rigging_limit_a_run_to_the_east(wind, fields, hexes):
    battle = staged([ship("Red", 4, 8, **fields), ship("Blue", 12, 8)], plot("Red"), wind=wind)
    assert max(len(o.helm) for o in battle.decision.orders if set(o.helm) == {"A"}) == hexes


def test_so_1_a_captain_cannot_tell_what_the_enemy_has_plotted():
    class Spy:
        def choose(self, bridge):
            menu, copy = bridge.decision.orders, bridge.copy(seed=1)
            assert copy.state.recall(Plots, secret_of="Red") == Plots()
            after = bridge.odds(Plot("Blue", "")).distribution(lambda after: after.pieces)
            previews = [bridge.preview(order) for order in menu]
            seen.append((bridge.pieces, list(bridge.events), previews, copy.orders, after))
            return DoctrineCaptain().choose(bridge)

    seen = []
    for helm in ("AA", "PP"):
        ships = [ship("Red", 4, 8), ship("Blue", 7, 8, WEST)]
        battle = staged(ships, plot("Red"), plot("Blue"), sail())
        battle.apply(Plot("Red", helm))
        play_on(battle, Spy(), until=lambda battle: battle.decision.kind == "pause")
    assert seen[0] == seen[1]


def test_a_crowded_strait_has_room_for_every_ship():
    assert (
        len({s.hex for s in navalwar.Battle("salamis", GAME, plugins=PLUGINS).muster.pieces}) == 966
    )


def test_a_column_plots_from_its_head_even_when_it_sails_from_the_enemy():
    ships = [*(ship(f"Red {q}", q, 8) for q in (4, 5, 6)), ship("Blue", 0, 8)]
    assert leaders_first(staged(ships).state, "Red") == ["Red 6", "Red 5", "Red 4"]


def test_the_helm_gives_the_legal_course_that_ends_nearest():
    battle = staged([ship("Red", 4, 8), ship("Blue", 12, 14)], plot("Red"), wind=Wind("N", 10))
    wanted = Pose(*BOARD.map.centre(Hex(6, 9)), 150)
    assert Bridge(battle, "Red").helm({"Red": wanted}) == Plot("Red", "AAS")


def test_so_2_a_ship_follows_into_the_hex_that_her_leader_leaves():
    state = sailed({ship("Red", 4, 8): "AS", ship("Blue", 5, 8): "AA"}).state
    assert (state["Red"].hex, state["Red"].facing) == (Hex(5, 9), SOUTH_EAST)
    assert state["Blue"].hex == Hex(7, 8)


@pytest.mark.parametrize(("start", "end"), [(7, 6), (8, 7)], ids=["pass through", "same hex"])
def test_so_3_ships_that_meet_stop_short(start, end):
    battle = sailed({ship("Red", 4, 8): "AA", ship("Blue", start, 8, WEST): "AA"}, [4, 5])
    state = battle.state
    assert (state["Red"].hex, state["Blue"].hex) == (Hex(5, 8), Hex(end, 8))
    assert (state["Red"].torn, state["Blue"].torn) == (0, 1)
    assert state["Red"].links == (("Blue",) if end == 6 else ())  # only a ship alongside is fouled


def test_so_3_a_ship_that_stops_is_fouled_by_the_next_astern():
    helms = {ship("Red 2", 3, 8): "A", ship("Red 1", 4, 8): "A", ship("Blue", 5, 8): ""}
    battle = sailed(helms, dice=[1, 1, 1])
    assert [event.kind for event in battle.events] == ["collision"] * 3
    assert battle.state.afloat() == list(helms)


@pytest.mark.parametrize(
    ("q", "r", "chance"),
    [(4, 9, Fraction(6, 10)), (4, 13, Fraction(2, 10)), (4, 14, 0), (5, 8, 0)],
    ids=["alongside", "longest range", "out of range", "ahead"],
)
def test_so_4_a_die_needs_four_plus_the_range(q, r, chance):
    assert chance_to_hurt(ship("Red", 4, 8, guns=1), ship("Blue", q, r, guns=0)) == chance


def test_so_4_a_friend_masks_the_guns():
    ships = ship("Red", 4, 8, guns=1), ship("Red 2", 4, 9, guns=0), ship("Blue", 4, 10, guns=0)
    assert chance_to_hurt(*ships) == 0


@pytest.mark.parametrize(
    ("r", "facing", "markers", "dice", "boxes"),
    [
        pytest.param(9, EAST, (), 4, (2, 1, 1), id="close"),
        pytest.param(12, SOUTH_EAST, (), 4, (2, 2, 0), id="too far to rake"),
        pytest.param(9, SOUTH_EAST + 3, (), 6, (3, 1, 2), id="so-6 from ahead"),
        pytest.param(9, SOUTH_EAST, (), 8, (4, 2, 2), id="so-6 from astern"),
        pytest.param(9, EAST, ("battered",), 2, (1, 0, 1), id="so-7"),
    ],
)
def test_where_the_hits_of_four_guns_fall(r, facing, markers, dice, boxes):
    ships = [ship("Red", 4, 8, guns=4, markers=markers), ship("Blue", 4, r, facing, guns=0)]
    battle = staged(ships, broadsides(), dice=[10] * dice)
    blue = battle.state["Blue"]
    assert (blue.hits, blue.torn, blue.fallen) == boxes
    assert ("battered" in blue.markers) == (blue.hits >= 3)


def test_so_8_boarders_take_a_grappled_ship_and_both_are_freed():
    ships = [ship("Red", 4, 8, quality=1), ship("Blue", 4, 9, guns=0, crew=4)]
    battle = staged(ships, board("Red"), board("Red"), dice=[4, 4, 4, 4, 4])
    battle.apply(Boarders("Red", "grapple", "Blue"))
    assert battle.state.allowance(battle.state["Blue"]) == 0
    battle.apply(Boarders("Red", "board", "Blue"))  # three dice against one
    assert (battle.ships[1].status, battle.ships[1].cause) == ("captured", "boarding")
    assert battle.state["Red"].links == ()


@pytest.mark.parametrize(("quality", "tenths"), [(-1, 5), (2, 8)])
def test_so_9_a_better_crew_hits_more_often(quality, tenths):
    ships = ship("Red", 4, 8, guns=1, quality=quality), ship("Blue", 4, 9, guns=0)
    assert chance_to_hurt(*ships) == Fraction(tenths, 10)


@pytest.mark.parametrize(("torn", "sixths"), [(1, 1), (2, 3)])
def test_so_10_a_ship_in_fighting_trim_is_hard_to_grapple(torn, sixths):
    battle = staged([ship("Red", 4, 8), ship("Blue", 4, 9, torn=torn)], board("Red"))
    odds = battle.odds(Boarders("Red", "grapple", "Blue"))
    assert odds.probability(lambda after: after.state["Red"].links) == Fraction(sixths, 6)


def test_so_5_a_beaten_ship_fires_before_she_strikes():
    ships = [ship("Red", 4, 8, guns=1, hull=1), ship("Blue", 4, 9, guns=1, hull=1)]
    battle = staged(ships, broadsides(), dice=[5, 5])
    assert [each.status for each in battle.ships] == ["captured", "captured"]


@pytest.mark.parametrize(("doctrine", "random"), [("England", "Spain"), ("Spain", "England")])
def test_doctrine_beats_random_and_the_battle_can_be_shown(doctrine, random):
    wins, seeds = 0, iter(range(3))
    while wins < 2 and (seed := next(seeds, None)) is not None:
        battle = navalwar.play("gravelines", GAME, seed, {random: "random"}, plugins=PLUGINS)
        wins += (battle.outcome.winner, battle.outcome.timed_out) == (doctrine, False)
    assert wins == 2
    assert "<svg" in str(picture(battle, tracks=True))
    assert "Gravelines" in replay_html(battle)


@pytest.mark.filterwarnings("ignore:.*has changed since")
def test_a_battle_saved_by_the_first_release_plays_on(tmp_path):
    path = tmp_path / "battle.json"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("half-plotted.json.gz").read_bytes()))
    battle = navalwar.Battle.load(path, plugins=PLUGINS)
    assert (battle.turn, battle.state["San Martín"].hits) == (5, 6)
    assert battle.state.recall(Plots, secret_of="England").courses
    play_on(battle).state.audit()
    assert not battle.outcome.timed_out
