"""A `recurrent` checkpoint as a torch.nn.Module, for any board. Needs torch and safetensors.

    model = load("runs/first/best.safetensors")
    board = Board("1..4.4.......3.1", variant="diagonal")
    h = model(board, rounds=16)              # [nodes, H]; board.candidates names the rows
    print(board.prediction(model.beliefs(board, h)))
    save(model, "changed.safetensors")       # sudokugnn loads this

The rounds are those of nn/recurrent.go, without the engines' pruning, noise or guesses.
"""

import hashlib
import itertools
import json
import math
import pathlib
import re
from collections import Counter

import safetensors.torch
import torch
import torch.nn.functional as F

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
VARIABLE, LINE, OTHER = range(3)


def read_rules(size, variant):
    """Returns the houses other than rows and columns, and the cages as (sum, cells)."""

    def grouped(label):
        groups = {}
        for cell in range(size * size):
            groups.setdefault(label(*divmod(cell, size)), []).append(cell)
        return [cells for name, cells in groups.items() if name is not None]

    def cells_of(text):
        cells = [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", text)]
        if not re.fullmatch(r"(r\d+c\d+)+", text) or not all(0 <= at < size for cell in cells for at in cell):
            raise ValueError(f"{text!r} is no list of cells of a {size}x{size} board")
        return sorted(row * size + col for row, col in cells)

    terms = [term.partition("=")[::2] for term in dict.fromkeys(variant.split())]
    named = dict(terms)
    tall = max(rows for rows in range(1, math.isqrt(size) + 1) if size % rows == 0)
    tall, wide = map(int, named["boxes"].split("x")) if "boxes" in named else (tall, size // tall)
    houses, cages = [], []
    if "regions" not in named and "latin" not in named:
        if min(tall, wide) < 2:
            raise ValueError(f"a {size}x{size} board has no boxes: give latin or regions=")
        houses += grouped(lambda r, c: (r // tall, c // wide))
    for name, value in terms:
        if name == "regions" and len(value) == size * size:
            houses += grouped(lambda r, c: value[r * size + c])
        elif name == "diagonal":
            houses += [[i * size + i for i in range(size)], [i * size + size - 1 - i for i in range(size)]]
        elif name == "windoku" and size == 9:
            houses += grouped(lambda r, c: (r // 4, c // 4) if r % 4 and c % 4 else None)
        elif name == "disjoint":
            houses += grouped(lambda r, c: (r % tall, c % wide))
        elif name == "house":
            houses.append(cells_of(value))
        elif name == "cage":
            total, cells = value.split(":")
            cages.append((int(total), cells_of(cells)))
        elif name not in ("boxes", "latin"):
            raise ValueError(f"{name!r} is no term of a {size}x{size} variant")
    if any(len(set(house)) != size for house in houses):
        raise ValueError(f"every box, region and house needs {size} cells")
    return houses, sorted(cages, key=lambda cage: cage[1])


class Board:
    """A puzzle's exact cover. `candidates` has (cell, digit) or (a cage's cells, digits) for each node."""

    def __init__(self, puzzle, variant=""):
        self.size = size = math.isqrt(len(puzzle))
        if size * size != len(puzzle) or not set(puzzle) <= set(".0" + SYMBOLS[:size]):
            raise ValueError("a puzzle is a square number of symbols, as sudokugnn writes them")
        self.puzzle, digits = puzzle, range(1, size + 1)
        houses, cages = read_rules(size, variant)

        joins = {}  # each candidate's variable and units, each with its kind
        for cell, given in enumerate(puzzle):
            for digit in digits if given in ".0" else [SYMBOLS.index(given) + 1]:
                joins[cell, digit] = [(VARIABLE, cell), (LINE, "row", cell // size, digit), (LINE, "column", cell % size, digit)]
                joins[cell, digit] += [(OTHER, i, digit) for i, house in enumerate(houses) if cell in house]
        for total, cells in cages:
            cage = tuple(cells)
            sets = [s for s in itertools.combinations(digits, len(cage)) if sum(s) == total]
            used = {digit for s in sets for digit in s}
            for s in sets:
                joins[cage, s] = [(VARIABLE, cage)] + [(OTHER, cage, digit) for digit in used - set(s)]
            for candidate in joins.keys() & itertools.product(cage, used):
                joins[candidate].append((OTHER, cage, candidate[1]))

        # A candidate that is alone in its variable and all its units hears no one, and has no node.
        members = Counter(unit for units in joins.values() for unit in units)
        self.candidates = [c for c, units in joins.items() if any(members[unit] > 1 for unit in units)]
        rows = {unit: row for row, unit in enumerate(members)}
        edges = [(node, rows[unit]) for node, c in enumerate(self.candidates) for unit in joins[c]]
        self.nodes, self.units = torch.tensor(edges, dtype=torch.long).view(-1, 2).T
        self.kinds = torch.tensor([unit[0] for unit in rows])
        self.variables = torch.tensor([rows[joins[c][0]] for c in self.candidates], dtype=torch.long)
        self.alone = torch.tensor([members[joins[c][0]] == 1 for c in self.candidates], dtype=torch.long)

    def unit_sums(self, by_node):
        return by_node.new_zeros(len(self.kinds), by_node.shape[1]).index_add(0, self.units, by_node[self.nodes])

    def node_sums(self, by_join):
        return by_join.new_zeros(len(self.candidates), by_join.shape[1]).index_add(0, self.nodes, by_join)

    def by_cell(self, beliefs):
        """Lays the nodes' beliefs out as [cells, size]."""
        table = torch.tensor([[float(given == symbol) for symbol in SYMBOLS[: self.size]] for given in self.puzzle])
        places = [(cell, digit - 1) for cell, digit in self.candidates if isinstance(cell, int)]
        return table.index_put(tuple(torch.tensor(places, dtype=torch.long).view(-1, 2).T), beliefs[: len(places)])

    def prediction(self, beliefs):
        return "".join(SYMBOLS[digit] for digit in self.by_cell(beliefs).argmax(1))


class Recurrent(torch.nn.Module):
    """Its state_dict has the names and shapes of a checkpoint's tensors."""

    def __init__(self, hidden, revision=2):
        super().__init__()
        self.revision, h, k = revision, hidden, 2 * hidden
        shapes = {"self": (h, k), "update": (h, h), "belief": (h,)}
        shapes |= {1: {"cell": (h, k), "line": (h, k), "box": (h, k), "status": (2, k), "inputs": (2, k)}, 2: {"heard": (k, k), "inputs": (8, k)}}[revision]
        for name, shape in shapes.items():
            self.register_parameter(name, torch.nn.Parameter(torch.randn(shape) * h**-0.5))
        self.dead = torch.nn.ParameterDict({"weight": torch.randn(h) * 0.1, "bias": torch.tensor([-7.0])})
        if revision == 2:
            self.ahead = torch.nn.ParameterDict({"weight": torch.randn(h) * 0.05, "bias": torch.tensor([2.0])})

    def beliefs(self, board, h):
        """Each node's probability within its cell or cage."""
        logits, zeros = h @ self.belief, h.new_zeros(len(board.kinds))
        top = zeros.scatter_reduce(0, board.variables, logits.detach(), "amax", include_self=False)
        odds = (logits - top[board.variables]).exp()
        return odds / zeros.index_add(0, board.variables, odds)[board.variables]

    def dead_end(self, h):
        """The probability that a guess was wrong."""
        return torch.sigmoid((h @ self.dead["weight"]).logsumexp(0) + self.dead["bias"][0])

    def round(self, board, h, noise=None):
        p = self.beliefs(board, h)[:, None]
        y = torch.zeros_like(p) if noise is None else noise[:, None]
        z = h @ self.self + (self.hear_all if self.revision == 1 else self.hear_others)(board, h, p, y)
        left, right = z.chunk(2, 1)
        return F.rms_norm(h + (left.relu() * right) @ self.update, h.shape[1:], eps=1e-5)

    def hear_others(self, board, h, p, y):
        mass, is_set = board.unit_sums(p)[board.units], board.alone[:, None].float()  # a row for each node in each unit
        rest, said = mass - p[board.nodes], board.unit_sums(p * h)[board.units] - (p * h)[board.nodes]
        said = torch.where(torch.arange(h.shape[1]) < h.shape[1] // 2, said / (rest + 0.05), said)
        own = (board.kinds == VARIABLE)[board.units, None]
        in_units = board.node_sums(~own * torch.cat([(rest + 0.01).log() / 2, mass - 1, (mass - 1).abs()], 1))
        x = torch.cat([p, y, 1 - is_set, is_set, (p + 0.01).log() / 2, in_units], 1)
        return board.node_sums(torch.cat([own * said, ~own * said], 1)) @ self.heard + x @ self.inputs

    def hear_all(self, board, h, p, y):
        sums = board.unit_sums(p * h)
        messages = sum((board.kinds == kind)[:, None] * (sums @ u) for kind, u in enumerate((self.cell, self.line, self.box)))
        return board.node_sums(messages[board.units]) + self.status[board.alone] + torch.cat([p, y], 1) @ self.inputs

    def forward(self, board, rounds, h=None):
        """The hidden vectors after so many rounds, from h or from the start."""
        if h is None:
            h = self.belief.new_zeros(len(board.candidates), len(self.belief))
        for _ in range(rounds):
            h = self.round(board, h)
        return h


def sealed(data):
    """A file's bytes with the checksum that belongs in them."""
    start = data.index(b'"sudokugnn.checksum":"') + len('"sudokugnn.checksum":"')
    before, after = data[:start], data[start + 64 :]
    return before + hashlib.sha256(before + b"0" * 64 + after).hexdigest().encode() + after


def load(path):
    with safetensors.safe_open(path, "pt") as file:
        stated = (file.metadata() or {}).get("sudokugnn.architecture")
        tensors = {name: file.get_tensor(name) for name in file.keys() if name != "sudokugnn.resume"}
    architecture = json.loads(stated or "{}")
    if architecture.get("model", "recurrent") != "recurrent" or architecture.get("revision", 1) > 2 or "belief" not in tensors:
        raise ValueError(f"{path} holds no recurrent model of revision 1 or 2: {stated or sorted(tensors)}")
    if stated and sealed(data := pathlib.Path(path).read_bytes()) != data:
        raise ValueError(f"{path} is damaged or edited: its checksum does not match")
    model = Recurrent(len(tensors["belief"]), 2 if "heard" in tensors else 1)
    model.load_state_dict(tensors)
    return model


def save(model, path):
    architecture = {"model": "recurrent", "hidden": len(model.belief), "revision": model.revision}
    metadata = {"format_version": "2", "architecture": json.dumps(architecture), "step": "0", "training": "null", "checksum": "0" * 64}
    tensors = {name: tensor.float().contiguous().cpu() for name, tensor in model.state_dict().items()}
    data = safetensors.torch.save(tensors, {"sudokugnn." + key: value for key, value in metadata.items()})
    pathlib.Path(path).write_bytes(sealed(data))
