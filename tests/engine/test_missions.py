"""Missions, under a game that knows nothing of them."""

import attrs
import pytest

import navalwar
from navalwar import hookimpl
from navalwar.captains import Bridge
from navalwar.engine import (
    Board,
    Change,
    Decision,
    Lose,
    Muster,
    Order,
    Outcome,
    Pass,
    Plan,
    Record,
    Rule,
    Ruleset,
    TablePiece,
    step,
)
from navalwar.engine.stalemates import stalemates
from navalwar.geometry import Pose
from navalwar.scenario import Scenario, Trigger


@attrs.frozen
class Go(Order):
    ship: str
    x: float
    y: float = 500

    def plan(self, state):
        ship = state[self.ship]
        if self.x < 0:
            gone = Lose(ship, "fled", "flight", "T-1", "She is off the table.")
            return Plan("T-1", "move", ship, always=[gone])
        return Plan("T-1", "move", ship, always=[Change(ship, pose=Pose(self.x, self.y, 90))])


@attrs.frozen
class Sink(Order):
    ship: str
    targets: tuple[str, ...]

    def plan(self, state):
        sunk = [Lose(state[name], "sunk", "gunfire", "T-1", "She sinks.") for name in self.targets]
        return Plan("T-1", "shot", state[self.ship], always=sunk)


@step
def act(state, side):
    order = yield Decision(side, "act", [Pass()], open=True, accepts=(Go, Sink))
    if not isinstance(order, Pass):
        state.move(order)


class Game:
    """Each side gives one order a turn. A side with three pieces not afloat is beaten."""

    def __init__(self, teams=2):
        self.teams = teams

    @hookimpl
    def navalwar_ruleset(self):
        rules = {"T-1": Rule("designed", "Anything goes")}
        return Ruleset(name="toy", title="Toy", geometry="table", rules=rules, teams=self.teams)

    @hookimpl
    def navalwar_muster(self, scenario):
        pieces = [
            TablePiece(name=s.name, side=s.side, pose=s.pose, length=40, beam=10)
            for s in scenario.ships
        ]
        return Muster(board=Board(scenario.sea), pieces=pieces, turn_limit=9)

    @hookimpl
    def navalwar_turn(self, state):
        return [act(side) for side in state.sides]

    @hookimpl
    def navalwar_victory(self, state):
        for side in state.sides:
            if sum(p.side == side and not p.afloat for p in state.pieces.values()) >= 3:
                return Outcome(state.enemy_of(side), "three are gone", "T-1")


def squadron(name, x, y=500, ships=3, **keys):
    listed = [{"type": "galley", "name": f"{name}{n}"} for n in range(1, ships + 1)]
    return {"name": name, "at": [x, y], "heading": "E", "ships": listed, **keys}


def scenario(red=(), blue=(), *, orders=(), squadrons=(), sides=()):
    shore = [{"kind": "land", "outline": [[0, 900], [2000, 900], [2000, 1000], [0, 1000]]}]
    reds = [squadron("R", 500, orders=list(orders)), squadron("G", 800), *squadrons]
    return Scenario.from_dict(
        {
            "title": "Mission",
            "sea": {"width": 2000, "height": 1000, "terrain": shore},
            "sides": [
                {"name": "Red", "objectives": list(red), "squadrons": reds},
                {"name": "Blue", "objectives": list(blue), "squadrons": [squadron("B", 1500)]},
                *sides,
            ],
        }
    )


def fight(mission, *orders, teams=2):
    battle = navalwar.Battle(mission, "toy", plugins=[Game(teams)])
    for order in orders:
        battle.apply(order or Pass())
    return battle


ESCAPE = {"do": "escape", "ships": "R", "by": "west", "at_least": 2}


@pytest.mark.parametrize(("x", "status"), [(60, "fled"), (61, "afloat"), (1990, "afloat")])
def test_a_ship_gets_away_within_a_length_and_a_half_of_her_own_exit(x, status):
    ship = fight(scenario([ESCAPE]), Go("R1", x), None).ship("R1")
    assert (ship.status, ship.cause, ship.condition) == (status, None, 1)


def test_a_ship_with_no_exit_or_foul_of_an_enemy_stays():
    assert fight(scenario([ESCAPE]), Go("G1", 30), None).ship("G1").status == "afloat"
    assert fight(scenario([ESCAPE]), Go("R1", 30), Go("B1", 70)).ship("R1").status == "afloat"


@pytest.mark.parametrize(("x", "cause"), [(150, None), (400, "flight")])
def test_a_game_cannot_punish_a_ship_for_sailing_off_by_her_exit(x, cause):
    ship = fight(scenario([ESCAPE]), Go("R1", x), None, Go("R1", -1)).ship("R1")
    assert (ship.status, ship.cause) == ("fled", cause)


def test_orders_follow_in_sequence_and_those_who_leave_are_no_loss():
    orders = [{"do": "hold", "until": {"turn": 3}}, {"do": "leave", "by": "W"}]
    battle = fight(mission := scenario(orders=orders), Go("R1", 9), None, Go("R2", 9, 99), None)
    assert battle.ship("R1").status == "afloat"
    assert Bridge(battle, "Red").mission.order_of(mission.sides[0].squadrons[0]).do == "leave"
    battle.apply(Go("R3", 9, 300))
    battle.apply(Pass())
    assert [ship.status for ship in battle.ships[:3]] == ["fled"] * 3
    assert battle.outcome is None


@pytest.mark.parametrize(
    ("red", "blue", "orders", "winner", "turn", "objective"),
    [
        (
            [ESCAPE],
            [],
            [Go("R1", 9), None, Go("R2", 9), None],
            "Red",
            2,
            "Red: get 2 of R away by the west",
        ),
        (
            [ESCAPE],
            [],
            [None, Sink("B1", ("R1", "R2"))],
            "Blue",
            1,
            "Red: get 2 of R away by the west",
        ),
        (
            [],
            [{"do": "destroy", "ships": "g2"}],
            [None, Sink("B1", ("G2",))],
            "Blue",
            1,
            "Blue: destroy G2",
        ),
        (
            [{"do": "protect", "ships": "G", "at_least": 2}],
            [],
            [None, Sink("B1", ("G1",)), None, Sink("B1", ("G2",))],
            *("Blue", 2, "Red: protect 2 of G"),
        ),
        (
            [{"do": "survive", "until": {"turn": 2}}],
            [],
            [None] * 4,
            "Red",
            2,
            "Red: survive until turn 2",
        ),
        (
            [{"do": "destroy", "ships": "B1"}, {"do": "protect", "ships": "G1"}],
            [],
            [Sink("R1", ("B1",)), Sink("B2", ("G1",))],
            *(None, 1, "Red: destroy B1; Red: protect G1"),
        ),
        ([ESCAPE], [], [None, Sink("B1", ("G1", "G2", "G3"))], "Blue", 1, None),
    ],
)
def test_an_outcome_names_the_objective_that_decided(red, blue, orders, winner, turn, objective):
    outcome = fight(scenario(red, blue), *orders).outcome
    assert (outcome.winner, outcome.turn, outcome.objective) == (winner, turn, objective)


def allies(arrives):
    return {"name": "Pink", "team": "Red", "squadrons": [squadron("P", 1000, 200, arrives=arrives)]}


def test_allies_arrive_in_the_turn_after_the_first_attack_and_undo_takes_them_back(tmp_path):
    battle = fight(scenario(sides=[allies("contact")]), None, None)
    assert not battle.state.mission.fired(Trigger(contact=True))
    with pytest.raises(navalwar.IllegalOrder, match="P1 is expected"):
        battle.apply(Go("P1", 900))
    battle.apply(Sink("R1", ()))
    assert battle.state.mission.fired(Trigger(contact=True))
    battle.save(path := tmp_path / "battle.json")
    assert Record.load(path).ships[6].status == "expected"
    battle = navalwar.Battle.load(path, plugins=[Game()])
    battle.apply(Pass())
    ship = battle.ship("P1")
    assert (battle.turn, ship.status, ship.side, ship.flag) == (3, "afloat", "Red", "Pink")
    battle.undo()
    battle.undo()
    assert battle.ship("P1").status == "expected"
    assert not battle.state.mission.fired(Trigger(contact=True))


def test_an_arrival_whose_place_is_taken_comes_on_nearby():
    battle = fight(scenario(sides=[allies({"turn": 2})]), None, Go("B1", 1000, 200))
    assert [(ship.status, ship.x) for ship in battle.ships[6:9]] == [
        ("afloat", pytest.approx(x)) for x in (1000, 920, 1000)
    ]


@pytest.mark.parametrize(("metres", "fired"), [(700, True), (699, False)])
def test_an_enemy_is_within_so_many_metres_of_the_ships_named(metres, fired):
    mission = fight(scenario()).state.mission
    assert mission.fired(Trigger(enemy_within=metres), ["R1", "G1"]) == fired


def test_a_fort_stands_at_the_waters_edge_and_never_moves():
    fort = {"type": "shore-battery", "name": "Fort", "at": [900, 990], "heading": "S"}
    battle = fight(scenario(squadrons=[{"ships": [fort], "crew": "elite"}]))
    with pytest.raises(navalwar.IllegalOrder, match="Fort is fixed"):
        battle.apply(Go("Fort", 100))
    assert battle.state.change("Fort", pose=Pose(0, 0, 0)).pose == Pose(900, 880, 270)
    assert battle.events[-1].rule == "CORE-11"
    crew, moored, far = battle.muster.unhonoured
    assert "Crew quality" in crew
    assert "she can be rammed" in moored
    assert far == "Fort stands 110 m from her place in the scenario."


def test_a_game_says_how_many_teams_it_takes():
    mission = scenario(
        [{"do": "protect", "ships": "R1"}],
        [{"do": "protect", "ships": "B1"}],
        sides=[{"name": "Pirates", "squadrons": [squadron("P", 1000)]}],
    )
    with pytest.raises(navalwar.ScenarioError, match="has 3 teams, and toy takes 2"):
        fight(mission)
    orders = None, None, Sink("P1", ("R1",)), None, None, Sink("P1", ("B1",))
    assert fight(mission, *orders, teams=3).outcome.winner == "Pirates"


def test_a_study_counts_escapes_apart_and_names_the_objective_and_what_is_ignored():
    class Runner:
        def choose(self, bridge):
            return Go(f"R{bridge.turn}", 9) if bridge.side == "Red" else Pass()

    mission = scenario([ESCAPE], sides=[allies({"turn": 12})])
    found = navalwar.compare(mission, ["toy"], battles=2, captains=Runner(), plugins=[Game()])
    result = found.result("toy")
    assert result.objectives == {"Red: get 2 of R away by the west": 2}
    assert (result.escapes, result.total_losses) == ({"Red": 2, "Blue": 0}, {"Red": 0, "Blue": 0})
    for page in str(found), found.to_html(replays=False):
        assert "objectives decided 2 of 2 battles" in page
        assert "toy: P never arrives" in page


@pytest.mark.parametrize(("options", "warned"), [({}, False), ({"turn_limit": 42}, True)])
def test_an_escape_that_takes_most_of_the_game_is_warned_of(options, warned):
    state = navalwar.Battle("sandwich", "oared-galleys", options=options).state
    assert state.turn_limit == options.get("turn_limit", 80)
    assert any("may time out" in sentence for sentence in stalemates(state)) == warned


@pytest.mark.parametrize(("turns", "warned"), [(60, False), (3, True)])
def test_weapons_too_weak_for_the_turns_allowed_are_warned_of(turns, warned):
    # The fleets start a move apart, but few rolls between equal galleys take a ship (REN-36).
    data = navalwar.load_scenario("mirror-match").to_dict()
    red, blue = (side["squadrons"][0]["at"] for side in data["sides"])
    blue[0] = red[0] + 200
    state = navalwar.Battle(Scenario.from_dict(data | {"turn_limit": turns}), "renaissance").state
    assert any("half a fleet" in sentence for sentence in stalemates(state)) == warned
