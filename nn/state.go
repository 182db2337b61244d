package nn

import (
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// State is a recurrent model's work on one puzzle: which candidates are still
// live, and a hidden vector for each. A cell always has a live candidate.
//
// Rounds change a state in place. Narrowing it returns a new one.
type State struct {
	graph *graph.Graph
	live  []digitSet // by cell
	layout
	hidden  kernel.Matrix // [nodes, H]
	beliefs []float32     // [nodes]
}

// Start returns the state before the first round. A given cell has one
// candidate, and a blank cell has all of them.
func (m *Recurrent) Start(puzzle graph.Board) *State {
	g := puzzle.Graph()
	live := make([]digitSet, g.Cells())
	for cell := range live {
		live[cell] = 1<<g.Size() - 1
		if given := puzzle.At(cell); given != 0 {
			live[cell] = only(given)
		}
	}
	s := newState(g, live, m.hidden)
	s.softmax(s.beliefs)
	return s
}

func newState(g *graph.Graph, live []digitSet, width int) *State {
	s := &State{graph: g, live: live, layout: newLayout(g, live)}
	s.hidden, s.beliefs = kernel.NewMatrix(len(s.nodes), width), make([]float32, len(s.nodes))
	return s
}

// narrowed returns the state with fewer live candidates.
func (s *State) narrowed(live []digitSet) *State {
	next := newState(s.graph, live, s.hidden.Cols)
	old := 0
	for node, candidate := range next.nodes {
		for s.nodes[old] != candidate {
			old++
		}
		copy(next.hidden.Row(node), s.hidden.Row(old))
		next.beliefs[node] = s.beliefs[old]
	}
	for i := range next.cells() {
		normalize(next.ofCell(i, next.beliefs))
	}
	return next
}

// Nodes yields the candidates that take part in a round, with their numbers.
// Noise has one value for each.
func (s *State) Nodes() iter.Seq2[int, Candidate] { return slices.All(s.nodes) }

// Len is the number of nodes.
func (s *State) Len() int { return len(s.nodes) }

// Allows reports whether every digit of a full board is still a live candidate.
func (s *State) Allows(solution graph.Board) bool {
	for cell, digits := range s.live {
		if !digits.has(solution.At(cell)) {
			return false
		}
	}
	return true
}

// Prediction returns the board of each cell's most believed digit.
func (s *State) Prediction() graph.Board {
	var digits [graph.MaxSize * graph.MaxSize]uint8
	for cell, live := range s.live {
		digits[cell] = live.first()
	}
	for i := range s.cells() {
		best := s.nodes[s.best(i)]
		digits[best.Cell] = best.Digit
	}
	board, _ := s.graph.Board(digits[:len(s.live)]) // live digits are in range
	return board
}

// best returns the most believed node of the i-th cell with nodes.
func (s *State) best(i int) int { return int(s.cellStart[i]) + argmax(s.ofCell(i, s.beliefs)) }

// Beliefs returns the probability of each digit in each cell, at cell*size + digit-1.
func (s *State) Beliefs() []float32 {
	size := s.graph.Size()
	beliefs := make([]float32, len(s.live)*size)
	for cell, live := range s.live {
		beliefs[cell*size+int(live.first())-1] = 1
	}
	for node, candidate := range s.nodes {
		beliefs[int(candidate.Cell)*size+int(candidate.Digit)-1] = s.beliefs[node]
	}
	return beliefs
}
