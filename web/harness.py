"""A browser and local servers, for the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None
)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """The Chromium on PATH, headless."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", *flags])


@contextmanager
def static_host(folder: Path, allow: Callable[[str], bool] = bool) -> Iterator[str]:
    """Serves plain files, with no special headers, and gives their address.

    `allow` sees each path asked for, even by a shared worker, which Playwright cannot watch.
    """

    class Quiet(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            if allow(self.path):
                super().do_GET()
            else:
                self.send_error(503)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def jupyter_lab(page: Page, folder: Path, cells: list[str]) -> Iterator[None]:
    """Opens a new notebook of these cells in JupyterLab, and runs them."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "lesson.ipynb")
    token = secrets.token_hex()
    private = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(private, str(folder)) | {"JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (folder / "lab.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        page.goto(f"{_address(folder)}lab/tree/lesson.ipynb?token={token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        page.wait_for_function(f"{session}?.kernelDisplayStatus === 'idle'", timeout=90_000)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        yield
    finally:
        page.goto("about:blank")
        server.terminate()
        server.wait()


def _address(folder: Path) -> str:
    for _ in range(600):
        time.sleep(0.1)
        if "is running at" in (folder / "lab.log").read_text():
            return json.loads(next(folder.glob("jpserver-*.json")).read_text())["url"]
    raise TimeoutError((folder / "lab.log").read_text())
