package ops

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/values"
)

// Machine runs an expression that has only this package's ops and their
// gradients. It gives the bits that gorgonia's tape machine gives, with less
// work between the ops, and in memory that it reuses while that is still in cache.
type Machine struct {
	inputs gorgonia.Nodes
	steps  []step
	memory map[*gorgonia.Node]*[]float32
}

// step is one op, with the memory of its operands.
type step struct {
	name     string
	operands []*[]float32
	in       [][]float32
	compute  func(in [][]float32)
}

// NewMachine prepares the whole expression of result. The values of result and
// of more can be read after a run. It reports false if there are stock ops other than Add.
func NewMachine(result *gorgonia.Node, more ...*gorgonia.Node) (*Machine, bool) {
	kept := append(gorgonia.Nodes{result}, more...)
	if checkOperands(kept) != nil {
		return nil, false
	}
	g := result.Graph()
	m, sums := &Machine{memory: map[*gorgonia.Node]*[]float32{}}, adders{}
	var computed gorgonia.Nodes
	for _, node := range g.AllNodes() {
		if _, own := node.Op().(ownOp); own || sums.isSum(node) {
			computed = append(computed, node)
		} else if len(operandsOf(node)) == 0 && values.Floats(node.Value()) != nil {
			m.inputs, m.memory[node] = append(m.inputs, node), new([]float32)
		} else {
			return nil, false
		}
	}
	m.plan(sumEarly(computed), kept)
	return m, true
}

func operandsOf(node *gorgonia.Node) (operands gorgonia.Nodes) {
	for each := node.Graph().From(node.ID()); each.Next(); {
		operands = append(operands, each.Node().(*gorgonia.Node))
	}
	return operands
}

// adders holds gorgonia's op Add, by the dimensions of its operands. Its type is not exported.
type adders map[int]gorgonia.Op

// isSum recognises gorgonia's Add of two nodes of one shape, with which Grad joins gradients.
func (a adders) isSum(node *gorgonia.Node) bool {
	terms := operandsOf(node)
	if len(terms) != 2 || checkOperands(append(terms, node)) != nil || !slices.Equal(terms[0].Shape(), terms[1].Shape()) {
		return false
	}
	dims := node.Dims()
	if a[dims] == nil {
		x := gorgonia.NewUniqueNode(gorgonia.In(gorgonia.NewGraph()), gorgonia.WithType(typeOf(dims)), gorgonia.WithShape(node.Shape()...))
		a[dims] = gorgonia.Must(gorgonia.Add(x, x)).Op()
	}
	return node.Op().Hashcode() == a[dims].Hashcode()
}

// sumEarly moves each sum up to its later operand. Grad leaves a weight's
// sums to the end, which would keep the gradient of every round until then.
func sumEarly(nodes gorgonia.Nodes) gorgonia.Nodes {
	turn := map[*gorgonia.Node]int{}
	for i, node := range nodes {
		if _, own := node.Op().(ownOp); own {
			turn[node] = i
		} else {
			terms := operandsOf(node)
			turn[node] = max(turn[terms[0]], turn[terms[1]])
		}
	}
	slices.SortStableFunc(nodes, func(a, b *gorgonia.Node) int { return turn[a] - turn[b] })
	return nodes
}

// plan makes the steps, and gives each node memory that is free from its step to its last use.
func (m *Machine) plan(nodes, kept gorgonia.Nodes) {
	uses := map[*gorgonia.Node]int{}
	for _, node := range nodes {
		for _, operand := range operandsOf(node) {
			uses[operand]++
		}
	}
	for _, node := range slices.Concat(kept, m.inputs) {
		uses[node]++
	}
	free := map[int][][]float32{} // by size, the latest last
	take := func(node *gorgonia.Node) (data []float32) {
		size := sizeOf(node.Shape())
		if last := len(free[size]) - 1; last >= 0 {
			data, free[size] = free[size][last], free[size][:last]
		} else {
			data = make([]float32, size)
		}
		m.memory[node] = &data
		return data
	}
	releaseUnused := func(node *gorgonia.Node) {
		if data := m.memory[node]; data != nil && uses[node] == 0 {
			free[len(*data)] = append(free[len(*data)], *data)
		}
	}
	for _, node := range nodes {
		operands := operandsOf(node)
		if name, compute := stepOf(node, take); compute != nil {
			s := step{name: name, in: make([][]float32, len(operands)), compute: compute}
			for _, operand := range operands {
				s.operands = append(s.operands, m.memory[operand])
			}
			m.steps = append(m.steps, s)
		}
		for _, operand := range operands {
			uses[operand]--
			releaseUnused(operand)
		}
		releaseUnused(node)
	}
}

// stepOf returns a node's work, on memory from take. The parts of a gradient have none of their own.
func stepOf(node *gorgonia.Node, take func(*gorgonia.Node) []float32) (name string, compute func(in [][]float32)) {
	own, ok := node.Op().(ownOp)
	if !ok {
		out := take(node)
		return "Add", func(in [][]float32) { kernel.Plus(out, in[0], in[1], 1) }
	}
	switch o := own.core(); {
	case o.backward != nil:
		dIn := make([][]float32, len(o.backward.parts))
		for i, part := range o.backward.parts {
			if o.backward.isWanted(i) {
				dIn[i] = take(part)
			}
		}
		return o.name, func(in [][]float32) { o.backward.run(dIn, in) }
	case o.compute != nil:
		out := take(node)
		return o.name, func(in [][]float32) { o.compute(out, in) }
	}
	return "", nil
}

// Run computes every node from the present values of the inputs.
func (m *Machine) Run() (err error) {
	for _, input := range m.inputs {
		data := values.Floats(input.Value())
		if len(data) != sizeOf(input.Shape()) {
			return fmt.Errorf("the input %s holds %d float32s, not %d", input.Name(), len(data), sizeOf(input.Shape()))
		}
		*m.memory[input] = data
	}
	var name string
	defer catch(&name, &err)
	for _, s := range m.steps {
		for i, operand := range s.operands {
			s.in[i] = *operand
		}
		name = s.name
		s.compute(s.in)
	}
	return nil
}

// Value returns the numbers of a node that was given to [NewMachine], until the next run.
func (m *Machine) Value(node *gorgonia.Node) []float32 { return *m.memory[node] }
