// Command recurrent is the whole of sudokugnn with one more model, myrecurrent: the
// equations of the built-in recurrent, in ops that you can change.
//
//	go run ./examples/recurrent train --model myrecurrent --steps 1500 --out runs/mine
//	go run ./examples/recurrent eval test.csv --checkpoint runs/mine/best.safetensors
package main

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/cmd/cli"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

func init() {
	nn.Register(nn.Definition{
		Defaults: nn.Architecture{Name: "myrecurrent", Hidden: 32},
		Summary:  "the recurrent model, written in ops",
		New: func(arch nn.Architecture, seed uint64) (nn.Model, error) {
			return nn.NewCandidates(arch, network{arch.Hidden}, seed)
		},
	})
}

func main() { cli.Main() }

// network has a vector h of H numbers for each live candidate, and K = 2H.
// All candidates share the weights, so it takes any puzzle.
type network struct{ hidden int }

func (n network) Tensors() []nn.TensorSpec {
	h, k, unit := n.hidden, 2*n.hidden, 1/math.Sqrt(float64(n.hidden))
	// Muon trains the matrices between hidden vectors, and Adam all else.
	return []nn.TensorSpec{
		{Name: "self", Shape: []int{h, k}, Deviation: unit, MuonRate: 1},
		{Name: "heard", Shape: []int{k, k}, Deviation: 0.4 * unit, MuonRate: 0.7},
		{Name: "update", Shape: []int{h, h}, Deviation: 0.3 * unit, MuonRate: 1},
		{Name: "inputs", Shape: []int{8, k}, Deviation: 0.2},
		{Name: "belief", Shape: []int{h}, Deviation: 0.3},
		{Name: "dead.weight", Shape: []int{h}, Deviation: 0.1},
		{Name: "dead.bias", Shape: []int{1}, Mean: -7},
		{Name: "ahead.weight", Shape: []int{h}, Deviation: 0.05},
		{Name: "ahead.bias", Shape: []int{1}, Mean: 2},
		{Name: "at_most_one.heard", Shape: []int{h, k}, Deviation: 0.4 * unit, MuonRate: 0.7},
		{Name: "at_most_one.inputs", Shape: []int{4, k}, Deviation: 0.2},
	}
}

func (n network) Start(b *ops.Builder, in nn.CandidateInputs) *gorgonia.Node {
	return b.Zeros(in.Noise, n.hidden) // [candidates, H]
}

func (n network) Round(b *ops.Builder, in nn.CandidateInputs, h *gorgonia.Node) *gorgonia.Node {
	p := in.Beliefs // [candidates, 1]
	heard := []ops.Term{
		{X: b.WeighOthers(h, p), Weight: b.Weight("heard")},          // [candidates, K]
		{X: b.BeliefInputs(p, in.Noise), Weight: b.Weight("inputs")}, // [candidates, 8]
	}
	if in.HasAtMostOne {
		heard = append(heard,
			ops.Term{X: b.WeighRivals(h, p), Weight: b.Weight("at_most_one.heard")}, // [candidates, H]
			ops.Term{X: b.RivalInputs(p), Weight: b.Weight("at_most_one.inputs")})   // [candidates, 4]
	}
	z := b.MatMul(h, b.Weight("self"), heard...) // [candidates, K]
	gated := b.GLU(z, ops.ReLU)                  // [candidates, H]: relu(left half) * right half
	return b.RMSNorm(b.Add(h, b.MatMul(gated, b.Weight("update"))), nil)
}

func (network) Readout(b *ops.Builder, h *gorgonia.Node) nn.Heads {
	return nn.Heads{
		Belief: b.MatMul(h, b.Weight("belief")),
		Dead:   b.AddBias(b.MatMul(h, b.Weight("dead.weight")), b.Weight("dead.bias")),
		Ahead:  b.AddBias(b.MatMul(h, b.Weight("ahead.weight")), b.Weight("ahead.bias")),
	}
}
