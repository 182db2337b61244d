// The grid: moving around it, pointing at a cell to see its peers, and handing keys and drags to a tool.

import { Cell } from "./cell.js";
import { byId, clamp, element, setVariables } from "./dom.js";
import { drawEdges, drawRules, markCages } from "./lines.js";

// Larger boards have too many candidates to move smoothly.
const largestAnimated = 9;

// A drag is followed in steps of this part of a cell, so that a quick one skips none.
const dragStep = 0.25;

export class Board {
  #grid = byId("grid");
  #cells = [];
  #pointed; // whose peers are lit
  #tool;
  #dragged; // where the pointer last was, while it is down
  cursor = 0; // where typing goes

  // The listeners are onPoint(cell) and onEnter().
  constructor(listeners) {
    Object.assign(this, listeners);
    const grid = this.#grid;
    const cellOf = (event) => Number(event.target.closest(".cell")?.dataset.cell ?? this.cursor);
    grid.addEventListener("keydown", (event) => this.#press(event));
    grid.addEventListener("focusin", (event) => this.#select(cellOf(event)));
    grid.addEventListener("focusout", () => this.#point(undefined));
    grid.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#tool.rest?.();
      this.#tool.grab?.(cellOf(event));
      this.#dragged = this.#placeOf(event);
    });
    grid.addEventListener("pointermove", (event) => {
      if (event.buttons === 1 && this.#dragged && this.#tool.drag) this.#drag(this.#placeOf(event));
      else this.#point(cellOf(event));
    });
    // Despite touch-action, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    grid.addEventListener("touchmove", (event) => this.#tool.drag && event.preventDefault(), { passive: false });
    grid.addEventListener("pointerleave", () => this.#point(grid.contains(document.activeElement) ? this.cursor : undefined));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#dragged = undefined));
  }

  // A tool has:
  //   keys()          the keys of the keypad, for screens without a keyboard
  //   press(key)      which reports whether it took the key
  //   rest()          if it must know that the user has moved the cursor
  //   grab(cell)      and drag(cell), if it draws with the pointer
  //   extend(from, to)  for Shift and an arrow
  //   reset()         if it holds anything that another puzzle or tool outdates
  use(tool) {
    this.#tool?.reset?.();
    this.#tool = tool;
    this.#buildKeypad();
  }

  draw(graph) {
    this.#tool.reset?.();
    if (graph !== this.graph) this.redraw(graph);
  }

  // redraw leaves the tool's work alone.
  redraw(graph) {
    const resized = graph.size !== this.graph?.size;
    const pointed = this.#pointed;
    if (this.graph) this.#point(undefined);
    this.graph = graph;
    if (resized) this.#build();
    drawRules(graph);
    this.#grid.classList.toggle("caged", graph.cages.length > 0);
    for (const cell of this.#cells) cell.follow(graph);
    if (!resized) this.#point(pointed);
  }

  show(givens, frame) {
    this.#grid.dataset.event = frame?.event ?? "";
    for (const cell of this.#cells) cell.show(givens, frame);
    markCages(this.graph, frame?.guesses ?? []);
  }

  markChosen(cells) {
    for (const { node, index } of this.#cells) node.setAttribute("aria-selected", cells.has(index));
  }

  moveTo(cell, takesFocus = true) {
    cell = clamp(cell, 0, this.#cells.length - 1);
    this.#select(cell);
    if (takesFocus) this.#cells[cell].node.focus();
  }

  #build() {
    const { size, cells } = this.graph;
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#cells = Array.from({ length: cells }, (_, index) => new Cell(index));
    this.#grid.replaceChildren(...Array.from({ length: size }, (_, row) => {
      const node = element("div", "row");
      node.setAttribute("role", "row");
      node.append(...this.#cells.slice(row * size, (row + 1) * size).map((cell) => cell.node));
      return node;
    }));
    this.#grid.classList.toggle("animated", size <= largestAnimated);
    setVariables(byId("board"), { size, pencil: 1.35 / Math.ceil(Math.sqrt(size)) });
    this.cursor = 0;
    this.#cells[0].node.tabIndex = 0;
    if (hadFocus) this.moveTo(0);
    this.#buildKeypad();
  }

  #buildKeypad() {
    if (!this.graph) return;
    const keys = [...this.#tool.keys(), "Backspace"].map((key) => {
      const [face, name] = { ".": ["·", "Blank"], Backspace: ["←", "Rub out"] }[key] ?? [key, key];
      const button = element("button", "", face);
      button.setAttribute("aria-label", name);
      button.addEventListener("click", () => this.#tool.press(key));
      return button;
    });
    const rows = Math.ceil(keys.length / 11);
    setVariables(byId("keypad"), { keys: Math.ceil(keys.length / rows) });
    byId("keypad").classList.toggle("one-row", rows === 1);
    byId("keypad").replaceChildren(...keys);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size } = this.graph;
    const from = this.cursor;
    const [row, column] = [this.graph.row(from), this.graph.column(from)];
    const goal = {
      ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
      Home: [row, 0], End: [row, size], PageUp: [0, column], PageDown: [size, column],
    }[event.key];
    if (goal) {
      this.#tool.rest?.();
      this.moveTo(clamp(goal[0], 0, size - 1) * size + clamp(goal[1], 0, size - 1));
      if (event.shiftKey && event.key.startsWith("Arrow")) this.#tool.extend?.(from, this.cursor);
    } else if (!this.#tool.press(event.key)) {
      if (event.key !== "Enter") return;
      this.onEnter();
    }
    event.preventDefault();
  }

  // placeOf measures in cells. A finger's events all go to the cell that it first touched.
  #placeOf({ clientX, clientY }) {
    const { left, top, width } = byId("lines").getBoundingClientRect();
    return [clientX - left, clientY - top].map((length) => (length * this.graph.size) / width);
  }

  #drag(to) {
    const from = this.#dragged;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / dragStep);
    this.#dragged = to;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
      const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < this.graph.size;
      // Cutting a cell's corner does not take the cell.
      if (!isOnBoard || Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) > 0.5) continue;
      const cell = Math.floor(y) * this.graph.size + Math.floor(x);
      if (cell === this.cursor) continue;
      this.moveTo(cell);
      this.#tool.drag(cell);
    }
  }

  // The grid is one stop for the Tab key: the cell with the cursor.
  #select(cell) {
    this.#cells[this.cursor].node.tabIndex = -1;
    this.#cells[cell].node.tabIndex = 0;
    this.cursor = cell;
    this.#point(cell);
  }

  #point(cell) {
    if (cell === this.#pointed) return;
    this.#pointed = cell;
    const peers = this.graph.peers(cell);
    for (const { node, index } of this.#cells) {
      node.classList.toggle("peer", peers.includes(index));
      node.classList.toggle("pointed", index === cell);
    }
    drawEdges(this.graph, cell, peers);
    if (cell !== undefined) this.onPoint(cell);
  }
}
