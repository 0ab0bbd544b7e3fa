import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import navalwar
from navalwar import Battle, IllegalOrder, RecordError, hookimpl
from navalwar.engine import Modifier, Record
from navalwar.engine.record import write_document


@pytest.fixture
def saved(battle, tmp_path):
    battle.save(path := tmp_path / "battle.json")
    return path


def test_a_loaded_battle_plays_on_and_undoes_as_the_original(battle, saved, advance, standing):
    loaded = Battle.load(saved)
    assert standing(loaded) == standing(battle)
    for _ in range(20):
        assert loaded.undo() == battle.undo()
    assert standing(advance(loaded, 120)) == standing(advance(battle, 120))
    assert loaded.record().frames == battle.record().frames


def test_a_record_opens_without_playing(battle, saved):
    record = Record.load(saved)
    assert (record.events, record.ships) == (tuple(battle.events), battle.ships)


def test_saving_what_was_loaded_gives_the_same_file(saved, tmp_path):
    Battle.load(saved).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "is cut off"),
        (lambda text: text[:-2], "is cut off"),
        (lambda text: "", "is cut off"),
        (lambda text: text.replace('"seed":3', '"seed":4'), "has been edited"),
        (lambda text: text.replace('"seed":3', '"seed":'), "has been edited"),
        (lambda text: text.replace('"navalwar_record":1', '"navalwar_record":2'), "newer"),
        (lambda text: "format = 1", "not a navalwar record"),
        (lambda text: "[1]", "not a navalwar record"),
    ],
)
def test_a_spoilt_record_says_how(saved, spoil, message):
    saved.write_text(spoil(saved.read_text()))
    with pytest.raises(RecordError, match=f"battle.json: .*{message}"):
        Battle.load(saved)


def test_a_record_survives_an_editor_that_only_lays_it_out(battle, saved):
    text = json.dumps(json.loads(saved.read_text()), indent=2)
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert Battle.load(saved).events == battle.events


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_whole(battle, saved, advance, monkeypatch, fault):
    def fail(descriptor):
        raise fault

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RecordError if isinstance(fault, OSError) else KeyboardInterrupt):
        advance(battle, 5).save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


class Sharpshooters:
    @hookimpl
    def navalwar_modifiers(self):
        return [Modifier("sharpshooters", 1)]


def test_a_record_names_its_house_rules_and_imports_nothing(tmp_path):
    Battle("mirror-match", "brigs", plugins=[Sharpshooters]).save(path := tmp_path / "b.json")
    with pytest.raises(RecordError, match="played with Sharpshooters"):
        Battle.load(path)
    assert Battle.load(path, plugins=[Sharpshooters]).record().plugins == ("Sharpshooters",)


@pytest.mark.filterwarnings("ignore:.*a rule has changed since the save")
def test_a_record_opens_whole_and_plays_on_after_a_rule_has_changed(tmp_path, advance):
    class Anchored:
        @hookimpl
        def navalwar_check(self, state, order):
            if hasattr(order, "to") and order.to.hex != state[order.ship].hex:
                raise IllegalOrder("She is at anchor", "HOUSE-1")

    battle = Battle("mirror-match", "brigs")
    navalwar.captains.play_on(battle, until=lambda b: b.decision.kind == "fire")
    battle.save(path := tmp_path / "b.json")
    loaded = Battle.load(path, plugins=[Anchored])
    assert [event for event in loaded.events if event.rule != "CORE-6"] == list(battle.events)
    assert loaded.record().ships == loaded.ships
    assert len(advance(loaded, 10).events) > len(battle.events)


def places(node):
    children = node.items() if isinstance(node, dict) else list(enumerate(node))[:3]
    for key, child in children:
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


JUNK = st.sampled_from([None, -1, 10**9, 0.5, "", "Red", [], [[]], {}, {"$": "os.system"}, True])


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 10_000), junk=JUNK)
def test_a_malformed_record_with_a_good_checksum_loads_or_is_a_record_error(saved, place, junk):
    body = json.loads(saved.read_text())
    del body["navalwar_record"], body["checksum"]
    found = list(places(body))
    node, key = found[place * 7919 % len(found)]
    node[key] = junk
    write_document(path := saved.with_name("junk.json"), body)
    try:
        opened = Battle.load(path).scenario.title
    except RecordError as error:
        opened = str(error)
    assert opened in ("Mirror match", junk) or "junk.json" in opened
