// The puzzle in the page's address. It sits after the #, so changing it loads nothing.

import { lineOf, sizeOf, variantOf } from "./puzzle.js";
import { tabStorage } from "./storage.js";

// The size comes first and the cells after the rules, so a link that is cut short
// never passes for another puzzle. The engine comes last: mail and chat drop final dots.
export function linkTo(puzzle, { engine, rounds }) {
  const fields = { size: sizeOf(puzzle), rounds, variant: variantOf(puzzle), puzzle: lineOf(puzzle.givens), engine };
  const url = new URL(location.href);
  url.hash = Object.entries(fields).filter(([, value]) => value).map(([name, value]) => `${name}=${value}`.replaceAll(" ", "+")).join("&");
  return url.href;
}

// readLink returns the fields of a link, and a fault if its cells are too few. Without a puzzle it returns no text.
export function readLink(link) {
  const { size, puzzle, variant = "", engine, rounds = "" } = Object.fromEntries(new URLSearchParams(link.split("#")[1]));
  const text = puzzle ?? (size === undefined && !variant ? undefined : "");
  const isCut = text === "" || text?.length < size * size;
  const fault = isCut ? `the link is cut short: it has ${text ? `${text.length} of the ${size * size} cells` : "no cells, and may lack rules"}` : undefined;
  return { text, variant, fault, engine, rounds: /^\d+$/.test(rounds) ? rounds : "" };
}

export const isLink = (text) => /^\s*https?:\S*#(\S*&)?(size|puzzle)=\S*\s*$/.test(text);

// Browsers refuse an address that changes too often, as it would while a key is held down.
const settleTime = 300;
let pending;
let timer;

// remember puts a link in the address, with the state that a reload or Back restores.
export function remember(link, state, isNew = false) {
  const entry = [{ ...state, link }, "", link];
  if (isNew) {
    flush();
    history.pushState(...entry);
    return;
  }
  pending = entry;
  if (!timer) settle();
}

function settle() {
  timer = pending && setTimeout(settle, settleTime);
  flush();
}

function flush() {
  if (pending) history.replaceState(...pending);
  pending = undefined;
}

// recall returns the state of the present address, unless the user has edited that.
export function recall() {
  pending = undefined; // it belongs to the entry that was left
  return history.state?.link === location.href ? history.state : undefined;
}

// A reload takes its entry before the page hears of it, so the newest one reaches it by way of the tab's storage.
addEventListener("pagehide", () => tabStorage.save("entry", JSON.stringify(pending ?? [history.state, "", location.href])));
const handedOver = tabStorage.load("entry");
tabStorage.save("entry", "");
if (handedOver && performance.getEntriesByType("navigation")[0]?.type === "reload") history.replaceState(...JSON.parse(handedOver));

// copyLink reports whether it could: browsers allow it only on localhost and over HTTPS.
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return false;
  }
}
