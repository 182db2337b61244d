"""Trains a small recurrent model in PyTorch Geometric, and compares it with the embedded one.

    go install ./cmd/sudokugnn && pip install './scripts[torch]'
    python examples/pyg/main.py

It sees only candidates and units, so other puzzles need no change but to generate's arguments.
"""

import pathlib
import tempfile

import torch
from torch import nn
from torch_geometric.data import HeteroData
from torch_geometric.loader import DataLoader
from torch_geometric.utils import scatter, softmax

import sudokugnn
import sudokugnn_pyg

HIDDEN, BATCH, STEPS, TRAIN_ROUNDS, TEST_ROUNDS = 16, 8, 400, 8, 64
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Model(nn.Module):
    """In each round, a candidate hears what the others in its units believe, and updates its vector."""

    def __init__(self) -> None:
        super().__init__()
        self.start = nn.Linear(2, HIDDEN)
        self.hear = nn.Sequential(nn.Linear(4, HIDDEN), nn.ReLU())
        self.update = nn.GRUCell(HIDDEN, HIDDEN)
        self.readout = nn.Linear(HIDDEN, 1)

    def forward(self, batch: HeteroData, rounds: int) -> list[torch.Tensor]:
        """Returns the beliefs after each round: [candidates], which add up to 1 in each variable."""
        x, variable = batch["candidate"].x, batch["of"].edge_index[1]
        candidate, unit = batch["in"].edge_index
        h = self.start(x)
        beliefs = [softmax(-100 * x[:, 1], variable)]
        for _ in range(rounds):
            own = beliefs[-1]
            others = (scatter(own[candidate], unit)[unit] - own[candidate]).clamp(min=0)  # [joins]
            pressure = torch.stack([others, (others + 0.01).log(), (others - 1).abs()], 1)
            heard = torch.cat([own[:, None], scatter(pressure, candidate)], 1)
            h = self.update(self.hear(heard), h)
            beliefs.append(softmax(10 * self.readout(h)[:, 0] - 100 * x[:, 1], variable))
        return beliefs[1:]


def train(model: Model, puzzles: list[sudokugnn.Record]) -> None:
    optimizer = torch.optim.Adam(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=STEPS)
    for step, batch in enumerate(DataLoader(sudokugnn_pyg.dataset(puzzles), BATCH, shuffle=True), 1):
        batch = batch.to(DEVICE)
        chosen = batch["candidate"].mask & (batch["candidate"].y == 1)
        loss = -(torch.stack(model(batch, TRAIN_ROUNDS))[:, chosen] + 1e-6).log().mean()
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        if step % 50 == 0:
            print(f"step {step} of {STEPS}: loss {loss.item():.3f}", flush=True)


def predict(model: Model, puzzles: list[sudokugnn.Record]) -> list[sudokugnn.Record]:
    answers = []
    with torch.no_grad():
        for batch in DataLoader(sudokugnn_pyg.dataset(puzzles), 50):
            answers += sudokugnn_pyg.predictions(batch, model(batch.to(DEVICE), TEST_ROUNDS)[-1])
    return answers


def main() -> None:
    torch.manual_seed(1)
    model = Model().to(DEVICE)
    train(model, sudokugnn.generate(STEPS * BATCH, seed=1))
    test = sudokugnn.generate(300, seed=2)
    with tempfile.TemporaryDirectory() as folder:
        mine, embedded = pathlib.Path(folder, "mine.jsonl"), pathlib.Path(folder, "embedded.jsonl")
        for name, report in [
            ("mine", sudokugnn.evaluate(test, predict(model, test), details=mine)),
            ("embedded", sudokugnn.evaluate(test, engine="rollout", rounds=TEST_ROUNDS, blind=True, details=embedded)),
        ]:
            print(f"{name}: {report['solved']} of {report['puzzles']} solved, {report['cell_accuracy']:.1%} of the blanks right")
        c = sudokugnn.compare(mine, embedded)
    print(f"only mine solved {c['only_first']}, and only the embedded model {c['only_second']}: p = {c['p_value']:.2g} by McNemar's test")


if __name__ == "__main__":
    main()
