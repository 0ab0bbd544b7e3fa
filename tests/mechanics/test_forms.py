from typing import Any, Literal

import attrs
import pytest

from navalwar import IllegalOrder
from navalwar.engine import Order
from navalwar.geometry import Pose
from navalwar.mechanics.forms import check_form


@attrs.frozen
class Tack(Order):
    ships: tuple[str, ...] = ()
    legs: tuple[tuple[float, float], ...] = ()
    side: Literal["port", "starboard"] = "port"
    to: Pose | None = None
    remark: Any = None
    signals: frozenset[str] = frozenset()


@pytest.mark.parametrize(
    "order", [Tack(), Tack(("A", "B"), ((1, 2.5), (0, -3)), "starboard", Pose(1, 2, 90))]
)
def test_an_order_that_matches_its_annotations_passes(order):
    assert check_form(order, "R-1") is None


@pytest.mark.parametrize(
    ("order", "wanted"),
    [
        (Tack(ships="A"), "a tuple, each item text, for ships"),
        (Tack(ships=("A", 2)), "for ships"),
        (Tack(legs=(1, 2)), "each item (a number, a number), for legs"),
        (Tack(legs=((1, 2, 3),)), "for legs"),
        (Tack(legs=((1, "2"),)), "for legs"),
        (Tack(side=1), "'port' or 'starboard' for side"),
        (Tack(to=(1, 2)), "a Pose or None for to"),
        (Tack(to=Pose("1", 2)), "for to"),
    ],
)
def test_a_wrong_field_is_named_with_what_it_takes(order, wanted):
    with pytest.raises(IllegalOrder) as refusal:
        check_form(order, "R-1")
    assert wanted in str(refusal.value)
    assert refusal.value.rule == "R-1"
