// What the page has to say: a status that lasts, and notices that pass and leave it alone.

import { byId } from "./dom.js";

const noticeTime = 4000;
let timer;

export function say(text, tone = "") {
  byId("status").textContent = text;
  byId("status").dataset.tone = tone;
}

export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("notice").textContent = ""), noticeTime);
}
