"""Run a whole notebook of a course, as Run All Cells would."""

import os
import subprocess
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from .._language import tr

PATIENCE = 300  # seconds for a cell: only there to stop an endless loop


def run(notebook: NotebookNode, folder: Path) -> dict[int, str]:
    """Fill in its outputs, from a fresh kernel in the folder. Returns what went wrong, by the cell's number."""
    # With no folder to search, the only "python3" left is this very interpreter.
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    begun: list[int] = []
    client = NotebookClient(notebook, kernel, timeout=PATIENCE, allow_errors=True, record_timing=False)
    client.on_cell_execute = lambda cell, cell_index: begun.append(cell_index + 1)
    troubles = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as settings:
        # The user's own IPython start-up files and matplotlib backend must not shape the outputs.
        environment = os.environ | {"IPYTHONDIR": settings, "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
        try:
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True, stderr=subprocess.DEVNULL)
        except CellTimeoutError:
            troubles[begun[-1]] = tr("It was still running after {seconds} seconds.", seconds=PATIENCE)
        except DeadKernelError:
            troubles[begun[-1]] = tr("It killed the kernel.")
    for number in begun:
        cell = notebook.cells[number - 1]
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.metadata.get("tags", []):
            troubles[number] = tr("It raised {kind}: {message}", kind=errors[0].ename, message=errors[0].evalue)
    return dict(sorted(troubles.items()))
