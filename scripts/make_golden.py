"""Writes the golden files in nn/testdata. Needs torch, torch_geometric and safetensors."""

import json
import pathlib

import torch
from safetensors.torch import save_file

from torch_models import GeometricGCN, Optimizer, Recurrent, blank_loss, digits

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
FOLDER = pathlib.Path(__file__).parent.parent / "nn" / "testdata"
ROUNDS, STEPS, RATE = 6, 3, 0.01


def numbers(tensor):
    return [float(f"{value:.8g}") for value in tensor.flatten().tolist()]


def named(tensors):
    return {name: numbers(tensor) for name, tensor in tensors.items()}


def gradients(weights):
    return named({name: torch.zeros_like(w) if w.grad is None else w.grad for name, w in weights.items()})


def lesson(model, live, dead):
    """Runs ROUNDS rounds under the noise that golden_test.go also makes."""
    live, h, loss = live.view(1, 3, 3, 3, 3, 9), model.start(1), 0
    for i in range(ROUNDS):
        y = torch.sin(torch.arange(729.0, dtype=torch.float64) + i // 2).float().view_as(live)
        h = model.round(h, live, y)
        if i % 2 == 1:
            loss = loss + model.loss(h, digits(SOLUTION), live, dead)
    loss.backward()
    return {"loss": loss.item(), "outputs": numbers(model.logits(h, live).softmax(-1)), "gradients": gradients(model.w)}


def recurrent():
    model, puzzle = Recurrent(8), digits(PUZZLE)[:, None]
    live = (puzzle == 0) | (puzzle == torch.arange(1, 10))
    wrong = live.clone()
    wrong[2] = torch.arange(1, 10) == 1  # r1c3 is really 4
    golden = {"weights": named(model.w), "wrong_guess": lesson(model, wrong, True)}
    for w in model.w.values():
        w.grad = None
    optimizer = Optimizer(model.w, RATE)
    for _ in range(STEPS):
        golden.setdefault("lesson", lesson(model, live, False))
        optimizer.step()
    return golden | {"trained": named(model.w)}


def gcn():
    model, puzzles = GeometricGCN(16), digits(PUZZLE)[None]
    for conv in (model.conv1, model.conv2):
        torch.nn.init.normal_(conv.bias, std=0.1)
    save_file(model.state_dict(), FOLDER / "geometric_gcn.safetensors")
    logits = model(puzzles)
    loss = blank_loss(logits, puzzles, digits(SOLUTION)[None])
    loss.backward()
    return {"lesson": {"loss": loss.item(), "outputs": numbers(logits), "gradients": gradients(dict(model.named_parameters()))}}


if __name__ == "__main__":
    torch.manual_seed(1)
    for make in (recurrent, gcn):
        (FOLDER / f"{make.__name__}.json").write_text(json.dumps(make(), separators=(",", ":")) + "\n")
