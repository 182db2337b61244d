package ops

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// hashRegistry keeps the 32-bit hashes of an expression's nodes apart, since
// gorgonia's compiler takes nodes that hash alike to be one node. The ops of
// the expression hold it, so it is freed with them.
type hashRegistry struct {
	taken   map[uint32]bool
	entered int // the number of the expression's nodes that are in taken
	serial  int
	// sums has, for each node, the hash of the sum of its gradients so far.
	sums map[*gorgonia.Node]uint32
	// adders has gorgonia's Add, by the dimensions of its operands.
	adders map[int]gorgonia.Op
}

type ownOp interface {
	gorgonia.Op
	core() *op
}

func hashesOf(g *gorgonia.ExprGraph) *hashRegistry {
	for _, node := range slices.Backward(g.AllNodes()) {
		if o, ok := node.Op().(ownOp); ok {
			return o.core().hashRegistry
		}
	}
	return &hashRegistry{taken: map[uint32]bool{}, sums: map[*gorgonia.Node]uint32{}, adders: map[int]gorgonia.Op{}}
}

// add applies an op under a serial number that gives its node a hash of its own.
func add(o ownOp, operands gorgonia.Nodes) (*gorgonia.Node, error) {
	g := operands[0].Graph()
	l, nodes := hashesOf(g), g.AllNodes()
	for _, node := range nodes[min(l.entered, len(nodes)):] {
		l.taken[node.Hashcode()] = true
	}
	l.entered = len(nodes)
	hashes := make([]uint32, len(operands))
	for i, operand := range operands {
		hashes[i] = operand.Hashcode()
	}
	for {
		l.serial++
		o.core().hashRegistry, o.core().serial = l, l.serial
		if l.claim(o.core(), hashOf(o, o.core().shape, hashes...)) {
			return gorgonia.ApplyOp(o, operands...)
		}
	}
}

// claim takes a hash if it is free. For a gradient, so must be the hash of the
// node with which Grad will add it to the earlier gradients of the same node.
func (l *hashRegistry) claim(o *op, hash uint32) bool {
	sum := hash
	if earlier, ok := l.sums[o.gradientOf]; ok {
		sum = hashOf(l.adder(o.shape), o.shape, earlier, hash)
	}
	if l.taken[hash] || l.taken[sum] {
		return false
	}
	l.taken[hash], l.taken[sum] = true, true
	if o.gradientOf != nil {
		l.sums[o.gradientOf] = sum
	}
	return true
}

func (l *hashRegistry) adder(shape tensor.Shape) gorgonia.Op {
	if l.adders[len(shape)] == nil {
		x := gorgonia.NewUniqueNode(gorgonia.In(gorgonia.NewGraph()), gorgonia.WithType(typeOf(len(shape))), gorgonia.WithShape(shape...))
		l.adders[len(shape)] = gorgonia.Must(gorgonia.Add(x, x)).Op()
	}
	return l.adders[len(shape)]
}

// hashOf foretells a node's Hashcode: once it is in a graph, it cannot be taken out.
func hashOf(o gorgonia.Op, shape tensor.Shape, operands ...uint32) uint32 {
	h := fnv.New32a()
	_, _ = fmt.Fprintf(h, "%v%v", typeOf(len(shape)), shape)
	o.WriteHash(h)
	tail := []byte{byte(len(operands))}
	for _, operand := range operands {
		tail = binary.LittleEndian.AppendUint32(tail, operand)
	}
	_, _ = h.Write(tail)
	return h.Sum32()
}
