// One cell of the grid: a given, or the network's beliefs, or the digit that search found.

import { clamp, element, setVariables } from "./dom.js";
import { symbols } from "./graph.js";
import { percent } from "./words.js";

// A candidate appears at the first belief, and moves to the middle between the other two.
const faintest = 0.02;
const leading = 0.55;
const certain = 0.95;

export class Cell {
  #candidates = new Map(); // made when first believed: a 25x25 board has 15,625
  #shown = []; // the belief on show, by digit

  constructor(graph, index) {
    Object.assign(this, { graph, index, node: element("div", "cell"), digit: element("span", "digit") });
    this.node.setAttribute("role", "gridcell");
    this.node.tabIndex = -1;
    this.node.dataset.cell = index;
    this.node.classList.toggle("box-right", (graph.column(index) + 1) % graph.boxCols === 0);
    this.node.classList.toggle("box-bottom", (graph.row(index) + 1) % graph.boxRows === 0);
    this.node.append(this.digit);
  }

  show(givens, frame) {
    const { graph, index, node } = this;
    const given = givens[index];
    const rival = graph.rival(givens, index);
    const believing = !given && Boolean(frame?.beliefs);
    const exact = !given && !believing && frame?.prediction[index];
    const guesses = frame?.guesses.filter((guess) => guess.cell === index) ?? [];
    const excluded = guesses.filter((guess) => guess.not).map((guess) => symbols[guess.digit]).sort().join();
    const guessed = guesses.some((guess) => !guess.not);

    this.digit.textContent = given || exact ? symbols[given || exact] : "";
    this.#showBeliefs(believing ? frame : undefined);
    node.classList.toggle("given", given > 0);
    node.classList.toggle("exact", Boolean(exact));
    node.classList.toggle("clash", rival !== undefined);
    node.classList.toggle("guessed", guessed);
    node.classList.toggle("latest", frame?.guesses.at(-1)?.cell === index);
    node.setAttribute("aria-invalid", rival !== undefined);
    if (excluded) node.dataset.not = excluded;
    else delete node.dataset.not;

    const facts = [
      given && `given ${symbols[given]}`,
      rival !== undefined && `clashes with ${graph.name(rival)}`,
      exact && `${symbols[exact]} by exact search`,
      believing && `${symbols[frame.prediction[index]]} at ${percent(frame.sureness(index))}`,
      guessed && "guessed",
      excluded && `guessed not to be ${excluded.replaceAll(",", " or ")}`,
    ].filter(Boolean);
    node.setAttribute("aria-label", `${graph.name(index)}: ${facts.join(", ") || "blank"}`);
  }

  #showBeliefs(frame) {
    setVariables(this.node, { unsure: frame ? clamp(2 * (1 - frame.sureness(this.index)), 0, 1) : 0 });
    for (let digit = 1; digit <= this.graph.size; digit++) {
      const belief = frame?.belief(this.index, digit) ?? 0;
      if (belief === (this.#shown[digit] ?? 0)) continue;
      this.#shown[digit] = belief;
      if (belief < faintest && !this.#candidates.has(digit)) continue;
      const won = clamp((belief - leading) / (certain - leading), 0, 1);
      const candidate = this.#candidate(digit);
      setVariables(candidate, { won, strength: belief < faintest ? 0 : Math.sqrt(belief) });
      candidate.classList.toggle("wrong", won > 0 && frame.isWrong(this.index, digit));
    }
  }

  // The candidates of a cell are laid out like the cells of a box.
  #candidate(digit) {
    if (!this.#candidates.has(digit)) {
      const { boxRows, boxCols } = this.graph;
      const offset = (place, places) => `${90 * ((place + 0.5) / places - 0.5)}%`;
      const candidate = element("span", "belief", symbols[digit]);
      candidate.setAttribute("aria-hidden", true);
      setVariables(candidate, { x: offset((digit - 1) % boxCols, boxCols), y: offset(Math.floor((digit - 1) / boxCols), boxRows) });
      this.#candidates.set(digit, this.node.appendChild(candidate));
    }
    return this.#candidates.get(digit);
  }
}
