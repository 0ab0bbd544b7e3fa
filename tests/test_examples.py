"""Each example script runs in an empty folder, and prints what it should."""

import re
import runpy
from fractions import Fraction
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

import navalwar
from navalwar import gym
from navalwar.engine import Record

EXAMPLES = Path(__file__).parent.parent / "examples"
FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(name, writes=()):
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        printed, errors = capsys.readouterr()
        assert errors == ""
        assert {path.name for path in tmp_path.iterdir()} == set(writes)
        return printed

    return run


def test_every_example_is_listed_and_every_script_is_tested():
    listed = re.findall(r"\]\((.+?)\)", (EXAMPLES / "README.md").read_text(encoding="utf-8"))
    scripts = list(EXAMPLES.glob("*.py"))
    games = [project.parent for project in EXAMPLES.glob("*/pyproject.toml")]
    assert sorted(listed) == sorted(path.name for path in scripts + games)
    assert all(f"test_{script.stem}" in globals() for script in scripts)


def test_play_and_draw(run, tmp_path):
    printed = run("play_and_draw", writes=["battle.svg", "battle.html", "battle.json"])
    assert str(Record.load(tmp_path / "battle.json").outcome) in printed.splitlines()
    assert ElementTree.parse(tmp_path / "battle.svg").getroot().tag.endswith("svg")


def test_compare_five(run):
    printed = run("compare_five")
    assert re.findall(r"^(\S+) +\d+% ", printed, re.MULTILINE) == FIVE
    assert "error" not in printed.lower()


def test_house_rule(run, monkeypatch):
    monkeypatch.setattr(navalwar, "compare", partial(navalwar.compare, options={"turn_limit": 2}))
    printed = run("house_rule")
    single, double = map(float, re.findall(r"guns at (\d\.\d+)", printed))
    assert double == pytest.approx(2 * single, rel=0.05)
    assert single > 0
    assert "DoubleShot against the base game" in printed
    assert "balls=3 against the base game" in printed


def test_odds(run):
    printed = run("odds")
    assert "The odds are exact." in printed
    assert sum(map(Fraction, re.findall(r"\((\d+/\d+)\)", printed))) == 1


def test_custom_wind(run):
    winds = re.findall(r"Turn \d: (\w+), (\d+) knots", run("custom_wind"))
    assert [point for point, _ in winds] == ["N", "NE", "E", "SE"]
    assert winds[0][1] == "12"
    assert 3 <= int(winds[-1][1]) <= 9


def test_custom_captain(run):
    games = re.findall(r"^(\S+): Red's captain chose [1-9]", run("custom_captain"), re.MULTILINE)
    assert games == ["lissa-1866", "lions-at-sea"]


def test_geometry_alone(run):
    gap, touching, sight, route, tack = (
        line.partition(": ")[2] for line in run("geometry_alone").splitlines()
    )
    assert (float(gap), touching, sight) == (100 - 40 / 2 - 10 / 2, "True", "False")
    assert route == "0302 0403 0404 0304"
    assert tack == "close-hauled, on the port tack"


def test_train_a_policy():
    """Training needs PyTorch and minutes, so this shows only that its task can be won and lost."""
    example = runpy.run_path(str(EXAMPLES / "train_a_policy.py"))

    def reads_its_objective(seen, env):
        aim = env.fleet_env.unpack({"observation": seen})["objectives"][0]
        named = dict(zip(gym.FLEET_FEATURES["objectives"], aim, strict=True))
        (edge,) = (edge for edge in example["EDGES"] if named[f"by_{edge}"])
        return gym.ACTIONS.index(f"leave {edge}")

    assert example["wins"](reads_its_objective, range(4)) >= 3
    assert example["wins"](lambda seen, env: gym.ACTIONS.index("leave north"), range(4)) <= 2
