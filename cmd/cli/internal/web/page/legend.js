// The legend under the board. It has the marks that this puzzle and this run can show.

import { byId } from "./dom.js";
import { breaks } from "./graph.js";

export function showLegend(graph, givens, run) {
  const frames = run?.frames ?? [];
  const guesses = frames.flatMap((frame) => frame.guesses);
  const hasBeliefs = frames.some((frame) => frame.beliefs);
  const applies = {
    given: givens.some(Boolean),
    peer: true,
    clash: givens.some((_, cell) => graph.rival(givens, cell) !== undefined) || graph.cages.some((cage) => breaks(givens, cage)),
    cage: graph.cages.length > 0,
    house: graph.houses.some(({ term }) => term !== "disjoint"),
    disjoint: graph.houses.some(({ term }) => term === "disjoint"),
    belief: hasBeliefs,
    wrong: hasBeliefs && frames[0].solution.length > 0,
    guess: guesses.some((guess) => !guess.ofCage),
    cageGuess: guesses.some((guess) => guess.ofCage),
    deadEnd: frames.some((frame) => frame.event === "dead_end"),
    exact: frames.some((frame) => !frame.beliefs && frame.prediction.length),
  };
  for (const item of byId("legend").children) item.hidden = !applies[item.dataset.mark];
}
