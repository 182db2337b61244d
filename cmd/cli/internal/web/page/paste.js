// Reading a puzzle's text: pasted anywhere on the page, typed into a dialog, or from a link.
// A text that is no puzzle stays on show in the dialog, to be mended.

import { byId } from "./dom.js";
import { call } from "./home.js";
import { wasStopped } from "./job.js";
import { isLink, readLink } from "./link.js";
import { puzzleOf } from "./puzzle.js";
import { sentence } from "./words.js";

// Only the first puzzle is used, so the start of a whole file is enough, and stays under the server's limit.
const longest = 20000;

export class Reader {
  #dialog = byId("paste-dialog");
  #reading = new AbortController();

  // onRead(puzzle, more) takes each puzzle. Rules that come alone are for the cells of present().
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
    const { text, variant, fault } = isLink(source.text) ? readLink(source.text.trim()) : source;
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    try {
      if (fault) throw new Error(fault);
      const reading = await call("read", { text: text.slice(0, longest), variant }, { signal });
      if (text.trimEnd().length > longest && !reading.more) throw new Error(`no whole puzzle is in the first ${longest} characters, and the page reads no further`);
      if (!reading.puzzle) throw new Error(reading.error);
      this.#dialog.close();
      onRead(puzzleOf(reading), reading.more && !reading.error);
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
