import pickle
from fractions import Fraction

import attrs
import pytest

from navalwar.dice import ScriptedDice, SeededDice, distribution
from navalwar.wind import (
    RandomWalk,
    RolledOnce,
    Scripted,
    Shifting,
    Steady,
    Wind,
    WindError,
    WindModel,
)

NORTH = Wind("N", 10)
SIXTH = Fraction(1, 6)


def no_dice():
    return ScriptedDice([])


def opening(model):
    return distribution(lambda dice: model.start(NORTH, dice))


def next_turn(model, wind=NORTH, turn=2):
    return distribution(lambda dice: model.next(wind, turn, dice))


@pytest.mark.parametrize(
    ("model", "wind"),
    [(WindModel(), NORTH), (Steady(), NORTH), (Steady(Wind("S", 0)), Wind(180, 0))],
)
def test_a_steady_wind_holds_and_rolls_nothing(model, wind):
    assert model.start(NORTH, no_dice()) == wind
    assert model.next(NORTH, 5, no_dice()) == wind


def test_rolled_once_is_any_of_eight_points_by_default_and_then_holds():
    assert opening(RolledOnce()) == {Wind(45 * n, 10): Fraction(1, 8) for n in range(8)}
    assert RolledOnce().next(NORTH, 1, no_dice()) == NORTH


def test_dbn_7_four_quarters_and_a_calm_on_5_or_6():
    winds = {Wind(point, 10): SIXTH for point in "NESW"}
    assert opening(RolledOnce([*"NESW", None, None])) == {**winds, Wind("N", 0): 2 * SIXTH}


def test_strength_alone_can_be_rolled():
    chances = opening(RolledOnce((), knots=[5, 5, 20]))
    assert chances == {Wind("N", 5): Fraction(2, 3), Wind("N", 20): Fraction(1, 3)}


def test_shifting_backs_on_a_1_and_veers_on_a_6_by_default():
    assert Shifting().start(NORTH, no_dice()) == NORTH
    assert Shifting().next(NORTH, 2, ScriptedDice([1])) == Wind("NW", 10)
    assert next_turn(Shifting()) == {Wind("NW", 10): SIXTH, NORTH: 4 * SIXTH, Wind("NE", 10): SIXTH}


@pytest.mark.parametrize(("die", "bearing"), list(enumerate([90, 150, 210, 270, 330, 30], 1)))
def test_las_4_the_die_names_the_direction_even_on_turn_1(die, bearing):
    model = Shifting(directions=[90, 150, 210, 270, 330, 30])
    assert model.next(NORTH, 1, ScriptedDice([die])) == Wind(bearing, 10)


def test_a_table_for_two_dice_follows_their_total():
    model = Shifting(veer=[-90, -45, *[0] * 7, 45, 90], dice=2)
    ways = {270: 1, 315: 2, 0: 30, 45: 2, 90: 1}
    assert next_turn(model) == {Wind(d, 10): Fraction(n, 36) for d, n in ways.items()}


def test_a_shift_can_wait_for_every_third_turn_and_a_row_can_keep_the_wind():
    model = Shifting(directions=[None, "S"], every=3)
    assert model.next(NORTH, 4, no_dice()) == NORTH
    assert next_turn(model, turn=6) == {NORTH: Fraction(1, 2), Wind("S", 10): Fraction(1, 2)}


def test_a_random_walk_has_nine_even_steps_and_a_gust_one_turn_in_six():
    assert next_turn(RandomWalk()) == {
        Wind(direction, knots + gust, gust=gust): chance / 9
        for direction in (350, 0, 10)
        for knots in (9, 10, 11)
        for gust, chance in ((0, 5 * SIXTH), (5, SIXTH))
    }


def test_a_gust_lasts_one_turn():
    dice, wind, knots = ScriptedDice([2, 2, 6, 2, 2, 6, 2, 2, 1]), NORTH, []
    for turn in (2, 3, 4):
        wind = RandomWalk().next(wind, turn, dice)
        knots.append(wind.knots)
    assert knots == [15, 15, 10]


@pytest.mark.parametrize(
    ("before", "thirds"),
    [(5, {5: 2, 6: 1}), (10, {9: 1, 10: 2}), (2, {2: 2, 3: 1}), (20, {19: 1, 20: 2})],
)
def test_a_walk_never_moves_further_outside_its_limits(before, thirds):
    model = RandomWalk(step_degrees=0, gust_knots=0, min_knots=5, max_knots=10)
    expected = {Wind(0, knots): Fraction(n, 3) for knots, n in thirds.items()}
    assert next_turn(model, Wind(0, before)) == expected


def test_the_latest_entry_of_a_script_holds():
    east, west = Wind("E", 8), Wind("W", 5)
    model = Scripted({5: west, 3: east})
    winds = [model.next(NORTH, turn, no_dice()) for turn in range(1, 7)]
    assert winds == [NORTH, NORTH, east, east, west, west]
    assert model.start(NORTH, no_dice()) == NORTH
    assert Scripted({1: east}).start(NORTH, no_dice()) == east


@pytest.mark.parametrize(
    "model",
    [Steady(NORTH), RolledOnce(), Shifting(directions=["N"]), RandomWalk(), Scripted({2: NORTH})],
    ids=lambda model: type(model).__name__,
)
def test_a_model_is_a_plain_value(model):
    twin = pickle.loads(pickle.dumps(model))
    assert twin == model == attrs.evolve(model)
    assert hash(twin) == hash(model)
    assert twin.next(NORTH, 2, SeededDice(4)) == model.next(NORTH, 2, SeededDice(4))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Steady("NW"), "must be a Wind"),
        (lambda: RolledOnce("NW"), "must be a list"),
        (lambda: RolledOnce(knots=[-1]), "0 knots or more"),
        (lambda: Shifting(veer={1: -45, 6: 45}), "must be a list"),
        (lambda: Shifting(veer=[0], directions=["N"]), "either veer or directions"),
        (lambda: Shifting(veer=[]), "either veer or directions"),
        (lambda: Shifting(dice=2), "11 rows"),
        (lambda: Shifting(every=0), "every must be"),
        (lambda: RandomWalk(min_knots=50), "above max_knots"),
        (lambda: RandomWalk(gust_one_in=0), "gust_one_in"),
        (lambda: Scripted({"2": NORTH}), "whole number"),
        (lambda: Scripted({2: "NW"}), "turn 2 must be a Wind"),
    ],
)
def test_a_bad_model_is_refused_when_it_is_made(make, message):
    with pytest.raises(WindError, match=message):
        make()
