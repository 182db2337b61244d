// The tools that put one symbol in each cell: a given, or the label of a region. See Board.use.

import { symbols, withRegions } from "./puzzle.js";
import { notify } from "./status.js";

// Typing moves on, so a board can be typed in as it is read. Backspace then takes
// back what was typed, whatever the cell under the cursor holds.
class Typing {
  #typed = []; // since the user last moved the cursor

  constructor(sheet, board) { Object.assign(this, { sheet, board }); }

  keys() { return [...symbols.slice(1, this.sheet.graph.size + 1)]; }
  rest() { this.#typed = []; }

  press(key) {
    if (key === "Backspace") return this.#takeBack();
    const value = this.keys().indexOf(key.toUpperCase()) + 1;
    if (value) this.type(value);
    return value > 0;
  }

  type(value) {
    const [cell, before] = [this.board.cursor, this.sheet.puzzle];
    this.put(cell, value);
    this.#typed.push({ cell, before, after: this.sheet.puzzle });
    this.board.moveTo(cell + 1);
  }

  #takeBack() {
    const last = this.#typed.pop();
    if (last?.after !== this.sheet.puzzle) return false;
    if (last.before !== last.after) this.sheet.change(last.before);
    this.board.moveTo(last.cell);
    return true;
  }
}

export class DigitTool extends Typing {
  keys() { return [...super.keys(), "."]; }

  press(key) {
    if ([" ", "0", "."].includes(key)) this.type(0);
    else if (key === "Delete") this.put(this.board.cursor, 0);
    else if (super.press(key)) return true;
    else if (key === "Backspace") this.#rubOut();
    else return false;
    return true;
  }

  put(cell, digit) {
    const { puzzle } = this.sheet;
    if (puzzle.givens[cell] !== digit) this.sheet.change({ ...puzzle, givens: puzzle.givens.with(cell, digit), isGenerated: false });
  }

  #rubOut() {
    const { cursor } = this.board;
    this.board.moveTo(this.sheet.puzzle.givens[cursor] ? cursor : cursor - 1);
    this.put(this.board.cursor, 0);
  }
}

// A drag spreads the region in which it starts.
export class RegionTool extends Typing {
  #label;
  #hasPainted; // one drag is one step of undo

  grab(cell) {
    this.board.moveTo(cell);
    [this.#label, this.#hasPainted] = [this.sheet.graph.regions[cell], false];
  }

  drag(cell) { this.#hasPainted = this.put(cell, this.#label, this.#hasPainted) || this.#hasPainted; }
  extend(from, to) { this.put(to, this.sheet.graph.regions[from]); }

  put(cell, label, merged = false) {
    const { puzzle, graph: { regions } } = this.sheet;
    if (regions[cell] === label) return false;
    if (puzzle.terms.includes("disjoint")) notify("The rule disjoint needs boxes, so it is dropped. Undo brings it back.");
    this.sheet.change(withRegions(puzzle, regions.with(cell, label)), { merged });
    return true;
  }
}
