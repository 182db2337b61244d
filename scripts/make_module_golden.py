"""Writes the files in nn/testdata by which the tests hold sudokugnn_torch.py to the Go model."""

import json
import pathlib
import unittest

import torch

from sudokugnn_torch import Board, Problem, Recurrent, export, load, save

FOLDER = pathlib.Path(__file__).parent.parent / "nn" / "testdata"
ROUNDS = 5
BOARDS = [
    ("1..4.4.......3.1", ""),
    ("1234341221434.2.", ""),
    (".....3..........", "diagonal cage=8:r1c3r1c4r2c4 cage=3:r1c1r1c2 cage=5:r3c1r4c1"),
    ("1..4" + "." * 12, "regions=1112133243324442 house=r1c1r2c3r3c2r4c4"),
    ("12..." + "." * 19 + "3", "latin"),
    ("1..4.6" + "." * 29 + "2", "boxes=3x2 disjoint"),
    ("53..7....6..195....98....6.8...6...34..8.3..17...2...6" + "." * 27, "windoku"),
]

for revision in (1, 2, 3):
    torch.manual_seed(1)
    path = FOLDER / f"module{revision}.safetensors"
    save(Recurrent(8, revision), path)
    model, cases = load(path), []
    for puzzle, variant in BOARDS:
        board = Board(puzzle, variant)
        h = model(board, ROUNDS)
        beliefs = [float(f"{belief:.5g}") for belief in board.by_cell(model.beliefs(board, h)).flatten().tolist()]
        cases.append({"puzzle": puzzle, "variant": variant, "rounds": ROUNDS, "nodes": len(h), "dead": model.dead_end(h).item(), "beliefs": beliefs})
    path.with_suffix(".json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")

def queens(size: int) -> dict:
    """With a column first in every third option, some variables may take none."""
    options = [[f"r{r}", f"c{c}"][:: 1 if (r + c) % 3 else -1] + [f"a{r + c}", f"b{r - c}"] for r in range(size) for c in range(size)]
    items = sorted({item for option in options for item in option})
    solution = [size * r + 2 * r % size for r in range(size)]
    return {"primary": [i for i in items if i[0] in "rc"], "secondary": [i for i in items if i[0] in "ab"], "options": options, "solution": solution}


def lesson(model: Recurrent, listed: dict) -> dict:
    """The beliefs, the loss and its gradients after four rounds."""
    problem, h, loss = Problem(listed), None, 0
    covered = {option[0] for option in map(listed["options"].__getitem__, listed["solution"])}
    truth = torch.tensor([c in listed["solution"] if isinstance(c, int) else c[1] not in covered for c in problem.candidates])
    for _ in range(2):
        h = model(problem, 2, h)
        loss = loss - model.beliefs(problem, h)[truth].log().mean() - 0.04 * (1 - model.dead_end(h)).log()
    loss.backward()
    gradients = {name: (torch.zeros_like(w) if w.grad is None else w.grad).flatten().tolist() for name, w in model.named_parameters()}
    return {"problem": listed, "loss": loss.item(), "outputs": model.beliefs(problem, h).tolist(), "gradients": gradients}


golden = json.loads(json.dumps(lesson(model, queens(7))), parse_float=lambda text: float(f"{float(text):.7g}"))
(FOLDER / "recurrent3.json").write_text(json.dumps(golden, separators=(",", ":")) + "\n")

# The module's other promises need PyTorch too, so they are checked here.
program = export(model, ROUNDS).module()
for puzzle in (Board(*BOARDS[-1]), Problem(queens(5))):
    want = model.beliefs(puzzle, model(puzzle, ROUNDS))
    torch.testing.assert_close(program(*puzzle.graph), want)
    double = load(path).to(torch.float64)
    torch.testing.assert_close(double.beliefs(puzzle, double(puzzle, ROUNDS)).float(), want, atol=1e-4, rtol=1e-3)
    assert load(path).to("meta")(puzzle, 1).is_meta
save(torch.compile(model), path)
torch.testing.assert_close(load(path).state_dict(), model.state_dict())


class Named(Recurrent):
    title = "the same equations"


class Ablated(Recurrent):
    def round(self, board, h, noise=None):
        return h


patched, wider, older, compiled = (load(path) for _ in range(4))
patched.hear_others, wider.gain, older.revision = patched.hear_all, torch.nn.Parameter(torch.ones(1)), 2
compiled.round = torch.compile(compiled.round)
for changed, cause in ((Ablated(8), "round"), (torch.compile(Ablated(8)), "round"), (patched, "hear_others"), (wider, "gain"), (older, "at_most_one")):
    with unittest.TestCase().assertRaisesRegex(ValueError, f"Recurrent in {cause}"):
        save(changed, path)
save(Named(8), path)
save(compiled, path)
