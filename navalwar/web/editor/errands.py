"""What the editor asks about a scenario's text. All of it runs in a worker."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from navalwar import plugins
from navalwar.engine.stalemates import stalemates
from navalwar.errors import NavalwarError, did_you_mean
from navalwar.reading import parse_toml
from navalwar.ruleset import cite_all
from navalwar.scenario import Scenario, chart_coast
from navalwar.scenario.geojson import middle_of, read_polygons
from navalwar.web import asked, catalogue
from navalwar.web.editor.editing import Edit, edited
from navalwar.web.editor.sketching import sketch
from navalwar.web.keeping import chosen_plugins
from navalwar.web.limits import Refused
from navalwar.web.store import Entry

_SOURCE = "The scenario"


@attrs.frozen(kw_only=True)
class Draft:
    text: str
    edits: tuple[Edit, ...] = ()


@attrs.frozen(kw_only=True)
class Window:
    """A part of a coast. With no latitude or longitude, it is at the middle of the file's."""

    width: float
    height: float
    latitude: float | None = None
    longitude: float | None = None
    water: bool = False


def scenario_of(files: Sequence[Path], text: str) -> Scenario:
    scenario = Scenario.from_dict(parse_toml(text, _SOURCE), _SOURCE)
    return plugins.load_scenario(scenario, plugins.load_plugins(files))


def bundled_text(files: Sequence[Path], name: str) -> str:
    known = plugins.discovery._scenario_files(plugins.load_plugins(files))
    if name not in known:
        raise Refused(f'No scenario "{name}". {did_you_mean(name, known)}', 404)
    return known[name].read_text(encoding="utf-8")


def revise(files: Sequence[Path], draft: Draft) -> dict[str, Any]:
    """Make some edits. Return the new text, its data, its picture and its first mistake."""
    text = edited(draft.text, draft.edits)
    data, mistake, sides = dict[str, Any](), None, []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RuntimeWarning)
        try:
            data = parse_toml(text, _SOURCE)
            teams = scenario_of(files, text).by_teams().sides
            sides = [(side.name, len(side.ships)) for side in teams]
        except NavalwarError as error:
            mistake = _plain(error)
    return {
        "text": text,
        "data": json.loads(json.dumps(data, default=str), parse_constant=str),
        "mistake": mistake,
        "warnings": [_plain(one.message) for one in caught if one.category is RuntimeWarning],
        "sides": sides,
        **sketch(data),
    }


def _plain(message: object) -> str:
    words = str(message).removeprefix(f"{_SOURCE}, ").removeprefix(f"{_SOURCE}: ")
    return words[:1].upper() + words[1:]


def fits(files: Sequence[Path], text: str) -> list[dict[str, Any]]:
    """Say what each game makes of a scenario, or why it cannot play it."""
    with warnings.catch_warnings(action="ignore"):  # revise has reported them
        scenario, games = scenario_of(files, text), plugins.rulesets(chosen_plugins(files, ()))
        return [
            {"name": name, "title": game.title, **_fit(files, scenario, name)}
            for name, game in games.items()
        ]


def _fit(files: Sequence[Path], scenario: Scenario, game: str) -> dict[str, Any]:
    try:
        battle = catalogue._battle(files, asked.NewBattle(scenario="", ruleset=game), scenario)
    except NavalwarError as error:
        return {"refusal": _plain(error), "types": [], "warnings": [], "remarks": []}
    muster, rules = battle.muster, battle.ruleset.rules
    return {
        "refusal": None,
        "types": [(fit.type, fit.becomes, fit.native) for fit in muster.fits],
        "warnings": [
            cite_all(one, rules) for one in (*muster.unhonoured, *stalemates(battle.state))
        ],
        "remarks": [cite_all(one, rules) for one in muster.remarks],
    }


def begin(files: Sequence[Path], new: asked.NewBattle) -> Entry:
    """Begin a battle whose ``scenario`` is the text of a file, and not a name."""
    return catalogue.begin(files, new, scenario_of(files, new.scenario))


def coast(files: Sequence[Path], geojson: bytes, window: Window) -> dict[str, Any]:
    text, latitude, longitude = geojson.decode(errors="replace"), window.latitude, window.longitude
    if latitude is None or longitude is None:
        middle = middle_of(read_polygons(text, "The coast"))
        latitude = middle[0] if latitude is None else latitude
        longitude = middle[1] if longitude is None else longitude
    size = window.width, window.height
    chart = chart_coast(text, (latitude, longitude), *size, water=window.water, source="The coast")
    return chart.to_dict()
