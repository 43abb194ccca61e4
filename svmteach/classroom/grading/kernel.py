"""A fresh kernel that runs a learner's code against the clock."""

import ast
import contextlib
import os
import queue
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.error import StdinNotImplementedError
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from ..._language import language, tr, tr_later
from ...checker.catalogue import Catalogue
from ..course import PACKAGE
from ..errors import CourseError
from . import marking

START = 120  # seconds for a kernel to start, on a busy machine
GRACE = 2  # seconds for an interrupted kernel to answer
ROUNDS = 20  # time limits that all the calls of one check may take together
# The kernel must mark with this copy of the package, even if another is installed.
THIS_COPY = f"__import__('sys').path.insert(0, {str(PACKAGE.parent)!r})"
MARKING = f"__import__('importlib').import_module({marking.__name__!r})"  # which binds no name among the learner's
# From Python 3.13 an unclosed bracket raises a private subclass, whose name would tell the learner nothing.
PUBLIC = {"_IncompleteInputError": SyntaxError.__name__}


class Trouble(NamedTuple):
    """The message for a cell that had it, and for a function that had it while it was being checked."""

    of_cell: str
    of_function: str


KILLED = Trouble(tr_later("cell {cell} killed the kernel"), tr_later("it killed the kernel"))
STALLED = Trouble(
    tr_later("cell {cell} ran past the time limit of {detail:g} s"),
    tr_later("it ran past the time limit of {detail:g} s"),
)
ASKED = Trouble(
    tr_later("cell {cell} asked for input(), which nobody can answer"),
    tr_later("it asked for input(), which nobody can answer"),
)
RAISED = Trouble(tr_later("cell {cell} raised {detail}"), tr_later("it raised {detail}"))


@dataclass(frozen=True)
class Outcome:
    trouble: Trouble | None = None
    detail: str | float = ""
    stalled: bool = False
    lost: bool = False  # the kernel is dead, or deaf
    value: str = ""

    def told(self, cell: int | None = None) -> str:
        """The trouble, if any, of that cell or else of a function."""
        if not self.trouble:
            return ""
        return tr(self.trouble.of_cell if cell else self.trouble.of_function, cell=cell, detail=self.detail)


class Kernel:
    """`scratch` is a folder of its own. It works in scratch/work."""

    def __init__(self, catalogue: Catalogue, scratch: Path, seconds: float) -> None:
        self._catalogue, self._scratch, self._seconds = catalogue, scratch, seconds
        self._pulse = scratch / "pulse"  # the kernel makes this file before each call of a learner's function

    async def __aenter__(self) -> "Kernel":
        # With no folder to search, the only "python3" left is this very interpreter.
        specs, link = KernelSpecManager(kernel_dirs=[]), str(self._scratch / "kernel.json")
        self._manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs, connection_file=link)
        # The grader's own IPython start-up files must not change anybody's marks.
        settings = {"IPYTHONDIR": str(self._scratch / "ipython"), "MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"}
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        await self._manager.start_kernel(cwd=str(self._scratch), env=os.environ | settings, **quiet)
        self._client = self._manager.client()
        try:
            self._client.start_channels(hb=False)
            await self._client.wait_for_ready(START)
            # Ours is imported before the move, so that a learner's numpy.py cannot stand in for anything.
            await self._require(THIS_COPY)
            prepare = f"{MARKING}.prepare(get_ipython(), {self._catalogue.address!r}, {self._seconds}, {language()!r})"
            await self._require(f"{prepare}; __import__('os').chdir('work')")
        except BaseException as error:
            await self.__aexit__()
            if isinstance(error, RuntimeError):
                raise CourseError(
                    tr("a Python kernel would not start: {reason}. Install svmteach again.", reason=error)
                ) from error
            raise
        return self

    async def __aexit__(self, *_: Any) -> None:
        self._client.stop_channels()
        await self._manager.shutdown_kernel(now=True)

    async def run(self, code: str, theirs: bool) -> Outcome:
        """A slow import in the lesson's own code is not held against the learner."""
        return await self._execute(code, self._seconds if theirs else max(self._seconds, START))

    async def news(self) -> Outcome:
        return await self._execute("", 2 * self._seconds + GRACE, f"{MARKING}.news()")

    async def mark(self, name: str) -> Outcome:
        """The check stops an endless loop by itself, and says where it was, so it is given a little longer."""
        return await self._execute("", 2 * self._seconds + GRACE, f"{MARKING}.mark({name!r}, {str(self._pulse)!r})")

    async def _require(self, code: str) -> None:
        if trouble := (await self._execute(code, START)).told():
            raise RuntimeError(trouble)

    async def _execute(self, code: str, seconds: float, expression: str = "''") -> Outcome:
        request = self._client.execute(
            code, user_expressions={"it": expression}, allow_stdin=False, stop_on_error=False
        )
        reply = await self._reply(request, seconds)
        if reply is None and not await self._manager.is_alive():
            return Outcome(KILLED, lost=True)
        if reply is None:
            await self._manager.interrupt_kernel()
            deaf = await self._reply(request, GRACE) is None
            return Outcome(STALLED, self._seconds, stalled=True, lost=deaf)
        result = reply["user_expressions"]["it"] if reply["status"] == "ok" else reply
        if result["status"] == "ok":
            return Outcome(value=ast.literal_eval(result["data"]["text/plain"]))
        kind = result.get("ename", "")  # of the error's type, only its name comes back
        if kind == StdinNotImplementedError.__name__:
            return Outcome(ASKED)
        return Outcome(RAISED, f"{PUBLIC.get(kind, kind)}: {result.get('evalue', '')}")

    async def _reply(self, request: str, seconds: float) -> dict[str, Any] | None:
        """Wait so many seconds, counting afresh at each call of a learner's function."""
        start = since = time.monotonic()
        while time.monotonic() < min(since + seconds, start + max(seconds, ROUNDS * self._seconds)):
            with contextlib.suppress(OSError):
                self._pulse.unlink()
                since = time.monotonic()
            try:
                message = await self._client.get_shell_msg(timeout=0.1)
            except queue.Empty:
                if not await self._manager.is_alive():
                    break
            else:
                if message["parent_header"].get("msg_id") == request:
                    return message["content"]
        return None
