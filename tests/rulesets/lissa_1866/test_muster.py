import math

import pytest

import navalwar
from navalwar.errors import ScenarioError
from navalwar.scenario import Scenario
from navalwar_lissa_1866.rules import RULES

NAME = "lissa-1866"


def duel(red, blue=({"type": "galley"},), *, blue_at=(1500, 1000), **more):
    def side(name, at, ships):
        return {"name": name, "squadrons": [{"at": at, "heading": 0, "ships": list(ships)}]}

    sides = [side("Red", (500, 1000), red), side("Blue", blue_at, blue)]
    sea = {"width": 2000, "height": 2000}
    return Scenario.from_dict({"format": 1, "title": "Duel", "sea": sea, "sides": sides, **more})


def first_card(ship):
    galleys = [{"type": "galley", "count": 4}]
    return navalwar.Battle(duel([ship], galleys), NAME).muster.pieces[0]


def dice(ship):
    return {battery.mount: battery.dice for battery in ship.batteries}


@pytest.fixture(scope="module")
def skirmish():
    return navalwar.Battle("galley-skirmish", NAME)


def test_lis_23_the_median_ship_sets_the_scale(skirmish):
    board = skirmish.muster.board
    assert (board.metres_per_unit, board.table.width) == pytest.approx((16.4, 243.9), abs=0.01)


@pytest.mark.parametrize(
    ("kind", "hull", "boxes", "bow", "side", "missiles"),
    [
        ("galliot", (1.65, 0.24), 7, 1, 1, True),
        ("galley", (2.5, 0.34), 17, 2, 1, True),
        ("lanterna", (2.8, 0.4), 24, 3, 1, True),
        ("galleass", (2.87, 0.49), 29, 3, 4, False),
    ],
)
def test_lis_24_lis_25_cards_of_the_skirmish(skirmish, kind, hull, boxes, bow, side, missiles):
    ship = next(skirmish.state[s.name] for s in skirmish.scenario.ships if s.type == kind)
    assert (ship.length, ship.beam) == pytest.approx(hull, abs=0.006)
    assert (ship.boxes, dice(ship)) == (boxes, {"bow": bow, "port": side, "starboard": side})
    assert ship.battery("port").missiles == missiles


@pytest.mark.parametrize(("tonnes", "boxes"), [(10, 7), (99, 8), (100, 9), (5000, 29)])
def test_lis_24_halves_round_up_within_limits(tonnes, boxes):
    assert first_card({"type": "galley", "tonnes": tonnes}).boxes == boxes


def test_lis_25_turrets_armour_and_the_most_dice():
    turret_ram = first_card({"type": "turret-ram"})
    assert (dice(turret_ram), turret_ram.ironclad) == ({"turret": 2}, True)
    frigate = first_card({"type": "screw-frigate"})
    assert (dice(frigate), frigate.ironclad) == ({"port": 6, "starboard": 6}, False)


def test_lis_27_ten_soldiers_make_a_broadside():
    assert dice(first_card({"type": "trireme", "soldiers": 10})) == {"port": 1, "starboard": 1}
    assert dice(first_card({"type": "trireme", "soldiers": 9})) == {}


def test_lis_28_wind_changes_nothing_and_the_report_says_so(skirmish):
    logs = [
        [str(event) for event in navalwar.play(duel([{"type": "galleon"}], wind=wind), NAME).events]
        for wind in ({"knots": 0}, {"from": "E", "knots": 50})
    ]
    assert logs[0] == logs[1]
    assert "no wind" in skirmish.muster.remarks[0]
    assert not any(fit.native for fit in skirmish.muster.fits)
    assert all(fit.native for fit in navalwar.Battle("lissa", NAME).muster.fits)


def test_lis_29_light_craft_are_of_150_tonnes_or_less():
    assert [first_card({"type": "galley", "tonnes": t}).light for t in (150, 151)] == [True, False]


def test_lis_30_speed_first_side_and_turn_limit(skirmish):
    assert skirmish.muster.turn_limit == 48
    assert {ship.speed for ship in skirmish.muster.pieces} == {5}
    assert skirmish.decision.side == "Holy League"
    swapped = navalwar.Battle("galley-skirmish", NAME, options={"first": "Ottomans"})
    assert swapped.decision.side == "Ottomans"


def test_lis_30_a_scenario_overrides_a_card():
    keys = {"boxes": 40, "dice": 5, "bow_dice": 0, "ironclad": True}
    ship = first_card({"type": "galley", "rules": {NAME: keys}})
    assert (ship.boxes, dice(ship), ship.ironclad) == (40, {"port": 5, "starboard": 5}, True)


@pytest.mark.parametrize(
    ("keys", "message"), [({"boxs": 3}, 'Did you mean "boxes"'), ({"boxes": 0}, "boxes.*>= 1")]
)
def test_a_bad_key_is_refused_with_its_place(keys, message):
    with pytest.raises(ScenarioError, match=f"ship 1, rules.lissa-1866.*{message}"):
        first_card({"type": "galley", "rules": {NAME: keys}})


def test_ships_in_a_heap_in_a_corner_are_moved_clear():
    scenario = duel([{"type": "galley", "at": [0, 0]}] * 3, blue_at=(0, 0))
    battle = navalwar.play(scenario, NAME)
    battle.state.audit()
    assert "4 ships were shifted" in battle.muster.remarks[-1]


def totals(battle):
    fleets = [battle.state.afloat(side) for side in battle.state.sides]
    return [(len(fleet), sum(ship.boxes for ship in fleet)) for fleet in fleets]


def test_the_fleets_of_each_scenario(skirmish):
    assert totals(skirmish) == [(8, 155), (10, 157)]
    assert totals(navalwar.Battle("lissa-1866", NAME)) == [(14, 228), (22, 385)]
    assert totals(navalwar.Battle("lissa-1866-without-albini", NAME)) == [(14, 228), (12, 233)]
    assert totals(navalwar.Battle("lissa-1866-small-table", NAME)) == [(10, 180), (16, 318)]


@pytest.mark.parametrize(
    ("name", "south", "wedge", "astern"),
    [
        ("lissa-1866", 0, 7, [*range(0, 34, 3), *range(42, 70, 3)]),
        ("lissa-1866-without-albini", 0, 7, range(0, 34, 3)),
        ("lissa-1866-small-table", 18, 5, [*range(0, 25, 3), *range(33, 52, 3)]),
    ],
)
def test_deployment(at, name, south, wedge, astern):
    battle = navalwar.Battle(name, NAME)
    offsets = [(0, 0), (3, 2), (-3, 2), (6, 4), (-6, 4), (9, 6), (-9, 6)][:wedge]
    wanted = [(24 + dx, y + dy - south, 180) for y in (92, 100) for dx, dy in offsets]
    wanted += [(51 - t / math.sqrt(2), 68 - south - t / math.sqrt(2), 45) for t in astern]
    assert [at(battle, ship) for ship in battle.state.pieces] == wanted
    table = battle.muster.board.table
    assert (table.width, table.height, battle.state.turn_limit) == pytest.approx(
        (60, 108 - south, 40)
    )
    assert {(ship.length, ship.beam) for ship in battle.muster.pieces} == {(2.5, 0.5)}


def test_the_cards_follow_their_formula_and_can_be_replaced():
    battle = navalwar.Battle("lissa-1866", NAME, options={"tables.cards.Kaiser.dice": 9})
    for ship in battle.scenario.ships:
        assert battle.state[ship.name].boxes == math.floor(ship.particulars.tonnes / 200 + 0.5)
    assert dice(battle.state["Kaiser"]) == {"port": 9, "starboard": 9}
    assert dice(battle.state["Gaeta"]) == {"port": 4, "starboard": 4}
    assert dice(battle.state["Affondatore"]) == {"turret": 2}
    assert sum(ship.ironclad for ship in battle.muster.pieces) == 19


def test_every_rule_has_a_test_and_a_line_in_the_manual(request):
    here = request.path.parent
    tests = "".join(path.read_text(encoding="utf-8") for path in here.glob("test_*.py"))
    page = (here.parents[2] / "docs/rulesets/lissa-1866.md").read_text(encoding="utf-8")
    for rule in RULES:
        assert f"_{rule.lower().replace('-', '_')}_" in tests
        assert f"| {rule} |" in page


def test_sailing_ships_are_stand_ins_and_a_fort_lies_still_and_shoots():
    fort = {"type": "shore-battery", "name": "Fort", "at": [1000, 1000], "heading": "N"}
    sail = [{"type": kind, "name": kind} for kind in ("brig", "frigate", "ship-of-the-line")]
    line = {"name": "Line", "at": [1000, 1300], "heading": "E", "ships": sail}
    land = {"kind": "land", "outline": [[0, 0], [2000, 0], [2000, 1010], [0, 1010]]}
    sides = [
        {"name": "Shore", "squadrons": [{"name": "Forts", "ships": [fort]}]},
        {"name": "Fleet", "squadrons": [line]},
    ]
    sea = {"width": 2000, "height": 2000, "terrain": [land]}
    scenario = Scenario.from_dict({"format": 2, "title": "A fort", "sea": sea, "sides": sides})
    battle = navalwar.Battle(scenario, "lissa-1866")
    brig, frigate, liner = (battle.state[ship["name"]] for ship in sail)
    assert brig.boxes < frigate.boxes < liner.boxes
    assert brig.battery("port").dice < liner.battery("port").dice
    assert not any(fit.native for fit in battle.muster.fits)
    assert battle.state["Fort"].speed == 0
    assert battle.state.attacks(battle.state["Fort"])
