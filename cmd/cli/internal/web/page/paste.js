// Reading a puzzle's text: pasted anywhere on the page, typed into a dialog, or from a link.
// A text that is no puzzle stays on show in the dialog, to be mended.

import { byId } from "./dom.js";
import { call } from "./home.js";
import { wasStopped } from "./job.js";
import { isLink, readLink } from "./link.js";
import { finished, lineOf, puzzleOf, sizeOf, symbols, unfinishedIn } from "./puzzle.js";
import { sentence } from "./words.js";

// Only the first puzzle is used, so the start of a whole file is enough, and stays under the server's limit.
const longest = 20000;

function remarkOn(text, puzzle, hasMore) {
  const size = sizeOf(puzzle);
  const givens = lineOf(puzzle.givens.filter(Boolean));
  const isRespelt = size > 9 && !text.toUpperCase().replace(/[^1-9A-P]/g, "").includes(givens);
  return [
    hasMore && "The text holds several puzzles. This is the first.",
    isRespelt && `The page writes the digits as 1 to 9 and then A to ${symbols[size]}. Where a text counts from 0, each is shown one higher.`,
  ].filter(Boolean).join(" ");
}

export class Reader {
  #dialog = byId("paste-dialog");
  #reading = new AbortController();

  // onRead(puzzle, remark, link) takes each puzzle, with the fields of its link if it came in one. Rules that come alone are for the cells of present().
  constructor(onRead, present) {
    this.onRead = onRead;
    byId("paste").addEventListener("click", () => this.#open({ text: "", variant: "" }, ""));
    // Not at the event close, which may come after the next reading has begun.
    this.#dialog.addEventListener("cancel", () => this.#reading.abort());
    byId("paste-cancel").addEventListener("click", () => {
      this.#reading.abort();
      this.#dialog.close();
    });
    byId("paste-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const [text, variant] = [byId("text").value, byId("terms").value];
      this.read({ text: variant.trim() && !text.trim() ? present() : text, variant });
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      const isForField = document.activeElement.matches("#rounds, #sum") && /^\s*\d{0,10}\s*$/.test(text);
      if (isForField || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.read({ text, variant: "" });
    });
  }

  // read hands onRead the puzzle of a text, unless the text is known to have a fault.
  async read(source, onRead = this.onRead) {
    const link = isLink(source.text) ? readLink(source.text.trim()) : undefined;
    const { text, variant, fault } = link ?? source;
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    try {
      if (fault) throw new Error(fault);
      const reading = await call("read", { text: text.slice(0, longest), variant: finished(variant) }, { signal });
      if (text.trimEnd().length > longest && !reading.more) throw new Error(`no whole puzzle is in the first ${longest} characters, and the page reads no further`);
      if (!reading.puzzle) throw new Error(reading.error);
      const puzzle = puzzleOf(reading);
      const layout = (puzzle.layout === "latin" && unfinishedIn(variant)) || puzzle.layout;
      if (layout.startsWith("regions=") && layout.length !== "regions=".length + puzzle.givens.length) throw new Error("the regions need a label for each cell");
      this.#dialog.close();
      onRead({ ...puzzle, layout }, reading.error ? "" : remarkOn(text, puzzle, reading.more), link);
    } catch (error) {
      if (!wasStopped(error)) this.#open({ text, variant }, sentence(error.message));
    }
  }

  #open({ text, variant }, fault) {
    byId("text").value = text;
    byId("terms").value = variant;
    byId("paste-error").textContent = fault;
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
