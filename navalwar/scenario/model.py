"""A scenario as read: every ship named, typed and placed."""

from __future__ import annotations

import difflib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs
from attrs import field

from navalwar.errors import did_you_mean
from navalwar.geometry import Sea
from navalwar.reading import folded, keys_of, refusal, shown, structure, unknown
from navalwar.scenario.building import scenario_fields
from navalwar.scenario.entries import FORMAT, TypeEntry, as_written
from navalwar.scenario.limits import MAX_TURNS
from navalwar.scenario.parts import Current, History, Ship, Side, WithRules, optional_number
from navalwar.scenario.teams import joined, joined_history
from navalwar.wind import Wind

T = TypeVar("T")


@attrs.frozen
class _Length:
    turns: int | None = optional_number(1, MAX_TURNS)


@attrs.frozen(kw_only=True)
class Scenario(WithRules):
    """What was true at sea when a battle began, in no game's terms.

    To change the fleets, edit what `to_dict` returns and pass it to `from_dict`.
    """

    title: str
    description: str = field(repr=False)
    sea: Sea = field(repr=False)
    wind: Wind = field(repr=False)
    #: Each turn on which the wind changes, in order, with the new wind.
    wind_script: tuple[tuple[int, Wind], ...] = field(repr=False)
    current: Current | None = field(repr=False)
    turn_limit: int | None = field(repr=False)
    sides: tuple[Side, ...]
    history: History | None = field(repr=False)
    #: The file's name, for messages.
    source: str = field(eq=False, repr=False)
    _types: Mapping[str, TypeEntry] = field(eq=False, repr=False)
    # One from a record cannot be corrected, so no name of a ruleset in it is refused on loading.
    _recorded: bool = field(default=False, eq=False, repr=False)
    # The scenario as written, if this one has its allies joined.
    _written: Scenario | None = field(default=None, eq=False, repr=False)
    #: Every ship, in the order of the file.
    ships: tuple[Ship, ...] = field(init=False, repr=False, eq=False)
    _by_name: Mapping[str, Ship] = field(init=False, repr=False, eq=False)

    @ships.default
    def _all_ships(self) -> tuple[Ship, ...]:
        return tuple(ship for side in self.sides for ship in side.ships)

    @_by_name.default
    def _index(self) -> Mapping[str, Ship]:
        return {ship.name: ship for ship in self.ships}

    def ship(self, name: str) -> Ship:
        """Return the ship of this name, or raise `ScenarioError`."""
        if name not in self._by_name:
            raise refusal(self.source, unknown("ship", name, self._by_name))
        return self._by_name[name]

    def rules_for(self, ruleset_name: str, cls: type[T]) -> T:
        """Read one ruleset's own values into its attrs class. The engine reads ``turns`` itself."""
        values = self.rules.get(folded(ruleset_name), {})
        own, where = keys_of(cls), f"{self.where}, rules.{ruleset_name}"
        if strangers := [key for key in values if key not in own and key != "turns"]:
            raise refusal(where, unknown("key", strangers[0], dict.fromkeys([*own, "turns"])))
        return structure({key: values[key] for key in values if key in own}, cls, where)

    def _turns_under(self, ruleset_name: str) -> int | None:
        """Return the turn limit that it sets for one game alone."""
        values = self.rules.get(folded(ruleset_name), {})
        given = {"turns": values["turns"]} if "turns" in values else {}
        return structure(given, _Length, f"{self.where}, rules.{ruleset_name}").turns

    def by_teams(self) -> Scenario:
        """Return it as battles and studies have it: with each team as one side, named for the team.

        Each ship keeps her own side's name as her ``flag``.
        """
        if all(side.team == side.name for side in self.sides):
            return self
        teams = dict.fromkeys(side.team for side in self.sides)
        sides = tuple(joined([side for side in self.sides if side.team == team]) for team in teams)
        history = self.history and joined_history(self.history, self.sides)
        return attrs.evolve(self, sides=sides, history=history, written=self)

    def check_rulesets(self, known: Iterable[str], *, only_misspelt: bool = False) -> None:
        """Raise `ScenarioError` if any ``rules.<name>`` table is for none of these rulesets.

        :param only_misspelt: Only warn of a name that is neither nearly one of theirs nor the
            start of one, and so may be a game that is not installed.
        """
        names = [folded(name) for name in known]
        strangers: dict[str, str] = {}
        for where, rules in self._all_rules():
            for name in rules:
                if name not in names:
                    strangers.setdefault(name, f"{where}, rules")
        for name, where in strangers.items():
            meant = [full for full in names if full.startswith(f"{name}-")]
            meant += difflib.get_close_matches(name, names, 1, cutoff=0.85)
            if not only_misspelt or (meant and not self._recorded):
                hint = f'Did you mean "{meant[0]}"?' if meant else did_you_mean(name[:100], names)
                raise refusal(where, f"unknown ruleset {shown(name)}. {hint}")
            cause = f"no ruleset {shown(name)} is installed, so its values are not used."
            if meant := meant or [full for full in names if name in full.split("-")]:
                cause += f' Did you mean "{meant[0]}"?'
            # With one place as its origin, Python shows it once and not for every battle.
            warnings.warn(str(refusal(where, cause)), RuntimeWarning, stacklevel=1)

    def _as_recorded(self) -> Scenario:
        return attrs.evolve(self, recorded=True)

    def _all_rules(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        for type_id, entry in self._types.items():
            yield f"{self.source}, type {shown(type_id)}", entry.rules
        squadrons = [squadron for side in self.sides for squadron in side.squadrons]
        for part in (self, *self.sides, *squadrons, *self.ships):
            yield part.where, part.rules

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], source: str = "scenario") -> Scenario:
        """Build a scenario from plain data in the file's format, with all the same checks.

        :param source: What messages call the data.
        """
        return cls(**scenario_fields(data, source))

    def to_dict(self) -> dict[str, Any]:
        """Return new JSON-safe data in the file's format, which reads back as this scenario."""
        if self._written:
            return self._written.to_dict()
        script = [{"turn": turn, **_flow(wind)} for turn, wind in self.wind_script]
        terrain = [{"kind": part.kind, "outline": part.outline} for part in self.sea.terrain]
        data = _given(
            format=FORMAT,
            title=self.title,
            description=self.description,
            turn_limit=self.turn_limit,
            sea=_given(width=self.sea.width, height=self.sea.height, terrain=terrain),
            wind=_flow(self.wind) | _given(script=script),
            current=self.current and _flow(self.current),
            types=self._types,
            sides=[_side(side) for side in self.sides],
            rules=self.rules,
        )
        if self.history is not None:
            data["history"] = self.history
        written: dict[str, Any] = as_written(data)
        return written


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _side(side: Side) -> dict[str, Any]:
    return _given(
        name=side.name,
        team=side.team != side.name and side.team,
        objectives=side._entry and side._entry.objectives,
        squadrons=[squadron._entry for squadron in side.squadrons],
        rules=side.rules,
    )


def _flow(flow: Wind | Current) -> dict[str, Any]:
    return {"from": flow.direction, "knots": flow.knots}
