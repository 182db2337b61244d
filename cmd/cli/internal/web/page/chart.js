// The chart of confidence and the dead-end estimate or the broken units, with a mark for each event.

import { byId, svgElement } from "./dom.js";

// Half of a slider's thumb, in pixels. The scrubber below stops this short of its ends.
const thumb = 8;

export class Chart {
  #svg = byId("chart");
  #cursor = svgElement("line", { class: "cursor" });
  #frames = [];
  #index = 0;
  #left = 0;
  #step = 0;

  constructor(onSeek) {
    const seek = (event) => {
      if (event.buttons !== 1 || this.#frames.length < 2) return;
      this.#svg.setPointerCapture(event.pointerId);
      onSeek(Math.round((event.clientX - this.#svg.getBoundingClientRect().left - this.#left) / this.#step));
    };
    this.#svg.addEventListener("pointerdown", seek);
    this.#svg.addEventListener("pointermove", seek);
    new ResizeObserver(() => this.draw(this.#frames)).observe(this.#svg);
  }

  draw(frames) {
    const { width, height } = this.#svg.getBoundingClientRect();
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [top, bottom, right, r] = [0.4 * rem, height - 1.5 * rem, width - thumb, 0.2 * rem];
    this.#frames = frames;
    this.#left = 2.6 * rem;
    this.#step = (right - this.#left) / Math.max(frames.length - 1, 1);
    const y = (share) => bottom - share * (bottom - top);

    const axis = [0, 0.5, 1].flatMap((share) => [
      svgElement("path", { class: "rule", d: `M${this.#left} ${y(share)}H${right}` }),
      svgElement("text", { x: this.#left - 0.4 * rem, y: y(share) }, `${100 * share}%`),
    ]);
    const mostBroken = Math.max(1, ...frames.map((frame) => frame.broken));
    const curves = Object.entries({ dead: 1, broken: mostBroken, confidence: 1 }).map(([name, whole]) => svgElement("polyline", {
      class: name,
      points: frames.flatMap((frame, i) => (isOnCurve(frame) ? [this.#x(i), y(frame[name] / whole)] : [])).join(" "),
    }));
    const markOf = {
      guess: (x) => svgElement("circle", { class: "guess-mark", cx: x, cy: bottom + 0.5 * rem, r }),
      dead_end: (x) => svgElement("path", { class: "dead-end-mark", d: `M${x - r} ${bottom + rem}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` }),
      search: (x) => {
        const mark = svgElement("g", {});
        mark.append(svgElement("path", { class: "hand-over", d: `M${x} 0V${height}` }));
        if (x > width / 2) mark.append(svgElement("text", { x: x - 0.3 * rem, y: y(0.25) }, "exact search"));
        return mark;
      },
    };
    const marks = frames.flatMap((frame, i) => markOf[frame.event]?.(this.#x(i)) ?? []);
    this.#cursor.setAttribute("y2", height);
    this.#svg.replaceChildren(...axis, ...curves, ...marks, ...(frames.length ? [this.#cursor] : []));
    this.point(this.#index);
  }

  point(index) {
    this.#index = index;
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(index));
  }

  #x(index) { return this.#left + index * this.#step; }
}

// The last frame repeats an earlier state, and the exact engines have no beliefs.
export const isOnCurve = (frame) => Boolean(frame?.beliefs) && frame.event !== "end";
