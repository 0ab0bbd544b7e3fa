"""What a ruleset says about itself before any battle."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self, get_args

import attrs

from navalwar.errors import PluginError, did_you_mean

#: Where a rule or a number comes from. ``deduced`` and ``designed`` are ours, and not the game's
#: author's; ``house`` is a house rule's.
Source = Literal["printed", "recovered", "deduced", "designed", "house"]
SOURCES: tuple[Source, ...] = get_args(Source)


class Rule(str):
    """A few words for a rule, with where it comes from.

    >>> rule = Rule("designed", "Bow guns are a third battery")
    >>> print(rule, rule.source, rule.ours, sep="; ")
    Bow guns are a third battery; designed; True
    """

    #: ``printed``, ``recovered`` from a damaged text, ``deduced``, ``designed`` or ``house``.
    source: Source

    def __new__(cls, source: Source, words: str) -> Self:
        if source not in SOURCES:
            raise PluginError(f'No rule has the source "{source}". {did_you_mean(source, SOURCES)}')
        rule = super().__new__(cls, words)
        rule.source = source
        return rule

    def __getnewargs__(self) -> tuple[Source, str]:  # type: ignore[override]
        return self.source, str(self)

    @property
    def ours(self) -> bool:
        """Whether it is deduced or designed, so that the game's author did not write it."""
        return self.source in ("deduced", "designed")


def cite(rule: str, rules: Mapping[str, str]) -> str:
    """Return a rule's id as a reader is shown it: marked, if the rule is not its author's.

    >>> cite("LIS-26", {"LIS-26": Rule("designed", "Bow guns are a third battery")})
    'LIS-26 (ours)'
    """
    words = rules.get(rule)
    if not isinstance(words, Rule):
        return rule
    return rule + (" (ours)" if words.ours else " (house rule)" if words.source == "house" else "")


def cite_all(text: str, rules: Mapping[str, str]) -> str:
    """Return text with a mark after the id of each rule that is ours.

    >>> cite_all("See LIS-2 and LIS-26.", {"LIS-26": Rule("designed", "Bow guns")})
    'See LIS-2 and LIS-26 (ours).'
    """
    return re.sub(
        r"\b\w+(?:[-.]\w+)*\b(?! \(ours| \(house)", lambda word: cite(word[0], rules), text
    )


@attrs.frozen
class Option:
    """A switch that a ruleset or a house rule offers. A value must have the type of ``default``."""

    name: str
    default: bool | int | float | str
    help: str
    #: The values allowed, if only some are.
    choices: tuple[bool | int | float | str, ...] = ()


def _file_and_class(
    tables: str | os.PathLike[str] | tuple[Path, type | None] | None,
) -> tuple[Path, type | None] | None:
    return (Path(tables), None) if isinstance(tables, str | os.PathLike) else tables


@attrs.frozen(kw_only=True)
class Ruleset:
    """A game's identity: the answer to :func:`~navalwar.hookspecs.navalwar_ruleset`."""

    #: The name that users type, and the name of the entry point.
    name: str
    title: str
    geometry: Literal["hex", "table"]
    period: str = ""
    credit: str = ""
    #: A few words for each rule id, best given as a :class:`Rule`. Logs and reports show them.
    rules: Mapping[str, str] = attrs.field(factory=dict, hash=False, repr=False)
    options: tuple[Option, ...] = attrs.field(default=(), repr=False)
    #: A folder of the game's own scenarios. Each is known by its file name, less ``.toml``.
    scenarios: Path | None = attrs.field(default=None, repr=False)
    #: The path of the game's ``tables.toml``, which is read as ``state.tables``; or a pair of that
    #: path and the attrs class to read it into.
    tables: tuple[Path, type | None] | None = attrs.field(
        default=None, converter=_file_and_class, repr=False
    )
    #: For records saved by earlier versions of the game: the new name of each ``"Class"``,
    #: ``"Class.field"`` or step that has been renamed, or None for a note or a field that is gone.
    renamed: Mapping[str, str | None] = attrs.field(factory=dict, hash=False, repr=False)
    #: The most teams that it takes. It sees each team as one side.
    teams: int = attrs.field(default=2, repr=False)
    #: True if its muster reads each ship's ``crew``. If not, users are told that it is ignored.
    grades_crews: bool = attrs.field(default=False, repr=False)
    #: Why the printed rules themselves make battles run to the turn limit, if they do.
    slow_because: str = attrs.field(default="", repr=False)
    #: The ids of the rules that say how a battle is won, for a player's briefing.
    victory: Sequence[str] = attrs.field(default=(), hash=False, repr=False)

    @victory.validator
    def _are_rules(self, _: object, ids: Sequence[str]) -> None:
        if isinstance(ids, str):
            raise PluginError(f'{self.name}: victory is a list of rule ids, such as ["{ids}"].')
        for rule in ids:
            if rule not in self.rules:
                hint = did_you_mean(rule, self.rules)
                raise PluginError(f'{self.name}: victory names "{rule}", which is no rule. {hint}')
