// The controls that say how to solve: the engine, the network and the rounds.

import { byId } from "./dom.js";
import { engineNotes, isExact, networkNotes } from "./words.js";

const [engine, network, rounds] = ["engine", "network", "rounds"].map(byId);

const offers = (list, value) => [...list.options].some((option) => option.value === value);

// offerSettings lists what the solver says that it can run, and keeps what is chosen as far as that goes.
export function offerSettings({ engines, models, max_rounds: maxRounds }) {
  const chosen = settings();
  engine.replaceChildren(...engines.map((name) => new Option(name)));
  network.replaceChildren(new Option("auto", ""), ...(models.length > 1 ? models : []).map((name) => new Option(name)));
  byId("network-label").hidden = network.length === 1;
  rounds.max = maxRounds;
  document.body.classList.toggle("cannot-guess", !engines.includes("branch"));
  useSettings(chosen);
}

// settings and useSettings get and set the fields of a link.
export const settings = () => ({ engine: engine.value, model: network.value, rounds: rounds.valueAsNumber || "" });

export function useSettings(fields) {
  if (offers(engine, fields.engine)) engine.value = fields.engine;
  network.value = offers(network, fields.model) ? fields.model : "";
  rounds.value = fields.rounds;
}

// showSettings makes the controls agree with each other, and explains them.
export function showSettings() {
  const branch = [...engine.options].find(({ value }) => value === "branch");
  if (branch) branch.disabled = network.value === "nbp"; // which takes no guesses
  if (branch?.disabled && branch.selected) engine.value = "rollout";
  network.disabled = rounds.disabled = isExact(engine.value);
  byId("engine-note").textContent = `${engineNotes[engine.value]} ${network.disabled ? "" : networkNotes[network.value]}`.trim();
}

// asked returns the settings as the solver takes them.
export const asked = () => (isExact(engine.value) ? { engine: engine.value } : { ...settings(), rounds: Number(rounds.value) });
