// What is drawn over the cells: the borders of boxes, regions, houses and cages, the solver's shapes, and the edges to peers.
// A cell is 1 by 1.

import { byId, svgElement } from "./dom.js";

const [houseInset, cageInset] = [0.04, 0.09];

export function drawRules(graph) {
  const { size } = graph;
  const path = (className, d) => svgElement("path", { class: className, d });
  const regions = graph.isLatin ? [] : [...Map.groupBy(graph.regions.keys(), (cell) => graph.regions[cell]).values()];
  const middle = (cell) => `${graph.column(cell) + 0.5} ${graph.row(cell) + 0.5}`;
  const houses = graph.houses.flatMap(({ term, cells }) => {
    if (term === "disjoint") return []; // they cover the board
    if (term === "diagonal") return path("house diagonal", `M${middle(cells[0])}L${middle(cells.at(-1))}`);
    return [path("house-fill", cells.map((cell) => `M${graph.column(cell)} ${graph.row(cell)}h1v1h-1z`).join("")), path("house", outline(graph, cells, houseInset))];
  });
  byId("lines").setAttribute("viewBox", `0 0 ${size} ${size}`);
  byId("borders").replaceChildren(...houses, path("region", regions.map((cells) => outline(graph, cells, 0)).join("")));
  byId("cages").replaceChildren(...graph.cages.map(({ cells }) => path("cage", outline(graph, cells, cageInset))));
  byId("marks").replaceChildren(...graph.shapes.filter((shape) => !shape.over).map(drawShape));
  byId("dots").replaceChildren(...graph.shapes.filter((shape) => shape.over).map(drawShape));
  byId("board").classList.toggle("marked", graph.shapes.length > 0);
  byId("board").classList.toggle("with-margin", graph.shapes.some(({ points }) => points.flat().some((length) => length < 0 || length > size)));
}

function drawShape({ points, radius, text, height, width, dashed, stroke = "none", fill = "none" }) {
  const [[x, y]] = points;
  const look = { fill, stroke, "stroke-width": width ?? 0, "stroke-dasharray": dashed ? "0.07 0.06" : "none" };
  // Some browsers draw no type as small as a cell's unit, so it is scaled down.
  if (text) return svgElement("text", { fill, transform: `translate(${x} ${y}) scale(${height / 20})`, "font-size": 20 }, text);
  return radius ? svgElement("circle", { ...look, cx: x, cy: y, r: radius }) : svgElement("polyline", { ...look, points: points.join(" ") });
}

// markCages marks those that a guess is about.
export function markCages(graph, guesses) {
  graph.cages.forEach(({ cells }, i) => {
    byId("cages").children[i].classList.toggle("guessed", guesses.some((guess) => guess.about === "cage" && guess.cell === cells[0]));
  });
}

// outline runs around any set of cells, some way inside its border.
function outline(graph, cells, inset) {
  const members = new Set(cells);
  const has = (x, y) => x >= 0 && x < graph.size && members.has(y * graph.size + x);
  return cells.flatMap((cell) => [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([outX, outY]) => {
    const [x, y] = [graph.column(cell), graph.row(cell)];
    if (has(x + outX, y + outY)) return "";
    const end = (alongX, alongY) => {
      // The side stops short at an outer corner, and overshoots at an inner one.
      const reach = 0.5 + (!has(x + alongX, y + alongY) ? -inset : has(x + alongX + outX, y + alongY + outY) ? inset : 0);
      return `${x + 0.5 + outX * (0.5 - inset) + alongX * reach} ${y + 0.5 + outY * (0.5 - inset) + alongY * reach}`;
    };
    return `M${end(outY, -outX)}L${end(-outY, outX)}`;
  })).join("");
}

export function drawEdges(graph, cell, peers) {
  byId("edges").setAttribute("d", peers.map((peer) => edge(graph, cell, peer)).join(""));
}

// An edge bows, so that those along one row or column stay apart, and stops short of both digits.
function edge(graph, from, to) {
  const middle = (cell) => [graph.column(cell) + 0.5, graph.row(cell) + 0.5];
  const [[x0, y0], [x1, y1]] = [middle(from), middle(to)];
  const [dx, dy] = [x1 - x0, y1 - y0];
  const length = Math.hypot(dx, dy);
  const inward = Math.sign((graph.size / 2 - x0) * dy - (graph.size / 2 - y0) * dx) || 1;
  const bow = (inward * Math.min(0.3 * (length - 1), 2.5)) / length;
  const [x, y] = [x0 + dx / 2 + bow * dy, y0 + dy / 2 - bow * dx];
  const shortOf = (endX, endY) => {
    const share = 0.33 / Math.hypot(x - endX, y - endY);
    return `${endX + share * (x - endX)} ${endY + share * (y - endY)}`;
  };
  return `M${shortOf(x0, y0)}Q${x} ${y} ${shortOf(x1, y1)}`;
}
