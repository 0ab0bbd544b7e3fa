"""The environment whose actions are standing orders."""

import math
import pickle

import attrs
import navalwar_brigs
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import navalwar
from navalwar import gym
from navalwar.captains import Bridge, Fleet, engage, escort, hold, leave
from navalwar.geometry import Pose, Sea, Terrain
from navalwar.gym import ACTIONS, FLEET_FEATURES
from navalwar.gym.coast import open_water
from navalwar.scenario import Scenario

GAME = "lissa-1866"
ESCAPE = {"do": "escape", "ships": "Convoy", "by": "west"}
# PettingZoo's advice on style: it prefers agents named "player_0", and spaces that have no mask.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


class Idle:
    """Holds its place, so that only the agent's orders matter."""

    def choose(self, bridge):
        return navalwar.captains.DoctrineCaptain(plan=stay).choose(bridge)


def stay(fleet):
    for force in fleet.free:
        fleet.order(force.name, hold())


def squadron(name, x, y, heading="W", ships=1, **keys):
    listed = [{"type": "galley", "name": f"{name} {n}"} for n in range(ships)]
    return {"name": name, "at": [x, y], "heading": heading, "ships": listed, **keys}


def box(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def scenario(red=None, *, aims=(ESCAPE,), blue_aims=(), others=()):
    """A sea of 6,400 by 3,200 m, so that a cell of the chart is 400 by 200."""
    terrain = [box("land", 0, 3000, 6400, 3200), box("shoal", 400, 0, 600, 200)]
    red = red or [squadron("Convoy", 1600, 1600), squadron("Guard", 1600, 800)]
    blue = [squadron("Far", 6000, 1600), squadron("Near", 4800, 1600)]
    return Scenario.from_dict(
        {
            "title": "Mission",
            "sea": {"width": 6400, "height": 3200, "terrain": terrain},
            "wind": {"from": "E", "knots": 10},
            "sides": [
                {"name": "Red", "objectives": list(aims), "squadrons": red},
                {"name": "Blue", "objectives": list(blue_aims), "squadrons": blue},
                *others,
            ],
        }
    )


def red_alone(mission=None, game=GAME, **given):
    env = gym.FleetEnv(mission or scenario(), game, captains={"Blue": Idle()}, **given)
    env.reset(seed=0)
    return env


def give(env, *names):
    for name in names:
        env.step(ACTIONS.index(name))


def read(env, part, *names, side=None):
    rows = env.unpack(env.observe(side or env.agent_selection))[part]
    return rows[..., [FLEET_FEATURES[part].index(name) for name in names]]


def orders_of(env, name):
    return Fleet(Bridge(env.battle, "Red")).forces[name].orders


@pytest.mark.parametrize("ruleset", navalwar.rulesets())
def test_every_ruleset_passes_pettingzoo_s_own_tests_with_the_same_spaces(ruleset):
    def make():
        return gym.FleetEnv(scenario(), ruleset, step_reward=1, options={"turn_limit": 2})

    api_test(make(), num_cycles=10)
    seed_test(make, num_cycles=10)
    other = gym.FleetEnv("mirror-match", "brigs")
    assert make().observation_space("Red") == other.observation_space("Blue")
    assert make().action_space("Red") == other.action_space("Blue")


def test_it_renders_and_one_side_passes_gymnasium_s_own_test():
    render_test(lambda render_mode=None: gym.FleetEnv(scenario(), GAME, render_mode=render_mode))
    env = gym.SingleAgentEnv(gym.FleetEnv(scenario(), GAME, captains={"Blue": "random"}))
    check_env(env, skip_render_check=True)


def test_the_actions_keep_their_numbers_since_trained_policies_depend_on_them():
    numbers = {0: "carry on", 1: "hold", 2: "engage", 3: "engage at range", 4: "engage objective"}
    numbers |= {5: "engage 0", 13: "escort 0", 21: "steer N", 29: "steer enemy+0", 40: "leave west"}
    assert {n: ACTIONS[n] for n in numbers} == numbers
    assert len(ACTIONS) == 41


@pytest.mark.parametrize(
    ("action", "order"),
    [
        ("hold", hold()),
        ("engage", engage()),
        ("engage 0", engage("Near")),
        ("engage 1", engage("Far")),
        ("engage objective", engage("Far 0")),
        ("escort 0", escort("Guard")),
        ("leave south", leave("south")),
    ],
)
def test_an_action_is_a_standing_order_that_outlasts_the_turn(action, order):
    env = red_alone(scenario(aims=[{"do": "destroy", "ships": "Far 0"}]))
    give(env, action, "hold", "carry on", "carry on")
    assert (env.battle.turn, orders_of(env, "Convoy")) == (3, (order,))


def test_a_squadron_stands_off_at_three_quarters_of_its_guns_reach():
    env = red_alone()
    (reach,) = read(env, "squadron", "shot_reach") * 6400
    give(env, "engage at range")
    assert orders_of(env, "Convoy")[0].range == pytest.approx(0.75 * reach)


@pytest.mark.parametrize("ruleset", navalwar.rulesets())
@pytest.mark.parametrize(("action", "course"), [("steer SW", 225), ("steer enemy+225", 315)])
def test_a_course_is_the_same_in_every_game(ruleset, action, course):
    env = red_alone(scenario([squadron("Convoy", 3000, 1600)]), ruleset, turns_per_order=3)
    start = env.battle.pieces[0].pose
    give(env, action)
    assert env.battle.turn == 4
    # Hexes allow no course nearer than 15 degrees to these, and a ship takes time to turn.
    assert start.heading_to(env.battle.pieces[0].pose) == pytest.approx(course, abs=20)


def test_a_course_ends_short_of_the_coast():
    env = red_alone(scenario([squadron("Convoy", 1600, 2500, "N")]), turns_per_order=6)
    give(env, "steer N")
    ship = env.battle.ship("Convoy 0")
    assert (ship.status, orders_of(env, "Convoy")) == ("afloat", (hold(),))
    assert 2800 < ship.y < 3000


def test_a_masked_action_leaves_the_scenario_s_orders_and_a_real_one_replaces_them():
    red = [squadron("Convoy", 1600, 1600, orders=[{"do": "leave", "by": "west"}])]
    env = red_alone(scenario(red))
    mask = env.observe("Red")["action_mask"]
    masked = [f"engage {n}" for n in range(2, 8)] + [f"escort {n}" for n in range(8)]
    assert [ACTIONS[n] for n in np.flatnonzero(mask == 0)] == ["engage objective", *masked]
    give(env, "escort 0")
    assert orders_of(env, "Convoy") == (leave("west"),)
    give(env, "hold")
    assert orders_of(env, "Convoy") == (hold(),)


def test_the_observation_holds_the_coast():
    env = red_alone()
    land, shallows = np.moveaxis(read(env, "chart", "land", "shallows"), -1, 0)
    assert (land[15].tolist(), land[:15].any()) == ([1] * 16, False)
    assert (shallows[0, 1], shallows.sum()) == (0.5, 0.5)
    metres = read(env, "water", "N", "NE", "E", "S", "W") * 6400
    assert metres == pytest.approx([1400, 1400 * math.sqrt(2), 4800, 1600, 1600])


def test_open_water_is_measured_past_an_islet_under_the_start():
    sea = Sea(
        100, 100, [Terrain(**box("land", 0, 0, 20, 20)), Terrain(**box("land", 60, 0, 70, 20))]
    )
    assert open_water(sea, Pose(10, 10, 90), ["land"]) == pytest.approx(50)
    assert open_water(sea, Pose(10, 10, 0), ["land"]) == pytest.approx(90)


def test_the_observation_holds_the_squadrons_nearest_first_and_the_objectives_own_first():
    env = gym.FleetEnv(scenario(blue_aims=[{"do": "protect", "ships": "Far"}]), GAME)
    assert read(env, "squadron", "x", "y", "east", "to_escape").tolist() == [0.25, 0.25, -1, 1]
    assert read(env, "friends", "present", "to_north")[:2].tolist() == [[1, -0.125], [0, 0]]
    enemies = read(env, "enemies", "to_east", "to_protect")[:2]
    assert enemies.tolist() == [[3200 / 6400, 0], [4400 / 6400, 1]]
    names = "own", "escape", "protect", "by_west", "progress"
    red, blue = ([1, 1, 0, 1, 0.75], [0, 0, 1, 0, 1]), ([1, 0, 1, 0, 1], [0, 1, 0, 1, 0.75])
    assert read(env, "objectives", *names)[:2].tolist() == list(red)
    assert read(env, "objectives", *names, side="Blue")[:2].tolist() == list(blue)


def test_a_side_sees_its_own_orders_and_not_the_enemy_s():
    def blue_sees(*actions):
        env = gym.FleetEnv(scenario(), GAME)
        env.reset(seed=0)
        give(env, actions[0])
        assert read(env, "friends", "hold")[0] == (actions[0] == "hold")
        give(env, actions[1])
        assert env.last()[-1] == {"squadron": "Far"}
        return env.last()[0]["observation"]

    assert np.array_equal(blue_sees("hold", "engage"), blue_sees("leave west", "steer N"))


def test_step_rewards_add_up_to_the_change_in_the_lead_and_a_victory_adds_one():
    def rewards(weight):
        mission = scenario([squadron("Convoy", 640, 1600)])
        env = gym.SingleAgentEnv(red_alone(mission, step_reward=weight))
        given, terminated = [], False
        while not terminated:
            _, reward, terminated, _, info = env.step(ACTIONS.index("leave west"))
            given.append(reward)
        assert info["winner"] == "Red"
        return given

    *before, last = rewards(0)
    assert (set(before), last) == ({0}, 1)
    # She starts a tenth of the sea's width from her edge.
    assert min(shaped := rewards(3)) > 0
    assert sum(shaped) == pytest.approx(1 + 3 * 0.1)


def test_a_time_out_truncates_with_no_reward():
    env = red_alone(options={"turn_limit": 1})
    give(env, "hold", "hold")
    assert env.last(observe=False)[1:4] == (0, False, True)


def test_a_team_is_one_agent_and_neither_a_fort_nor_a_latecomer_is_asked():
    env, asked = gym.FleetEnv("breakout", GAME), []
    while env.battle.turn == 1:
        asked.append((env.agent_selection, env.last(observe=False)[-1]["squadron"]))
        give(env, "carry on")
    blockaded = [("Blockaded", name) for name in ("Line", "Treasure", "Guard")]
    assert asked == [*blockaded, ("League", "Blockade")]


def test_six_teams_play_a_game_that_takes_them():
    class ForSix:
        navalwar_muster = staticmethod(navalwar_brigs.navalwar_muster)
        navalwar_allowance = staticmethod(navalwar_brigs.navalwar_allowance)
        navalwar_moves = staticmethod(navalwar_brigs.navalwar_moves)
        navalwar_attacks = staticmethod(navalwar_brigs.navalwar_attacks)

        @navalwar.hookimpl
        def navalwar_ruleset(self):
            return attrs.evolve(navalwar_brigs.navalwar_ruleset(), name="six", teams=6)

        @navalwar.hookimpl
        def navalwar_turn(self, state):
            return [navalwar_brigs.act(piece.name) for piece in state.afloat()]

        @navalwar.hookimpl
        def navalwar_victory(self):
            return None

    others = [
        {"name": name, "squadrons": [squadron(f"{name} line", 3200, 400 + 700 * n)]}
        for n, name in enumerate(["Green", "White", "Black", "Gold"])
    ]
    given = {"plugins": [ForSix()], "options": {"turn_limit": 2}, "step_reward": 1}
    env = gym.FleetEnv(scenario(others=others), "six", captains={"Gold": "random"}, **given)
    assert env.possible_agents == ["Red", "Blue", "Green", "White", "Black"]
    assert read(env, "enemies", "present").sum() == 6
    api_test(env, num_cycles=10)


def test_the_battle_goes_on_until_a_side_has_a_squadron_at_sea():
    red = [squadron("Convoy", 1600, 1600, arrives={"turn": 3}), squadron("Guard", 900, 900)]
    red[1]["ships"] = [{"type": "shore-battery", "at": [900, 3020]}]
    assert red_alone(scenario(red)).battle.turn == 3
    never = gym.SingleAgentEnv(red_alone(scenario(red), options={"turn_limit": 2}))
    assert never.step(0)[1:4] == (0, False, True)


def test_a_seed_and_the_actions_give_one_battle_even_across_a_pickle():
    env = gym.FleetEnv(scenario(), GAME, captains={"Blue": "random"}, step_reward=1)
    again = pickle.loads(pickle.dumps(env))
    for one in (env, again):
        one.reset(seed=4)
        give(one, "steer N", "engage 1", "escort 0")
    again = pickle.loads(pickle.dumps(again))
    for one in (env, again):
        give(one, "hold", "carry on", "engage")
    assert env.battle.events == again.battle.events
    assert np.array_equal(env.last()[0]["observation"], again.last()[0]["observation"])
    assert env.last()[1:] == again.last()[1:]


@pytest.mark.parametrize("action", [-1, 41, None, 0.5, "hold"])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    env = red_alone()
    with pytest.raises(navalwar.IllegalOrder, match="from 0 to 40"):
        env.step(action)
    assert env.last()[-1] == {"squadron": "Convoy"}


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"turns_per_order": 0}, "turns_per_order"),
        ({"step_reward": math.nan}, "step_reward"),
        ({"captains": "random"}, "must map sides"),
        ({"captains": {"Blu": "random"}}, 'Did you mean "Blue"'),
        ({"captains": {"Blue": "rondom"}}, 'Did you mean "random"'),
        ({"captains": {"Red": "random", "Blue": "random"}}, "none is left"),
        ({}, "Red and Blue are all agents"),
    ],
)
def test_a_bad_argument_is_named(wrong, message):
    with pytest.raises(navalwar.NavalwarError, match=message):
        gym.SingleAgentEnv(gym.FleetEnv(scenario(), GAME, **wrong))
