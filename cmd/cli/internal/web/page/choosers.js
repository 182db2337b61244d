// The controls that choose a board: its size, its kind, and the tool that edits it.

import { CageTool } from "./cages.js";
import { byId } from "./dom.js";
import { emptyPuzzle, fits, kindOf, withKind } from "./puzzle.js";
import { say } from "./status.js";
import { DigitTool, RegionTool } from "./typing.js";
import { kindName } from "./words.js";

const kinds = ["", "killer", "jigsaw", "diagonal", "windoku", "disjoint", "latin"];

export class Choosers {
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
    byId("clear").addEventListener("click", () => sheet.change(emptyPuzzle(kindOf(sheet.puzzle), sheet.shape()), { isNew: true }));
    byId("tools").addEventListener("change", (event) => this.useTool(event.target.value));
  }

  useTool(name) {
    document.body.dataset.tool = name;
    byId(`tool-${name}`).checked = true;
    this.board.use(this.tools[name]);
  }

  // show makes the controls say what the board is.
  show() {
    const [kind, shape] = [kindOf(this.sheet.puzzle), this.sheet.shape()];
    const offered = new Set([...kinds.filter((term) => fits(term, shape)), kind]);
    byId("kind").replaceChildren(...[...offered].map((terms) => new Option(kindName(terms), terms)));
    byId("kind").value = kind;
    byId("size").value = shape.size;
  }

  #resize(size) {
    const [shape, wasPrime] = [this.sheet.shape(size), !this.sheet.shape().box_rows];
    const kept = kindOf(this.sheet.puzzle).split(" ").filter((term) => fits(term, shape) && !(wasPrime && term === "latin"));
    this.sheet.change(emptyPuzzle(kept.join(" "), shape), { isNew: true });
  }

  #changeKind(kind) {
    this.sheet.change(withKind(this.sheet.puzzle, kind, this.sheet.shape()), { isNew: true });
    this.useTool({ killer: "cages", jigsaw: "regions" }[kind] ?? "digits");
  }
}
