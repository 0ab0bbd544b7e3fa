"""Each ruleset passes the kit, accounts for its rules, and musters every bundled scenario."""

import re
from functools import cache

import pytest

import navalwar
from navalwar.testing import check_ruleset, invariants

bundled = cache(navalwar.load_scenario)


def test_the_conformance_kit_passes_and_skips_nothing(each_ruleset):
    assert check_ruleset(each_ruleset).skipped == ()


def test_every_rule_id_stands_in_the_docs(each_ruleset, request):
    page = request.config.rootpath / "docs" / "rulesets" / f"{each_ruleset}.md"
    rules = navalwar.rulesets()[each_ruleset].rules
    prefix = next(iter(rules)).partition("-")[0]
    assert set(re.findall(rf"{prefix}-\d+", page.read_text(encoding="utf-8"))) == set(rules)


def test_every_rule_id_stands_in_the_name_of_a_test(each_ruleset, request):
    files = (request.path.parent / each_ruleset.replace("-", "_")).glob("test_*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    names = " ".join(re.findall(r"^def (test_\w+)", source, re.MULTILINE))
    tested = {f"{a.upper()}-{n}" for a, n in re.findall(r"_([a-z]{3})_(\d+)(?=_|\b)", names)}
    assert set(navalwar.rulesets()[each_ruleset].rules) - tested == set()


@pytest.mark.parametrize("name", navalwar.scenarios())
def test_every_bundled_scenario_musters(each_ruleset, name):
    scenario = bundled(name)
    battle = navalwar.Battle(scenario, each_ruleset)
    invariants.check_ships(battle)
    battle.state.audit()
    assert battle.outcome is None
    assert {fit.type for fit in battle.muster.fits} == {ship.type for ship in scenario.ships}
    if each_ruleset == "oared-galleys":
        assert len(battle.pieces) == len(scenario.ships)
    if each_ruleset == "lions-at-sea":
        assert len(battle.pieces) < 80
