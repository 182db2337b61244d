// A run as the solver sent it, unpacked for showing.

import { digitsOf } from "./puzzle.js";

export function unpackTrace({ answer, only_solution: onlySolution, frames, dropped }, graph, givens) {
  const blanks = [...givens.keys()].filter((cell) => !givens[cell]);
  const solution = digitsOf(onlySolution);
  const unpacked = frames.map((frame) => new Frame(frame, graph.size, blanks, solution));
  unpacked.at(-1).isChecked = Boolean(answer.solution); // which leaves no doubt
  return { answer, dropped, frames: unpacked };
}

// A guess is that a cell holds a digit, or that the cage which starts there holds some digits; or that it does not.
// Of one about a line or a sum, only its first cell is known.
function unpackGuess([cell, digit, set], size) {
  if (digit) return { about: "cell", cell, digits: [Math.abs(digit)], not: digit < 0 };
  if (!set) return { about: "rule", cell, digits: [] };
  const digits = Array.from({ length: size }, (_, i) => i + 1).filter((member) => (Math.abs(set) >> (member - 1)) & 1);
  return { about: "cage", cell, digits, not: set < 0 };
}

class Frame {
  constructor(frame, size, blanks, solution) {
    Object.assign(this, { size, solution, event: frame.event, round: frame.round, dead: frame.dead, broken: frame.broken });
    this.guessed = frame.guessed;
    this.deadEnds = frame.dead_ends;
    this.prediction = digitsOf(frame.prediction);
    this.guesses = (frame.guesses ?? []).map((guess) => unpackGuess(guess, size));
    if (frame.beliefs) {
      this.beliefs = Uint8Array.from(atob(frame.beliefs), (byte) => byte.charCodeAt(0));
      const sum = blanks.reduce((total, cell) => total + this.sureness(cell), 0);
      this.confidence = blanks.length ? sum / blanks.length : 1;
    }
  }

  belief(cell, digit) { return this.beliefs ? this.beliefs[cell * this.size + digit - 1] / 255 : 0; }

  // sureness is the belief in a cell's predicted digit.
  sureness(cell) { return this.belief(cell, this.prediction[cell]); }

  isWrong(cell, digit) { return this.solution.length > 0 && this.solution[cell] !== digit; }
}
