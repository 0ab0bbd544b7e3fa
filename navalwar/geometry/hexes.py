"""Hexes in cube coordinates. All the arithmetic is on whole numbers, so every tie is exact.

A facing is a hexside, numbered 0 to 5 clockwise. Facing 0 lies along the ``q`` axis: east on a
pointy grid, and 120 degrees on a flat one.
"""

# Annotations are not postponed here: cattrs could not then read the named tuples' fields.
from collections.abc import Container
from typing import Literal, NamedTuple

from navalwar.geometry._errors import GeometryError

_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_new = tuple.__new__  # makes a Hex in half the time that its constructor takes


def require_choice(value: object, what: str, choices: tuple[str, ...]) -> None:
    """Refuse a word that is not one of the choices."""
    if value not in choices:
        listed = " or ".join(f'"{choice}"' for choice in choices)
        raise GeometryError(f"{what} must be {listed}, not {value!r}.")


class Hex(NamedTuple):
    """A hex. Hexes add and subtract as vectors.

    >>> Hex(0, 0).neighbour(1, 3)
    Hex(q=0, r=3)
    >>> Hex(0, 0).distance(Hex(2, -3))
    3
    """

    q: int
    r: int

    @property
    def s(self) -> int:
        """The third cube coordinate. The three add up to 0."""
        return -self.q - self.r

    def __add__(self, other: "Hex") -> "Hex":  # type: ignore[override]
        return _new(Hex, (self.q + other.q, self.r + other.r))

    def __sub__(self, other: "Hex") -> "Hex":
        return _new(Hex, (self.q - other.q, self.r - other.r))

    def __mul__(self, times: int) -> "Hex":  # type: ignore[override]
        return Hex(self.q * times, self.r * times)

    def __rmul__(self, times: int) -> "Hex":  # type: ignore[override]
        return self * times

    def neighbour(self, facing: int, steps: int = 1) -> "Hex":
        """Return the hex that lies ``steps`` away along a facing, which is taken modulo 6."""
        q, r = _STEPS[facing % 6]
        return _new(Hex, (self.q + q * steps, self.r + r * steps))

    def neighbours(self) -> "tuple[Hex, ...]":
        """Return the six adjacent hexes, in order of facing."""
        q, r = self
        return tuple([_new(Hex, (q + dq, r + dr)) for dq, dr in _STEPS])

    def distance(self, other: "Hex") -> int:
        """Return the number of steps to another hex."""
        q, r = other.q - self.q, other.r - self.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def ring(self, radius: int) -> "tuple[Hex, ...]":
        """Return the hexes at exactly this distance, clockwise from facing 0."""
        if radius == 0:
            return (self,)
        return tuple(
            self.neighbour(facing, radius).neighbour(facing + 2, step)
            for facing in range(6)
            for step in range(radius)
        )

    def within(self, radius: int) -> "tuple[Hex, ...]":
        """Return the hexes in range: this one, then ring after ring out to ``radius``."""
        return tuple(hex_ for distance in range(radius + 1) for hex_ in self.ring(distance))

    def rotated(self, hexsides: int, about: "Hex | None" = None) -> "Hex":
        """Return this hex turned clockwise, 60 degrees a hexside, about another or the origin."""
        centre = about or _ORIGIN
        q, r = self - centre
        for _ in range(hexsides % 6):
            q, r = -r, q + r
        return centre + Hex(q, r)

    def mirrored(self, axis: float = 0, about: "Hex | None" = None) -> "Hex":
        """Return this hex reflected in a line through another or the origin.

        :param axis: The facing that the line runs along. A half, such as 1.5, is the line
            through the corner between two facings.
        """
        if axis * 2 % 1:
            raise GeometryError(
                f"A mirror's axis must be a facing, or halfway between two, not {axis}."
            )
        centre = about or _ORIGIN
        q, r = self - centre
        return centre + Hex(q + r, -r).rotated(int(axis * 2))

    def in_arc(self, facing: int, target: "Hex", *, width: int = 1, borders: bool = True) -> bool:
        """Say whether a target's centre lies in the arc about a facing. This hex lies in none.

        :param width: The arc's whole width in hexsides of 60 degrees. 6 is all round.
        :param borders: Whether a target exactly on either border is in the arc.
        """
        first, left, right = _legs(self, target)
        distance = left + right
        if distance == 0 or width >= 6:
            return distance > 0
        # Count hexes round the target's ring, from the one dead ahead.
        clockwise = ((first - facing) * distance + right) % (6 * distance)
        spare = width * distance - 2 * min(clockwise, 6 * distance - clockwise)
        return spare >= 0 if borders else spare > 0

    def arc(
        self, facing: int, radius: int, *, width: int = 1, borders: bool = True
    ) -> "tuple[Hex, ...]":
        """Return the hexes out to ``radius`` that are :meth:`in_arc`, nearest first."""
        return tuple(
            hex_
            for hex_ in self.within(radius)
            if self.in_arc(facing, hex_, width=width, borders=borders)
        )

    def line(
        self, other: "Hex", *, ties: Literal["both", "left", "right"] = "both"
    ) -> "tuple[Hex, ...]":
        """Return the hex nearest the straight line at each step from here to there, with both ends.

        :param ties: Which to take where two hexes are equally near, as along a hex edge. With
            both (the left one first), the line is the same from either end, turned or mirrored.
            With one, it is a chain of ``distance + 1`` neighbours.

        >>> Hex(0, 0).line(Hex(1, 1))
        (Hex(q=0, r=0), Hex(q=1, r=0), Hex(q=0, r=1), Hex(q=1, r=1))
        """
        require_choice(ties, "ties", ("both", "left", "right"))
        facing, left, right = _legs(self, other)
        distance = left + right
        found = [self]
        for step in range(1, distance + 1):
            aside, over = divmod(step * right, distance)
            tied = 2 * over == distance
            if 2 * over < distance or (tied and ties != "right"):
                found.append(_along(self, facing, step, aside))
            if 2 * over > distance or (tied and ties != "left"):
                found.append(_along(self, facing, step, aside + 1))
        return tuple(found)

    def sees(
        self, other: "Hex", blocked: "Container[Hex]", *, edge: Literal["both", "either"] = "both"
    ) -> bool:
        """Say whether there is a line of sight from centre to centre. It always holds both ways.

        Any hex between the ends blocks if the line cuts it, however little, but not if the line
        only touches its corner.

        :param edge: Where the line runs along an edge: whether it takes both of the hexes beside
            that edge to block it, or either.
        """
        require_choice(edge, "edge", ("both", "either"))
        facing, left, right = _legs(self, other)
        distance = left + right
        # A hex's centre is `over` from the line, and its farthest corner a third of this.
        reach = distance + max(left, right)
        for step in range(1, distance):
            aside, over = divmod(step * right, distance)
            on_left = _along(self, facing, step, aside) in blocked
            on_right = _along(self, facing, step, aside + 1) in blocked
            if left == right and over:
                if (on_left and on_right) if edge == "both" else (on_left or on_right):
                    return False
            elif (on_left and 3 * over < reach) or (on_right and 3 * (distance - over) < reach):
                return False
        return True


_ORIGIN = Hex(0, 0)


def _legs(start: Hex, end: Hex) -> tuple[int, int, int]:
    """Return a facing, and the steps along it and along the next clockwise, from start to end."""
    q, r = end.q - start.q, end.r - start.r
    for facing in range(6):
        if q > 0 and r >= 0:
            return facing, q, r
        q, r = q + r, -q
    return 0, 0, 0


def _along(start: Hex, facing: int, steps: int, aside: int) -> Hex:
    return start.neighbour(facing, steps - aside).neighbour(facing + 1, aside)


class HexPose(NamedTuple):
    """A hex, and a facing in it.

    >>> HexPose(Hex(0, 0), 0).turned(-1).advanced(2)
    HexPose(hex=Hex(q=2, r=-2), facing=5)
    """

    hex: Hex
    facing: int

    def advanced(self, steps: int = 1) -> "HexPose":
        """Return this pose moved straight ahead, or astern if ``steps`` is negative."""
        return HexPose(self.hex.neighbour(self.facing, steps), self.facing)

    def turned(self, hexsides: int) -> "HexPose":
        """Return this pose turned to starboard, or to port if ``hexsides`` is negative."""
        return HexPose(self.hex, (self.facing + hexsides) % 6)

    def rotated(self, hexsides: int, about: Hex | None = None) -> "HexPose":
        """Return this pose as it lies when the whole map is turned (:meth:`Hex.rotated`)."""
        return HexPose(self.hex.rotated(hexsides, about), (self.facing + hexsides) % 6)

    def mirrored(self, axis: float = 0, about: Hex | None = None) -> "HexPose":
        """Return this pose as it lies when the whole map is reflected (:meth:`Hex.mirrored`)."""
        return HexPose(self.hex.mirrored(axis, about), (int(axis * 2) - self.facing) % 6)
