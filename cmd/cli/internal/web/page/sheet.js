// The puzzle on the page, with its graph, and undo and redo.

import { byId } from "./dom.js";
import { Graph } from "./graph.js";
import { call } from "./home.js";
import { finished, lineOf, sizeOf, variantOf } from "./puzzle.js";

const deepestUndo = 1000;
const retryTime = 1000;

export class Sheet {
  #past = [];
  #future = [];
  #rules; // those of the graph
  #isAsking = false;
  #retry;

  // The listeners are:
  //   onChange(isNew)  after every change, where isNew marks one that Back takes back
  //   onLearn(fault, failure)  when the graph has the solver's description of the present puzzle,
  //                    or that has failed. In an outage, the solver is asked again until it is back.
  //   onStep(cell, isUndo)  after a step of undo or redo that changed one given
  constructor(shapes, listeners) {
    Object.assign(this, { shapes, ...listeners });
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
    const before = this.puzzle.givens;
    to.push(this.puzzle);
    this.#show(from.pop(), false);
    const changed = [...before.keys()].filter((cell) => before[cell] !== this.puzzle.givens[cell]);
    if (changed.length === 1) this.onStep(changed[0], from === this.#past);
  }

  #show(puzzle, isNew) {
    const [before, rules] = [this.graph, `${sizeOf(puzzle)} ${variantOf(puzzle)}`];
    this.puzzle = puzzle;
    if (rules !== this.#rules) {
      this.graph = new Graph(puzzle, this.shape());
      // What was known stays until the solver answers, so that drawing does not make it flicker.
      if (before?.size === this.graph.size && !isNew) this.graph.learn(before);
    }
    this.#rules = rules;
    // Not disabled, which would drop the focus after the last step.
    byId("undo").setAttribute("aria-disabled", !this.#past.length);
    byId("redo").setAttribute("aria-disabled", !this.#future.length);
    this.onChange(isNew);
    this.ask();
  }

  // ask has the solver describe the puzzle. One question is under way at a time, however fast the user types.
  async ask() {
    if (this.#isAsking) return;
    clearTimeout(this.#retry);
    byId("grid").setAttribute("aria-busy", (this.#isAsking = true));
    let asked, description, failure;
    while (asked !== this.puzzle) {
      [asked, failure] = [this.puzzle, undefined];
      description = await call("describe", { puzzle: lineOf(asked.givens), variant: finished(variantOf(asked)) }).catch((error) => {
        failure = error;
        return { ...this.graph, faults: [] };
      });
    }
    byId("grid").setAttribute("aria-busy", (this.#isAsking = false));
    this.graph.learn(description);
    if (failure?.isOutage) this.#retry = setTimeout(() => this.ask(), retryTime);
    this.onLearn(description.error, failure);
  }
}
