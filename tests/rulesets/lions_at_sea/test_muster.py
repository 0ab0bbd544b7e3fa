from collections import Counter

import pytest

import navalwar
from navalwar import Battle, ScenarioError
from navalwar.scenario import Scenario
from navalwar_lions_at_sea.fleet import Camps, Logs

NAME = "lions-at-sea"
OWN = "lions-northern-wing"


def scenario(ships, *, formation="line-abreast", sea=None, squadron=None, **more):
    red = {
        "name": "Van",
        "at": [1000, 2400],
        "heading": "E",
        "formation": formation,
        "ships": ships,
    }
    blue = {"name": "Foe", "at": [3800, 2400], "heading": "W", "ships": [{"type": "galley"}]}
    return Scenario.from_dict(
        {
            "title": "Trial",
            "sea": {"width": 4800, "height": 4800, **(sea or {})},
            "sides": [
                {"name": "Red", "squadrons": [red | (squadron or {})]},
                {"name": "Blue", "squadrons": [blue]},
            ],
            **more,
        }
    )


def galleys(count, **more):
    return {"type": "galley", "count": count, **more}


def units(source, **more):
    return [unit for unit in Battle(source, NAME, **more).muster.pieces if unit.side == "Red"]


def logs(battle):
    return next(note for note in battle.muster.notes if isinstance(note, Logs)).groups


def test_the_printed_scenario_has_its_map_rosters_and_tracks():
    battle = Battle(OWN, NAME)
    chart = battle.muster.board.map

    def row(number, first, last):
        return [f"{number}{column:02}" for column in range(first, last + 1)]

    assert (chart.label(chart.hexes[0]), chart.label(chart.hexes[-1])) == ("1001", "2923")
    assert list(map(chart.label, chart.land)) == row(10, 1, 23) + row(11, 6, 18)
    shallows = row(11, 1, 5) + row(11, 19, 23) + row(12, 5, 19) + row(13, 7, 17) + row(14, 9, 15)
    assert list(map(chart.label, chart.shoal)) == shallows
    places = {unit.name: chart.label(unit.hex) for unit in battle.muster.pieces}
    assert [(g.name, g.track, *g.thresholds, places[g.leading_ship]) for g in logs(battle)] == [
        ("Venice", 80, 64, 48, 32, "1705"),
        ("Candia", 68, 54, 40, 27, "2104"),
        ("Holy Alliance", 68, 54, 40, 27, "2304"),
        ("Oltramarini", 60, 48, 36, 24, "2704"),
        ("Istambul", 88, 70, 52, 35, "1319"),
        ("Anatolia", 68, 54, 40, 27, "1620"),
        ("Reserve", 53, 42, 31, 21, "2220"),
        ("Egypt", 68, 54, 40, 27, "2720"),
    ]
    assert all(unit.sail for unit in battle.muster.pieces)
    assert (battle.state.turn_limit, battle.decision.kind) == (8, "post")
    assert [leader.name for leader in battle.state["Venice 1"].leaders] == ["Nani"]


def test_las_46_las_49_case_15_the_galley_skirmish():
    battle = Battle("galley-skirmish", NAME)
    chart = battle.muster.board.map
    assert chart.grid.width == pytest.approx(166.7, abs=0.05)
    assert chart.grid.offset(chart.hexes[-1]) == (28, 24)
    # Sahin's 150 soldiers make her boxes 8, where a galley's are 5.
    assert [(len(g.roster), g.track) for g in logs(battle)] == [(4, 84), (4, 84), (5, 84), (5, 116)]
    leading = [battle.muster.pieces[n] for n in (3, 5, 10, 13)]
    assert [unit.name for unit in leading] == [group.leading_ship for group in logs(battle)]
    assert [[each.value for each in unit.leaders] for unit in leading] == [[3, 1], [1], [1], [3, 1]]
    assert [camp.home for camp in battle.state.recall(Camps).camps] == ["west", "east"]


@pytest.mark.parametrize(
    ("ships", "sizes"),
    [
        ([galleys(16)], [1] * 16),
        ([galleys(17)], [2] * 8 + [1]),
        ([galleys(32), {"type": "galliot"}], [3] * 11),
        ([galleys(31), {"type": "galliot", "count": 2}], [3] * 9 + [2, 2, 2]),
        ([{"type": "lanterna", "flagship": True}, galleys(18)], [1] + [2] * 9),
        ([galleys(18), {"type": "galleass", "count": 6}], [2] * 9 + [1] * 6),
        ([galleys(16), {"type": "galleass", "count": 6}], [2] * 11),
    ],
)
def test_las_47_ships_to_a_counter(ships, sizes):
    assert [len(unit.ships) for unit in units(scenario(ships))] == sizes


def test_las_47_lost_boxes_are_lost_ships_of_the_scenario():
    battle = navalwar.play("lepanto-north", NAME, seed=1)
    lost = Counter(ship.piece for ship in battle.ships if ship.status != "afloat")
    damaged = [unit for unit in battle.state.afloat() if len(unit.ships) == unit.rating.boxes == 4]
    assert any(unit.hits for unit in damaged)
    assert all(lost[unit.name] == unit.hits for unit in damaged)
    assert len(battle.ships) == 117


def test_las_48_ratings_follow_ships_and_soldiers():
    ships = [{"type": "lanterna", "flagship": True}, galleys(17), galleys(2, soldiers=900)]
    flagship, *rest = units(scenario(ships))
    assert (flagship.rating.squadron, flagship.rating.guns, flagship.manpower) == (False, 4, 8)
    ratings = [(unit.rating.guns, unit.rating.manpower) for unit in rest]
    assert ratings == [(4, 5)] * 8 + [(4, 10), (2, 5)]


def test_las_48_stand_ins_are_reported_and_steamers_never_sail():
    own = {"dromon": {"like": "quinquereme"}}
    ships = [{"type": kind} for kind in ("dromon", "turret-ram", "merchantman")]
    source = scenario(
        ships, types=own, wind={"from": "W", "knots": 10}, rules={NAME: {"under_sail": True}}
    )
    fits = {fit.type: (fit.becomes, fit.native) for fit in Battle(source, NAME).muster.fits}
    assert fits["dromon"] == ("quinquereme counter", False)
    assert fits["turret-ram"] == ("ironclad counter", False)
    assert fits["galley"] == ("galley counter", True)
    assert [(unit.sail, unit.rating.guns) for unit in units(source)] == [
        (True, 2),
        (False, 8),
        (True, 1),
    ]


@pytest.mark.parametrize(
    ("formation", "offsets"),
    [
        ("line-abreast", [(0, 0), (-1, 1), (-1, 2), (-2, 3), (-2, 4)]),
        ("line-ahead", [(0, 0), (-1, 0), (-2, 0), (-3, 0), (-4, 0)]),
        ("wedge", [(0, 0), (0, -1), (-1, 1), (0, -2), (-2, 2)]),
    ],
)
def test_las_50_formations(formation, offsets):
    placed = units(scenario([galleys(5)], formation=formation))
    assert [tuple(unit.hex - placed[0].hex) for unit in placed] == offsets


def test_las_50_the_mirror_match_is_the_same_turned_half_round():
    muster = Battle("mirror-match", NAME).muster
    red, blue = muster.pieces[:9], muster.pieces[9:]
    corners = muster.board.map.hexes[0] + muster.board.map.hexes[-1]
    assert [corners - unit.hex for unit in red] == [unit.hex for unit in blue]


def test_las_51_a_turn_is_added_for_every_eight_hexes_between_the_fleets():
    # The hexes are 200 m, and these are 16 and 17 hexes from the enemy.
    limits = [
        Battle(scenario([galleys(1)], squadron={"at": [x, 2400]}), NAME).state.turn_limit
        for x in (600, 400)
    ]
    assert limits == [8, 9]


def test_a_file_overrides_counters_and_tables(tmp_path):
    owned = tmp_path / "owned.toml"
    owned.write_text(
        "[counters.venetian-galleys]\nguns = 6\nboxes = 5\n[speeds.galleys]\nsail = 4\n"
    )
    battle = Battle(OWN, NAME, options={"tables": owned})
    venetians = battle.state["Candia 1"]
    assert (venetians.rating.guns, logs(battle)[1].track) == (6, 8 + 3 * 25)
    assert battle.state.allowance(venetians) == 4 - 3


def test_a_scenario_overrides_ratings_leaders_and_thresholds():
    ships = [galleys(7, rules={NAME: {"guns": 9, "traits": ["slave-crew"]}})]
    own = {"leaders": [{"name": "Doria", "value": 5}], "thresholds": [100, 50, 10]}
    battle = Battle(scenario(ships, squadron={"rules": {NAME: own}}), NAME)
    group = logs(battle)[0]
    leading = battle.state[group.leading_ship]
    assert (len(group.roster), group.thresholds) == (7, (100, 50, 10))
    assert (leading.rating.guns, leading.leaders[0].name) == (9, "Doria")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("rake.results.0.0", "2X", "is no result"),
        ("rake.margins_up_to", [1, 2], "6 rows of 3"),
        ("counters.galleass.boxes", 0, "boxes"),
        ("counters.galleass.speed", "galeass", 'Did you mean "galleass"'),
        ("morale.threshold_percents", [40, 60, 80], "must fall"),
    ],
)
def test_a_bad_table_is_refused(key, value, message):
    with pytest.raises(ScenarioError, match=message):
        Battle(OWN, NAME, options={f"tables.{key}": value})


@pytest.mark.parametrize(
    ("ship", "more", "message"),
    [
        ({"counter": "galeass"}, {}, 'Did you mean "galleass"'),
        ({"unit": "Blue galley 1"}, {}, "two counters are named"),
        ({}, {"squadron": {"rules": {NAME: {"rear": "9999"}}}}, "off the map"),
        ({}, {"squadron": {"rules": {NAME: {"thresholds": [90, 9, 1]}}}}, "below the track"),
        ({}, {"rules": {NAME: {"hex_metres": 1}}}, "over the limit"),
        ({}, {"rules": {NAME: {"hex_metres": 9000}}}, "no free hex"),
    ],
)
def test_bad_values_in_a_scenario_are_refused(ship, more, message):
    with pytest.raises(ScenarioError, match=message):
        Battle(scenario([galleys(2, rules={NAME: ship})], **more), NAME)


def strait(**sea):
    """Sixteen galleys a side, in a sea that 24 hexes would cover with a single row."""
    line = {"formation": "line-ahead", "ships": [galleys(16)]}
    return Scenario.from_dict(
        {
            "title": "Strait",
            "sea": {"width": 9600, "height": 300, **sea},
            "sides": [
                {"name": "Red", "squadrons": [line | {"at": [3000, 150], "heading": "E"}]},
                {"name": "Blue", "squadrons": [line | {"at": [6600, 150], "heading": "W"}]},
            ],
        }
    )


def test_las_46_hexes_are_halved_until_each_counter_has_four():
    # 32 counters need 128 hexes: 400 m gives 24 by 1, 200 m 48 by 2, and 100 m 96 by 4.
    state = Battle(strait(), NAME).state
    state.audit()
    assert (state.board.map.grid.width, len(state.board.map)) == (100, 384)


def test_las_16_galleys_in_a_lagoon_are_told_how_to_float():
    shoal = {"kind": "shoal", "outline": [[0, 0], [9600, 0], [9600, 300], [0, 300]]}
    with pytest.raises(ScenarioError, match="shallow-draught"):
        Battle(strait(terrain=[shoal]), NAME)


@pytest.mark.parametrize(
    ("crew", "manpower"), [("green", 4), ("trained", 5), ("veteran", 6), ("elite", 7)]
)
@pytest.mark.parametrize("rules", [{}, {"counter": "venetian-galleys"}])
def test_las_48_crew_quality_grades_the_manpower_of_each_box(crew, manpower, rules):
    battle = Battle(scenario([galleys(1, crew=crew, rules={NAME: rules})]), NAME)
    assert battle.muster.pieces[0].rating.manpower == manpower
    assert battle.muster.unhonoured == ()


def test_las_48_manpower_that_a_scenario_gives_stands_whatever_the_crew():
    (unit,) = units(scenario([galleys(1, crew="elite", rules={NAME: {"manpower": 3}})]))
    assert unit.rating.manpower == 3


def test_las_48_the_age_of_sail_ranks_by_size_and_a_merchantman_is_no_brig():
    kinds = ("brig", "frigate", "ship-of-the-line", "merchantman")
    battle = Battle(scenario([{"type": kind} for kind in kinds]), NAME)
    brig, frigate, liner = battle.muster.pieces[:3]
    assert brig.rating.guns < frigate.rating.guns < liner.rating.guns
    assert brig.manpower < frigate.manpower < liner.manpower
    assert battle.muster.fits[3].becomes == "galleon counter"


def test_a_fort_rakes_a_ship_in_the_next_hex():
    ships = [{"type": "shore-battery", "name": "Fort", "at": [3600, 2400]}]
    battle = Battle(scenario(ships), NAME)
    while not (rakes := [one for one in battle.decision.orders if "Fort: rake" in str(one)]):
        battle.apply(battle.decision.orders[0])
    battle.apply(rakes[0])
    assert [event.piece for event in battle.events if event.kind == "shot"][-1] == "Fort"
