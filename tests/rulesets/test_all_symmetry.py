"""Turning a scenario half round, or mirroring it, does just the same to its battle.

Two games are handed. Lions at Sea has a map of hexes that is not its own mirror image, and in
Renaissance a ship whose flight is blocked tries starboard first (REN-23). Lions at Sea
turns half round only on a sea whose hexes do, as this one's do.
"""

import math

import attrs
import pytest

import navalwar
from navalwar.captains import play_on
from navalwar.geometry import angle_between
from navalwar.scenario import Scenario
from navalwar.wind import Steady

WIDTH, HEIGHT = 2400, 2078  # 24 by 24 hexes, to the nearest metre
ISLAND = [(910, 1410), (1320, 1380), (1230, 1710)]
ANGLES = {"bearing", "pivot", "steers", "turn", "wheel"}  # fields of orders, starboard positive


def unchanged(x, y, heading=0):
    return x, y, heading


def turned(x, y, heading=0):
    return WIDTH - x, HEIGHT - y, (heading + 180) % 360


def mirrored(x, y, heading=0):
    return WIDTH - x, y, -heading % 360


class SteadyWind:
    """A table of compass points does not turn with the scenario."""

    @navalwar.hookimpl
    def navalwar_wind(self):
        return Steady()


def start(ruleset, image, formation, seed):
    def side(name, types, *pose):
        x, y, heading = image(*pose)
        ships = [{"type": t, "name": f"{name} {t}", "flagship": t == "lanterna"} for t in types]
        line = {"formation": formation, "at": [x, y], "heading": heading, "ships": ships}
        return {"name": name, "squadrons": [line]}

    island = {"kind": "land", "outline": [image(*corner)[:2] for corner in ISLAND]}
    scenario = {
        "format": 1,
        "title": "Off an island",
        "sea": {"width": WIDTH, "height": HEIGHT, "terrain": [island]},
        "wind": {"from": image(0, 0, 20)[2], "knots": 12},
        "sides": [
            side("Red", ["galley", "lanterna", "galleass"], 830, 960, 80),
            side("Blue", ["galliot", "lanterna", "galleon"], 1540, 1110, 265),
        ],
    }
    options = {"turn_limit": 10}
    return navalwar.Battle(
        Scenario.from_dict(scenario), ruleset, seed, plugins=[SteadyWind], options=options
    )


def is_image(battle, other, image):
    def facts(battle):
        asked = battle.decision
        return (
            [(piece.name, piece.status, piece.condition) for piece in battle.pieces],
            [event.dice for event in battle.events if event.dice],
            asked and (asked.side, asked.kind, asked.pieces, len(asked.orders)),
            battle.outcome,
        )

    return facts(battle) == facts(other) and all(
        math.dist((x, y), (its.x, its.y)) < 1 and angle_between(heading, its.heading) < 0.01
        for piece, its in zip(battle.pieces, other.pieces, strict=True)
        for x, y, heading in [image(piece.x, piece.y, piece.heading)]
    )


def other_hand(order):
    """Return a move with each of its angles to port for starboard."""

    def opposite(angle):
        return tuple(map(opposite, angle)) if isinstance(angle, tuple) else angle and -angle

    angles = ANGLES & attrs.fields_dict(type(order)).keys()
    return attrs.evolve(order, **{name: opposite(getattr(order, name)) for name in angles})


def answer(battle, order, other, image):
    """Give an order, and return the other battle after the order that is its image."""
    words, offered = str(order), battle.decision.orders
    if image is mirrored:
        words = "port".join(part.replace("port", "starboard") for part in words.split("starboard"))
    if order in offered:
        place, menu = offered.index(order), other.decision.orders
        likeliest = sorted(range(len(menu)), key=lambda n: (str(menu[n]) != words, abs(n - place)))
        candidates = [menu[n] for n in likeliest]
    else:
        candidates = [other_hand(order) if image is mirrored else order]
    battle.apply(order)
    for candidate in candidates:
        (after := other.copy()).apply(candidate)
        if is_image(battle, after, image):
            return after
    pytest.fail(f'In turn {battle.turn}, no order is the image of "{order}".')


def follow(ruleset, image, formation, captains, seed):
    battle, other = (start(ruleset, each, formation, seed) for each in (unchanged, image))
    assert is_image(battle, other, image)
    for order in play_on(battle.copy(), captains).orders:
        other = answer(battle, order, other, image)
    assert other.outcome


@pytest.mark.parametrize("captains", ["doctrine", "random"])
def test_a_battle_turned_half_round_is_the_same(each_ruleset, captains):
    follow(each_ruleset, turned, "line-abreast", captains, seed=2)


@pytest.mark.parametrize("ruleset", ["de-bellis-navalibus", "lissa-1866", "oared-galleys"])
@pytest.mark.parametrize("captains", ["doctrine", "random"])
def test_a_mirrored_battle_is_the_same(ruleset, captains):
    follow(ruleset, mirrored, "line-ahead", captains, seed=2)


def test_doctrine_captains_fight_a_turned_battle_the_same_way(each_ruleset):
    one, other = (play_on(start(each_ruleset, f, "wedge", 3)) for f in (unchanged, turned))
    assert is_image(one, other, turned)


def test_a_mirrored_renaissance_battle_is_the_same_until_a_ship_flees():
    battle, other = (start("renaissance", f, "line-ahead", 6) for f in (unchanged, mirrored))
    fled = play_on(
        battle.copy(), "random", until=lambda now: any(e.kind == "flight" for e in now.events)
    )
    assert fled.turn > 1
    for order in fled.orders[:-1]:
        other = answer(battle, order, other, mirrored)


def test_the_fleets_of_mirror_match_are_mustered_as_each_others_image(each_ruleset):
    ships = navalwar.Battle("mirror-match", each_ruleset).ships
    for red, blue in zip(ships[:9], ships[9:], strict=True):
        image = turned(red.x, red.y, red.heading)
        assert image == pytest.approx((blue.x, blue.y, blue.heading), abs=1)
