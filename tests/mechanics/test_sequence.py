import pytest

from navalwar import Battle, IllegalOrder
from navalwar.engine import Pick, step
from navalwar.mechanics.sequence import each_piece, foremost_first
from navalwar.testing import restage

REDS = tuple(f"Red galley {n}" for n in range(1, 9))


@step
def report(state, name):
    state.log("command", "BRG-1", name)


def test_the_owner_takes_pieces_in_any_order_on_the_menu_or_off_it():
    battle = restage("mirror-match", "brigs", {}, each_piece(REDS, report, "pick", "BRG-1"))
    assert Pick(REDS[-1:]) not in battle.decision.orders
    battle.apply(Pick(REDS[-1:]))
    for wrong in (REDS[-1:], ("Blue flagship",), REDS[:2], ()):
        with pytest.raises(IllegalOrder, match="BRG-1"):
            battle.apply(Pick(wrong))
    while battle.decision.kind == "pick":
        battle.apply(battle.decision.orders[0])
    assert [str(event) for event in battle.events] == [REDS[-1], *REDS[:-1]]


def test_a_tied_roll_for_first_move_is_rolled_again():
    battle = Battle("mirror-match", "brigs", dice=[3, 3, 2, 5])
    assert (battle.decision.side, battle.events[0].dice) == ("Blue", (3, 3, 2, 5))


def test_the_piece_nearest_the_enemy_comes_first():
    at = Battle("mirror-match", "brigs").state["Blue flagship"].hex.neighbour(3)
    state = restage("mirror-match", "brigs", {"Red galley 8": {"hex": at}}).state
    assert foremost_first(state, state.afloat("Red"))[0] == "Red galley 8"
