// The controls that choose a board: its size, its kind, and the tool that edits it.

import { CageTool } from "./cages.js";
import { byId } from "./dom.js";
import { emptyLike, fits, kindOf, misfitIn, withKind } from "./puzzle.js";
import { say } from "./status.js";
import { DigitTool, RegionTool } from "./typing.js";
import { kindName } from "./words.js";

const kinds = ["", "killer", "jigsaw", "diagonal", "windoku", "disjoint", "latin", "thermo", "arrow", "kropki", "futoshiki", "antiknight"];

export class Choosers {
  #tried; // the last choice of a kind: the puzzle before it and after

  constructor(sheet, board) {
    Object.assign(this, { sheet, board });
    this.tools = {
      digits: new DigitTool(sheet, board),
      cages: new CageTool(sheet, board, (fault) => say(fault, "fault")),
      regions: new RegionTool(sheet, board),
    };
    this.useTool("digits");
    byId("size").append(...sheet.shapes.map(({ size }) => new Option(`${size}×${size}`, size)));
    byId("size").addEventListener("change", () => this.#resize(Number(byId("size").value)));
    byId("kind").addEventListener("change", () => this.#changeKind(byId("kind").value));
    byId("clear").addEventListener("click", () => sheet.change(emptyLike(sheet.puzzle, sheet.shape()), { isNew: true }));
    // The address bar is outside the window, and must hold the cage by the time that it is copied.
    addEventListener("blur", () => this.finish());
    byId("tools").addEventListener("change", (event) => this.useTool(this.finish() ? event.target.value : "cages"));
  }

  useTool(name) {
    if (name !== document.body.dataset.tool) this.board.use(this.tools[name]);
    document.body.dataset.tool = name;
    byId(`tool-${name}`).checked = true;
  }

  // finish sets a cage whose sum has been typed, and reports false if that is refused.
  finish() { return this.tools.cages.finish(); }

  // show makes the controls say what the board is.
  show() {
    const [kind, shape] = [kindOf(this.sheet.puzzle), this.sheet.shape()];
    const offered = new Set([...kinds.filter((term) => fits(term, shape)), kind]);
    byId("kind").replaceChildren(...[...offered].map((terms) => new Option(kindName(terms), terms)));
    byId("kind").value = kind;
    byId("size").value = shape.size;
  }

  #resize(size) {
    const { puzzle } = this.sheet;
    // A prime size is latin for lack of boxes, and not by choice.
    const layout = this.sheet.shape().box_rows || puzzle.layout !== "latin" || kindOf(puzzle).includes("futoshiki") ? puzzle.layout : "";
    this.sheet.change(emptyLike({ ...puzzle, layout }, this.sheet.shape(size)), { isNew: true });
  }

  #changeKind(kind) {
    this.finish();
    // A choice takes the place of one just made, so going through the list does not pile its rules up.
    const before = this.#tried?.after === this.sheet.puzzle ? this.#tried.before : this.sheet.puzzle;
    const puzzle = withKind(before, kind, this.sheet.shape());
    const misfit = misfitIn(puzzle, kind);
    if (misfit) {
      this.show();
      return say(`${kindName(misfit[0])} does not go with ${misfit[1]}: choose Classic first.`, "fault");
    }
    this.#tried = kind ? { before, after: puzzle } : undefined;
    this.sheet.change(puzzle, { isNew: true });
    this.useTool({ killer: "cages", jigsaw: "regions" }[kind] ?? "digits");
  }
}
