"""Streams cut into windows and worked on side by side, in bounded memory and in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def windows(items: Iterable[Item], size: int, weigh: Callable[[Item], int] = lambda _: 1) -> Iterator[list[Item]]:
    """Consecutive lists, each closed as soon as its items weigh `size`."""
    window: list[Item] = []
    weight = 0
    for item in items:
        window.append(item)
        weight += weigh(item)
        if weight >= size:
            yield window
            window, weight = [], 0
    if window:
        yield window


def overlapped(
    work: Callable[[Item], Output], items: Iterable[Item], threads: int, pool: Executor | None = None
) -> Iterator[Output]:
    """`work` on each item in turn, a few at a time, so that one's Python stages run while another is in the engine."""
    pool = pool or ThreadPoolExecutor(threads)
    running: deque[Future[Output]] = deque()
    try:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) == threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
        pool.shutdown(wait=False)
