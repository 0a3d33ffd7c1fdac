import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from web import harness
from web.extension.assets import HAVE_NODE

ROOT = Path(__file__).parent.parent.parent
PAGES = sorted(
    file.stem for file in (ROOT / "book").glob("*.*") if file.suffix in (".md", ".ipynb")
)

expect.set_options(timeout=60_000)  # ample for a busy machine; only a failure waits it out


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM:
        pytest.skip("browser tests need Chromium on PATH")
    # Optimising Pyodide's WebAssembly costs more than most tests then run of it.
    with harness.chromium("--js-flags=--wasm-tiering-budget=2000000000") as browser:
        yield browser


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory, worker_id):
    """The address of the freshly built book's chapters, served under a sub-path."""
    if not HAVE_NODE:
        pytest.skip("the live site needs Node.js")
    own = tmp_path_factory.getbasetemp()
    with FileLock((own if worker_id == "master" else own.parent) / "site.lock") as lock:
        done = Path(lock.lock_file).with_suffix(".built")  # by the first of parallel workers
        if not done.exists():
            command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT, "-W", "-n"]
            built = subprocess.run(command, capture_output=True, text=True)
            assert built.returncode == 0, built.stderr
            done.touch()
    with harness.static_host(ROOT / "_build") as address:
        yield f"{address}html/book/"


@pytest.fixture
def open_page(browser):
    """Opens a page with its own storage, which records its errors and the addresses it asks for."""
    contexts = []

    def open_page(url=None, **options):
        # Moving draws and smooth scrolling would only slow the tests that are not about them.
        defaults = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        page = context.new_page()
        page.errors, page.requests_made = [], []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda log: log.type == "error" and page.errors.append(log.text))
        context.on("request", lambda request: page.requests_made.append(request.url))
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


def unfold(page):
    page.evaluate("document.querySelectorAll('.gp-fold').forEach((fold) => { fold.open = true })")


def wait_until_live(page):
    # On the landing page, Python starts only as the reader nears the figure.
    page.evaluate("document.querySelector('.gp-landing .gp-figure')?.scrollIntoView()")
    expect(page.locator(".gp-figure:not([data-state=live])")).to_have_count(0)
