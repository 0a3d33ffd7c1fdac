"""The built site: slider to paint, time until its figures are live, and bytes fetched."""

import gzip
import json
import re
import statistics
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from benchmarks.jupyter import INTERACT_TIMES, median_and_least_gain
from benchmarks.latency import input_to_paint
from benchmarks.timing import Row
from web import harness
from web.extension import assets
from web.extension.freshness import PACKAGE, source_files

ROOT = Path(__file__).parent.parent
CHAPTER = "_build/html/book/04-gaussian-processes.html"
OTHER_CHAPTER = "_build/html/book/03-schur-complement.html"
LANDING = "_build/html/book/index.html"
MOVING = "document.querySelector('.gp-story[data-scene]')"
ALL_LIVE = "!document.querySelector('.gp-figure:not([data-state=live])')"

# The same page and the same figures, on an untouched Pyodide with NumPy and gplearn from source.
STOCK_WORKER = """import { loadPyodide } from "/web/node_modules/pyodide/pyodide.mjs";
const started = loadPyodide().then(async (python) => {
  await python.loadPackage("/WHEEL");
  python.unpackArchive(await (await fetch("gplearn.zip")).arrayBuffer(), "zip");
  python.runPython("import gplearn, numpy.random");
  return python;
});
onmessage = async ({ data: { path, args } }) => {
  const python = await started;
  postMessage({ result: path && python.pyimport(path)(...args) });
};"""


def _stock_chapter() -> str:
    folder = ROOT / "_build/stock"
    folder.mkdir(exist_ok=True)
    wheel = assets.numpy_wheel().relative_to(ROOT).as_posix()
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", wheel))
    with zipfile.ZipFile(folder / "gplearn.zip", "w") as archive:
        for file in source_files(PACKAGE):
            archive.write(file, file.relative_to(ROOT))
    page = (ROOT / CHAPTER).read_text("utf-8").replace("<head>", f'<head><base href="/{CHAPTER}">')
    page = re.sub(r'"worker": "[^"]*"', '"worker": "/_build/stock/worker.js"', page)
    (folder / "chapter.html").write_text(page, "utf-8")
    return "_build/stock/chapter.html"


def rows() -> Iterator[Row]:
    """Needs `make book`, and the times that the `jupyter` group took for `interact`."""
    interact, results = json.loads(INTERACT_TIMES.read_text()), {}
    with harness.static_host(ROOT) as host, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1100})
        for file in sorted(ROOT.glob("book/[0-9]*.ipynb")):
            page.goto(f"{host}_build/html/book/{file.stem}.html")
            page.wait_for_function(ALL_LIVE)
            page.evaluate("document.querySelectorAll('.gp-fold').forEach((f) => f.open = true)")
            for figure in page.locator(".gp-figure:has([type=range])").all():
                name = str(figure.get_attribute("id")).removeprefix("figure-")
                if name in interact:
                    ours = input_to_paint(figure.locator("[type=range]").first, figure)
                    results[name] = Row(name, ours, "`interact`", interact[name])
        page.close()
        yield from median_and_least_gain(list(results.values()))

        chapters = CHAPTER, _stock_chapter()
        visits = [[_visit(browser, host, chapter) for chapter in chapters] for _ in range(5)]
        for part, work, unit in (
            (0, "First visit to chapter 4, until every figure is live", "s"),
            (1, "Fetched by then, gzipped", "MB"),
            (2, "Back to chapter 4 by a link, until every figure is live", "s"),
        ):
            ours, stock = (
                statistics.median(visit[part] for visit in side) for side in zip(*visits)
            )
            yield Row(work, ours, "the page on stock Pyodide", stock, unit)

        landings = [_landing(browser, host) for _ in range(5)]
        for part, work, unit in (
            (0, "Landing page, until its story moves", "s"),
            (1, "Fetched by the landing page, gzipped", "MB"),
        ):
            ours = statistics.median(landing[part] for landing in landings)
            chapter = statistics.median(visit[0][part] for visit in visits)
            yield Row(work, ours, "chapter 4, until live", chapter, unit)


def _landing(browser: Browser, host: str) -> tuple[float, float]:
    """Seconds until the story moves, and megabytes once the page has settled."""
    fetched: set[str] = set()
    with browser.new_context() as context:
        context.on("request", lambda request: fetched.add(request.url))
        page = context.new_page()
        seconds = _until_live(page, host + LANDING, None, MOVING)
        page.wait_for_load_state("networkidle")
    return seconds, _megabytes(fetched, host)


def _megabytes(fetched: set[str], host: str) -> float:
    paths = [ROOT / urlsplit(url).path[1:] for url in fetched if url.startswith(host)]
    return sum(len(gzip.compress(path.read_bytes())) for path in paths if path.is_file()) / 1e6


def _visit(browser: Browser, host: str, chapter: str) -> tuple[float, float, float]:
    """Seconds and megabytes on a first visit, and seconds on coming back from another chapter."""
    fetched: set[str] = set()
    referer = host if chapter == CHAPTER else None  # the stock worker cannot be shared
    with browser.new_context() as context:
        context.on("request", lambda request: fetched.add(request.url))
        page = context.new_page()
        first = _until_live(page, host + chapter, None)
        megabytes = _megabytes(fetched, host)
        _until_live(page, host + OTHER_CHAPTER, referer)
        later = _until_live(page, host + chapter, referer)
    return first, megabytes, later


def _until_live(page: Page, address: str, referer: str | None, live: str = ALL_LIVE) -> float:
    page.wait_for_timeout(500)  # the tab settles
    start = time.perf_counter()
    page.goto(address, referer=referer, wait_until="domcontentloaded")
    page.wait_for_function(live, polling=20)
    return time.perf_counter() - start
