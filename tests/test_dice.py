import itertools
from collections import Counter
from fractions import Fraction

import pytest

from navalwar.dice import DiceError, ScriptedDice, SeededDice, _splitmix64, distribution


def test_the_generator_is_the_published_splitmix64():
    # The first outputs for the seeds 0 and 1234567, which other implementations test against.
    assert [_splitmix64(0, n) for n in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert _splitmix64(1234567, 0) == 6457827717110365317


def test_seeded_dice_are_fair():
    dice = SeededDice(1)
    counts = Counter(dice.roll() for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # χ², 5 df, p=0.001


def test_a_copy_rolls_on_alike_and_apart():
    dice = SeededDice(5)
    dice.total(3)
    twin = dice.copy()
    ahead = [twin.roll(100) for _ in range(20)]
    assert [dice.roll(100) for _ in range(20)] == ahead
    assert [SeededDice(6, position=3).roll(100) for _ in range(20)] != ahead


def test_a_script_that_runs_out_or_cannot_be_rolled_says_so():
    with pytest.raises(DiceError, match="has 1 dice"):
        ScriptedDice([3]).total(2)
    with pytest.raises(DiceError, match="shows 7, but it is a d6"):
        ScriptedDice([7]).roll()
    assert 4 <= ScriptedDice([3], then=1).total(2) <= 9


@pytest.mark.parametrize(
    ("rule", "by_faces"),
    [
        (lambda dice: dice.total(3), sum),
        (lambda dice: dice.hits(3, at_least=5), lambda faces: sum(face >= 5 for face in faces)),
        (lambda dice: dice.hits(3, at_most=2), lambda faces: sum(face <= 2 for face in faces)),
        (lambda dice: dice.hits(3, at_least=7), lambda faces: 0),
        (
            lambda dice: dice.total(2) if dice.roll() > 4 else 0,
            lambda faces: sum(faces[1:]) if faces[0] > 4 else 0,
        ),
    ],
)
def test_enumerated_odds_equal_a_count_of_all_throws(rule, by_faces):
    counts = Counter(map(by_faces, itertools.product(range(1, 7), repeat=3)))
    assert distribution(rule) == {value: Fraction(count, 216) for value, count in counts.items()}


def test_a_cup_gives_each_item_its_share():
    assert distribution(lambda dice: dice.draw("aab")) == {"a": Fraction(2, 3), "b": Fraction(1, 3)}
