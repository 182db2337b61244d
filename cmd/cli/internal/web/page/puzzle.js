// A puzzle as plain data that never changes, so undo and the browser's history can keep it:
//
//   givens  a digit for each cell, from 1, with 0 for a blank
//   layout  the term boxes=, latin or regions=, or "" for the usual boxes
//   cages   a list of { sum, cells } for a killer, even before the first is drawn
//   terms   all its other terms, which mean nothing to the page
//   wanted  a word such as thermo, for which Generate is yet to draw the terms
//   prose   its rules in its setter's words, if it came with any
//   isGenerated  is set until the user types or draws on it
//
// Only the solver reads what users write. The terms here are in its one spelling.

export const symbols = ".123456789ABCDEFGHIJKLMNOP";

export const digitsOf = (line) => Array.from(line, (symbol) => symbols.indexOf(symbol));
export const lineOf = (digits) => digits.map((digit) => symbols[digit]).join("");
export const sizeOf = (puzzle) => Math.sqrt(puzzle.givens.length);

export const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
const cellsIn = (term, size) => [...term.matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (row - 1) * size + (column - 1));

const isLayout = (term) => /^(boxes=|latin|regions=)/.test(term);
const isCage = (term) => term.startsWith("cage=");
const isJigsaw = (puzzle) => puzzle.layout.startsWith("regions=");
const hasCells = (term) => term.includes("=");

// The words for which Generate draws new terms, each with the names that its puzzles then have.
const drawnKinds = { futoshiki: ["latin", "thermo"], kropki: ["nonconsecutive", "nonratio", "white", "black"], thermo: ["thermo"], arrow: ["arrow"] };

// puzzleOf takes what the solver has read or generated.
export function puzzleOf({ puzzle: line, variant = "", prose }) {
  const terms = variant.split(" ").filter(Boolean);
  const cages = terms.filter(isCage).map((term) => ({ sum: parseInt(term.slice("cage=".length)), cells: cellsIn(term, Math.sqrt(line.length)) }));
  const others = terms.filter((term) => !isLayout(term) && !isCage(term));
  return { givens: digitsOf(line), layout: terms.find(isLayout) ?? "", terms: others, cages: cages.length ? cages : undefined, prose };
}

const isHouse = (term) => /^(diagonal|windoku|disjoint|house=)/.test(term);

export function variantOf({ layout, terms, cages = [], givens }) {
  const ofCages = cages.map(({ sum, cells }) => `cage=${sum}:${cells.map((cell) => cellName(cell, Math.sqrt(givens.length))).join("")}`);
  return [layout, ...terms.filter(isHouse), ...ofCages, ...terms.filter((term) => !isHouse(term))].filter(Boolean).join(" ");
}

// unfinishedIn returns the term of a variant's regions if they are only half drawn, and so of unequal size.
export function unfinishedIn(variant) {
  const [term, labels = ""] = variant.match(/regions=(\S+)/) ?? [];
  const [digits, size] = [digitsOf(labels), Math.sqrt(labels.length)];
  const isDrawn = Number.isInteger(size) && digits.every((digit) => digit > 0 && digit <= size);
  return isDrawn && digits.some((digit) => digits.filter((other) => other === digit).length !== size) ? term : undefined;
}

// finished returns terms that the solver takes: without regions that are half drawn.
export function finished(variant) {
  const term = unfinishedIn(variant);
  return term ? variant.replace(term, "latin") : variant;
}

// kindOf returns the terms that generate more puzzles like this one.
export function kindOf(puzzle) {
  const names = puzzle.terms.map((term) => (isHouse(term) ? term : term.split("=")[0]));
  let words = [...new Set([isJigsaw(puzzle) ? "jigsaw" : puzzle.layout, ...names, puzzle.cages && "killer", puzzle.wanted])].filter(Boolean);
  for (const [kind, parts] of Object.entries(drawnKinds)) {
    if (words.includes(kind) || parts.slice(0, 2).every((part) => words.includes(part))) {
      words = [...words.filter((word) => word !== kind && !parts.includes(word)), kind];
    }
  }
  return words.join(" ");
}

// fits reports whether a term of a kind is worth offering for boards of that shape.
export function fits(term, shape) {
  if (term === "windoku" || term === "antiknight") return shape.size === 9;
  if (term === "" || term === "disjoint") return shape.box_rows > 0;
  return !hasCells(term);
}

// withKind keeps the givens, and whatever the user has drawn or pasted, unless the kind is classic.
export function withKind(puzzle, kind, shape) {
  const words = kind.split(" ").filter(Boolean);
  const keeps = kind !== "" && !puzzle.isGenerated;
  const plain = `regions=${lineOf(boxesOf(shape.size, shape.box_rows || 1))}`;
  const asked = words.includes("futoshiki") ? "latin" : words.find(isLayout);
  let layout = asked ?? (shape.box_rows ? "" : "latin");
  if (words.includes("jigsaw")) layout = isJigsaw(puzzle) ? puzzle.layout : plain;
  else if (keeps && puzzle.layout !== plain && (isJigsaw(puzzle) || !asked)) layout = puzzle.layout;

  const wanted = words.findLast((word) => word in drawnKinds);
  const isNew = (word) => word in drawnKinds || isLayout(word) || word === "jigsaw" || word === "killer" || puzzle.terms.some((term) => term.startsWith(`${word}=`));
  const cages = words.includes("killer") ? (puzzle.cages ?? []) : keeps && puzzle.cages?.length ? puzzle.cages : undefined;
  return { ...puzzle, layout, terms: [...new Set([...words.filter((word) => !isNew(word)), ...(keeps ? puzzle.terms : [])])], cages, wanted, prose: keeps ? puzzle.prose : undefined };
}

// misfitIn names the rule that does not go with a puzzle's layout, and that layout, if there is such a pair.
export function misfitIn(puzzle, kind) {
  if (isJigsaw(puzzle) && ["latin", "futoshiki"].includes(kind)) return [kind, "the regions that are drawn"];
  if (!puzzle.terms.includes("disjoint")) return undefined;
  return isJigsaw(puzzle) ? ["disjoint", "the regions of a jigsaw"] : puzzle.layout === "latin" && ["disjoint", "a board without boxes"];
}

// emptyLike returns a board of the puzzle's kind, as far as that fits the shape, with nothing on it.
export function emptyLike(puzzle, shape) {
  const isResized = shape.size !== sizeOf(puzzle);
  const kind = kindOf(puzzle).split(" ").filter((word) => !isResized || fits(word, shape)).join(" ");
  return withKind({ ...puzzle, givens: Array(shape.size ** 2).fill(0), layout: "", cages: undefined, isGenerated: true }, kind, shape);
}

// Regions take the place of the boxes, which disjoint groups need.
export function withRegions(puzzle, regions) {
  return { ...puzzle, layout: `regions=${lineOf(regions)}`, terms: puzzle.terms.filter((term) => term !== "disjoint"), isGenerated: false };
}

// boxesOf labels each cell with its box, from 1.
export function boxesOf(size, rows) {
  return Array.from({ length: size * size }, (_, cell) => rows * Math.floor(cell / size / rows) + Math.floor(((cell % size) * rows) / size) + 1);
}
