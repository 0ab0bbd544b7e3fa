"""The part of a record that lets play go on: the ruleset's own state, the orders and the dice."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from navalwar.dice import Dice, ScriptedDice, SeededDice
from navalwar.engine import record as neutral
from navalwar.engine.codec import Codec
from navalwar.engine.conforming import conform
from navalwar.engine.journal import Given, Journal, Memory, SharedList
from navalwar.engine.muster import Muster
from navalwar.engine.pieces import Board, Piece
from navalwar.engine.runner import Checkpoint, opening
from navalwar.engine.setup import Setup
from navalwar.engine.snapshots import Snapshot
from navalwar.engine.views import TrailEntry, ship_views, view_of
from navalwar.errors import MissingPlugins, RecordError
from navalwar.plugins import (
    declared,
    describe,
    find_ruleset,
    fingerprint,
    is_installed,
    load_plugins,
    plugin_name,
)
from navalwar.ruleset import Ruleset
from navalwar.tables import AllTables, Table, all_tables

if TYPE_CHECKING:
    from navalwar.engine.battle import Battle

_WATCH = "Record.load and navalwar replay can still show it."


class Saved(NamedTuple):
    """A battle with nothing running in it."""

    setup: Setup
    muster: Muster
    seed: int
    dice: Dice
    journal: Journal
    start: Checkpoint
    checkpoint: Checkpoint
    #: The last state of a battle that is over.
    end: Snapshot | None
    memory: Memory


def encode(record: neutral.Record, saved: Saved) -> dict[str, Any]:
    """Return both parts of a record, as JSON values."""
    setup, journal, checkpoint = saved.setup, saved.journal, saved.checkpoint
    codec = Codec([setup.game, *setup.house_rules])
    now = saved.end or checkpoint.snapshot
    body = neutral.encode_record(record)
    body["orders"] = [
        {"side": g.side, "order": codec.encode(g.order), "events": g.events, "dice": g.tape}
        for g in journal.given
    ]
    memories = [(), *(given.memory for given in journal.given), saved.memory]
    body["memory"] = [
        [orders, codec.encode(now)]
        for orders, (before, now) in enumerate(pairwise(memories))
        if now != before
    ]
    body["fingerprints"] = _fingerprints(setup)
    body["declaring"] = [d.name for d in setup.declarations if d.rules or d.options or d.tables]
    body["dice"] = {"rolled": list(journal.tape), **_encode_dice(saved.dice)}
    state = {
        "muster": saved.muster,
        "muster_dice": saved.start.tape,
        "tables": setup.tables.game if setup.overrides else None,
        "house_tables": setup.tables.house if setup.overrides else None,
        "orders": checkpoint.orders,
        "dice": checkpoint.tape,
        "turn": now.turn,
        "wind": now.wind,
        "pieces": tuple(now.pieces.values()),
        "notes": tuple((secret_of, note) for (_, secret_of), note in now.notes.items()),
        "agenda": now.agenda,
    }
    body["state"] = {key: codec.encode(value) for key, value in state.items()}
    return body


def _fingerprints(setup: Setup) -> dict[str, str]:
    """Return a digest of each house rule, and of a game that is not installed."""
    plugins = (*setup.house_rules, *([] if is_installed(setup.game) else [setup.game]))
    return {plugin_name(plugin): digest for plugin in plugins if (digest := fingerprint(plugin))}


def _encode_dice(dice: Dice) -> dict[str, Any]:
    if type(dice) is SeededDice:
        return {"seed": dice.seed, "position": dice.position}
    if type(dice) is ScriptedDice:
        return {"faces": dice.faces, "then": dice.then, "position": dice.position}
    raise RecordError(f"Only seeded and scripted dice can be saved, not {type(dice).__name__}.")


def decode(
    document: dict[str, Any], path: str | os.PathLike[str], plugins: Iterable[object]
) -> Saved:
    """Read both parts of a record. Messages call it ``path``."""
    record = neutral.decode_record(document, path)
    given = load_plugins(plugins)
    house_rules = [plugin for plugin in given if describe(plugin) is None]
    names = [plugin_name(plugin) for plugin in house_rules]
    missing = [name for name in record.plugins if name not in names]
    with playable(path):
        declaring = set(document.get("declaring", ()))
    if missing and (record.outcome is None or declaring.intersection(missing)):
        raise MissingPlugins(str(path), tuple(missing))
    with playable(path):
        game, ruleset = find_ruleset(record.ruleset, given)
        saved = _decode_state(
            document, record, given, ruleset, Codec([game, *house_rules], ruleset.renamed)
        )
        then, now = dict(document.get("fingerprints", {})), _fingerprints(saved.setup)
    for name in [] if record.outcome else now:
        if then.get(name, now[name]) != now[name]:
            why = f"{name} has changed since the save. The battle goes on under it as it now is"
            warnings.warn(f"{path}: {why}.", RuntimeWarning, stacklevel=4)
    return saved


@contextmanager
def playable(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn whatever a record's state makes the rules raise into an error that names the file."""
    try:
        yield
    except Exception as error:
        why = str(error).rstrip(".")
        raise RecordError(f"{path}: the battle cannot be played on: {why}. {_WATCH}") from error


def with_sound_menu(battle: Battle) -> Battle:
    """Return a loaded battle, unless its stored state keeps the waiting menu from being listed.

    If the same orders lead to the same error, a rule is to blame, and undo can still get past it.
    """
    if error := _menu_error(battle):
        again = battle.copy()
        if not again._journal.given:
            raise error
        order = again._journal.given[-1].order
        again.undo()
        again.apply(order)
        if not _menu_error(again):
            raise error
    return battle


def _menu_error(battle: Battle) -> Exception | None:
    try:
        if not battle.outcome:
            len(battle.decision.orders)
    except Exception as error:
        return error
    return None


def _tables(
    game: Any, house: Any, plugins: Iterable[object], ruleset: Ruleset, codec: Codec
) -> AllTables | None:
    """Return tables that were overridden, in the shape of today's."""
    if game is None and house is None:
        return None
    declarations = (declared(plugin) for plugin in plugins if describe(plugin) is None)
    today = all_tables(ruleset.tables, {one.name: one.tables for one in declarations if one.tables})
    if game is not None and ruleset.tables:
        game = codec.decode_over(game, today.game)
        conform(game, ruleset.tables[1] or dict)
        today = today._replace(game=game if ruleset.tables[1] else Table(game))
    return today._replace(house=Table(codec.decode_over(house, today.house))) if house else today


def _check_pieces(pieces: Iterable[Piece], board: Board, record: neutral.Record) -> None:
    """Raise unless a game's own pieces can be shown, and stand for all the scenario's ships."""
    conform(board, Board)
    conform(views := [view_of(piece, board) for piece in pieces])
    ship_views(views, record.scenario)


def _decode_state(
    document: dict[str, Any],
    record: neutral.Record,
    plugins: Iterable[object],
    ruleset: Ruleset,
    codec: Codec,
) -> Saved:
    stored = dict(document["state"])
    tables = _tables(
        stored.pop("tables"), stored.pop("house_tables", None), plugins, ruleset, codec
    )
    state = {key: codec.decode(value) for key, value in stored.items()}
    notes = [note for note in state["muster"].notes if note is not None]
    state["muster"] = attrs.evolve(state["muster"], notes=notes)
    setup = Setup(record.scenario, record.ruleset, plugins, record.options, tables)
    dice = dict(document["dice"])
    journal = Journal(events=SharedList(record.events), tape=SharedList(dice.pop("rolled")))
    changes_before = []  # for each number of events, from 0
    for index, frame in enumerate(record.frames, -1):
        changes: list[TrailEntry] = [(index, frame.wind), *((index, p) for p in frame.pieces)]
        journal.trail.extend(changes)
        changes_before.append(len(journal.trail))
    memories = {orders: codec.decode(kept) for orders, kept in document.get("memory", ())}
    memory: Memory = ()
    for orders, entry in enumerate(document["orders"]):
        memory = memories.get(orders, memory)
        order, events = codec.decode(entry["order"]), entry["events"]
        journal.given.append(
            Given(entry["side"], order, events, changes_before[events], entry["dice"], memory)
        )
    now = Snapshot(
        state["turn"],
        state["wind"],
        {piece.name: piece for piece in state["pieces"]},
        {(type(note), secret_of): note for secret_of, note in state["notes"] if note is not None},
        state["agenda"],
        record.outcome,
    )
    _check_pieces(now.pieces.values(), state["muster"].board, record)
    if record.outcome:
        checkpoint = Checkpoint(now, len(journal.given), len(journal.tape))
    else:
        checkpoint = Checkpoint(now, state["orders"], state["dice"])
    return Saved(
        setup,
        state["muster"],
        record.seed,
        ScriptedDice(**dice) if "faces" in dice else SeededDice(**dice),
        journal,
        Checkpoint(opening(setup, state["muster"]), 0, state["muster_dice"]),
        checkpoint,
        now if record.outcome else None,
        memories.get(len(journal.given), memory),
    )
