import re
from collections import Counter
from fractions import Fraction
from itertools import product

import attrs
import pytest

from navalwar import IllegalOrder, hookimpl
from navalwar.engine import Modifier, Pass, Pick
from navalwar.engine.throws import readings
from navalwar_lions_at_sea.activation import activate, fight
from navalwar_lions_at_sea.fleet import Engagement, Morale
from navalwar_lions_at_sea.gunnery import Bombardment
from navalwar_lions_at_sea.movement import steer
from navalwar_lions_at_sea.orders import (
    BoardShip,
    Disengage,
    Evade,
    FallBack,
    Grapple,
    Move,
    Offer,
    Rake,
    Ram,
    Repel,
    Rescue,
)
from navalwar_lions_at_sea.sequence import disengage
from navalwar_lions_at_sea.tables import RakeTable

LF = {"Venice": {"morale": Morale.LF, "thresholds": (20, 20, 0)}}


def values(battle):
    """Return the words of the last rake that give its two values."""
    text = next(e for e in reversed(battle.events) if e.kind == "shot").text
    return " against ".join(map(" ".join, re.findall(r"\(([BD]V)\) (-?\d+)", text)))


def locked(intruder, foe, marker="grapple"):
    behind = intruder.hex.neighbour(intruder.facing + 3)
    return [
        attrs.evolve(intruder, engagement=Engagement(foe.name, marker, marker == "ram", behind)),
        attrs.evolve(foe, engagement=Engagement(intruder.name, marker)),
    ]


def test_las_23_las_25_case_4_a_bow_rake_that_is_outscored_rolls_no_more(t):
    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W")]
    battle = t.play(units, fight("Venice"), dice=[5, 3])
    state = t.give(battle, Rake(("V",), "O"))
    assert (values(battle), state["O"].hits, battle.decision.kind) == (
        "BV 9 against DV 10",
        0,
        "pause",
    )


def test_las_24_las_26_las_37_case_5_a_flank_rake_with_leaders(t):
    units = [t.unit("V", "venetian", "2010 E", 2), t.unit("O", "ottoman", "2011 NW", 1)]
    battle = t.play(units, fight("Venice"), dice=[3, 4, 6, 5, 3])
    target = t.give(battle, Rake(("V",), "O"))["O"]
    assert (values(battle), target.manpower, target.fire) == ("BV 9 against DV 4", 15, True)
    log = t.log(battle, "Egypt")
    assert (target.leaders, log.leaders_lost, log.track) == ((), 0, 28 - 5)


def test_las_18_las_24_case_6_a_neighbour_in_line_covers_the_flank(t):
    line = [t.unit(at, "ottoman", f"{at} W") for at in ("1911", "2011", "2111")]
    galleass = t.unit("G", "galleass", "1910 E")
    battle = t.play([galleass, *line], fight("Venice"), dice=[2, 4, 3])
    target = t.give(battle, Rake(("G",), "2011"))["2011"]
    assert (values(battle), target.mast_down, target.hits) == ("BV 10 against DV 7", True, 0)
    short = t.play([galleass, *line[:2]], fight("Venice"), dice=[2, 4, 3])
    short.apply(Rake(("G",), "2011"))
    assert values(short) == "BV 10 against DV 4"


def test_las_22_case_7_a_combined_rake(t):
    units = [
        t.unit("O", "ottoman", "2011 W"),
        t.unit("P", "ottoman", "1910 SW"),
        t.unit("G", "galleass", "2010 SE"),
    ]
    battle = t.play(units, fight("Egypt"), dice=[4, 2, 4])
    with pytest.raises(IllegalOrder, match="LAS-22"):
        battle.apply(Rake(("O", "O"), "G"))
    state = t.give(battle, Rake(("O", "P"), "G"))
    assert (values(battle), state["G"].manpower, battle.decision.kind) == (
        "BV 10 against DV 5",
        8,
        "pause",
    )


@pytest.mark.parametrize(
    ("kind", "facing", "fields", "defence"),
    [
        ("ottoman", "E", {}, 4 + 6 + 0),
        ("kapudana", "W", {}, 4 + 6 + 1),
        ("kapudana", "E", {}, 4 + 6 - 2),
        ("kapudana", "NE", {}, 4 + 6 - 3),
        ("kapudana", "W", {"fire": True, "mast_down": True}, 4 + 6 + 1 - 4),
        ("ottoman", "W", {"sail": True, "fire": True}, 4 + 6 + 3 - 4 - 2),
    ],
)
def test_las_24_defence_modifiers(t, kind, facing, fields, defence):
    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", kind, f"2011 {facing}", **fields)]
    battle = t.play(units, fight("Venice"), dice=[1, 6])
    battle.apply(Rake(("V",), "O"))
    assert values(battle) == f"BV 5 against DV {defence}"


def test_las_23_a_rake_from_line_abreast_adds_one(t):
    line = [t.unit(at, "venetian", f"{at} E") for at in ("1909", "2010", "2109")]
    battle = t.play([*line, t.unit("O", "ottoman", "2011 W")], activate("Venice"), dice=[1, 6])
    while battle.decision.kind != "attack":
        battle.apply(battle.decision.orders[0])
    battle.apply(Rake(("2010",), "O"))
    assert values(battle) == "BV 6 against DV 13"


def test_las_25_the_exact_odds_of_a_bow_rake(t):
    # BV - DV is the difference of two dice less 3: 0 or 1 in 5 of 36, and 2 in 1. Only the
    # last can hit, on a 5 or 6.
    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W")]
    odds = t.play(units, fight("Venice")).odds(Rake(("V",), "O"))
    assert odds.probability(lambda after: after.state["O"].hits == 1) == Fraction(2, 216)
    assert odds.probability(lambda after: after.state["O"].fire) == Fraction(5 * 2 + 1, 216)


@pytest.mark.parametrize(
    ("kind", "facing", "fields", "may"),
    [
        ("venetian", "E", {}, True),
        ("venetian", "W", {}, False),
        ("genoese", "W", {}, True),
        ("genoese", "NE", {}, False),
        ("galleass", "NE", {}, True),
        ("venetian", "E", {"sail": True}, False),
        ("venetian", "E", {"fire": True}, False),
        ("venetian", "E", {"loose": True}, True),
    ],
)
def test_las_21_who_may_rake(t, kind, facing, fields, may):
    units = [t.unit("V", kind, f"2010 {facing}", **fields), t.unit("O", "ottoman", "2011 W")]
    assert (t.play(units, fight("Venice")).decision.kind == "attack") == may


def test_las_21_one_unit_of_a_stack_rakes_and_the_defender_picks_the_target(t):
    units = [
        t.unit("V", "venetian", "2010 E"),
        t.unit("C", "capitana", "2010 E"),
        t.unit("O", "ottoman", "2011 W"),
        t.unit("K", "kapudana", "2011 W"),
    ]
    battle = t.play(units, fight("Venice"), dice=[1, 6])
    battle.apply(Rake(("V",), "O"))
    assert battle.decision.side == "Ottomans"
    battle.apply(Offer("K"))
    assert (values(battle), battle.decision.kind) == ("BV 5 against DV 11", "pause")


def test_las_5_nothing_rakes_in_a_storm(t):
    ours, theirs = t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W")
    assert t.play([ours, theirs], fight("Venice"), storm=True).decision.kind == "pause"


def test_las_39_las_52_lf_halves_guns_and_bars_grappling(t):
    units = [t.unit("V", "genoese", "2010 E"), t.unit("O", "ottoman", "2011 W")]
    battle = t.play(units, activate("Venice"), dice=[1, 6], logs=LF)
    with pytest.raises(IllegalOrder, match="LAS-32"):
        battle.apply(Move("V", ("grapple",)))
    t.give(battle, Move("V"), Rake(("V",), "O"))
    assert values(battle) == "BV 3 against DV 13"
    assert battle.events[-1].rule == "LAS-52"


def test_a_house_rule_adds_to_a_rake(t):
    class Powder:
        @hookimpl
        def navalwar_modifiers(self, roll):
            return [Modifier("fine powder", 2)] if roll.kind == "rake" else []

    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W")]
    battle = t.play(units, fight("Venice"), dice=[1, 6], plugins=[Powder()])
    battle.apply(Rake(("V",), "O"))
    assert values(battle) == "BV 7 against DV 13"


def ramming(t, rammer, target, dice, **fields):
    units = [t.unit("R", rammer, "2010 E", **fields), t.unit("T", target, "2011 NE")]
    battle = t.play(units, activate(units[0].group), dice=dice)
    battle.apply(Move("R", ("ram",)))
    return battle


def test_las_29_las_30_las_31_case_8_a_ram_on_the_beam(t):
    battle = ramming(t, "ottoman", "venetian", [3, 5, 5, 3])
    target = t.give(battle, Evade("T"), Ram("R", "T"), Grapple("R", "T"))["T"]
    assert (target.hits, target.mast_down, target.engagement.marker) == (1, True, "grapple")
    assert BoardShip("R", "T") in battle.decision.orders


def test_las_30_las_27_case_9_a_ram_met_bow_on(t):
    battle = ramming(t, "venetian", "ottoman", [2, 2, 4, 6, 1, 5])
    state = t.give(battle, Evade("T"), Ram("R", "T"), Repel("T", "R"), Pass())
    assert (values(battle), state["R"].hits, state["T"].hits) == ("BV 9 against DV 7", 1, 0)
    assert (t.where(battle, "R"), t.where(battle, "T")) == ("2010 E", "2011 W")
    assert state["R"].engagement is state["T"].engagement is None


@pytest.mark.parametrize(
    ("target", "dice", "result"),
    [
        ("venetian", [5, 3], ("afloat", 0, False, False)),
        ("venetian", [6, 4], ("afloat", 0, False, True)),
        ("capitana", [6, 5], ("afloat", 0, False, False)),
        ("capitana", [6, 6], ("afloat", 0, False, True)),
        ("venetian", [4, 3], ("afloat", 0, True, False)),
        ("capitana", [4, 5], ("afloat", 1, True, False)),
        ("venetian", [4, 6], ("afloat", 1, True, False)),
        ("capitana", [4, 6], ("sunk", 2, False, False)),
    ],
)
def test_las_30_the_ram_table(t, target, dice, result):
    battle = ramming(t, "ottoman", target, dice)
    if dice[0] < 5:
        t.give(battle, Pass(), Ram("R", "T"))
    unit = battle.state["T"]
    assert (unit.status, unit.hits, unit.mast_down, unit.fire) == result


@pytest.mark.parametrize(
    ("rammer", "target", "evasion", "hits"),
    [("ottoman", "capitana", 3, 1), ("kapudana", "capitana", 3, 0), ("ottoman", "venetian", 2, 0)],
)
def test_las_30_a_stern_ram_tells_only_by_a_squadron_on_a_single(t, rammer, target, evasion, hits):
    battle = ramming(t, rammer, target, [4, evasion, 4])
    assert t.give(battle, Evade("T"), Ram("R", "T"))["T"].hits == hits
    assert t.where(battle, "T") == "2011 E"


def test_las_29_breaking_off_leaves_the_target_as_it_lay(t):
    battle = ramming(t, "venetian", "ottoman", [2, 1])
    t.give(battle, Evade("T"), Pass())
    assert (t.where(battle, "R"), t.where(battle, "T")) == ("2010 E", "2011 NE")
    assert battle.decision.kind == "pause"


def test_las_33_las_53_a_telling_ram_locks_the_pair(t):
    battle = ramming(t, "ottoman", "venetian", [5, 1])
    state = t.give(battle, Pass())
    assert (state["R"].engagement.marker, battle.events[-1].rule) == ("ram", "LAS-53")
    assert list(state.attacks(state["T"])) == [Grapple("T", "R")]


@pytest.mark.parametrize(("rammer", "target"), [("kapudana", "venetian"), ("ottoman", "galleass")])
def test_las_28_illegal_rams(t, rammer, target):
    with pytest.raises(IllegalOrder, match="LAS-28"):
        ramming(t, rammer, target, [])


@pytest.mark.parametrize(("dice", "end"), [([3], "2012 E"), ([4, 5, 1], "2011 E")])
def test_las_28_a_ram_under_sail_may_be_dodged(t, dice, end):
    battle = ramming(t, "ottoman", "venetian", dice, sail=True)
    assert (t.where(battle, "R"), battle.decision.kind) == (end, "pause")


@pytest.mark.parametrize(
    ("die", "fire", "end"), [(4, False, "2011 E"), (3, False, "2010 E"), (3, True, "2011 E")]
)
def test_las_32_a_grapple_is_rolled_on_entering(t, die, fire, end):
    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W", fire=fire)]
    battle = t.play(units, activate("Venice"), dice=[die])
    battle.apply(Move("V", ("grapple",)))
    assert t.where(battle, "V") == end
    assert battle.decision.kind == ("attack" if end == "2011 E" else "pause")


def test_las_27_las_54_an_intruder_whose_hex_is_taken_falls_back_to_another(t):
    units = [
        t.unit("V", "venetian", "2010 E"),
        t.unit("W", "venetian", "2009 E"),
        t.unit("O", "ottoman", "2011 W"),
    ]
    battle = t.play(units, activate("Venice"), dice=[1])
    t.give(battle, Pick(("V",)), Move("V", ("ram",)))
    with pytest.raises(IllegalOrder, match="LAS-27"):
        battle.apply(Move("W", ("ahead", "ram")))
    t.give(battle, Move("W", ("ahead",)), Ram("V", "O"), Pass(), Pass())
    assert len(battle.decision.orders) == 5
    battle.apply(FallBack("V", t.hex("2012")))
    assert (t.where(battle, "V"), battle.events[-1].rule) == ("2012 E", "LAS-54")


def test_las_27_with_nowhere_to_fall_back_the_pair_stays_locked(t):
    pair = locked(t.unit("V", "venetian", "2011 E"), t.unit("O", "ottoman", "2011 W"), "ram")
    around = ["2010", "2012", "1910", "1911", "2110", "2111"]
    battle = t.play(pair, fight("Venice"), dice=[1], land=around)
    state = t.give(battle, Grapple("V", "O"))
    assert state["V"].engagement.marker == state["O"].engagement.marker == "ram"
    state.audit()


def test_las_33_an_engaged_unit_can_only_lower_sail(t):
    ours = t.unit("V", "venetian", "2011 E", sail=True)
    battle = t.play(locked(ours, t.unit("O", "ottoman", "2011 W"), "ram"), steer("V"))
    assert list(battle.decision.orders) == [Move("V"), Move("V", ("oars",))]
    with pytest.raises(IllegalOrder, match="LAS-33"):
        battle.apply(Move("V", ("ahead",)))


def boarding(t, *others, **more):
    pair = t.unit("O", "ottoman", "2011 W", 2), t.unit("G", "genoese", "2011 E", 1, hits=1)
    return t.play([*locked(*pair), *others], fight("Egypt"), **more)


def test_las_34_las_37_case_10_boarding(t):
    battle = boarding(t, dice=[3, 4, 2, 1])
    state = t.give(battle, BoardShip("O", "G"))
    assert "22 against 13, needing 7" in battle.events[0].text
    log = t.log(battle, "Venice")
    assert (state["G"].status, log.track, log.leaders_lost) == ("captured", 23 - 15, 1)
    assert state["O"].engagement is None


def test_las_34_the_exact_odds_of_case_10(t):
    odds = boarding(t).odds(BoardShip("O", "G"))
    assert odds.probability(lambda after: not after.state["G"].afloat) == Fraction(21, 36)


def test_las_34_one_short_is_thrown_back(t):
    battle = boarding(t, dice=[3, 3, 1, 1])
    state = t.give(battle, BoardShip("O", "G"))
    assert (state["G"].hits, state["G"].engagement.marker) == (1, "grapple")
    assert battle.decision.kind == "pause"


def test_las_34_auto_and_repulsed_need_no_roll_and_singles_board_only_singles(t):
    strong = t.unit("O", "ottoman", "2011 W", 4, 2)
    pair = locked(strong, t.unit("C", "capitana", "2011 E", hits=1))
    assert not t.give(t.play(pair, fight("Egypt"), dice=[1, 1]), BoardShip("O", "C"))["C"].afloat
    assert t.play(pair, fight("Venice")).decision.kind == "pause"
    pair = locked(strong, t.unit("V", "venetian", "2011 E", hits=3))
    assert t.give(t.play(pair, fight("Venice"), dice=[1, 1]), BoardShip("V", "O"))["O"].afloat


def test_las_37_a_leader_escapes_to_a_neighbour_of_his_group(t):
    others = [t.unit(at, "venetian", f"{at} E") for at in ("2010", "2012", "2013")]
    battle = boarding(t, *others, dice=[3, 4, 2, 5, 2])
    battle.apply(BoardShip("O", "G"))
    assert [order.unit for order in battle.decision.orders] == ["2010", "2012"]
    state = t.give(battle, Rescue("G leader 1", "2012"))
    assert (len(state["2012"].leaders), t.log(battle, "Venice").leaders_lost) == (1, 0)


@pytest.mark.parametrize(
    ("dice", "aboard", "lost"), [([4], 1, 0), ([5, 2], 1, 0), ([5, 4], 0, 0), ([6, 5], 0, 1)]
)
def test_las_37_leaders_are_tested_even_when_a_rake_has_no_effect(t, dice, aboard, lost):
    units = [t.unit("V", "venetian", "2010 E"), t.unit("O", "ottoman", "2011 W", 1)]
    battle = t.play(units, fight("Venice"), dice=[6, 1, 1, *dice])
    state = t.give(battle, Rake(("V",), "O"))
    assert (len(state["O"].leaders), t.log(battle, "Egypt").leaders_lost) == (aboard, lost)


@pytest.mark.parametrize(
    ("orders", "dice", "movers"),
    [
        ([Disengage("V"), Disengage("O")], [], ["V", "O"]),
        ([Disengage("V"), Pass()], [3], ["V"]),
        ([Disengage("V"), Pass()], [4], []),
        ([Pass(), Disengage("O")], [4], ["O"]),
        ([Pass(), Pass()], [], []),
    ],
)
def test_las_35_disengaging(t, orders, dice, movers):
    pair = locked(t.unit("V", "venetian", "2011 E", sail=True), t.unit("O", "ottoman", "2011 W"))
    battle = t.play(pair, disengage("V"), dice=dice)
    t.give(battle, *orders)
    for name in movers:
        with pytest.raises(IllegalOrder, match="LAS-35"):
            battle.apply(Move(name, ("port",)))
        assert not t.give(battle, Move(name, ("ahead",)))[name].sail
    assert battle.decision.kind == "pause"
    assert (battle.state["V"].engagement is None) == bool(movers)
    battle.state.audit()


def test_las_31_a_grapple_is_worth_more_when_the_pair_would_stay_locked(t):
    battle = ramming(t, "ottoman", "venetian", [5, 1])
    locked, free = battle.decision.orders[0], Grapple("R", "T")
    assert locked.preview(battle.state).gain > free.preview(battle.state).gain > 0


@pytest.mark.parametrize(("edge", "added"), [(2, (1, 3)), (-1, (2, -4)), (0, (0, 0)), (1, (0, 9))])
def test_las_25_a_rake_has_the_odds_of_its_margin_however_that_is_made_up(edge, added):
    table = RakeTable(1, (1,), (("NE", "1"),) * 3 + (("M", "2"),) * 3)
    expected = Counter()
    for attack, defence, die in product(range(1, 7), repeat=3):
        margin = edge + attack + added[0] - defence - added[1]
        expected[table.damage(margin, die) if margin >= 0 else None] += Fraction(1, 216)
    found = readings(Bombardment("rake", 1, edge, table), added)
    assert dict(zip([one.damage for one in found.values], found.exact, strict=True)) == expected
