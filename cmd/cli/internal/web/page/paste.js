// Pasting: anywhere on the page, or into a dialog on screens without a keyboard.

import { wasCancelled } from "./api.js";
import { byId } from "./dom.js";
import { sentence } from "./words.js";

// Only the first puzzle is used, so the start of a whole file is enough, and stays under the server's limit.
const longest = 20000;

// load takes a text, and throws if there is no puzzle in it. The text then stays on show, to be mended.
export function listenForPaste(load) {
  const [dialog, field, fault] = [byId("paste-dialog"), byId("text"), byId("paste-error")];

  function open(text, message) {
    field.value = text;
    fault.textContent = message;
    if (!dialog.open) dialog.showModal();
  }

  async function submit(text) {
    try {
      await load(text.slice(0, longest));
      dialog.close();
    } catch (error) {
      if (!wasCancelled(error)) open(text, sentence(error.message));
    }
  }

  byId("paste").addEventListener("click", () => open("", ""));
  byId("paste-cancel").addEventListener("click", () => dialog.close());
  byId("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(field.value);
  });
  document.addEventListener("paste", (event) => {
    if (event.target.matches?.("input, textarea")) return;
    event.preventDefault();
    submit(event.clipboardData.getData("text"));
  });
}
