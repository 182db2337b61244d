package nbp

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/lists"
	"github.com/sudokugnn/sudokugnn/internal/portable"
)

// A node is a unit or a candidate. Nodes are sorted by their number of joins and put side by side in
// blocks, so that a vector instruction serves a whole block. A block's joins are rows, with one for each node.
const lanes = 16

// A batch of blocks passes through all its stages while it is in the fastest cache. Only a single block may have more rows.
const batchBlocks, batchRows = 16, 96

// layout is where the nodes and joins of a graph lie in memory.
type layout struct {
	units      [kinds]side
	candidates side
	// placeOf has the place of each candidate among the nodes of its side.
	placeOf []int32
	// sizes has the input log(size)/2 - 1 for each exact unit.
	sizes []float32
	// joins counts those that are real, and messages also those that fill up blocks.
	joins, messages int
}

// side is the blocks of the candidates, or of one kind of unit.
type side struct {
	nodes int
	// The joins of block i are starts[i] up to starts[i+1]. Units of all kinds count them end to end.
	starts []int32
	// joined has, for each join, the place of a unit's candidate or of a candidate's message.
	joined []int32
	// batches divide the blocks.
	batches []stretch
}

// stretch is the blocks of one batch, from up to to. Its starts count from its own first join.
type stretch struct {
	from, to int
	starts   []int32
}

func (s *side) blocks() int { return len(s.starts) - 1 }

// newSide lays out nodes of the given sizes, and returns the place of each.
func newSide(sizes []int32, firstJoin int) (s side, placeOf []int32) {
	var largest int32
	for _, size := range sizes {
		largest = max(largest, size)
	}
	// A counting sort, largest first, keeps neighbours in the problem near each other in memory.
	next := make([]int32, largest+2)
	for _, size := range sizes {
		next[largest-size+1]++
	}
	for i := range largest {
		next[i+1] += next[i]
	}
	s = side{nodes: len(sizes), starts: make([]int32, (len(sizes)+lanes-1)/lanes+1)}
	placeOf = make([]int32, len(sizes))
	for node, size := range sizes {
		place := next[largest-size]
		placeOf[node], next[largest-size] = place, place+1
		if place%lanes == 0 {
			s.starts[place/lanes+1] = size * lanes
		}
	}
	s.starts[0] = int32(firstJoin)
	for i := range s.blocks() {
		s.starts[i+1] += s.starts[i]
	}
	s.divide()
	return s, placeOf
}

func (s *side) divide() {
	for from, to := 0, 1; from < s.blocks(); to++ {
		if to < s.blocks() && to-from < batchBlocks && s.starts[to+1]-s.starts[from] <= batchRows*lanes {
			continue
		}
		starts := slices.Clone(s.starts[from : to+1])
		for i := range starts {
			starts[i] -= s.starts[from]
		}
		s.batches, from = append(s.batches, stretch{from, to, starts}), to
	}
}

// firstJoin is that of the node in a place. Each later one is a row further.
func (s *side) firstJoin(place int32) int32 { return s.starts[place/lanes] + place%lanes }

func newLayout(units [kinds]lists.Of[int32], candidates int) (l layout) {
	var placesOfUnits [kinds][]int32
	degrees := make([]int32, candidates)
	for kind := range units {
		sizes := make([]int32, units[kind].Len())
		for unit := range sizes {
			sizes[unit] = int32(len(units[kind].At(unit)))
		}
		for _, candidate := range units[kind].Items {
			degrees[candidate]++
		}
		s, placeOf := newSide(sizes, l.messages)
		l.units[kind], placesOfUnits[kind] = s, placeOf
		l.joins, l.messages = l.joins+len(units[kind].Items), int(s.starts[s.blocks()])
	}
	l.candidates, l.placeOf = newSide(degrees, 0)

	// Joins that only fill up a block point just past the last logit or message.
	members := slices.Repeat([]int32{int32(l.candidates.blocks() * lanes)}, l.messages)
	l.candidates.joined = slices.Repeat([]int32{int32(l.messages)}, int(l.candidates.starts[l.candidates.blocks()]))
	next := degrees
	for candidate, place := range l.placeOf {
		next[candidate] = l.candidates.firstJoin(place)
	}
	for kind := range units {
		l.units[kind].joined = members
		for unit, place := range placesOfUnits[kind] {
			join := l.units[kind].firstJoin(place)
			for _, candidate := range units[kind].At(unit) {
				members[join], l.candidates.joined[next[candidate]] = l.placeOf[candidate], join
				join, next[candidate] = join+lanes, next[candidate]+lanes
			}
		}
	}
	l.sizes = make([]float32, l.units[exact].blocks()*lanes)
	for unit, place := range placesOfUnits[exact] {
		l.sizes[place] = sizeInputs[min(len(units[exact].At(unit)), len(sizeInputs))-1]
	}
	return l
}

// sizeInputs end where training does: a larger unit passes for one of the largest that the network knows.
var sizeInputs = func() (inputs [48]float32) {
	for i := range inputs {
		inputs[i] = float32(portable.Log(float64(i+1))/2) - 1
	}
	return inputs
}()

// batch is what a stage works on. The assembly finds its fields by name.
type batch struct {
	weights *Weights
	kind    *kindWeights
	biases  *biases

	blocks int
	// starts bounds the joins of each block, from 0.
	starts []int32

	// By join: the index of its other end in gathered, which is all logits or all messages; a unit's messages and odds.
	joined      []int32
	gathered    []float32
	messages, q []float32

	// By node, from round to round.
	g0, g1, size      []float32
	logit, h0, h1, h2 []float32
	// By node, from stage to stage.
	noise                          []float32
	sumQ, sumP, sumSquares, chosen []float32
	bias, floor, weight, says      []float32
	sumM                           []float32

	// broken counts units, by their lane.
	broken []float32
}

func (b *batch) nodes() int { return b.blocks * lanes }

// joinsOf returns a node's first join and a bound on its last.
func (b *batch) joinsOf(node int) (first, end int) {
	return int(b.starts[node/lanes]) + node%lanes, int(b.starts[node/lanes+1])
}
