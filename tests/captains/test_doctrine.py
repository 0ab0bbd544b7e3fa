"""The doctrine captain's habits, each shown in a game that has no code for it."""

import math

import attrs
import pytest
from navalwar_brigs import Brig, act

import navalwar
from navalwar.captains import Bridge, DoctrineCaptain, play_on
from navalwar.captains.routes import way_to
from navalwar.captains.turn_orders import Briefing
from navalwar.engine import Board, Decision, Order, Pass, Preview, step
from navalwar.geometry import Hex, HexMap, Pose, Sea, Terrain
from navalwar.testing import restage, stage
from navalwar.wind import Wind

OPEN_SEA = Sea(4500, 4500)
ISLAND = Terrain("land", [(1900, 1200), (2500, 1200), (2500, 3300), (1900, 3300)])


def brigs(pieces, *steps, sea=OPEN_SEA, **battle):
    board = Board(sea, "hex", 150, HexMap.from_sea(sea, 150))
    return stage("brigs", pieces, *steps, board=board, **battle)


def at(x, y):
    return HexMap.from_sea(OPEN_SEA, 150).nearest(x, y)


class Anchored:
    """Blue never moves, and the wind holds."""

    @navalwar.hookimpl
    def navalwar_allowance(self, piece):
        return 0 if piece.side == "Blue" else None

    @navalwar.hookimpl
    def navalwar_wind(self):
        return navalwar.wind.Steady()


def first_shot(battle):
    play_on(battle, until=lambda battle: battle.decision.kind == "fire")
    return battle.turn if battle.outcome is None else None


@attrs.frozen
class Gamble(Order):
    gain: float
    risk: float

    def preview(self, state):
        return Preview(gain=self.gain, risk=self.risk, attack="board")


@step
def offer(state, gamble):
    yield Decision("Red", "gamble", [Pass(), gamble])


def takes(temperament, gamble):
    battle = restage("mirror-match", "brigs", {}, offer(gamble))
    return DoctrineCaptain(temperament).choose(Bridge(battle, "Red")) == gamble


@pytest.mark.parametrize(
    ("gain", "takers"),
    [
        (0.4, []),
        (0.8, ["aggressive"]),
        (1.2, ["aggressive", "balanced"]),
        (1.6, ["aggressive", "balanced", "cautious"]),
    ],
)
def test_each_temperament_has_its_price_for_a_risk_of_one_ship(gain, takers):
    names = ["aggressive", "balanced", "cautious"]
    assert [name for name in names if takes(name, Gamble(gain, 1))] == takers


def test_a_long_lull_makes_him_take_even_odds_but_not_bad_ones():
    def after_a_lull(gamble):
        battle = restage("mirror-match", "brigs", {}, offer(gamble))
        bridge = Bridge(battle, "Red")
        Briefing(battle.turn, calm=0.05, weights={}, stations={}).keep(bridge)
        return DoctrineCaptain().choose(bridge) == gamble

    assert not takes("balanced", Gamble(0.5, 0.5))
    assert after_a_lull(Gamble(0.5, 0.5))
    assert not after_a_lull(Gamble(0.2, 0.8))


def test_he_rakes_when_he_can():
    ships = [
        Brig(name="Alert", side="Red", hex=Hex(5, 8), facing=1),
        Brig(name="Brisk", side="Blue", hex=Hex(6, 10), facing=0),
    ]
    battle = play_on(brigs(ships, act("Alert")), until=lambda b: b.decision.kind == "pause")
    assert [modifier.name for modifier in battle.events[-1].modifiers] == ["raking"]


def test_he_rates_each_weapon_against_each_enemy_from_each_side():
    ships = [
        Brig(name="Alert", side="Red", hex=Hex(5, 8), facing=1, guns=1),
        Brig(name="Ardent", side="Red", hex=Hex(2, 8), facing=1, guns=2),
        Brig(name="Brisk", side="Blue", hex=Hex(6, 10), facing=0),
    ]
    lookout = Bridge(brigs(ships, act("Alert")), "Red")._lookout
    alert, ardent, brisk = (lookout.sight(ship.name) for ship in ships)
    light, heavy = (lookout.arms(one, brisk)[0] for one in (alert, ardent))
    assert light.ahead == light.astern == pytest.approx(1.5 * light.abeam)  # a 4, and not a 5
    assert heavy.abeam == pytest.approx(2 * light.abeam)
    assert light.at(-45) == pytest.approx(1.25 * light.abeam)


def test_he_finds_the_way_round_an_island():
    ships = [
        Brig(name="Alert", side="Red", hex=at(1500, 2250), facing=0),
        Brig(name="Brisk", side="Blue", hex=at(3300, 2250), facing=3),
    ]
    assert first_shot(brigs(ships, sea=Sea(4500, 4500, [ISLAND]), plugins=[Anchored]))


def test_a_route_goes_round_the_nearer_end_of_land_that_is_in_the_way():
    sea, wind = Sea(4500, 4500, [ISLAND]), Wind("S", 10)
    assert way_to(sea, ("land",), Pose(1500, 500), (3300, 500), 50, wind) == ((3300, 500), 1800)
    assert way_to(sea, ("shoal",), Pose(1500, 2900), (3300, 2900), 50, wind)[0] == (3300, 2900)
    (x, y), metres = way_to(sea, ("land",), Pose(1500, 2900), (3300, 2900), 50, wind)
    assert y > 3300
    assert not sea.crosses(1500, 2900, x, y)
    hugging_the_shore = math.hypot(400, 400) + 600 + math.hypot(800, 400)
    assert hugging_the_shore < metres < hugging_the_shore + 200


@pytest.mark.parametrize(("wind", "north"), [("N", True), ("S", False)])
def test_of_two_equal_ways_both_sides_take_the_windward(wind, north):
    sea, west, east = Sea(4500, 4500, [ISLAND]), (1000, 2250), (3400, 2250)
    for start, end in (west, east), (east, west):
        (_, y), _ = way_to(sea, ("land",), Pose(*start), end, 50, Wind(wind, 10))
        assert (y > 2250) == north


def test_he_tacks_to_an_enemy_upwind():
    ships = [
        Brig(name="Alert", side="Red", hex=at(300, 2250), facing=0),
        Brig(name="Brisk", side="Blue", hex=at(4050, 2250), facing=3),
    ]
    # Head to wind she makes one hex a turn, and has 22 to go. Tacking makes nearly two.
    assert first_shot(brigs(ships, wind=Wind("E", 10), plugins=[Anchored])) < 19


def test_a_fast_flagship_keeps_her_place_in_the_line():
    battle = play_on(navalwar.Battle("mirror-match", "oared-galleys"), until=lambda b: b.turn == 4)
    eastings = [ship.x for ship in battle.ships if ship.side == "Red"]
    assert min(eastings) > 825 + 100
    assert max(eastings) - min(eastings) < 46  # her own length


@pytest.mark.parametrize("ruleset", ["de-bellis-navalibus", "renaissance"])
def test_he_spends_pips_on_the_whole_line(ruleset):
    battle = navalwar.Battle("galley-skirmish", ruleset, seed=1)
    order = DoctrineCaptain().choose(Bridge(battle, battle.decision.side))
    assert len(order.pieces) == len(battle.state.afloat(battle.decision.side))
