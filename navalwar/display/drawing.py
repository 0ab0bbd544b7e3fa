"""The scripts that draw a battle in a browser, and the data that they read."""

from __future__ import annotations

from importlib import resources
from typing import Any

from navalwar.captains import PLANS
from navalwar.display import chart, hulls, missions, shapes
from navalwar.display.position import in_the_action, typical_length
from navalwar.engine import PieceView, Record
from navalwar.engine.events import FIGHTING
from navalwar.ruleset import cite
from navalwar.scenario import Scenario


def asset(name: str) -> str:
    """Return the text of a script, a style sheet or a template."""
    return (resources.files(__package__) / "assets" / name).read_text(encoding="utf-8")


def art() -> dict[str, Any]:
    """Return the colours, shapes and sizes that the scripts share with the still pictures."""
    return {
        "sides": [livery._asdict() for livery in shapes.SIDES],
        "lost": {status: livery._asdict() for status, livery in shapes.LOST.items()},
        "markers": hulls.MARKERS,
        "markerWords": hulls.MARKER_WORDS,
        "exit": missions.exit_line("M-12 0H12", 0),
        "rose": chart.ROSE,
        "arrow": chart.ARROW,
        "ink": shapes.INK,
        "paper": shapes.PAPER,
        "margin": shapes.MARGIN,
        "grid": chart.GRID,
        "leastPixels": hulls.LEAST_PIXELS,
        "easyPixels": hulls.EASY_PIXELS,
        "crowd": hulls.CROWD,
        "mostHulls": hulls.MOST_HULLS,
        "signReach": hulls.SIGN_REACH,
        "halfBeam": hulls.HALF_BEAM,
        "detailPixels": hulls.DETAIL_PIXELS,
        "gridPixels": chart.GRID_PIXELS,
        "labelPixels": chart.LABEL_PIXELS,
        "fighting": FIGHTING,
    }


def battle_data(record: Record) -> dict[str, Any]:
    """Return a battle as the page's script reads it. A change is dated by its frame's number."""
    scenario, board, opening = record.scenario, record.board, record.frames[0]
    sides = {side.name: number for number, side in enumerate(scenario.sides)}
    pasts: dict[str, list[tuple[int, PieceView]]] = {}
    winds, wind = [], None
    for number, frame in enumerate(record.frames):
        for piece in frame.pieces:
            pasts.setdefault(piece.name, []).append((number, piece))
        if frame.wind != wind:
            wind = frame.wind
            winds.append((number, wind.direction, wind.knots, chart.wind_words(wind)))
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(pasts)}
    flags = missions.flags(scenario)
    models = {
        kind: n for n, kind in enumerate(dict.fromkeys(s.particulars for s in scenario.ships))
    }
    return {
        "title": record.title,
        "rules": {cite(rule, record.rules): words for rule, words in record.rules.items()},
        "turns": record.turn,
        "outcome": record.outcome and str(record.outcome),
        "sides": list(sides),
        "sea": (board.sea.width, board.sea.height),
        "unit": (board.unit, board.metres_per_unit),
        "chart": chart.sea_shapes(board.sea)
        + (chart.hex_ground(board.hexes) if board.hexes else [])
        + missions.exits(scenario),
        "hexWidth": board.hexes.grid.width if board.hexes else None,
        "tiles": chart.hex_tiles(board.hexes) if board.hexes else [],
        "enlargement": hulls.enlargement(opening.pieces, scenario, board),
        "stretch": hulls.stretch(opening.pieces, board),
        "typicalLength": typical_length(scenario),
        "models": [
            (kind.length, hulls.hull_art(kind), kind.propulsion == "fixed") for kind in models
        ],
        "ships": [
            (
                *(ship.name, ship.type, ship.squadron, ship.flagship),
                *(models[ship.particulars], flags.get(ship.flag)),
            )
            for ship in scenario.ships
        ],
        "flags": list(flags),
        "objectives": [
            (number, str(aim), aim.by, missions.decided(aim, record.outcome))
            for number, side in enumerate(scenario.sides)
            for aim in side.objectives
        ],
        "intentions": [_intentions(record, side, numbers) for side in sides],
        "winds": winds,
        "views": _views(record),
        "pieces": [
            (name, sides[past[0][1].side], [piece_data(*change, scenario) for change in past])
            for name, past in pasts.items()
        ],
        "events": [
            (
                *(event.turn, event.kind, cite(event.rule, record.rules), event.text, event.dice),
                [str(modifier) for modifier in event.modifiers],
                sides.get(event.side or ""),
                numbers.get(event.piece),
                numbers.get(event.target),
            )
            for event in record.events
        ],
    }


def _intentions(record: Record, side: str, numbers: dict[str | None, int]) -> list[dict[str, Any]]:
    """Return a side's plans and orders in sequence, with each piece as her number."""
    return [{"frame": 0, "plan": None, "tasks": []}] + [
        {
            "frame": one.frame,
            "plan": plan_words(one.plan) if one.plan else None,
            "tasks": [
                {
                    "squadron": task.squadron,
                    "words": ", then ".join(task.orders),
                    "pieces": [numbers[name] for name in task.pieces if name in numbers],
                    "targets": [numbers[name] for name in task.targets if name in numbers],
                    "to": task.to,
                    "by": task.by,
                }
                for task in one.tasks
            ],
        }
        for one in record.intentions
        if one.side == side
    ]


def plan_words(name: str) -> str:
    """Return what a plan of battle does, in a few words.

    >>> plan_words("flank")
    'turn a flank'
    """
    return getattr(PLANS.get(name), "__name__", name).replace("_", " ")


def _views(record: Record) -> list[shapes.Box]:
    """Return the box that holds the action, at the start and as each turn ends."""
    pieces: dict[str, PieceView] = {}
    views: list[shapes.Box] = []

    def catch_up(turns: int) -> None:
        if len(views) < turns:
            every = list(pieces.values())
            shown = in_the_action(every, record.scenario) if views else every
            margin = 1.2 * max(piece.length for piece in shown)
            views.extend(
                [shapes.bounds(((p.x, p.y) for p in shown), margin)] * (turns - len(views))
            )

    for frame in record.frames:
        if frame.event:
            catch_up(max(1, frame.event.turn))
        pieces |= {piece.name: piece for piece in frame.pieces}
    catch_up(max(1, record.turn) + 1)
    return views


def piece_data(frame: int, piece: PieceView, scenario: Scenario) -> tuple[Any, ...]:
    """Return a piece as she stands from one frame on."""
    place = (round(n, 2) for n in (piece.x, piece.y, piece.heading, piece.length, piece.beam))
    losses = [(loss.ship, loss.status, loss.cause) for loss in piece.losses]
    state = (piece.status, round(piece.condition, 3), piece.marks, piece.card, piece.ships, losses)
    return frame, *place, *state, hulls.signs(piece) + missions.aim_signs(scenario, piece)
