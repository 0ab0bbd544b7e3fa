"""What a picture shows on request: tracks, arcs, ranges and legal moves."""

from __future__ import annotations

import attrs

from navalwar.display import shapes
from navalwar.display.position import Position, Which
from navalwar.display.shapes import SIDES, Point, Shape
from navalwar.display.svg import DisplayError, Sheet, add, moved, paint
from navalwar.engine import Battle, PieceView, Weapon
from navalwar.geometry import Pose

_DART = "M0-6L3.2 4 0 2-3.2 4Z"


@attrs.frozen
class Overlays:
    position: Position
    tracks: list[tuple[PieceView, list[Point]]]
    arcs: list[tuple[PieceView, Weapon]]
    ranges: list[tuple[PieceView, float]]
    moves: list[tuple[PieceView, list[Pose]]]

    @classmethod
    def of(
        cls, position: Position, tracks: Which, arcs: Which, ranges: Which, moves: Which
    ) -> Overlays:
        def weapons(which: Which, option: str) -> list[tuple[PieceView, Weapon]]:
            if which is False:
                return []
            state = _live(position, option).state
            pieces = (p for p in position.chosen(which, option) if p.status == "afloat")
            return [(p, weapon) for p in pieces for weapon in state[p.name].profile(state).weapons]

        tracked = position.pieces if tracks is True else position.chosen(tracks, "tracks")
        rings = ((p, gun.reach) for p, gun in weapons(ranges, "ranges") if gun.kind == "shot")
        return cls(
            position,
            [(p, [(view.x, view.y) for view in position.pasts[p.name]]) for p in tracked],
            weapons(arcs, "arcs"),
            list(dict.fromkeys(rings)),
            [] if moves is False else _moves(position, moves),
        )

    def extent(self, pieces: list[PieceView]) -> list[Point]:
        """Return points that a view of these pieces must hold, to show all but their tracks."""
        names = {piece.name for piece in pieces}
        points = [at.point for p, ends in self.moves if p.name in names for at in ends]
        for piece, reach in [*self.ranges, *((p, weapon.reach) for p, weapon in self.arcs)]:
            if piece.name in names:
                points += [(piece.x - reach, piece.y - reach), (piece.x + reach, piece.y + reach)]
        return points

    def draw(self, sheet: Sheet) -> None:
        side = self.position.side
        for piece, points in self.tracks:
            if len(set(points)) > 1:
                colour, dash = SIDES[side(piece)].line, (4, 3) if side(piece) else ()
                sheet.draw(Shape(shapes.path(points), None, colour, 1, 0.4, dash))
                sheet.draw(Shape(shapes.circle(*points[0], 1.8 / sheet.scale), colour, opacity=0.5))
        for piece, weapon in self.arcs:
            livery, start = SIDES[side(piece)], weapon.bearing - weapon.spread
            fan = shapes.sector(piece.pose, start, 2 * weapon.spread, weapon.reach)
            sheet.draw(
                Shape(fan, livery.hull, opacity=0.13), Shape(fan, None, livery.line, 0.7, 0.5)
            )
        for piece, reach in self.ranges:
            ring, colour = shapes.circle(piece.x, piece.y, reach), SIDES[side(piece)].line
            sheet.draw(Shape(ring, None, colour, 0.9, 0.7, (6, 4)))
            if len(self.ranges) <= 6:
                sheet.label(f"{reach:,.0f} m", piece.x, piece.y + reach, 0, colour)

    def draw_moves(self, sheet: Sheet) -> None:
        if any(ends for _, ends in self.moves):
            paint(sheet.key("a move's end", 16), [Shape(_DART, "#fff", shapes.INK, 1.1)])
        for piece, ends in self.moves:
            livery = SIDES[self.position.side(piece)]
            for at in ends:
                dart = moved(sheet.over, *sheet.pixel(at.x, at.y), at.heading)
                dart.set("class", "move")
                add(dart, "title", f"{piece.name} may end here, heading {at.heading:.0f}")
                # Set forward, so that several headings in one place fan out.
                paint(moved(dart, 0, -7), [Shape(_DART, "#fff", livery.line, 1.1)])


def _live(position: Position, option: str) -> Battle:
    if position.battle is None:
        raise DisplayError(
            f"{option}: only a Battle, as it stands now, can say what its rules allow. "
            "A scenario, a record or an earlier turn cannot."
        )
    return position.battle


def _moves(position: Position, which: Which) -> list[tuple[PieceView, list[Pose]]]:
    """Take the moves on the menu, and for a piece that has none there, ask the rules."""
    battle = _live(position, "moves")
    if battle.outcome:
        raise DisplayError("moves: the battle is over, so no ship has a move.")
    menu = [place for order in battle.decision.orders for place in battle.preview(order).places]
    found = []
    for piece in position.chosen(which, "moves"):
        places = [at for name, at in menu if name == piece.name]
        if not places and which is not True and piece.status == "afloat":
            orders = battle.state.moves(battle.state[piece.name])
            offered = (place for order in orders for place in battle.preview(order).places)
            places = [at for name, at in offered if name == piece.name]
        found.append((piece, list(dict.fromkeys(places))))
    return found
