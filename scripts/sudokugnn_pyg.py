"""Puzzles as data for PyTorch Geometric, and a model's logits as predictions.

    test = sudokugnn_pyg.dataset("test.csv", nodes="candidates")
    answers = [answer for batch in DataLoader(test, batch_size=64)
               for answer in sudokugnn_pyg.predictions(batch, model(batch))]
    report = sudokugnn.evaluate(pathlib.Path("test.csv"), answers)

The graphs come from the command `sudokugnn graphs`, so this module knows no rule of any puzzle.
"""

from __future__ import annotations

import pathlib
from typing import Any

import torch
import torch.nn.functional as F
from torch_geometric.data import Data, Dataset, HeteroData
from torch_geometric.utils import scatter

import sudokugnn

__all__ = ["NO_TARGET", "dataset", "predictions"]

NO_TARGET = -100
"""The y of a puzzle without a known solution. cross_entropy ignores it."""


def dataset(puzzles: Any, nodes: str = "candidates", **flags: Any) -> Dataset:
    """Returns the graphs of a file, or of puzzles as sudokugnn.solve takes them. The flags are those of `sudokugnn graphs`.

    With nodes="cells", an item is a Data for a board of N digits, in which the blank is class 0:

        x           [cells, N + 1]  the givens, one-hot; N is the largest of the set
        edge_index  [2, edges]      from each cell to its peers
        y           [cells]         the solution's digit
        mask        [cells]         true for the blanks

    With nodes="candidates", it is a HeteroData. The first units are the variables.

        ["candidate"].x     [candidates, 2]  1 where it is given; 1 where its variable is given another value
        ["candidate"].y     [candidates]     1 where the solution chooses it, and otherwise 0
        ["candidate"].mask  [candidates]     true where its variable is not given
        ["unit"].x          [units, 3]       one-hot: a variable, an exact unit, or an at-most-one unit
        ["candidate", "in", "unit"]          an edge to each of its units; ["unit", "has", "candidate"] is the reverse
        ["candidate", "of", "unit"]          only the edge to its variable, in the order of the candidates
    """
    source = pathlib.Path(puzzles) if isinstance(puzzles, str) else puzzles
    lines = sudokugnn.graphs(source, nodes=nodes, **flags)
    return _Cells(lines) if nodes == "cells" else _Candidates(lines)


def predictions(batch: Data | HeteroData, logits: torch.Tensor) -> list[sudokugnn.Record]:
    """Returns the answers to a batch, or to one item, for sudokugnn.evaluate. Givens stay as they are.

    Over cells, the logits have the columns of x, or those without the blank. Over candidates, there is one for each.
    """
    logits = logits.detach().float().nan_to_num(-torch.inf).clamp(min=torch.finfo(torch.float32).min)
    nodes = batch["candidate"] if isinstance(batch, HeteroData) else batch
    numbers = (_chosen_candidates if isinstance(batch, HeteroData) else _chosen_digits)(batch, logits.to(nodes.x.device))
    if isinstance(batch.puzzle, str):
        puzzles, variants, parts = [batch.puzzle], [batch.variant], [numbers]
    else:
        puzzles, variants, parts = batch.puzzle, batch.variant, numbers.cpu().split(nodes.ptr.diff().tolist())
    return [{"puzzle": puzzle, "variant": variant, "prediction": part[part >= 0].tolist()}
            for puzzle, variant, part in zip(puzzles, variants, parts)]


def _chosen_digits(batch: Data, logits: torch.Tensor) -> torch.Tensor:
    cells, classes = batch.x.shape
    if logits.shape not in [(cells, classes), (cells, classes - 1)]:
        raise ValueError(f"want logits of shape {(cells, classes)} or {(cells, classes - 1)}, not {tuple(logits.shape)}")
    digits = torch.arange(1, classes, device=logits.device)
    best = logits[:, 1 - classes:].masked_fill(digits > batch.digits[:, None], -torch.inf).argmax(1) + 1
    return torch.where(batch.mask, best, batch.x.argmax(1))


def _chosen_candidates(batch: HeteroData, logits: torch.Tensor) -> torch.Tensor:
    """Returns what the best candidate of each variable says, and -1 for the other candidates."""
    nodes, variable = batch["candidate"], batch["of"].edge_index[1]
    if logits.shape not in [variable.shape, (len(variable), 1)]:
        raise ValueError(f"want a logit for each of {len(variable)} candidates, not the shape {tuple(logits.shape)}")
    logits = logits.flatten().masked_fill(nodes.x[:, 1] > 0, -torch.inf)
    index = torch.arange(len(variable), device=logits.device)
    is_best = logits == scatter(logits, variable, reduce="max")[variable]
    first_best = scatter(torch.where(is_best, index, len(index)), variable, reduce="min")[variable]
    return torch.where(index == first_best, nodes.says, -1)


def _pairs(lists: list[list[int]]) -> torch.Tensor:
    """Returns [2, entries]: each entry of the lists, over the number of its list."""
    owners = torch.repeat_interleave(torch.tensor([len(entries) for entries in lists], dtype=torch.long))
    return torch.stack([torch.tensor([entry for entries in lists for entry in entries], dtype=torch.long), owners])


class _Puzzles(Dataset):
    """Builds an item when it is asked for, so that boards with the same rules share one graph in memory."""

    def __init__(self, lines: list[sudokugnn.Record]) -> None:
        super().__init__()
        self.names = [{"puzzle": line["puzzle"], "variant": line["variant"]} for line in lines]
        self.values = [torch.tensor([line["givens"], line["target"]], dtype=torch.int32) for line in lines]
        distinct = {id(line["graph"]): line["graph"] for line in lines}
        tensors = {key: self.tensors(graph) for key, graph in distinct.items()}
        self.graphs = [tensors[id(line["graph"])] for line in lines]

    def tensors(self, graph: sudokugnn.Record) -> tuple[torch.Tensor, ...]:
        raise NotImplementedError

    def len(self) -> int:
        return len(self.names)


class _Cells(_Puzzles):
    def __init__(self, lines: list[sudokugnn.Record]) -> None:
        super().__init__(lines)
        self.classes = 1 + max(line["graph"]["size"] for line in lines)

    def tensors(self, graph: sudokugnn.Record) -> tuple[torch.Tensor, ...]:
        return _pairs(graph["peers"]), torch.full([len(graph["peers"])], graph["size"])

    def get(self, idx: int) -> Data:
        edges, digits = self.graphs[idx]
        givens, target = self.values[idx].long() + 1
        return Data(x=F.one_hot(givens, self.classes).float(), edge_index=edges, y=target.masked_fill(target == 0, NO_TARGET),
                    mask=givens == 0, digits=digits, **self.names[idx])


class _Candidates(_Puzzles):
    def tensors(self, graph: sudokugnn.Record) -> tuple[torch.Tensor, ...]:
        variable = torch.tensor(graph["variable"], dtype=torch.long)
        index, variables = torch.arange(len(variable)), len(variable.unique())
        value = index - torch.searchsorted(variable, variable)
        own = torch.stack([index, variable])
        joins = torch.cat([own, _pairs([[]] * variables + graph["units"])], 1)
        kind = torch.repeat_interleave(torch.tensor([variables, graph["exact"], len(graph["units"]) - graph["exact"]]))
        return own, joins, joins.flip(0), value, F.one_hot(kind, 3).float(), torch.tensor(graph["says"], dtype=torch.long)

    def get(self, idx: int) -> HeteroData:
        own, joins, reverse, value, kinds, says = self.graphs[idx]
        given, target = self.values[idx][:, own[1]]
        x = torch.stack([given == value, (given >= 0) & (given != value)], 1).float()
        y = (target == value).long().masked_fill(target < 0, NO_TARGET)
        return HeteroData({
            "candidate": {"x": x, "y": y, "mask": given < 0, "says": says},
            "unit": {"x": kinds},
            ("candidate", "in", "unit"): {"edge_index": joins},
            ("unit", "has", "candidate"): {"edge_index": reverse},
            ("candidate", "of", "unit"): {"edge_index": own},
        }, **self.names[idx])
