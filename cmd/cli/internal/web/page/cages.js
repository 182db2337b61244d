// The tool that draws cages: choose cells, give their sum, and set the cage. See Board.use.

import { byId } from "./dom.js";
import { count } from "./words.js";

export class CageTool {
  #chosen = new Set();
  #edited; // the cage that the choice began as
  #adds; // whether this drag adds cells, or takes them out
  #grabbed; // the cell in which it began, until it leaves that
  #sum = byId("sum");
  #isSumStale; // it is the edited cage's, or was refused, and the next digit replaces it
  #isSumTyped; // and not yet set
  #hasMoved; // the cursor, since the sum was typed or a cell chosen

  // onFault(text) tells why the choice is no cage.
  constructor(sheet, board, onFault) {
    Object.assign(this, { sheet, board, onFault });
    byId("cage-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#set();
    });
    byId("remove-cage").addEventListener("click", () => this.#remove());
    this.#sum.addEventListener("focus", () => this.#sum.select());
    this.#sum.addEventListener("input", () => this.#typeSum(this.#sum.value));
  }

  keys() { return [..."1234567890"]; }

  reset() {
    this.#chosen.clear();
    this.#edited = undefined;
    this.#sum.value = "";
    this.#isSumTyped = false;
    this.#show();
  }

  rest() { this.#hasMoved = true; }

  // finish sets the cage if its sum has been typed, and reports false if that is refused.
  finish() { return !(this.#isSumTyped && this.#chosen.size && this.#sum.value) || this.#set(); }

  press(key) {
    if (/^\d$/.test(key)) this.#typeDigit(key);
    else if (key === "Backspace") this.#typeSum(this.#sum.value.slice(0, -1));
    else if (key === " ") this.grab(this.board.cursor);
    else if (key === "Delete") this.#remove();
    else if (key === "Escape") this.reset();
    else if (key === "Enter" && (this.#chosen.size || this.#sum.value)) this.#set();
    else return false;
    return true;
  }

  grab(cell) {
    this.board.moveTo(cell);
    this.#adds = !this.#chosen.has(cell);
    this.#start(cell);
    this.#grabbed = undefined;
    this.drag(cell);
    this.#grabbed = cell;
  }

  drag(cell) {
    // A drag that leads out of the choice spreads it.
    if (this.#grabbed !== undefined && !this.#adds && !this.#chosen.has(cell)) {
      this.#adds = true;
      this.#chosen.add(this.#grabbed);
    }
    this.#grabbed = undefined;
    if (this.#adds) this.#add(cell);
    else this.#chosen.delete(cell);
    this.#show();
  }

  extend(from, to) {
    this.#start(from);
    this.#add(from);
    this.#add(to);
    this.#show();
  }

  #add(cell) {
    const { graph } = this.sheet;
    const cage = graph.cageOf(cell);
    if (!cage || cage === this.#edited) this.#chosen.add(cell);
    else this.onFault(`${graph.name(cell)} is in the cage of ${cage.sum}, so it is left out: change or remove that cage first.`);
  }

  // Going on from a cage with its sum sets it. One that was only looked at is let go, as is any choice for another cage.
  #leaveFor(cell) {
    if (this.#chosen.has(cell)) return;
    const isRefused = !this.finish();
    const cage = this.sheet.graph.cageOf(cell);
    const isUntouched = this.#edited?.cells.length === this.#chosen.size && this.#edited.cells.every((own) => this.#chosen.has(own));
    if (isUntouched || (cage && cage !== this.#edited && !isRefused)) this.reset();
  }

  // A choice that starts in a cage starts as that cage.
  #start(cell) {
    this.#leaveFor(cell);
    this.#hasMoved = false;
    if (this.#chosen.size) return;
    this.#edited = this.sheet.graph.cageOf(cell);
    if (!this.#edited) return;
    this.#chosen = new Set(this.#edited.cells);
    this.#sum.value = this.#edited.sum;
    this.#isSumStale = true;
  }

  #typeDigit(digit) {
    if (this.#hasMoved) this.#leaveFor(this.board.cursor);
    if (!this.#chosen.size) this.grab(this.board.cursor);
    this.#typeSum((this.#isSumStale ? "" : this.#sum.value) + digit);
  }

  #typeSum(text) {
    this.#sum.value = text.slice(0, this.#sum.maxLength);
    [this.#isSumStale, this.#isSumTyped, this.#hasMoved] = [false, true, false];
  }

  #show() {
    const { graph } = this.sheet;
    const cells = this.#chosen.size;
    this.board.markChosen(this.#chosen);
    this.#sum.placeholder = cells && cells <= graph.size ? graph.sums(cells).join("–") : "";
  }

  // set reports whether the choice was a cage.
  #set() {
    const { puzzle, graph } = this.sheet;
    const cells = [...this.#chosen].sort((a, b) => a - b);
    const sum = /^\s*\d+\s*$/.test(this.#sum.value) ? Number(this.#sum.value) : NaN;
    const [least, most] = graph.sums(cells.length);
    if (!cells.length) return this.#refuse("Choose the cells of the cage first.");
    if (cells.length > graph.size) return this.#refuse(`A cage has at most ${graph.size} cells, since its digits differ.`);
    if (!(sum >= least && sum <= most)) return this.#refuse(`A cage of ${count(cells.length, "cell")} needs a sum from ${least} to ${most}.`);
    const cages = [...this.#others(), { sum, cells }].sort((a, b) => a.cells[0] - b.cells[0]);
    this.sheet.change({ ...puzzle, cages, isGenerated: false });
    this.board.moveTo(this.board.cursor);
    return true;
  }

  #refuse(fault) {
    this.#isSumStale = true;
    if (document.activeElement === this.#sum) this.#sum.select();
    this.onFault(fault);
    return false;
  }

  #remove() {
    if (!this.#chosen.size) this.#start(this.board.cursor);
    const { puzzle } = this.sheet;
    this.sheet.change({ ...puzzle, cages: puzzle.cages && this.#others() });
  }

  #others() { return this.sheet.graph.cages.filter((cage) => cage !== this.#edited); }
}
