"""The board, and the pieces that stand on it for a scenario's ships."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

import attrs

from navalwar.engine.previews import Profile, Weapon
from navalwar.errors import PluginError, did_you_mean
from navalwar.geometry import Hex, HexMap, Pose, Sea
from navalwar.values import replaced

if TYPE_CHECKING:
    from navalwar.engine.state import State

P = TypeVar("P", bound="Piece")

#: What has become of a ship or a piece: afloat, sunk, captured, burnt, wrecked or fled. One that
#: has yet to arrive is expected.
Status = Literal["afloat", "sunk", "captured", "burnt", "wrecked", "fled", "expected"]


@attrs.frozen
class Board:
    """The sea, and how a game measures it."""

    #: The sea in metres.
    sea: Sea
    #: The game's unit of distance, such as ``"in"`` or ``"hex"``, and its length.
    unit: str = "m"
    metres_per_unit: float = 1.0
    #: The hexes, if the game has them. Their grid is in metres.
    hexes: HexMap | None = None

    @cached_property
    def table(self) -> Sea:
        """The sea in the game's own unit."""
        return self.sea.scaled(1 / self.metres_per_unit)

    @property
    def map(self) -> HexMap:
        """The hexes of a game that must have them."""
        if self.hexes is None:
            raise PluginError("This board has no hexes: the muster must give Board(hexes=...).")
        return self.hexes

    def to_metres(self, pose: Pose) -> Pose:
        """Return a pose on the table as a pose at sea."""
        scale = self.metres_per_unit
        return pose if scale == 1 else pose.scaled(scale)

    def to_table(self, pose: Pose) -> Pose:
        """Return a pose at sea as a pose on the table."""
        return Pose(pose.x / self.metres_per_unit, pose.y / self.metres_per_unit, pose.heading)

    def hex_to_metres(self, at: Hex, facing: int) -> Pose:
        """Return a hex and a facing as a pose at sea."""
        return self.map.pose(at, facing)


@attrs.frozen
class Loss:
    """How one of the scenario's ships left the battle."""

    ship: str
    status: Status
    #: What comparisons count it under, or None if it is no loss, as when a convoy gets away.
    cause: str | None


@attrs.frozen(kw_only=True)
class Piece:
    """A model, base or counter. A ruleset subclasses :class:`TablePiece` or :class:`HexPiece`."""

    name: str
    side: str
    #: The scenario's ships that it stands for. By default, the one that has its name.
    ships: tuple[str, ...] = attrs.Factory(lambda self: (self.name,), takes_self=True)
    #: Both are set by :meth:`State.lose`.
    status: Status = "afloat"
    losses: tuple[Loss, ...] = ()
    #: Words that rules have put on it with ``Mark``. They are shown with its ``marks``.
    markers: tuple[str, ...] = ()

    @property
    def afloat(self) -> bool:
        """Whether it is still in the battle."""
        return self.status == "afloat"

    @property
    def condition(self) -> float:
        """Its state of repair, from 1 (whole) to 0."""
        return 1.0

    @property
    def worth(self) -> float:
        """What is left of it, in any unit: previews scale it, so that a typical piece is 1.

        By default all pieces are alike, and one that is all but lost keeps a third.
        """
        return (1 + 2 * self.condition) / 3

    @property
    def marks(self) -> tuple[str, ...]:
        """Its markers, in plain words. Pictures know ``fire``, ``grappled`` and ``aground``."""
        return ()

    @property
    def card(self) -> str:
        """One line of its figures in the game's own terms, for a player to read."""
        return ""

    def place(self, board: Board) -> Pose:
        """Return where it is, in metres."""
        raise NotImplementedError

    def footprint(self, board: Board) -> tuple[float, float]:
        """Return the length and the width of the space that it takes up, in metres."""
        raise NotImplementedError

    def replace(self, /, **fields: Any) -> Self:
        """Return a copy with other values in some fields, as ``attrs.evolve`` does but faster."""
        return evolved(self, fields)

    def rested(self) -> Self:
        """Return it ready to fight, less all that lasts only a turn or names another piece.

        Its profile is worked out from this, and kept for as long as this stays equal.
        """
        return self

    def profile(self, state: State[Any, Any]) -> Profile:
        """Describe it to captains. By default, all is derived: see :meth:`State.rate`."""
        if state._setup.rated:
            return state.rate(self)
        length = self.footprint(state.board)[0]
        return Profile(speed=3 * length, weapons=(Weapon("contact", 0.25, length),))


@attrs.frozen(kw_only=True)
class TablePiece(Piece):
    """A rectangular piece on a measured table, in the game's own unit."""

    pose: Pose
    length: float
    beam: float

    def place(self, board: Board) -> Pose:
        return board.to_metres(self.pose)

    def footprint(self, board: Board) -> tuple[float, float]:
        return self.length * board.metres_per_unit, self.beam * board.metres_per_unit


@attrs.frozen(kw_only=True)
class HexPiece(Piece):
    """A counter in a hex, facing one of its six sides."""

    hex: Hex
    facing: int

    def place(self, board: Board) -> Pose:
        return board.hex_to_metres(self.hex, self.facing)

    def footprint(self, board: Board) -> tuple[float, float]:
        side = 0.7 * board.metres_per_unit  # the square that fits a hex at any facing
        return side, side


def evolved(piece: P, fields: dict[str, Any]) -> P:
    """Return a piece with other values in some fields, or say which field it lacks."""
    try:
        return replaced(piece, fields)
    except TypeError as error:
        kind = type(piece)
        names = [field.alias for field in attrs.fields(kind) if field.init]
        if missing := next((name for name in fields if name not in names), None):
            hint = did_you_mean(missing, names)
            raise PluginError(f'A {kind.__name__} has no field "{missing}". {hint}') from error
        raise
