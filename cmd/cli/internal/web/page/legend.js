// The legend under the board. It has the marks that this puzzle and this run can show.

import { byId, element } from "./dom.js";
import { sentence } from "./words.js";

export function showLegend(graph, { givens, prose = "" }, run) {
  const frames = run?.frames ?? [];
  const guesses = frames.flatMap((frame) => frame.guesses);
  const hasBeliefs = frames.some((frame) => frame.beliefs);
  const applies = {
    given: givens.some(Boolean),
    peer: true,
    clash: graph.faults.length > 0,
    cage: graph.cages.length > 0,
    house: graph.houses.some(({ term }) => term !== "disjoint"),
    disjoint: graph.houses.some(({ term }) => term === "disjoint"),
    belief: hasBeliefs,
    wrong: hasBeliefs && frames[0].solution.length > 0,
    guess: guesses.some((guess) => guess.about === "cell"),
    cageGuess: guesses.some((guess) => guess.about === "cage"),
    deadEnd: frames.some((frame) => frame.event === "dead_end"),
    exact: frames.some((frame) => !frame.beliefs && frame.prediction.length),
  };
  for (const item of byId("legend").children) item.hidden = !applies[item.dataset.mark];
  byId("rules").replaceChildren(...graph.rules.map(({ name, help }) => element("li", "", sentence(`${name}: ${help}`))));
  byId("prose").hidden = !prose;
  byId("prose-text").textContent = prose;
}
