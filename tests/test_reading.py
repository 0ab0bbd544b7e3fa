import enum
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

import attrs
import pytest

from navalwar import ScenarioError
from navalwar.reading import read_toml, structure


class Grade(enum.IntEnum):
    GREEN = 1
    CRACK = 2


@attrs.frozen
class Card:
    boxes: int = attrs.field(default=1, validator=attrs.validators.ge(1))
    class_: Literal["ship-of-the-line", "frigate"] = "frigate"
    grade: Grade = Grade.GREEN
    share: Fraction = Fraction(1)
    speed: float | Literal["adrift"] | None = None
    afire: bool = False
    arc: tuple[int, int] = (0, 0)
    hits: Mapping[int, str] = attrs.Factory(dict)
    extra: Any = 0


@pytest.mark.parametrize(
    ("data", "card"),
    [
        ({"class": " Ship of the Line"}, Card(class_="ship-of-the-line")),
        ({"grade": "Crack"}, Card(grade=Grade.CRACK)),
        ({"grade": 2}, Card(grade=Grade.CRACK)),
        ({"share": "1/3"}, Card(share=Fraction(1, 3))),
        ({"share": 0.1}, Card(share=Fraction(1, 10))),
        ({"speed": 4}, Card(speed=4.0)),
        ({"speed": "adrift"}, Card(speed="adrift")),
        ({"arc": [-45, 45]}, Card(arc=(-45, 45))),
        ({"hits": {"6": "fire", "-1": "miss"}}, Card(hits={6: "fire", -1: "miss"})),
    ],
)
def test_a_value_is_read_as_its_field_is_typed(data, card):
    assert structure(data, Card, "card.toml") == card


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"afire": "no"}, 'card.toml, afire: expected true or false, not "no".'),
        ({"afire": 1}, "card.toml, afire: expected true or false, not 1."),
        ({"boxes": 2.5}, "card.toml, boxes: expected a whole number, not 2.5."),
        ({"boxes": 0}, "card.toml: 'boxes' must be >= 1"),
        ({"boxes": 10**5000}, "not a number that large"),
        ({"share": "1/0"}, 'expected a number or a fraction such as "1/3"'),
        ({"speed": "adrfit"}, 'Did you mean "adrift"?'),
        ({"speed": []}, 'expected a number or "adrift", not a list of 0.'),
        ({"arc": [0, "x"]}, "card.toml, arc.1: expected a whole number"),
        ({"hits": {"1": "a", "01": "b"}}, 'the key "01" is given twice'),
        ({"extra": {"a": [float("nan")]}}, "card.toml, extra.a.0: expected a finite number"),
        ({"\x1b[2J": 1}, r'unknown key "\x1b[2J"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_coerced(data, message):
    with pytest.raises(ScenarioError) as caught:
        structure(data, Card, "card.toml")
    assert message in str(caught.value)


def test_data_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(ScenarioError, match="nested more than 20 deep"):
        structure({"extra": loop}, Card, "card.toml")


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 5000, "a = " + "9" * 5000, 'a = "'], ids=["deep", "long", "cut off"]
)
def test_what_the_parser_cannot_take_is_a_scenario_error(tmp_path, text):
    (tmp_path / "odd.toml").write_text(text)
    with pytest.raises(ScenarioError, match=r"odd\.toml"):
        read_toml(tmp_path / "odd.toml")
