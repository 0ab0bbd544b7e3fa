"""Commanding a fleet by plans and standing orders, at the terminal."""

import pytest

from navalwar.captains import Bridge, Fleet, engage, escort, hold, leave, steer
from navalwar.engine import Battle
from navalwar.engine.events import FIGHTING
from navalwar.scenario import Scenario, Trigger
from navalwar.terminal.autosave import About, Autosave


def skirmish(rules="lissa-1866"):
    return Battle("galley-skirmish", rules, seed=1, options={"first": "Ottomans"})


def orders_of(battle, side="Ottomans"):
    return {name: force.orders for name, force in Fleet(Bridge(battle, side)).forces.items()}


def test_a_whole_skirmish_takes_under_sixty_prompts(sit):
    battle, shown = sit(skirmish(), "plan line", *["go"] * 57)
    assert battle.outcome
    assert not battle.outcome.timed_out
    assert shown.count("Ottomans> ") < 60


def test_go_comes_back_at_contact_and_then_after_each_turn(sit):
    met, shown = sit(skirmish(), "go")
    assert met.turn > 1
    assert shown.count("Contact with the enemy.") == 1
    assert not any(event.kind in FIGHTING and event.side == "Ottomans" for event in met.events)
    move = next(event for event in reversed(met.events) if event.kind == "move")
    assert move.text not in shown
    later, shown = sit(skirmish(), "go", "log", "go")
    assert later.turn == met.turn + 1
    assert move.text in shown


def test_a_squadron_obeys_and_the_rest_do_not(sit):
    start = skirmish()
    battle, _ = sit(skirmish(), "hold", "detach a b as Van", "van: steer W 40", "go 2")
    assert battle.turn == 3
    # The whole line is stopped within a move, while the van goes on.
    west = {now.name: was.x - now.x for was, now in zip(start.pieces, battle.pieces, strict=True)}
    rest = [west[piece.name] for piece in battle.pieces if piece.side == "Ottomans"][2:]
    assert min(west["Ottomans galliot 1"], west["Ottomans galliot 2"]) > max(rest) + 100


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HOLD until contact", lambda inch: [hold(until=Trigger(contact=True))]),
        ("steer for x 100 y 50.5", lambda inch: [steer(100 * inch, 50.5 * inch)]),
        (
            "ott: engage league at 8 slowly",
            lambda inch: [engage("League line", range=8 * inch, pace=0.5)],
        ),
        ("Ottoman line:engage E", lambda inch: [engage("San Lorenzo")]),
        ("escort sahin until turn 4", lambda inch: [escort("Sahin", until=Trigger(turn=4))]),
        (
            "hold until within 5, then leave by the east",
            lambda inch: [hold(until=Trigger(enemy_within=5 * inch)), leave("east")],
        ),
    ],
)
def test_a_standing_order_is_read_in_the_games_own_unit(sit, typed, meant):
    battle, _ = sit(skirmish(), typed)
    assert orders_of(battle) == {"Ottoman line": tuple(meant(battle.muster.board.metres_per_unit))}
    assert battle.orders == ()


def test_on_hexes_a_place_is_a_label(sit):
    hexes = (battle := skirmish("brigs")).muster.board.map
    label = hexes.label(battle.state["San Lorenzo"].hex)
    battle, shown = sit(battle, f"steer {label}")
    assert orders_of(battle)["Ottoman line"] == (steer(*hexes.centre(hexes.parse(label))),)
    assert f"steer for {label}" in shown


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("steer", "Steer for X Y"),
        ("steer 9999 1", "off the table"),
        ("steer up 3", "Steer for X Y"),
        ("engage a", "is no enemy piece"),
        ("engage Holy", "could be"),
        ("engage at 0", "more than 0"),
        ("escort Ottoman line", "cannot escort"),
        ("leave up", 'No edge "up"'),
        ("hold until dawn", 'Say "until contact"'),
        ("hold until turn 1", "turn 1 already"),
        ("hold then steer", "Steer for X Y"),
        ("Rear: hold", 'No squadron "Rear"'),
        ("Ottoman line hold", "a colon"),
        ("detach a b", "as in: detach"),
        ("detach A as Van", "not yours"),
        ("plan flnak", 'Did you mean "flank"?'),
        ("go 0", "a number of turns"),
        ("ask", "ship to move"),
    ],
)
def test_a_slip_in_a_standing_order_changes_nothing(sit, slip, answer):
    battle, shown = sit(skirmish(), slip)
    assert answer in shown.split("Ottomans> ")[1]
    assert (battle.orders, orders_of(battle)) == ((), {"Ottoman line": ()})


def test_a_plan_replaces_standing_orders_and_reaches_the_record(sit):
    battle, shown = sit(skirmish(), "leave east", "plan receive", "go 1")
    assert orders_of(battle) == {"Ottoman line": (hold(),)}
    assert "your plan is to wait to receive" in shown
    assert [one.plan for one in battle.record().intentions if one.side == "Ottomans"] == ["receive"]


def test_a_kept_kind_of_decision_is_asked_and_then_the_officers_go_on(sit):
    battle, _ = sit(skirmish(), "ask move", "go")
    assert (battle.turn, battle.decision.kind) == (1, "move")
    first = battle.decision
    battle, _ = sit(skirmish(), "ask move", "go", "2")
    assert first.orders[1] in battle.orders
    assert battle.decision.kind == "move"
    assert battle.decision.pieces != first.pieces


def test_undo_takes_back_one_standing_order_or_one_go(sit):
    battle, shown = sit(skirmish(), "hold", "leave east", "undo")
    assert 'Taken back: "leave east"' in shown
    assert orders_of(battle) == {"Ottoman line": (hold(),)}
    battle, _ = sit(skirmish(), "hold", "go 1", "undo")
    assert (battle.orders, orders_of(battle)) == ((), {"Ottoman line": (hold(),)})


def test_standing_orders_outlast_an_autosave_and_an_undo_after_it(sit, tmp_path):
    autosave = Autosave(tmp_path, About(people=["Ottomans"], captains=[], plugins=[]))
    lines = "plan mass", "go 1", "detach a as Scout", "scout: hold"
    sit(skirmish(), *lines, keep=lambda battle: autosave.keep(battle, []))
    resumed, _ = sit(autosave.load([]), "go 2")
    unbroken, _ = sit(skirmish(), *lines, "go 2")
    assert resumed.events == unbroken.events
    assert orders_of(resumed)["Scout"] == (hold(),)
    sit(skirmish(), "hold", "1", keep=lambda battle: autosave.keep(battle, []))
    undone, _ = sit(autosave.load([]), "undo")
    autosave.release()
    assert (undone.orders, orders_of(undone)) == ((), {"Ottoman line": (hold(),)})


def test_a_mission_and_its_teams_are_shown(sit):
    battle = Battle("breakout", "lissa-1866", options={"first": "League"})
    _, shown = sit(battle, "ships", "map all", "relief: engage Treasure")
    for words in (
        "Blockade (Republic; ",
        "hold until an enemy is within",
        "Relief: arrives at the first attack",
        "Objective of Blockaded: get 2 of Treasure away by the west (open)",
        "Knights galley 1 (Knights): yet to arrive",
        "+M",
    ):
        assert words in shown


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        ("de-bellis-navalibus", "land"),
        ("de-bellis-navalibus", "rocks"),
        ("lissa-1866", "land"),
        ("oared-galleys", "land"),
    ],
)
def test_a_menu_warns_of_the_shore_ahead(sit, rules, kind):
    def side(name, at):
        ship = {"type": "galley", "name": f"{name} galley", "at": at, "heading": "N"}
        return {"name": name, "squadrons": [{"ships": [ship]}]}

    shore = {"kind": kind, "outline": [[0, 1200], [1500, 1200], [1500, 1500], [0, 1500]]}
    sea = {"width": 1500, "height": 1500, "terrain": [shore]}
    sides = [side("Red", [400, 1130]), side("Blue", [1200, 300])]
    scenario = Scenario.from_dict({"title": "Lee shore", "sea": sea, "sides": sides})
    _, shown = sit(Battle(scenario, rules, seed=1, options={"first": "Red"}), *["1"] * 4)
    assert "  ! Red galley " in shown


def test_an_order_whose_time_is_up_is_no_longer_listed(sit):
    _, shown = sit(skirmish(), "hold until turn 2 then leave east", "go 1")
    before, after = shown.split("Turn 2 of", 1)
    assert "hold until turn 2, then leave" in " ".join(before.split())
    assert "hold until" not in after
    assert "): leave" in " ".join(after.split())
