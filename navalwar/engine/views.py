"""Neutral views of a battle, in metres: all that pictures, records and comparisons need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import attrs

from navalwar.engine.events import Event
from navalwar.engine.pieces import Board, Loss, Piece, Status
from navalwar.geometry import Pose
from navalwar.scenario import Scenario
from navalwar.wind import Wind


@attrs.frozen
class ShipView:
    """One of the scenario's ships. x runs east, y north, and headings clockwise from north."""

    name: str
    side: str
    type: str
    x: float
    y: float
    heading: float
    status: Status
    #: From 1 (whole) to 0. A lost ship has 0, unless it fled.
    condition: float
    #: What it was lost to, if it was.
    cause: str | None
    #: The name of the piece that stands for it.
    piece: str
    #: The name of her own side. ``side`` is her team.
    flag: str = attrs.field(
        default=attrs.Factory(lambda self: self.side, takes_self=True), repr=False
    )


@attrs.frozen
class PieceView:
    """One model, base or counter, whatever the game."""

    name: str
    side: str
    ships: tuple[str, ...]
    x: float
    y: float
    heading: float
    #: The space that it takes up, which for a base or counter is more than a hull.
    length: float
    beam: float
    status: Status
    condition: float
    marks: tuple[str, ...]
    card: str
    losses: tuple[Loss, ...]
    #: Those of its marks that were put on with ``Mark``.
    markers: tuple[str, ...] = ()

    @property
    def pose(self) -> Pose:
        """Its position and heading together."""
        return Pose(self.x, self.y, self.heading)

    def ship_views(self, scenario: Scenario) -> Iterator[ShipView]:
        """Yield the ships that it stands for, spread abreast across it from port to starboard."""
        lost = {loss.ship: loss for loss in self.losses}
        abeam = Pose(self.x, self.y, (self.heading + 90) % 360)
        for place, name in enumerate(self.ships):
            at = abeam.advance(self.beam * ((place + 0.5) / len(self.ships) - 0.5))
            status, cause = (
                (lost[name].status, lost[name].cause) if name in lost else (self.status, None)
            )
            condition = self.condition if status in ("afloat", "fled", "expected") else 0.0
            ship, where = scenario.ship(name), (at.x, at.y, self.heading)
            fate = status, condition, cause
            yield ShipView(name, self.side, ship.type, *where, *fate, self.name, ship.flag)


@attrs.frozen
class Frame:
    """One event, and what had changed by then. The first frame has no event and every piece."""

    event: Event | None
    pieces: tuple[PieceView, ...]
    wind: Wind


#: A piece or the wind as it became, after the index of the next event (-1 at the start).
TrailEntry = tuple[int, Piece | PieceView | Wind]


def view_of(piece: Piece, board: Board) -> PieceView:
    """Return the neutral view of a ruleset's piece."""
    pose = piece.place(board)
    length, beam = piece.footprint(board)
    return PieceView(
        piece.name,
        piece.side,
        piece.ships,
        pose.x,
        pose.y,
        pose.heading % 360,
        length,
        beam,
        piece.status,
        min(1.0, max(0.0, piece.condition)),
        (*piece.marks, *piece.markers) if piece.markers and piece.afloat else piece.marks,
        piece.card,
        piece.losses,
        piece.markers if piece.afloat else (),
    )


def ship_views(pieces: Iterable[PieceView], scenario: Scenario) -> tuple[ShipView, ...]:
    """Return a view of each ship, in the scenario's order."""
    views = {view.name: view for piece in pieces for view in piece.ship_views(scenario)}
    return tuple(views[ship.name] for ship in scenario.ships)


def frames(events: Sequence[Event], trail: Iterable[TrailEntry], board: Board) -> Iterator[Frame]:
    """Yield the opening frame, then one for each event, less changes that do not show."""
    changes: dict[int, list[Piece | PieceView | Wind]] = {}
    for index, changed in trail:
        changes.setdefault(min(index, len(events) - 1), []).append(changed)
    shown: dict[str, PieceView] = {}
    wind = Wind(0, 0)
    for index, event in enumerate([None, *events], -1):
        latest: dict[str, Piece | PieceView] = {}
        for changed in changes.get(index, ()):
            if isinstance(changed, Wind):
                wind = changed
            else:
                latest[changed.name] = changed
        views = (view_of(p, board) if isinstance(p, Piece) else p for p in latest.values())
        fresh = tuple(view for view in views if shown.get(view.name) != view)
        shown.update((view.name, view) for view in fresh)
        yield Frame(event, fresh, wind)
