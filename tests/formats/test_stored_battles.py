"""Battles that the release of record format 1 saved. Never write them again.

For each game there is a finished one, one with overridden tables, and one stopped at each kind of
decision, which its name gives.
"""

import gzip
import json
from functools import reduce
from pathlib import Path

import pytest

from navalwar import Battle
from navalwar.captains import play_on
from navalwar.engine import Record

STORED = Path(__file__).with_name("1") / "battles"
NAMES = sorted(path.name.removesuffix(".json.gz") for path in STORED.iterdir())
# The first value of each came from a file that no longer exists, and the second from an option.
OVERRIDES = {
    "de-bellis-navalibus": {"shooting.range": 300, "shooting.kindles_on": 4},
    "lions-at-sea": {"distances.command": 4, "distances.rescue": 2},
    "lissa-1866": {"missiles.range_inches": 8, "gunnery.bands.0.hits_on": 2},
    "oared-galleys": {"boarding.reach_inches": 4, "boarding.grapples_on": 3},
    "renaissance": {"shooting.fast_galley_range": 500, "shooting.arc_degrees": 30},
}


def unpacked(name, folder):
    path = folder / f"{name}.json"
    path.write_bytes(gzip.decompress((STORED / f"{name}.json.gz").read_bytes()))
    return path


@pytest.mark.filterwarnings("ignore:.*has changed since")
@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole_and_plays_on(name, tmp_path):
    path = unpacked(name, tmp_path)
    document = json.loads(path.read_text(encoding="utf-8"))
    told = [(f["text"], f["rule"], tuple(f.get("dice", ()))) for f in document["frames"][1:]]
    stored, battle = Record.load(path), Battle.load(path)
    assert [(event.text, event.rule, event.dice) for event in stored.events] == told
    assert len(battle.orders) == len(document["orders"])
    assert battle.ships == stored.ships
    assert battle.outcome == stored.outcome
    assert (battle.outcome is not None) == name.endswith(".finished")
    if kind := name.partition(".at-")[2].removesuffix("-2"):
        assert battle.decision.kind == kind.replace("-", " ")

    play_on(battle, until=lambda battle: battle.turn > stored.turn).state.audit()
    assert battle.outcome or battle.turn > stored.turn
    assert tuple(battle.events[: len(told)]) == stored.events
    battle.save(path)
    assert Battle.load(path).ships == battle.ships


@pytest.mark.parametrize("ruleset", OVERRIDES)
def test_overridden_tables_stay_overridden(ruleset, tmp_path):
    tables = Battle.load(unpacked(f"{ruleset}.overridden", tmp_path)).state.tables
    for path, value in OVERRIDES[ruleset].items():
        keys = path.split(".")
        assert (
            reduce(lambda t, k: t[int(k)] if k.isdigit() else getattr(t, k), keys, tables) == value
        )
