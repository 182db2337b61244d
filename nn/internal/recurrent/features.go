package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// inputCount is the length of x, a node's inputs in revision 2: its belief and its noise, whether its
// variable is open or set, the log of the belief, and the sums over its units of log rest, excess and violation.
const inputCount = 8

// features is what revision 2 derives from the beliefs alone.
type features struct {
	mass   []float32     // m [units]
	boost  []float32     // 1/(rest + 0.05) - 1 [joins]
	logs   []float32     // of p + logFloor at a node's first join, and of rest + logFloor at the others
	inputs kernel.Matrix // x [nodes, inputCount]
}

// computeBoosts sets the masses and the boosts, and begins the other features.
func (r *round) computeBoosts() {
	joins := len(r.joins.Rows)
	r.mass, r.boost, r.logs = resized(r.mass, r.sums.Rows), resized(r.boost, joins), resized(r.logs, joins)
	r.inputs.Resize(len(r.p), inputCount)
	clear(r.mass)
	r.joins.ScatterLater(r.mass, r.p)
	r.joins.Rests(r.inputs, r.boost, r.logs, r.mass, r.p, r.y)
	kernel.InverseLessOne(r.boost)
}

func (r *round) computeFeatures() {
	r.computeBoosts()
	kernel.Log(r.logs)
	r.joins.HalfLogs(r.inputs, r.logs, r.l.Set)
}

// featuresBack adds to the gradients of the beliefs and the masses, for the block of nodes from start.
func (r *round) featuresBack(dP, dMass, dBoost []float32, dInputs kernel.Matrix, start int) {
	end := start + dInputs.Rows
	r.joins.Slice(start, end).InputsBack(dMass, dBoost, r.boost, r.mass, dP[start:end], dInputs, r.p[start:end])
}
