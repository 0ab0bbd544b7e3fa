"""What a ruleset says about itself before any battle."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import attrs


@attrs.frozen
class Option:
    """A switch that a ruleset offers. A value must have the type of ``default``."""

    name: str
    default: bool | int | float | str
    help: str
    #: The values allowed, if only some are.
    choices: tuple[bool | int | float | str, ...] = ()


@attrs.frozen(kw_only=True)
class Ruleset:
    """A game's identity: the answer to :func:`~navalwar.hookspecs.navalwar_ruleset`."""

    #: The name that users type, and the name of the entry point.
    name: str
    title: str
    geometry: Literal["hex", "table"]
    period: str = ""
    credit: str = ""
    #: A few words for each rule id. Logs and reports show them.
    rules: Mapping[str, str] = attrs.field(factory=dict, hash=False, repr=False)
    options: tuple[Option, ...] = attrs.field(default=(), repr=False)
    #: A folder of the game's own scenarios. Each is known by its file name, less ``.toml``.
    scenarios: Path | None = attrs.field(default=None, repr=False)
    #: The game's ``tables.toml``, and the attrs class that it is read into as ``state.tables``.
    tables: tuple[Path, type] | None = attrs.field(default=None, repr=False)
    #: Why the printed rules themselves make battles run to the turn limit, if they do.
    slow_because: str = attrs.field(default="", repr=False)
