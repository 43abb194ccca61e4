"""One BLAS thread while we work.

Our products are small and many. Shared among threads they gain little, and when another program holds a core, each
one waits for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_in_charge = Lock()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")  # finding the libraries takes milliseconds


@contextmanager
def one_thread() -> Iterator[None]:
    """The setting belongs to the whole process. A second caller leaves it alone, or it would "restore" our 1."""
    if all(library.num_threads == 1 for library in _blas().lib_controllers) or not _in_charge.acquire(blocking=False):
        yield
        return
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        _in_charge.release()
