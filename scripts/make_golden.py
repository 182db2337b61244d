"""Writes the golden files in nn/testdata. Needs torch, torch_geometric and safetensors."""

import json
import pathlib

import torch
from safetensors.torch import save_file

from torch_models import RRN, Geometric, Optimizer, Recurrent, blank_loss, digits, edge_index

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
# With diagonals, cells have unequal numbers of peers.
DIAGONAL_PUZZLE = "32.14.7...7......486.....5.9..87...2.824......4153.97.5973......3.6.549..1...78.5"
DIAGONAL_SOLUTION = "325148769179256384864793251953871642782469513641532978597384126238615497416927835"
FOLDER = pathlib.Path(__file__).parent.parent / "nn" / "testdata"
ROUNDS, STEPS, RATE = 6, 3, 0.01


def numbers(tensor):
    return [float(f"{value:.8g}") for value in tensor.flatten().tolist()]


def named(tensors):
    return {name: numbers(tensor) for name, tensor in tensors.items()}


def gradients(weights):
    return named({name: torch.zeros_like(w) if w.grad is None else w.grad for name, w in weights.items()})


def forget(model):
    for w in model.w.values():
        w.grad = None


def lesson(model, live, dead, look_ahead=False):
    """Runs ROUNDS rounds under the noise that golden_test.go also makes."""
    live, h, loss = live.view(1, 3, 3, 3, 3, 9), model.start(1), 0
    for i in range(ROUNDS):
        y = torch.sin(torch.arange(729.0, dtype=torch.float64) + i // 2).float().view_as(live)
        h = model.round(h, live, y)
        if i % 2 == 1:
            loss = loss + model.loss(h, digits(SOLUTION), live, dead)
    if look_ahead:
        loss = loss + model.look_ahead_loss(h, live)
    loss.backward()
    return {"loss": loss.item(), "outputs": numbers(model.logits(h, live).softmax(-1)), "gradients": gradients(model.w)}


def recurrent(revision):
    model, puzzle = Recurrent(8, revision), digits(PUZZLE)[:, None]
    live = (puzzle == 0) | (puzzle == torch.arange(1, 10))
    wrong = live.clone()
    wrong[2] = torch.arange(1, 10) == 1  # r1c3 is really 4
    golden = {"weights": named(model.w), "wrong_guess": lesson(model, wrong, True)}
    forget(model)
    if revision == 2:
        # Few candidates, as after pruning, so that guesses force moves; and no dead end in sight.
        few = live & ((digits(SOLUTION)[:, None] + torch.arange(81)[:, None] % 4 * 2 + 1) % 9 == torch.arange(9))
        with torch.no_grad():
            model.w["dead.bias"] -= 9
        golden["look_ahead"] = lesson(model, few | (digits(SOLUTION)[:, None] == torch.arange(1, 10)), False, look_ahead=True)
        with torch.no_grad():
            model.w["dead.bias"] += 9
        forget(model)
    optimizer = Optimizer(model.w, RATE)
    for _ in range(STEPS):
        golden.setdefault("lesson", lesson(model, live, False))
        optimizer.step()
    return golden | {"trained": named(model.w)}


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
