"""How much of this process heavy work may use, and each of its callers. Kept in memory: a restart forgives all."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

BURST, PER_SECOND = 300, 10
SECOND_OF_WORK = 40  # in questions, so a caller of hard ones gets a quarter of the process
AT_ONCE, WAITING, LONGEST_WAIT = 2, 4, 3.0  # the server's other threads stay free for the tables
MOST_CALLERS = 10_000
USUAL_SLICE, SHORT_SLICE = sys.getswitchinterval(), 0.0005
_heavy: set[int] = set()  # the threads that are at heavy work
_heavy_lock = threading.Lock()


class RateLimited(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._paid_off: dict[str, float] = {}  # when each caller will have a whole burst again; latest caller last
        self._admitted = threading.Semaphore(AT_ONCE + WAITING)
        self._running = threading.Semaphore(AT_ONCE)

    @contextmanager
    def turn(self, caller: str) -> Iterator[None]:
        """Time to answer one question, or RateLimited."""
        with self._lock:
            early = self._paid_off.get(caller, 0) - self._clock() - (BURST - 1) / PER_SECOND
            if early > 1e-6:
                raise RateLimited(f"Too many questions: {BURST} at once, then {PER_SECOND} a second.", ceil(early))
            self._charge(caller, 1)
        with self.place():
            began = self._clock()
            try:
                yield
            finally:
                with self._lock:
                    self._charge(caller, int((self._clock() - began) * SECOND_OF_WORK))

    @contextmanager
    def place(self) -> Iterator[None]:
        """One of the few places in which heavy work runs, or RateLimited."""
        with _place(self._admitted, 0), _place(self._running, LONGEST_WAIT), _giving_way():
            yield

    def _charge(self, caller: str, questions: int) -> None:
        self._paid_off[caller] = max(self._paid_off.pop(caller, 0), self._clock()) + questions / PER_SECOND
        if len(self._paid_off) > MOST_CALLERS:
            del self._paid_off[next(iter(self._paid_off))]


@contextmanager
def _giving_way() -> Iterator[None]:
    """After every query, an entry waits a time slice for each busy thread. Short slices all day would slow a crowd."""
    with _heavy_lock:
        _heavy.add(threading.get_ident())
        sys.setswitchinterval(SHORT_SLICE)
    try:
        yield
    finally:
        with _heavy_lock:
            _heavy.discard(threading.get_ident())
            sys.setswitchinterval(SHORT_SLICE if _heavy else USUAL_SLICE)


@contextmanager
def _place(places: threading.Semaphore, wait: float) -> Iterator[None]:
    if not places.acquire(timeout=wait):
        raise RateLimited("The server is busy with other people’s work. Try again in a moment.", 1)
    try:
        yield
    finally:
        places.release()
