// One cell of the grid: a given, or the network's beliefs, or the digit that search found.

import { clamp, element, setVariables } from "./dom.js";
import { lineOf, symbols } from "./puzzle.js";
import { describeGuess, percent } from "./words.js";

// A candidate is shown from this belief on.
const faintest = 0.02;

// From this belief on, a digit has its cell to itself: sooner where candidates are too small to read.
const winning = (size) => (size > 12 ? 0.6 : 0.85);

// Hues this far apart stay unlike, however many regions there are.
const goldenAngle = 137.5;

function setTag(node, name, text) {
  if (text) node.dataset[name] = text;
  else delete node.dataset[name];
}

export class Cell {
  #candidates = new Map(); // made when first believed: a 25x25 board has 15,625
  #strengths = []; // as on show, by digit

  constructor(index) {
    this.index = index;
    this.node = element("div", "cell");
    this.node.setAttribute("role", "gridcell");
    this.node.tabIndex = -1;
    this.node.dataset.cell = index;
    for (const part of ["digit", "sum", "label"]) this[part] = this.node.appendChild(element("span", part));
  }

  // follow takes the rules of a graph. All graphs of a cell have one size.
  follow(graph) {
    const { index, node } = this;
    const region = graph.regions[index];
    this.graph = graph;
    this.cage = graph.cageOf(index);
    this.sum.textContent = this.cage?.cells[0] === index ? this.cage.sum : "";
    this.label.textContent = symbols[region];
    node.classList.toggle("misfit", graph.regionSize(region) !== graph.size);
    setVariables(node, { hue: region * goldenAngle });
  }

  show(givens, frame) {
    const { graph, index, node, cage } = this;
    const given = givens[index];
    const isFault = given > 0 && graph.faults.includes(index);
    const believing = !given && Boolean(frame?.beliefs);
    const exact = !given && !believing && frame?.prediction[index];
    const guesses = frame?.guesses.filter((guess) => guess.cell === index) ?? [];
    const [ofCell, ofCage] = ["cell", "cage"].map((about) => guesses.filter((guess) => guess.about === about));
    const latest = frame?.guesses.at(-1);

    this.digit.textContent = given || exact ? symbols[given || exact] : "";
    this.#showBeliefs(believing ? frame : undefined);
    node.classList.toggle("given", given > 0);
    node.classList.toggle("exact", Boolean(exact));
    node.classList.toggle("clash", isFault);
    node.classList.toggle("guessed", ofCell.some((guess) => !guess.not));
    node.classList.toggle("latest", latest?.cell === index && latest.about === "cell");
    node.setAttribute("aria-invalid", isFault);
    setTag(node, "not", ofCell.filter((guess) => guess.not).map((guess) => lineOf(guess.digits)).sort().join());
    // A cage's latest guess stands for the earlier ones, which have no room.
    setTag(this.sum, "guess", ofCage.slice(-1).map(({ not, digits }) => (not ? "≠" : "=") + [...lineOf(digits)].join("+")).join());

    const facts = [
      given && `given ${symbols[given]}`,
      isFault && "breaks a rule",
      exact && `${symbols[exact]} by exact search`,
      believing && `${symbols[frame.prediction[index]]} at ${percent(frame.sureness(index))}`,
      ...guesses.map((guess) => `guessed that ${describeGuess(guess, graph)}`),
    ].filter(Boolean);
    const rules = [
      !graph.boxRows && !graph.isLatin && `, in region ${this.label.textContent}`,
      cage && `, in the cage of ${cage.sum} at ${graph.name(cage.cells[0])}`,
    ].filter(Boolean);
    node.setAttribute("aria-label", `${graph.name(index)}: ${facts.join(", ") || "blank"}${rules.join("")}`);
  }

  #showBeliefs(frame) {
    const { graph, index } = this;
    const sureness = frame?.sureness(index) ?? 1;
    const settled = frame && (frame.event === "end" || sureness >= winning(graph.size));
    const winner = settled ? frame.prediction[index] : 0;
    setVariables(this.node, { unsure: frame?.isChecked ? 0 : clamp(2 * (1 - sureness), 0, 1) });
    for (let digit = 1; digit <= graph.size; digit++) {
      const belief = winner ? Number(digit === winner) : (frame?.belief(index, digit) ?? 0);
      const strength = belief < faintest ? 0 : Math.sqrt(belief);
      if (strength === (this.#strengths[digit] ?? 0) && digit !== winner) continue;
      this.#strengths[digit] = strength;
      const candidate = this.#candidate(digit);
      setVariables(candidate, { strength });
      candidate.classList.toggle("won", digit === winner);
      candidate.classList.toggle("wrong", digit === winner && frame.isWrong(index, digit));
    }
  }

  // The candidates of a cell are laid out like the keys of a telephone.
  #candidate(digit) {
    if (!this.#candidates.has(digit)) {
      const columns = Math.ceil(Math.sqrt(this.graph.size));
      const rows = Math.ceil(this.graph.size / columns);
      const offset = (place, places) => `${90 * ((place + 0.5) / places - 0.5)}%`;
      const candidate = element("span", "belief", symbols[digit]);
      candidate.setAttribute("aria-hidden", true);
      setVariables(candidate, { x: offset((digit - 1) % columns, columns), y: offset(Math.floor((digit - 1) / columns), rows) });
      this.#candidates.set(digit, this.node.appendChild(candidate));
    }
    return this.#candidates.get(digit);
  }
}
