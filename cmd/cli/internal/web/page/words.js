// What the page says about engines, puzzles, answers and frames.

import { symbols } from "./graph.js";

export const number = (n) => n.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

// sentence dresses up one of the server's messages. A cell's name keeps its small r.
export const sentence = (text) => text.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

export const engineNotes = {
  hybrid: "The network first, then exact search if it gives up.",
  branch: "The network alone. It also picks guesses and judges dead ends.",
  rollout: "The network alone, round after round, without guessing.",
  search: "Exact backtracking. No network runs.",
  stream: "A lazy pipeline with one stage for each cell. No network runs.",
};

export const isExact = (engine) => engine === "search" || engine === "stream";

// describePuzzle and describeAnswer return a text and its tone.
export function describePuzzle(graph, givens) {
  const cell = givens.findIndex((_, at) => graph.rival(givens, at) !== undefined);
  if (cell >= 0) {
    return [`${graph.name(cell)} and ${graph.name(graph.rival(givens, cell))} clash: both hold ${symbols[givens[cell]]}.`, "fault"];
  }
  const clues = givens.filter(Boolean).length;
  return [clues ? `${count(clues, "given")}.` : "Type, paste or generate a puzzle.", ""];
}

export function describeAnswer({ status, engine, rounds, unique, error }) {
  const how = !isExact(engine)
    ? `by the network in ${count(rounds, "round")}`
    : `by ${engine === "stream" ? "the stream" : "exact search"}${rounds ? ` after ${count(rounds, "round")}` : ""}`;
  switch (status) {
    case "solved": return [`Solved ${how}${unique ? "; unique" : ""}.`, "good"];
    case "multiple": return [`Solved ${how}. Other solutions exist.`, "good"];
    case "unsolvable": return [`No solution exists: proved ${how}.`, "fault"];
    case "gave_up": return [`Gave up: ${error}.`, "fault"];
    default: return [`Invalid: ${error}.`, "fault"];
  }
}

// describeFrame returns a title and a caption.
export function describeFrame(frame, answer, graph) {
  if (!frame) return ["Watch the network think", "Press Solve. In every round, each cell hears from its peers and revises its beliefs about its digit."];
  const guess = frame.guesses.at(-1);
  const claim = guess && `${graph.name(guess.cell)} is ${guess.not ? "not " : ""}${symbols[guess.digit]}`;
  const round = `Round ${number(frame.round)}`;
  const inForce = count(frame.guesses.length, "guess", "guesses");
  switch (frame.event) {
    case "round":
      return [round, guess
        ? `The network follows ${inForce}. The latest: ${claim}.`
        : "Each cell hears from the peers in its row, its column and its box, and revises its beliefs."];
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

function describeEnd(frame, { solution, engine, status }) {
  if (solution) return ["Solution", `${isExact(engine) ? "Exact search filled these cells" : "The network filled every cell"}, and the board has been checked against the rules.`];
  if (frame.beliefs) return ["Out of rounds", "This is the network's last prediction without a guess. It breaks a rule somewhere."];
  return status === "unsolvable"
    ? ["No solution", "No two givens clash, yet every way of filling the blanks breaks a rule."]
    : ["Out of time", "Exact search reached its time limit."];
}
