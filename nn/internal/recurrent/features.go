package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// The numbers in x, a node's inputs in revision 2. The last three are sums over its units.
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

// meanFloor and logFloor are added to a belief before a division by it, and before its logarithm.
const meanFloor, logFloor = 0.05, 0.01

// features is what revision 2 derives from the beliefs alone.
type features struct {
	mass   []float32     // m [units]
	boost  []float32     // 1/(rest + meanFloor) - 1 [joins]
	logs   []float32     // of p + logFloor at a node's first join, and of rest + logFloor at the others
	inputs kernel.Matrix // x [nodes, inputCount]
}

// computeFeatures sets the features. No product is added to anything, so no processor can fuse the two.
func (r *round) computeFeatures() {
	starts, rows, p := r.joins.Starts, r.joins.Rows, r.p
	r.mass, r.boost, r.logs = resized(r.mass, r.sums.Rows), resized(r.boost, len(rows)), resized(r.logs, len(rows))
	r.inputs.Resize(len(p), inputCount)
	mass, boost, logs := r.mass, r.boost[:len(rows)], r.logs[:len(rows)]

	clear(mass)
	for node, belief := range p {
		for _, unit := range rows[starts[node]+1 : starts[node+1]] {
			mass[unit] += belief
		}
	}
	for node, belief := range p {
		first, set := starts[node], float32(0)
		if r.l.IsSet(int(rows[first])) {
			set = 1
		}
		boost[first], logs[first] = 1/(1+meanFloor-belief)-1, belief+logFloor
		var excess, violation float32
		for join := first + 1; join < starts[node+1]; join++ {
			m := mass[rows[join]]
			rest := m - belief
			boost[join], logs[join] = 1/(rest+meanFloor)-1, rest+logFloor
			excess, violation = excess+(m-1), violation+abs(m-1)
		}
		x := (*[inputCount]float32)(r.inputs.Data[node*inputCount:])
		x[beliefInput], x[noiseInput], x[openInput], x[setInput] = belief, r.y[node], 1-set, set
		x[excessInput], x[violationInput] = excess, violation
	}
	kernel.Log(logs)
	for node := range p {
		var logRest float32
		for _, log := range logs[starts[node]+1 : starts[node+1]] {
			logRest += log
		}
		x := (*[inputCount]float32)(r.inputs.Data[node*inputCount:])
		x[logBeliefInput], x[logRestInput] = logs[starts[node]]/2, logRest/2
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
