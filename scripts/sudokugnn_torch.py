"""A `recurrent` checkpoint as a torch.nn.Module, for any board or problem. Needs torch and safetensors.

    model = load("runs/first/best.safetensors")
    board = Board("1..4.4.......3.1", variant="diagonal")
    h = model(board, rounds=16)              # [nodes, H]; board.candidates names the rows
    print(board.prediction(model.beliefs(board, h)))
    save(model, "changed.safetensors")       # sudokugnn loads this

    problem = Problem(json.loads(line))      # a line of `sudokugnn convert`, for any other rule or puzzle
    print(problem.chosen(model.beliefs(problem, model(problem, rounds=16))))
    program = export(model, rounds=16)       # program.module()(*board.graph) gives beliefs, for any board

The rounds are those of nn/recurrent.go, without the engines' pruning, noise or guesses.
"""

from __future__ import annotations

import hashlib
import itertools
import json
import math
import pathlib
import re
from collections import Counter
from typing import Any, NamedTuple

import safetensors.torch
import torch
import torch.nn.functional as F

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
VARIABLE, LINE, OTHER, AT_MOST_ONE = range(4)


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


class Graph(NamedTuple):
    """An exact cover as tensors. Variables count among the units."""

    nodes: torch.Tensor  # of each join
    units: torch.Tensor  # of each join
    kinds: torch.Tensor  # of each unit
    variables: torch.Tensor  # of each node
    alone: torch.Tensor  # whether each node is its variable's only one

    def unit_sums(self, by_node):
        return by_node.new_zeros(self.kinds.shape[0], by_node.shape[1]).index_add(0, self.units, by_node[self.nodes])

    def node_sums(self, by_join):
        return by_join.new_zeros(self.variables.shape[0], by_join.shape[1]).index_add(0, self.nodes, by_join)


class Cover:
    """What a board and a problem share: `candidates` names the nodes, and `graph` joins them."""

    def __init__(self, joins: dict[Any, list[tuple[Any, ...]]]) -> None:
        # A candidate that is alone in its variable and all its units hears no one, and has no node.
        members = Counter(unit for units in joins.values() for unit in units)
        self.candidates = [c for c, units in joins.items() if any(members[unit] > 1 for unit in units)]
        rows = {unit: row for row, unit in enumerate(members)}
        edges = [(node, rows[unit]) for node, c in enumerate(self.candidates) for unit in joins[c]]
        self.nodes, self.units = (ends.contiguous() for ends in torch.tensor(edges, dtype=torch.long).view(-1, 2).T)
        self.kinds = torch.tensor([unit[0] for unit in rows])
        self.variables = torch.tensor([rows[joins[c][0]] for c in self.candidates], dtype=torch.long)
        self.alone = torch.tensor([members[joins[c][0]] == 1 for c in self.candidates], dtype=torch.long)
        self.graph = Graph(self.nodes, self.units, self.kinds, self.variables, self.alone)
        self.unit_sums, self.node_sums = self.graph.unit_sums, self.graph.node_sums


class Problem(Cover):
    """A problem in the JSON form. `candidates` has an option's number for each node, or ("none", item)."""

    def __init__(self, problem: dict[str, Any]) -> None:
        kinds = dict.fromkeys(problem["primary"], OTHER) | dict.fromkeys(problem.get("secondary") or [], AT_MOST_ONE)
        options, owned = problem["options"], {item: [] for item in problem["primary"]}
        for number, option in enumerate(options):
            if len(set(option)) < len(option) or not set(option) <= kinds.keys() or owned.keys().isdisjoint(option):
                raise ValueError(f"option {number} needs a primary item, and only listed items, each once")
            owned[next(item for item in option if item in owned)].append(number)
        # An item that options of other variables cover too is a unit, and its own variable may take none.
        covering = Counter(item for option in options for item in option)
        units = {item for item in kinds if covering[item] > len(owned.get(item, []))}
        joins = {}
        for item, numbers in owned.items():
            for number in numbers:
                joins[number] = [(VARIABLE, item)] + [(kinds[other], other) for other in options[number] if other in units]
            if numbers and item in units:
                joins["none", item] = [(VARIABLE, item)]
        super().__init__(joins)
        self.certain = joins.keys() - set(self.candidates)

    def chosen(self, beliefs: torch.Tensor) -> list[int]:
        """The most believed option of each variable, in order."""
        ranked = sorted(zip(beliefs.tolist(), range(0, -len(beliefs), -1), self.variables.tolist()))
        best = {variable: self.candidates[-node] for _, node, variable in ranked}
        return sorted(c for c in [*best.values(), *self.certain] if isinstance(c, int))


def graph_of(puzzle: Cover | Graph, device: torch.device) -> Graph:
    return Graph(*(tensor.to(device) for tensor in getattr(puzzle, "graph", puzzle)))


class Board(Cover):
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
        super().__init__(joins)

    def by_cell(self, beliefs):
        """Lays the nodes' beliefs out as [cells, size]."""
        table = beliefs.new_tensor([[float(given == symbol) for symbol in SYMBOLS[: self.size]] for given in self.puzzle])
        places = [(cell, digit - 1) for cell, digit in self.candidates if isinstance(cell, int)]
        return table.index_put(tuple(torch.tensor(places, dtype=torch.long, device=beliefs.device).view(-1, 2).T), beliefs[: len(places)])

    def prediction(self, beliefs):
        return "".join(SYMBOLS[digit] for digit in self.by_cell(beliefs).argmax(1).tolist())


class Recurrent(torch.nn.Module):
    """Its state_dict has the names and shapes of a checkpoint's tensors."""

    def __init__(self, hidden, revision=3):
        super().__init__()
        self.revision, h, k = revision, hidden, 2 * hidden
        shapes = {"self": (h, k), "update": (h, h), "belief": (h,)}
        shapes |= {1: {"cell": (h, k), "line": (h, k), "box": (h, k), "status": (2, k), "inputs": (2, k)}, 2: {"heard": (k, k), "inputs": (8, k)}}[min(revision, 2)]
        for name, shape in shapes.items():
            self.register_parameter(name, torch.nn.Parameter(torch.randn(shape) * h**-0.5))
        self.dead = torch.nn.ParameterDict({"weight": torch.randn(h) * 0.1, "bias": torch.tensor([-7.0])})
        if revision == 3:
            self.at_most_one = torch.nn.ParameterDict({"heard": torch.randn(h, k) * h**-0.5, "inputs": torch.randn(4, k) * 0.2})
        if revision >= 2:
            self.ahead = torch.nn.ParameterDict({"weight": torch.randn(h) * 0.05, "bias": torch.tensor([2.0])})

    def beliefs(self, board, h):
        """Each node's probability within its variable."""
        board = graph_of(board, h.device)
        logits, zeros = h @ self.belief, h.new_zeros(board.kinds.shape[0])
        top = zeros.scatter_reduce(0, board.variables, logits.detach(), "amax", include_self=False)
        odds = (logits - top[board.variables]).exp()
        return odds / zeros.index_add(0, board.variables, odds)[board.variables]

    def dead_end(self, h):
        """The probability that a guess was wrong."""
        return torch.sigmoid((h @ self.dead["weight"]).logsumexp(0) + self.dead["bias"][0])

    def round(self, board, h, noise=None):
        if isinstance(board, Problem) and (self.revision == 1 or self.revision == 2 and AT_MOST_ONE in board.kinds):
            raise ValueError(f"revision {self.revision} cannot take this problem: revision 3 takes any")
        board = graph_of(board, h.device)
        p = self.beliefs(board, h)[:, None]
        y = torch.zeros_like(p) if noise is None else noise[:, None].to(p)
        z = h @ self.self + (self.hear_all if self.revision == 1 else self.hear_others)(board, h, p, y)
        left, right = z.chunk(2, 1)
        return F.rms_norm(h + (left.relu() * right) @ self.update, h.shape[1:], eps=1e-5)

    def hear_others(self, board, h, p, y):
        mass, is_set = board.unit_sums(p)[board.units], board.alone[:, None].to(h.dtype)  # a row for each node in each unit
        rest, said = mass - p[board.nodes], board.unit_sums(p * h)[board.units] - (p * h)[board.nodes]
        means = torch.where(torch.arange(h.shape[1], device=h.device) < h.shape[1] // 2, said / (rest + 0.05), said)
        kinds = board.kinds[board.units, None]
        own, rival = kinds == VARIABLE, kinds == AT_MOST_ONE
        exact = ~own & ~rival
        in_units = board.node_sums(exact * torch.cat([(rest + 0.01).log() / 2, mass - 1, (mass - 1).abs()], 1))
        x = torch.cat([p, y, 1 - is_set, is_set, (p + 0.01).log() / 2, in_units], 1)
        z = board.node_sums(torch.cat([own * means, exact * means], 1)) @ self.heard + x @ self.inputs
        if self.revision < 3:
            return z
        free = (((1 - rest).relu() + 0.01) / 1.01).log()
        log_free, rests, overflow = board.node_sums(rival * torch.cat([free, rest, (mass - 1).relu()], 1)).split(1, 1)
        v = torch.cat([log_free.clamp(min=math.log(4.5e-5)) / 2, rests / 2, overflow, p * rests], 1)
        return z + board.node_sums(rival * said) / 2 @ self.at_most_one["heard"] + v @ self.at_most_one["inputs"]

    def hear_all(self, board, h, p, y):
        sums = board.unit_sums(p * h)
        messages = sum((board.kinds == kind)[:, None] * (sums @ u) for kind, u in enumerate((self.cell, self.line, self.box)))
        return board.node_sums(messages[board.units]) + self.status[board.alone] + torch.cat([p, y], 1) @ self.inputs

    def forward(self, board, rounds, h=None):
        """The hidden vectors after so many rounds, from h or from the start."""
        if h is None:
            h = self.belief.new_zeros(board.variables.shape[0], len(self.belief))
        for _ in range(rounds):
            h = self.round(board, h)
        return h


# A checkpoint holds only tensors, so it means these methods.
EQUATIONS = {name: vars(Recurrent)[name] for name in ("beliefs", "dead_end", "round", "hear_others", "hear_all", "forward")}


def check_stock(model: Recurrent) -> None:
    """Refuses a model that sudokugnn, and load, would run as another network."""
    changed = []
    for name, stock in EQUATIONS.items():
        method = getattr(model, name)
        method = getattr(method, "_torchdynamo_orig_callable", method)  # under torch.compile
        if getattr(method, "__func__", None) is not stock:
            changed.append(name)
    with torch.device("meta"):
        wanted = {name: tensor.shape for name, tensor in Recurrent(len(model.belief), model.revision).state_dict().items()}
    changed += sorted({name for name, _ in wanted.items() ^ {(name, tensor.shape) for name, tensor in model.state_dict().items()}})
    if changed:
        raise ValueError(
            f"this model differs from the stock Recurrent in {', '.join(changed)}, and a checkpoint would be run as the stock one: "
            "keep it with torch.save, and score its answers with `sudokugnn eval --predictions`"
        )


class Beliefs(torch.nn.Module):
    """A model's beliefs after some rounds, from the tensors of a Graph."""

    def __init__(self, model: Recurrent, rounds: int) -> None:
        super().__init__()
        self.model, self.rounds = model, rounds

    def forward(self, nodes: torch.Tensor, units: torch.Tensor, kinds: torch.Tensor, variables: torch.Tensor, alone: torch.Tensor) -> torch.Tensor:
        graph = Graph(nodes, units, kinds, variables, alone)
        return self.model.beliefs(graph, self.model(graph, self.rounds))


def export(model: Recurrent, rounds: int) -> torch.export.ExportedProgram:
    """Beliefs through torch.export, for boards and problems of every shape."""
    joins, units, nodes = (torch.export.Dim(name, min=2) for name in ("joins", "units", "nodes"))
    example = graph_of(Board("1..4.4.......3.1"), model.belief.device)
    return torch.export.export(Beliefs(model, rounds), tuple(example), dynamic_shapes=[{0: size} for size in (joins, joins, units, nodes, nodes)])


def plain_name(name: str) -> str:
    """A tensor's name without what torch.compile and DataParallel put before it."""
    return re.sub(r"^(module\.|_orig_mod\.)+", "", name)


def sealed(data):
    """A file's bytes with the checksum that belongs in them."""
    start = data.index(b'"sudokugnn.checksum":"') + len('"sudokugnn.checksum":"')
    before, after = data[:start], data[start + 64 :]
    return before + hashlib.sha256(before + b"0" * 64 + after).hexdigest().encode() + after


def load(path):
    with safetensors.safe_open(path, "pt") as file:
        stated = (file.metadata() or {}).get("sudokugnn.architecture")
        tensors = {plain_name(name): file.get_tensor(name) for name in file.keys() if name != "sudokugnn.resume"}
    architecture = json.loads(stated or "{}")
    if architecture.get("model", "recurrent") != "recurrent" or architecture.get("revision", 1) > 3 or "belief" not in tensors:
        raise ValueError(f"{path} holds no recurrent model of revision 1, 2 or 3: {stated or sorted(tensors)}")
    if stated and sealed(data := pathlib.Path(path).read_bytes()) != data:
        raise ValueError(f"{path} is damaged or edited: its checksum does not match")
    model = Recurrent(len(tensors["belief"]), 1 + ("heard" in tensors) + ("at_most_one.heard" in tensors))
    model.load_state_dict(tensors)
    return model


def save(model, path):
    while not isinstance(model, Recurrent):  # the wrappers of torch.compile and DataParallel
        model = getattr(model, "_orig_mod", None) or model.module
    check_stock(model)
    architecture = {"model": "recurrent", "hidden": len(model.belief), "revision": model.revision}
    metadata = {"format_version": "2", "architecture": json.dumps(architecture), "step": "0", "training": "null", "checksum": "0" * 64}
    tensors = {name: tensor.float().contiguous().cpu() for name, tensor in model.state_dict().items()}
    data = safetensors.torch.save(tensors, {"sudokugnn." + key: value for key, value in metadata.items()})
    pathlib.Path(path).write_bytes(sealed(data))
