import pytest

from navalwar.engine import Board
from navalwar.errors import IllegalOrder
from navalwar.geometry import Pose, Sea
from navalwar.testing import stage
from navalwar_lissa_1866.fleet import Battery, Warship


def _maker(side):
    def make(name, x, y, heading, boxes=20, dice=0, fired=False, **fields):
        turn = 0 if fired else None
        sides = [Battery(mount, dice, fired_turn=turn) for mount in ("port", "starboard")]
        fields.setdefault("batteries", tuple(sides) if dice else ())
        return Warship(name=name, side=side, pose=Pose(x, y, heading), boxes=boxes, **fields)

    return make


@pytest.fixture
def austrian():
    return _maker("Austria")


@pytest.fixture
def italian():
    return _maker("Italy")


@pytest.fixture
def table():
    """Stage ships on a table 100 inches square, and run some steps."""

    def lay(ships, *steps, terrain=(), **more):
        return stage("lissa-1866", ships, *steps, board=Board(Sea(100, 100, terrain)), **more)

    return lay


@pytest.fixture
def refused():
    """Return the rule that refuses an order, or None if it is legal. The battle is unchanged."""

    def rule(battle, order):
        trial = battle.copy(seed=0)
        try:
            trial.apply(order)
        except IllegalOrder as error:
            assert dict(trial.state.pieces) == dict(battle.state.pieces)
            return error.rule
        return None

    return rule


@pytest.fixture
def at():
    """Return a ship's (x, y, heading), to be compared to 0.02."""

    def place(battle, name):
        pose = battle.state[name].pose
        return pytest.approx((pose.x, pose.y, pose.heading), abs=0.02)

    return place
