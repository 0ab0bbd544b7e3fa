"""A battle as bytes for the database, and back."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from navalwar.engine import Battle, Order
from navalwar.engine.battle import from_document, to_document
from navalwar.engine.codec import Codec
from navalwar.engine.record import document_text, parse_document
from navalwar.errors import MissingPlugins, NavalwarError, RecordError
from navalwar.plugins import describe, load_plugins, plugin_name

_NAME = "the record"  # in messages, where a file would have its path


def chosen_plugins(files: Sequence[Path], house_rules: Iterable[str]) -> list[object]:
    """Return the server's loose games, and those of its house rules that are named."""
    return [p for p in load_plugins(files) if describe(p) or plugin_name(p) in house_rules]


def record_of(battle: Battle) -> bytes:
    return document_text(to_document(battle)).encode()


def battle_from(record: bytes, files: Sequence[Path]) -> Battle:
    try:
        document = parse_document(record, _NAME)
        _refuse_paths(document)
        return from_document(document, _NAME, chosen_plugins(files, _house_rules(document)))
    except MissingPlugins as error:
        why = f"The battle was played with {', '.join(error.names)}"
        raise RecordError(f"{why}. Start the server with --plugin and each file.") from None
    except NavalwarError as error:
        why = str(error).replace(f"{_NAME}: ", "")
        raise RecordError(why[:1].upper() + why[1:]) from None


def _house_rules(document: dict[str, object]) -> list[str]:
    names = document.get("plugins")
    return names if isinstance(names, list) else []


def _refuse_paths(document: dict[str, object]) -> None:
    """A record holds the tables that it overrode. One that only names their file would read it."""
    try:
        options, state = (dict(document[key]) for key in ("options", "state"))  # type: ignore[call-overload]
    except (LookupError, TypeError, ValueError):
        raise RecordError("the record is malformed: it lacks its options or its state.") from None
    if "tables" in options and state.get("tables") is None and state.get("house_tables") is None:
        raise RecordError("the record names a file of tables, and the server reads none.")


class Steps:
    """Writes down orders, and what captains remember, so that a record can be played up to date."""

    def __init__(self, battle: Battle) -> None:
        self._codec = Codec([battle._setup.game, *battle._setup.house_rules])
        self._memory = battle._memory
        self._written: list[str] = []

    def note(self, battle: Battle, order: Order | None = None) -> None:
        """Write down an order that has just been given, or else only what is remembered."""
        step = {} if order is None else {"order": self._codec.encode(order)}
        if battle._memory != self._memory:
            step["memory"], self._memory = self._codec.encode(battle._memory), battle._memory
        if step:
            self._written.append(json.dumps(step))

    def take(self, battle: Battle) -> list[str]:
        """Return what has been written since the last time."""
        self.note(battle)
        written, self._written = self._written, []
        return written

    def replay(self, battle: Battle, steps: Iterable[str]) -> None:
        for step in map(json.loads, steps):
            if "memory" in step:
                battle._memory = self._memory = self._codec.decode(step["memory"])
            if "order" in step:
                battle.apply(self._codec.decode(step["order"]))
