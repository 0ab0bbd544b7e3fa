"""The quick ways with frozen values give just what attrs would."""

import inspect
import pickle

import attrs
import pytest

from navalwar.geometry import Pose
from navalwar.values import parts_of, quickly_made, replaced


@quickly_made
@attrs.frozen
class Boat:
    name: str
    oars: int = 2
    sails: int = attrs.field(default=0, kw_only=True)


class Skiff(Boat):
    pass


@attrs.frozen
class Rounded:
    length: int = attrs.field(converter=round)


@attrs.frozen
class Measured:
    length: int
    area: int = attrs.field(init=False)

    def __attrs_post_init__(self):
        object.__setattr__(self, "area", self.length**2)


@attrs.frozen(cache_hash=True)
class Hashed:
    length: int


@pytest.mark.parametrize(
    ("value", "kind", "parts"),
    [
        (Boat("Ant"), Boat, ("Ant", 2, 0)),
        (Boat(oars=4, name="Ant", sails=1), Boat, ("Ant", 4, 1)),
        (Skiff("Ant", sails=1), Skiff, ("Ant", 2, 1)),
        (replaced(Boat("Ant"), {"oars": 6}), Boat, ("Ant", 6, 0)),
        (replaced(Skiff("Ant"), {"oars": 6}), Skiff, ("Ant", 6, 0)),
        (replaced(Rounded(1), {"length": 2.2}), Rounded, (2,)),
        (replaced(Measured(1), {"length": 3}), Measured, (3, 9)),
        (replaced(Hashed(1), {"length": 3}), Hashed, (3,)),
        (Pose(1, 2, 270).pivot(180).advance(2), Pose, (3, 2, 90)),
    ],
)
def test_a_value_is_of_its_own_class_and_frozen(value, kind, parts):
    assert type(value) is kind
    assert parts_of(value) == parts
    assert {pickle.loads(pickle.dumps(value))} == {value}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, attrs.fields(kind)[0].name, 0)


def test_wrong_fields_are_refused():
    assert list(inspect.signature(Boat).parameters) == ["name", "oars", "sails"]
    with pytest.raises(TypeError, match="masts"):
        replaced(Boat("Ant"), {"masts": 1})
    with pytest.raises(TypeError, match=r"Boat\.__init__.*name"):
        Boat()
    with pytest.raises(TypeError, match="Rounded does more"):
        quickly_made(Rounded)
