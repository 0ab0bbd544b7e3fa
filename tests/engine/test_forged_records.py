"""Records whose checksums are right and whose contents are not."""

import math
import os
import threading

import pytest

from navalwar import Battle, RecordError
from navalwar.engine import Record, record, saving
from navalwar.engine.menus import Menu
from navalwar.engine.record import read_document, write_document

PIECE = ("frames", 0, "pieces", 0)


@pytest.fixture
def forged(tmp_path):
    Battle("mirror-match", "lissa-1866").save(path := tmp_path / "battle.json")

    def forge(place, value):
        node = body = read_document(path)
        for key in place[:-1]:
            node = node[key]
        node[place[-1]] = value(body) if callable(value) else value
        write_document(path, body)
        return path

    return forge


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ((*PIECE, "x"), "east", 'frames: pieces: x: expected a number, not "east"'),
        ((*PIECE, "x"), math.nan, "expected a number"),
        ((*PIECE, "y"), math.inf, "has no place"),
        ((*PIECE, "status"), "aloft", 'not "aloft"'),
        ((*PIECE, "side"), "Pirates", "not of the scenario's ships and sides"),
        ((*PIECE, "ships"), [], "no piece stands for"),
        (("title",), "\ud800", "title: expected text"),
        (("turn",), 10**15, "no battle has a turn"),
        (("seed",), [], "the seed must be a whole number"),
        (("board", "hexes"), True, "expected a HexMap"),
        (("board", "metres_per_unit"), 0, "no scale"),
        (("board", "unit"), {"$": "Fraction", "=": [1, 0]}, "ZeroDivisionError"),
        (("board", "unit"), {"$": "Fraction", "=": ["1e999999999"]}, "ValueError"),
    ],
)
def test_what_cannot_be_shown_is_refused(forged, place, value, cause):
    with pytest.raises(RecordError, match=f"battle.json: the record is malformed: .*{cause}"):
        Record.load(forged(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("declaring",), 7),
        (("state", "tables"), True),
        (("state", "pieces", 0, "losses"), "x"),
        (("state", "pieces", 0, "name"), lambda body: body["state"]["pieces"][1]["name"]),
    ],
)
def test_what_cannot_be_played_on_is_refused_and_can_still_be_shown(forged, place, value):
    path = forged(place, value)
    with pytest.raises(RecordError, match="cannot be played on"):
        Battle.load(path)
    assert Record.load(path).ruleset == "lissa-1866"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_pipe_is_held_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "MOST_BYTES", 100)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[b" " * 200], daemon=True).start()
    with pytest.raises(RecordError, match="may be at most"):
        Record.load(pipe)


def lazily_asked(path):
    """Save a battle whose waiting menu has yet to be worked out."""
    battle = Battle("mirror-match", "lissa-1866")
    for _ in range(40):
        battle.apply(battle.decision.orders[0])
        if isinstance(menu := battle.decision.orders, Menu) and not menu.read:
            battle.save(path)
            return battle
    pytest.fail("no menu was left unread")


def test_a_menu_that_only_the_stored_state_spoils_is_refused(tmp_path, monkeypatch):
    lazily_asked(path := tmp_path / "battle.json")
    errors = iter([KeyError("no such group"), None])  # as loaded, and then as played
    monkeypatch.setattr(saving, "_menu_error", lambda battle: next(errors))
    with pytest.raises(RecordError, match="cannot be played on: 'no such group'"):
        Battle.load(path)


def test_a_menu_that_a_rule_spoils_can_still_be_loaded_and_undone(tmp_path, monkeypatch):
    battle = lazily_asked(path := tmp_path / "battle.json")
    monkeypatch.setattr(Menu, "__len__", lambda menu: 1 // 0)
    assert Battle.load(path).undo() == battle.undo()
