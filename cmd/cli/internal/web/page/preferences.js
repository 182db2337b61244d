// The choices that outlast a visit: the theme, the difficulty and the speed.

import { byId } from "./dom.js";

// A browser that keeps no data for sites throws at the mere mention of localStorage.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const load = (name) => withStorage((storage) => storage.getItem(`sudokugnn.${name}`));
const save = (name, value) => withStorage((storage) => storage.setItem(`sudokugnn.${name}`, value));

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
