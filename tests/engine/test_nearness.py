import math
import random

import attrs
import pytest

from navalwar.engine import Board, TablePiece
from navalwar.engine.nearness import Nearness
from navalwar.geometry import Pose, Sea


@pytest.mark.parametrize("count", [10, 200], ids=["measured", "indexed"])
def test_near_agrees_with_measuring_as_pieces_move_sink_and_return(count):
    chance = random.Random(count)

    def anywhere():
        return Pose(chance.randrange(100), chance.randrange(100))

    pieces = [
        TablePiece(name=f"ship {n}", side="Red", pose=anywhere(), length=2, beam=1)
        for n in range(count)
    ]
    nearness = Nearness(Board(Sea(100, 100)), pieces)
    changes = [{"status": "sunk"}, {"status": "afloat"}, {"beam": 2}]
    for _ in range(300):
        n = chance.randrange(count)
        pieces[n] = attrs.evolve(pieces[n], **chance.choice([*changes, {"pose": anywhere()}]))
        nearness.update(pieces[n])
        at, radius = anywhere(), chance.choice([-1, 0, 5, 13, 25, 65, math.inf])
        within = [p for p in pieces if p.afloat and math.dist(p.pose.point, at.point) <= radius]
        assert nearness.near(at.x, at.y, radius) == within
