"""The doctrine captain leaves his friends room to recoil (DBN-24)."""

import pytest

from navalwar.captains import play_on
from navalwar_de_bellis_navalibus.orders import Move


def two_lines(t, astern):
    """Return two Red galleys in combat, with two more so far astern, centre to centre."""
    return [
        t.ship(f"{name}{n}", "Lg", 120 * n, y)
        for name, y in (("R", 0), ("B", 120), ("Reserve ", -astern))
        for n in (0, 1)
    ]


def after_orders(t, ships):
    battle = t.orders(ships)
    return play_on(battle, until=lambda battle: battle.decision.kind not in ("group", "move"))


@pytest.mark.parametrize("astern", [130, 200, 260, 500])
def test_a_second_line_keeps_or_makes_room_for_a_recoil(t, astern):
    battle = after_orders(t, two_lines(t, astern))
    for n in (0, 1):
        way_back = battle.state[f"R{n}"].hull.zone("stern", 120)
        assert not any(way_back.overlaps(battle.state[f"Reserve {m}"].hull, 1) for m in (0, 1))


def test_the_nearer_astern_of_a_friend_the_greater_the_risk(t):
    battle = t.orders(two_lines(t, 450), "Reserve 0")
    clear, second, first = (battle.preview(Move("Reserve 0", p)).risk for p in (50, 150, 300))
    assert clear < second < first
