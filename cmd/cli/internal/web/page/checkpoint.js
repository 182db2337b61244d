// The user's own checkpoint, where the page's home can run one. The file goes nowhere but to the worker.

import { byId } from "./dom.js";
import { call, opensCheckpoints } from "./home.js";
import { say } from "./status.js";
import { sentence } from "./words.js";

const largestMiB = 64;

// onChange gets the bytes of a checkpoint that loads and the solver's info under it, or nothing for the built-in model.
export function offerCheckpoints(onChange) {
  const [input, opener, closer] = ["checkpoint", "open-checkpoint", "close-checkpoint"].map(byId);
  const label = opener.textContent;
  byId("model").hidden = !opensCheckpoints;

  function use(checkpoint, name, info) {
    opener.textContent = name ?? label;
    closer.hidden = !checkpoint;
    onChange(checkpoint, info);
    say(`The network is now ${name ?? "the built-in one"}.`);
  }

  opener.addEventListener("click", () => input.click());
  closer.addEventListener("click", () => {
    opener.focus();
    use();
  });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    try {
      if (file.size > largestMiB << 20) throw new Error(`it is over the limit of ${largestMiB} MiB`);
      const checkpoint = new Uint8Array(await file.arrayBuffer());
      use(checkpoint, file.name, await call("info", undefined, { checkpoint }));
    } catch (error) {
      say(sentence(`cannot open ${file.name}: ${error.message}`), "fault");
    }
    input.value = ""; // so that the same file can be opened again, after more training
  });
}
