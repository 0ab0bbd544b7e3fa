"""What a page needs to draw a battle, in the form that the replays' drawing reads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from navalwar.display import drawing
from navalwar.engine import Battle, Record
from navalwar.engine.events import CORE_RULES
from navalwar.engine.views import frames
from navalwar.ruleset import Rule, cite
from navalwar.scenario.missions import Objective


def scene(battle: Battle) -> dict[str, Any]:
    """Return what does not change in a battle, with the fleets as they were deployed."""
    record = _opening(battle)
    return {
        "drawing": drawing.battle_data(record),
        "title": battle.scenario.title,
        "description": battle.scenario.description,
        "game": battle.ruleset.title,
        "credit": battle.ruleset.credit,
        "houseRules": [one.title or one.name for one in battle._setup.declarations],
        "options": [one for one in battle._setup.given_options.items() if one[0] != "tables"],
        "turnLimit": battle.state.turn_limit,
        "terrain": len(battle.state.board.sea.terrain),
        "rules": [
            (rule, cite(rule, record.rules), words, words.source if isinstance(words, Rule) else "")
            for rule, words in record.rules.items()
        ],
        "objectives": [_objective(aim) for aim in objectives(battle)],
        "victory": list(_ways_to_win(battle, record.rules)),
        "standIns": [f"{fit.type} as {fit.becomes}" for fit in record.fits if not fit.native],
        "unhonoured": battle.muster.unhonoured,
    }


def _opening(battle: Battle) -> Record:
    """Return a record of the deployment. The battle's own would hold its seed and its plans."""
    deployed = takewhile(lambda change: change[0] < 0, battle._journal.trail)
    return Record(
        scenario=battle.scenario,
        ruleset=battle.ruleset.name,
        title=battle.ruleset.title,
        rules={**CORE_RULES, **battle.ruleset.rules},
        seed=0,
        options={},
        plugins=(),
        board=battle.state.board,
        fits=battle.muster.fits,
        frames=tuple(frames([], deployed, battle.muster.board)),
        turn=1,
        outcome=None,
    )


def _ways_to_win(battle: Battle, rules: Mapping[str, str]) -> Iterator[str]:
    """Yield a sentence for each thing that can decide the battle, in the order they are judged."""
    if objectives(battle):
        yield "An objective wins if it is met. To fail to protect ships, or get them away, loses."
    if battle._setup.is_house_ruled("navalwar_victory"):
        yield "A house rule has a say in victory, before the game's own rules."
    for rule in (*battle.ruleset.victory, "CORE-4"):
        yield f"{cite(rule, rules)}: {rules[rule].rstrip('.')}."


def objectives(battle: Battle) -> list[Objective]:
    return [aim for side in battle.scenario.sides for aim in side.objectives]


def _objective(aim: Objective) -> dict[str, Any]:
    return {"text": str(aim), "by": aim.by, "side": aim.side}
