package models

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// RRN is the recurrent relational network of Palm, Paquet and Winther. Each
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
type RRN struct{ Width int }

// Tensors lists the weights.
func (n RRN) Tensors(g *graph.Graph) []spec.TensorSpec {
	h, classes := n.Width, g.Size()+1
	square := func(name string, gates int, scale float32) spec.TensorSpec {
		tensor := glorot(name, h, h)
		tensor.Shape[0], tensor.Deviation, tensor.MuonRate = gates*h, tensor.Deviation*float64(scale), scale
		return tensor
	}
	embedding := func(name string) spec.TensorSpec {
		return spec.TensorSpec{Name: name, Shape: []int{h, classes}, Deviation: 0.5}
	}
	return []spec.TensorSpec{
		embedding("start.weight"),
		square("target.weight", 1, 1), zeroVector("target.bias", h), square("source.weight", 1, 1),
		square("messages.weight", 1, 0.2), // small, since it takes a sum over some twenty peers
		embedding("digit.weight"),
		square("lstm.weight_ih", 4, 1), square("lstm.weight_hh", 4, 1), zeroVector("lstm.bias_ih", 4*h), zeroVector("lstm.bias_hh", 4*h),
		glorot("classifier.weight", classes, h), zeroVector("classifier.bias", classes),
	}
}

// Start builds h and c.
func (n RRN) Start(b *ops.Builder, in ops.Inputs) gorgonia.Nodes {
	return gorgonia.Nodes{b.Linear(in.Puzzle, b.Weight("start.weight"), nil), b.Zeros(in.Puzzle, n.Width)}
}

// Round builds the next h and c.
func (RRN) Round(b *ops.Builder, in ops.Inputs, state gorgonia.Nodes) gorgonia.Nodes {
	h, c := state[0], state[1]
	m := b.SumPairs(b.Linear(h, b.Weight("target.weight"), b.Weight("target.bias")), b.Linear(h, b.Weight("source.weight"), nil))
	u := b.LinearReLU(m, b.Weight("messages.weight"), nil, ops.Term{X: in.Puzzle, Weight: b.Weight("digit.weight")})
	h, c = b.LSTMCell(u, h, c, b.Gates("lstm"))
	return gorgonia.Nodes{h, c}
}

// Readout builds the logits.
func (RRN) Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node {
	return b.Linear(state[0], b.Weight("classifier.weight"), b.Weight("classifier.bias"))
}

// Advice is how the network likes to be trained.
func (RRN) Advice() spec.Advice { return spec.Advice{Batch: 8, Rate: 0.015, Rounds: 8, Augment: true} }
