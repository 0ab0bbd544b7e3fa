"""Terminal play, with the typing scripted."""

import re
from typing import Literal

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navalwar
from navalwar.display.figures import Mistyped, amended, figure_words
from navalwar.engine import Battle, Order
from navalwar.geometry import Pose
from navalwar.scenario import Scenario
from navalwar.terminal.map import chart, letter_pieces


def duel(red=(450, 750), blue=(1050, 750), blue_heading="W"):
    def side(name, ship, at, heading):
        ships = [{"type": "galleon", "name": ship, "at": at, "heading": heading}]
        return {"name": name, "squadrons": [{"ships": ships}]}

    land = {"kind": "land", "outline": [[0, 1200], [1500, 1200], [1500, 1500], [0, 1500]]}
    sides = [side("Red", "[bold]Ajax", red, "E"), side("Blue", "Hector", blue, blue_heading)]
    sea = {"width": 1500, "height": 1500, "terrain": [land]}
    return Scenario.from_dict({"title": "Duel", "sea": sea, "sides": sides})


def brigs(scenario=None):
    return Battle(scenario or duel(), "brigs", seed=1, options={"first": "Red"})


def lissa():
    return Battle("galley-skirmish", "lissa-1866", seed=1, options={"first": "Ottomans"})


def test_a_number_gives_that_order_and_the_captain_answers(sit):
    second = brigs().decision.orders[1]
    battle, shown = sit(brigs(), " 2. ")
    assert battle.orders[0] == second
    assert f" 2 {second}" in shown
    assert "[bold]Ajax" in shown
    assert re.search(r"Hector sails to .*\[BRG-2\]", shown)
    assert battle.decision.side == "Red"


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("", "Type an order's number"),
        ("0", "Give an order's number, from 1 to"),
        ("9" * 5000, "Give an order's number, from 1 to"),
        ("1 2", "These orders cannot be changed"),
        ("udno", 'Did you mean "undo"?'),
        ("undo", "You have no order to take back"),
        ("turn 45", 'Type "turn" with nothing after it'),
        ("A", "No piece is being chosen now"),
        ("map Nobody", 'No piece "Nobody"'),
        ("save no/such/folder.json", "cannot save the battle"),
        ("rule brg-4", "BRG-4: A rake"),
        ("ships", "a Hector: \u2190 270°"),
        ("look 2", "*"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_or_a_question_is_answered_and_changes_nothing(sit, slip, answer):
    battle, shown = sit(brigs(), slip)
    assert answer in shown.split("Red> ")[1]
    assert battle.orders == ()


WORDS = "1 2 look pick map all a j A inches=3 piv=-1e9 in=nan = , ² rule undo captain".split()  # noqa: SIM905
WORDS += "steer hold engage escort leave until then at as detach plan ask ott: : NE".split()  # noqa: SIM905


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join) | st.text(max_size=3)))
def test_whatever_is_typed_the_game_asks_again(sit, lines):
    _, shown = sit(lissa(), "1", *lines)
    assert shown.count("Ottomans> ") == len(lines) + 2


def test_a_broadside_shows_its_exact_odds(sit):
    # Four dice that hit on 5 or 6 all miss (2/3) ** 4 = 16/81 of the time.
    _, shown = sit(brigs(duel(blue=(450, 490), blue_heading="E")), "1")
    assert "fires at Hector  [shot on a; 80% to damage; gain" in shown


def test_any_piece_may_be_picked_and_sent_any_distance(sit):
    battle, shown = sit(lissa(), "A", "sahin", "1 inches=70", "1 in = 7.25 piv=-12.5")
    assert "A is Holy League galley 1, of Holy League" in shown
    assert "(rule LIS-2)" in shown
    assert battle.orders[0].pieces == ("Sahin",)
    assert attrs.astuple(battle.orders[1]) == ("Sahin", 7.25, -12.5)


def test_turn_hands_over_one_turn_and_undo_takes_all_of_it_back(sit):
    battle, _ = sit(lissa(), "turn")
    assert (battle.turn, battle.decision.side) == (2, "Ottomans")
    battle, _ = sit(lissa(), "2", "turn", "undo")
    assert (battle.turn, battle.orders) == (1, (lissa().decision.orders[1],))


def test_finish_plays_the_battle_that_the_captains_would(sit):
    battle, shown = sit(brigs(), "finish")
    assert battle.events == navalwar.play(duel(), "brigs", 1, options={"first": "Red"}).events
    assert all(str(event) in shown for event in battle.events)


def test_a_second_person_is_still_asked_when_the_first_hands_over(sit):
    battle, shown = sit(brigs(), "finish", people=["Red", "Blue"])
    assert (battle.turn, battle.decision.side) == (1, "Blue")
    assert shown.endswith("Blue> ")


def test_undo_reaches_back_past_a_save(sit, tmp_path):
    sit(brigs(), "2", f"save {tmp_path / 'mine.json'}")
    battle, _ = sit(Battle.load(tmp_path / "mine.json"), "undo")
    assert (battle.orders, battle.ships) == ((), brigs().ships)


def test_save_asks_before_it_writes_over_a_file(sit, tmp_path):
    (file := tmp_path / "notes.txt").write_text("mine")
    sit(brigs(), f"save {file}", "no")
    assert file.read_text() == "mine"
    sit(brigs(), f"save {file}", "yes")
    assert Battle.load(file).turn == 1


@attrs.frozen
class Row(Order):
    steers: tuple[int, ...] = ()
    effort: int | None = None
    astern: bool = False
    to: Pose = Pose(1, 2, 0)  # noqa: RUF009
    target: str = "Hector"
    helm: tuple[Literal["ahead", "port"], ...] = ()


LETTERS = {"Hector": "a", "Paris": "b"}


def test_every_kind_of_figure_is_read_as_it_is_shown():
    order = Row((1, 1, 1, 0), 4, True, Pose(1, 2.5, 90), "Paris", ("ahead", "ahead", "port"))
    typed = "steers=1*3,0 effort=4 astern=yes to.x=1 to.y=2.5 to.heading=90 target=b"
    typed += " helm=ahead*2,port"
    assert figure_words(order, LETTERS) == typed
    assert amended(Row(), typed, LETTERS) == order
    assert amended(order, figure_words(Row(), LETTERS), LETTERS) == Row()


@pytest.mark.parametrize(
    "typed",
    [
        "effort=1.5",
        "x=inf",
        "x=7,5",
        "astern=1",
        "target=z",
        "steers=1**",
        "helm=up",
        "t=1",
        "no=1",
    ],
)
def test_a_figure_of_the_wrong_kind_is_a_slip(typed):
    with pytest.raises(Mistyped):
        amended(Row(), typed, LETTERS)


def lines_of(battle, **view):
    return [line.plain for line in chart(battle, letter_pieces(battle), (60, 15), **view)]


def test_a_piece_is_drawn_in_the_row_and_column_of_its_hex():
    battle = brigs()
    top, *rows = lines_of(battle, about=[piece.pose for piece in battle.pieces])
    label = battle.muster.board.map.label(battle.state["Hector"].hex)
    (row,) = (row for row in rows if "\u2190a" in row)
    assert row[:3].strip() == label[:2]
    assert row.index("\u2190a") - top.index(label[2:]) in (0, 2)


def test_a_table_is_drawn_with_north_at_the_top_and_east_at_the_right():
    drawn = "\n".join(lines_of(Battle(duel(blue=(1050, 300)), "lissa-1866")))
    assert drawn.rindex("#") < drawn.index("\u2192A") < drawn.index("\u2190a")
    red, blue = (re.search(f".*{mark}", drawn)[0] for mark in ("\u2192A", "\u2190a"))
    assert len(red) < len(blue)


def test_a_crowd_is_counted_where_it_cannot_be_drawn():
    battle = Battle("lepanto-north", "brigs")
    *drawn, notes = lines_of(battle)
    marks = re.findall("[\u2190-\u2199][A-Za-z]+", "".join(drawn))
    assert len(marks) + int(re.search(r"No room for (\d+)", notes)[1]) == 55 + 62
