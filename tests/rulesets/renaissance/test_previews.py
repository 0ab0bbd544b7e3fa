"""Previews, profiles and menus depend on the state alone, and strange orders are refused."""

import random

import attrs
import pytest

import navalwar
from navalwar import hookimpl
from navalwar.captains import play_on
from navalwar.engine import Modifier, Order
from navalwar.errors import IllegalOrder, PluginError
from navalwar.mechanics.bounds import begin_bound
from navalwar_renaissance.orders import Fire, Melee, NoOrder, Steer
from navalwar_renaissance.sequence import shooting


class ByPlace:
    """A house rule that reads where both ships are."""

    @hookimpl
    def navalwar_modifiers(self, roll):
        if roll.against is None:
            return []
        return [Modifier("place", round(roll.piece.pose.x + 2 * roll.against.pose.y) % 3)]


@pytest.mark.parametrize(
    ("scenario", "plugins"), [("galley-skirmish", [ByPlace()]), ("gravelines", [])]
)
def test_every_answer_is_the_same_cold_and_warm(scenario, plugins):
    shuffle = random.Random(0).shuffle

    def compare(battle):
        state = battle.state
        if battle.outcome or battle.decision.kind not in ("move", "group"):
            return battle.turn > 12
        questions = [order.preview for order in battle.decision.orders]
        questions += [ship.profile for ship in state.afloat()[::4]]
        for ship in map(state.__getitem__, battle.decision.pieces[:1]):
            questions += [lambda s, p=ship: s.moves(p), lambda s, p=ship: s.attacks(p)]
        shuffle(questions)
        warm = [ask(state) for ask in questions]
        for ask, answer in zip(questions, warm, strict=True):
            state.memo.clear()
            assert ask(state) == answer
        return battle.turn > 12

    play_on(navalwar.Battle(scenario, "renaissance", 0, plugins=plugins), until=compare)


def test_a_second_line_counts_only_for_the_move_that_keeps_it(t):
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("R1", "Gy", 0, -160), t.ship("B0", "Gy", 0, 200, 180)]
    together, alone = Steer(("R0", "R1"), ((200, 0),)), Steer(("R0",), ((200, 0),))
    battle = t.orders(ships, "R0", "R1", knots=0)
    assert battle.preview(together).gain > battle.preview(alone).gain
    battle.state.memo.clear()
    assert battle.preview(alone).gain < battle.preview(together).gain


def test_a_galley_that_rows_a_base_length_is_not_her_own_second_line(t):
    def stakes(gap):
        ships = [t.ship("R0", "Gy", 0, 0, 90), t.ship("B0", "Gy", 160 + gap, 0, 270)]
        preview = t.orders(ships, "R0").preview(Steer(("R0",), ((200, 0),)))
        return preview.gain, preview.risk

    assert stakes(160) == stakes(100)


@pytest.mark.parametrize(("astern", "taken"), [([], 1), ([("B1", "Gs", 0, 320, 180)], 15)])
def test_a_galley_with_no_room_to_recoil_is_seen_to_be_taken_whenever_she_loses(t, astern, taken):
    ships = [("R0", "Gy", 0, 0), ("B0", "Gy", 0, 160, 180), *astern]
    battle = t.stage([t.ship(*ship) for ship in ships], begin_bound("Red"))
    assert Melee("R0", "B0").preview(battle.state).gain == pytest.approx(taken / 36, abs=0.003)


def test_a_move_into_contact_is_worth_the_fight_that_follows(t):
    ships = [t.ship("R0", "Gy", 0, 0, 90), t.ship("B0", "MM", 300, 0)]
    preview = t.orders(ships, "R0").preview(Steer(("R0",), ((200, 0),)))
    # 4 and a die doubles 1 and a die in 15 ways, and a merchantman is then taken.
    assert (preview.attack, preview.target) == ("board", "B0")
    assert preview.gain == pytest.approx(15 / 36, abs=0.003)


def test_a_ship_with_no_order_is_seen_to_stand_on_or_to_rest(t):
    ships = [t.ship("R0", "Gn", 0, 0, 90), t.ship("R1", "Gy", 0, 160, 90)]
    places = t.orders(ships, "R0", "R1").preview(NoOrder(("R0", "R1"))).places
    assert [pose.x - ships[0].pose.x for _, pose in places] == pytest.approx([200, 0])


def test_a_reply_risks_nothing_that_holding_fire_would_save(t):
    battle = t.stage([t.ship("R0", "Ws", 0, 0), t.ship("B0", "MM", 400, 0)], shooting("Red"))
    battle.apply(Fire("R0", "B0"))
    reply = battle.preview(Fire("B0", "R0"))
    assert reply.gain > reply.risk == 0


def test_a_profile_of_a_ship_elsewhere_leaves_no_trace(t):
    ships = [t.ship("R0", "Gy", 0, 0), t.ship("B0", "Gy", 0, 900)]
    state = t.stage(ships, begin_bound("Red")).state
    ship = state["R0"]
    assert ship.at(ship.pose.advance(740)).profile(state).held
    assert not ship.profile(state).held


@attrs.frozen
class Salute(Order):
    guns: int


class Salutes:
    """A house rule that offers an order, and does not carry it out."""

    @hookimpl(wrapper=True)
    def navalwar_moves(self):
        return [*(yield), Salute(1)]

    @hookimpl(wrapper=True)
    def navalwar_attacks(self):
        return [*(yield), Salute(1)]


@pytest.mark.parametrize(("guns", "error"), [(1, PluginError), (21, IllegalOrder)])
def test_an_order_that_nothing_carries_out_is_refused(t, guns, error):
    ships = [t.ship("R0", "Gn", 0, 0), t.ship("B0", "Gn", 400, 0)]
    moving = t.orders(ships, "R0", plugins=[Salutes()])
    for battle in moving, t.stage(ships, shooting("Red"), plugins=[Salutes()]):
        with pytest.raises(error):
            battle.apply(Salute(guns))


@pytest.mark.parametrize(("paces", "bars"), [(10, False), (150, True), (200, False)])
def test_a_move_is_risky_if_it_leaves_a_friend_no_room_but_not_as_her_second_line(t, paces, bars):
    ships = [
        t.ship("R front", "Gy", 0, 0),
        t.ship("R rear", "Gy", 0, -360),
        t.ship("B", "Gy", 0, 300, 180),
    ]
    battle = t.orders(ships, "R rear", knots=0)
    preview = battle.preview(Steer(("R rear",), ((paces, 0.0),)))
    assert (preview.risk > 0.1) == bars
