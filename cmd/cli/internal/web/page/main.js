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
import { kindOf, lineOf, puzzleOf, variantOf } from "./puzzle.js";
import { Sheet } from "./sheet.js";
import { notify, say } from "./status.js";
import { unpackTrace } from "./trace.js";
import { describeAnswer, describeMade, describePuzzle, describeRegions, engineNotes, isExact, sentence } from "./words.js";

keepPreferences();
const info = await call("info").catch((error) => {
  say(sentence(error.message), "fault");
  throw error;
});

let checkpoint; // the user's own, as bytes
let inspected; // the cell last pointed at
let run; // the one on show
let fault; // what the solver finds wrong with the puzzle
let hasAsked = false; // for a solve of this puzzle, whose verdict then has the status
let ownsAddress = false; // a link stays as it came until it has been read, so that it can be mended

const sheet = new Sheet([...info.shapes, ...info.boxless].sort((a, b) => a.size - b.size), {
  onChange: (isNew) => {
    if (sheet.graph.size !== board.graph?.size) inspected = undefined;
    fault = undefined;
    board.draw(sheet.graph);
    choosers.show();
    startOver(isNew);
  },
  onLearn: (found) => {
    fault = found && !describeRegions(sheet.graph) ? sentence(found) : undefined;
    board.redraw(sheet.graph);
    player.onFrame();
    showLegend(sheet.graph, sheet.puzzle.givens, run);
    if (fault && !hasAsked) say(fault, "fault");
  },
  // Typing goes on from where the digit was. A button that is worked by keyboard keeps the focus.
  onStep: (cell, isUndo) => board.moveTo(isUndo ? cell : cell + 1, !document.activeElement.matches("button:focus-visible")),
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
const reader = new Reader((puzzle, remark, fields) => {
  if (fields) useSettings(fields);
  open(puzzle, { isNew: true }, remark);
}, () => lineOf(sheet.puzzle.givens));

const link = () => linkTo(sheet.puzzle, { engine: byId("engine").value, rounds: byId("rounds").valueAsNumber });

// showRun shows a trace, or without one the bare puzzle.
function showRun(trace, isNew = false) {
  const { puzzle, graph } = sheet;
  run = trace && unpackTrace(trace, graph, puzzle.givens);
  player.load(run, graph);
  showLegend(graph, puzzle.givens, run);
  // A reload forgets the checkpoint, so it must forget its runs too.
  if (ownsAddress) remember(link(), { puzzle, trace: checkpoint ? undefined : trace }, isNew);
  if (trace) say(...describeAnswer(trace));
}

function startOver(isNew = false) {
  stopJob();
  byId("engine-note").textContent = engineNotes[byId("engine").value];
  byId("rounds").disabled = isExact(byId("engine").value);
  showRun(undefined, isNew);
  hasAsked = false;
  say(...(fault ? [fault, "fault"] : describePuzzle(sheet.graph, sheet.puzzle)));
}

function open(puzzle, how, remark = "") {
  choosers.useTool("digits");
  sheet.change(puzzle, how);
  if (remark) say(remark);
}

function generate(how) {
  const request = { size: sheet.graph.size, variant: kindOf(sheet.puzzle), difficulty: byId("difficulty").value };
  runJob(byId("generate"), "Generating…", (signal) => call("generate", request, { signal }), (made) => {
    const puzzle = { ...puzzleOf(made), isGenerated: true };
    open(puzzle, how, describeMade(made, puzzle, request.difficulty));
  });
}

function solve() {
  if (!choosers.finish()) return;
  if (describeRegions(sheet.graph)) return startOver();
  hasAsked = true;
  const engine = byId("engine").value;
  const rounds = isExact(engine) ? 0 : Number(byId("rounds").value);
  const request = { puzzle: lineOf(sheet.puzzle.givens), variant: variantOf(sheet.puzzle), engine, rounds };
  showRun();
  runJob(byId("solve"), "Solving…", (signal) => call("trace", request, { signal, checkpoint }), (trace) => {
    if (trace.answer.status === "invalid") return say(...describeAnswer(trace));
    choosers.useTool("digits");
    showRun(trace);
    if (isExact(engine) || matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(Infinity);
    else player.play();
    byId("board").scrollIntoView({ block: "nearest" });
  });
}

function useSettings({ engine, rounds }) {
  if (info.engines.includes(engine)) byId("engine").value = engine;
  byId("rounds").value = rounds;
}

// A link sets the puzzle up but does not solve it: another site must not be able to start that work.
function openAddress(how) {
  const [source, known] = [readLink(location.href), recall()];
  useSettings(source);
  ownsAddress = false;
  startOver();
  ownsAddress = true;
  if (known) {
    open(known.puzzle, how);
    if (!known.trace || checkpoint) return;
    hasAsked = true;
    showRun(known.trace);
    player.seek(Infinity);
  } else if (source.text !== undefined) {
    reader.read(source, (puzzle, remark) => open(puzzle, how, remark));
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
// The second click of a double one would stop what the first has begun.
for (const id of ["generate", "solve"]) byId(id).addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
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
sheet.change(puzzleOf({ puzzle: ".".repeat(81) }), { merged: true });
openAddress({ merged: true });
document.body.classList.remove("loading");
