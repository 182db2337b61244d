package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/loss"
)

// BeliefLoss is the mean over the variables of -log of the belief p in the true candidate.
// It is 0 once a wrong guess has been made.
func (b *Builder) BeliefLoss(p *gorgonia.Node) *gorgonia.Node {
	c := b.begin("BeliefLoss", p)
	d := c.nodes("p", p, 1)
	var target loss.Target
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			target.Set(d.State, d.Solution)
			out[0] = float32(target.Surprise(in[0]))
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clear(dIn[0])
			for _, node := range target.Truth {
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
	return loss.Sigmoid(kernel.Softmax(logits))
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
			logit, dead := kernel.Softmax(shares), !d.State.Allows(d.Solution)
			out[0], miss = float32(d.DeadWeight*loss.DeadEnd(logit, dead)), loss.DeadEndSlope[float64](logit, dead)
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
	var teacher loss.LookAhead
	var nodes []int
	var targets []float32
	share := func() float32 { return float32(d.LookAheadWeight) / float32(len(d.Solution)) }
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			nodes, out[0] = nil, 0
			if d.LookAheadWeight == 0 || len(in) > 2 && DeadEnd(append(b.scratch(0, d.Rows, 1).Data[:0], d.read(in[2]).Data...)) >= loss.LiveDead {
				return
			}
			nodes, targets = teacher.Targets(d.State, d.read(in[1]).Data)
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
