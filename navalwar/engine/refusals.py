"""Why an order is not allowed: the rule, and the figure that breaks its limit."""

from __future__ import annotations

import attrs

from navalwar.errors import IllegalOrder
from navalwar.geometry import TOLERANCE
from navalwar.values import quickly_made


@quickly_made
@attrs.frozen
class Refusal:
    """What an order gives in place of a plan, when it breaks a rule.

    >>> print(Refusal("BRG-3", "the target is in her bow arc"))
    the target is in her bow arc
    >>> print(Refusal("BRG-3", "the range", 12.00004, 12, "in"))
    the range is 12.00004 in, and 12 is the most
    """

    rule: str
    #: A clause that says what is wrong; or, with figures, the name of what was measured.
    why: str
    measured: float | None = None
    limit: float | None = None
    unit: str = ""

    def __str__(self) -> str:
        if self.measured is None or self.limit is None:
            return self.why
        digits = next(
            (n for n in range(4, 17) if f"{self.measured:.{n}g}" != f"{self.limit:.{n}g}"), 4
        )
        measured, limit = (_written(figure, digits) for figure in (self.measured, self.limit))
        unit = self.unit if self.unit in ("", "°") else f" {self.unit}"
        bound = "most" if self.measured > self.limit else "least"
        return f"{self.why} is {measured}{unit}, and {limit} is the {bound}"

    def error(self, order: object) -> IllegalOrder:
        """Return the error that refuses an order for this reason."""
        try:
            asked = f'"{order}"'
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            asked = f"This {type(order).__name__}"  # its fields make no sentence
        return IllegalOrder(f"{asked} is refused: {self}", self.rule, self.measured, self.limit)


def _written(figure: float, digits: int) -> str:
    return f"{float(f'{figure + 0.0:.{digits}g}'):.16g}"


def outside(
    rule: str,
    what: str,
    measured: float,
    *,
    least: float | None = None,
    most: float | None = None,
    unit: str = "",
) -> Refusal | None:
    """Refuse a figure that is outside its limits. One on a limit is within it.

    A plan reads well as ``outside(...) or outside(...) or Plan(...)``.

    >>> print(outside("R-2", "the pivot", 100, most=90, unit="°"))
    the pivot is 100°, and 90 is the most
    >>> print(outside("R-2", "the pivot", 90, most=90))
    None
    """
    if most is not None and measured > most + TOLERANCE:
        return Refusal(rule, what, measured, most, unit)
    if least is not None and measured < least - TOLERANCE:
        return Refusal(rule, what, measured, least, unit)
    return None
