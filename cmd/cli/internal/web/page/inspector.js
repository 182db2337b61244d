// One cell's beliefs, as bars.

import { byId, element, setVariables } from "./dom.js";
import { symbols } from "./puzzle.js";
import { percent } from "./words.js";

// Above this size there is no room for a per cent sign.
const roomiest = 12;

export function inspect(graph, givens, frame, cell) {
  const bars = byId("bars");
  if (bars.children.length !== graph.size) {
    bars.replaceChildren(...Array.from({ length: graph.size }, (_, i) => newBar(i + 1)));
    bars.classList.toggle("crowded", graph.size > roomiest);
  }
  const [chosen, cage] = [cell !== undefined, graph.cageOf(cell)];
  byId("cell-name").textContent = chosen ? `Cell ${graph.name(cell)}` : "Point at a cell";
  byId("cell-note").textContent = !chosen
    ? "to see its peers and its beliefs"
    : [givens[cell] && "a given", cage && `in a cage of ${cage.sum}`, `hears from ${graph.peers(cell).length} peers`].filter(Boolean).join("; ");

  [...bars.children].forEach((bar, i) => {
    const belief = !chosen ? 0 : givens[cell] ? Number(givens[cell] === i + 1) : (frame?.belief(cell, i + 1) ?? 0);
    const label = graph.size > roomiest ? Math.round(100 * belief) : percent(belief);
    setVariables(bar, { belief });
    bar.querySelector(".percent").textContent = belief < 0.005 ? "" : label;
    bar.setAttribute("aria-label", `${symbols[i + 1]}: ${percent(belief)}`);
  });
}

function newBar(digit) {
  const [bar, column] = [element("div", "bar"), element("div", "column")];
  column.append(element("span", "percent"), element("span", "fill"));
  bar.append(column, symbols[digit]);
  bar.setAttribute("role", "listitem");
  return bar;
}
