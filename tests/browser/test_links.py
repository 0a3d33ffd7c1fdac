"""Figure links, whole and damaged, and figures embedded in another site."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gplearn import figures
from tests.browser.conftest import wait_until_live
from tests.browser.visitors import PHONE, expect_gap, pasted, without_python
from tests.figures.test_links import FROZEN
from web import harness

CHAPTER = "04-gaussian-processes.html"
GAP = FROZEN["the_gap"]
both_pages = pytest.mark.parametrize("folder", ["", "../present/"], ids=["chapter", "projector"])


@pytest.mark.parametrize("name", ["ellipse", "kernel_composer", "play_the_optimiser"])
def test_a_frozen_link_opens(open_page, site, name):
    page = open_page(site + FROZEN[name]["link"])
    figure = page.locator(f"#figure-{name}")
    expect(figure).to_have_attribute("data-state", "live")
    readout = figures.find(name)(**FROZEN[name]["values"]).readout
    expect(figure.locator(".gp-readout")).to_have_text(readout)
    expect(page.get_by_role("alert")).to_have_count(0)
    figure.get_by_role("button", name="Copy link").click()
    assert pasted(page) == site + FROZEN[name]["link"]


@both_pages
@pytest.mark.parametrize(
    ("rest", "words", "shows_the_gap"),
    [
        ("?v=1&the_gap.width=0.", "could not be used", True),
        ("?v=1&the_gap.width=0.3", "cut short", True),
        ("?v=1&the_gap.wi", "cut short", True),
        ("?v=1&the_gap.width=0.3#figure-the_g", "“figure-the_g”, which is not here", True),
        ("?v=1&teh_gap.width=0.3#figure-the_gap", "“teh_gap” could not be used", True),
        ("?v=1", "cut short", False),
        ("#nowhere", "“nowhere”, which is not here", False),
    ],
)
def test_a_damaged_link_gives_a_notice_in_view(open_page, site, folder, rest, words, shows_the_gap):
    page = without_python(open_page(**PHONE))
    page.goto(site + folder + CHAPTER + rest)
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text(words)
    expect(notice).to_be_in_viewport(ratio=1)
    if shows_the_gap:
        expect(page.locator("#figure-the_gap")).to_be_in_viewport(ratio=0.5)
    notice.get_by_role("button", name="Close").tap()
    expect(notice).to_have_count(0)


@pytest.mark.parametrize(
    "values",
    [
        {"v": 2, "ellipse.across": 1},
        {"ellipse.across": 99},
        {"ellipse.across": "{"},
        {"ellipse.across": json.dumps("<img src=x onerror=alert(1)>")},
        {"ellipse.across": 1, "ellipse.tip": "[[1, 2], [3]]"},
        {"ellipse.colour": 1},
        {"ellipse.across": "1." + "0" * 9000},
    ],
    ids=["version", "range", "malformed", "markup", "shape", "name", "size"],
)
def test_bad_values_give_the_default_figure_and_a_notice(open_page, site, values):
    query = urlencode({"v": 1} | values)
    page = open_page(f"{site}01-multivariate-normal.html?{query}#figure-ellipse")
    wait_until_live(page)
    expect(page.get_by_role("alert")).to_contain_text("could not be used")
    expect(page.locator("#figure-ellipse .gp-readout")).to_have_text(
        figures.find("ellipse")().readout
    )
    assert page.errors == []


def test_escaped_ampersands_are_read_as_meant(open_page, site):
    page = open_page(site + GAP["link"].replace("&", "&amp;"))
    expect_gap(page, **GAP["values"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_link_is_passed_on_before_python_has_started(page, site):
    without_python(page).goto(site + GAP["link"])
    figure = page.locator("#figure-the_gap")
    figure.get_by_role("button", name="Copy link").click()
    assert pasted(page) == site + GAP["link"]
    figure.get_by_role("link", name="Present").click()
    expect(page).to_have_url(site.replace("book/", "present/") + GAP["link"])
    expect(page.locator(".gp-position")).to_contain_text(" of ")
    page.get_by_role("link", name="4. Gaussian processes").click()
    expect(page).to_have_url(site + GAP["link"])
    expect(figure).to_be_in_viewport()
    figure.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(f"{site}{CHAPTER}#figure-the_gap")


def test_the_figure_follows_the_address_back_and_forward(open_page, site):
    page = open_page(site + CHAPTER)
    slider = page.locator("#figure-the_gap [name=width]")
    for width in ("0.2", "0.4"):
        page.locator(".page-toc a:visible").nth(1).click()
        slider.fill(width)
        expect(page).to_have_url(re.compile(f"width={width}"))
    page.go_back()
    expect_gap(page, width=0.2)
    expect(slider).to_have_value("0.2")
    page.go_back()
    expect_gap(page)
    page.go_forward()
    page.go_forward()
    expect_gap(page, width=0.4)
    page.goto(f"{site}notation.html")
    page.go_back()
    expect_gap(page, width=0.4)
    expect(slider).to_have_value("0.4")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.fixture
def course(tmp_path):
    """Puts some markup on a page of another origin, and gives its address."""
    with harness.static_host(tmp_path) as address:

        def publish(markup):
            head = '<!DOCTYPE html><meta name="viewport" content="width=device-width">'
            (tmp_path / "index.html").write_text(f'{head}<link rel="icon" href="data:,">{markup}')
            return address

        yield publish


@pytest.mark.parametrize("name", ["the_gap", "play_the_optimiser"])
def test_an_embed_fits_a_phone_and_a_desktop(open_page, site, course, name):
    page = without_python(open_page())
    page.goto(site + FROZEN[name]["link"])
    page.locator(f"#figure-{name}").get_by_role("button", name="Embed").click()
    address = course(pasted(page))
    readout = figures.find(name)(**FROZEN[name]["values"]).readout
    for options in (PHONE, {}):
        host = open_page(address, **options)
        frame = host.frame_locator("iframe")
        expect(frame.locator(".gp-readout:visible")).to_have_text(readout)
        expect(frame.locator("nav > :visible")).to_have_text(["Licences"])
        assert host.evaluate("document.documentElement.scrollWidth") <= host.viewport_size["width"]
        spill = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        assert frame.locator("html").evaluate(spill) == [0, 0]


def test_the_tools_work_in_an_embed_of_version_1(open_page, site, course):
    projector = site.replace("book/", "present/") + GAP["link"]
    source = projector.replace("#", "&embed=1#").replace("&", "&amp;")
    page = open_page(course(f'<iframe src="{source}" width="760" height="620"></iframe>'))
    frame = page.frame_locator("iframe")
    expect_gap(frame, **GAP["values"])
    frame.get_by_role("button", name="Copy link").click()
    expect(frame.locator("#figure-the_gap .gp-notice")).to_have_text("Link copied.")
    assert pasted(page) == projector
    with page.expect_popup() as popup:
        frame.get_by_role("link", name="Present").click()
    expect(popup.value).to_have_url(projector)
    popup.value.get_by_role("button", name="Full screen").click()
    popup.value.wait_for_function("document.fullscreenElement")
    assert page.errors == []


def test_a_framed_projector_offers_no_full_screen(page, site, course):
    source = f"{site}../present/{CHAPTER}"
    without_python(page).goto(course(f'<iframe src="{source}" width="900" height="600"></iframe>'))
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next").last.press("f")
    expect(frame.locator(".gp-full-screen")).to_be_hidden()
    assert page.errors == []
