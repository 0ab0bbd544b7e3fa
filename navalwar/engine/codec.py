"""Frozen values and steps to JSON and back, by the names of their classes.

A name is looked up only among the core's classes and those of the battle's own plugins, as
already imported. Reading never imports anything.
"""

from __future__ import annotations

import enum
import math
import sys
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from navalwar.engine.plain import plain
from navalwar.engine.steps import StepKind
from navalwar.errors import RecordError
from navalwar.plugins import package_of, plugin_name


def _can_be_saved(thing: object) -> bool:
    if not isinstance(thing, type):
        return isinstance(thing, StepKind)
    return attrs.has(thing) or issubclass(thing, enum.Enum) or hasattr(thing, "_fields")


class Codec:
    """Knows the value classes and the steps of the core and of some plugins."""

    def __init__(
        self, plugins: Iterable[object] = (), renamed: Mapping[str, str | None] | None = None
    ) -> None:
        self._renamed = renamed or {}
        packages = [*map(package_of, plugins), "navalwar"]
        self._known: dict[str, Any] = {}
        namesakes: dict[str, list[Any]] = {}
        for name, module in list(sys.modules.items()):
            if (package := name.partition(".")[0]) not in packages:
                continue
            for thing in list(vars(module).values()):
                if _can_be_saved(thing) and thing.__module__ == name:
                    self._known[f"{name}:{thing.__name__}"] = thing
                    # A plugin file's module has another name once the file is moved or edited.
                    self._known[f"{plugin_name(module)}:{thing.__name__}"] = thing
                    # Without its module, so that moving a class does not strand old records.
                    home = ".".join(name.split(".")[:2]) + "." if package == "navalwar" else ""
                    namesakes.setdefault(home + thing.__name__, []).append(thing)
        for name, things in namesakes.items():
            # The ruleset comes first, and keeps its short names whatever house rules define.
            own = [thing for thing in things if thing.__module__.partition(".")[0] == packages[0]]
            if len(set(own or things)) == 1:
                self._known[name] = (own or things)[0]
        self._names = {thing: name for name, thing in self._known.items()}

    def encode(self, value: Any) -> Any:
        """Return a value as JSON values. A tuple is an array; all else that is odd is tagged."""
        kind = type(value)
        if value is None or kind in (str, int, bool):
            return value
        if kind is float:
            return value if math.isfinite(value) else {"$": "float", "=": str(value)}
        if kind.__module__ == "numpy" and (number := plain(value)) is not value:
            return self.encode(number)
        if kind is tuple:
            return [self.encode(item) for item in value]
        if kind is list:
            return {"$": "list", "=": self.encode(tuple(value))}
        if kind is frozenset:
            return {"$": "frozenset", "=": sorted(self.encode(tuple(value)), key=repr)}
        if kind is Fraction:
            return {"$": "Fraction", "=": [value.numerator, value.denominator]}
        if isinstance(value, StepKind):
            return {"$": self._name(value)}
        if isinstance(value, enum.Enum):
            return {"$": self._name(kind), "=": value.name}
        if attrs.has(kind):
            given = {f.alias: getattr(value, f.name) for f in attrs.fields(kind) if f.init}
        elif isinstance(value, Mapping):
            return {"$": "dict", "=": self.encode(tuple(value.items()))}
        else:
            given = {field: getattr(value, field) for field in getattr(kind, "_fields", ())}
        return {"$": self._name(kind), **{key: self.encode(item) for key, item in given.items()}}

    def _name(self, thing: Any) -> str:
        if thing not in self._names:
            raise RecordError(
                f"A {thing.__qualname__} cannot be saved. Use numbers, text, tuples, and steps or "
                "frozen attrs classes defined at the top level of a module of the plugin."
            )
        return self._names[thing]

    def decode(self, data: Any) -> Any:
        """Return the value that :meth:`encode` was given."""
        if isinstance(data, list):
            return tuple([self.decode(item) for item in data])
        if not isinstance(data, dict):
            return data
        stored, renamed = data["$"], self._renamed
        if (name := renamed.get(stored, stored)) is None:
            return None
        keys = {key: renamed.get(f"{stored}.{key}", key) for key in data if key != "$"}
        given = {new: self.decode(data[key]) for key, new in keys.items() if new}
        if name == "Fraction":
            numerator, denominator = given["="]  # never a text, such as "1e999999999"
            return Fraction(numerator, denominator)
        if kind := {"float": float, "list": list, "frozenset": frozenset, "dict": dict}.get(name):
            return kind(given["="])
        if name not in self._known:
            raise LookupError(f'the plugins have nothing named "{name}"')
        thing = self._known[name]
        if isinstance(thing, StepKind):
            return thing
        return thing[given["="]] if issubclass(thing, enum.Enum) else thing(**given)

    def decode_over(self, data: Any, today: Any) -> Any:
        """Decode stored tables in the shape of today's, which fill in each key added since."""
        if isinstance(data, dict) and attrs.has(kind := type(today)):
            fields = (field for field in attrs.fields(kind) if field.init and field.alias in data)
            kept = {
                f.alias: self.decode_over(data[f.alias], getattr(today, f.name)) for f in fields
            }
            return attrs.evolve(today, **kept)
        if isinstance(data, dict) and isinstance(today, Mapping):
            rows = ((self.decode(key), row) for key, row in data["="])
            return {**today, **{key: self.decode_over(row, today.get(key)) for key, row in rows}}
        if isinstance(data, list) and isinstance(today, tuple) and today:
            last = len(today) - 1
            return tuple(self.decode_over(row, today[min(at, last)]) for at, row in enumerate(data))
        return self.decode(data)
