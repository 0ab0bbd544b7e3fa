"""All that a seat is ever sent of a battle. The secrets of one in play are kept by this file."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import attrs

from navalwar.display import chart, drawing, replay
from navalwar.engine import Event
from navalwar.engine.views import frames
from navalwar.web import asked, scenes, squadrons
from navalwar.web.keeping import record_of
from navalwar.web.limits import Refused
from navalwar.web.table import Table
from navalwar.web.worker import failure

_MOST_EVENTS = 300  # in one answer


def scene(table: Table, sides: Sequence[str]) -> dict[str, Any]:
    seating = table.seating
    who = {"commanders": list(seating.shown.values()), "knownDice": seating.known_dice}
    return scenes.scene(table.battle) | who | {"yours": sides}


def view(table: Table, sides: Sequence[str], undone: int, known: int) -> dict[str, Any]:
    """Return how the battle stands, and what has happened since a page knew so many events."""
    battle, seating = table.battle, table.seating
    events, deciding = battle.events, None if battle.outcome else battle.decision.side
    continues = undone == seating.undone and len(events) - _MOST_EVENTS <= known <= len(events)
    first = known if continues else max(0, len(events) - _MOST_EVENTS)
    side = deciding if deciding in sides else next(iter(sides), None)
    is_asked = deciding in sides and not table.thinking
    question, fault = None, None
    try:
        question = table.chooser(sides, table.position).question if is_asked else None
    except Exception as error:  # The battle is still shown, so that an order can be taken back.
        fault = str(failure(error))
    handed = seating.handed.get(side or "")
    return {
        "position": table.position,
        "undone": seating.undone,
        "continues": continues,
        "first": first,
        "events": [_event(event) for event in events[first:]],
        "changes": _changes(table, first) if continues else [],
        "pieces": [
            drawing.piece_data(len(events) - first, piece, battle.scenario)
            for piece in battle.pieces
        ],
        "terrain": len(battle.state.board.sea.terrain),
        "turn": battle.turn,
        "wind": attrs.asdict(battle.wind) | {"words": chart.wind_words(battle.wind)},
        "objectives": [battle.state.mission.standing(aim) for aim in scenes.objectives(battle)],
        "outcome": battle.outcome
        and {"text": str(battle.outcome), "winner": battle.outcome.winner},
        "deciding": deciding,
        "thinking": table.thinking,
        "side": side,
        "handed": handed and handed.until,
        "seen": seating.seen.get(side or "", len(events)),
        "undo": table.may_undo(sides),
        "squadrons": squadrons.shown(table.bridges[side]) if side and deciding else None,
        "question": question,
        "fault": fault,
    }


def _event(event: Event) -> dict[str, Any]:
    return attrs.asdict(event, recurse=False) | {"modifiers": list(map(str, event.modifiers))}


def _changes(table: Table, first: int) -> list[tuple[str, Any]]:
    """Return each state that a piece has passed through since an event, with its frame."""
    journal, board = table.battle._journal, table.battle.muster.board
    late = list(takewhile(lambda change: change[0] >= first, reversed(journal.trail)))
    trail = [(index - first, changed) for index, changed in reversed(late)]
    return [
        (piece.name, drawing.piece_data(number, piece, table.battle.scenario))
        for number, frame in enumerate(frames(journal.events[first:], trail, board))
        for piece in frame.pieces
    ]


def earlier(table: Table, before: int) -> list[dict[str, Any]]:
    return [_event(e) for e in table.battle.events[max(0, before - _MOST_EVENTS) : max(0, before)]]


def profile(table: Table, piece: str) -> dict[str, Any]:
    """Return a piece's speed and weapons, which the bridge shows of friend and enemy alike."""
    found = table.battle.state.pieces.get(piece)
    if not (found and found.afloat):
        return {"speed": 0, "weapons": []}
    seen = table.bridges[found.side].profile(piece)
    return {"speed": seen.speed, "weapons": [attrs.asdict(weapon) for weapon in seen.weapons]}


def look(table: Table, sides: Sequence[str], choice: asked.Choice) -> dict[str, Any]:
    return table.chooser(sides, choice.position).look(choice)


def odds(table: Table, sides: Sequence[str], choice: asked.Choice) -> list[list[str] | None]:
    return table.chooser(sides, choice.position).odds(choice)


def record(table: Table) -> bytes:
    _check_over(table)
    return record_of(table.battle)


def replay_page(table: Table) -> str:
    _check_over(table)
    return replay.replay_html(table.battle)


def _check_over(table: Table) -> None:
    if not table.battle.outcome:
        raise Refused("A record holds the dice and secret orders, so it waits for the end.", 403)
