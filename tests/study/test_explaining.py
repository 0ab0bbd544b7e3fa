"""Explanations, balances, grids and precision, on games whose answers are planted."""

import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from scipy.stats import binom
from typer.testing import CliRunner

import navalwar
from navalwar import ScenarioError, hookimpl
from navalwar.cli import app
from navalwar.engine import Modifier
from navalwar.study import precision
from navalwar.study.explanation import Explanation, Spread, SwitchEffect
from navalwar.study.fighting import fight
from navalwar.study.guesses import Guesses
from navalwar.study.ledger import Tally
from navalwar.study.plan import make_plan
from navalwar.study.stats import share_interval
from navalwar.study.summary import explained, gaps
from navalwar.study.switches import Harmless


class Steady:
    """The League never misses."""

    navalwar_rules = {"STE-1": "Add 5 to the League's fire"}  # noqa: RUF012

    @hookimpl
    def navalwar_modifiers(self, roll):
        return [Modifier("steady", 5)] if roll.detail == "Holy League" else []


def test_the_number_that_matters_is_ranked_first(planted):
    comparison = planted({"weight": -0.9, "chaos": 1}, 12, explain=True)
    found = comparison.to_dict()["rulesets"][0]["explanation"]
    first, *rest = found["numbers"]
    assert (first["parameter"], first["source"]) == ("tables.luck.n13", "designed")
    assert first["low"] <= -0.9 <= first["high"] < 0
    assert len(rest) == 19
    assert not any(number["significant"] for number in rest)
    assert found["guesses"]["low"] < 0.4 < 0.6 < found["guesses"]["high"]
    assert found["battles"] <= 12 * 37.5
    assert "hangs most on tables.luck.n13, now 10.0, which is our design" in comparison.summary
    assert comparison.frames()["numbers"].parameter[0] == "tables.luck.n13"
    page = comparison.to_html(replays=False)
    assert page.index("hangs most on") < page.index("<h2>Who wins")
    for shown in page, str(comparison):  # the other nineteen do nothing
        assert set(re.findall(r"luck\.n\d+", shown)) == {"luck.n13"}


def test_where_nothing_matters_nothing_is_found_and_workers_change_nothing(planted):
    told = []
    alone = planted({}, 4, explain=True, progress=lambda *counts: told.append(counts))
    found = alone.explanations["planted"]
    assert {(n.effect, n.significant) for n in found.numbers} == {(0, False)}
    assert found.plans.low == found.plans.high == found.guesses.low == found.share
    assert told[-1] == (found.battles, found.battles)
    with ThreadPoolExecutor(3) as pool:
        assert planted({}, 4, explain=True, executor=pool).to_dict() == alone.to_dict()


def test_a_house_rule_and_an_option_are_switched(study):
    comparison = study(rulesets=["duel"], house_rules=[Steady], battles=4, explain=True)
    switches = {one.name: one for one in comparison.explanations["duel"].switches}
    assert switches["no Steady"].about == "The League never misses"
    assert switches["no Steady"].changed
    assert switches["sure=true"].share == 1  # the League fires first, and all shots hit
    assert "The house rule Steady: “The League never misses”" in comparison.summary


def test_a_number_that_the_user_set_is_no_guess(games):
    options, plugins = {"tables.luck.n2": 3}, [games / "planted.py"]
    (arm,) = make_plan("galley-skirmish", ["planted"], plugins=plugins, options=options).arms
    assert {f"n{n}" for n in range(1, 21)} - {g.place[1] for g in Guesses(Tally(arm)).numbers} == {
        "n2"
    }


def test_a_refused_draw_is_drawn_again(games, tmp_path):
    checked = "hits_on: int = attrs.field(validator=attrs.validators.le(4))"
    (tmp_path / "duel.py").write_text(
        (games / "duel.py").read_text().replace("hits_on: int", checked)
    )
    (tmp_path / "duel.toml").write_text((games / "duel.toml").read_text())
    (arm,) = make_plan("galley-skirmish", ["duel"], plugins=[tmp_path / "duel.py"]).arms
    guesses = Guesses(Tally(arm))
    assert {draw.get(0, 4) for pair in islice(guesses.draws(0), 9) for draw in pair} == {3, 4}
    assert (guesses.end(0, 0), guesses.end(0, 1)) == (3, 4)


def test_an_attack_that_is_switched_off_sinks_nothing():
    (arm,) = make_plan("galley-skirmish", ["lissa-1866"], options={"turn_limit": 9}).arms
    row, counts = fight(Tally(arm).varied("", "", plugins=(Harmless("shot"),)).parcel, 0)
    assert not row.error
    assert not [key for key in counts if "shot" in key or "gunfire" in key]


def test_a_ram_that_must_be_rolled_lapses_when_ramming_is_switched_off():
    battle = navalwar.play("mirror-match", "lions-at-sea", 0, "random", plugins=[Harmless("ram")])
    assert any("to ram" in str(event) for event in battle.events)
    assert not [ship for ship in battle.ships if ship.cause == "ram"]


def test_the_experiment_that_closes_a_gap_is_named():
    def game(name, wins, *switches):
        spread = Spread(wins / 60, wins / 60)
        won = {"Red": wins, "Blue": 60 - wins}
        return Explanation(name, "Red", 60, won, spread, spread, (), switches, 0, 0, "")

    rams = SwitchEffect("no ramming", "attack", "", 0.8, significant=True)
    guns = SwitchEffect("no shooting", "attack", "", 0.9)  # nearer, but it could be chance
    (closed,) = gaps([game("a", 12, rams, guns), game("b", 54)])
    assert "70 points apart" in closed.text
    assert "closes with no ramming under a, leaving 10." in closed.text
    assert "None of the experiments" in next(gaps([game("a", 12, guns), game("b", 54)])).text
    assert not list(gaps([game("a", 28), game("b", 32)]))


@pytest.mark.parametrize(
    ("usual", "worst", "best", "verdict"),
    [
        pytest.param((40, 5), (30, 8), (48, 2), "survives them", id="leads with under half"),
        pytest.param((5, 40), (2, 48), (8, 30), "survives them", id="so does the second side"),
        pytest.param((5, 40), (2, 48), (30, 8), "depends on them", id="overtaken with under half"),
        pytest.param((80, 20), (55, 45), (90, 10), "may not survive them", id="a narrow lead"),
    ],
)
def test_a_verdict_is_judged_by_wins_against_defeats_whatever_the_draws(
    usual, worst, best, verdict
):
    spread = Spread(worst[0] / 100, best[0] / 100, True, "", "", worst[1] / 100, best[1] / 100)
    won = dict(zip(("Red", "Blue"), usual, strict=True))
    found = Explanation("a", "Red", 100, won, spread, spread, (), (), 0, 0, "")
    assert explained(found).details[0].endswith(f"so the verdict {verdict}.")


def test_a_large_change_that_could_be_chance_keeps_its_figure():
    rule = SwitchEffect("no magazine", "house rule", "", 0.4, -0.53, -0.88, 0.11, changed=15)
    spread = Spread(0.9, 0.9)
    found = Explanation(
        "a", "Red", 15, {"Red": 14, "Blue": 1}, spread, spread, (), (rule,), 0, 0, ""
    )
    assert explained(found).details[-1].endswith("from chance: -53 points with no magazine rule.")


def test_a_balanced_fleet_given_as_an_option_is_sent_to_the_scenario():
    with pytest.raises(ScenarioError, match="part of the scenario: edit that, or use --try-option"):
        navalwar.Battle("galley-skirmish", "lissa-1866", options={"ships.Ottomans": 4})


def test_a_fleet_is_balanced_in_the_base_game_and_in_a_trial(planted):
    """Red's chance is 0.5 + lead + 0.2 (2 - Blue's ships)."""
    asked = {"balance": {"ships.Blue": (1, 9)}, "trials": [{"lead": 0.8}]}
    comparison = planted({"lead": 0.4, "per_ship": 0.2}, 16, **asked)
    base, tried = comparison.to_dict()["balance"]
    assert (base["value"], tried["value"], tried["variant"]) == (4, 6, "lead=0.8")
    assert 3 <= base["low"] <= 4 <= base["high"] <= 5
    assert "the game is even at ships.Blue=4" in str(comparison)
    assert ">even</text>" in comparison.to_html(replays=False)


def test_an_option_is_balanced_or_else_no_value_is_even(planted):
    (found,) = planted(
        {"per_ship": 0.0, "weight": 1, "tables.luck.n13": 11}, 16, balance="lead"
    ).balances
    assert found.low <= -0.2 <= found.high < 0.1
    comparison = planted({"lead": 0.45}, 8, balance=["wind.knots", "first"])
    assert [one.value for one in comparison.balances] == [None, None]
    assert "no value of wind.knots from 0.0 to 40.0 makes an even game" in comparison.summary


def test_a_grid_shows_an_interaction(planted):
    axes = {"tables.luck.n1": [10, 12], "tables.luck.n2": [9, 10, 12]}
    comparison = planted({"lead": -0.5, "joint": 1}, 16, sweep=axes, grid=True)
    (grid,) = comparison.experiments
    clear, other = grid.interactions
    assert clear.changes == ("tables.luck.n1=12", "tables.luck.n2=12")
    assert (clear.effect, clear.significant, other.effect, other.significant) == (1, True, 0, False)
    assert list(grid.to_frame()["Red wins"]) == [0, 0, 0, 0, 0, 1]
    assert "tables.luck.n2=12 interact" in comparison.to_html(replays=False)


def test_precision_fights_until_the_interval_is_narrow(planted):
    even, sure = (planted({"lead": lead}, 10, precision=12).results[0] for lead in (0, 0.5))
    for result in (even, sure):
        share = result.wins["Red"] / result.battles
        assert all(abs(end - share) <= 0.12 for end in result.interval(result.wins["Red"]))
    assert sure.battles < even.battles < 130


def test_stopping_leaves_the_interval_honest():
    """Follow every path of the stopping rule, for an exact coverage."""
    truths = np.linspace(0.01, 0.5, 50)
    going, covered, fought, look = np.ones((50, 1)), np.zeros(50), 0, 40
    while going.any():
        more = binom.pmf(np.arange(look - fought + 1), look - fought, truths[:, None])
        going = np.array([np.convolve(*rows) for rows in zip(going, more, strict=True)])
        for wins in np.flatnonzero(going.any(axis=0)):
            if precision.is_narrow(int(wins), look, 14):
                low, high = share_interval(int(wins), look, precision.MISS)
                covered += going[:, wins] * ((low <= truths) & (truths <= high))
                going[:, wins] = 0
        fought, look = look, precision.next_look(look)
    assert covered.min() >= 0.95


def test_engaged_counts_ships_that_fought_and_warns_of_few(planted):
    comparison = planted({"lead": 0.5}, 3)  # one of Blue's two ships is shot at
    assert comparison.to_dict()["rulesets"][0]["engaged"] == {"Red": 0, "Blue": 0.5}
    assert "rests on part of a fleet" in comparison.summary
    assert "--explain" in str(comparison)
    assert comparison._repr_html_().startswith("<iframe")


def test_the_command_that_a_study_states_repeats_it(planted):
    asked = {"sweep": {"wind.knots": [5, 9], "first": ["Red", "Blue"]}, "grid": True}
    found = planted({"lead": 0.1}, 2, balance={"lead": (-1, 1)}, precision=45, **asked).to_dict()
    again = CliRunner().invoke(app, [*shlex.split(found["command"])[1:], "--json", "--jobs", "2"])
    assert json.loads(again.stdout) == found
    assert {"scenario", "navalwar", "ruleset planted", "tables of planted"} < set(found["inputs"])


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"balance": "ships.Blew"}, "ships.Blue"),
        ({"balance": "tables.luck.n99"}, "n99"),
        ({"balance": "leed"}, 'no option "leed"'),
        ({"balance": {"lead": [1]}}, "2 or more values"),
        ({"precision": 0.05}, "percentage points"),
        ({"grid": True, "sweep": {"lead": [0, 1]}}, "two or more"),
    ],
)
def test_a_bad_request_is_refused_before_any_battle(planted, asked, message):
    with pytest.raises(ScenarioError, match=message):
        planted({}, 1, progress=pytest.fail, **asked)


def test_compare_takes_each_flag():
    assert {"explain", "balance", "grid", "precision", "keep"} < set(
        navalwar.compare.__kwdefaults__
    )
