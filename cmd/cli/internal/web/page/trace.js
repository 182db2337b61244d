// A run as the server sent it, unpacked for showing.

import { digitsOf } from "./graph.js";

export function unpackTrace({ answer, frames, dropped }, graph, givens) {
  const blanks = [...givens.keys()].filter((cell) => !givens[cell]);
  // Where there are several solutions, straying from this one is no mistake.
  const solution = answer.status === "solved" ? digitsOf(answer.solution) : [];
  const unpacked = frames.map((frame) => new Frame(frame, graph.size, blanks, solution));
  return { answer, dropped, frames: unpacked };
}

class Frame {
  constructor(frame, size, blanks, solution) {
    Object.assign(this, { size, solution, event: frame.event, round: frame.round, dead: frame.dead });
    this.guessed = frame.guessed;
    this.deadEnds = frame.dead_ends;
    this.prediction = digitsOf(frame.prediction);
    this.guesses = (frame.guesses ?? []).map(([cell, digit]) => ({ cell, digit: Math.abs(digit), not: digit < 0 }));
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
