"""What ``--explain`` found for one game. Every share and effect is of the first side's wins."""

from __future__ import annotations

from typing import Any

import attrs

from navalwar.study.frames import data_frame


@attrs.frozen
class Spread:
    """The first side's wins in the cases that are worst and best for it."""

    low: float
    high: float
    #: Whether the two differ by more than chance.
    significant: bool = False
    #: The cases, in words. One is empty if the game as it stands was the furthest that way.
    worst: str = ""
    best: str = ""
    #: The other side's wins in those cases. Draws and time-outs are wins for neither.
    enemy_in_worst: float = 0.0
    enemy_in_best: float = 0.0


@attrs.frozen
class NumberEffect:
    """What one number does, from the bottom of its plausible range to the top."""

    parameter: str
    source: str
    value: float
    plausible: tuple[float, float]
    #: The change in wins, averaged over the other guesses, and its interval.
    effect: float
    low: float
    high: float
    significant: bool
    #: The change in the margin: the share of its fleet that the enemy loses, less one's own.
    margin: float
    margin_significant: bool
    #: For a leader, each end of its range with the wins there, when it alone is changed.
    alone: tuple[tuple[float, float], ...] = ()


@attrs.frozen
class SwitchEffect:
    """What switching one part of the game does."""

    #: Such as ``no ramming``.
    name: str
    #: ``attack``, ``option`` or ``house rule``.
    kind: str
    #: The rules of an attack, or the words of an option or a house rule.
    about: str
    #: The wins with it switched, their change and its interval. None if too few battles finished.
    share: float | None
    effect: float | None = None
    low: float | None = None
    high: float | None = None
    significant: bool = False
    #: The share of those battles that timed out, and how many differ at all from the base game's.
    timeouts: float = 0.0
    changed: int = 0


@attrs.frozen
class Explanation:
    """What one game's result hangs on."""

    ruleset: str
    side: str
    #: The battles of the game as it stands, and each side's wins in them.
    baseline: int
    wins: dict[str, int] = attrs.field(hash=False)
    plans: Spread
    guesses: Spread
    #: The weightiest first.
    numbers: tuple[NumberEffect, ...]
    switches: tuple[SwitchEffect, ...]
    #: All the battles that it took; those of changed games that raised an error; and the first.
    battles: int
    errors: int
    first_error: str

    @property
    def share(self) -> float:
        """The first side's wins in the game as it stands."""
        return self.wins[self.side] / self.baseline

    @property
    def _leaders(self) -> list[NumberEffect]:
        """The numbers shown to move the wins or the losses. The rest may never be used at all."""
        return [n for n in self.numbers if n.significant or n.margin_significant]

    def to_dict(self) -> dict[str, Any]:
        """Return it as JSON values."""
        return attrs.asdict(self, value_serializer=_listed) | {"share": self.share}

    def to_frame(self) -> Any:
        """Return the ranked numbers as a ``pandas.DataFrame``."""
        return data_frame([{"ruleset": self.ruleset, **attrs.asdict(n)} for n in self.numbers])


def _listed(_owner: object, _field: object, value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
