"""Benchmarks the networks beside PyTorch, in one run. Usage: bench.py SUDOKUGNN_BINARY

Each figure is the best of several trials, and PyTorch gets its best batch size.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

import torch

from make_golden import PUZZLE, SOLUTION
from torch_models import DenseGCN, GeometricGCN, Optimizer, Recurrent, blank_loss, digits

ROOT = pathlib.Path(__file__).parent.parent
TRIALS, STEP_ROUNDS = 5, 16


def output(*command):
    return subprocess.run([str(word) for word in command], cwd=ROOT, check=True, capture_output=True, text=True).stdout


def ours(benchmark):
    """Microseconds for a unit of work, from a Go benchmark of package nn."""
    text = output("go", "test", "./nn", "-run", "^$", "-bench", f"^Benchmark{benchmark}$", "-cpu", 1, "-count", TRIALS)
    return min(float(value) for value in re.findall(r"([\d.]+) µs/work", text))


def microseconds(work):
    work()
    calls, start = 0, time.perf_counter()
    while time.perf_counter() - start < 0.3:
        work()
        calls += 1
    return (time.perf_counter() - start) / calls * 1e6


def best_batch(prepare, batches):
    """The least microseconds for a unit of work, and the batch size that gives it."""
    results = []
    for batch in batches:
        work, units = prepare(batch)
        results.append((min(microseconds(work) for _ in range(TRIALS)) / units, batch))
    return min(results)


def forward_round(batch):
    model = Recurrent(32)
    h = torch.randn_like(model.start(batch))
    return torch.inference_mode()(lambda: model.round(h)), batch


def recurrent_step(batch):
    model, solutions = Recurrent(32), digits(SOLUTION).repeat(batch)
    optimizer, start = Optimizer(model.w, 1e-3), torch.randn_like(model.start(batch))

    def step():
        h, loss = start, 0
        for _ in range(STEP_ROUNDS // 2):
            h = model.round(model.round(h))
            loss = loss + model.loss(h, solutions)
        loss.backward()
        optimizer.step()

    return step, batch * STEP_ROUNDS


def gcn_step(kind):
    def prepare(batch):
        model, puzzles, solutions = kind(128), digits(PUZZLE).repeat(batch, 1), digits(SOLUTION).repeat(batch, 1)
        optimizer = torch.optim.AdamW(model.parameters(), 1e-3)

        def step():
            optimizer.zero_grad()
            blank_loss(model(puzzles), puzzles, solutions).backward()
            optimizer.step()

        return step, batch

    return prepare


def beside_pytorch():
    print(f"| work, one thread | ours | PyTorch {torch.__version__} (batch) | speed-up |\n| --- | --- | --- | --- |")
    for name, benchmark, prepare, batches in [
        ("`recurrent`, a forward round", "Round", forward_round, (1, 2, 4, 8, 16, 32, 64)),
        ("`recurrent`, a training step, per puzzle and round", "RecurrentStep", recurrent_step, (1, 2, 4, 8, 16)),
        ("`gcn`, training, per puzzle; dense PyTorch", "GCNStep", gcn_step(DenseGCN), (8, 16, 32, 64, 128, 256)),
        ("`gcn`, the same; PyTorch Geometric", "GCNStep", gcn_step(GeometricGCN), (1, 4, 16, 64)),
    ]:
        mine, (theirs, batch) = ours(benchmark), best_batch(prepare, batches)
        print(f"| {name} | {mine:.0f} µs | {theirs:.0f} µs ({batch}) | {theirs / mine:.2f}x |", flush=True)


def training_seconds(launcher, data, *flags):
    with tempfile.TemporaryDirectory() as run:
        output(*launcher, "train", "--data", data, "--out", run, *flags)
        return json.loads(pathlib.Path(run, "metrics.jsonl").read_text().splitlines()[-1])["seconds"]


def scaling(binary, data):
    pretrained = ROOT / "checkpoints" / "pretrained.safetensors"
    print("\n| work | 1 thread | 2 threads | speed-up |\n| --- | --- | --- | --- |")
    for name, seconds in [
        ("training `recurrent`", lambda n: training_seconds([binary], data, "--init", pretrained, "--steps", 200, "--threads", n)),
        ("training `gcn`", lambda n: training_seconds([binary], data, "--model", "gcn", "--steps", 300, "--threads", n)),
        ("evaluating", lambda n: json.loads(output(binary, "eval", data, "--limit", 3000, "--json", "--threads", n))["seconds"]),
    ]:
        one, two = map(min, zip(*[(seconds(1), seconds(2)) for _ in range(TRIALS)]))
        print(f"| {name} | {one:.2f} s | {two:.2f} s | {one / two:.2f}x |", flush=True)


def peak_memory(binary, data, folder):
    """Training keeps every row, equal or not, so a hundred copies of 10,000 stand for a million."""
    header, rows = data.read_text().split("\n", 1)
    with open(folder / "million.csv", "w") as million:
        million.writelines([header + "\n"] + [rows] * 100)
    command = [binary, "train", "--data", folder / "million.csv", "--time", "10s", "--out", folder / "run"]
    # A child's peak starts at its parent's size, so a small Python measures it.
    measure = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    peak = int(output(sys.executable, "-c", measure, *command).split()[-1]) * (1 if sys.platform == "darwin" else 1024)
    print(f"\nPeak memory, training on a file of a million puzzles: {peak / 1e6:.0f} MB")


def main():
    binary = os.path.abspath(sys.argv[1])
    torch.set_num_threads(1)
    beside_pytorch()
    with tempfile.TemporaryDirectory() as folder:
        data = pathlib.Path(folder, "puzzles.csv")
        output(binary, "generate", "--count", 10000, "--seed", 1, "--out", data)
        scaling(binary, data)
        peak_memory(binary, data, pathlib.Path(folder))


if __name__ == "__main__":
    main()
