"""The neutral part of a record: enough to read and draw a battle without its ruleset."""

from __future__ import annotations

import hashlib
import json
import math
import os
from collections.abc import Mapping
from typing import Any, get_type_hints

import attrs

from navalwar.engine.codec import Codec
from navalwar.engine.conforming import Misfit, conform
from navalwar.engine.events import CORE_RULES, Event, Modifier, Outcome
from navalwar.engine.intentions import Intention, Task, intentions
from navalwar.engine.journal import Journal, Memory
from navalwar.engine.muster import Fit, Muster
from navalwar.engine.pieces import Board, Loss
from navalwar.engine.setup import Setup
from navalwar.engine.state import State
from navalwar.engine.views import Frame, PieceView, ShipView, frames, ship_views
from navalwar.errors import NavalwarError, RecordError
from navalwar.files import write_whole
from navalwar.plugins import plugin_name
from navalwar.ruleset import Rule
from navalwar.scenario import Scenario
from navalwar.scenario.limits import MAX_TURNS
from navalwar.wind import Wind

FORMAT = 1
MOST_BYTES = 500_000_000
_OPENING = '{"navalwar_record":'
_LEAST_METRES = 1e-6
_MALFORMED = (
    *(NavalwarError, LookupError, TypeError, ValueError),
    *(AttributeError, ArithmeticError, RecursionError),
)


@attrs.frozen(kw_only=True)
class Record:
    """A battle so far, in neutral terms. It opens whatever has become of its ruleset."""

    scenario: Scenario = attrs.field(repr=False)
    #: The ruleset's name and title, and a few words for each of its rule ids.
    ruleset: str
    title: str = attrs.field(repr=False)
    rules: Mapping[str, str] = attrs.field(repr=False)
    seed: int
    options: Mapping[str, Any]
    #: The names of the house rules.
    plugins: tuple[str, ...]
    #: The title of each that has one, by its name.
    plugin_titles: Mapping[str, str] = attrs.field(factory=dict, repr=False)
    board: Board = attrs.field(repr=False)
    fits: tuple[Fit, ...] = attrs.field(repr=False)
    frames: tuple[Frame, ...] = attrs.field(repr=False)
    #: Each change of a side's plan or standing orders.
    intentions: tuple[Intention, ...] = attrs.field(default=(), repr=False)
    turn: int
    outcome: Outcome | None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that happened."""
        return tuple(frame.event for frame in self.frames if frame.event)

    @property
    def pieces(self) -> tuple[PieceView, ...]:
        """Each piece as it stands at the end."""
        return tuple({p.name: p for frame in self.frames for p in frame.pieces}.values())

    @property
    def ships(self) -> tuple[ShipView, ...]:
        """Each ship as it stands at the end."""
        return ship_views(self.pieces, self.scenario)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Record:
        """Read a file that ``Battle.save`` wrote, to be watched and not played on."""
        return decode_record(read_document(path), path)


def make_record(
    setup: Setup,
    muster: Muster,
    seed: int,
    journal: Journal,
    state: State[Any, Any],
    memory: Memory,
) -> Record:
    options = setup.given_options.items()
    return Record(
        scenario=setup.scenario,
        ruleset=setup.ruleset.name,
        title=setup.ruleset.title,
        rules={**CORE_RULES, **setup.ruleset.rules},
        seed=seed,
        options={k: os.fspath(v) if isinstance(v, os.PathLike) else v for k, v in options},
        plugins=tuple(map(plugin_name, setup.house_rules)),
        plugin_titles={one.name: one.title for one in setup.declarations if one.title},
        board=state.board,
        fits=muster.fits,
        frames=tuple(frames(journal.events, journal.trail, muster.board)),
        intentions=intentions(state, journal, memory),
        turn=state.turn,
        outcome=state.outcome,
    )


def encode_record(record: Record) -> dict[str, Any]:
    """Return a record as JSON values. A frame gives a piece's changed fields, and no others."""
    shown: dict[str, dict[str, Any]] = {}
    wind, encoded = None, []
    for frame in record.frames:
        entry = attrs.asdict(frame.event, filter=_is_set) if frame.event else {}
        for piece in frame.pieces:
            before, now = shown.get(piece.name, {}), attrs.asdict(piece)
            changed = {key: value for key, value in now.items() if before.get(key) != value}
            entry.setdefault("pieces", []).append({"name": piece.name, **changed})
            shown[piece.name] = now
        if frame.wind != wind:
            entry["wind"] = attrs.asdict(wind := frame.wind)
        encoded.append(entry)
    return {
        "scenario": record.scenario.to_dict(),
        "ruleset": record.ruleset,
        "title": record.title,
        "rules": dict(record.rules),
        "sources": {key: r.source for key, r in record.rules.items() if isinstance(r, Rule)},
        "seed": record.seed,
        "options": dict(record.options),
        "plugins": record.plugins,
        "plugin_titles": dict(record.plugin_titles),
        "turn": record.turn,
        "outcome": record.outcome and attrs.asdict(record.outcome),
        "board": Codec().encode(record.board),
        "fits": [attrs.asdict(fit) for fit in record.fits],
        "frames": encoded,
        "intentions": [attrs.asdict(one, filter=_is_set) for one in record.intentions],
    }


def _is_set(field: attrs.Attribute[Any], value: object) -> bool:
    return value != field.default


def decode_record(document: dict[str, Any], path: str | os.PathLike[str]) -> Record:
    try:
        rules = dict(document["rules"])
        sources = document.get("sources", {})
        record = Record(
            scenario=Scenario.from_dict(document["scenario"], source=str(path))
            ._as_recorded()
            .by_teams(),
            **{key: document[key] for key in ("ruleset", "title", "seed", "turn")},
            rules=rules | {key: Rule(source, rules[key]) for key, source in sources.items()},
            options=dict(document["options"]),
            plugins=tuple(document["plugins"]),
            plugin_titles=dict(document.get("plugin_titles", {})),
            outcome=document["outcome"] and Outcome(**document["outcome"]),
            board=Codec().decode(document["board"]),
            fits=tuple(Fit(**fit) for fit in document["fits"]),
            frames=_decode_frames(document["frames"]),
            intentions=tuple(map(_decode_intention, document.get("intentions", ()))),
        )
        _check_kinds(record)
        _check_battle(record)
    except Misfit as error:
        raise RecordError(f"{path}: the record is malformed: {error}.") from error
    except _MALFORMED as error:
        raise RecordError(f"{path}: the record is malformed: {error!r:.300}.") from error
    return record


def _check_kinds(record: Record) -> None:
    for name, hint in get_type_hints(Record).items():
        if name not in ("scenario", "seed", "options", "plugins"):  # the last two may name files
            try:
                conform(getattr(record, name), hint)
            except Misfit as error:
                raise Misfit(f"{name}: {error}") from None
    conform([*record.rules.values(), *record.plugin_titles.values()], list[str])
    if type(record.seed) is not int or not all(isinstance(name, str) for name in record.plugins):
        raise Misfit("the seed must be a whole number, and each plugin's name a text")


def _check_battle(record: Record) -> None:
    """Raise `Misfit` unless the frames show this scenario's ships, at times and places."""
    scenario, opening = record.scenario, record.frames[0]
    ships, sides = {ship.name for ship in scenario.ships}, {side.name for side in scenario.sides}
    for turn in {record.turn, *(event.turn for event in record.events)}:
        if type(turn) is not int or not 0 <= turn <= MAX_TURNS + 1:
            raise Misfit(f"no battle has a turn {turn}")
    if opening.event or not all(frame.event for frame in record.frames[1:]):
        raise Misfit("each frame but the first must have an event")
    if not _LEAST_METRES <= record.board.metres_per_unit < math.inf:
        raise Misfit("the board has no scale")
    for piece in (piece for frame in record.frames for piece in frame.pieces):
        if piece.ships and not (piece.side in sides and ships.issuperset(piece.ships)):
            raise Misfit(f"{piece.name!a:.100} is not of the scenario's ships and sides")
        figures = piece.x, piece.y, piece.heading, piece.length, piece.beam, piece.condition
        if not math.isfinite(sum(figures)) or min(piece.length, piece.beam) < 0:
            raise Misfit(f"{piece.name!a:.100} has no place or no size")
    for pieces in (opening.pieces, record.pieces):
        if missing := ships.difference(*(piece.ships for piece in pieces)):
            raise Misfit(f"no piece stands for {min(missing)}")


def _decode_intention(entry: dict[str, Any]) -> Intention:
    tasks = (Task(**task | {"to": tuple(task.get("to", ())) or None}) for task in entry["tasks"])
    return Intention(entry["frame"], entry["side"], entry["plan"], tuple(tasks))


def _decode_frames(entries: list[dict[str, Any]]) -> tuple[Frame, ...]:
    shown: dict[str, dict[str, Any]] = {}
    wind, decoded = Wind(**entries[0]["wind"]), []
    for entry in map(dict, entries):
        pieces = []
        for changed in entry.pop("pieces", ()):
            now = shown[changed["name"]] = shown.get(changed["name"], {}) | changed
            frozen: dict[str, Any] = {key: tuple(now[key]) for key in ("ships", "marks")}
            frozen["markers"] = tuple(now.get("markers", ()))
            frozen["losses"] = tuple(Loss(**loss) for loss in now["losses"])
            pieces.append(PieceView(**now | frozen))
        if "wind" in entry:
            wind = Wind(**entry.pop("wind"))
        if entry:
            entry["dice"] = tuple(entry.get("dice", ()))
            entry["modifiers"] = tuple(Modifier(**one) for one in entry.get("modifiers", ()))
        decoded.append(Frame(Event(**entry) if entry else None, tuple(pieces), wind))
    return tuple(decoded)


def _digest(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def document_text(body: dict[str, Any]) -> str:
    """Return the text of a record's file, with its format and checksum."""
    document = {"navalwar_record": FORMAT, "checksum": _digest(body), **body}
    return json.dumps(document, separators=(",", ":")) + "\n"


def write_document(path: str | os.PathLike[str], body: dict[str, Any]) -> None:
    """Write a record's file."""
    try:
        write_whole(path, document_text(body))
    except OSError as error:
        raise RecordError(f"{path}: cannot save the battle: {error.strerror}.") from error


def _content(path: str | os.PathLike[str]) -> bytes:
    if os.path.getsize(path) <= MOST_BYTES:
        with open(path, "rb") as file:  # a pipe or a device gives no size
            if len(content := file.read(MOST_BYTES + 1)) <= MOST_BYTES:
                return content
    raise RecordError(f"{path}: a record may be at most {MOST_BYTES // 10**6} MB.")


def read_document(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Read a record's file."""
    try:
        content = _content(path)
    except OSError as error:
        raise RecordError(f"{path}: cannot read the record: {error.strerror}.") from error
    except ValueError as error:
        raise RecordError(f"{path!r} is not a file's name.") from error
    return parse_document(content, path)


def parse_document(content: bytes, path: str | os.PathLike[str]) -> dict[str, Any]:
    """Parse a record, refusing one that is cut off, edited or of a newer format.

    :param path: What messages call it.
    """
    try:
        text = content.decode("utf-8-sig")
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if not _OPENING.startswith("".join(text[:80].split())[: len(_OPENING)]):
            raise RecordError(f"{path}: this is not a navalwar record.") from error
        ends_early = error.pos >= len(text.rstrip()) - 6 or error.msg.startswith("Unterminated")
        fault = "is cut off" if ends_early else "has been edited, and is no longer JSON"
        raise RecordError(f"{path}: the record {fault}, at character {error.pos}.") from error
    except (ValueError, RecursionError) as error:
        raise RecordError(f"{path}: this is not a navalwar record.") from error
    if not isinstance(document, dict) or type(document.get("navalwar_record")) is not int:
        raise RecordError(f"{path}: this is not a navalwar record.")
    if (version := document.pop("navalwar_record")) > FORMAT:
        raise RecordError(
            f"{path}: the record has format {version}, which is newer than this navalwar "
            f"reads ({FORMAT}). Upgrade navalwar."
        )
    if document.pop("checksum", None) != _digest(document) or version < 1:
        raise RecordError(f"{path}: the record has been edited since it was saved.")
    return document
