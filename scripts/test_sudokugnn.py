"""Tests the module sudokugnn against the program that $SUDOKUGNN names. Needs NumPy and pandas."""

import contextlib
import io
import json
import os
import pathlib
import tempfile
import unittest
import warnings
from unittest import mock

import numpy
import pandas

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

    def test_any_collection(self) -> None:
        for puzzles in ({PUZZLE}, (p for p in [GRID]), {"a": PUZZLE}.values(), (GRID,)):
            self.assertEqual([a["solution"] for a in sudokugnn.solve(puzzles, engine="search")], [SOLUTION])
        self.assertEqual(sudokugnn.solve({"primary": {"b", "a"}, "options": ({"a"}, iter("b"))})["chosen"], [0, 1])
        with self.assertRaisesRegex(sudokugnn.Error, "cannot hold a bytes"):
            sudokugnn.solve(PUZZLE.encode())

    def test_data_frames(self) -> None:
        frame = pandas.DataFrame({"puzzle": [PUZZLE, "." * 16], "variant": [None, "diagonal"], "rating": [1.5, numpy.nan]})
        self.assertEqual([a.get("variant") for a in sudokugnn.solve(frame)], [None, "diagonal"])
        self.assertEqual(sudokugnn.solve(frame.iloc[1])["variant"], "diagonal")
        self.assertEqual(len(sudokugnn.solve(frame["puzzle"])), 2)
        self.assertEqual(sudokugnn.solve(pandas.DataFrame(GRID))["solution"], SOLUTION)

    def test_a_large_board(self) -> None:
        full = (numpy.arange(36)[:, None] + numpy.arange(36)) % 36 + 1
        board = full * (1 - numpy.eye(36, dtype=int))
        for puzzle in (board, board.ravel()):
            self.assertEqual(sudokugnn.solve(puzzle, variant="latin")["grid"], full.tolist())

    def test_lists_in_flags(self) -> None:
        answer = sudokugnn.solve("." * 16, variant=["diagonal", "thermo=r1c1r1c2"])
        self.assertEqual(answer["variant"].split(), ["diagonal", "thermo=r1c1r1c2"])
        for clues in ([30, 32], range(30, 33)):
            self.assertEqual({81 - p["puzzle"].count(".") for p in sudokugnn.generate(30, clues=clues, seed=1)}, {30, 31, 32})
        with self.assertRaisesRegex(sudokugnn.Error, "one value"):
            sudokugnn.solve(PUZZLE, rounds=[1, 2])

    def test_warnings_are_passed_on(self) -> None:
        with self.assertWarnsRegex(UserWarning, "--rounds"):
            sudokugnn.solve(PUZZLE, engine="search", rounds=3)
        with self.assertWarnsRegex(UserWarning, "skipped 1"):
            sudokugnn.evaluate([PUZZLE, PUZZLE[1:]], skip_invalid=True)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            sudokugnn.solve(sudokugnn.generate(2))  # both say something on standard error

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

    def test_train_and_compare_with_predictions(self) -> None:
        puzzles = sudokugnn.generate(6, size=4, seed=1)
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
            ours, theirs = pathlib.Path(folder, "ours.jsonl"), pathlib.Path(folder, "theirs.jsonl")
            checkpoint = sudokugnn.train(puzzles[:2], out=pathlib.Path(folder, "run"), steps=1, hidden=8, validation="none")
            with self.assertWarnsRegex(UserWarning, "trained on 2"):
                sudokugnn.evaluate(puzzles, checkpoint=checkpoint, rounds=1, details=ours)
            with self.assertWarnsRegex(UserWarning, "missing for 1"):
                sudokugnn.evaluate(puzzles, ({**p, "prediction": p["solution"]} for p in puzzles[:5]), details=theirs)
            comparison = sudokugnn.compare(ours, theirs)
            self.assertEqual((comparison["puzzles"], comparison["second"]["files"][0]["solved"]), (4, 3))
            with self.assertRaisesRegex(sudokugnn.Error, "no setting"):
                sudokugnn.train(out=folder, set={"nois": 1})

    def test_a_file_of_problems(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "graphs.jsonl")
            path.write_text("\n".join(map(json.dumps, sudokugnn.generate(3, problem="colouring", seed=1))))
            self.assertEqual(sudokugnn.evaluate(path, engine="search")["solved"], 3)


if __name__ == "__main__":
    unittest.main()
