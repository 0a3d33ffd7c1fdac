"""From a change of input to the painted picture, measured inside the page."""

import statistics
from typing import Any

from playwright.sync_api import Locator

from gplearn import figures
from gplearn.drawing.painter import Painter
from gplearn.interactive import Figure, Slider

# Presses an arrow key (or steps a range input), waits for the picture to change, and then for the
# browser to have painted it. The pause keeps the moves from locking on to the display's rhythm.
_MEASURE = """async (input, [picture, moves]) => {
  const times = [];
  const back = input.type === "range" ? +input.value > +input.min
    : +input.getAttribute("aria-valuenow") > +input.getAttribute("aria-valuemin");
  for (let move = 0; move < moves; move++) {
    const down = (move % 2 === 0) === back;
    const changed = new Promise((done, fail) => {
      setTimeout(fail, 20_000, new Error("the picture did not change"));
      const watcher = new MutationObserver((records) => {
        const image = picture.querySelector(".jp-RenderedImage img");
        const fresh = records.some((r) => [...r.addedNodes].some((node) => node.contains(image)));
        if (!fresh && !records.some((r) => r.attributeName === "data-frame")) return;
        watcher.disconnect();
        done(image?.decode());
      });
      watcher.observe(picture, { subtree: true, childList: true, attributeFilter: ["data-frame"] });
    });
    const start = performance.now();
    if (input.type === "range") {
      input.stepUp(down ? -1 : 1);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      const key = down ? "ArrowLeft" : "ArrowRight";
      input.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 60 + 17 * Math.random()));
  }
  return times.slice(2);
}"""


def input_to_paint(control: Locator, picture: Locator) -> float:
    """The median time in ms, over 14 moves of a slider or a handle."""
    picture.scroll_into_view_if_needed()
    return statistics.median(control.evaluate(_MEASURE, [picture.element_handle(), 16]))


def first_slider(figure: Figure) -> str | None:
    return next((name for name, c in figure.controls.items() if isinstance(c, Slider)), None)


def figures_with_sliders() -> list[Figure]:
    """But not one whose point is that its slider changes nothing, since it has nothing to paint."""
    return [
        f for f in figures.catalogue().values() if (name := first_slider(f)) and _moves(f, name)
    ]


def _moves(figure: Figure, name: str) -> bool:
    slider: Any = figure.controls[name]
    notch = slider.nearest_notch(slider.value)
    moved = figure(**{name: slider.at_notch(notch - 1 if notch else 1)})
    return Painter().png(moved) != Painter().png(figure())
