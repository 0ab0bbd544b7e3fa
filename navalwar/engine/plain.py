"""Python's own numbers in place of NumPy's, which scripts hand over without meaning to."""

from __future__ import annotations

from typing import Any

import attrs

from navalwar.values import parts_of

_SCALARS = frozenset((str, float, int, bool, type(None)))


def plain(value: Any) -> Any:
    """Return a value with each NumPy scalar in it made a bool, an int, a float or a str."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind.__module__ == "numpy":
        return value.item() if getattr(value, "shape", None) == () else value
    if isinstance(value, tuple | list):
        parts = [plain(part) for part in value]
        if any(new is not old for new, old in zip(parts, value, strict=True)):
            return kind(*parts) if hasattr(kind, "_fields") else kind(parts)
    elif any(plain(part) is not part for part in parts_of(value)):
        given = {f.alias: getattr(value, f.name) for f in attrs.fields(kind) if f.init}
        if changed := {key: new for key, old in given.items() if (new := plain(old)) is not old}:
            return attrs.evolve(value, **changed)
    return value
