package state

import (
	"iter"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

const (
	// OpeningRounds is how long a model looks at a new puzzle, without noise, before [State.Prune] is due.
	OpeningRounds = 2
	// NoiseRounds is how many rounds one draw of noise lasts.
	NoiseRounds = 2
)

// State is a model's work on one puzzle: which candidates are still live, the
// belief in each, and hidden vectors. Every cell and cage has a live candidate.
//
// Rounds change a state in place. Narrowing it returns a new one.
type State struct {
	graph *graph.Graph
	cover *cover.Cover
	live  nodeSet
	// digits holds a live digit for each cell.
	digits  []uint8
	layout  Layout
	beliefs []float32 // by node
	hidden  kernel.Matrix
	// byCell says that hidden has a row for each cell, and not for each node.
	byCell bool
}

// New returns the state before the first round, with width zeros for each node.
// A given cell has one candidate; a blank cell and a cage have all of theirs.
func New(puzzle graph.Board, width int) *State { return start(puzzle, width, false) }

// NewByCell is [New] with a hidden vector for each cell.
func NewByCell(puzzle graph.Board, width int) *State { return start(puzzle, width, true) }

func start(puzzle graph.Board, width int, byCell bool) *State {
	c := cover.Of(puzzle.Graph())
	live := newNodeSet(c)
	for variable := range c.Variables() {
		from, to := c.NodeStarts[variable], c.NodeStarts[variable+1]
		if variable < c.Cells && puzzle.At(variable) != 0 {
			from += int32(puzzle.At(variable)) - 1
			to = from + 1
		}
		for node := from; node < to; node++ {
			live.add(node)
		}
	}
	like := State{graph: puzzle.Graph(), cover: c, hidden: kernel.Matrix{Cols: width}, byCell: byCell}
	s := like.with(live)
	s.layout.Softmax(s.beliefs)
	return s
}

// with returns a state of the same board and model with other live nodes, and all numbers zero.
func (s *State) with(live nodeSet) *State {
	next := &State{graph: s.graph, cover: s.cover, live: live, byCell: s.byCell}
	next.layout, next.digits = newLayout(s.cover, live.list())
	rows := next.Len()
	if s.byCell {
		rows = s.cover.Cells
	}
	next.hidden, next.beliefs = kernel.NewMatrix(rows, s.hidden.Cols), make([]float32, next.Len())
	return next
}

// Graph returns the graph of the puzzle.
func (s *State) Graph() *graph.Graph { return s.graph }

// Nodes yields the candidates that take part in a round, with their numbers: the
// cells' in order of cell and digit, then the cages'. Noise has one value for each.
func (s *State) Nodes() iter.Seq2[int, Candidate] {
	return func(yield func(int, Candidate) bool) {
		l := &s.layout
		for i, variable := range l.variables {
			for node := l.starts[i]; node < l.starts[i+1]; node++ {
				if !yield(int(node), s.candidate(variable, l.nodes[node])) {
					return
				}
			}
		}
	}
}

// Len is the number of nodes.
func (s *State) Len() int { return len(s.layout.nodes) }

// Hidden returns the hidden vectors themselves, end to end, and the length of one.
// There is one for each of [State.Nodes] or, in a model made by NewRounds, for each cell.
func (s *State) Hidden() (values []float32, width int) { return s.hidden.Data, s.hidden.Cols }

// Believe sets the beliefs from a logit for each node, by a softmax within each cell and cage.
func (s *State) Believe(logits []float32) {
	copy(s.beliefs, logits[:s.Len()])
	s.layout.Softmax(s.beliefs)
}

// Allows reports whether all that a full board says is still a live candidate.
func (s *State) Allows(solution graph.Board) bool {
	c := s.cover
	for cell := range c.Cells {
		if digit := solution.At(cell); digit == 0 || !s.live.has(c.NodeStarts[cell]+int32(digit)-1) {
			return false
		}
	}
	for cage := int32(c.Cells); int(cage) < c.Variables(); cage++ {
		allowed := false
		for node := c.NodeStarts[cage]; node < c.NodeStarts[cage+1] && !allowed; node++ {
			allowed = s.live.has(node) && s.candidate(cage, node).Holds(solution)
		}
		if !allowed {
			return false
		}
	}
	return true
}

// Givens returns the board of the cells that have one candidate. Until the
// state is narrowed, that is the puzzle.
func (s *State) Givens() graph.Board {
	return s.board(func(i int, digit uint8) uint8 { return digit * uint8(s.layout.IsSet(i)) })
}

// Prediction returns the board of each cell's most believed digit.
func (s *State) Prediction() graph.Board {
	return s.board(func(_ int, digit uint8) uint8 { return digit })
}

// board returns the cells, where the i-th with nodes gets what choose makes of its best digit.
func (s *State) board(choose func(i int, best uint8) uint8) graph.Board {
	var buffer [graph.MaxSize * graph.MaxSize]uint8
	digits := append(buffer[:0], s.digits...)
	for i, cell := range s.layout.variables {
		if int(cell) < len(digits) {
			digits[cell] = choose(i, uint8(s.layout.nodes[s.best(i)]-s.cover.NodeStarts[cell]+1))
		}
	}
	board, _ := s.graph.Board(digits) // live digits are in range
	return board
}

func (s *State) best(i int) int { return s.layout.Best(i, s.beliefs) }

// Beliefs returns the probability of each digit in each cell, at cell*size + digit-1.
func (s *State) Beliefs() []float32 {
	beliefs := make([]float32, s.cover.Cells*s.cover.Size)
	for cell, digit := range s.digits {
		beliefs[cell*s.cover.Size+int(digit)-1] = 1
	}
	for i, node := range s.layout.nodes {
		if int(node) < len(beliefs) {
			beliefs[node] = s.beliefs[i]
		}
	}
	return beliefs
}

// Parts returns the state's own layout, hidden vectors and beliefs by node.
func Parts(s *State) (*Layout, kernel.Matrix, []float32) { return &s.layout, s.hidden, s.beliefs }

// IsSure reports whether every cell and cage has a candidate that is believed at least so much.
func IsSure(s *State, belief float32) bool {
	for i := range s.layout.Variables() {
		if !(s.beliefs[s.best(i)] >= belief) {
			return false
		}
	}
	return true
}

// Bytes is about how much memory a state holds.
func Bytes(s *State) int {
	const perNode, fixed = 3, 2048
	return 4*(len(s.hidden.Data)+perNode*s.Len()+cap(s.layout.Joins.Rows)) + fixed
}
