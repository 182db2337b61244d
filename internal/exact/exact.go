// Package exact chooses among the exact solvers, for package search and the generator alike.
//
// A board starts on a fast solver if one knows all of its rules: bitboard or
// pencil. Those only backtrack, and a sparse puzzle can hide a contradiction that
// they meet again under millions of guesses. So when their budget is spent, and
// on every other board or problem, clause learning takes over.
package exact

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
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
	// maxSkipped is how many solutions may come before a takeover, after which they must be skipped.
	maxSkipped = 64
)

// method is one way to step through the solutions of a board.
type method interface {
	// Start begins the search of a puzzle, with 0 for a blank.
	Start(g *graph.Graph, puzzle []uint8)
	// Exclude removes a candidate, between Start and the first Next.
	Exclude(cell int, digit uint8)
	// Next reports whether there is another solution. Any error but that of ctx says that the budget is spent.
	Next(ctx context.Context, budget int) (bool, error)
	// Read writes out the solution that Next has just found.
	Read(solution []uint8)
	// Candidates counts the digits that a cell may still hold.
	Candidates(cell int) int
	// Guesses counts the guesses since Start.
	Guesses() int
}

// Solver searches the boards of one graph at a time. What it does after Start
// depends on nothing that came before.
type Solver struct {
	graph  *graph.Graph
	fast   method // nil if none suits the graph
	active method

	bitboard *bitboardMethod
	pencil   *pencil.Solver
	learner  learner

	puzzle, solution []uint8
	budget           Budget
	found            int     // how many solutions the fast solver has given
	guessesBefore    int     // of the fast solver, after a takeover
	skipped          []uint8 // those solutions end to end, after a takeover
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
	}
	s.Use(g)
	s.learner.thorough = false
	return s
}

// OpenPuzzle returns a solver that has started on a puzzle, and will not give up.
func OpenPuzzle(puzzle graph.Board) *Solver {
	s := Open(puzzle.Graph())
	digits := s.solution
	for cell := range digits {
		digits[cell] = puzzle.At(cell)
	}
	s.learner.thorough = true
	s.Start(digits, Budget{usualGuesses, math.MaxInt})
	if s.DerivesSums() && s.pencil.IsKiller() {
		s.budget.Guesses = killerGuesses
	}
	return s
}

// Close ends the use of s.
func (s *Solver) Close() { poolOf(s.graph).Put(s) }

// Use turns s to the boards of g. That is cheap, so a graph may last for one step of the generator.
func (s *Solver) Use(g *graph.Graph) {
	if s.graph == g {
		return
	}
	s.graph, s.fast, s.solution = g, nil, slices.Grow(s.solution[:0], g.Cells())[:g.Cells()]
	switch {
	case g == graph.Classic():
		if s.bitboard == nil {
			s.bitboard = new(bitboardMethod)
		}
		s.fast = s.bitboard
	case pencil.Suits(g):
		if s.pencil == nil {
			s.pencil = new(pencil.Solver)
		}
		s.fast = s.pencil
	}
}

// Start begins the search of a puzzle, with 0 for a blank.
func (s *Solver) Start(puzzle []uint8, budget Budget) {
	s.puzzle, s.budget, s.found, s.skipped = append(s.puzzle[:0], puzzle...), budget, 0, s.skipped[:0]
	if s.active, s.guessesBefore = s.fast, 0; s.fast == nil {
		s.active = &s.learner
	}
	s.active.Start(s.graph, puzzle)
}

// Next reports whether there is another solution. It fails with [ErrBudget], or with the error of ctx.
func (s *Solver) Next(ctx context.Context) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if s.active == s.fast {
		guesses := s.budget.Guesses
		if s.found >= maxSkipped {
			guesses = math.MaxInt
		}
		found, err := s.fast.Next(ctx, guesses)
		if found {
			s.found++
		}
		if err == nil || ctx.Err() != nil || s.budget.Conflicts == 0 {
			return found, budgetError(ctx, err)
		}
		if err := s.takeOver(ctx); err != nil {
			return false, err
		}
	}
	for {
		if found, err := s.learner.Next(ctx, s.budget.Conflicts); !found || !s.repeats() {
			return found, budgetError(ctx, err)
		}
	}
}

// budgetError turns the error of a method into that of ctx, or else ErrBudget.
func budgetError(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return ErrBudget
}

// takeOver starts clause learning afresh. The solutions that it must skip are
// found again, since a takeover is too rare to pay for keeping them.
func (s *Solver) takeOver(ctx context.Context) error {
	s.guessesBefore = s.fast.Guesses()
	s.fast.Start(s.graph, s.puzzle)
	for range s.found {
		if _, err := s.fast.Next(ctx, math.MaxInt); err != nil {
			return err
		}
		s.fast.Read(s.solution)
		s.skipped = append(s.skipped, s.solution...)
	}
	s.active = &s.learner
	s.active.Start(s.graph, s.puzzle)
	return nil
}

// repeats reports whether the solution at hand was given before the takeover.
func (s *Solver) repeats() bool {
	for earlier := range slices.Chunk(s.skipped, len(s.solution)) {
		if s.Read(s.solution); slices.Equal(earlier, s.solution) {
			return true
		}
	}
	return false
}

// Read writes out the solution that Next has just found.
func (s *Solver) Read(solution []uint8) { s.active.Read(solution) }

// Solution returns the solution that Next has just found.
func (s *Solver) Solution() (graph.Board, error) {
	s.Read(s.solution)
	return s.graph.Board(s.solution)
}

// Values implements [Search].
func (s *Solver) Values() cover.Solution {
	solution, _ := s.Solution() // a solver's digits are in range
	return solution.Values()
}

// Guesses implements [Search].
func (s *Solver) Guesses() int { return s.guessesBefore + s.active.Guesses() }

// Forces reports whether it proves, within budget, that no solution has another digit in a blank cell.
func (s *Solver) Forces(ctx context.Context, puzzle []uint8, cell int, digit uint8, budget Budget) bool {
	prove := func(m method, budget int) (forced, decided bool) {
		m.Start(s.graph, puzzle)
		m.Exclude(cell, digit)
		found, err := m.Next(ctx, budget)
		return !found && err == nil, err == nil
	}
	if s.fast != nil {
		if forced, decided := prove(s.fast, budget.Guesses); decided || budget.Conflicts == 0 {
			return forced
		}
	}
	forced, _ := prove(&s.learner, budget.Conflicts)
	return forced
}

// Rating is that of package search. It ends any search in progress.
func (s *Solver) Rating(ctx context.Context, puzzle []uint8, limit int) (int, error) {
	if s.graph == graph.Classic() {
		return bitboard.Rating(ctx, (*classicBoard)(puzzle), limit)
	}
	return s.learner.rating(ctx, s.graph, puzzle, limit)
}

// SinglesSolve reports whether naked and hidden singles alone solve a puzzle. It ends any search in progress.
func (s *Solver) SinglesSolve(puzzle []uint8) bool {
	if s.graph == graph.Classic() {
		return bitboard.SinglesSolve((*classicBoard)(puzzle))
	}
	s.active = &s.learner
	return s.learner.singlesSolve(s.graph, puzzle)
}

// DerivesSums reports whether the solver for the graph does arithmetic on cages.
func (s *Solver) DerivesSums() bool { return s.fast == s.pencil }

// DeduceBySums narrows a puzzle by every rule and derived sum, if the solver
// [Solver.DerivesSums]. It ends any search in progress.
func (s *Solver) DeduceBySums(puzzle []uint8) {
	s.active = s.pencil
	s.pencil.Deduce(s.graph, puzzle)
}

// Candidates counts the digits that SinglesSolve or DeduceBySums has left to a cell of a variant.
func (s *Solver) Candidates(cell int) int { return s.active.Candidates(cell) }

type classicBoard = [bitboard.Cells]uint8

// bitboardMethod is the method for classic 9x9 boards.
type bitboardMethod struct {
	search bitboard.Search
	root   *bitboard.Grid
}

func (m *bitboardMethod) Start(_ *graph.Graph, puzzle []uint8) {
	m.root = m.search.Start()
	m.root.Load((*classicBoard)(puzzle))
}

func (m *bitboardMethod) Exclude(cell int, digit uint8) { m.root.Exclude(cell, digit) }

func (m *bitboardMethod) Next(ctx context.Context, budget int) (bool, error) {
	for ; budget > 0; budget -= usualGuesses {
		if outcome := m.search.Next(m.search.Guesses + min(budget, usualGuesses)); outcome != bitboard.Paused {
			return outcome == bitboard.Found, nil
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
	}
	return false, ErrBudget
}

func (m *bitboardMethod) Read(solution []uint8) { m.search.Grid().Read((*classicBoard)(solution)) }

func (m *bitboardMethod) Candidates(cell int) int {
	return bits.OnesCount32(m.search.Grid().Candidates(cell))
}

func (m *bitboardMethod) Guesses() int { return m.search.Guesses }
