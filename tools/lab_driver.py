"""Real JupyterLab in headless Chromium, worked as a learner works it, for the tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

import nbformat
from playwright.sync_api import Browser, BrowserType, Locator, Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 120  # seconds: only there to end a hang
# The pages behind the address bar take over a second to load, in every new window. Chromium heeds only its last
# list of features, so the others repeat Playwright's.
UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled AvoidCorsURLLoaderRestartOnRedirect
AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades
LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning"""


def launch(kind: BrowserType, **options: Any) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    quiet.append("--disable-features=" + ",".join(UNWANTED.split()))
    return kind.launch(executable_path=CHROMIUM, args=quiet, **options)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port: int, server: subprocess.Popen) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")


class Lab:
    """A running `svmteach lab`, on a folder of its own."""

    def __init__(self, browser: Browser, folder: Path, port: int, token: str) -> None:
        self.browser, self.folder = browser, folder
        self._address, self._token = f"http://127.0.0.1:{port}", token

    def write(self, *cells: str) -> str:
        """A new notebook with these code cells. Returns its name."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, name: str, **options: Any) -> Iterator[Page]:
        """The notebook, alone in a new window. Its kernel is shut down afterwards."""
        context = self.browser.new_context(**{"viewport": LAPTOP, **options})
        page = context.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"{self._address}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self._token}")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            context.close()

    def shut_down(self) -> None:
        urlopen(Request(f"{self._address}/api/shutdown?token={self._token}", method="POST")).close()


@contextmanager
def jupyterlab(browser: Browser, *extra: str) -> Iterator[Lab]:
    with tempfile.TemporaryDirectory() as scratch:
        home, port, token = Path(scratch), free_port(), secrets.token_hex(16)
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(home / name) for name in private} | {"JUPYTER_TOKEN": token}
        options = [
            "--no-browser",
            f"--port={port}",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', encoding="utf-8")
        command = [sys.executable, "-m", "svmteach", "lab", str(home / "lessons"), *options, *extra]
        server = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        lab = Lab(browser, home / "lessons", port, token)
        try:
            wait_for_port(port, server)
            yield lab
        finally:
            try:
                lab.shut_down()
                server.wait(PATIENCE)
            finally:
                server.kill()


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's own commands, as its menus do, and wait for it."""
    page.evaluate("([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments])


def run_all(page: Page, figures: int = 1) -> list[Locator]:
    """Run every cell, and return the live figures once there are this many."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "n => document.querySelectorAll('canvas.svmteach-live[data-frame]').length >= n", arg=figures
    )
    return page.locator(".svmteach-figure").all()


def find(figure: Locator, key: str) -> Locator:
    """The control with that key, as an ipywidget or as HTML."""
    return figure.locator(f".svmteach-key-{key}")


def frames(figure: Locator) -> int:
    return int(figure.locator("canvas").get_attribute("data-frame") or 0)


@contextmanager
def new_frame(figure: Locator) -> Iterator[None]:
    """Wait, at the end of the block, until the figure has been painted again."""
    before = frames(figure)
    yield
    figure.locator(f"canvas:not([data-frame='{before}'])").wait_for()


def readings(figure: Locator) -> dict[str, str]:
    """What stands under the picture, all from one frame."""
    return dict(
        figure.evaluate(
            "f => [...f.querySelectorAll('.svmteach-readings b')].map(b => [b.previousSibling.innerText, b.innerText])"
        )
    )


def fonts_used(page: Page, selector: str) -> set[str]:
    """The families in which Chromium has set the text of the first such element."""
    session = page.context.new_cdp_session(page)
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    session.send("CSS.enable")
    node = session.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["familyName"] for font in session.send("CSS.getPlatformFontsForNode", node)["fonts"]}
