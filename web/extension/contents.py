"""The chapters, their titles and their figures, as the build recorded them while reading."""

from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from web.extension.figure_markup import raw
from web.extension.freshness import rewrite_pages_on_change


@dataclass(frozen=True)
class Chapter:
    stem: str
    title: str
    figures: list[str]

    @property
    def number(self) -> int:
        return int(self.stem.partition("-")[0])


class Listing(nodes.General, nodes.Element):
    """Stands for the HTML that `write(chapters)` gives, until every chapter has been read."""


def connect(app: Sphinx) -> None:
    rewrite_pages_on_change(app, "gp_chapters", chapters)  # any page may quote the contents
    app.connect("doctree-resolved", _write_listings)


def is_chapter(page: str) -> bool:
    return fnmatch(page, "book/[0-9]*")


def figures_on(env: BuildEnvironment, page: str) -> list[str]:
    """Kept in the page's metadata, which Sphinx merges between readers and clears on an edit."""
    return env.metadata.get(page, {}).get("gp_figures", [])


def record_figures(env: BuildEnvironment, names: list[str]) -> None:
    env.metadata[env.docname]["gp_figures"] = list(dict.fromkeys(names))


def chapters(env: BuildEnvironment) -> list[Chapter]:
    """Complete only once every page has been read."""
    return [
        Chapter(PurePosixPath(page).name, env.titles[page].astext(), figures_on(env, page))
        for page in sorted(filter(is_chapter, env.found_docs))
    ]


def _write_listings(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for listing in list(doctree.findall(Listing)):
        listing.replace_self(raw(listing["write"](chapters(app.env))))
