"""The briefing says how the battle is won."""

import pytest

import navalwar
from navalwar.engine import Ruleset
from navalwar.mechanics.victory import FlagshipLost
from navalwar.web.scenes import scene

LAST_SHIP = "CORE-4 (ours): A side with no ship left is beaten."


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("de-bellis-navalibus", "DBN-27: A side behind on losses is beaten with its admiral"),
        ("lions-at-sea", "LAS-44: A side loses when all its groups are demoralised."),
        ("lissa-1866", "LIS-22 (ours): Losing ships that held half its boxes breaks a side."),
        ("oared-galleys", "OAR-21 (ours): A side that loses half its value is beaten."),
        ("renaissance", "REN-27: A side that has lost half its ships"),
    ],
)
def test_it_gives_the_games_own_rule_first(game, words):
    first, *_, last = scene(navalwar.Battle("mirror-match", game))["victory"]
    assert first.startswith(words)
    assert last == LAST_SHIP


def test_objectives_and_house_rules_come_before_the_games_rule():
    shown = scene(navalwar.Battle("breakout", "lissa-1866", plugins=[FlagshipLost()]))
    openings = [sentence.split()[:2] for sentence in shown["victory"][:3]]
    assert openings == [["An", "objective"], ["A", "house"], ["LIS-22", "(ours):"]]
    assert any("away by the" in aim["text"] for aim in shown["objectives"])


@pytest.mark.parametrize(
    ("victory", "why"), [(["X-2"], '"X-2", which is no rule'), ("X-1", "list")]
)
def test_a_slip_in_the_victory_rules_is_named(victory, why):
    with pytest.raises(navalwar.PluginError, match=why):
        Ruleset(name="x", title="X", geometry="hex", rules={"X-1": "Win"}, victory=victory)
