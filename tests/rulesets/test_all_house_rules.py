"""A house rule moves each game's previews and profiles as it moves the odds, and may add to it."""

import functools
import tempfile
from pathlib import Path

import attrs
import pytest

from navalwar import Battle, hookimpl
from navalwar.captains import play_on
from navalwar.display import picture
from navalwar.engine import Check, HouseOrder, Lose, Mark, Modifier, Order, Plan, Record
from navalwar.testing.probes import is_attack

FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]
FIGHTING = ("shot", "ram", "board", "melee")

pytestmark = pytest.mark.filterwarnings("error")


class MoreDice:
    @hookimpl(wrapper=True)
    def navalwar_plan(self):
        plan = yield
        ours = plan.kind in FIGHTING and plan.by.side == "Holy League"
        return plan.rolling(dice=3 * plan.roll.dice) if ours and plan.roll else plan


class WetPowder:
    @hookimpl
    def navalwar_modifiers(self, roll):
        if roll.piece and roll.piece.side == "Holy League":
            return [Modifier("wet powder", -6)]


class LuckyShot:
    """After any attack of the League's, a 5 or 6 sinks its target."""

    @hookimpl(wrapper=True)
    def navalwar_attack(self, state, order):
        plan = state.plan(order)
        done = yield
        ours = plan.kind in FIGHTING and plan.by.side == "Holy League" and plan.against
        if ours and state.dice.hits(1, at_least=5):
            state.apply(Lose(plan.against, "sunk", "gunfire", "HOUSE-1", "She blows up."))
        return done


def blast(piece, enemy, kind="blast", at_least=5):
    """Return a roll that may sink an enemy."""
    sunk = Lose(enemy, "sunk", "fire", "HOUSE-1", f"{enemy.name} blows up.")
    roll = Check("blast", 1, at_least)
    return Plan("HOUSE-1", kind, piece, enemy, roll=roll, effect=lambda hit: [sunk] * hit)


def is_ours(plan):
    return plan.kind in FIGHTING and plan.by.side == "Holy League" and plan.against


class Magazines:
    """The same as a lucky shot, stated in the plan."""

    @hookimpl(wrapper=True)
    def navalwar_plan(self):
        plan = yield
        return plan.also(lambda _: [blast(plan.by, plan.against)]) if is_ours(plan) else plan


class BorrowedLuck:
    """Changes the attacker for the length of her attack, and then changes her back."""

    @hookimpl(wrapper=True)
    def navalwar_attack(self, state, order):
        if not is_ours(plan := state.plan(order)):
            return (yield)
        state.change(plan.by, markers=("lucky",))
        done = yield
        state.change(plan.by, markers=())
        return done

    @hookimpl
    def navalwar_modifiers(self, roll):
        return [Modifier("lucky", 4)] if roll.piece and "lucky" in roll.piece.markers else []


class Shaken:
    """A ship that the League attacks is shaken, and fights the worse."""

    navalwar_rules = {"SHAKE-1": "A shaken crew flinches"}  # noqa: RUF012

    @hookimpl(wrapper=True)
    def navalwar_plan(self):
        plan = yield
        shake = Mark(plan.against, "shaken", "SHAKE-1")
        return plan.also(lambda _: [shake]) if is_ours(plan) else plan

    @hookimpl
    def navalwar_modifiers(self, roll):
        if roll.piece and "shaken" in roll.piece.markers:
            return [Modifier("shaken", -3, "SHAKE-1")]


class Rockets:
    navalwar_rules = {"HOUSE-1": "fire a rocket"}  # noqa: RUF012

    @hookimpl
    def navalwar_orders(self, state, piece, enemy):
        if piece.side == "Red" and state.metres_between(piece, enemy) < 1500:
            return blast(piece, enemy, "shot", at_least=6)


@attrs.frozen
class Mortar(Order):
    ship: str
    target: str

    def __str__(self):
        return f"{self.ship} lobs a shell at {self.target}"

    def plan(self, state):
        return blast(state[self.ship], state[self.target], "shot", at_least=2)


class Mortars:
    """An order of its own class, among the game's attacks."""

    @hookimpl(wrapper=True)
    def navalwar_attacks(self, state, piece):
        orders = yield
        enemies = state.afloat(state.enemy_of(piece.side))
        return [*orders, *(Mortar(piece.name, enemy.name) for enemy in enemies[:1] if orders)]


def taken(battle, order):
    """Return the mean worth that an order takes from its target, by the battle's own odds."""
    state = battle.state
    name = state.plan(order).against.name
    after = battle.odds(order, most_paths=600, samples=300)
    return state.worth(state[name]) - after.mean(lambda b: b.state.worth(b.state[name]))


@functools.cache
def position(ruleset):
    """Return a record in which the League is about to roll for an attack.

    With it come the place of the attack on the menu, and the worth that it takes.
    """

    def rolled_attacks(battle):
        state, decision = battle.state, battle.decision
        at_the_start = len(battle.orders) == battle._checkpoint.orders
        for place, order in enumerate(decision.orders if decision.side == "Holy League" else ()):
            attack = at_the_start and order._plans and is_attack(state, order)
            if attack and state.plan(order).roll and (worth := taken(battle, order)) > 0.02:
                yield place, worth

    for seed in range(5):
        battle = Battle("galley-skirmish", ruleset, seed)
        if not play_on(battle, until=lambda b: next(rolled_attacks(b), None)).outcome:
            with tempfile.TemporaryDirectory() as folder:
                battle.save(path := Path(folder, "battle.json"))
                return path.read_bytes(), *next(rolled_attacks(battle))
    raise AssertionError("The League made no attack.")


def both(ruleset, rule, tmp_path):
    """Return that position without a house rule and with it, and the attack."""
    record, place, _ = position(ruleset)
    (path := tmp_path / "battle.json").write_bytes(record)
    plain, ruled = Battle.load(path), Battle.load(path, plugins=[rule])
    return plain, ruled, plain.decision.orders[place]


def power(battle, name):
    return sum(weapon.power for weapon in battle.state[name].profile(battle.state).weapons)


def reloaded(battle, rule, tmp_path):
    battle.save(path := tmp_path / "ruled.json")
    return Battle.load(path, plugins=[rule]), Record.load(path)


@pytest.mark.parametrize(
    ("rule", "way"),
    [(MoreDice, 1), (WetPowder, -1), (Magazines, 1), (LuckyShot, 1), (BorrowedLuck, 1)],
)
@pytest.mark.parametrize("ruleset", FIVE)
def test_previews_and_profiles_move_with_the_odds(ruleset, rule, way, tmp_path):
    plain, ruled, order = both(ruleset, rule, tmp_path)
    name = plain.state.plan(order).by.name

    odds = taken(ruled, order) - position(ruleset)[2]
    preview = ruled.preview(order).gain - plain.preview(order).gain
    assert way * odds > 0.01
    assert preview == pytest.approx(odds, rel=0.3, abs=0.02)
    assert way * (power(ruled, name) - power(plain, name)) > 0.01


@pytest.mark.parametrize("ruleset", FIVE)
def test_a_marker_is_weighed_logged_drawn_and_saved(ruleset, tmp_path):
    plain, ruled, order = both(ruleset, Shaken, tmp_path)
    name = plain.state.plan(order).against.name
    assert ruled.preview(order).gain > plain.preview(order).gain

    def struck(seed):
        after = ruled.copy(seed)
        after.apply(order)
        return after

    ruled = next(after for after in map(struck, range(20)) if after.state[name].markers)
    marked, state = ruled.state[name], ruled.state
    steady = attrs.evolve(marked, markers=()).profile(state)
    assert power(ruled, name) < sum(weapon.power for weapon in steady.weapons)
    assert f'{name} takes the marker "shaken".' in map(str, ruled.events)
    assert "shaken" in str(picture(ruled, zoom=True))
    loaded, record = reloaded(ruled, Shaken, tmp_path)
    assert loaded.state[name].markers == ("shaken",)
    assert all("shaken" in view.marks for view in record.pieces if view.name == name)


@pytest.mark.parametrize("ruleset", FIVE)
def test_an_added_order_is_offered_weighed_chosen_and_saved(ruleset, small_fight, tmp_path):
    plain, battle = (Battle(small_fight(), ruleset, plugins=p) for p in ([], [Rockets]))
    fresh = battle.copy()
    play_on(battle, "random", until=lambda b: b.decision.kind == "house rule")
    loaded, _ = reloaded(battle, Rockets, tmp_path)
    assert loaded.decision == battle.decision

    order, state = battle.decision.orders[1], battle.state
    assert str(order) == f"{order.ship}: fire a rocket at {order.target}"
    assert battle.preview(order).gain == pytest.approx(state.worth(state[order.target]) / 6)
    assert taken(battle, order) == pytest.approx(battle.preview(order).gain, abs=0.03)
    assert power(fresh, order.ship) > power(plain, order.ship) + 0.05

    given = len(battle.orders)
    play_on(battle, until=lambda b: len(b.orders) > given)
    assert isinstance(battle.orders[given], HouseOrder)
    assert "HOUSE-1" in [event.rule for event in battle.events if event.dice]
    assert reloaded(battle, Rockets, tmp_path)[0].orders == battle.orders


@pytest.mark.parametrize("ruleset", FIVE)
def test_an_order_of_its_own_class_joins_the_games_attacks(ruleset, small_fight, tmp_path):
    battle = Battle(small_fight(), ruleset, plugins=[Mortars])
    play_on(battle, until=lambda b: "HOUSE-1" in [event.rule for event in b.events[-9:]])
    assert any(isinstance(order, Mortar) for order in battle.orders)
    assert "HOUSE-1" in [event.rule for event in battle.events]
    assert reloaded(battle, Mortars, tmp_path)[0].orders == battle.orders
