"""Tests the module sudokugnn_pyg against the program that $SUDOKUGNN names. Needs PyTorch Geometric."""

import unittest

import torch
import torch.nn.functional as F
from torch_geometric.loader import DataLoader

import sudokugnn
import sudokugnn_pyg


class RoundTripTest(unittest.TestCase):
    def test_targets_over_candidates_solve_every_kind(self) -> None:
        puzzles = [
            *sudokugnn.generate(2, size=4, seed=1),
            *sudokugnn.generate(2, size=6, variant="killer", seed=1),
            *sudokugnn.generate(2, problem="queens", size=8, seed=1),
            {"primary": ["a", "b"], "secondary": ["c"], "options": [["b", "c"], ["a", "b"], ["a", "c"]]},
        ]
        data = sudokugnn_pyg.dataset(puzzles)
        answers = [a for batch in DataLoader(data, 3, shuffle=True) for a in sudokugnn_pyg.predictions(batch, batch["candidate"].y)]
        self.assertEqual(sudokugnn.evaluate(puzzles, answers)["solved"], 7)

    def test_targets_over_cells_solve_boards_of_two_sizes(self) -> None:
        puzzles = sudokugnn.generate(2, size=4, seed=1) + sudokugnn.generate(2, variant="diagonal", seed=1)
        batch = next(iter(DataLoader(sudokugnn_pyg.dataset(puzzles, "cells"), 4)))
        for logits in (F.one_hot(batch.y), F.one_hot(batch.y - 1)):
            self.assertEqual(sudokugnn.evaluate(puzzles, sudokugnn_pyg.predictions(batch, logits))["solved"], 4)

    def test_any_logits_give_a_full_board_with_its_givens(self) -> None:
        for nodes, shape in [("cells", (16, 5)), ("candidates", (64,))]:
            item = sudokugnn_pyg.dataset(["...4" + "." * 12], nodes)[0]
            for value in (0, torch.nan, -torch.inf):
                self.assertEqual(sudokugnn_pyg.predictions(item, torch.full(shape, value))[0]["prediction"], [1, 1, 1, 4] + [1] * 12)


if __name__ == "__main__":
    unittest.main()
