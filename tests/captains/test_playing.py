import attrs
import pytest

import navalwar
from navalwar import PluginError
from navalwar.captains import Bridge, RandomCaptain, SearchCaptain, play_on
from navalwar.engine import Decision, Pass, Pick, step
from navalwar.testing import restage

SHORT = {"turn_limit": 2}


@pytest.mark.parametrize("captain", ["random", "doctrine", SearchCaptain(simulations=2)])
def test_a_captain_repeats_with_the_seed(captain):
    one, again, other = (
        navalwar.play("mirror-match", "brigs", seed, captain, options=SHORT) for seed in (1, 1, 2)
    )
    assert one.events == again.events != other.events


@pytest.mark.parametrize("captain", ["random", "doctrine"])
def test_a_battle_that_changes_hands_goes_on_the_same(captain):
    whole = navalwar.play("mirror-match", "brigs", 4, captain, options={"turn_limit": 4})
    battle = navalwar.Battle("mirror-match", "brigs", 4, options={"turn_limit": 4})
    play_on(battle, captain, until=lambda battle: len(battle.orders) == 25)
    assert play_on(battle, captain).events == whole.events


def test_a_captains_own_dice_do_not_touch_the_battles():
    random = navalwar.play("mirror-match", "brigs", 3, RandomCaptain(), options=SHORT)
    replayed = navalwar.Battle("mirror-match", "brigs", 3, options=SHORT)
    for order in random.orders:
        replayed.apply(order)
    assert replayed.events == random.events


def test_a_look_ahead_has_neither_the_seed_nor_the_coming_rolls():
    battle = navalwar.Battle("mirror-match", "brigs", seed=5)
    bridge = Bridge(battle, battle.decision.side)
    seen = bridge.copy(seed=5)
    assert seen.seed != 5
    assert play_on(seen).events != play_on(battle.copy()).events
    assert play_on(bridge.copy(seed=5)).events == seen.events


@attrs.frozen
class Plot:
    course: str = "unknown"


@step
def plot(state):
    for side in state.sides:
        state.keep(Plot(f"{side}'s course"), secret_of=side)
    state.then(ask())


@step
def ask(state):
    yield Decision("Red", "anything", [Pass(), Pick(("Red flagship",))])


def test_a_look_ahead_lacks_the_enemys_secrets_before_and_after_an_order():
    seen = Bridge(restage("mirror-match", "brigs", {}, plot()), "Red").copy()
    for _ in range(2):
        courses = [seen.state.recall(Plot, secret_of=side).course for side in ("Red", "Blue")]
        assert courses == ["Red's course", "unknown"]
        seen.apply(Pass())


@pytest.mark.parametrize(
    ("captains", "message"),
    [
        ("docrine", 'Did you mean "doctrine"'),
        ({"Rde": "random"}, 'Did you mean "Red"'),
        (RandomCaptain, "is not a captain"),
        (None, "is not a captain"),
    ],
)
def test_a_wrong_captain_is_named(captains, message):
    with pytest.raises(PluginError, match=message):
        navalwar.play("mirror-match", "brigs", captains=captains)
