package exact

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
	"github.com/sudokugnn/sudokugnn/internal/pencil"
)

// ErrBudget says that a search has spent its [Budget].
var ErrBudget = errors.New("the search ran out of budget")

// Budget bounds a search by steps, so that its result is the same on any machine.
type Budget struct {
	// Guesses is what a fast solver may spend on each solution.
	Guesses int
	// Conflicts is what clause learning may then spend in all. With 0, it does not take over.
	Conflicts int
}

const (
	// usualGuesses is several times what the hardest proper puzzles need.
	usualGuesses = 4096
	// killerGuesses takes its place where most cells are in cages, since clause learning derives no sums.
	killerGuesses = 1 << 20
)

// task is the board that a [Solver] has its methods work on.
type task struct {
	graph *graph.Graph
	// puzzle has 0 for a blank.
	puzzle []uint8
	// A cell may be barred from a digit.
	barredCell  int
	barredDigit uint8
}

// Solver searches the boards of one graph at a time, which must not be large.
// It works on plain digits and keeps its memory, as the generator needs.
// What it does after Start depends on nothing that came before.
type Solver struct {
	task
	search Search

	fast     method // nil if none suits the graph
	bitboard *bitboardMethod
	pencil   *pencilMethod
	clauses  boardClauses
}

// pools keep the solvers' memory between puzzles, by the shape of a box.
var pools [graph.MaxSize/2 + 1][graph.MaxSize/2 + 1]sync.Pool

func poolOf(g *graph.Graph) *sync.Pool {
	rows, cols := g.Box()
	return &pools[rows][cols]
}

// Open returns a solver for the boards of g. Close it, so that its memory is used again.
func Open(g *graph.Graph) *Solver {
	s, ok := poolOf(g).Get().(*Solver)
	if !ok {
		s = new(Solver)
		s.clauses.task, s.search.close = &s.task, s.Close
	}
	s.Use(g)
	s.clauses.countsPigeons, s.clauses.tuneAfter = false, endless
	return s
}

// openTuned adds to [Open] what the generator goes without, since that would change what a budget proves.
func openTuned(g *graph.Graph) *Solver {
	s := Open(g)
	s.clauses.countsPigeons, s.clauses.tuneAfter = true, plainConflicts
	return s
}

// beginBoard starts the search of a small board, which does not give up.
func beginBoard(board graph.Board) *Search {
	s, guesses := openTuned(board.Graph()), usualGuesses
	if s.DerivesSums() && pencil.IsKiller(s.graph) {
		guesses = killerGuesses
	}
	if !s.graph.HasOnlyUnitsAndCages() {
		s.usePencil()
	}
	s.Start(board.Digits(), Budget{guesses, endless})
	return &s.search
}

// Close ends the use of s.
func (s *Solver) Close() { poolOf(s.graph).Put(s) }

// Use turns s to the boards of g. That is cheap, so a graph may last for one step of the generator.
func (s *Solver) Use(g *graph.Graph) {
	s.graph, s.fast = g, nil
	switch {
	case g == graph.Classic():
		if s.bitboard == nil {
			s.bitboard = &bitboardMethod{task: &s.task}
		}
		s.fast = s.bitboard
	case g.HasOnlyUnitsAndCages():
		s.usePencil()
	}
}

func (s *Solver) usePencil() {
	if pencil.Suits(s.graph) {
		if s.pencil == nil {
			s.pencil = &pencilMethod{task: &s.task}
		}
		s.fast = s.pencil
	}
}

func (s *Solver) setPuzzle(puzzle []uint8) {
	s.puzzle, s.barredDigit = append(s.puzzle[:0], puzzle...), 0
}

// Start begins the search of a puzzle, with 0 for a blank.
func (s *Solver) Start(puzzle []uint8, budget Budget) {
	s.setPuzzle(puzzle)
	fast, clauses := player{method: s.fast, turn: budget.Guesses, renews: true}, player{method: &s.clauses, turn: budget.Conflicts}
	switch {
	case s.fast == nil:
		s.search.reset(len(puzzle), 1, clauses)
	case budget.Conflicts == 0:
		s.search.reset(len(puzzle), 1, fast)
	default:
		s.search.reset(len(puzzle), 1, fast, clauses)
	}
}

// startClauses is [Solver.Start] for clause learning alone, which it returns for the caller to steer.
func (s *Solver) startClauses(puzzle []uint8, conflicts int) *cdcl.Solver {
	s.setPuzzle(puzzle)
	s.clauses.start()
	s.search.reset(len(puzzle), 1, player{method: &s.clauses, turn: conflicts, started: true})
	return s.clauses.Solver
}

// Next reports whether there is another solution. It fails with [ErrBudget], or with the error of ctx.
func (s *Solver) Next(ctx context.Context) (bool, error) {
	outcome, err := s.search.Advance(ctx, endless)
	if outcome == Paused && err == nil {
		err = ErrBudget
	}
	return outcome == Found, err
}

// Read is [Solver.Next], and writes out the solution if there is one.
func (s *Solver) Read(ctx context.Context, solution []uint8) (bool, error) {
	found, err := s.Next(ctx)
	if found {
		for cell, value := range s.search.values {
			solution[cell] = uint8(value + 1)
		}
	}
	return found, err
}

// Forces reports whether it proves, within budget, that no solution has another digit in a blank cell.
func (s *Solver) Forces(ctx context.Context, puzzle []uint8, cell int, digit uint8, budget Budget) bool {
	s.Start(puzzle, budget)
	s.barredCell, s.barredDigit = cell, digit
	for s.search.rounds == 0 && ctx.Err() == nil {
		if outcome := s.search.play(pollWork); outcome != Paused {
			return outcome == Exhausted
		}
	}
	return false
}

// Complete fills the blanks of a board at random, and reports whether it can. It
// fails with [ErrBudget] after so many conflicts, or with the error of ctx.
func (s *Solver) Complete(ctx context.Context, random *rand.Rand, board []uint8, conflicts int) (bool, error) {
	s.startClauses(board, conflicts).Shuffle(random)
	return s.Read(ctx, board)
}

// Rating is that of package search.
func Rating(ctx context.Context, board graph.Board, limit int) (int, error) {
	if board.Graph().IsLarge() {
		left := remainderOf(board.Problem()).left
		return cdcl.New(cdcl.NewIndex(left)).Rating(ctx, openCandidates(left), limit)
	}
	s := Open(board.Graph())
	defer s.Close()
	return s.Rating(ctx, board.Digits(), limit)
}

// Rating is that of package search. It ends any search in progress.
func (s *Solver) Rating(ctx context.Context, puzzle []uint8, limit int) (int, error) {
	if s.graph == graph.Classic() {
		return bitboard.Rating(ctx, (*classicBoard)(puzzle), limit)
	}
	s.setPuzzle(puzzle)
	open := s.clauses.load()
	return s.clauses.Rating(ctx, open, limit)
}

// SinglesSolve reports whether naked and hidden singles alone solve a puzzle. It ends any search in progress.
func (s *Solver) SinglesSolve(puzzle []uint8) bool {
	if s.graph == graph.Classic() {
		return bitboard.SinglesSolve((*classicBoard)(puzzle))
	}
	s.setPuzzle(puzzle)
	open := s.clauses.load()
	return s.clauses.SinglesSolve(open)
}

// DerivesSums reports whether the solver for the graph does arithmetic on cages.
func (s *Solver) DerivesSums() bool { return s.fast == s.pencil }

// AfterSingles returns a count of the digits that singles leave to each cell of a variant. It ends any search in progress.
func (s *Solver) AfterSingles(puzzle []uint8) (left func(cell int) int) {
	s.SinglesSolve(puzzle)
	return func(cell int) int { return s.clauses.Left(cover.Variable(cell)) }
}

// AfterSums is [Solver.AfterSingles] with every rule and derived sum, if the solver [Solver.DerivesSums].
func (s *Solver) AfterSums(puzzle []uint8) (left func(cell int) int) {
	s.pencil.Deduce(s.graph, puzzle)
	return s.pencil.Candidates
}
