package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Candidates is what the ops over candidates read as they run, so that one expression serves
// every puzzle. Its matrices have a row for each of the state's nodes, and then spare rows up
// to Rows. The ops here set those to zero, and give them no gradient.
type Candidates struct {
	Rows  int
	State *state.State
	// The losses read the rest.
	Solution                    cover.Solution
	DeadWeight, LookAheadWeight float64
}

// NewOverCandidates returns a builder whose matrices have a row for each candidate, and not
// for each cell. Set c's State before each run. The weights are named as for [New].
func NewOverCandidates(c *Candidates, weights gorgonia.Nodes) *Builder {
	b := &Builder{candidates: c, weights: weights, transposes: map[*gorgonia.Node]*gorgonia.Node{}}
	b.begin("ops.NewOverCandidates", weights...)
	return b
}

// nodes requires x to be a matrix with a row for each candidate and, unless that is 0, so many columns.
func (c call) nodes(role string, x *gorgonia.Node, cols int) nodeDims {
	d := c.matrix(role, x)
	c.require(c.b.candidates != nil, "it is for a model over candidates, and this one is over cells")
	if c.ok() {
		c.require(d.rows == c.b.candidates.Rows, "%s must have a row for each candidate", role)
		c.require(cols == 0 || d.cols == cols, "%s must have the width %d", role, cols)
	}
	return nodeDims{c.b.candidates, d.cols}
}

// nodeDims are the dimensions of a matrix with a row for each candidate.
type nodeDims struct {
	*Candidates
	cols int
}

func (d nodeDims) withCols(cols int) nodeDims { return nodeDims{d.Candidates, cols} }

func (d nodeDims) shape() []int {
	if d.Candidates == nil {
		return nil
	}
	return []int{d.Rows, d.cols}
}

func (d nodeDims) read(data []float32) kernel.Matrix { return kernel.View(data, d.State.Len(), d.cols) }

// write is read for a result: it clears the spare rows. For a gradient that nothing needs, it returns new memory.
func (d nodeDims) write(data []float32) kernel.Matrix {
	if data == nil {
		return kernel.NewMatrix(d.State.Len(), d.cols)
	}
	clear(data[d.State.Len()*d.cols:])
	return d.read(data)
}

// SoftmaxWithinVariables turns a column of logits into beliefs, which add up to 1 in each variable.
func (b *Builder) SoftmaxWithinVariables(logits *gorgonia.Node) *gorgonia.Node {
	c := b.begin("SoftmaxWithinVariables", logits)
	d := c.nodes("the logits", logits, 1)
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			d.State.Layout().Softmax(d.write(out).Data)
		},
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			copy(dIn[0], dOut)
			recurrent.SoftmaxBack(d.State.Layout(), d.write(dIn[0]).Data, out)
		},
	})
}

// UnitKind picks some of the groups that a candidate is in.
type UnitKind int

// The kinds of group.
const (
	OwnVariable UnitKind = iota
	ExactUnits
	AtMostOneUnits
)

// SumOthers sets each row to the sum, over the candidate's groups of one kind, of the other rows of x there.
func (b *Builder) SumOthers(kind UnitKind, x *gorgonia.Node) *gorgonia.Node {
	c := b.begin("SumOthers", x)
	d := c.nodes("x", x, 0)
	c.require(kind >= OwnVariable && kind <= AtMostOneUnits, "there is no kind of unit %d", kind)
	var own kernel.Joins
	// The map is its own transpose, so it also gives the gradient.
	sum := func(out, x []float32) {
		l := d.State.Layout()
		joins, rows := l.AtMostOne, l.AtMostOneRows
		if kind != AtMostOneUnits {
			own = kernel.Joins{Starts: append(own.Starts[:0], 0), Rows: own.Rows[:0]}
			for node := range d.State.Len() {
				all := l.Exact.Of(node)
				join(&own, [][]int32{all[:1], all[1:]}[kind]...)
			}
			joins, rows = own, l.ExactRows
		}
		clear(out)
		if rows > 0 {
			sums, ones := b.pool(joins, rows, d.read(x), nil)
			joins.Rivals(d.read(out), sums, d.read(x), ones)
			kernel.AddScaled(out, out, 1) // Rivals gives half
		}
	}
	return c.apply(Func{
		Shape:    d.shape(),
		Forward:  func(out []float32, in [][]float32) { sum(out, in[0]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { sum(dIn[0], dOut) },
	})
}

// pool sums the weighted rows of x into a table. For nil weights it takes ones, and returns them.
func (b *Builder) pool(joins kernel.Joins, rows int, x kernel.Matrix, weights []float32) (kernel.Matrix, []float32) {
	if weights == nil {
		weights = b.scratch(1, x.Rows, 1).Data
		for i := range weights {
			weights[i] = 1
		}
	}
	sums := b.scratch(0, rows, x.Cols)
	clear(sums.Data)
	joins.Pool(sums, x, weights)
	return sums, weights
}

// WeighOthers is [A B] of the recurrent model, [rows, 2H]: the vectors h of the others in a candidate's
// variable, and in its exact units, weighted by their beliefs p. Half of the channels hold means.
func (b *Builder) WeighOthers(h, p *gorgonia.Node) *gorgonia.Node {
	c := b.begin("WeighOthers", h, p)
	d, column := c.nodes("h", h, 0), c.nodes("p", p, 1)
	heard, piece := d.withCols(2*d.cols), new(recurrent.Piece)
	return c.apply(Func{
		Shape: heard.shape(),
		Forward: func(out []float32, in [][]float32) {
			piece.Others(heard.write(out), d.State.Layout(), d.read(in[0]), column.read(in[1]).Data)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			piece.OthersBack(d.write(dIn[0]), column.write(dIn[1]).Data, heard.read(dOut))
		},
	})
}

// WeighRivals is C of the recurrent model: half the sum of p h over the others in a candidate's at-most-one units.
func (b *Builder) WeighRivals(h, p *gorgonia.Node) *gorgonia.Node {
	c := b.begin("WeighRivals", h, p)
	d, column := c.nodes("h", h, 0), c.nodes("p", p, 1)
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			l := d.State.Layout()
			if l.AtMostOneRows == 0 {
				clear(out)
				return
			}
			sums, beliefs := b.pool(l.AtMostOne, l.AtMostOneRows, d.read(in[0]), column.read(in[1]).Data)
			l.AtMostOne.Rivals(d.write(out), sums, d.read(in[0]), beliefs)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			l := d.State.Layout()
			clearAll(dIn)
			if l.AtMostOneRows > 0 {
				dSums, _ := b.pool(l.AtMostOne, l.AtMostOneRows, d.read(dOut), nil)
				l.AtMostOne.RivalsBack(d.write(dIn[0]), column.write(dIn[1]).Data, dSums, d.read(dOut), d.read(in[0]), column.read(in[1]).Data)
			}
		},
	})
}

// BeliefInputs is x of the recurrent model, [rows, 8]: what the beliefs p say of a candidate's
// variable and exact units, and its noise, to which no gradient passes.
func (b *Builder) BeliefInputs(p, noise *gorgonia.Node) *gorgonia.Node {
	c := b.begin("BeliefInputs", p, noise)
	column := c.nodes("p", p, 1)
	c.nodes("the noise", noise, 1)
	x, piece := column.withCols(recurrent.InputColumns), new(recurrent.Piece)
	return c.apply(Func{
		Shape: x.shape(),
		Forward: func(out []float32, in [][]float32) {
			piece.Inputs(x.write(out), x.State.Layout(), column.read(in[0]).Data, column.read(in[1]).Data)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			clear(dIn[1])
			piece.InputsBack(column.write(dIn[0]).Data, x.read(dOut))
		},
	})
}

// RivalInputs is v of the recurrent model, [rows, 4]: what the beliefs p say of a candidate's at-most-one units.
func (b *Builder) RivalInputs(p *gorgonia.Node) *gorgonia.Node {
	c := b.begin("RivalInputs", p)
	column := c.nodes("p", p, 1)
	v, piece := column.withCols(recurrent.RivalInputColumns), new(recurrent.Piece)
	return c.apply(Func{
		Shape: v.shape(),
		Forward: func(out []float32, in [][]float32) {
			clear(out)
			if v.State.Layout().AtMostOneRows > 0 {
				piece.RivalInputs(v.read(out), v.State.Layout(), column.read(in[0]).Data)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			clear(dIn[0])
			if v.State.Layout().AtMostOneRows > 0 {
				piece.RivalInputsBack(column.read(dIn[0]).Data, v.read(dOut))
			}
		},
	})
}
