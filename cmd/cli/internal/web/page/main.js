// Joins the parts of the page. The run on show is always that of the puzzle, the
// engine, the rounds and the model on show: a change to any of them ends it.

import { Board } from "./board.js";
import { offerCheckpoints } from "./checkpoint.js";
import { Choosers } from "./choosers.js";
import { byId } from "./dom.js";
import { call } from "./home.js";
import { inspect } from "./inspector.js";
import { isRunning, runJob, stopJob } from "./job.js";
import { showLegend } from "./legend.js";
import { copyLink, linkTo, readLink, recall, remember } from "./link.js";
import { Reader } from "./paste.js";
import { Player } from "./player.js";
import { keepPreferences } from "./preferences.js";
import { kindOf, lineOf, puzzleOf, variantOf } from "./puzzle.js";
import { asked, offerSettings, settings, showSettings, useSettings } from "./settings.js";
import { Sheet } from "./sheet.js";
import { notify, say } from "./status.js";
import { unpackTrace } from "./trace.js";
import { describeAnswer, describeMade, describePuzzle, describeRegions, describeSlips, isExact, sentence } from "./words.js";

keepPreferences();
const info = await call("info").catch((error) => {
  say(sentence(error.message), "fault");
  throw error;
});

let checkpoint; // the user's own, as bytes
let inspected; // the cell last pointed at
let run; // the one on show
let fault; // what the solver finds wrong with the puzzle
let outage; // the status that tells of one, until the solver is back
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
  onLearn: (found, failure) => {
    fault = found && !describeRegions(sheet.graph) ? sentence(found) : undefined;
    board.redraw(sheet.graph);
    player.onFrame();
    showLegend(sheet.graph, sheet.puzzle, run);
    if (failure) return run || showFailure(failure);
    if ((fault && !hasAsked) || byId("status").textContent === outage) sayPuzzle();
    outage = undefined;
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
  onEnter: () => isRunning(byId("solve")) || byId("solve-form").requestSubmit(),
  onPoint: (cell) => {
    inspected = cell;
    showCell();
  },
});

const choosers = new Choosers(sheet, board);
const reader = new Reader((puzzle, remark, fields) => {
  if (fields) useSettings(fields);
  open(puzzle, { isNew: true }, remark);
}, () => {
  choosers.finish();
  return sheet.puzzle;
});

const link = () => linkTo(sheet.puzzle, settings());

// showRun shows a trace, or without one the bare puzzle.
function showRun(trace, isNew = false) {
  const { puzzle, graph } = sheet;
  run = trace && unpackTrace(trace, graph, puzzle.givens);
  player.load(run, graph);
  showLegend(graph, puzzle, run);
  // A reload forgets the checkpoint, so it must forget its runs too.
  if (ownsAddress) remember(link(), { puzzle, trace: checkpoint ? undefined : trace }, isNew);
  if (!trace) return;
  const [verdict, tone] = describeAnswer(trace);
  const doubts = [...(trace.only_solution ? [] : describeSlips(graph)), ...(puzzle.prose ? ["The setter's words were not checked."] : [])];
  say([verdict, ...doubts].join(" "), tone);
}

function sayPuzzle() {
  say(...(fault ? [fault, "fault"] : describePuzzle(sheet.graph, sheet.puzzle)));
}

function showFailure(error) {
  say(sentence(error.message), "fault");
  if (error.isOutage) outage = sentence(error.message);
}

// Asking for the puzzle's description is how the page learns that an outage is over.
function failJob(error) {
  showFailure(error);
  if (error.isOutage) sheet.ask();
}

function startOver(isNew = false) {
  stopJob();
  showSettings();
  showRun(undefined, isNew);
  hasAsked = false;
  sayPuzzle();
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
  }, failJob);
}

function solve() {
  if (!choosers.finish()) return;
  if (describeRegions(sheet.graph)) return startOver();
  hasAsked = true;
  const request = { puzzle: lineOf(sheet.puzzle.givens), variant: variantOf(sheet.puzzle), ...asked() };
  showRun();
  runJob(byId("solve"), "Solving…", (signal) => call("trace", request, { signal, checkpoint }), (trace) => {
    if (trace.answer.status === "invalid") return say(...describeAnswer(trace));
    choosers.useTool("digits");
    showRun(trace);
    if (isExact(request.engine) || matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(Infinity);
    else player.play();
    byId("board").scrollIntoView({ block: "nearest" });
  }, failJob);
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
  if (!choosers.finish()) return;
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

const doublePressTime = 600;

// A second click or Enter would stop what the first has begun. In a field of the button's form, Enter never stops it.
function takeTwoForOne(button) {
  let pressed = -Infinity;
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  addEventListener("keydown", (event) => {
    const isInField = event.target.form === button.form && !event.target.matches("button");
    if (event.key !== "Enter" || !(isInField || event.target === button)) return;
    const isSecond = event.repeat || event.timeStamp - pressed < doublePressTime;
    if (isInField ? isRunning(button) : isSecond) event.preventDefault();
    pressed = event.timeStamp;
  });
}

const on = (id, type, action) => byId(id).addEventListener(type, (event) => {
  event.preventDefault();
  action();
});
on("puzzle-form", "submit", () => generate({ isNew: true }));
on("solve-form", "submit", solve);
for (const id of ["generate", "solve"]) takeTwoForOne(byId(id));
on("engine", "change", startOver);
on("network", "change", startOver);
on("rounds", "input", startOver);
on("share", "click", share);
on("help", "click", () => byId("help-dialog").showModal());
addEventListener("keydown", pressAnywhere);
addEventListener("popstate", () => openAddress({}));
offerCheckpoints((bytes, about = info) => {
  checkpoint = bytes;
  offerSettings(about);
  startOver();
});

offerSettings(info);
sheet.change(puzzleOf({ puzzle: ".".repeat(81) }), { merged: true });
openAddress({ merged: true });
document.body.classList.remove("loading");
