"""Write plain.safetensors, a small gcn as PyTorch Geometric saves it, and its logits.

Run it in this folder. It needs torch, torch_geometric and safetensors.
version1.safetensors holds the same weights, and must never be rewritten.
"""

import json

import torch
from safetensors.torch import save_file
from torch_geometric.nn import GCNConv

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


class GCN(torch.nn.Module):
    def __init__(self, hidden):
        super().__init__()
        self.conv1 = GCNConv(10, hidden)
        self.conv2 = GCNConv(hidden, hidden)
        self.classifier = torch.nn.Linear(hidden, 10)

    def forward(self, x, edges):
        x = self.conv1(x, edges).relu()
        x = self.conv2(x, edges).relu()
        return self.classifier(x)


def are_peers(a, b):
    same_box = (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)
    return a != b and (a // 9 == b // 9 or a % 9 == b % 9 or same_box)


torch.manual_seed(1)
model = GCN(hidden=5)
for weights in model.parameters():
    torch.nn.init.normal_(weights, mean=0.2)
edges = torch.tensor([(a, b) for a in range(81) for b in range(81) if are_peers(a, b)]).T
x = torch.nn.functional.one_hot(torch.tensor([int(c) for c in PUZZLE.replace(".", "0")]), 10).float()

save_file(model.state_dict(), "plain.safetensors", metadata={"format": "pt"})
with open("logits.json", "w") as out:
    logits = [round(value, 6) for value in model(x, edges).flatten().tolist()]
    print(json.dumps({"puzzle": PUZZLE, "logits": logits}), file=out)
