// The choices that outlast a visit: the theme, the difficulty and the speed.

import { byId } from "./dom.js";
import { browserStorage } from "./storage.js";

const { load, save } = browserStorage;

export function keepPreferences() {
  for (const select of [byId("difficulty"), byId("speed")]) {
    if ([...select.options].some(({ value }) => value === load(select.id))) select.value = load(select.id);
    select.addEventListener("change", () => save(select.id, select.value));
  }

  const { dataset } = document.documentElement;
  dataset.theme = load("theme") ?? "";
  byId("theme").addEventListener("click", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    save("theme", (dataset.theme = isDark ? "light" : "dark"));
  });
}
