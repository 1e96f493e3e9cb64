"""Work side by side in threads, among libraries that were not written for that."""

import sysconfig
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

# Held while text is parsed. markdown-it, docutils, `ast` and warning filters all keep state for the
# whole process, and pure Python gains nothing from a second thread.
PARSING = threading.RLock()


def side_by_side(jobs: int, work: Callable[..., Outcome], *arguments: Iterable[Any]) -> list[Outcome]:
    """Like `map`. An exception or an interrupt does not wait for the rest."""
    # Python 3.11 fills this table without a lock, and another thread may read it half full.
    sysconfig.get_config_vars()
    threads = ThreadPoolExecutor(jobs)
    try:
        return list(threads.map(work, *arguments))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
