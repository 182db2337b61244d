package nn

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// rrn is the recurrent relational network of Palm, Paquet and Winther. Each
// round sends an MLP's message along every edge, and an LSTM takes in their sum.
// With C classes (the blank and the digits) and width H, for a cell i and each peer j:
//
//	x      = one-hot digits                         [cells, C]
//	h, c   = start(x), 0                            [cells, H]
//	each round:
//	  m[i]   = Σ relu(target(h[i]) + source(h[j]))  [cells, H], from 1,620 edges
//	  u      = relu(messages(m) + digit(x))         [cells, H]
//	  h, c   = LSTM(u, h, c)
//	  logits = classifier(h)                        [cells, C], with a loss
//
// Each name is a linear layer. The MLPs of the message and of the cell have one
// hidden layer, and the output layer of each is folded into the layer after it.
type rrn struct{ width int }

func (n rrn) Tensors(g *graph.Graph) []TensorSpec {
	h, classes := n.width, g.Size()+1
	square := func(name string, gates int, scale float32) TensorSpec {
		spec := glorot(name, h, h)
		spec.Shape[0], spec.Deviation, spec.MuonRate = gates*h, spec.Deviation*float64(scale), scale
		return spec
	}
	embedding := func(name string) TensorSpec { return TensorSpec{Name: name, Shape: []int{h, classes}, Deviation: 0.5} }
	return []TensorSpec{
		embedding("start.weight"),
		square("target.weight", 1, 1), zeroVector("target.bias", h), square("source.weight", 1, 1),
		square("messages.weight", 1, 0.2), // small, since it takes a sum over some twenty peers
		embedding("digit.weight"),
		square("lstm.weight_ih", 4, 1), square("lstm.weight_hh", 4, 1), zeroVector("lstm.bias_ih", 4*h), zeroVector("lstm.bias_hh", 4*h),
		glorot("classifier.weight", classes, h), zeroVector("classifier.bias", classes),
	}
}

func (n rrn) Start(b *ops.Builder, in Inputs) gorgonia.Nodes {
	return gorgonia.Nodes{b.Linear(in.Puzzle, b.Weight("start.weight"), nil), b.Zeros(in.Puzzle, n.width)}
}

func (rrn) Round(b *ops.Builder, in Inputs, state gorgonia.Nodes) gorgonia.Nodes {
	h, c := state[0], state[1]
	m := b.SumPairs(b.Linear(h, b.Weight("target.weight"), b.Weight("target.bias")), b.Linear(h, b.Weight("source.weight"), nil))
	u := b.LinearReLU(m, b.Weight("messages.weight"), nil, ops.Term{X: in.Puzzle, Weight: b.Weight("digit.weight")})
	h, c = b.LSTMCell(u, h, c, b.Gates("lstm"))
	return gorgonia.Nodes{h, c}
}

func (rrn) Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node {
	return b.Linear(state[0], b.Weight("classifier.weight"), b.Weight("classifier.bias"))
}

func (rrn) Advice() Advice { return Advice{Batch: 8, Rate: 0.015, Rounds: 8, Augment: true} }

func init() {
	Register(Definition{
		Defaults: Architecture{Name: "rrn", Hidden: 32, Size: 9},
		Summary:  "recurrent relational network: a message on every edge, and an LSTM",
		New:      func(arch Architecture, seed uint64) (Model, error) { return NewRounds(arch, rrn{arch.Hidden}, seed) },
	})
}
