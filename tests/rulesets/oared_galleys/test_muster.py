"""Neutral scenarios as galleys, and the game's own keys."""

import pytest

import navalwar
from navalwar import ScenarioError
from navalwar.scenario import Scenario
from navalwar_oared_galleys.victory import value


def duel(ship, **more):
    def side(name, x, entry):
        return {"name": name, "squadrons": [{"at": [x, 500], "heading": "N", "ships": [entry]}]}

    sides = [side("Red", 200, {"name": "A", **ship}), side("Blue", 800, {"type": "galley"})]
    data = {"title": "Duel", "sea": {"width": 1000, "height": 1000}, "sides": sides, **more}
    return navalwar.Battle(Scenario.from_dict(data, "duel.toml"), "oared-galleys").state


def own(**rules):
    return {"rules": {"oared-galleys": rules}}


def test_the_galley_skirmish(tables):
    state = navalwar.Battle("galley-skirmish", "oared-galleys").state
    assert (state.board.table.width, state.board.table.height) == (1000, 1000)
    assert sum(value(tables, one.build) for one in state.afloat("Holy League")) == 6 * 34 + 88 + 52
    assert {one.pose.x for one in state.afloat()} == {175, 825}
    assert (state.turn_limit, state["Sahin"].fighters) == (84, 12)  # 10 times the root of 1.5
    assert all(fit.native for fit in state.muster.fits)


@pytest.mark.parametrize(
    ("entry", "row", "fighters", "native"),
    [
        ({"type": "lanterna"}, "great-galley", 14, True),
        ({"type": "trireme"}, "trireme", 4, False),
        ({"type": "ironclad"}, "ironclad", 14, False),
        ({"type": "brig"}, "brig", 8, False),
        ({"type": "frigate"}, "frigate", 12, False),
        ({"type": "ship-of-the-line"}, "ship-of-the-line", 18, False),
        ({"type": "galley", "soldiers": 144}, "galley", 12, True),
        ({"type": "galley", "soldiers": 200}, "galley", 14, True),  # as many as a lanterna's
        ({"type": "trireme", "soldiers": 40}, "trireme", 7, False),  # fewer than a quinquereme's
        ({"type": "galley", "soldiers": 0}, "galley", 1, True),
        ({"type": "galley", "soldiers": 2000}, "galley", 36, True),
        ({"type": "merchantman", "soldiers": 56}, "merchantman", 9, True),
        ({"type": "fusta"}, "galliot", 5, False),
        ({"type": "merchantman", **own(type="sloop")}, "sloop", 6, True),
        ({"type": "galley", "soldiers": 900, **own(fighters=3)}, "galley", 3, True),
    ],
)
def test_types_and_soldiers(entry, row, fighters, native):
    state = duel(entry, types={"fusta": {"like": "galliot", "soldiers": 30}})
    assert (state["A"].build.type, state["A"].fighters) == (row, fighters)
    assert state.muster.fits[0].native == native


def test_a_fort_lies_at_anchor_and_shoots():
    def side(name, x, heading, kind):
        ships = [{"type": kind, "name": name}]
        return {"name": name, "squadrons": [{"at": [x, 500], "heading": heading, "ships": ships}]}

    sides = [side("Fort", 400, "E", "shore-battery"), side("Brig", 500, "N", "brig")]
    data = {"title": "Fort", "sea": {"width": 1000, "height": 1000}, "sides": sides}
    battle = navalwar.play(Scenario.from_dict(data, "fort.toml"), "oared-galleys", seed=1)
    assert any(event.kind == "shot" and event.piece == "Fort" for event in battle.events)
    assert not any("Fort drifts" in str(event) for event in battle.events)


def test_a_ships_own_values_and_a_current():
    entry = {"type": "galley", **own(length=15, oars="shipped", anchored=True, sailors=1)}
    state = duel(entry, current={"from": "N", "knots": 1})
    one = state["A"]
    assert (one.build.size, one.points, one.beam, one.way, one.sailors) == ("large", 60, 3.75, 0, 1)
    assert one.marks == ("oars shipped", "anchored")
    assert state.allowance(state["Blue galley 1"]) == 12 - 2


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"rating": "fast"}, "a galley cannot be fast"),
        ({"length": 6}, "over 6 and at most 18"),
        ({"length": 18.1}, "over 6 and at most 18"),
        ({"sweeps": True}, "only a sailing ship"),
        ({"type": "sloop", "oars": "out"}, "only a galley"),
        ({"anchored": True, "way": 3}, "at anchor"),
        ({"type": "slop"}, 'Did you mean "sloop"'),
        ({"rower": 3}, 'Did you mean "rowers"'),
        ({"rowers": -1}, "rowers"),
    ],
)
def test_a_ship_that_the_game_cannot_have_is_refused(rules, why):
    with pytest.raises(ScenarioError, match=rf"duel\.toml.*rules\.oared-galleys.*{why}"):
        duel({"type": "galley", **own(**rules)})


def test_a_convoy_cannot_need_more_ships_than_it_has():
    with pytest.raises(ScenarioError, match="convoy_decided_by is 2"):
        duel({"type": "merchantman", **own(escapes_by="east")}, **own(convoy_decided_by=2))


@pytest.mark.parametrize(
    ("name", "ship", "at"),
    [("knights-and-corsairs", "Ghazal", (124, 16)), ("english-convoy", "Leona", (116, 8))],
)
def test_the_games_own_scenarios_set_their_scale(name, ship, at):
    state = navalwar.Battle(name, "oared-galleys").state
    assert (state.board.table.width, state.board.table.height) == (144, 96)
    assert (state[ship].pose.point, state.turn_limit) == (at, 30)
