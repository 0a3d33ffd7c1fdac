// A live figure: relays its controls' values to Python, and draws the frames that come back.
// Its element sends `gp-values` when they change, `gp-move` too if the reader changed them, and
// `gp-refuse` when a link's values are no good.

import { display, listen } from "./controls.js";
import { dataOf, part } from "./dom.js";
import { Picture } from "./picture.js";
import { StartError } from "./python.js";

export class FigureView {
  /**
   * @param {HTMLElement} element
   * @param {import("./python.js").Python} python
   * @param {() => void} retry
   */
  constructor(element, python, retry) {
    this.element = element;
    this.python = python;
    this.retry = retry;
    /** @type {FigureSpec} */
    this.spec = dataOf(element);
    this.frame = this.spec.frame;
    this.values = this.spec.values;
    this.drawnValues = this.spec.values;
    /** A link's values wait here, since only Python knows what the controls accept.
     * @type {Values} */
    this.unchecked = {};
    this.asking = false;
    /** @type {HTMLFormElement} */
    this.form = part(element, ".gp-controls");
    this.status = part(element, ".gp-status");
    this.picture = new Picture(element, {
      draggables: this.spec.draggables,
      onDrag: (name, value) => this.move({ [name]: value }),
      onDraw: () => {
        element.dataset.frame = String(Number(element.dataset.frame) + 1);
      },
    });

    listen(
      this.form,
      () => this.values,
      (changes) => this.move(changes),
    );
    part(element, ".gp-reset").onclick = () => {
      this.unchecked = {};
      this.move(this.spec.values);
      this.send("reset");
    };
    display(this.form, this.values);
    this.picture.placeHandles(this.values);
    this.draw();
  }

  /** What a link to the figure must hold: every value, or none if it is at its start. */
  get settings() {
    const values = { ...this.values, ...this.unchecked };
    return JSON.stringify(values) === JSON.stringify(this.spec.values) ? {} : values;
  }

  /** @param {Values} linked */
  open(linked) {
    if (JSON.stringify(linked) === JSON.stringify(this.settings)) return;
    this.unchecked = linked;
    this.set(this.spec.values);
  }

  /** What the reader sets takes the place of a link's value. @param {Values} moved */
  move(moved) {
    const cleared = Object.entries(this.spec.draggables)
      .filter(([, { cleared_by: by = "" }]) => by in moved && moved[by] !== this.values[by])
      .map(([name]) => [name, []]);
    const changes = { ...Object.fromEntries(cleared), ...moved };
    for (const name in changes) delete this.unchecked[name];
    this.set(changes);
    this.send("gp-move");
  }

  /** @param {Values} changes */
  set(changes) {
    this.values = { ...this.values, ...changes };
    display(this.form, changes);
    this.picture.placeHandles(this.values);
    this.refresh();
    this.send("gp-values");
  }

  /** @param {string} type */
  send(type) {
    this.element.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** @type {(action: string, values: Values) => Promise<any>} */
  ask(action, values) {
    const request = [this.spec.module, this.spec.name, JSON.stringify(values)];
    return this.python.call(`gplearn.interactive.wire.${action}`, ...request);
  }

  async checkLink() {
    const linked = this.unchecked;
    const checked = await this.ask("checked", linked).catch((error) => {
      if (error instanceof StartError) throw error;
    });
    if (linked !== this.unchecked) return; // Back or Reset was pressed meanwhile
    this.unchecked = {};
    if (!checked) this.send("gp-refuse");
    const names = checked ? Object.keys(linked) : [];
    this.set(Object.fromEntries(names.map((name) => [name, checked[name]])));
  }

  /** One request at a time. Values set meanwhile are never queued: the newest go next. */
  async refresh() {
    if (this.asking) return;
    this.asking = true;
    if (!this.python.started || this.element.dataset.state === "loading") {
      this.announce("loading", "Starting Python…");
    }
    let asked;
    while (asked !== this.values) {
      try {
        await this.python.start();
        while (Object.keys(this.unchecked).length) await this.checkLink();
        asked = this.values;
        // The page came with the first frame.
        if (asked !== this.drawnValues) {
          this.frame = await this.ask("draw", asked);
          this.drawnValues = asked;
          this.draw();
        }
        if (this.element.dataset.state !== "live") this.announce("live", "");
      } catch (error) {
        this.fail(/** @type {Error} */ (error));
        if (error instanceof StartError) break;
      }
    }
    this.asking = false;
  }

  draw() {
    this.picture.show(this.frame);
    const readout = part(this.element, ".gp-readout");
    if (readout.textContent !== this.frame.readout) readout.textContent = this.frame.readout;
  }

  /** @param {Error} error */
  fail(error) {
    const cause = error.message.trim().split("\n").at(-1);
    const message =
      error instanceof StartError
        ? "Python could not be loaded, so this figure cannot move yet. "
        : `This figure could not be drawn (${cause}). `;
    this.announce("error", message);
    this.status.title = error.message;
    const button = Object.assign(document.createElement("button"), { className: "gp-retry" });
    this.status.append(Object.assign(button, { textContent: "Try again", onclick: this.retry }));
  }

  /** @type {(state: string, message: string) => void} */
  announce(state, message) {
    this.element.dataset.state = state;
    this.status.textContent = message;
  }
}
