"""A study that keeps its battles goes on after a kill, and mixes in no others."""

import json
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

import navalwar
from navalwar import NavalwarError, hookimpl
from navalwar.cli import app
from navalwar.engine import Modifier


def kept(directory):
    return sum(len(file.read_bytes().splitlines()) for file in directory.glob("*.jsonl"))


def test_a_killed_study_goes_on_to_the_figures_of_an_unbroken_one(planted, games, tmp_path):
    command = [sys.executable, "-m", "navalwar", "compare", str(games / "two-a-side.toml")]
    command += ["--plugin", str(games / "planted.py"), "--rules", "planted", "--battles", "4"]
    command += ["--option", "weight=0.9", "--explain", "--json", "--jobs", "2"]
    command += ["--keep", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as first:
        while kept(tmp_path) < 20 and first.poll() is None:
            time.sleep(0.01)
        first.kill()
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-40])  # as if the kill had come in the middle of a row
    whole = planted({"weight": 0.9}, 4, explain=True).to_dict()
    battles = whole["rulesets"][0]["explanation"]["battles"]
    assert 0 < kept(tmp_path) < battles
    assert json.loads(CliRunner().invoke(app, command[3:]).stdout) == whole
    assert kept(tmp_path) == battles + 1


def test_more_battles_add_to_those_kept(planted, tmp_path):
    planted({}, 3, keep=tmp_path)
    more = planted({}, 5, keep=tmp_path)
    assert kept(tmp_path) == 5
    assert more.to_dict() == planted({}, 5).to_dict()
    assert planted({}, 2, keep=tmp_path).to_dict() == planted({}, 2).to_dict()


def bonus(value):
    class Bonus:
        @hookimpl
        def navalwar_modifiers(self):
            return [Modifier("bonus", value)]

    return Bonus


def test_other_inputs_and_other_code_are_not_mixed_in(games, skirmish, tmp_path):
    shelf, game = tmp_path / "kept", tmp_path / "duel.py"
    game.write_text((games / "duel.py").read_text())
    game.with_suffix(".toml").write_text((games / "duel.toml").read_text())

    def fought(scenario="galley-skirmish", rules=(), **asked):
        before = kept(shelf)
        navalwar.compare(scenario, ["duel"], 1, plugins=[game, *rules], keep=shelf, **asked)
        return kept(shelf) - before

    assert (fought(), fought()) == (1, 0)
    assert fought(options={"sure": True}) == fought(options={"tables.fire.hits_on": 3}) == 1
    assert fought(captains="flank") == fought(skirmish(wind={"from": "N", "knots": 3})) == 1
    assert [fought(rules=[bonus(value)]) for value in (1, 2, 1)] == [1, 1, 0]
    game.write_text(game.read_text().replace("== 3", "== 2"))
    assert fought() == 1


def test_a_file_is_no_directory(planted, tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    with pytest.raises(NavalwarError, match="notes: cannot keep battles there: it is a file"):
        planted({}, 1, keep=file)
    assert file.read_text() == "mine"
