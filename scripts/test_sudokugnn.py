"""Tests the module sudokugnn against the program that $SUDOKUGNN names. Needs NumPy."""

import json
import os
import pathlib
import tempfile
import unittest
from unittest import mock

import numpy

import sudokugnn

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
GRID = numpy.array([int(symbol) for symbol in PUZZLE.replace(".", "0")]).reshape(9, 9)


class SolveTest(unittest.TestCase):
    def test_every_form_of_one_board(self) -> None:
        for puzzle in (PUZZLE, GRID, GRID.ravel(), GRID.tolist(), GRID.astype(float), list(GRID), {"puzzle": GRID}):
            answer = sudokugnn.solve(puzzle, engine="search")
            self.assertEqual(answer["solution"], SOLUTION)
            self.assertEqual(answer["grid"][8], [3, 4, 5, 2, 8, 6, 1, 7, 9])

    def test_batches(self) -> None:
        for puzzles in ([PUZZLE] * 9, numpy.stack([GRID] * 9), numpy.stack([GRID.ravel()] * 81), []):
            self.assertEqual([a["solution"] for a in sudokugnn.solve(puzzles, engine="search")], [SOLUTION] * len(puzzles))

    def test_a_problem(self) -> None:
        problem = {"primary": numpy.arange(3), "options": [[0, 1], [1, 2], [2]]}
        self.assertEqual(sudokugnn.solve(problem)["chosen"], [0, 2])
        self.assertEqual(sudokugnn.solve({"primary": [0, 1], "options": [[0]]})["status"], "unsolvable")

    def test_errors_are_exceptions(self) -> None:
        with self.assertRaisesRegex(sudokugnn.Error, "clash"):
            sudokugnn.solve("55" + PUZZLE[2:])
        with self.assertRaisesRegex(sudokugnn.Error, "no setting"):
            sudokugnn.solve(PUZZLE, set={"nois": 1})
        with self.assertRaisesRegex(sudokugnn.Error, "sixteen"):
            sudokugnn.solve(numpy.eye(16, dtype=int))
        with mock.patch.dict(os.environ, SUDOKUGNN="no-such-program"), self.assertRaisesRegex(sudokugnn.Error, "install"):
            sudokugnn.solve(PUZZLE)


class ExperimentTest(unittest.TestCase):
    def test_generate_and_evaluate(self) -> None:
        puzzles = sudokugnn.generate(5, variant="thermo", size=6, seed=1)
        self.assertEqual([a["solution"] for a in sudokugnn.solve(puzzles)], [p["solution"] for p in puzzles])
        report = sudokugnn.evaluate(puzzles, baseline="singles", set={"pick_jitter": 0}, skip_invalid=True)
        self.assertEqual((report["puzzles"], report["solved"], report["settings"]["pick_jitter"]), (5, 5, 0))

    def test_a_file_of_problems(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "graphs.jsonl")
            path.write_text("\n".join(map(json.dumps, sudokugnn.generate(3, problem="colouring", seed=1))))
            self.assertEqual(sudokugnn.evaluate(path, engine="search")["solved"], 3)


if __name__ == "__main__":
    unittest.main()
