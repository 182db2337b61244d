package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// weightPrefix starts the name of each weight's node.
const weightPrefix = "weight "

// Inputs are what an expression over cells knows of its boards. Each has a row for each cell.
type Inputs struct {
	// Puzzle is one-hot, with a column for the blank and for each digit.
	Puzzle *gorgonia.Node
	// Noise, in a network that runs in rounds, has a column for each digit. A network that
	// reads it learns to try what it suggests, which is how rollout leaves a wrong board.
	Noise *gorgonia.Node
}

// Builder adds ops to an expression over boards of one graph. It keeps its
// first error, after which every op does nothing and returns nil, so a model
// checks once, with [Builder.Result].
type Builder struct {
	// One of graph and candidates is set.
	graph      *graph.Graph
	candidates *Candidates
	weights    gorgonia.Nodes
	err        error
	// transposes has the node of each weight's transpose, which its uses share.
	transposes map[*gorgonia.Node]*gorgonia.Node
	edges      map[bool]*Edges // by whether they have loops
	spare      []kernel.Matrix
}

// New returns a builder for boards of g. Each of weights is named "weight "
// and then its tensor's name.
func New(g *graph.Graph, weights gorgonia.Nodes) *Builder {
	b := &Builder{graph: g, weights: weights, transposes: map[*gorgonia.Node]*gorgonia.Node{}, edges: map[bool]*Edges{}}
	if g == nil {
		b.err = errors.New("ops.New: the graph is nil")
	} else if len(weights) > 0 {
		b.begin("ops.New", weights...)
	}
	return b
}

// Graph returns the graph of the boards, or nil in a model over candidates.
func (b *Builder) Graph() *graph.Graph { return b.graph }

// Err returns the first error.
func (b *Builder) Err() error { return b.err }

// Result returns x, or the first error.
func (b *Builder) Result(x *gorgonia.Node) (*gorgonia.Node, error) {
	if !b.begin("Result", x).ok() {
		return nil, b.err
	}
	return x, nil
}

// Weight returns the weight whose tensor has the given name.
func (b *Builder) Weight(name string) *gorgonia.Node {
	if b.err != nil {
		return nil
	}
	var names []string
	for _, weight := range b.weights {
		if weight.Name() == weightPrefix+name {
			return weight
		}
		names = append(names, strings.TrimPrefix(weight.Name(), weightPrefix))
	}
	b.err = fmt.Errorf("there is no weight %q among %q", name, names)
	return nil
}

// Apply adds an op of your own.
func (b *Builder) Apply(f Func, inputs ...*gorgonia.Node) (result *gorgonia.Node) {
	if b.err == nil {
		result, b.err = f.Apply(inputs...)
	}
	return result
}

// scratch returns matrix i of those that the ops share as they run, one after
// another, which keeps it in cache. Its contents are undefined.
func (b *Builder) scratch(i, rows, cols int) kernel.Matrix {
	for len(b.spare) <= i {
		b.spare = append(b.spare, kernel.Matrix{})
	}
	b.spare[i].Resize(rows, cols)
	return b.spare[i]
}

// call is an op while it is being built. Its checks do nothing after an error,
// and then give dimensions of 0.
type call struct {
	b        *Builder
	name     string
	operands gorgonia.Nodes
}

func (b *Builder) begin(name string, operands ...*gorgonia.Node) call {
	if b.err == nil {
		if err := checkOperands(operands); err != nil {
			b.err = fmt.Errorf("%s: %w", name, err)
		}
	}
	return call{b, name, slices.Clone(operands)}
}

// withOptional appends those optional operands that are given.
func withOptional(operands gorgonia.Nodes, optional ...*gorgonia.Node) gorgonia.Nodes {
	for _, node := range optional {
		if node != nil {
			operands = append(operands, node)
		}
	}
	return operands
}

func (c call) ok() bool { return c.b.err == nil }

func (c call) require(holds bool, format string, args ...any) {
	if !c.ok() || holds {
		return
	}
	shapes := make([]string, len(c.operands))
	for i, operand := range c.operands {
		shapes[i] = fmt.Sprint([]int(operand.Shape()))
	}
	c.b.err = fmt.Errorf("%s(%s): %s", c.name, strings.Join(shapes, ", "), fmt.Sprintf(format, args...))
}

// shaped requires a shape of x.
func (c call) shaped(role string, x *gorgonia.Node, shape ...int) {
	c.require(c.ok() && slices.Equal(x.Shape(), shape), "%s must have the shape %v", role, shape)
}

// matrix requires x to be a matrix.
func (c call) matrix(role string, x *gorgonia.Node) dims {
	c.require(c.ok() && x.Dims() == 2, "%s must be a matrix", role)
	if !c.ok() {
		return dims{}
	}
	return dims{x.Shape()[0], x.Shape()[1]}
}

// cells requires x to be a matrix with a row for each cell of whole boards.
func (c call) cells(role string, x *gorgonia.Node) dims {
	d := c.matrix(role, x)
	c.require(c.b.graph != nil, "it is for a model over cells, and this one is over candidates")
	if c.ok() {
		cells := c.b.graph.Cells()
		c.require(d.rows%cells == 0, "%s must have a row for each of the %d cells of each board", role, cells)
	}
	return d
}

// apply adds the op. Its Backward skips the gradients that are nil.
func (c call) apply(f Func) *gorgonia.Node {
	f.Name, f.Skips = c.name, true
	return c.b.Apply(f, c.operands...)
}
