// The puzzle on the page, with its graph, and undo and redo.

import { byId } from "./dom.js";
import { Graph } from "./graph.js";
import { sizeOf, variantOf } from "./puzzle.js";

const deepestUndo = 1000;

export class Sheet {
  #past = [];
  #future = [];
  #rules; // those of the graph

  // onChange(isNew) follows every change, and isNew marks one that Back takes back.
  constructor(shapes, onChange) {
    Object.assign(this, { shapes, onChange });
    byId("undo").addEventListener("click", () => this.undo());
    byId("redo").addEventListener("click", () => this.redo());
  }

  shape(size = sizeOf(this.puzzle)) { return this.shapes.find((shape) => shape.size === size); }

  // A change that is merged has no step of undo to itself.
  change(puzzle, { isNew = false, merged = false } = {}) {
    const same = JSON.stringify(puzzle) === JSON.stringify(this.puzzle);
    if (!same) this.#future = [];
    if (!same && !merged) this.#past = [...this.#past.slice(1 - deepestUndo), this.puzzle];
    this.#show(puzzle, isNew && !same && !merged);
  }

  undo() { this.#step(this.#past, this.#future); }
  redo() { this.#step(this.#future, this.#past); }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.puzzle);
    this.#show(from.pop(), false);
  }

  #show(puzzle, isNew) {
    this.puzzle = puzzle;
    const rules = `${sizeOf(puzzle)} ${variantOf(puzzle)}`;
    if (rules !== this.#rules) this.graph = new Graph(puzzle, this.shape());
    this.#rules = rules;
    // Not disabled, which would drop the focus after the last step.
    byId("undo").setAttribute("aria-disabled", !this.#past.length);
    byId("redo").setAttribute("aria-disabled", !this.#future.length);
    this.onChange(isNew);
  }
}
