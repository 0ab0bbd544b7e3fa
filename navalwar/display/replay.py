"""Battles as one page of HTML that needs no other file."""

from __future__ import annotations

import base64
import gzip
import json
import os
from collections.abc import Iterable

from navalwar.display import drawing
from navalwar.display.svg import DisplayError, write
from navalwar.engine import Battle, Record

_SCRIPTS = (
    "timeline.js",
    "camera.js",
    "paint.js",
    "effects.js",
    "pane.js",
    "panels.js",
    "replay.js",
)


def replay_html(battle: Battle | Record) -> str:
    """Return a page that replays a battle, as far as it has gone."""
    return side_by_side_html([battle])


def side_by_side_html(battles: Iterable[Battle | Record]) -> str:
    """Return a page that replays several battles on one slider."""
    import jinja2

    records = _records(battles)
    data = {"art": drawing.art(), "battles": [drawing.battle_data(record) for record in records]}
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    strict = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    page = strict.from_string(drawing.asset("replay.html"))
    return page.render(
        title=" · ".join(dict.fromkeys(record.scenario.title for record in records)),
        records=records,
        styles=drawing.asset("replay.css"),
        script="\n".join(map(drawing.asset, _SCRIPTS)),
        data=base64.b64encode(packed).decode(),
    )


def save_replay(
    battles: Battle | Record | Iterable[Battle | Record], path: str | os.PathLike[str]
) -> None:
    """Write the replay of one battle, or of several side by side.

    If this fails, a file already there is left whole.
    """
    write(path, side_by_side_html(_records(battles)), "replay")


def _records(battles: object) -> list[Record]:
    several = isinstance(battles, Iterable) and not isinstance(battles, str)
    records = []
    for battle in battles if several and isinstance(battles, Iterable) else [battles]:
        if not isinstance(battle, Battle | Record):
            raise DisplayError(
                f"Cannot replay {battle!r:.60}: give a Battle or a Record. "
                "For a saved battle, that is Record.load(path)."
            )
        records.append(battle.record() if isinstance(battle, Battle) else battle)
    if not records:
        raise DisplayError("There is no battle to replay: the list is empty.")
    return records
