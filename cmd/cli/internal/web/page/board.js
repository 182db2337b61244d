// The grid: typing into it, moving around it, and pointing at a cell to see its peers.

import { Cell } from "./cell.js";
import { byId, clamp, element, setVariables } from "./dom.js";
import { symbols } from "./graph.js";

// Larger boards have too many candidates to move smoothly.
const largestAnimated = 9;

export class Board {
  #grid = byId("grid");
  #cells = [];
  #cursor = 0; // where typing goes
  #pointed; // whose peers are lit

  // The listeners are onType(cell, digit), onPoint(cell) and onEnter().
  constructor(listeners) {
    Object.assign(this, listeners);
    const grid = this.#grid;
    const cellOf = (event) => Number(event.target.closest(".cell")?.dataset.cell ?? this.#cursor);
    const rest = () => this.#point(grid.contains(document.activeElement) ? this.#cursor : undefined);
    grid.addEventListener("keydown", (event) => this.#press(event));
    grid.addEventListener("focusin", (event) => this.#select(cellOf(event)));
    grid.addEventListener("focusout", () => this.#point(undefined));
    grid.addEventListener("pointermove", (event) => this.#point(cellOf(event)));
    grid.addEventListener("pointerleave", rest);
  }

  // build lays out an empty grid, and the keypad for screens without a keyboard.
  build(graph) {
    const { size } = (this.graph = graph);
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#point(undefined);
    this.#cells = Array.from({ length: graph.cells }, (_, index) => new Cell(graph, index));
    this.#grid.replaceChildren(...Array.from({ length: size }, (_, row) => {
      const node = element("div", "row");
      node.setAttribute("role", "row");
      node.append(...this.#cells.slice(row * size, (row + 1) * size).map((cell) => cell.node));
      return node;
    }));
    this.#grid.classList.toggle("animated", size <= largestAnimated);
    setVariables(this.#grid, { size, pencil: 1.35 / graph.boxCols });
    byId("edges").setAttribute("viewBox", `0 0 ${size} ${size}`);
    this.#cursor = 0;
    this.#cells[0].node.tabIndex = 0;
    if (hadFocus) this.#moveTo(0);

    const keys = Array.from({ length: size + 1 }, (_, i) => this.#key((i + 1) % (size + 1)));
    setVariables(byId("keypad"), { keys: Math.ceil(keys.length / Math.ceil(keys.length / 10)) });
    byId("keypad").replaceChildren(...keys);
  }

  show(givens, frame) {
    this.#grid.dataset.event = frame?.event ?? "";
    for (const cell of this.#cells) cell.show(givens, frame);
  }

  #key(digit) {
    const key = element("button", "", digit ? symbols[digit] : "·");
    if (!digit) key.setAttribute("aria-label", "Blank");
    key.addEventListener("click", () => this.#type(digit));
    return key;
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size } = this.graph;
    const [row, column] = [this.graph.row(this.#cursor), this.graph.column(this.#cursor)];
    const go = (r, c) => () => this.#moveTo(clamp(r, 0, size - 1) * size + clamp(c, 0, size - 1));
    const action = {
      ArrowUp: go(row - 1, column), ArrowDown: go(row + 1, column),
      ArrowLeft: go(row, column - 1), ArrowRight: go(row, column + 1),
      Home: go(row, 0), End: go(row, size), PageUp: go(0, column), PageDown: go(size, column),
      Enter: () => this.onEnter(),
      Delete: () => this.onType(this.#cursor, 0),
      Backspace: () => this.#rubOut(),
    }[event.key];
    const digit = [" ", "0"].includes(event.key) ? 0 : [...symbols].indexOf(event.key.toUpperCase());
    if (action) action();
    else if (digit >= 0 && digit <= size) this.#type(digit);
    else return;
    event.preventDefault();
  }

  // Typing moves on, so a puzzle can be typed in as it is read.
  #type(digit) {
    this.onType(this.#cursor, digit);
    this.#moveTo(this.#cursor + 1);
  }

  #rubOut() {
    if (!this.#cells[this.#cursor].node.classList.contains("given")) this.#moveTo(this.#cursor - 1);
    this.onType(this.#cursor, 0);
  }

  #moveTo(cell) { this.#cells[clamp(cell, 0, this.#cells.length - 1)].node.focus(); }

  // The grid is one stop for the Tab key: the cell with the cursor.
  #select(cell) {
    this.#cells[this.#cursor].node.tabIndex = -1;
    this.#cells[cell].node.tabIndex = 0;
    this.#cursor = cell;
    this.#point(cell);
  }

  #point(cell) {
    if (cell === this.#pointed) return;
    this.#pointed = cell;
    const peers = new Set(this.graph.peers[cell]);
    for (const { node, index } of this.#cells) {
      node.classList.toggle("peer", peers.has(index));
      node.classList.toggle("pointed", index === cell);
    }
    byId("edges").firstChild.setAttribute("d", [...peers].map((peer) => this.#edge(cell, peer)).join(""));
    if (cell !== undefined) this.onPoint(cell);
  }

  // An edge bows, so that those along one row or column stay apart, and stops short of both digits.
  #edge(from, to) {
    const middle = (cell) => [this.graph.column(cell) + 0.5, this.graph.row(cell) + 0.5];
    const [[x0, y0], [x1, y1]] = [middle(from), middle(to)];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const length = Math.hypot(dx, dy);
    const inward = Math.sign((this.graph.size / 2 - x0) * dy - (this.graph.size / 2 - y0) * dx) || 1;
    const bow = (inward * Math.min(0.3 * (length - 1), 2.5)) / length;
    const [x, y] = [x0 + dx / 2 + bow * dy, y0 + dy / 2 - bow * dx];
    const shortOf = (endX, endY) => {
      const share = 0.33 / Math.hypot(x - endX, y - endY);
      return `${endX + share * (x - endX)} ${endY + share * (y - endY)}`;
    };
    return `M${shortOf(x0, y0)}Q${x} ${y} ${shortOf(x1, y1)}`;
  }
}
