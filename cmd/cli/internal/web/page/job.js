// Slow work. One job runs at a time, and its button stops it.

import { say } from "./status.js";

let current;

export const wasStopped = (error) => error.name === "AbortError";

// stopJob reports whether there was one. The caller says what holds now.
export function stopJob() {
  if (!current) return false;
  current.button.textContent = current.label;
  current.controller.abort();
  current = undefined;
  return true;
}

export const isRunning = (button) => current?.button === button;

// runJob awaits work(signal), and hands its result to finish, or its error to fail, unless it was stopped.
export async function runJob(button, notice, work, finish, fail) {
  const wasMine = isRunning(button);
  stopJob();
  if (wasMine) return say("Stopped.");
  const controller = new AbortController();
  current = { button, controller, label: button.textContent };
  button.textContent = "Stop";
  say(notice);
  try {
    const result = await work(controller.signal);
    controller.signal.throwIfAborted();
    stopJob();
    finish(result);
  } catch (error) {
    if (wasStopped(error)) return;
    stopJob();
    fail(error);
  }
}
