"""The textbook models and the optimiser in PyTorch. sudokugnn_torch.py has the recurrent model."""

import torch
import torch.nn.functional as F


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
    """The model of nn/models/rrn.go, with its shortcuts: only the ReLU and the sum are done on the edges.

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
