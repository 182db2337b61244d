// Reading a puzzle's text: pasted anywhere on the page, typed into a dialog, or from a link.
// A text that is no puzzle stays on show in the dialog, to be mended.

import { byId } from "./dom.js";
import { call } from "./home.js";
import { wasStopped } from "./job.js";
import { linksIn } from "./link.js";
import { finished, lineOf, puzzleOf, sizeOf, symbols, unfinishedIn, variantOf } from "./puzzle.js";
import { sentence } from "./words.js";

// Only the first puzzle is used, so the start of a whole file is enough, and stays under the server's limit.
const longest = 80000;

function remarkOn(text, puzzle, hasMore) {
  const size = sizeOf(puzzle);
  const givens = lineOf(puzzle.givens.filter(Boolean));
  const isRespelt = size > 9 && !text.toUpperCase().replace(/[^1-9A-P]/g, "").includes(givens);
  return [
    hasMore && "The text holds several puzzles. This is the first.",
    isRespelt && `The page writes the digits as 1 to 9 and then A to ${symbols[size]}. Where a text counts from 0, each is shown one higher.`,
  ].filter(Boolean).join(" ");
}

const mayBeTerms = /^\s*(?:[a-z]+(?:=[\w:]+)?(?:\s+|$))*$/i;

// readPuzzle reads a text, which has the rules of a variant unless it has its own, and adds some terms.
async function readPuzzle({ text, variant }, terms, signal) {
  const reading = await call("read", { text: text.slice(0, longest), variant: finished(variant), added: finished(terms) }, { signal });
  if (text.trimEnd().length > longest && !reading.more) throw new Error(`no whole puzzle is in the first ${longest} characters, and the page reads no further`);
  if (!reading.puzzle) throw Object.assign(new Error(reading.error), { prose: reading.prose });
  const puzzle = puzzleOf(reading);
  const layout = (puzzle.layout === "latin" && unfinishedIn(/regions=|latin/.test(terms) ? terms : variant)) || puzzle.layout;
  if (layout.startsWith("regions=") && layout.length !== "regions=".length + puzzle.givens.length) throw new Error("the regions need a label for each cell");
  return { puzzle: { ...puzzle, layout }, remark: reading.error ? "" : remarkOn(text, puzzle, reading.more) };
}

// holdsAnother reports whether a text has a different puzzle beside its links.
async function holdsAnother(text, puzzle, signal) {
  const rest = text.slice(0, longest).split(/(\s+)/).filter((word) => !linksIn(word).length).join("");
  const beside = await call("read", { text: rest }, { signal });
  return Boolean(beside.puzzle) && beside.puzzle !== lineOf(puzzle.givens);
}

export class Reader {
  #dialog = byId("paste-dialog");
  #reading = new AbortController();

  // onRead(puzzle, remark, link) takes each puzzle, with the fields of its link if it came in one. Rules that come alone are added to the puzzle present().
  constructor(onRead, present) {
    Object.assign(this, { onRead, present });
    byId("paste").addEventListener("click", () => this.#open({ text: "", variant: "" }, ""));
    // Not at the event close, which may come after the next reading has begun.
    this.#dialog.addEventListener("cancel", () => this.#reading.abort());
    byId("paste-cancel").addEventListener("click", () => {
      this.#reading.abort();
      this.#dialog.close();
    });
    byId("paste-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.read({ text: byId("text").value, variant: byId("terms").value });
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      const isForField = document.activeElement.matches("#rounds, #sum") && /^\s*\d{0,10}\s*$/.test(text);
      if (isForField || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.read({ text, variant: "" });
    });
  }

  // read hands onRead the puzzle of a text, with the rules of a variant added, unless the text is known to have a fault.
  async read({ text, variant, fault }, onRead = this.onRead) {
    const [link, ...otherLinks] = linksIn(text.slice(0, longest));
    const source = link ? { text: link.text ?? "", variant: `${link.variant} ${variant}`.trim() } : { text, variant };
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    try {
      if (fault ?? link?.fault) throw new Error(fault ?? link.fault);
      const { puzzle, remark } = await (link ? readPuzzle(link, variant, signal) : this.#readText(text, variant, signal));
      const hasOthers = link && (otherLinks.length > 0 || (await holdsAnother(text, puzzle, signal)));
      this.#dialog.close();
      onRead(puzzle, hasOthers ? "The text holds several puzzles. This is that of its first link." : remark, link);
    } catch (error) {
      if (!wasStopped(error)) this.#open(source, sentence(error.message), error.prose);
    }
  }

  // Terms may come alone in either box, or straight from the clipboard.
  async #readText(text, terms, signal) {
    const addToBoard = async () => {
      const before = this.present();
      const { puzzle } = await readPuzzle({ text: lineOf(before.givens), variant: variantOf(before) }, `${text} ${terms}`, signal);
      return { puzzle: { ...puzzle, prose: before.prose }, remark: "" };
    };
    const readAlone = () => readPuzzle({ text, variant: terms }, terms, signal);
    if (!mayBeTerms.test(text) || !`${text}${terms}`.trim()) return readAlone();
    // A line of letters may be a board too. If it is neither, an equals sign tells which was meant.
    return readAlone().catch((asPuzzle) => addToBoard().catch((asTerms) => Promise.reject(!text.trim() || text.includes("=") ? asTerms : asPuzzle)));
  }

  #open({ text, variant }, fault, prose) {
    byId("text").value = text;
    byId("terms").value = variant;
    byId("paste-error").textContent = fault;
    byId("paste-prose").textContent = prose ? `The setter's words: ${prose}` : "";
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
