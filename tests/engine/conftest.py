import random

import pytest

import navalwar


@pytest.fixture
def advance():
    """Give random orders."""

    def give(battle, orders, seed=0):
        chance = random.Random(seed)
        for _ in range(orders):
            if battle.outcome is None:
                battle.apply(chance.choice(battle.decision.orders))
        return battle

    return give


@pytest.fixture
def battle(advance):
    """A battle in its third turn or so."""
    return advance(navalwar.Battle("mirror-match", "brigs", seed=3), 45)


@pytest.fixture
def standing():
    """All that can be seen of a battle."""
    return lambda b: (list(b.events), b.ships, b.orders, b.turn, b.wind, b.decision, b.outcome)
