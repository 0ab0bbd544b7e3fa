"""Handing battles to an executor, and keeping what comes back even if the run is cut short."""

from __future__ import annotations

import contextlib
import pickle
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeAlias

import attrs

from navalwar.errors import PluginError
from navalwar.study.fighting import Counts, Row, fight
from navalwar.study.plan import Arm, Game

#: Told the battles done and the battles planned, before the first and after each.
Progress: TypeAlias = Callable[[int, int], object]

_Job: TypeAlias = "tuple[Tally, int]"
_Done: TypeAlias = "tuple[Tally, tuple[Row, Counts]]"

INTERRUPTED = "it was interrupted"

# Enough to keep a large cluster busy, and few enough that waiting work takes no room.
_IN_FLIGHT = 512


@attrs.define
class Tally:
    """One arm's rows and sums so far."""

    arm: Arm
    rows: list[Row] = attrs.Factory(list)
    counts: Counts = attrs.Factory(Counter)


class _Stopped(Exception):
    """The executor failed, as opposed to a battle."""


def run(
    arms: Sequence[Arm], seeds: range, executor: Executor | None, progress: Progress | None
) -> tuple[list[Tally], str]:
    """Fight every arm on every seed. Return the tallies, and why the run stopped early if it did.

    The arms take turns, so that a run that is cut short has about as many battles of each.
    """
    if isinstance(executor, ProcessPoolExecutor):
        for arm in arms:
            _check_pickles(arm.game)
    tallies, total = [Tally(arm) for arm in arms], len(arms) * len(seeds)
    jobs = ((tally, seed) for seed in seeds for tally in tallies)
    fought = _here(jobs) if executor is None else _elsewhere(jobs, executor)
    shared: dict[Any, Any] = {}
    try:
        with contextlib.closing(fought):
            if progress:
                progress(0, total)
            for done, (tally, (row, counts)) in enumerate(fought, 1):
                row, counts = _compact(row, shared), tally.counts + counts
                tally.counts = counts
                tally.rows.append(row)
                if progress:
                    progress(done, total)
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except _Stopped as error:
        stopped = str(error)
    else:
        stopped = ""
    return tallies, stopped if sum(len(tally.rows) for tally in tallies) < total else ""


def _here(jobs: Iterator[_Job]) -> Generator[_Done, None, None]:
    for tally, seed in jobs:
        yield tally, fight(tally.arm.game, seed)


def _elsewhere(jobs: Iterator[_Job], executor: Executor) -> Generator[_Done, None, None]:
    waiting: dict[Future[tuple[Row, Counts]], Tally] = {}
    ready: SimpleQueue[Future[tuple[Row, Counts]]] = SimpleQueue()
    fault: BaseException | None = None
    try:
        while True:
            while ready.empty() and len(waiting) < _IN_FLIGHT and not fault:
                if not (job := next(jobs, None)):
                    break
                try:
                    future = executor.submit(fight, job[0].arm.game, job[1])
                except Exception as error:
                    fault = error
                else:
                    waiting[future] = job[0]
                    future.add_done_callback(ready.put)
            if not waiting or (fault and ready.empty()):
                break
            future = ready.get()
            tally = waiting.pop(future)
            try:
                result = future.result()
            except Exception as error:
                fault = fault or error
            else:
                yield tally, result
    finally:
        for future in waiting:
            future.cancel()
    if fault:
        raise _Stopped(f"a worker died or the executor failed ({_first_sentence(fault)})")


def _first_sentence(error: BaseException) -> str:
    words = " ".join(str(error).split()).partition(". ")[0].rstrip(".")[:200]
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def _compact(row: Row, shared: dict[Any, Any]) -> Row:
    """Make equal values one object, since each row from another process brings its own."""
    losses = tuple(shared.setdefault(loss, loss) for loss in row.losses)
    names = ("result", "side", "rule", "error")
    words = {name: shared.setdefault(getattr(row, name), getattr(row, name)) for name in names}
    return attrs.evolve(row, losses=losses, **words)


def _check_pickles(game: Game) -> None:
    for part in (*game.plugins, *game.captains.values()):
        try:
            pickle.dumps(part)
        except Exception as error:
            name = getattr(part, "__name__", type(part).__name__)
            raise PluginError(
                f"{name} cannot be sent to another process: {error}. "
                "Define it at the top level of a module, or compare with no executor."
            ) from error
