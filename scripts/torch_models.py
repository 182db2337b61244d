"""The models and the optimiser in PyTorch, for golden files and benchmarks."""

import math

import torch
import torch.nn.functional as F

DEAD_WEIGHT = 0.04


def digits(line):
    return torch.tensor([0 if symbol == "." else int(symbol) for symbol in line])


def peers(diagonal=False):
    """The 81x81 adjacency matrix."""
    cell = torch.arange(81)
    row, col = cell // 9, cell % 9
    same = [unit[:, None] == unit[None, :] for unit in (row, col, row // 3 * 3 + col // 3)]
    if diagonal:
        same += [on[:, None] & on[None, :] for on in (row == col, row + col == 8)]
    return torch.stack(same).any(0) & ~torch.eye(81, dtype=torch.bool)


def unit_sums(x):
    """Sums [batch, 3, 3, 3, 3, 9, ...] over each cell, row, column and box.

    The axes are the band, the row in it, the stack, the column in it, and the digit.
    """
    return [x.sum(axes, keepdim=True) for axes in ((5,), (3, 4), (1, 2), (2, 4))]


class Recurrent(torch.nn.Module):
    """The model of nn/recurrent.go, on dense tensors. `live` is None where all candidates are."""

    def __init__(self, hidden, revision):
        super().__init__()
        k, unit = 2 * hidden, hidden**-0.5
        shapes = {
            "self": ((hidden, k), unit), "cell": ((hidden, k), 0.4 * unit), "line": ((hidden, k), 0.4 * unit),
            "box": ((hidden, k), 0.4 * unit), "update": ((hidden, hidden), 0.3 * unit), "status": ((2, k), 1),
            "inputs": ((2, k), 0.2), "belief": ((hidden,), 0.3), "dead.weight": ((hidden,), 0.1), "dead.bias": ((1,), 1),
        }
        if revision == 2:
            shapes = {name: shape for name, shape in shapes.items() if name not in ("cell", "line", "box", "status")}
            shapes |= {"heard": ((k, k), 0.4 * unit), "inputs": ((8, k), 0.2), "ahead.weight": ((hidden,), 0.1), "ahead.bias": ((1,), 1)}
        self.hidden, self.hear = hidden, self.hear_all if revision == 1 else self.hear_others
        self.w = {name: (torch.randn(shape) * scale).requires_grad_() for name, (shape, scale) in shapes.items()}

    def start(self, batch):
        return torch.zeros(batch, 3, 3, 3, 3, 9, self.hidden)

    def logits(self, h, live):
        logits = h @ self.w["belief"]
        return logits if live is None else logits.masked_fill(~live, -torch.inf)

    def round(self, h, live=None, y=None):
        p = self.logits(h, live).softmax(-1)[..., None]
        left, right = self.hear(h, p, live, y).chunk(2, -1)
        return F.rms_norm(h + (left.relu() * right) @ self.w["update"], (self.hidden,), eps=1e-5)

    def hear_others(self, h, p, live, y):
        ph, half, zeros = p * h, self.hidden // 2, torch.zeros_like(p)
        masses = unit_sums(p)[1:]
        rests = [1 - p] + [m - p for m in masses]
        averaged = torch.arange(self.hidden) < half
        said = [(s - ph) * torch.where(averaged, 1 / (rest + 0.05), 1) for s, rest in zip(unit_sums(ph), rests)]
        is_set = zeros if live is None else zeros + (live.sum(-1, keepdim=True) == 1)[..., None]
        x = [p, zeros if y is None else y[..., None], 1 - is_set, is_set, (p + 0.01).log() / 2]
        x += [sum((rest + 0.01).log() for rest in rests[1:]) / 2, sum(m - 1 for m in masses), sum((m - 1).abs() for m in masses)]
        return torch.cat([h, said[0], said[1] + said[2] + said[3], *x], -1) @ torch.cat([self.w[name] for name in ("self", "heard", "inputs")])

    def hear_all(self, h, p, live, y):
        w = self.w
        cell, row, col, box = unit_sums(p * h)
        status = w["status"][0] if live is None else w["status"][(live.sum(-1, keepdim=True) == 1).long()]
        z = h @ w["self"]
        for message in (cell @ w["cell"] + status, row @ w["line"], col @ w["line"], box @ w["box"]):
            z += message
        z.addcmul_(p, w["inputs"][0])
        if y is not None:
            z.addcmul_(y[..., None], w["inputs"][1])
        return z

    def loss(self, h, solution, live=None, dead=False):
        """The loss after one round, as a mean over the batch."""
        scores = h @ self.w["dead.weight"] + self.w["dead.bias"]
        if live is not None:
            isolated = sum(unit_sums(live.long())) == 4
            scores = scores.masked_fill(~live | isolated, -torch.inf)
        logit = scores.flatten(1).logsumexp(1)
        loss = DEAD_WEIGHT * F.softplus(-logit if dead else logit).mean()
        if dead:
            return loss
        return loss + F.cross_entropy(self.logits(h, live).reshape(-1, 9), solution.flatten() - 1)

    def look_ahead_loss(self, h, live):
        """The look-ahead head's loss on one board."""
        beliefs, said = self.logits(h, live).softmax(-1).view(81, 9), (h @ self.w["ahead.weight"] + self.w["ahead.bias"]).view(81, 9)
        plausible = {(cell, digit): p for cell, row in enumerate(beliefs.tolist()) for digit, p in enumerate(row) if p > 0.02}
        loss = 0
        for node in enumerate(beliefs.argmax(1).tolist()):
            if plausible[node] <= 0.8:
                rivals = {other for other in plausible if other != node and units_of(*other) & units_of(*node)}
                loss = loss + (said[node] - math.log1p(forced(plausible, rivals)) - math.log1p(forced(plausible, {node}))) ** 2
        return loss / 81


def units_of(cell, digit):
    return {cell, ("row", cell // 9, digit), ("column", cell % 9, digit), ("box", cell // 27, cell % 9 // 3, digit)}


def forced(beliefs, gone):
    """The belief that goes with some nodes, and with the moves that their going forces."""
    while True:
        touched = set().union(*(units_of(*node) for node in gone))
        lefts = [[node for node in beliefs.keys() - gone if unit in units_of(*node)] for unit in touched]
        singles = [left[0] for left in lefts if len(left) == 1]
        more = {node for node in beliefs for single in singles if node != single and units_of(*node) & units_of(*single)}
        if not all(lefts) or more <= gone:
            return min(20, sum(beliefs[node] for node in gone)) if all(lefts) else 20
        gone = gone | more


class Optimizer:
    """The optimiser of nn/optim: Muon on the named matrices, Adam on the rest."""

    MUON = {"self": 1, "heard": 0.7, "cell": 0.5, "line": 0.5, "box": 0.5, "update": 1, "at_most_one.heard": 0.7}

    def __init__(self, weights, rate):
        self.weights, self.rate = weights, rate
        self.velocity = {name: torch.zeros_like(weights[name]) for name in self.MUON if name in weights}
        rest = [w for name, w in weights.items() if name not in self.MUON]
        self.adam = torch.optim.AdamW(rest, lr=rate, betas=(0.9, 0.99), weight_decay=0.01)

    @torch.no_grad()
    def step(self):
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1)
        for name in self.velocity:
            w, share = self.weights[name], self.MUON[name]
            x = w.grad + 0.9 * self.velocity[name].mul_(0.9).add_(w.grad)
            x /= x.norm() + 1e-7
            for _ in range(5):
                gram = x @ x.T
                x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
            w.mul_(1 - 0.01 * self.rate).sub_(x, alpha=self.rate * share * 0.2 * w.shape[1] ** 0.5)
        self.adam.step()
        for w in self.weights.values():
            w.grad = None


class Geometric(torch.nn.Module):
    """gcn, sage or gat as PyTorch Geometric has it. Its state_dict is a checkpoint of ours."""

    def __init__(self, name, hidden, layers, heads=1, cached=False):
        from torch_geometric.nn import GATConv, GCNConv, SAGEConv

        super().__init__()
        make = {
            "gcn": lambda width: GCNConv(width, hidden, cached=cached),
            "sage": lambda width: SAGEConv(width, hidden),
            "gat": lambda width: GATConv(width, hidden // heads, heads),
        }[name]
        self.convs = [make(hidden if layer else 10) for layer in range(layers)]
        for layer, conv in enumerate(self.convs, 1):
            self.add_module(f"conv{layer}", conv)
        self.classifier = torch.nn.Linear(hidden, 10)

    def forward(self, puzzles, edges):
        x = F.one_hot(puzzles.flatten(), 10).float()
        for conv in self.convs:
            x = conv(x, edges).relu()
        return self.classifier(x).view(-1, 81, 10)


def edge_index(boards, diagonal=False):
    return torch.block_diag(*[peers(diagonal)] * boards).nonzero().T.contiguous()


class DenseGCN(torch.nn.Module):
    """The gcn of two layers with a dense adjacency matrix, which is far faster."""

    def __init__(self, hidden):
        super().__init__()
        self.conv1, self.conv2 = torch.nn.Linear(10, hidden), torch.nn.Linear(hidden, hidden)
        self.classifier = torch.nn.Linear(hidden, 10)
        self.mean = (peers() + torch.eye(81)) / 21

    def forward(self, puzzles):
        mean = self.mean.expand(len(puzzles), 81, 81)
        x = self.conv1(mean.bmm(F.one_hot(puzzles, 10).float())).relu_()
        return self.classifier(self.conv2(mean.bmm(x)).relu_())


PEERS = peers().nonzero()[:, 1].view(81, 20)


class SumPairs(torch.autograd.Function):
    """The sum of relu(target[i] + source[j]) over the peers j of i, on [81, boards * hidden].

    Edges go both ways, so the gradient is a gather too. Compiled, neither pass stores a row for an edge.
    """

    @staticmethod
    def forward(ctx, target, source):
        ctx.save_for_backward(target, source)
        return source[PEERS].add_(target[:, None]).relu_().sum(1)

    @staticmethod
    def backward(ctx, d):
        target, source = ctx.saved_tensors
        through_relu = torch.ops.aten.threshold_backward
        d_target = through_relu(d[:, None], source[PEERS].add_(target[:, None]), 0).sum(1)
        return d_target, through_relu(d[PEERS], target[PEERS].add_(source[:, None]), 0).sum(1)


class RRN(torch.nn.Module):
    """The model of nn/rrn.go, with its shortcuts: only the ReLU and the sum are done on the edges.

    Rows are in the order of the cell and then the board, so that a gather moves long runs.
    """

    def __init__(self, hidden):
        super().__init__()
        self.start, self.digit = torch.nn.Linear(10, hidden, bias=False), torch.nn.Linear(10, hidden, bias=False)
        self.target, self.source = torch.nn.Linear(hidden, hidden), torch.nn.Linear(hidden, hidden, bias=False)
        self.messages = torch.nn.Linear(hidden, hidden, bias=False)
        self.lstm, self.classifier = torch.nn.LSTMCell(hidden, hidden), torch.nn.Linear(hidden, 10)

    def round(self, digit, h, c):
        m = SumPairs.apply(self.target(h).view(81, -1), self.source(h).view(81, -1)).view_as(h)
        h, c = self.lstm(torch.addmm(digit, m, self.messages.weight.T).relu_(), (h, c))
        return h, c

    def forward(self, puzzles, rounds):
        """The logits of every round, [rounds, 81, boards, 10]."""
        x = F.one_hot(puzzles.T.flatten(), 10).float()
        digit, h, states = self.digit(x), self.start(x), []
        c = torch.zeros_like(h, requires_grad=True)  # as in later rounds, so that one compilation serves all
        for _ in range(rounds):
            h, c = self.round(digit, h, c)
            states.append(h)
        return self.classifier(torch.stack(states)).view(rounds, 81, -1, 10)


def blank_loss(logits, puzzles, solutions):
    """The mean over puzzles of the mean cross-entropy of their blank cells."""
    blank = puzzles == 0
    losses = F.cross_entropy(logits.reshape(-1, 10), solutions.flatten(), reduction="none").view_as(blank)
    return ((losses * blank).sum(1) / blank.sum(1)).mean()
