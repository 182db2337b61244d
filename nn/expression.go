package nn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// expressionKey says which expression a lesson needs. A gorgonia graph has fixed shapes, so there is one for each.
type expressionKey struct {
	// graph is nil if the rows are candidates, and not cells.
	graph        *graph.Graph
	rows, rounds int
	// fresh says that the rounds begin with the network's Start, and not with a carried state.
	fresh, training, atMostOne bool
}

// expression is a network, built for one key, with the memory of its inputs and outputs.
type expression struct {
	expressionKey
	*program
	b           *ops.Builder
	nodes       *gorgonia.ExprGraph
	weightNodes gorgonia.Nodes
	candidates  ops.Candidates
	err         error

	// The expression has its own copy of the weights, since stock ops may write to their operands.
	ownWeights, seed []float32
	// values holds the inputs and the outputs that an adapter has named.
	values map[string][]float32
	// noise has a matrix for each draw.
	noise [][]float32
	// first and last hold the matrices of the state, which have these widths. A fresh expression has no first.
	first, last [][]float32
	widths      []int
	// perNode is scratch memory, with a number for each node of a state.
	perNode []float32
}

// compile builds the expression of a key. Each build has other hashes, so a collision calls for another.
func (m *opsModel) compile(key expressionKey) (e *expression, err error) {
	for range 5 {
		e = m.newExpression(key)
		result := m.adapter.build(e)
		if err = cmp.Or(e.b.Err(), e.err); err != nil {
			break
		}
		if key.training {
			e.program, err = compile(result, nil, e.weightNodes)
		} else {
			e.program, err = compile(result, nil, nil)
		}
		if !errors.Is(err, errCollision) {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("building model %s: %w", m.arch.Name, err)
	}
	return e, nil
}

func (m *opsModel) newExpression(key expressionKey) *expression {
	e := &expression{
		expressionKey: key, nodes: gorgonia.NewGraph(), candidates: ops.Candidates{Rows: key.rows},
		ownWeights: make([]float32, len(m.weights.Data)), values: map[string][]float32{}, widths: m.widths,
	}
	for _, tensor := range m.weights.cut(e.ownWeights) {
		e.weightNodes = append(e.weightNodes, newInput(e.nodes, "weight "+tensor.Name, tensor.Data, tensor.Shape...))
	}
	if key.graph != nil {
		e.b = ops.New(key.graph, e.weightNodes)
	} else {
		e.b = ops.NewOverCandidates(&e.candidates, e.weightNodes)
	}
	if key.training {
		e.seed = make([]float32, 2)
		newInput(e.nodes, ops.TrainingSeed, e.seed, 2)
	}
	return e
}

// require keeps the first error of the build, and reports whether there is none so far.
func (e *expression) require(holds bool, format string, args ...any) bool {
	if !holds && e.err == nil {
		e.err = fmt.Errorf(format, args...)
	}
	return e.ok()
}

func (e *expression) ok() bool { return e.err == nil && e.b.Err() == nil }

func (e *expression) fits(x *gorgonia.Node, cols int) bool {
	return x != nil && slices.Equal(x.Shape(), []int{e.rows, cols})
}

// scalar requires a loss to be one.
func (e *expression) scalar(loss *gorgonia.Node) *gorgonia.Node {
	e.require(loss != nil && loss.IsScalar(), "its loss must be a scalar")
	return loss
}

// input adds an input of so many columns.
func (e *expression) input(name string, cols int) *gorgonia.Node {
	e.values[name] = make([]float32, e.rows*cols)
	return newInput(e.nodes, name, e.values[name], e.rows, cols)
}

// output passes a node on, and copies its value in every run. The node's own memory is gorgonia's to use again.
func (e *expression) output(name string, x *gorgonia.Node) *gorgonia.Node {
	if x == nil {
		return nil
	}
	value := make([]float32, x.Shape().TotalSize())
	e.values[name] = value
	return e.b.Apply(ops.Func{
		Name: name, Shape: x.Shape(),
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			copy(value, in[0])
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { copy(dIn[0], dOut) },
	}, x)
}

// recurrence is how an adapter calls a network that runs in rounds.
type recurrence struct {
	noiseCols int
	start     func(noise *gorgonia.Node) gorgonia.Nodes
	round     func(noise *gorgonia.Node, parts gorgonia.Nodes) gorgonia.Nodes
	// read gets the state after so many rounds, from 0 on.
	read func(rounds int, parts gorgonia.Nodes)
}

// unroll adds the rounds of the key, with their noise and the state that they carry.
func (e *expression) unroll(r recurrence) {
	var noise *gorgonia.Node
	var parts gorgonia.Nodes
	for round := 0; round <= e.rounds && e.ok(); round++ {
		if draw := max(round-1, 0) / state.NoiseRounds; draw == len(e.noise) {
			name := fmt.Sprint("noise ", draw)
			noise = e.input(name, r.noiseCols)
			e.noise = append(e.noise, e.values[name])
		}
		if round == 0 {
			parts = e.firstState(r, noise)
		} else {
			parts = slices.Clone(r.round(noise, parts))
		}
		if !e.require(len(parts) > 0 && slices.EqualFunc(parts, e.widths, e.fits),
			"its start and its round must give a state of one shape: matrices of %d rows and the widths %v", e.rows, e.widths) {
			return
		}
		if round > 0 && round == e.rounds {
			for i := range parts {
				name := fmt.Sprint("last state ", i)
				parts[i] = e.output(name, parts[i])
				e.last = append(e.last, e.values[name])
			}
		}
		r.read(round, parts)
	}
}

func (e *expression) firstState(r recurrence, noise *gorgonia.Node) (parts gorgonia.Nodes) {
	if !e.fresh {
		for i, width := range e.widths {
			name := fmt.Sprint("state ", i)
			parts = append(parts, e.input(name, width))
			e.first = append(e.first, e.values[name])
		}
		return parts
	}
	parts = r.start(noise)
	if e.widths == nil {
		for _, part := range parts {
			if part != nil && part.Dims() == 2 {
				e.widths = append(e.widths, part.Shape()[1])
			}
		}
	}
	return parts
}

// loadState copies hidden vectors to the first state, and clears its spare rows.
func (e *expression) loadState(hidden []float32, width int) {
	e.eachRun(hidden, width, e.first, func(own, part []float32) { copy(part, own) })
	for i, part := range e.first {
		clear(part[len(hidden)/width*e.widths[i]:])
	}
}

// eachRun visits the numbers of a state's matrices, beside their place in the hidden vectors.
func (e *expression) eachRun(hidden []float32, width int, parts [][]float32, visit func(own, part []float32)) {
	if len(parts) == 1 {
		visit(hidden, parts[0])
		return
	}
	offset := 0
	for i, part := range parts {
		cols := e.widths[i]
		for row := range len(hidden) / width {
			visit(hidden[row*width+offset:][:cols], part[row*cols:][:cols])
		}
		offset += cols
	}
}
