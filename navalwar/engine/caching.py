"""Remembering what is costly to work out, for as long as the battle stands as it does."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from navalwar.engine.pieces import Piece

if TYPE_CHECKING:
    from navalwar.engine.state import State

F = TypeVar("F", bound=Callable[..., Any])


def cached(function: F) -> F:
    """Mark a function of the state, and of pieces and frozen values, as worth remembering.

    Its answer is kept until anything in the battle changes. It must read nothing but its
    arguments, which are given by position, and its callers must not change the answer.
    """

    @functools.wraps(function)
    def remembering(state: State[Any, Any], *args: Any) -> Any:
        key: object
        if not args:
            key = function
        elif len(args) == 1 and isinstance(args[0], Piece):
            key = id(args[0]), function
        else:
            key = function, _key(args)
        if (kept := state.memo.get(key)) is None:
            # The arguments are kept too, so that no other piece can take the same id.
            kept = state.memo[key] = function(state, *args), args
        return kept[0]

    return cast(F, remembering)


def _key(arguments: Iterable[Any]) -> tuple[Any, ...]:
    """Return some arguments as a key, in which a piece counts by her identity."""
    key = []
    for one in arguments:
        if isinstance(one, Piece):
            one = id(one), Piece
        elif type(one) is tuple or type(one) is list:
            one = _key(one)
        key.append(one)
    return tuple(key)
