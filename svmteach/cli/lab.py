"""Run JupyterLab on a folder of lessons."""

import os
import secrets
import signal
from pathlib import Path
from urllib.parse import quote

from .. import fonts
from .._language import language, tr


def open_lab(lesson: Path, options: list[str]) -> None:
    """Serve the lesson's folder, with the lesson open, until Ctrl-C. `options` are JupyterLab's, as --name=value."""
    # Widget extensions left in the user's home by another install may not match our Python packages.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    token = secrets.token_hex(24)
    settings = {
        "ServerApp.root_dir": lesson.parent,
        "LabApp.default_url": f"/lab/tree/{quote(lesson.name)}",
        "ServerApp.ip": "127.0.0.1",
        "IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or token,
        "ServerApp.kernel_websocket_connection_class": "svmteach.cli.prompt_socket.PromptSocket",
        "ServerApp.allow_root": True,  # a container often has no other user
        "Application.log_level": "WARN",  # or its chatter scrolls away our news of the lessons
    }
    if language() in fonts.LANGUAGES:
        settings["LabApp.custom_css"] = True
    # As arguments, these outrank a configuration file that opens the server to all. Only `options` outrank them.
    given = {_trait(option) for option in options}
    arguments = [f"--{name}={value}" for name, value in settings.items() if _trait(name) not in given]
    server = LabApp.initialize_server([*arguments, *options])

    if server.identity_provider.token == token:
        server.identity_provider.token_generated = True  # Jupyter then prints a link with the token in it
    else:
        print(tr("Open {address}", address=server.public_url), flush=True)
    if language() in fonts.LANGUAGES:
        server.static_custom_path.append(str(fonts.FILE.parent))  # last, so that a user's own custom.css still wins
    # With no folder to search, the only "python3" left is this very interpreter.
    server.kernel_spec_manager.kernel_dirs = []
    # Jupyter's own Ctrl-C asks a question on Unix, and on Windows leaves without shutting its kernels down.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()


def _trait(option: str) -> str:
    """The setting that an option names: "ip" for both --ip=… and --ServerApp.ip=…"""
    return option.partition("=")[0].rpartition(".")[2].lstrip("-").replace("-", "_")
