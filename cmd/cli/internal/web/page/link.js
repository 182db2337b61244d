// The puzzle in the page's address. It sits after the #, so changing it loads nothing.

import { lineOf, sizeOf, variantOf } from "./puzzle.js";
import { tabStorage } from "./storage.js";

// The size comes first and the cells after the rules, so a link that is cut short
// never passes for another puzzle. The engine comes last: mail and chat drop final dots.
export function linkTo(puzzle, { engine, model, rounds }) {
  const fields = { size: sizeOf(puzzle), model, rounds, variant: variantOf(puzzle), puzzle: lineOf(puzzle.givens), engine };
  const url = new URL(location.href);
  url.hash = Object.entries(fields).filter(([, value]) => value).map(([name, value]) => `${name}=${value}`.replaceAll(" ", "+")).join("&");
  return url.href;
}

const fieldNames = ["size", "model", "rounds", "variant", "puzzle", "engine"];

// A link ends at a quote, a bracket or a character beyond ASCII, and at a space unless another field follows.
const fieldsOfLink = /#((?:[\w=+:.-]*&)*(?:size|puzzle)=(?:[^\s"'`<>()[\]{}|\\\x7f-\uffff]| (?=[\w =+:.-]*&\w+=))*)/g;

// Mail and chat escape a link as they pass it on, at times twice. Inside another address, it ends at that one's next &.
function unescaped(text) {
  const character = (_, code) => (code === "20" ? "+" : String.fromCharCode(parseInt(code, 16)));
  return text.replaceAll("&amp;", "&").replace(/%(?:25)?23[^&\s]*/g, "$&\n").replace(/%(?:25)?([2-7][\da-f])/gi, character);
}

// linksIn returns the fields of each link to this page in a text, whatever stands around it. See readLink.
export function linksIn(text) {
  const queries = [...unescaped(text).matchAll(fieldsOfLink)].map(([, query]) => query.replace(/[,;!?*_~]+\.?$/, ""));
  return [...new Set(queries)].map(readFields);
}

// readLink returns the fields of an address, and a fault if it may stand for another puzzle. Without a puzzle it returns no text.
// Mail and chat often take the punctuation after a link for a part of it.
export const readLink = (link) => readFields(link.split("#")[1]?.replaceAll("&amp;", "&").replace(/(?:[)"',;!?*]|%22|%3E)+\.?$/i, ""));

function readFields(query) {
  const fields = Object.fromEntries(new URLSearchParams(query));
  const { size, puzzle } = fields;
  const variant = (fields.variant ?? "").replace(/\.$/, "");
  const [engine, model, rounds] = ["engine", "model", "rounds"].map((name) => (fields[name] ?? "").split(/[.,:;]/)[0]);
  const text = puzzle === undefined ? (size === undefined && !variant ? undefined : "") : withoutFullStop(puzzle);
  const unknown = Object.keys(fields).find((name) => !fieldNames.includes(name) && !name.startsWith("utm_"));
  let fault = unknown && `the link has a field "${unknown}", which the page does not know`;
  if (text === "" || text?.length < size * size) {
    fault = `the link is cut short: it has ${text ? `${text.length} of the ${size * size} cells` : "no cells, and may lack rules"}`;
  }
  return { text, variant, fault, engine, model, rounds: /^\d+$/.test(rounds) ? rounds : "" };
}

// A dot is a blank, but for one that ends a sentence after the last cell.
const withoutFullStop = (cells) => (Number.isInteger(Math.sqrt(cells.length - 1)) ? cells.replace(/[.:]$/, "") : cells);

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
