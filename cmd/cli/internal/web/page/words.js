// What the page says about engines, puzzles, answers and frames.

import { symbols } from "./puzzle.js";

export const number = (n) => n.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

// sentence dresses up one of the solver's messages. A cell's name keeps its small r.
export const sentence = (text) => text.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

export const engineNotes = {
  hybrid: "The network first, and exact search where that is sooner.",
  branch: "The network alone. It also picks guesses and judges dead ends.",
  rollout: "The network alone, round after round, without guessing.",
  search: "Exact backtracking. No network runs.",
  stream: "A lazy pipeline with one stage for each cell. No network runs.",
};

export const networkNotes = {
  "": "",
  recurrent: "Recurrent has learned the right digit.",
  nbp: "Nbp is a tiny network that has learned to be quick.",
};

export const isExact = (engine) => engine === "search" || engine === "stream";

export function kindName(kind) {
  const words = new Set(kind.split(" ").map((term) => term.replace(/^boxes=(\d+)x(\d+)/, "$1×$2 boxes").replace(/=.*/, "s")));
  return [...words].join(" + ").replace(/^[a-z]/, (first) => first.toUpperCase()) || "Classic";
}

// describeRegions says what is wrong with regions that are half drawn.
export function describeRegions(graph) {
  const labels = Array.from({ length: graph.size }, (_, i) => i + 1);
  const [large, small] = [1, -1].map((sign) => labels.find((label) => sign * (graph.regionSize(label) - graph.size) > 0));
  return large && `Region ${symbols[large]} has ${graph.regionSize(large)} cells and region ${symbols[small]} has ${graph.regionSize(small)}: each needs ${graph.size}.`;
}

// describeSlips returns a sentence for each thing that the rules allow, but that is more often a slip in the drawing.
export function describeSlips(graph) {
  const all = [...graph.regions.keys()];
  const namesOf = (cells) => {
    const names = cells.map((cell) => graph.name(cell));
    return `${listOf(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names)} ${names.length > 1 ? "are" : "is"}`;
  };
  const inPieces = (what, cells) => {
    const [, ...strays] = graph.piecesOf(cells);
    return strays.length ? `${what} is in ${strays.length + 1} pieces: ${namesOf(strays.flat())} cut off.` : [];
  };
  const uncaged = all.filter((cell) => !graph.cageOf(cell));
  return [
    ...(uncaged.length && uncaged.length < graph.cells / 2 ? [`${namesOf(uncaged)} in no cage.`] : []),
    ...[...Map.groupBy(all, (cell) => graph.regions[cell])].flatMap(([label, cells]) => inPieces(`Region ${symbols[label]}`, cells)),
    ...graph.cages.flatMap(({ sum, cells }) => inPieces(`The cage of ${sum} at ${graph.name(cells[0])}`, cells)),
  ].slice(0, 2);
}

// describePuzzle and describeAnswer return a text and its tone.
export function describePuzzle(graph, { givens, terms, prose }) {
  const fault = describeRegions(graph);
  const what = contents(givens.filter(Boolean).length, graph.cages.length, terms) || "Type, paste or generate a puzzle";
  return fault ? [fault, "fault"] : [`${what}.${prose ? " The setter's words, below the board, are not checked." : ""}`, ""];
}

const listOf = (items) => new Intl.ListFormat("en-GB").format(items.filter(Boolean));

function contents(clues, cages, terms) {
  const marks = terms.filter((term) => /^(?!house=).*=/.test(term)).length;
  return listOf([clues && count(clues, "given"), cages && count(cages, "cage"), marks && count(marks, "mark")]);
}

export function describeMade({ clues, rating, at_least: atLeast }, { cages = [], terms }, difficulty) {
  const least = atLeast ? "at least " : "";
  const meaning = rating
    ? `a plain search must guess in ${least}${count(rating, "place")}`
    : `it needs no guess${difficulty === "hard" ? ", and no harder one was found" : ""}`;
  return `${contents(clues, cages.length, terms)}, one solution. Rating ${least}${number(rating)}: ${meaning}.`;
}

// What exact search knows is said under every engine.
export function describeAnswer({ answer: { status, engine, model, rounds, error }, exact, only_solution: onlySolution }) {
  const byNetwork = rounds ? `by the network ${model} in ${count(rounds, "round")}` : `by forced moves, before ${model} had a round`;
  const how = !isExact(engine)
    ? byNetwork
    : `by ${engine === "stream" ? "the stream" : "exact search"}${rounds ? ` after ${count(rounds, "round")} of ${model}` : ""}`;
  switch (status) {
    case "solved":
    case "multiple":
      return [`Solved ${how}.${exact === "multiple" ? " Other solutions exist." : onlySolution ? " No other solution exists." : ""}`, "good"];
    case "unsolvable":
      return [error ? `${sentence(error)} No solution exists.` : `No solution exists: proved ${how}.`, "fault"];
    case "gave_up": {
      const known = { unsolvable: " No solution exists, as exact search proves.", multiple: " Exact search finds several solutions." };
      return [`Gave up: ${error}.${known[exact] ?? ""}`, "fault"];
    }
    default:
      return [`Invalid: ${error}.`, "fault"];
  }
}

export function describeGuess({ about, cell, digits, not }, graph) {
  const list = listOf(digits.map((digit) => symbols[digit]));
  if (about === "rule") return `the line or sum at ${graph.name(cell)} is, or is not, made in one particular way`;
  if (about === "cage") return `the cage at ${graph.name(cell)} is ${not ? "not " : ""}made of ${list}`;
  return `${graph.name(cell)} is ${not ? "not " : ""}${list}`;
}

// describeFrame returns a title and a caption.
export function describeFrame(frame, answer, graph) {
  if (!frame) return ["Watch the network think", "Press Solve. In every round, each cell hears from its peers and revises its beliefs about its digit."];
  const guess = frame.guesses.at(-1);
  const claim = guess && describeGuess(guess, graph);
  const round = `Round ${number(frame.round)}`;
  const inForce = count(frame.guesses.length, "guess", "guesses");
  switch (frame.event) {
    case "round":
      if (answer.model === "nbp") return [round, `Forced moves came first. Now each rule and its candidates exchange beliefs, and the prediction breaks ${count(frame.broken, "unit")}.`];
      return [round, guess
        ? `The network follows ${inForce}. The latest: ${claim}.`
        : "Each cell hears from its peers, the cells that must differ from it, and revises its beliefs."];
    case "guess":
      return [`${round}: a guess`, `The beliefs have not settled on a solution, so the network supposes that ${claim}.`];
    case "dead_end":
      return [`${round}: a dead end`, `The network puts the chance of a wrong guess at ${percent(frame.dead)}, and turns to a more promising line.`];
    case "search":
      return frame.round
        ? ["Hand-over to exact search", `The network had no solution by round ${number(frame.round)}. From here on, the rules do the work.`]
        : ["Exact search", "The rules do all the work, so there are no beliefs to show."];
    default:
      return describeEnd(frame, answer);
  }
}

function describeEnd(frame, { solution, engine, status, rounds }) {
  const filler = rounds ? "The network filled every cell" : "Forced moves filled every cell";
  if (solution) return ["Solution", `${isExact(engine) ? "Exact search filled these cells" : filler}, and the board has been checked against the rules.`];
  if (frame.beliefs) return ["Out of rounds", "This is the network's last prediction without a guess. It breaks a rule somewhere."];
  return status === "unsolvable"
    ? ["No solution", "No two givens clash, yet every way of filling the blanks breaks a rule."]
    : ["Out of time", "Exact search reached its time limit."];
}
