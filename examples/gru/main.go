// Command gru is the whole of sudokugnn with one more model:
//
//	go run ./examples/gru train --model gru --difficulty easy --time 120s --out runs/gru
package main

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/cmd/cli"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

func main() {
	nn.Register(nn.Definition{
		Defaults: nn.Architecture{Name: "gru", Hidden: 48, Size: 9},
		Summary:  "a GRU in each cell, which hears its peers",
		New: func(arch nn.Architecture, seed uint64) (nn.Model, error) {
			return nn.NewRounds(arch, gru{arch.Hidden}, seed)
		},
	})
	cli.Main()
}

// gru is a gated graph network. With x the one-hot puzzle and C its classes:
//
//	h      = Linear(x)                            [cells, H]   at the start
//	heard  = mean over peers of relu(Linear(h))   [cells, H]   in each round
//	h      = GRU([x, norm(heard)], h)             [cells, H]
//	logits = Linear(h)                            [cells, C]
type gru struct{ hidden int }

func (n gru) Tensors(g *graph.Graph) []nn.TensorSpec {
	h, classes := n.hidden, g.Size()+1
	// Muon trains the matrices between hidden vectors, and Adam all else.
	matrix := func(name string, out, in int, muonRate float32) nn.TensorSpec {
		return nn.TensorSpec{Name: name, Shape: []int{out, in}, Deviation: 1 / math.Sqrt(float64(in)), MuonRate: muonRate}
	}
	vector := func(name string, length int) nn.TensorSpec { return nn.TensorSpec{Name: name, Shape: []int{length}} }
	return []nn.TensorSpec{
		matrix("embed.weight", h, classes, 0),
		matrix("message.weight", h, h, 1), vector("message.bias", h),
		matrix("cell.weight_ih", 3*h, classes+h, 1), vector("cell.bias_ih", 3*h),
		matrix("cell.weight_hh", 3*h, h, 1), vector("cell.bias_hh", 3*h),
		matrix("classifier.weight", classes, h, 0), vector("classifier.bias", classes),
	}
}

func (gru) Start(b *ops.Builder, in nn.Inputs) gorgonia.Nodes {
	return gorgonia.Nodes{b.Linear(in.Puzzle, b.Weight("embed.weight"), nil)}
}

func (gru) Round(b *ops.Builder, in nn.Inputs, state gorgonia.Nodes) gorgonia.Nodes {
	h := state[0]
	said := b.ReLU(b.Linear(h, b.Weight("message.weight"), b.Weight("message.bias")))
	heard := b.LayerNorm(b.MeanPeers(said), nil, nil)
	return gorgonia.Nodes{b.GRUCell(b.Concat(in.Puzzle, heard), h, b.Gates("cell"))}
}

func (gru) Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node {
	return b.Linear(state[0], b.Weight("classifier.weight"), b.Weight("classifier.bias"))
}

// Advice asks for augmentation, since the model has weights of its own for each digit.
func (gru) Advice() nn.Advice { return nn.Advice{Rate: 0.01, Rounds: 8, Augment: true} }
