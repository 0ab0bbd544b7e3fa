"""Quick ways to make, copy and read frozen attrs values, which previews do by the thousand.

A frozen class sets each field through a call. Filling in an unfrozen twin, and then changing the
object's class, gives the same value several times as fast.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, update_wrapper
from operator import attrgetter
from typing import Any, TypeVar

import attrs

T = TypeVar("T")

# A class with one of these does more, in making a value, than to store its fields.
_MORE_THAN_STORING = (
    "__attrs_init__",
    "__attrs_pre_init__",
    "__attrs_post_init__",
    "_attrs_cached_hash",
)


def unfrozen(kind: type) -> Any:
    """Return a subclass whose fields can be set. Set ``__class__`` to ``kind`` when they are."""
    settable = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(kind.__name__, (kind,), {"__slots__": (), "__init__": object.__init__, **settable})


def quickly_made(kind: type[T]) -> type[T]:
    """Give a frozen class a faster ``__init__``. It pays from about five fields."""
    usual: Any = kind.__init__
    fields = attrs.fields(kind)  # type: ignore[arg-type]
    if not _only_stores(kind) or any(hasattr(field.default, "factory") for field in fields):
        raise TypeError(f"{kind.__name__} does more than to store its fields.")
    first = ", ".join(["self", *(field.name for field in fields if not field.kw_only)])
    named = [field.name for field in fields if field.kw_only]
    made = _written(
        f"def function({', '.join([first, '*', *named]) if named else first}):",
        f"if type(self) is not Kind: return usual({first}, {', '.join(f'{n}={n}' for n in named)})",
        "become(self, Unfrozen)",
        *(f"self.{field.name} = {field.name}" for field in fields),
        "self.__class__ = Kind",
        Kind=kind,
        Unfrozen=unfrozen(kind),
        usual=usual,
        become=vars(object)["__class__"].__set__,
    )
    made.__defaults__, made.__kwdefaults__ = usual.__defaults__, usual.__kwdefaults__
    kind.__init__ = update_wrapper(made, usual)  # type: ignore[method-assign]
    return kind


def _written(*lines: str, **scope: Any) -> Any:
    """Compile a function from its lines, as attrs does its own methods."""
    exec("\n    ".join(lines), scope)
    return scope["function"]


def replaced(value: T, fields: Mapping[str, Any]) -> T:
    """Do as ``attrs.evolve`` does.

    >>> Point = attrs.make_class("Point", ["x", "y"], frozen=True, slots=True)
    >>> replaced(Point(1, 2), {"y": 3})
    Point(x=1, y=3)
    """
    kind: Any = type(value)
    if (plain := _copier(kind)) is None or not plain[0].issuperset(fields):
        return attrs.evolve(value, **fields)  # type: ignore[misc]
    copy: T = plain[1](value)
    for name in fields:
        setattr(copy, name, fields[name])
    copy.__class__ = kind
    return copy


@cache
def _copier(kind: Any) -> tuple[frozenset[str], Callable[[Any], Any]] | None:
    """Return a class's fields, and a function that makes unfrozen copies, if that is safe."""
    if not _only_stores(kind):
        return None
    names = [field.name for field in attrs.fields(kind)]
    lines = ["def function(old):", "new = Unfrozen()", *(f"new.{n} = old.{n}" for n in names)]
    return frozenset(names), _written(*lines, "return new", Unfrozen=unfrozen(kind))


def _only_stores(kind: Any) -> bool:
    """Say whether a class has slots, and no code of its own to run for a value or a subclass."""
    own = [vars(base) for base in kind.__mro__[:-1]]
    return (
        type(kind) is type
        and "__attrs_attrs__" in own[0]
        and not kind.__dictoffset__
        and not any(hasattr(kind, name) for name in _MORE_THAN_STORING)
        and not any("__new__" in base or "__init_subclass__" in base for base in own)
        and all(
            field.init and field.alias == field.name and not (field.converter or field.validator)
            for field in attrs.fields(kind)
        )
    )


@cache
def _reader(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """Return a function that gives the fields of a class's values, or None if it has no fields."""
    names = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else []
    if len(names) == 1:
        return lambda value: (getattr(value, names[0]),)
    return attrgetter(*names) if names else None


def parts_of(value: object) -> tuple[Any, ...]:
    """Return the fields of an attrs value in their order. Any other value has none."""
    kind: Any = type(value)
    read = _reader(kind)
    return read(value) if read else ()
