package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// The numbers in x, a node's inputs in revision 2. The last three are sums over its units.
// The kernels Rests and HalfLogs know these places too.
const (
	beliefInput = iota
	noiseInput
	openInput
	setInput
	logBeliefInput
	logRestInput
	excessInput
	violationInput
	inputCount
)

const logFloor = kernel.LogFloor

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
	r.joins.HalfLogs(r.inputs, r.logs)
	for node, set := range r.l.Set {
		x := (*[inputCount]float32)(r.inputs.Data[node*inputCount:])
		x[openInput], x[setInput] = 1-set, set
	}
}

// featuresBack adds to the gradients of the beliefs and the masses, for the block of nodes from start.
func (r *round) featuresBack(dP, dMass, dBoost []float32, dInputs kernel.Matrix, start int) {
	starts, rows := r.joins.Starts, r.joins.Rows
	restBack := func(join int32) float32 {
		inverse := r.boost[join] + 1
		return float32(-dBoost[join] * inverse * inverse)
	}
	for i := range dInputs.Rows {
		node, dX := start+i, (*[inputCount]float32)(dInputs.Data[i*inputCount:])
		belief, first := r.p[node], starts[node]
		dBelief := dX[beliefInput] + dX[logBeliefInput]/2/(belief+logFloor) - restBack(first)
		for join := first + 1; join < starts[node+1]; join++ {
			m := r.mass[rows[join]]
			dRest := restBack(join) + dX[logRestInput]/2/(m-belief+logFloor)
			dMass[rows[join]] += dRest + dX[excessInput] + signed(dX[violationInput], m-1)
			dBelief -= dRest
		}
		dP[node] += dBelief
	}
}

const signBit = 1 << 31

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// signed is x, or -x if like is negative, without a branch that would be hard to predict.
func signed(x, like float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(like)&signBit)
}
