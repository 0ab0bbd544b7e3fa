"""A battle's past, stored so that copies share it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar, overload

import attrs

from navalwar.dice import Dice, Reading
from navalwar.engine.events import Event
from navalwar.engine.orders import Order
from navalwar.engine.views import TrailEntry

T = TypeVar("T")

#: What captains keep with a battle: each entry is a side, a key, and plain data.
Memory = tuple[tuple[str, str, Any], ...]


class SharedList(Sequence[T]):
    """A list that grows at its end, and whose copies share all that it holds so far."""

    __slots__ = ("_chunks", "_shared", "_tail")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._chunks: tuple[tuple[T, ...], ...] = ()
        self._shared = 0
        self._tail = list(items)

    def append(self, item: T) -> None:
        self._tail.append(item)

    def extend(self, items: Iterable[T]) -> None:
        self._tail.extend(items)

    def copy(self) -> SharedList[T]:
        if self._tail:
            chunks, last = list(self._chunks), tuple(self._tail)
            while chunks and len(chunks[-1]) <= 2 * len(last):  # so that chunks stay few
                last = chunks.pop() + last
            self._shared += len(self._tail)
            self._chunks, self._tail = (*chunks, last), []
        twin: SharedList[T] = SharedList()
        twin._chunks, twin._shared = self._chunks, self._shared
        return twin

    def __len__(self) -> int:
        return self._shared + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._chunks, self._tail)

    def __reversed__(self) -> Iterator[T]:
        return chain(reversed(self._tail), *map(reversed, reversed(self._chunks)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if type(index) is int and -len(self._tail) <= index < 0:
            return self._tail[index]
        at = range(len(self))[index]
        if isinstance(at, range) and at.step == 1 and at.start >= self._shared:
            return self._tail[at.start - self._shared : max(at.stop - self._shared, 0)]
        if isinstance(at, range):
            return [self[i] for i in at] if len(at) < 64 else list(self)[index]
        for chunk in self._chunks:
            if at < len(chunk):
                return chunk[at]
            at -= len(chunk)
        return self._tail[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SharedList | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedList, (list(self),)


class Given(NamedTuple):
    """An order, and how many events, changes and dice there had been when it was given."""

    side: str
    order: Order
    events: int
    trail: int
    tape: int
    #: What the captains remembered as it was given.
    memory: Memory = ()


@attrs.define
class Journal:
    """Every order, event, change and die so far."""

    given: SharedList[Given] = attrs.Factory(SharedList)
    events: SharedList[Event] = attrs.Factory(SharedList)
    trail: SharedList[TrailEntry] = attrs.Factory(SharedList)
    tape: SharedList[int] = attrs.Factory(SharedList)
    #: In a trial, what rolls for plans: given the state, the plan and what is added. Not copied.
    roller: Callable[..., Any] | None = attrs.field(default=None, eq=False)

    def copy(self) -> Journal:
        return Journal(self.given.copy(), self.events.copy(), self.trail.copy(), self.tape.copy())

    def before(self, order: int) -> Journal:
        """Return the journal as it stood before the order with this index."""
        then = self.given[order]
        return Journal(
            SharedList(self.given[:order]),
            SharedList(self.events[: then.events]),
            SharedList(self.trail[: then.trail]),
            SharedList(self.tape[: then.tape]),
        )


class TapedDice(Dice):
    """The dice as rules get them: each face goes on the tape, and into the next event."""

    def __init__(self, source: Dice, journal: Journal | None) -> None:
        self.source = source
        self.journal = journal
        self.untold: tuple[int, ...] = ()

    def throw(self, dice: int, sides: int, reading: Reading) -> tuple[int, ...]:
        faces = self.source.throw(dice, sides, reading)
        self.untold += faces
        if self.journal:
            self.journal.tape.extend(faces)
        return faces

    def draw(self, cup: Sequence[T]) -> T:
        untold = self.untold  # a place in a cup means nothing to a reader
        drawn = super().draw(cup)
        self.untold = untold
        return drawn
