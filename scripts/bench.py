"""Benchmarks the networks beside PyTorch, in one run. Usage: bench.py SUDOKUGNN_BINARY [ROW ...]

Each figure is the best of several trials, in which the sides take turns, and PyTorch gets its best batch size.
SUDOKUGNN_KERNELS=avx2 holds both sides to AVX2.
"""

import argparse
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

if os.environ.get("SUDOKUGNN_KERNELS") == "avx2":  # PyTorch's libraries read these as they load
    os.environ.update(ATEN_CPU_CAPABILITY="avx2", MKL_ENABLE_INSTRUCTIONS="AVX2", ONEDNN_MAX_CPU_ISA="AVX2")

import torch
import torch.nn.functional as F

from make_golden import PUZZLE, SOLUTION
from sudokugnn_torch import Board, Problem, Recurrent
from torch_models import RRN, DenseGCN, Geometric, Optimizer, blank_loss, digits, edge_index

ROOT = pathlib.Path(__file__).parent.parent
TURNS, TRIALS, TRIAL_SECONDS, STEP_ROUNDS = 5, 5, 0.15, 16
RRN_HIDDEN, RRN_ROUNDS = 32, 8  # the defaults in nn/models/rrn.go


def output(*command):
    result = subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def go_tests(package, folder):
    binary = pathlib.Path(folder, pathlib.Path(package).name + ".test")
    output("go", "test", "-c", "-o", binary, package)
    return binary


def go_benchmark(tests, name):
    """Returns the least microseconds, if it reports them, and the most multiply-adds a second."""
    text = output(tests, "-test.run=^$", f"-test.bench=^Benchmark{name}$", "-test.cpu=1", f"-test.count={TRIALS}", f"-test.benchtime={TRIAL_SECONDS}s")
    times, rates = ([float(value) for value in re.findall(rf"([\d.]+) {unit}", text)] for unit in ("µs/work", "GFMA/s"))
    return min(times, default=0), max(rates, default=0)


def microseconds(work):
    calls, start = 0, time.perf_counter()
    while time.perf_counter() - start < TRIAL_SECONDS:
        work()
        calls += 1
    return (time.perf_counter() - start) / calls * 1e6


def eager(function):
    return function


def compiled(function):
    torch.compiler.reset()
    return torch.compile(function, dynamic=False)


def timer(prepare, batch, wrap):
    """Returns a function that gives the least microseconds for a unit of work."""
    work, units = prepare(batch, wrap)
    work()
    return lambda: min(microseconds(work) for _ in range(TRIALS)) / units


def best_batch(prepare, batches, wrap):
    """Returns the best batch size and its timer."""
    batch = min(batches, key=lambda size: timer(prepare, size, wrap)())
    return batch, timer(prepare, batch, wrap)


def dense_round(model: Recurrent, h: torch.Tensor) -> torch.Tensor:
    """Recurrent.round on empty classic boards, in the form that PyTorch runs fastest.

    The axes of h are the board, the band, the row in it, the stack, the column in it, the digit and the channel.
    """
    p = (h @ model.belief).softmax(-1)[..., None]
    groups, ph, zeros = ((5,), (3, 4), (1, 2), (2, 4)), p * h, torch.zeros_like(p)  # a cell, a row, a column, a box
    masses = [p.sum(axes, keepdim=True) for axes in groups[1:]]
    rests, averaged = [1 - p] + [m - p for m in masses], torch.arange(h.shape[-1]) < h.shape[-1] // 2
    said = [(ph.sum(axes, keepdim=True) - ph) * torch.where(averaged, 1 / (rest + 0.05), 1) for axes, rest in zip(groups, rests)]
    x = [p, zeros, 1 - zeros, zeros, (p + 0.01).log() / 2]
    x += [sum((rest + 0.01).log() for rest in rests[1:]) / 2, sum(m - 1 for m in masses), sum((m - 1).abs() for m in masses)]
    z = torch.cat([h, said[0], said[1] + said[2] + said[3], *x], -1) @ torch.cat([model.self, model.heard, model.inputs])
    left, right = z.chunk(2, -1)
    return F.rms_norm(h + (left.relu() * right) @ model.update, h.shape[-1:], eps=1e-5)


def dense_model(batch: int) -> tuple[Recurrent, torch.Tensor]:
    """A model, and a state on which dense_round is checked against the model's own round."""
    model, h = Recurrent(32, revision=2), torch.randn(batch, 3, 3, 3, 3, 9, 32)
    torch.testing.assert_close(dense_round(model, h)[0].view(729, 32), model.round(Board("." * 81), h[0].view(729, 32)), atol=1e-3, rtol=1e-3)
    return model, h


def optimizer_of(model: Recurrent) -> Optimizer:
    return Optimizer({name: w for name, w in model.named_parameters() if "ahead" not in name}, 1e-3)


def forward_round(batch, wrap):
    (model, h), round_ = dense_model(batch), wrap(dense_round)
    return torch.inference_mode()(lambda: round_(model, h)), batch


def recurrent_step(batch, wrap):
    (model, start), truth = dense_model(batch), digits(SOLUTION).repeat(batch) - 1
    optimizer, round_ = optimizer_of(model), wrap(dense_round)

    @wrap
    def loss_of(h):
        dead = (h @ model.dead["weight"] + model.dead["bias"]).flatten(1).logsumexp(1)
        return F.cross_entropy((h @ model.belief).view(-1, 9), truth) + 0.04 * F.softplus(dead).mean()

    def step():
        h, loss = start, 0
        for _ in range(STEP_ROUNDS // 2):
            h = round_(model, round_(model, h))
            loss = loss + loss_of(h)
        loss.backward()
        optimizer.step()

    return step, batch * STEP_ROUNDS


def queens(batch: int) -> Problem:
    """So many boards of 27 queens, each with 729 options, as one problem."""
    options = [[f"r{r} {n}", f"c{c} {n}", f"a{r + c} {n}", f"b{r - c} {n}"] for n in range(batch) for r in range(27) for c in range(27)]
    items = dict.fromkeys(item for option in options for item in option)
    return Problem({"primary": [i for i in items if i[0] in "rc"], "secondary": [i for i in items if i[0] in "ab"], "options": options})


def problem_round(batch: int, wrap):
    model, graph, h = Recurrent(32), queens(batch).graph, torch.randn(729 * batch, 32)
    round_ = wrap(model.round)
    return torch.inference_mode()(lambda: round_(graph, h)), batch


def problem_step(batch: int, wrap):
    model, graph, start = Recurrent(32), queens(batch).graph, torch.randn(729 * batch, 32)
    optimizer, round_ = optimizer_of(model), wrap(model.round)
    loss_of = wrap(lambda h: -model.beliefs(graph, h)[::27].log().mean() + model.dead_end(h))

    def step():
        h, loss = start, 0
        for _ in range(STEP_ROUNDS // 2):
            h = round_(graph, round_(graph, h))
            loss = loss + loss_of(h)
        loss.backward()
        optimizer.step()

    return step, batch * STEP_ROUNDS


def adam_step(model, loss):
    optimizer = torch.optim.AdamW(model.parameters(), 1e-3, fused=True)

    def step():
        optimizer.zero_grad()
        loss().backward()
        optimizer.step()

    return step


def sparse_adjacency(batch):
    return torch.sparse_coo_tensor(edge_index(batch), torch.ones(1620 * batch)).to_sparse_csr()


def one_pass_step(make, edges=edge_index):
    def prepare(batch, _):
        model, puzzles, solutions = make(), digits(PUZZLE).repeat(batch, 1), digits(SOLUTION).repeat(batch, 1)
        inputs = (puzzles, edges(batch)) if edges else (puzzles,)
        return adam_step(model, lambda: blank_loss(model(*inputs), puzzles, solutions)), batch

    return prepare


def rrn_step(batch, wrap):
    model, puzzles = RRN(RRN_HIDDEN), digits(PUZZLE).repeat(batch, 1)
    model.round = wrap(model.round)
    truth = digits(SOLUTION).masked_fill(digits(PUZZLE) != 0, -100).repeat_interleave(batch).repeat(RRN_ROUNDS, 1)

    def loss():  # with the classes before the cells, the softmax is vectorised
        return torch.nn.functional.cross_entropy(model(puzzles, RRN_ROUNDS).flatten(1, 2).transpose(1, 2), truth)

    return adam_step(model, loss), batch * RRN_ROUNDS


# Each row has its title, our benchmark, PyTorch's work, and the batch sizes to try eager and compiled.
ROWS = {
    "round": ("`recurrent` without at-most-one units, a forward round", "Round/revision=2", forward_round, (1, 2, 4, 8, 16), (2, 8)),
    "step": ("The same, a training step, per puzzle and round", "RecurrentStep/revision=2", recurrent_step, (1, 2, 4, 8), (4, 16)),
    "round3": ("Revision 3 on 27 queens, a forward round", "Round/revision=3", problem_round, (1, 2, 4), (1, 4)),
    "step3": ("The same, a training step", "RecurrentStep/revision=3", problem_step, (1, 2, 4), (2,)),
    "gcn-dense": ("`gcn`, training, per puzzle; dense PyTorch", "GCNStep", one_pass_step(lambda: DenseGCN(128), None), (16, 32, 64, 128, 256), ()),
    "gcn": ("`gcn`, the same; PyTorch Geometric", "GCNStep", one_pass_step(lambda: Geometric("gcn", 128, 2, cached=True)), (2, 4, 8, 16, 32), ()),
    "sage": ("`sage`, the same", "SAGEStep", one_pass_step(lambda: Geometric("sage", 64, 4)), (4, 8, 16, 32, 64, 128), ()),
    "sage-sparse": ("`sage`, with a sparse matrix in place of `edge_index`", "SAGEStep", one_pass_step(lambda: Geometric("sage", 64, 4), sparse_adjacency), (8, 16, 32, 64, 128), ()),
    "gat": ("`gat`, the same", "GATStep", one_pass_step(lambda: Geometric("gat", 64, 4, heads=4)), (2, 4, 8, 16, 32, 64), ()),
    "rrn": ("`rrn`, a training step, per puzzle and round", "RRNStep", rrn_step, (4, 8, 16, 32, 64), (8, 32)),
}


def beside_pytorch(binary, names, folder):
    tier = json.loads(output(binary, "inspect", "--json"))["kernels"]
    models, kernels = go_tests("./nn", folder), go_tests("./nn/internal/kernel", folder)
    peak = max(go_benchmark(kernels, "Peak")[1] for _ in range(TURNS))  # the plain kernels have none
    print(f"Our kernels: {tier}. PyTorch {torch.__version__}: {torch.backends.cpu.get_cpu_capability()}.", end=" ")
    print(f"The core's measured peak: {peak:.1f} billion multiply-adds a second.\n" if peak else "\n")
    print("| work, one thread | ours | share of peak | PyTorch, eager (batch) | compiled (batch) | speed-up over the faster |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name in names:
        title, benchmark, prepare, *sizes = ROWS[name]
        batches, timers = zip(*[best_batch(prepare, choice, wrap) for choice, wrap in zip(sizes, (eager, compiled)) if choice])
        # On a shared host, turns give each side the same chance of a quiet moment.
        turns = [(go_benchmark(models, benchmark), *(time_it() for time_it in timers)) for _ in range(TURNS)]
        (mine, rate), *theirs = map(min, zip(*turns))
        cells = [f"{best:.0f} µs ({batch})" for best, batch in zip(theirs, batches)] + [""]
        share = f"{rate / peak:.0%}" if peak else ""
        print(f"| {title} | {mine:.0f} µs | {share} | {cells[0]} | {cells[1]} | {min(theirs) / mine:.2f}x |", flush=True)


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
        one, two = map(min, zip(*[(seconds(1), seconds(2)) for _ in range(3)]))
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
    known = [*ROWS, "threads", "memory"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("rows", nargs="*", default=known, help=f"any of {', '.join(known)} (default: all)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in known]:
        parser.error(f"no row is named {unknown[0]}: there are {', '.join(known)}")
    binary, names = arguments.binary, arguments.rows
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        if networks := [name for name in names if name in ROWS]:
            beside_pytorch(binary, networks, folder)
        if "threads" in names or "memory" in names:
            data = pathlib.Path(folder, "puzzles.csv")
            output(binary, "generate", "--count", 10000, "--seed", 1, "--out", data)
            if "threads" in names:
                scaling(binary, data)
            if "memory" in names:
                peak_memory(binary, data, pathlib.Path(folder))


if __name__ == "__main__":
    main()
