// The constraint graph of one size of board. Digits run from 1, and 0 is a blank.

export const symbols = ".123456789ABCDEFGHIJKLMNOP";

export const digitsOf = (line) => Array.from(line, (symbol) => symbols.indexOf(symbol));
export const lineOf = (digits) => digits.map((digit) => symbols[digit]).join("");

export class Graph {
  constructor({ size, box_rows: boxRows, box_cols: boxCols, rounds }) {
    Object.assign(this, { size, boxRows, boxCols, rounds, cells: size * size });
    const cells = [...Array(this.cells).keys()];
    const box = (cell) => Math.floor(this.row(cell) / boxRows) * size + Math.floor(this.column(cell) / boxCols);
    const shareUnit = (a, b) => this.row(a) === this.row(b) || this.column(a) === this.column(b) || box(a) === box(b);
    this.peers = cells.map((cell) => cells.filter((other) => other !== cell && shareUnit(cell, other)));
  }

  row(cell) { return Math.floor(cell / this.size); }
  column(cell) { return cell % this.size; }
  name(cell) { return `r${this.row(cell) + 1}c${this.column(cell) + 1}`; }

  // rival returns a peer that holds the same digit as the cell, if there is one.
  rival(digits, cell) {
    return digits[cell] ? this.peers[cell].find((peer) => digits[peer] === digits[cell]) : undefined;
  }
}
