"""Orders, and the decisions that ask for them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from navalwar.engine.menus import Menu
from navalwar.engine.plans import Plan
from navalwar.engine.previews import Preview
from navalwar.engine.refusals import Refusal
from navalwar.engine.weighing import weigh

if TYPE_CHECKING:
    from navalwar.engine.state import State


@attrs.frozen
class Order:
    """The base of every order: a frozen value that names pieces and holds none.

    A subclass gives ``__str__``, in a player's words, and :meth:`plan`. For a rule that no plan
    can state, it gives :meth:`preview`, and the game carries it out in a hook or a step.
    """

    # Whether the class has its own of each.
    _plans: ClassVar[bool] = False
    _previews: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls._plans = inspect.isfunction(cls.plan) and cls.plan is not Order.plan
        cls._previews = cls.preview is not Order.preview

    def plan(self, state: State[Any, Any]) -> Plan | Refusal:
        """Say what this order would do, or why it may not. It must not roll or change anything."""
        raise NotImplementedError

    def preview(self, state: State[Any, Any]) -> Preview:
        """Say in neutral terms what this order would do. By default, that is derived."""
        return weigh(state, self, derived=True).preview()


@attrs.frozen
class Pass(Order):
    """Do nothing, or nothing more."""

    #: What passing means here, such as ``"hold fire"``.
    meaning: str = attrs.field(default="pass", eq=False)

    def __str__(self) -> str:
        return self.meaning


@attrs.frozen
class Pick(Order):
    """Choose the piece, or the group, that gets the next order."""

    pieces: tuple[str, ...]

    def __str__(self) -> str:
        return f"give orders to {', '.join(self.pieces)}"

    def preview(self, state: State[Any, Any]) -> Preview:
        return Preview(picks=self.pieces)


def _menu(orders: Iterable[Order]) -> Sequence[Order]:
    return orders if type(orders) is Menu else tuple(orders)


@attrs.frozen
class Decision:
    """A choice that one side must make. A step yields it, and is sent the order given.

    A decision that has one order and is not ``open`` resolves itself.
    """

    side: str
    #: A word for what is being decided, such as ``"move"``.
    kind: str
    #: The menu: legal orders, at least one, and always in the same sequence.
    orders: Sequence[Order] = attrs.field(converter=_menu, repr=lambda menu: f"<{len(menu)}>")
    #: The id of the rule that gives the choice.
    rule: str = attrs.field(default="CORE-1", kw_only=True)
    #: The names of the pieces that it is about.
    pieces: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    #: True if the menu is only a sample of the legal orders, so that the rest are judged: by their
    #: plans, which must be those of the pieces that it is about, and by ``check``.
    open: bool = attrs.field(default=False, kw_only=True)
    #: Raises ``IllegalOrder`` to say what is wrong with an order from off the menu. It is given
    #: only orders of a type that is in ``accepts``, or on the menu and no house rule's.
    check: Callable[[Any], object] | None = attrs.field(
        default=None, kw_only=True, eq=False, repr=False
    )
    accepts: tuple[type[Order], ...] = attrs.field(default=(), kw_only=True, repr=False)

    def __str__(self) -> str:
        about = f" for {', '.join(self.pieces)}" if self.pieces else ""
        return f"{self.side} to decide: {self.kind}{about}"
