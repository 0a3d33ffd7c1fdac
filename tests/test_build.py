"""Builds a small copy of the book, to see what edits and a missing Node.js do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = Path(sys.executable).parent
COMMAND = SCRIPTS / "jupyter-book", "build"


def environment(copy):
    return os.environ | {"PATH": str(SCRIPTS), "PYTHONPATH": str(copy)}


@pytest.fixture
def build(tmp_path):
    """Builds the copy, and gives the HTML of its landing page."""
    ignore = shutil.ignore_patterns("node_modules", "__pycache__")
    for folder in ("gplearn", "web"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignore)
    (tmp_path / "book").mkdir()
    for file in (
        "_config.yml",
        "requirements.lock",
        "pyproject.toml",
        "README.md",
        "book/index.ipynb",
        "book/gallery.md",
        "book/licences.md",
        "book/references.bib",
    ):
        shutil.copy(ROOT / file, tmp_path / file)
    toc = "format: jb-book\nroot: book/index\nchapters:\n- file: book/licences\n"
    (tmp_path / "_toc.yml").write_text(toc)

    def build():
        output = subprocess.check_output([*COMMAND, tmp_path], env=environment(tmp_path), text=True)
        assert "Node.js and npm are missing" in output.strip().splitlines()[-1]
        page = (tmp_path / "_build/html/book/index.html").read_text("utf-8")
        assert "page.js" not in page
        return page

    return build


def test_a_rebuild_follows_the_code_and_works_without_node(tmp_path, build):
    def still(page):
        return page.split('class="gp-still"><img')[-1].split(">")[0]

    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    plain = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# A")], metadata=kernel)
    nbformat.write(plain, tmp_path / "book/plain.ipynb")
    with (tmp_path / "_toc.yml").open("a") as toc:
        toc.write("- file: book/plain\n")
    before = build()
    assert "mybinder" not in (tmp_path / "_build/html/book/plain.html").read_text("utf-8")
    notices = (tmp_path / "_build/html/book/licences.html").read_text("utf-8")
    assert "The Bootstrap Authors" in notices and "<summary>NumPy" not in notices
    assert before.count('class="gp-still"><img') == 11 and "mathjax" in before
    assert "btn-source-repository-button" not in notices
    config = tmp_path / "_config.yml"
    config.write_text(config.read_text().replace('url: ""', "url: https://github.com/owner/book"))
    common = tmp_path / "gplearn/figures/common.py"
    common.write_text(common.read_text("utf-8").replace("2 * normal.std", "normal.std"), "utf-8")
    after = build()
    assert still(after) != still(before)
    chapter = (tmp_path / "_build/html/book/plain.html").read_text("utf-8")
    assert "mybinder.org/v2/gh/owner/book/main" in chapter
    assert "btn-source-repository-button" in chapter


def test_other_pages_follow_an_edit_that_another_builder_saw_first(tmp_path, build):
    def write_chapter(stem, title, name):
        # However a figure's name is spelt in the cell, the build knows it from the output.
        code = f"from gplearn.notebook import show\nname = {name!r}\nshow(name)"
        cells = [nbformat.v4.new_markdown_cell(f"# {title}"), nbformat.v4.new_code_cell(code)]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, tmp_path / f"book/{stem}.ipynb")

    def built(page):
        return (tmp_path / f"_build/html/{page}.html").read_text("utf-8")

    with (tmp_path / "_toc.yml").open("a") as toc:
        toc.write("- file: book/gallery\n- file: book/01-one\n- file: book/02-two\n")
    write_chapter("01-one", "One", "ellipse")
    write_chapter("02-two", "Two", "place_the_data")
    assert "present/02-two.html#figure-place_the_data" in build()
    assert "present/01-one.html#figure-ellipse" in built("book/gallery")
    write_chapter("01-one", "First", "place_the_data")
    another_builder = "--builder=custom", "--custom-builder=dummy"  # as the PDF's would
    subprocess.check_output([*COMMAND, tmp_path, *another_builder], env=environment(tmp_path))
    assert "present/01-one.html#figure-place_the_data" in build()
    gallery = built("book/gallery")
    assert "<h2>First</h2>" in gallery and "<h2>Two</h2>" in gallery
    assert "figure-ellipse" not in gallery + built("present/01-one")
