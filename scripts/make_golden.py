"""Writes the golden files in nn/testdata. Needs torch, torch_geometric and safetensors."""

import json
import math
import pathlib

import torch
from safetensors.torch import save_file

from sudokugnn_torch import LINE, OTHER, VARIABLE, Cover, Recurrent
from torch_models import RRN, Geometric, Optimizer, blank_loss, digits, edge_index

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
# With diagonals, cells have unequal numbers of peers.
DIAGONAL_PUZZLE = "32.14.7...7......486.....5.9..87...2.824......4153.97.5973......3.6.549..1...78.5"
DIAGONAL_SOLUTION = "325148769179256384864793251953871642782469513641532978597384126238615497416927835"
FOLDER = pathlib.Path(__file__).parent.parent / "nn" / "testdata"
ROUNDS, STEPS, RATE, DEAD_WEIGHT = 6, 3, 0.01, 0.04
Node = tuple[int, int]  # a cell, and a digit from 0


def numbers(tensor):
    return [float(f"{value:.8g}") for value in tensor.flatten().tolist()]


def named(tensors):
    return {name: numbers(tensor) for name, tensor in tensors.items()}


def gradients(weights):
    return named({name: torch.zeros_like(w) if w.grad is None else w.grad for name, w in weights.items()})


def units_of(cell: int, digit: int) -> list[tuple[object, ...]]:
    row, column = divmod(cell, 9)
    return [(VARIABLE, cell), (LINE, "row", row, digit), (LINE, "column", column, digit), (OTHER, row // 3, column // 3, digit)]


def are_rivals(a: Node, b: Node) -> bool:
    return a != b and not set(units_of(*a)).isdisjoint(units_of(*b))


def forced(beliefs: dict[Node, float], gone: set[Node]) -> float:
    """The belief that goes with some nodes, and with the moves that their going forces."""
    while True:
        touched = {unit for node in gone for unit in units_of(*node)}
        lefts = [[node for node in beliefs.keys() - gone if unit in units_of(*node)] for unit in touched]
        if not all(lefts):
            return 20
        more = {node for node in beliefs for left in lefts if len(left) == 1 and are_rivals(node, left[0])}
        if more <= gone:
            return min(20, sum(beliefs[node] for node in gone))
        gone = gone | more


def look_ahead_loss(model: Recurrent, board: Cover, h: torch.Tensor) -> torch.Tensor:
    beliefs = dict(zip(board.candidates, model.beliefs(board, h).tolist()))
    said = dict(zip(board.candidates, h @ model.ahead["weight"] + model.ahead["bias"]))
    plausible, loss = {node: p for node, p in beliefs.items() if p > 0.02}, torch.zeros(())
    for cell in {cell for cell, _ in beliefs}:
        best = max((node for node in beliefs if node[0] == cell), key=beliefs.__getitem__)
        if beliefs[best] <= 0.8:
            rivals = {node for node in plausible if are_rivals(node, best)}
            loss = loss + (said[best] - math.log1p(forced(plausible, rivals)) - math.log1p(forced(plausible, {best}))) ** 2
    return loss / 81


def lesson(model: Recurrent, live: list[Node], look_ahead: bool = False) -> dict[str, object]:
    """Runs ROUNDS rounds on the live candidates, under the noise that golden_test.go also makes."""
    board = Cover({node: units_of(*node) for node in live})
    places = torch.tensor([9 * cell + digit for cell, digit in board.candidates])
    truth = digits(SOLUTION)[places // 9] - 1 == places % 9
    dead = not all((cell, int(digit) - 1) in live for cell, digit in enumerate(SOLUTION))
    h, loss = model(board, 0), torch.zeros(())
    for i in range(ROUNDS):
        h = model.round(board, h, torch.sin(places.double() + i // 2))
        if i % 2 == 1 and dead:
            loss = loss - DEAD_WEIGHT * model.dead_end(h).log()
        elif i % 2 == 1:
            loss = loss - model.beliefs(board, h)[truth].log().sum() / 81 - DEAD_WEIGHT * (-model.dead_end(h)).log1p()
    if look_ahead:
        loss = loss + look_ahead_loss(model, board, h)
    for weight in model.parameters():
        weight.grad = torch.zeros_like(weight)
    loss.backward()
    beliefs = torch.zeros(729).index_fill(0, torch.tensor([9 * cell + digit for cell, digit in live]), 1)
    beliefs[places] = model.beliefs(board, h)
    return {"loss": loss.item(), "outputs": numbers(beliefs), "gradients": gradients(dict(model.named_parameters()))}


def recurrent(revision: int) -> dict[str, object]:
    model = Recurrent(8, revision)
    weights = dict(model.named_parameters())
    live = [(cell, digit) for cell, given in enumerate(PUZZLE) for digit in range(9) if given in (".", str(digit + 1))]
    wrong = [(cell, digit) for cell, digit in live if cell != 2 or digit == 0]  # r1c3 is really 4
    golden = {"weights": named(weights), "wrong_guess": lesson(model, wrong)}
    if revision == 2:
        # Few candidates, as after pruning, so that guesses force moves; and no dead end in sight.
        few = [(cell, digit) for cell, digit in live if (digit + 1 - int(SOLUTION[cell])) % 9 in (0, cell % 4 * 2 + 2)]
        model.dead["bias"].data -= 9
        golden["look_ahead"] = lesson(model, few, look_ahead=True)
        model.dead["bias"].data += 9
    optimizer = Optimizer(weights, RATE)
    for _ in range(STEPS):
        golden.setdefault("lesson", lesson(model, live))
        optimizer.step()
    return golden | {"trained": named(weights)}


def learn(model, logits, puzzle=PUZZLE, solution=SOLUTION):
    """The loss, as a mean over the rounds, and its gradients. The logits are [rounds, 81, 10]."""
    model.zero_grad()
    loss = blank_loss(logits, digits(puzzle).repeat(len(logits), 1), digits(solution).repeat(len(logits), 1))
    loss.backward()
    return {"loss": loss.item(), "gradients": gradients(dict(model.named_parameters()))}


def geometric(name, **shape):
    model = Geometric(name, **shape)
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.1 if weight.dim() == 1 else 0.5)  # biases that count, and uneven attention
    save_file(model.state_dict(), FOLDER / f"geometric_{name}.safetensors")
    logits = model(digits(PUZZLE)[None], edge_index(1))
    diagonal = model(digits(DIAGONAL_PUZZLE)[None], edge_index(1, diagonal=True))
    return {
        "lesson": learn(model, logits) | {"outputs": numbers(logits)},
        "diagonal": learn(model, diagonal, DIAGONAL_PUZZLE, DIAGONAL_SOLUTION),
    }


def rrn():
    model = RRN(8)
    logits = model(digits(PUZZLE)[None], rounds=4)[:, :, 0]
    return {"weights": named(model.state_dict()), "lesson": learn(model, logits) | {"outputs": numbers(logits[-1])}}


if __name__ == "__main__":
    for name, make in {
        "recurrent1": lambda: recurrent(1),
        "recurrent2": lambda: recurrent(2),
        "gcn": lambda: geometric("gcn", hidden=16, layers=3),
        "sage": lambda: geometric("sage", hidden=8, layers=3),
        "gat": lambda: geometric("gat", hidden=16, layers=2, heads=2),
        "rrn": rrn,
    }.items():
        torch.manual_seed(1)
        (FOLDER / f"{name}.json").write_text(json.dumps(make(), separators=(",", ":")) + "\n")
