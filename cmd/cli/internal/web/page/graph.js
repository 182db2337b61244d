// The constraint graph of a puzzle. Unlike the solver's, it also holds regions that are half drawn.

import { boxesOf, cellName, cellsIn, digitsOf } from "./puzzle.js";

const groupsBy = (cells, keyOf) => [...Map.groupBy(cells, keyOf).values()];

export class Graph {
  constructor({ layout, houses, cages = [] }, { size, box_rows: usualRows }) {
    Object.assign(this, { size, cages, cells: size * size, isLatin: layout === "latin" });
    const cells = [...Array(this.cells).keys()];
    const [name, value] = layout.split("=");
    this.boxRows = { "": usualRows, boxes: parseInt(value) }[name];
    // A label for each cell. Without boxes they are the rows, which adds no rule.
    this.regions = name === "regions" ? digitsOf(value) : boxesOf(size, this.boxRows ?? 1);
    this.houses = houses.flatMap((term) => this.#housesOf(term, cells).map((house) => ({ term, cells: house })));

    const groups = [
      ...[(cell) => this.row(cell), (cell) => this.column(cell), (cell) => this.regions[cell]].flatMap((keyOf) => groupsBy(cells, keyOf)),
      ...[...this.houses, ...cages].map((group) => group.cells),
    ];
    const peers = cells.map(() => new Set());
    for (const group of groups) for (const cell of group) for (const other of group) peers[cell].add(other);
    this.peers = peers.map((others, cell) => [...others].filter((other) => other !== cell).sort((a, b) => a - b));
  }

  #housesOf(term, cells) {
    const { size, boxRows } = this;
    const where = (holds) => cells.filter((cell) => holds(this.row(cell), this.column(cell)));
    switch (term) {
      case "diagonal": return [where((row, column) => row === column), where((row, column) => row + column === size - 1)];
      case "windoku": return groupsBy(where((row, column) => row % 4 && column % 4), (cell) => `${this.row(cell) > 4} ${this.column(cell) > 4}`);
      case "disjoint": return groupsBy(cells, (cell) => `${this.row(cell) % boxRows} ${this.column(cell) % (size / boxRows)}`);
      default: return [cellsIn(term, size)];
    }
  }

  row(cell) { return Math.floor(cell / this.size); }
  column(cell) { return cell % this.size; }
  name(cell) { return cellName(cell, this.size); }
  cageOf(cell) { return this.cages.find((cage) => cage.cells.includes(cell)); }
  regionSize(label) { return this.regions.filter((other) => other === label).length; }

  // rival returns a peer that holds the same digit as the cell, if there is one.
  rival(digits, cell) {
    return digits[cell] ? this.peers[cell].find((peer) => digits[peer] === digits[cell]) : undefined;
  }

  // sums returns the least and the most that so many different digits add up to.
  sums(count) {
    const least = (count * (count + 1)) / 2;
    return [least, least + count * (this.size - count)];
  }
}

// breaks reports whether a cage's digits miss its sum, or leave nothing for its blanks.
export function breaks(digits, { sum, cells }) {
  const total = cells.reduce((soFar, cell) => soFar + digits[cell], 0);
  return cells.every((cell) => digits[cell]) ? total !== sum : total >= sum;
}
