// Joins the parts of the page. The run on show is always that of the puzzle, the
// engine, the rounds and the model on show: a change to any of them ends it.

import { Board } from "./board.js";
import { offerCheckpoints } from "./checkpoint.js";
import { Choosers } from "./choosers.js";
import { byId } from "./dom.js";
import { call } from "./home.js";
import { inspect } from "./inspector.js";
import { runJob, stopJob } from "./job.js";
import { showLegend } from "./legend.js";
import { copyLink, linkTo, readLink, recall, remember } from "./link.js";
import { Reader } from "./paste.js";
import { Player } from "./player.js";
import { keepPreferences } from "./preferences.js";
import { emptyPuzzle, kindOf, lineOf, puzzleOf, variantOf } from "./puzzle.js";
import { Sheet } from "./sheet.js";
import { notify, say } from "./status.js";
import { unpackTrace } from "./trace.js";
import { describeAnswer, describeMade, describePuzzle, engineNotes, isExact, sentence } from "./words.js";

keepPreferences();
const info = await call("info").catch((error) => {
  say(sentence(error.message), "fault");
  throw error;
});

let checkpoint; // the user's own, as bytes
let inspected; // the cell last pointed at
let ownsAddress = false; // a link stays as it came until it has been read, so that it can be mended

const sheet = new Sheet([...info.shapes, ...info.boxless].sort((a, b) => a.size - b.size), (isNew) => {
  if (sheet.graph.size !== board.graph?.size) inspected = undefined;
  board.draw(sheet.graph);
  choosers.show();
  startOver(isNew);
});

const showCell = () => inspect(sheet.graph, sheet.puzzle.givens, player.frame, inspected);

const player = new Player(() => {
  board.show(sheet.puzzle.givens, player.frame);
  showCell();
});

const board = new Board({
  onEnter: () => byId("solve-form").requestSubmit(),
  onPoint: (cell) => {
    inspected = cell;
    showCell();
  },
});

const choosers = new Choosers(sheet, board);
const reader = new Reader((puzzle, more) => open(puzzle, { isNew: true }, more), () => lineOf(sheet.puzzle.givens));

const link = () => linkTo(sheet.puzzle, { engine: byId("engine").value, rounds: byId("rounds").valueAsNumber });

// showRun shows a trace, or without one the bare puzzle.
function showRun(trace, isNew = false) {
  const { puzzle, graph } = sheet;
  const run = trace && unpackTrace(trace, graph, puzzle.givens);
  player.load(run, graph);
  showLegend(graph, puzzle.givens, run);
  // A reload forgets the checkpoint, so it must forget its runs too.
  if (ownsAddress) remember(link(), { puzzle, trace: checkpoint ? undefined : trace }, isNew);
  if (trace) say(...describeAnswer(trace.answer));
}

function startOver(isNew = false) {
  stopJob();
  byId("engine-note").textContent = engineNotes[byId("engine").value];
  byId("rounds").disabled = isExact(byId("engine").value);
  showRun(undefined, isNew);
  say(...describePuzzle(sheet.graph, sheet.puzzle.givens));
}

function open(puzzle, how, more = false) {
  choosers.useTool("digits");
  sheet.change(puzzle, how);
  if (more) say("The text holds several puzzles. This is the first.");
}

function generate(how) {
  const request = { size: sheet.graph.size, variant: kindOf(sheet.puzzle), difficulty: byId("difficulty").value };
  runJob(byId("generate"), "Generating…", (signal) => call("generate", request, { signal }), (made) => {
    open(puzzleOf(made), how);
    say(describeMade(made, request.difficulty));
  });
}

function solve() {
  const engine = byId("engine").value;
  const rounds = isExact(engine) ? 0 : Number(byId("rounds").value);
  const request = { puzzle: lineOf(sheet.puzzle.givens), variant: variantOf(sheet.puzzle), engine, rounds };
  showRun();
  runJob(byId("solve"), "Solving…", (signal) => call("trace", request, { signal, checkpoint }), (trace) => {
    if (trace.answer.status === "invalid") return say(...describeAnswer(trace.answer));
    choosers.useTool("digits");
    showRun(trace);
    if (isExact(engine) || matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(Infinity);
    else player.play();
    byId("board").scrollIntoView({ block: "nearest" });
  });
}

// A link sets the puzzle up but does not solve it: another site must not be able to start that work.
function openAddress(how) {
  const [source, known] = [readLink(location.href), recall()];
  if (info.engines.includes(source.engine)) byId("engine").value = source.engine;
  byId("rounds").value = source.rounds;
  ownsAddress = false;
  startOver();
  ownsAddress = true;
  if (known) {
    open(known.puzzle, how);
    if (!known.trace || checkpoint) return;
    showRun(known.trace);
    player.seek(Infinity);
  } else if (source.text !== undefined) {
    reader.read(source, (puzzle, more) => open(puzzle, how, more));
  } else {
    generate(how);
  }
}

async function share() {
  notify((await copyLink(link())) ? "The link to this puzzle is on the clipboard." : "Copy the link from the address bar: it holds this puzzle.");
}

function pressAnywhere(event) {
  if (document.querySelector("dialog[open]") || event.target.matches("#rounds, #sum")) return;
  const key = event.key?.toLowerCase();
  if (key === "[" || key === "]") player.step(key === "[" ? -1 : 1);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) sheet.redo();
  else sheet.undo();
}

const on = (id, type, action) => byId(id).addEventListener(type, (event) => {
  event.preventDefault();
  action();
});
on("puzzle-form", "submit", () => generate({ isNew: true }));
on("solve-form", "submit", solve);
on("engine", "change", startOver);
on("rounds", "input", startOver);
on("share", "click", share);
on("help", "click", () => byId("help-dialog").showModal());
addEventListener("keydown", pressAnywhere);
addEventListener("popstate", () => openAddress({}));
offerCheckpoints((bytes) => {
  checkpoint = bytes;
  startOver();
});

byId("engine").append(...info.engines.map((engine) => new Option(engine)));
byId("rounds").max = info.max_rounds;
document.body.classList.toggle("cannot-guess", !info.engines.includes("branch"));
sheet.change(emptyPuzzle("", sheet.shape(9)), { merged: true });
openAddress({ merged: true });
document.body.classList.remove("loading");
