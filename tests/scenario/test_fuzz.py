"""Whatever it is given, the reader returns a scenario or raises a ScenarioError."""

import copy
import datetime
import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navalwar import ScenarioError
from navalwar.scenario import Scenario, Ship, bundled
from navalwar.scenario.reader import read_scenario

TEXT = bundled()["galley-skirmish"].read_text(encoding="utf-8") + (
    """
[current]
from = 90
knots = 1
[[wind.script]]
turn = 2
from = "S"
knots = 3
[types.fusta]
like = "galliot"
period = [1400, 1600]
rules.mine = { boxes = [1, 2] }
[history]
winner = "Ottomans"
losses.Ottomans = { ram = 2 }
"""
)
DATA = tomllib.loads(TEXT)
KEYS = st.sampled_from(["at", "heading", "front", "depth", "count", "name", "length", "rules"])
LEAVES = (
    st.sampled_from([None, True, 0, -1, 10**400, "wedge", "galley", datetime.date(1571, 10, 7)])
    | st.integers(-5, 5000)
    | st.floats()
    | st.text(max_size=6)
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | st.integers(), inner),
    max_leaves=4,
)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@settings(max_examples=250)
@given(st.integers(0, 999), st.sampled_from(["set", "drop", "add"]), KEYS, VALUES)
def test_any_change_to_the_data_is_read_or_refused(place, change, new_key, value):
    data = copy.deepcopy(DATA)
    every = list(slots(data))
    node, key = every[place % len(every)]
    if change == "drop":
        del node[key]
    else:
        node[new_key if change == "add" and isinstance(node, dict) else key] = value
    try:
        scenario = Scenario.from_dict(data)
    except ScenarioError:
        return
    assert Scenario.from_dict(json.loads(json.dumps(scenario.to_dict()))) == scenario


@settings(max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=4))
def test_any_change_to_the_bytes_is_read_or_refused(tmp_path_factory, start, cut, typed):
    file, content = tmp_path_factory.getbasetemp() / "fuzzed.toml", TEXT.encode()
    file.write_bytes(content[:start] + typed + content[start + cut :])
    try:
        message = f"fuzzed.toml has {len(read_scenario(file).ships)} ships"
    except ScenarioError as error:
        message = str(error)
    assert message.startswith("fuzzed.toml")
    assert message.isprintable()


def test_what_is_copied_for_each_ship_or_order_has_a_limit(data, van):
    data["types"] = {"galley": {"rules": {"mine": {f"k{n}": n for n in range(201)}}}}
    with pytest.raises(ScenarioError, match="201 values in rules are over the limit of 200"):
        Scenario.from_dict(data)
    del data["types"]
    van |= {"name": None, "orders": [{"do": "engage", "target": "Blue"}] * 50}
    data["sides"][0]["squadrons"] *= 41
    with pytest.raises(ScenarioError, match="2,050 orders in all are over the limit of 2,000"):
        Scenario.from_dict(data)


def test_a_large_squadron_is_briefed_without_comparing_ship_with_ship(data, van, monkeypatch):
    van["orders"] = [{"do": "engage", "target": "Blue"}]
    monkeypatch.setattr(Ship, "__eq__", lambda *_: pytest.fail("ships were compared"))
    (order,) = Scenario.from_dict(data).sides[0].squadrons[0].orders
    assert order.ships == ("Blue galley 1", "Blue galley 2", "Blue galley 3")
