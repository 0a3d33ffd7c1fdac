"""Which page holds each exercise that can be checked, as the build recorded it while reading."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from gplearn.exercises import Code, Exercise, Predict, Problem, find
from web.extension.figure_markup import raw
from web.extension.freshness import rewrite_pages_on_change
from web.extension.outputs import ExerciseNode

KINDS = {Predict: "Prediction", Code: "Code", Problem: "Problem"}


@dataclass(frozen=True)
class Part:
    """A chapter or an appendix, with the ids of its checked exercises in the page's order."""

    stem: str
    title: str
    ids: list[str]

    @property
    def exercises(self) -> list[Exercise]:
        return [find(id) for id in self.ids]


class Outline(nodes.General, nodes.Element):
    """Stands for the HTML that `write(parts)` gives, until every page has been read."""


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", _record, priority=105)
    rewrite_pages_on_change(app, "gp_outline", parts)
    app.connect("doctree-resolved", _write)
    app.connect("html-page-context", _tell_sidebar)


def parts(env: BuildEnvironment) -> list[Part]:
    return [
        Part(PurePosixPath(page).name, env.titles[page].astext(), ids)
        for page in sorted(env.found_docs)
        if (ids := env.metadata.get(page, {}).get("gp_exercises"))
    ]


def kind_of(exercise: Exercise) -> str:
    figureless = isinstance(exercise, Predict) and not exercise.figure
    return "Question" if figureless else KINDS[type(exercise)]


def folded(part: Part, beside_title: str, row: Callable[[Part, Exercise], str]) -> str:
    """The part's title, which opens on a row for each exercise."""
    rows = "".join(f'<li data-id="{item.id}">{row(part, item)}</li>' for item in part.exercises)
    return f"""<details class="gp-chapter"><summary>
<span class="gp-title">{escape(part.title)}</span>{beside_title}</summary>
<ul>{rows}</ul></details>"""


def source_link(part: Part, exercise: Exercise) -> str:
    """For a card that is shown away from its page. A prediction speaks of its figure."""
    if isinstance(exercise, Predict) and exercise.figure:
        link = f'<a href="{part.stem}.html#figure-{exercise.figure}">{escape(part.title)}</a>'
        return f"The figure is in {link}"
    return f'From <a href="{part.stem}.html">{escape(part.title)}</a>'


def _record(app: Sphinx, doctree: nodes.document) -> None:
    ids = [node["id"] for node in doctree.findall(ExerciseNode)]
    app.env.metadata[app.env.docname]["gp_exercises"] = [i for i in ids if type(find(i)) in KINDS]


def _write(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for outline in list(doctree.findall(Outline)):
        outline.replace_self(raw(outline["write"](parts(app.env))))


def _tell_sidebar(app: Sphinx, *_: object) -> None:
    ids = json.dumps({part.stem: part.ids for part in parts(app.env)}, separators=(",", ":"))
    app.add_js_file(None, body=ids, type="application/json", id="gp-outline")
