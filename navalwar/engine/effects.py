"""What a plan does, as values. Play applies them, and a preview weighs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

import attrs

from navalwar.engine.pieces import Piece, Status
from navalwar.geometry import Pose
from navalwar.values import quickly_made

if TYPE_CHECKING:
    from navalwar.engine.orders import Order
    from navalwar.engine.plans import Plan
    from navalwar.engine.state import State

P = ParamSpec("P")


@attrs.define(init=False)
class Change:
    """Give a piece new values for some fields: ``Change(target, hits=3)``."""

    name: str
    fields: dict[str, Any]

    def __init__(self, piece: Piece | str, /, **fields: Any) -> None:
        self.name = piece if isinstance(piece, str) else piece.name
        self.fields = fields


@quickly_made
@attrs.frozen
class Lose:
    """Take a piece out of the battle, as :meth:`State.lose` does."""

    piece: Piece
    status: Status
    cause: str | None
    rule: str
    text: str
    by: Piece | None = None
    ships: int | None = None


@attrs.frozen
class Mark:
    """Put a marker on a piece, or take it off, and log it. Pictures and replays show it."""

    piece: Piece
    marker: str
    rule: str
    on: bool = True


@attrs.frozen
class Keep:
    """Remember a frozen value, as :meth:`State.keep` does."""

    note: object
    secret_of: str | None = None


@quickly_made
@attrs.frozen
class Log:
    """Write an event, as :meth:`State.log` does."""

    kind: str
    rule: str
    text: str
    piece: Piece | None = None
    target: Piece | None = None


@attrs.define(init=False)
class Do:
    """Call ``function(state, *args)`` in play. A preview does not see what it does."""

    function: Callable[..., object]
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    def __init__(
        self, function: Callable[Concatenate[Any, P], object], *args: P.args, **keywords: P.kwargs
    ) -> None:
        self.function, self.args, self.keywords = function, args, keywords


@attrs.frozen
class Later:
    """For previews alone: a plan or an order, of either side, that later steps should carry out.

    It is weighed from the position that the effects before it leave. A negative ``chance`` takes
    away one that would otherwise have come.
    """

    what: Plan | Order
    chance: float = 1.0


@attrs.frozen
class SetsUp:
    """For previews alone: a piece may attack later in this turn, from where this plan leaves her.

    The best target of each of her attacks is counted.
    """

    piece: Piece
    chance: float = 1.0
    #: Lists the attacks worth weighing, if ``navalwar_attacks`` would list others or far more.
    orders: Callable[[State[Any, Any], Any], Iterable[Order]] | None = None


@quickly_made
@attrs.frozen(kw_only=True)
class Estimate:
    """For previews alone: a judgment of what no effect states. Its fields are a Preview's."""

    gain: float = 0.0
    risk: float = 0.0
    places: tuple[tuple[str, Pose], ...] = ()
    attack: str | None = None
    target: str | None = None
    warning: str | None = None
    #: Whose gain and risk they are. By default, those of the side whose order is previewed.
    side: str | None = attrs.field(default=None, kw_only=True)
