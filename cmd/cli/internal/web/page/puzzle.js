// A puzzle as plain data that never changes, so undo and the browser's history can keep it:
//
//   givens  a digit for each cell, from 1, with 0 for a blank
//   layout  the term boxes=, latin or regions=, or "" for the usual boxes
//   houses  the terms diagonal, windoku, disjoint and house=
//   cages   a list of { sum, cells } for a killer, even before the first is drawn
//
// Only the solver reads what users write. The terms here are in its one spelling.

export const symbols = ".123456789ABCDEFGHIJKLMNOP";

export const digitsOf = (line) => Array.from(line, (symbol) => symbols.indexOf(symbol));
export const lineOf = (digits) => digits.map((digit) => symbols[digit]).join("");
export const sizeOf = (puzzle) => Math.sqrt(puzzle.givens.length);

export const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
export const cellsIn = (term, size) => [...term.matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (row - 1) * size + (column - 1));

const isLayout = (term) => /^(boxes=|latin|regions=)/.test(term);
const isHouse = (term) => /^(diagonal|windoku|disjoint|house=)/.test(term);
const isJigsaw = (puzzle) => puzzle.layout.startsWith("regions=");

// puzzleOf takes what the solver has read or generated.
export function puzzleOf({ puzzle: line, variant = "" }) {
  const terms = variant.split(" ");
  const cages = terms.filter((term) => term.startsWith("cage="))
    .map((term) => ({ sum: parseInt(term.slice("cage=".length)), cells: cellsIn(term, Math.sqrt(line.length)) }));
  return { givens: digitsOf(line), layout: terms.find(isLayout) ?? "", houses: terms.filter(isHouse), cages: cages.length ? cages : undefined };
}

export function variantOf(puzzle) {
  const cages = (puzzle.cages ?? []).map(({ sum, cells }) => `cage=${sum}:${cells.map((cell) => cellName(cell, sizeOf(puzzle))).join("")}`);
  return [puzzle.layout, ...puzzle.houses, ...cages].filter(Boolean).join(" ");
}

// kindOf returns the terms that generate more puzzles like this one.
export function kindOf(puzzle) {
  return [isJigsaw(puzzle) ? "jigsaw" : puzzle.layout, ...puzzle.houses, puzzle.cages && "killer"].filter(Boolean).join(" ");
}

// fits reports whether a term of a kind holds on any board of that shape.
export function fits(term, shape) {
  if (term === "windoku") return shape.size === 9;
  if (term === "" || term === "disjoint") return shape.box_rows > 0;
  return !term.includes("=");
}

// withKind keeps the givens, and what is drawn if the kind has a use for it.
export function withKind(puzzle, kind, shape) {
  const terms = kind.split(" ");
  let layout = terms.find(isLayout) ?? (shape.box_rows ? "" : "latin");
  if (terms.includes("jigsaw")) layout = isJigsaw(puzzle) ? puzzle.layout : `regions=${lineOf(boxesOf(shape.size, shape.box_rows || 1))}`;
  return { givens: puzzle.givens, layout, houses: terms.filter(isHouse), cages: terms.includes("killer") ? (puzzle.cages ?? []) : undefined };
}

export const emptyPuzzle = (kind, shape) => withKind({ givens: Array(shape.size ** 2).fill(0), layout: "" }, kind, shape);

// Regions take the place of the boxes, which disjoint groups need.
export function withRegions(puzzle, regions) {
  return { ...puzzle, layout: `regions=${lineOf(regions)}`, houses: puzzle.houses.filter((term) => term !== "disjoint") };
}

// boxesOf labels each cell with its box, from 1.
export function boxesOf(size, rows) {
  return Array.from({ length: size * size }, (_, cell) => rows * Math.floor(cell / size / rows) + Math.floor(((cell % size) * rows) / size) + 1);
}
