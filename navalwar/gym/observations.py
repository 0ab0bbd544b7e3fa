"""What a side sees, as numbers that mean the same under every ruleset."""

from __future__ import annotations

import zlib
from collections.abc import Sequence

from navalwar.captains import Bridge
from navalwar.engine import Order, Pass, PieceView
from navalwar.engine.events import FIGHTING
from navalwar.geometry import Pose, direction
from navalwar.gym.layout import columns, wind_columns

_CODE_BITS = 8
_CODE = " ".join(f"code_{bit}" for bit in range(_CODE_BITS))
_PLACE = "x y east north"

#: The columns of each part of an observation of :func:`env`, in order. ``east`` and ``north`` are
#: the way that a bow points, and a lost piece has only her first two columns. ``ships`` is the part
#: of hers that are left. An order has its preview, the share of all pieces that it moves or picks,
#: their mean end and travel, and its target. The ``code`` bits stand for the decision's kind or the
#: order's class.
FEATURES = columns(
    battle=f"turn to_move wind_east wind_north wind_knots {_CODE}",
    pieces=f"present own afloat deciding {_PLACE} condition ships marked "
    "speed turning worth shot_power shot_reach contact_power held",
    orders=f"present passes gain risk cost {' '.join(FIGHTING)} pieces moves {_PLACE} "
    f"distance targets target_x target_y target_condition {_CODE}",
)


def observed(bridge: Bridge, menu: Sequence[Order]) -> dict[str, object]:
    """Return each part of what a captain sees. ``menu`` is empty unless he is to decide."""
    sight, turn = _Sight(bridge), bridge.turn / bridge.turn_limit
    kind, deciding = (bridge.decision.kind, bridge.decision.pieces) if menu else ("", ())
    own_first = sorted(sight.pieces.values(), key=lambda piece: piece.side != bridge.side)
    return {
        "battle": (turn, bool(menu), *wind_columns(bridge.wind), *_code(kind)),
        "pieces": [sight.piece(piece, piece.name in deciding) for piece in own_first],
        "orders": [sight.order(order) for order in menu],
    }


class _Sight:
    """Lengths are shares of the sea's longer side, so that a circle stays a circle."""

    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.pieces = {piece.name: piece for piece in bridge.pieces}
        self.span = max(bridge.board.sea.width, bridge.board.sea.height)

    def place(self, pose: Pose) -> tuple[float, ...]:
        return pose.x / self.span, pose.y / self.span, *direction(pose.heading)

    def piece(self, piece: PieceView, deciding: bool) -> tuple[float, ...]:
        own = piece.side == self.bridge.side
        if piece.status != "afloat":
            return 1, own, *[0] * (len(FEATURES["pieces"]) - 2)
        profile = self.bridge.profile(piece.name)
        shots = [weapon for weapon in profile.weapons if weapon.kind == "shot"]
        contacts = [weapon for weapon in profile.weapons if weapon.kind == "contact"]
        return (
            *(1, own, 1, deciding, *self.place(piece.pose)),
            *(piece.condition, 1 - len(piece.losses) / max(len(piece.ships), 1), bool(piece.marks)),
            *(profile.speed / self.span, profile.turning / 180, profile.worth),
            max((weapon.power for weapon in shots), default=0),
            max((weapon.reach for weapon in shots), default=0) / self.span,
            max((weapon.power for weapon in contacts), default=0),
            profile.held,
        )

    def order(self, order: Order) -> tuple[float, ...]:
        preview = self.bridge.preview(order)
        places = preview.places or [(name, self.pieces[name].pose) for name in preview.picks]
        rows = [
            (*self.place(pose), pose.distance_to(self.pieces[name].pose) / self.span)
            for name, pose in places
        ]
        mean = [sum(column) / len(rows) for column in zip(*rows, strict=True)] or [0] * 5
        target = self.pieces[preview.target] if preview.target else None
        aim = (1, *self.place(target.pose)[:2], target.condition) if target else (0, 0, 0, 0)
        return (
            *(1, isinstance(order, Pass), preview.gain, preview.risk, preview.cost),
            *(preview.attack == kind for kind in FIGHTING),
            *(len(places) / len(self.pieces), bool(preview.places), *mean, *aim),
            *_code(type(order).__name__),
        )


def _code(word: str) -> list[int]:
    """Return bits that stand for a ruleset's own word, the same in every process."""
    checksum = zlib.crc32(word.encode())
    return [checksum >> bit & 1 for bit in range(_CODE_BITS)]
