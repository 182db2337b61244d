// One cell of the grid: a given, or the network's beliefs, or the digit that search found.

import { clamp, element, setVariables } from "./dom.js";
import { symbols } from "./graph.js";
import { percent } from "./words.js";

// A candidate is shown from this belief on.
const faintest = 0.02;

// From this belief on, a digit has its cell to itself: sooner where candidates are too small to read.
const winning = (size) => (size > 12 ? 0.6 : 0.85);

export class Cell {
  #candidates = new Map(); // made when first believed: a 25x25 board has 15,625
  #strengths = []; // as on show, by digit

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
    const { graph, index } = this;
    const sureness = frame?.sureness(index) ?? 1;
    const settled = frame && (sureness >= winning(graph.size) || frame.event === "end");
    const winner = settled ? frame.prediction[index] : 0;
    setVariables(this.node, { unsure: clamp(2 * (1 - sureness), 0, 1) });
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
