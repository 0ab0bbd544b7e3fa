"""The units that rulebooks measure the table in."""

from __future__ import annotations

import attrs

from navalwar.geometry._errors import require_positive


@attrs.frozen
class Unit:
    """A length on the table top, defined by how many millimetres of ruler it takes.

    >>> PACE.convert(120, to=MILLIMETRE)
    30.0
    >>> INCH.format(2.5)
    '2.5 in'
    """

    symbol: str
    millimetres: float

    def __attrs_post_init__(self) -> None:
        require_positive(f'The millimetres in one "{self.symbol}"', self.millimetres)

    def convert(self, length: float, *, to: Unit) -> float:
        """Return a length in this unit as so many of another."""
        return length * self.millimetres / to.millimetres

    def format(self, length: float) -> str:
        """Write a length with its symbol, to at most two decimal places."""
        return f"{round(length, 2) + 0.0:.12g} {self.symbol}"


#: The millimetre, as a :class:`Unit`.
MILLIMETRE = Unit("mm", 1.0)
#: The inch, of 25.4 mm.
INCH = Unit("in", 25.4)
#: The metre.
METRE = Unit("m", 1000.0)
#: The pace of the De Bellis games, at their usual scale of 100 paces to 25 mm.
PACE = Unit("p", 0.25)
