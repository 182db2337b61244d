package ops

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// BeliefLoss is the mean over the variables of -log of the belief p in the true candidate.
// It is 0 once a wrong guess has been made.
func (b *Builder) BeliefLoss(p *gorgonia.Node) *gorgonia.Node {
	c := b.begin("BeliefLoss", p)
	d := c.nodes("p", p, 1)
	var truth []int
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			truth, out[0] = truth[:0], 0
			if !d.State.Allows(d.Solution) {
				return
			}
			logs := b.scratch(0, d.Rows, 1).Data[:0]
			for node, candidate := range d.State.Candidates() {
				if d.Solution.Holds(candidate) {
					truth, logs = append(truth, node), append(logs, in[0][node])
				}
			}
			kernel.Log(logs)
			out[0] = -sum(logs) / float32(len(d.Solution))
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clear(dIn[0])
			for _, node := range truth {
				dIn[0][node] = -dOut[0] / float32(len(d.Solution)) / in[0][node]
			}
		},
	})
}

// DeadEnd returns the probability that a guess was wrong, from each node's logit of it: the
// sigmoid of their logsumexp. It turns the logits into each node's share of that.
func DeadEnd(logits []float32) float64 {
	if len(logits) == 0 {
		return 0
	}
	return 1 / (1 + portable.Exp(-kernel.Softmax(logits)))
}

// DeadEndLoss is the binary cross-entropy of [DeadEnd], times the lesson's weight for it.
func (b *Builder) DeadEndLoss(logits *gorgonia.Node) *gorgonia.Node {
	c := b.begin("DeadEndLoss", logits)
	d := c.nodes("the logits", logits, 1)
	var shares []float32
	var miss float64
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			shares = append(shares[:0], d.read(in[0]).Data...)
			wrongness := kernel.Softmax(shares)
			if miss = 1 / (1 + portable.Exp(-wrongness)); !d.State.Allows(d.Solution) {
				wrongness, miss = -wrongness, miss-1
			}
			out[0] = float32(d.DeadWeight * (max(wrongness, 0) + portable.Log(1+portable.Exp(-math.Abs(wrongness)))))
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			setScaled(d.write(dIn[0]).Data, shares, dOut[0]*float32(d.DeadWeight*miss))
		},
	})
}

// LookAheadLoss teaches a column to foresee how much belief p a guess would remove by forced moves: the
// squared error at the best candidate of each variable in doubt, over the number of variables and times
// the lesson's weight for it. It is 0 where the dead-end logits, which may be nil, take the state for dead.
func (b *Builder) LookAheadLoss(ahead, p, deadLogits *gorgonia.Node) *gorgonia.Node {
	c := b.begin("LookAheadLoss", withOptional(gorgonia.Nodes{ahead, p}, deadLogits)...)
	var d nodeDims
	for _, operand := range c.operands {
		d = c.nodes("every operand", operand, 1)
	}
	var teacher recurrent.LookAhead
	var nodes []int
	var targets []float32
	share := func() float32 { return float32(d.LookAheadWeight) / float32(len(d.Solution)) }
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			nodes, out[0] = nil, 0
			if d.LookAheadWeight == 0 || len(in) > 2 && DeadEnd(append(b.scratch(0, d.Rows, 1).Data[:0], d.read(in[2]).Data...)) >= recurrent.LiveDead {
				return
			}
			nodes, targets = teacher.Targets(d.State.Layout(), d.read(in[1]).Data)
			for i, node := range nodes {
				out[0] += float32(share() * (in[0][node] - targets[i]) * (in[0][node] - targets[i]))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn)
			for i := 0; dIn[0] != nil && i < len(nodes); i++ {
				dIn[0][nodes[i]] = 2 * dOut[0] * share() * (in[0][nodes[i]] - targets[i])
			}
		},
	})
}
