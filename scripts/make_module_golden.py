"""Writes the files in nn/testdata by which the tests hold sudokugnn_torch.py to the Go model."""

import json
import pathlib

import torch

from sudokugnn_torch import Board, Recurrent, load, save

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

for revision in (1, 2):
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
