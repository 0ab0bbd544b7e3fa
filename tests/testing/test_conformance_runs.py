"""What the kit does with its arguments, and in its second process."""

from pathlib import Path

import pytest

import navalwar
from navalwar.testing import ConformanceError, check_ruleset

INSHORE = Path(navalwar.testing.__file__).with_name("inshore.toml")
BRIEF = {"scenarios": [INSHORE], "options": {"turn_limit": 1}}


def test_a_menu_in_hash_order_is_caught_by_a_second_process(tmp_path):
    path = tmp_path / "unordered.py"
    path.write_text(
        "import navalwar\n"
        "@navalwar.hookimpl(wrapper=True)\n"
        "def navalwar_moves():\n"
        "    return list(set((yield)))\n"
    )
    with pytest.raises(ConformanceError, match="another hash seed") as caught:
        check_ruleset("brigs", plugins=[path], **BRIEF)
    assert caught.value.check == "chance"


def test_a_plugin_that_cannot_leave_its_process_is_checked_as_far_as_can_be():
    class Local:
        @navalwar.hookimpl
        def navalwar_allowance(self):
            return 1

    (skipped,) = check_ruleset("brigs", plugins=[Local], **BRIEF).skipped
    assert "Hash order was not checked" in skipped


class OnlyInACalm:
    @navalwar.hookimpl
    def navalwar_muster(self, scenario):
        if scenario.wind.knots:
            raise navalwar.ScenarioError("Too much wind.")


def test_a_refused_scenario_is_skipped_unless_all_are():
    both = BRIEF | {"scenarios": ["galley-skirmish", "mirror-match"]}
    report = check_ruleset("brigs", plugins=[OnlyInACalm], **both)
    assert (report.battles, report.skipped[0]) == (2, "Too much wind.")
    with pytest.raises(navalwar.ScenarioError, match="Too much wind"):
        check_ruleset("brigs", plugins=[OnlyInACalm])


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("brig", {}, 'Did you mean "brigs"'),
        ("brigs", {"options": {"frist": "Red"}}, 'Did you mean "first"'),
        ("brigs", {"seeds": 0}, "at least one"),
        ("brigs", {"scenarios": []}, "at least one"),
    ],
)
def test_a_wrong_call_is_not_blamed_on_the_ruleset(name, arguments, words):
    with pytest.raises(navalwar.NavalwarError, match=words) as caught:
        check_ruleset(name, **arguments)
    assert not isinstance(caught.value, ConformanceError)
