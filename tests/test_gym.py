import math
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import navalwar
from navalwar import gym
from navalwar.gym import FEATURES


def column(parts, part, name):
    return parts[part][..., FEATURES[part].index(name)]


def play_out(env, choose):
    finals = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            finals[agent] = (reward, terminated, truncated)
        env.step(None if terminated or truncated else choose())
    return finals


# PettingZoo's advice on style: it prefers agents named "player_0", and spaces that have no mask.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("ruleset", navalwar.rulesets())
def test_every_ruleset_passes_pettingzoo_s_own_tests(ruleset):
    def make():
        return gym.env("galley-skirmish", ruleset, options={"turn_limit": 1})

    api_test(make(), num_cycles=60)
    seed_test(make, num_cycles=30)


def test_rendering_passes_pettingzoo_s_test_and_tells_each_event_once():
    render_test(lambda render_mode=None: gym.env("mirror-match", "brigs", render_mode=render_mode))
    env = gym.env("mirror-match", "brigs", render_mode="ansi")
    told = env.render()
    env.step(0)
    assert (told + env.render()).splitlines() == [str(event) for event in env.battle.events]


def test_an_episode_is_the_battle_of_the_same_seed_and_the_winner_gets_one():
    battles = (navalwar.play("mirror-match", "brigs", seed) for seed in range(3, 9))
    fought = next(one for one in battles if one.outcome.winner and not one.outcome.timed_out)
    env, orders = gym.env("mirror-match", "brigs"), iter(fought.orders)
    env.reset(seed=fought.seed)
    finals = play_out(env, lambda: env.orders.index(next(orders)))
    assert env.battle.events == fought.events
    winner = fought.outcome.winner
    loser = fought.state.enemy_of(winner)
    assert finals == {winner: (1, True, False), loser: (-1, True, False)}


def test_a_time_out_truncates_with_no_reward():
    env = gym.env("mirror-match", "brigs", options={"turn_limit": 1})
    assert play_out(env, lambda: 0) == {"Red": (0, False, True), "Blue": (0, False, True)}


def test_resets_without_a_seed_differ_but_follow_from_the_last_seed():
    def seeds():
        env = gym.env("mirror-match", "brigs")
        env.reset(seed=np.int64(5))
        return [env.reset() or env.battle.seed for _ in range(3)]

    assert seeds() == seeds()
    assert len(set(seeds())) == 3


def test_the_observation_holds_the_wind_the_pieces_and_each_order_s_preview():
    env = gym.env("galley-skirmish", "brigs", options={"first": "Ottomans"})
    battle, seen = env.battle, env.observe("Ottomans")
    parts, menu = env.unpack(seen), battle.decision.orders
    assert list(np.flatnonzero(seen["action_mask"])) == list(range(len(menu)))
    # A north-west wind of 10 knots blows to the south-east.
    wind = [column(parts, "battle", f"wind_{name}") for name in ("east", "north", "knots")]
    assert wind == pytest.approx([math.sqrt(0.5), -math.sqrt(0.5), 0.25])
    assert list(column(parts, "pieces", "own")) == [1] * 10 + [0] * 8
    assert column(parts, "pieces", "x")[10] == pytest.approx(battle.ships[0].x / 4000)
    ends = [battle.preview(order).places[0][1].y / 4000 for order in menu]
    assert column(parts, "orders", "y")[: len(menu)] == pytest.approx(ends)
    assert not parts["orders"][len(menu) :].any()


def test_an_attack_shows_its_gain_and_target():
    env = gym.env("mirror-match", "brigs")
    env.reset(seed=0)
    orders = iter(navalwar.play("mirror-match", "brigs").orders)
    while env.battle.decision.kind != "fire":
        env.step(env.orders.index(next(orders)))
    parts = env.unpack(env.observe(env.agent_selection))
    preview, last = env.battle.preview(env.orders[0]), len(env.orders) - 1
    assert column(parts, "orders", "gain")[0] == pytest.approx(preview.gain)
    target_x = env.battle.ship(preview.target).x / 2400
    assert column(parts, "orders", "target_x")[0] == pytest.approx(target_x)
    assert list(column(parts, "orders", "shot")[[0, last]]) == [1, 0]
    assert list(column(parts, "orders", "passes")[[0, last]]) == [0, 1]


def test_the_waiting_side_sees_no_orders():
    env = gym.env("mirror-match", "brigs", options={"first": "Red"})
    seen = env.observe("Blue")
    assert not seen["action_mask"].any()
    assert not env.unpack(seen)["orders"].any()


def test_a_long_menu_is_sampled_from_end_to_end_and_says_so():
    env = gym.env("galley-skirmish", "brigs", max_orders=3)
    menu = env.battle.decision.orders
    assert env.orders == (menu[0], menu[(len(menu) - 1) // 2], menu[-1])
    assert env.infos[env.agent_selection]["left_out"] == len(menu) - 3


@pytest.mark.parametrize("action", [-1, 63, 64, None, 0.5, "0"])
def test_a_masked_or_malformed_action_is_refused_and_changes_nothing(action):
    env = gym.env("mirror-match", "brigs")
    with pytest.raises(navalwar.IllegalOrder, match="cannot take action"):
        env.step(action)
    assert env.battle.orders == ()


@pytest.mark.parametrize("wrong", [{"max_orders": 1}, {"render_mode": "rgb_array"}])
def test_a_bad_argument_is_named(wrong):
    with pytest.raises(navalwar.NavalwarError, match=next(iter(wrong))):
        gym.env("mirror-match", "brigs", **wrong)


def test_an_environment_pickles_for_a_worker():
    env = gym.env("mirror-match", "brigs")
    env.step(1)
    twin = pickle.loads(pickle.dumps(env))
    for one in (env, twin):
        one.step(0)
    assert np.array_equal(env.last()[0]["observation"], twin.last()[0]["observation"])


def test_environments_that_are_given_no_seed_have_their_own_dice():
    def seeds():
        env = gym.env("mirror-match", "brigs")
        return [env.battle.seed, env.reset() or env.battle.seed]

    assert len({*seeds(), *seeds()}) == 4
