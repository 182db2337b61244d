// The page's state, and the controls that change it.

import { call, cancel, wasCancelled } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { digitsOf, Graph, lineOf } from "./graph.js";
import { inspect } from "./inspector.js";
import { copyLink, linkTo, readLink, showLink } from "./link.js";
import { listenForPaste } from "./paste.js";
import { Player } from "./player.js";
import { unpackTrace } from "./trace.js";
import { count, describeAnswer, describePuzzle, engineNotes, isExact, number, sentence } from "./words.js";

let info; // the server's engines, sizes and limits
let graph;
let givens;
let inspected; // the cell last pointed at
let job; // the slow call in progress

const player = new Player(() => {
  board.show(givens, player.frame);
  inspect(graph, givens, player.frame, inspected);
});

const board = new Board({
  onType: (cell, digit) => givens[cell] === digit || setPuzzle(givens.with(cell, digit)),
  onEnter: () => byId("solve-form").requestSubmit(),
  onPoint: (cell) => inspect(graph, givens, player.frame, (inspected = cell)),
});

function say(text, tone = "") {
  byId("status").textContent = text;
  byId("status").dataset.tone = tone;
}

const link = () => linkTo({ puzzle: lineOf(givens), engine: byId("engine").value, rounds: byId("rounds").value });
const emptyBoard = (size) => Array(size * size).fill(0);

function setPuzzle(digits) {
  cancel();
  givens = digits;
  if (digits.length !== graph?.cells) {
    inspected = undefined;
    graph = new Graph(info.shapes.find(({ size }) => size * size === digits.length));
    board.build(graph);
    byId("size").value = graph.size;
    byId("rounds").placeholder = graph.rounds;
  }
  player.load(undefined, graph);
  say(...describePuzzle(graph, givens));
  showLink(link());
}

function showEngine() {
  byId("engine-note").textContent = engineNotes[byId("engine").value];
  byId("rounds").disabled = isExact(byId("engine").value);
}

// run does slow work, during which its button stops it.
async function run(button, notice, work) {
  if (job?.button === button) {
    cancel();
    say("Stopped.");
    return;
  }
  const [label, mine] = [button.textContent, { button }];
  job = mine;
  button.textContent = "Stop";
  say(notice);
  try {
    await work();
  } catch (error) {
    report(error);
  } finally {
    button.textContent = label;
    if (job === mine) job = undefined;
  }
}

function report(error) {
  if (!wasCancelled(error)) say(sentence(error.message), "fault");
}

const generate = () => run(byId("generate"), "Generating…", async () => {
  const made = await call("generate", { size: graph.size, difficulty: byId("difficulty").value });
  setPuzzle(digitsOf(made.puzzle));
  say(`${count(made.clues, "given")}, one solution, rating ${number(made.rating)}.`);
});

const solve = () => run(byId("solve"), "Solving…", async () => {
  const engine = byId("engine").value;
  const trace = await call("trace", { puzzle: lineOf(givens), engine, rounds: isExact(engine) ? 0 : Number(byId("rounds").value) });
  say(...describeAnswer(trace.answer));
  if (trace.answer.status === "invalid") return;
  player.load(unpackTrace(trace, graph, givens), graph);
  if (isExact(engine) || matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(Infinity);
  else player.play();
  byId("board").scrollIntoView({ block: "nearest" });
});

async function loadText(text) {
  const { puzzle, error, more } = await call("read", { text });
  if (!puzzle) throw new Error(error);
  setPuzzle(digitsOf(puzzle));
  if (more && !error) say("The text holds several puzzles. This is the first.");
}

// A link sets the puzzle up but does not solve it: another site must not be able to start that work.
async function openLink() {
  const { puzzle, engine, rounds = "" } = readLink();
  if (info.engines.includes(engine)) byId("engine").value = engine;
  byId("rounds").value = /^\d+$/.test(rounds) ? rounds : "";
  showEngine();
  if (puzzle) await loadText(puzzle);
}

async function share() {
  showLink(link());
  say((await copyLink(link())) ? "The link to this puzzle is on the clipboard." : "Copy the link from the address bar: it holds this puzzle.");
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

function listen() {
  const on = (id, type, action) => byId(id).addEventListener(type, (event) => {
    event.preventDefault();
    action();
  });
  on("puzzle-form", "submit", generate);
  on("solve-form", "submit", solve);
  on("size", "change", () => setPuzzle(emptyBoard(byId("size").value)));
  on("clear", "click", () => setPuzzle(emptyBoard(graph.size)));
  on("engine", "change", showEngine);
  on("solve-form", "change", () => showLink(link()));
  on("share", "click", share);
  on("theme", "click", switchTheme);
  listenForPaste(loadText);
  addEventListener("hashchange", () => openLink().catch(report));
  addEventListener("keydown", ({ key, target }) => {
    if ((key === "[" || key === "]") && target !== byId("text")) player.step(key === "[" ? -1 : 1);
  });
}

async function start() {
  info = await call("info");
  byId("size").append(...info.shapes.map(({ size }) => new Option(`${size} × ${size}`, size)));
  byId("engine").append(...info.engines.map((engine) => new Option(engine)));
  document.body.classList.toggle("cannot-guess", !info.engines.includes("branch"));
  byId("rounds").max = info.max_rounds;
  const { puzzle } = readLink();
  setPuzzle(emptyBoard(9));
  listen();
  await openLink();
  if (!puzzle) await generate();
}

start().catch(report);
