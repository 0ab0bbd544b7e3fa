"""Files that a release stored must open, whole, in every later one. Never write them again."""

import json
from pathlib import Path

import pytest

import navalwar
from navalwar.captains import play_on
from navalwar.display import replay_html
from navalwar.engine import Record

STORED = Path(__file__).with_name("1")
FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]


@pytest.fixture(params=FIVE)
def ruleset(request):
    return request.param


def test_a_stored_scenario_opens_whole_and_musters(ruleset):
    scenario = navalwar.load_scenario(STORED / f"{ruleset}.toml")
    assert [(side.name, len(side.ships)) for side in scenario.sides] == [
        ("Venice", 3),
        ("Corsairs", 4),
    ]
    assert scenario.ship("Sant'Agata").particulars.soldiers == 140
    assert scenario.ship("Şahin").rules[ruleset]
    assert [(turn, wind.knots) for turn, wind in scenario.wind_script] == [(2, 12)]
    assert (scenario.current.direction, scenario.turn_limit) == (90, 20)
    assert scenario.history.losses == {"Corsairs": {"boarding": 2}}
    assert len(navalwar.Battle(scenario, ruleset).ships) == 7


def test_a_stored_record_opens_whole_and_replays(ruleset):
    path = STORED / f"{ruleset}.json"
    frames = json.loads(path.read_text(encoding="utf-8"))["frames"]
    record, pieces = Record.load(path), {}
    for changed in (piece for frame in frames for piece in frame.get("pieces", ())):
        pieces.setdefault(changed["name"], {}).update(changed)
    told = [(f["text"], f["rule"], tuple(f.get("dice", ()))) for f in frames[1:]]
    assert [(event.text, event.rule, event.dice) for event in record.events] == told
    places = [(piece["x"], piece["y"], piece["condition"]) for piece in pieces.values()]
    assert [(piece.x, piece.y, piece.condition) for piece in record.pieces] == places
    assert record.scenario == navalwar.load_scenario(path.with_suffix(".toml"))
    assert "Off the Curzolari" in replay_html(record)


def test_a_stored_record_plays_on_to_an_end(ruleset):
    path = STORED / f"{ruleset}.json"
    battle, stored = navalwar.Battle.load(path), Record.load(path)
    assert (battle.ships, battle.outcome) == (stored.ships, None)
    assert play_on(battle).outcome
    assert tuple(battle.events[: len(stored.events)]) == stored.events
