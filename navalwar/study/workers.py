"""The command's own worker processes, any of which can be lost to a hung battle and replaced."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Generator, Iterator
from multiprocessing import connection
from typing import Any, TypeVar

import attrs

from navalwar.garbage import collected_seldom
from navalwar.study import signals, watchdog
from navalwar.study.fighting import Counts, Row, describe, fight
from navalwar.study.parcel import Parcel, Unfit

K = TypeVar("K")

_MOST_ON_WINDOWS = 61  # it cannot wait for more at once


class Lost(Exception):
    """The workers failed, as opposed to a battle. The message says how."""


@attrs.frozen
class Processes:
    """Stands in for an executor. Its processes last as long as the battles do."""

    count: int

    @property
    def most(self) -> int:
        """The processes that may run at once."""
        return min(self.count, _MOST_ON_WINDOWS) if sys.platform == "win32" else self.count

    def fight(
        self, jobs: Iterator[tuple[K, Parcel, int]]
    ) -> Generator[tuple[K, tuple[Row, Counts]], None, None]:
        """Yield each job's key with its result, as they finish."""
        workers: dict[Any, multiprocessing.Process] = {}
        busy: dict[Any, tuple[K, Parcel, int]] = {}

        def hand_out(pipe: Any, job: tuple[K, Parcel, int] | None) -> None:
            if job:
                busy[pipe] = job
                with contextlib.suppress(OSError):  # its death shows when the pipe is read
                    pipe.send(job[1:])

        def start() -> Any:
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                worker = multiprocessing.Process(target=_serve, args=[theirs])
                try:
                    worker.start()
                except OSError as error:
                    raise Lost(f"a worker could not be started ({error})") from error
            workers[ours] = worker
            return ours

        try:
            for pipe, job in [(start(), job) for _, job in zip(range(self.most), jobs)]:  # noqa: B905
                hand_out(pipe, job)
            while busy:
                with signals.interruptible():
                    ready: list[Any] = connection.wait(list(busy))
                for pipe in ready:
                    key, parcel, seed = busy.pop(pipe)
                    try:
                        result = pipe.recv()
                    except (EOFError, OSError):
                        result = _post_mortem(workers[pipe], parcel, seed)
                        pipe.close()
                        workers.pop(pipe).close()
                        pipe = start()
                    if isinstance(result, Unfit):
                        raise result from None
                    hand_out(pipe, next(jobs, None))
                    yield key, result
        finally:
            for worker in workers.values():
                worker.kill()  # a battle still being fought is not wanted
            for pipe, worker in workers.items():
                worker.join()
                pipe.close()


def _post_mortem(worker: multiprocessing.Process, parcel: Parcel, seed: int) -> tuple[Row, Counts]:
    worker.join()
    game = parcel.open()
    if worker.exitcode != watchdog.KILLED:
        battle = f"seed {seed} under {game.ruleset}"
        raise Lost(f"a worker died with exit code {worker.exitcode}, fighting {battle}")
    return Row(seed, "error", error=describe(watchdog.silence(game.order_timeout))), Counter()


def _serve(pipe: Any) -> None:
    for number in signals.SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # these are for the parent to answer
    sys.stdout = sys.stderr
    watchdog.make_expendable()
    die_with_parent()
    with collected_seldom(), contextlib.suppress(EOFError, OSError):
        while True:
            parcel, seed = pipe.recv()
            result: object
            try:
                result = fight(parcel, seed)
            except Unfit as error:
                result = error
            with contextlib.suppress(OSError):
                sys.stdout.flush()  # it ends by being killed
            pipe.send(result)


def die_with_parent() -> None:
    """End this worker process when its parent ends, even if that is killed outright."""
    _follow(os.getpid())


@functools.cache
def _follow(pid: int) -> None:
    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
