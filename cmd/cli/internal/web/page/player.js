// Play, pause and scrub through the frames of a run.

import { Chart, isOnCurve } from "./chart.js";
import { byId, clamp } from "./dom.js";
import { count, describeFrame, number, percent } from "./words.js";

// Guesses and dead ends stay on show this many times longer than a round.
const eventPause = 3;

export class Player {
  #chart = new Chart((index) => this.seek(index));
  #trace;
  #index = 0;
  #timer;

  // onFrame is called whenever another frame, or none, is to be shown.
  constructor(onFrame) {
    this.onFrame = onFrame;
    byId("scrubber").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    byId("back").addEventListener("click", () => this.step(-1));
    byId("forward").addEventListener("click", () => this.step(1));
    byId("play").addEventListener("click", () => (this.#timer ? this.#pause() : this.play()));
  }

  get frame() { return this.#trace?.frames[this.#index]; }
  get #last() { return this.#trace ? this.#trace.frames.length - 1 : 0; }

  // load shows the start of a trace, or with no trace the bare puzzle.
  load(trace, graph) {
    this.#trace = trace;
    this.graph = graph;
    document.body.classList.toggle("has-run", Boolean(trace));
    document.body.classList.toggle("run-of-nbp", trace?.answer.model === "nbp");
    for (const id of ["scrubber", "back", "play", "forward", "speed"]) byId(id).disabled = !trace;
    byId("scrubber").max = this.#last;
    const shown = this.#last + 1;
    byId("thinned").textContent = trace?.dropped ? `thinned to ${number(shown)} of ${count(shown + trace.dropped, "step")}` : "";
    this.#chart.draw(trace?.frames ?? []);
    this.seek(0);
  }

  play() {
    if (this.#index === this.#last) this.#show(0);
    byId("play").textContent = "Pause";
    this.#schedule();
  }

  seek(index) {
    this.#pause();
    this.#show(index);
  }

  step(by) { this.seek(this.#index + by); }

  #schedule() {
    if (this.#index === this.#last) return this.#pause();
    const beats = this.frame.event === "round" || this.#trace.dropped ? 1 : eventPause;
    this.#timer = setTimeout(() => {
      this.#show(this.#index + 1);
      this.#schedule();
    }, (1000 * beats) / byId("speed").value);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }

  #show(index) {
    this.#index = clamp(index, 0, this.#last);
    const { frame } = this;
    const [title, caption] = describeFrame(frame, this.#trace?.answer, this.graph);
    byId("title").textContent = title;
    byId("caption").textContent = caption;
    byId("tally").textContent = frame?.guessed ? `${count(frame.guessed, "guess", "guesses")}, ${count(frame.deadEnds, "dead end")}` : "";
    for (const name of ["confidence", "dead"]) byId(name).textContent = isOnCurve(frame) ? percent(frame[name]) : "";
    byId("broken").textContent = isOnCurve(frame) ? number(frame.broken) : "";
    byId("scrubber").value = this.#index;
    byId("scrubber").setAttribute("aria-valuetext", `${title}. ${caption}`);
    this.#chart.point(this.#index);
    this.onFrame();
  }
}
