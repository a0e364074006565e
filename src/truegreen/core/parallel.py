"""Work on all cores."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 16
_work: list[tuple[Callable[[Any], Any], Sequence[Any]]] = []


def workers_for(count: int, each_at_least: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, count // each_at_least, _MOST_WORKERS)


def can_fork() -> bool:
    """Elsewhere a worker starts empty, and must be sent all that it needs."""
    return sys.platform == "linux"


def mapped(function: Callable[[T], R], items: Sequence[T], workers: int, chunk: int = 1) -> Iterator[R]:
    """In the order given. Where processes cannot be had or one is killed, this one does the rest."""
    done = 0
    for result in _in_pool(function, items, workers, chunk) if workers > 1 else ():
        yield result
        done += 1
    yield from map(function, items[done:])


def _in_pool(function: Callable[[T], R], items: Sequence[T], workers: int, chunk: int) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    gc.freeze()  # or collecting would copy every inherited page
    method = multiprocessing.get_context("fork" if can_fork() else "spawn")
    try:
        pool = ProcessPoolExecutor(workers, method, _take_work, (function, items))
    except (OSError, NotImplementedError):
        return
    try:
        yield from pool.map(_do, range(len(items)), chunksize=chunk)
    except (BrokenExecutor, OSError):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _take_work(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    _work.append((function, items))


def _do(position: int) -> Any:
    function, items = _work[0]
    return function(items[position])
