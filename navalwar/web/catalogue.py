"""What can be played, and how a battle of it is begun. All of it runs in a worker."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from navalwar import plugins
from navalwar.captains import CAPTAINS
from navalwar.engine import Battle
from navalwar.engine.conforming import conform
from navalwar.engine.journal import Memory
from navalwar.errors import did_you_mean
from navalwar.scenario import Scenario
from navalwar.web import asked, scenes, views
from navalwar.web.keeping import battle_from, chosen_plugins
from navalwar.web.limits import MOST_SHIPS, Refused
from navalwar.web.seating import PERSON, Seating
from navalwar.web.store import Entry
from navalwar.web.table import Table


def listing(files: Sequence[Path]) -> dict[str, Any]:
    """Return the games, house rules, scenarios and captains that the lobby offers."""
    given = plugins.load_plugins(files)
    games = plugins.rulesets(given).values()
    house = [plugins.declared(one) for one in given if plugins.describe(one) is None]
    homes = {
        path.stem: game.name
        for game in games
        for path in (game.scenarios.glob("*.toml") if game.scenarios else ())
    }
    return {
        "games": [
            {key: getattr(game, key) for key in ("name", "title", "period", "credit", "geometry")}
            | {"options": [attrs.asdict(option) for option in game.options]}
            for game in games
        ],
        "houseRules": [
            {"name": one.name, "title": one.title, "options": list(map(attrs.asdict, one.options))}
            for one in house
        ],
        "scenarios": [
            {
                "name": name,
                "title": scenario.title,
                "description": scenario.description,
                "game": homes.get(name),
                "sides": [(side.name, len(side.ships)) for side in scenario.by_teams().sides],
            }
            for name, scenario in plugins.scenarios(given).items()
        ],
        "captains": list(CAPTAINS),
    }


def _check_size(scenario: Scenario) -> None:
    if len(scenario.ships) > MOST_SHIPS:
        raise Refused(f"A battle here has at most {MOST_SHIPS:,} ships.", 413)


def _battle(files: Sequence[Path], new: asked.NewBattle, scenario: Scenario | None) -> Battle:
    given = chosen_plugins(files, new.house_rules)
    if scenario is None:  # It is looked up here, since Battle would take a path as well as a name.
        known = plugins.discovery._scenario_files(given)
        if new.scenario not in known:
            raise Refused(f'No scenario "{new.scenario}". {did_you_mean(new.scenario, known)}', 404)
        scenario = plugins.load_scenario(known[new.scenario], given)
    _check_size(scenario)
    if "tables" in new.options:
        raise Refused('The option "tables" names a file, and the server reads none.')
    seed = secrets.randbits(62) if new.seed is None else new.seed
    return Battle(scenario, new.ruleset, seed, plugins=given, options=new.options)


def preview(
    files: Sequence[Path], new: asked.NewBattle, scenario: Scenario | None = None
) -> dict[str, Any]:
    """Return the scene that a battle would open with. A scenario given replaces the one named."""
    return scenes.scene(_battle(files, attrs.evolve(new, seed=0), scenario))


def begin(files: Sequence[Path], new: asked.NewBattle, scenario: Scenario | None = None) -> Entry:
    """Return a new battle, to be kept. A scenario given replaces the one named."""
    return _seated(_battle(files, new, scenario), new, known_dice=new.seed is not None)


def take_up(files: Sequence[Path], record: bytes, who: asked.Commanders) -> Entry:
    return _seated(_uploaded(files, record), who, known_dice=True)


def describe(files: Sequence[Path], record: bytes) -> dict[str, Any]:
    battle = _uploaded(files, record)
    return {
        "title": battle.scenario.title,
        "game": battle.ruleset.title,
        "stands": str(battle.outcome or f"It stands at turn {battle.turn}."),
        "over": battle.outcome is not None,
        "sides": [(side.name, len(side.ships)) for side in battle.scenario.sides],
    }


def _uploaded(files: Sequence[Path], record: bytes) -> Battle:
    battle = battle_from(record, files)
    _check_size(battle.scenario)
    try:
        _try_out(battle)
    except Exception as error:
        raise Refused(f"The battle in this record cannot be played on: {error}.", 422) from error
    return battle


def _try_out(battle: Battle) -> None:
    """Raise what a forged record would make the rules raise once it was on the table."""
    saved = battle._saved()
    conform([saved.muster, saved.start, saved.checkpoint, saved.end, *saved.journal.given])
    conform([*saved.journal.tape, vars(saved.dice)["position"]], list[int])
    conform(saved.memory, Memory)
    sides = [side.name for side in battle.scenario.sides]
    table = Table(battle.copy(), Seating(dict.fromkeys(sides, PERSON)))
    if not battle.outcome:
        table.chooser(sides, table.position).question  # noqa: B018
    shown = [views.scene(table, sides), *(views.view(table, [side], 0, 0) for side in sides)]
    json.dumps(shown, ensure_ascii=False, allow_nan=False).encode()


def _seated(battle: Battle, who: asked.Commanders, *, known_dice: bool) -> Entry:
    sides, known = [side.name for side in battle.scenario.sides], [PERSON, *CAPTAINS]
    if len(who.commanders) > len(sides):
        raise Refused(f"There are {len(sides)} sides to command, not {len(who.commanders)}.")
    for name in who.commanders:
        if name not in known:
            raise Refused(f'No captain "{name}". {did_you_mean(name, known)}')
    commanders = dict.fromkeys(sides, "doctrine") | dict(zip(sides, who.commanders, strict=False))
    return Table(battle, Seating(commanders, known_dice)).entry(whole=True)
