"""The turn, victory, previews and whole battles."""

import tomllib
from collections import Counter
from fractions import Fraction

import attrs
import pytest

import navalwar
from navalwar.captains import play_on
from navalwar.engine import Lose, Loss, Modifier, Pass, Pick
from navalwar.geometry import Pose
from navalwar.scenario import Scenario
from navalwar.testing import restage
from navalwar_oared_galleys import sequence, victory
from navalwar_oared_galleys.movement import turn_action
from navalwar_oared_galleys.orders import (
    Cut,
    Fire,
    Grapple,
    Melee,
    Row,
    Sail,
    Sprint,
    Stand,
    UnshipOars,
)

NAME = "oared-galleys"
SCENARIOS = navalwar.rulesets()[NAME].scenarios


def lost(*names, cause="boarding"):
    return {name: {"status": "fled", "losses": (Loss(name, "fled", cause),)} for name in names}


def test_oar_1_each_ship_has_one_card_in_the_deck():
    battle = restage("knights-and-corsairs", NAME, {}, sequence.deal(), wait=True)
    odds = battle.odds(Pass())
    assert odds.probability(lambda after: after.decision.side == "Knights") == Fraction(3, 8)


@pytest.mark.parametrize("pieces", [None, 1, (1,), "Capitana", ("Sultana",), ("Nobody",), ()])
def test_oar_1_only_one_of_her_own_side_can_be_picked(pieces):
    battle = navalwar.Battle("knights-and-corsairs", NAME, options={"first": "Knights"})
    with pytest.raises(navalwar.IllegalOrder, match="OAR-1"):
        battle.apply(Pick(pieces))


def test_oar_1_every_ship_acts_once_a_turn_and_the_first_option_leads():
    for seed in range(3):
        battle = navalwar.Battle(
            "knights-and-corsairs", NAME, seed=seed, options={"first": "Knights"}
        )
        assert battle.decision.side == "Knights"
        while battle.turn == 1:
            battle.apply(battle.decision.orders[0])
        movers = Counter(event.piece for event in battle.events if event.kind == "move")
        assert movers == dict.fromkeys(battle.state.pieces, 1)


def test_oar_1_the_card_of_a_sunken_ship_is_skipped(ship, table):
    ships = [ship("trireme"), ship(name="A2", at=(0, 40, 90)), ship("trireme", "B", (12, 0, 0))]
    battle = table(ships, sequence.deal(), dice=[1, 1, 1, 2])  # a Red card, the ram, a Blue card
    for order in (Pick(("A",)), Row("A", (0,) * 15)):
        battle.apply(order)
    assert (battle.state["B"].status, battle.decision.pieces) == ("sunk", ("A2",))


def test_oar_2_she_may_fire_before_or_after_moving_and_then_grapple(ship, table):
    battle = table([ship(), ship(name="B", at=(20, 0, 0))], sequence.act("A"), dice=[1, 1, 4])
    kinds = []
    for order in (Pass(), Row("A", (0,) * 10), Fire("A", "bow", "B"), Grapple("A", "B")):
        kinds.append(battle.decision.kind)
        battle.apply(order)
    assert kinds == ["fire", "move", "fire", "grapple"]


def test_oar_21_exactly_half_the_value_is_defeat():
    changes = lost("Sultana", "Ghazal", "San Giovanni", "Santa Fede")
    state = restage("knights-and-corsairs", NAME, changes).state
    assert victory.losses(state) == {"Knights": Fraction(68, 156), "Corsairs": Fraction(93, 186)}
    assert victory.navalwar_victory(state, final=False).winner == "Knights"


@pytest.mark.parametrize(
    ("gone", "winner"),
    [
        pytest.param(["Sultana"], "Knights", id="37% against none"),
        pytest.param(["Ghazal"], "Knights", id="13% against none"),
        pytest.param(["Ghazal", "Santa Fede"], None, id="13% against 22%"),
    ],
)
def test_oar_21_at_the_turn_limit_a_tenth_decides(gone, winner):
    state = restage("knights-and-corsairs", NAME, lost(*gone)).state
    assert victory.navalwar_victory(state, final=False) is None
    assert victory.navalwar_victory(state, final=True).winner == winner


@pytest.mark.parametrize(
    ("changes", "winner"),
    [
        (lost("Primrose", "Susan") | lost("La Cruel", "Leona"), "Alphonso"),
        (lost("Primrose", "Susan", cause=None) | lost("Hopewell", "Lion"), "English"),
        (lost("La Cruel", "Golondrina"), "English"),
        (lost("Primrose", "Lion", "La Cruel") | lost("Susan", cause=None), None),
    ],
)
def test_oar_21_a_convoy_marked_by_the_games_own_keys(changes, winner):
    data = tomllib.loads((SCENARIOS / "english-convoy.toml").read_text(encoding="utf-8"))
    del data["sides"][0]["objectives"]
    for entry in data["sides"][0]["squadrons"][1]["ships"]:
        entry["rules"] = {NAME: {"escapes_by": "east"}}
    state = restage(Scenario.from_dict(data, "convoy.toml"), NAME, changes).state
    assert victory.navalwar_victory(state, final=True).winner == winner


def test_the_english_convoy_is_judged_by_its_objective():
    edge = {"Primrose": {"pose": Pose(143, 36, 90)}, "Hopewell": {"pose": Pose(143, 60, 90)}}
    steps = turn_action("Primrose"), turn_action("Hopewell")
    battle = restage("english-convoy", NAME, edge, *steps)
    for name in edge:
        battle.apply(Sail(name, (0,) * 4))
    assert battle.state["Primrose"].losses == (Loss("Primrose", "fled", None),)
    (aim,) = battle.state.scenario.sides[0].objectives
    assert battle.state.mission.standing(aim) == "met"


@pytest.mark.parametrize(("edge", "cause"), [("east", None), ("west", "flight")])
def test_a_merchantman_escapes_only_by_her_own_edge(ship, act, edge, cause):
    merchantman = ship("merchantman", at=(99, 0, 90), build={"escapes_by": edge})
    assert act([merchantman], Sail("A", (0,) * 4)).state["A"].losses == (Loss("A", "fled", cause),)


def test_doctrine_battles_are_decided_and_use_the_whole_game():
    unseen = {"ram", "sideswipe", "shot", "board", "morale"}
    for seed in range(8):
        for scenario in ("knights-and-corsairs", "english-convoy"):
            battle = navalwar.play(scenario, NAME, seed=seed)
            battle.state.audit()
            assert not battle.outcome.timed_out
            unseen -= {event.kind for event in battle.events}
        if not unseen:
            break
    assert not unseen


def test_a_sprint_is_previewed_as_worth_it_only_when_it_reaches_the_enemy(ship, table):
    def net(x):
        ships = [ship("trireme"), ship("trireme", "B", at=(x, 0, 0))]
        preview = table(ships, turn_action("A")).preview(Sprint("A", 14))
        return preview.gain - preview.risk

    assert net(60) < 0 < net(20)


def test_the_preview_of_a_ram_knows_the_odds_of_the_boarding(ship, table):
    def net(fighters):
        ships = [ship(), ship(name="B", at=(16, 0, 0), fighters=fighters)]
        preview = table(ships, turn_action("A")).preview(Row("A", (0,) * 16))
        assert (preview.attack, preview.target) == ("ram", "B")
        return preview.gain - preview.risk

    assert net(30) < 0 < net(10) < net(6)


def test_a_shot_is_worth_the_whole_ship_when_it_would_kill_her_last_man(ship, table):
    hulk = ship("ironclad", "B", at=(10, 0, 0), fighters=0, sailors=0)
    battle = table([ship("galleon", at=(0, 0, 0)), hulk], turn_action("A"))
    # Any hit of five guns does it, and each hits on a 4.
    gain = battle.preview(Fire("A", "starboard", "B")).gain
    assert gain == pytest.approx(battle.state.worth(hulk) * 31 / 32)


class MoreBoarders:
    @navalwar.hookimpl(wrapper=True)
    def navalwar_plan(self):
        plan = yield
        ours = plan.roll and plan.roll.kind == "melee" and plan.by.side == "Red"
        return plan.rolling(dice=2 * plan.roll.dice) if ours else plan


class Cutlasses:
    @navalwar.hookimpl
    def navalwar_modifiers(self, roll):
        ours = roll.kind == "melee" and roll.piece.side == "Red"
        return [Modifier("cutlasses", 1)] * ours


class Mutiny:
    """After each round of a mêlée, B is taken on a 6."""

    @navalwar.hookimpl(wrapper=True)
    def navalwar_attack(self, state, order):
        done = yield
        if isinstance(order, Melee) and state.dice.hits(1, at_least=6):
            state.apply(Lose(state["B"], "captured", "boarding", "OAR-20", "B is taken."))
        return done


@pytest.mark.parametrize("rule", [MoreBoarders, Cutlasses, Mutiny])
def test_a_grapples_preview_follows_a_house_rule_of_the_melee(ship, table, rule):
    ships = [ship(), ship(name="B", at=(0, 5, 90), way=0)]
    even, ruled = (
        table(ships, sequence.throw_grapples("A"), plugins=plugins).preview(Grapple("A", "B"))
        for plugins in ([], [rule()])
    )
    assert even.gain == pytest.approx(even.risk)
    assert ruled.gain > even.gain + 0.1
    assert ruled.risk < even.risk - 0.1


def test_grappling_again_is_previewed_as_undoing_the_cut_that_freed_her(ship, table):
    def ships(*links):
        held = ("A",) * bool(links)
        foes = [ship(name=n, at=(0, y, 90), way=0, links=held) for n, y in (("B", 5), ("C", -5))]
        return [ship(way=0, links=links), *foes]

    cut = table(ships("B", "C"), sequence.cut_grapples("A")).preview(Cut("A"))
    again = table(ships(), sequence.throw_grapples("A")).preview(Grapple("A", "B"))
    assert cut.gain > cut.risk
    # A cut succeeds one time in three, and C, who lies alongside, would grapple her too.
    assert (again.risk, again.gain) == pytest.approx((3 * cut.gain, 3 * cut.risk))


def test_more_dice_in_a_melee_are_rolled_and_counted(ship, table):
    ships = [ship(way=0, links=("B",)), ship("galleon", "B", (0, 5, 90), way=0, links=("A",))]
    battle = table(
        ships, sequence.melee(), dice=[1] * 17 + [6] * 3 + [1] * 14, plugins=[MoreBoarders()]
    )
    assert battle.state["B"].fighters == 14 - 3


def test_a_ship_that_a_house_rule_takes_in_a_melee_lets_go(ship, table):
    ships = [ship(way=0, links=("B",)), ship(name="B", at=(0, 5, 90), way=0, links=("A",))]
    battle = table(ships, sequence.melee(), dice=[1] * 20 + [6], plugins=[Mutiny()])
    assert (battle.state["B"].status, battle.state["A"].links) == ("captured", ())


def test_a_grappled_galley_gains_nothing_by_unshipping_oars_that_nobody_can_row(ship, table):
    ours = ship(way=0, links=("B",), rowers=0, oars="shipped")
    battle = table([ours, ship(name="B", at=(0, 5, 90), way=0, links=("A",))], turn_action("A"))
    assert not battle.preview(UnshipOars("A")).gain


def test_oar_15_no_one_ram_sinks_a_whole_ironclad_so_the_two_are_locked(ship, act):
    ships = [ship("ironclad", way=12), ship("ironclad", "B", at=(11.5, 0, 0))]
    hit = act(ships, Sail("A", (0,) * 12), dice=[1, 6]).state["B"]
    assert (hit.points, hit.links) == (108 - 6 - 3 * 2 * 12, ("A",))


def test_a_preview_gives_the_place_that_the_order_leads_to(ship, table):
    battle = table([ship(), ship(name="A2", at=(16, 4, 0))], turn_action("A"), dice=None)
    for order in battle.decision.orders:
        if isinstance(order, Row | Stand):
            after = battle.copy()
            after.apply(order)
            place = after.state["A"].place(after.state.board)
            assert battle.preview(order).places == (("A", place),)


def test_the_audit_notices_a_one_sided_link_and_an_overlap(ship, table):
    for other in (
        ship(name="B", at=(0, 5, 90), links=("A",)),
        attrs.evolve(ship(), name="B", ships=("B",)),
    ):
        with pytest.raises(AssertionError):
            table([ship(), other], turn_action("A")).state.audit()


class SprintingSpoilsAim:
    @navalwar.hookimpl
    def navalwar_modifiers(self, roll):
        return [Modifier("sprinting", -2)] if roll.piece.effort else []


def test_previews_are_the_same_cold_or_warm():
    more = {"seed": 1, "options": {"turn_limit": 5}, "plugins": [SprintingSpoilsAim()]}
    battle = navalwar.Battle("knights-and-corsairs", NAME, **more)
    for order in navalwar.play("knights-and-corsairs", NAME, **more).orders:
        state, menu = battle.state, battle.decision.orders
        state.memo.clear()
        warm = {offered: offered.preview(state) for offered in reversed(menu)}
        for offered in menu:
            state.memo.clear()
            assert offered.preview(state) == warm[offered]
        battle.apply(order)


def test_a_battle_saved_among_a_melees_casualties_plays_on_alike(tmp_path):
    def in_a_melee(battle):
        return battle.decision.kind == "casualty" and battle.events[-1].rule == "OAR-20"

    battles = (navalwar.Battle("knights-and-corsairs", NAME, seed) for seed in range(1, 9))
    whole = next(battle for battle in battles if not play_on(battle, until=in_a_melee).outcome)
    whole.save(tmp_path / "melee.json")
    loaded = navalwar.Battle.load(tmp_path / "melee.json")
    for order in play_on(whole).orders[len(loaded.orders) :]:
        loaded.apply(order)
    assert list(loaded.events) == list(whole.events)
