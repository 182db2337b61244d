package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// The numbers in v, a node's inputs from its at-most-one units. The kernel RivalInputs knows these places too.
const (
	logFreeInput = iota
	restInput
	overflowInput
	clashInput
	RivalInputColumns // the length of v
)

// leastFree is the floor of the product of a node's chances to be free, about exp(-10).
const leastFree = 4.5e-5

// rivals is what a round derives from the at-most-one units. A node's rivals are the others in those.
type rivals struct {
	joins  kernel.Joins
	sums   kernel.Matrix // S [units, H]
	mass   []float32     // m [units]
	free   []float32     // the product over each node's units [nodes]
	logs   []float32     // of that
	inputs kernel.Matrix // v [nodes, RivalInputColumns]
}

// hasRivals reports whether the state has at-most-one units, and the weights have the tensors to hear them.
func (r *round) hasRivals() bool { return r.l.AtMostOneRows > 0 && r.w.HearsAtMostOne() }

func (v *rivals) compute(l *state.Layout, h kernel.Matrix, p []float32) {
	v.joins = l.AtMostOne
	v.sums.Resize(l.AtMostOneRows, h.Cols)
	clear(v.sums.Data)
	v.joins.Pool(v.sums, h, p)
	v.computeInputs(p)
}

func (v *rivals) computeInputs(p []float32) {
	v.mass, v.free, v.logs = resized(v.mass, v.sums.Rows), resized(v.free, len(p)), resized(v.logs, len(p))
	v.inputs.Resize(len(p), RivalInputColumns)
	clear(v.mass)
	v.joins.Scatter(v.mass, p)
	v.joins.RivalInputs(v.inputs, v.free, v.mass, p, leastFree)
	copy(v.logs, v.free)
	kernel.Log(v.logs)
	for node, log := range v.logs {
		v.inputs.Data[node*RivalInputColumns+logFreeInput] = log / 2
	}
}

// rivalScratch is the memory for hearing rivals that all rounds share.
type rivalScratch struct {
	// said is C for a block, and dSaid its gradient for all nodes.
	said, dSaid, dSums, dInputs kernel.Matrix
	saidT, inputsT              kernel.Matrix
	dMass, ones                 []float32
}

// gather returns C for a block.
func (a *rivalScratch) gather(r *round, start, end int) kernel.Matrix {
	said := a.said.Slice(0, end-start)
	r.rivals.joins.Slice(start, end).Rivals(said, r.rivals.sums, r.h.Slice(start, end), r.p[start:end])
	return said
}

func (a *rivalScratch) hearBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	dInputs := a.dInputs.Slice(0, end-start)
	kernel.AddOuter(g.dW.rivalsHeard, a.gather(r, start, end), dZ)
	kernel.AddOuter(g.dW.rivalInputs, r.rivals.inputs.Slice(start, end), dZ)
	kernel.Mul(a.dSaid.Slice(start, end), dZ, a.saidT)
	kernel.Mul(dInputs, dZ, a.inputsT)
	r.rivals.inputsBack(g.dP, a.dMass, r.p, dInputs, start)
}

// inputsBack adds to the gradients of the beliefs and the masses, for the block of nodes from start.
func (v *rivals) inputsBack(dP, dMass, p []float32, dInputs kernel.Matrix, start int) {
	for i := range dInputs.Rows {
		node, dX := start+i, (*[RivalInputColumns]float32)(dInputs.Data[i*RivalInputColumns:])
		belief, dLog := p[node], dX[logFreeInput]/2
		if v.free[node] <= leastFree {
			dLog = 0
		}
		dRests := dX[restInput]/2 + float32(dX[clashInput]*belief)
		dBelief := float32(dX[clashInput] * 2 * v.inputs.Data[node*RivalInputColumns+restInput])
		for _, unit := range v.joins.Of(node) {
			room := 1 - (v.mass[unit] - belief)
			dRest := dRests - ifPositive(dLog, room)/(abs(room)+kernel.LogFloor)
			dMass[unit] += dRest + ifPositive(dX[overflowInput], v.mass[unit]-1)
			dBelief -= dRest
		}
		dP[node] += dBelief
	}
}

// ifPositive is x, or 0 if like is negative, without a branch.
func ifPositive(x, like float32) float32 { return float32((x + signed(x, like)) * 0.5) }

func (a *rivalScratch) endBack(r *round, g *gradients) {
	joins := r.rivals.joins
	joins.Gather(g.dP, a.dMass)
	// Rivals hear each other alike, so the gradient takes the way that the message took.
	for len(a.ones) < r.h.Rows {
		a.ones = append(a.ones, 1)
	}
	a.dSums.Resize(r.l.AtMostOneRows, r.h.Cols)
	clear(a.dSums.Data)
	joins.Pool(a.dSums, a.dSaid, a.ones[:r.h.Rows])
	joins.RivalsBack(g.dH, g.dP, a.dSums, a.dSaid, r.h, r.p)
}

const signBit = 1 << 31

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// signed is x, or -x if like is negative, without a branch that would be hard to predict.
func signed(x, like float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(like)&signBit)
}
