// The board of a puzzle: its cells, the regions and cages as they are drawn so far, and what the solver says of its rules.

import { boxesOf, cellName, digitsOf } from "./puzzle.js";

export class Graph {
  // These come from the solver a moment later. See learn.
  groups = [];
  houses = [];
  shapes = [];
  rules = [];
  faults = [];

  constructor({ layout, cages = [] }, { size, box_rows: usualRows }) {
    Object.assign(this, { size, cages, cells: size * size, isLatin: layout === "latin" });
    const [name, value] = layout.split("=");
    this.boxRows = { "": usualRows, boxes: parseInt(value) }[name];
    // A label for each cell. Without boxes they are the rows, which adds no rule.
    this.regions = name === "regions" ? digitsOf(value) : boxesOf(size, this.boxRows ?? 1);
  }

  // learn takes the solver's description of the puzzle.
  learn({ groups = [], houses = [], shapes = [], rules = [], faults = [] }) {
    Object.assign(this, { groups, houses, shapes, rules, faults });
  }

  row(cell) { return Math.floor(cell / this.size); }
  column(cell) { return cell % this.size; }
  name(cell) { return cellName(cell, this.size); }
  cageOf(cell) { return this.cages.find((cage) => cage.cells.includes(cell)); }
  regionSize(label) { return this.regions.filter((other) => other === label).length; }

  // piecesOf splits some cells into those that chains of shared sides join, the largest first.
  piecesOf(cells) {
    const [left, pieces] = [new Set(cells), []];
    const touch = (a, b) => Math.abs(this.row(a) - this.row(b)) + Math.abs(this.column(a) - this.column(b)) === 1;
    for (const first of left) {
      const piece = new Set([first]);
      for (const cell of piece) {
        left.delete(cell);
        for (const other of left) if (touch(cell, other)) piece.add(other);
      }
      pieces.push([...piece]);
    }
    return pieces.sort((a, b) => b.length - a.length);
  }

  peers(cell) {
    return [...new Set(this.groups.filter((group) => group.includes(cell)).flat())].filter((other) => other !== cell);
  }

  // sums returns the least and the most that so many different digits add up to.
  sums(count) {
    const least = (count * (count + 1)) / 2;
    return [least, least + count * (this.size - count)];
  }
}
