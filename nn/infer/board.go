package infer

import (
	"context"
	"iter"
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
	"github.com/sudokugnn/sudokugnn/search"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

// The engines know only puzzles and their values. This file has all that they do differently for a board.

// task is a puzzle on its way in, with all that follows from its kind.
type task struct {
	puzzle cover.Puzzle
	// So many of the first values tell one solution from another. Those of a board are its cells.
	answerLen int
	// smallClassic is a classic board up to 9x9, on which search needs no limit.
	smallClassic bool
	// setByHand is a board of a size that setters use, and promise one solution on.
	setByHand bool
	// large is a board above 25x25, which search seldom solves first.
	large bool

	// board is zero for any other puzzle. Only this file reads it.
	board graph.Board
}

// admit returns the task of a puzzle. If no engine need run, it also returns a result with a status.
func admit(puzzle cover.Puzzle, engine Engine) (t task, refusal Result) {
	board, isBoard := puzzle.(graph.Board)
	switch {
	case isBoard || puzzle == nil:
		t, refusal = task{puzzle: puzzle, board: board}, refusalOf(board, engine)
		if g := board.Graph(); g != nil {
			t.answerLen, t.smallClassic, t.setByHand, t.large = g.Cells(), search.IsQuick(g), g.Size() <= 16, g.IsLarge()
		}
		return t, refusal
	case engine == Stream:
		return t, Result{Engine: engine, Status: Invalid, Error: "engine stream takes only boards: use search"}
	case puzzle.Problem().HasEmptyUnit():
		return t, Result{Engine: Search, Status: Unsolvable}
	}
	return task{puzzle: puzzle, answerLen: puzzle.Problem().Variables()}, Result{}
}

func refusalOf(board graph.Board, engine Engine) Result {
	err := board.Check()
	if err == nil && engine == Stream {
		err = stream.Accepts(board)
	}
	if err != nil {
		return Result{Engine: engine, Status: Invalid, Error: err.Error()}
	}
	if err := board.Graph().CheckTotal(); err != nil {
		return Result{Engine: Search, Status: Unsolvable, Error: err.Error()}
	}
	return Result{}
}

// addBoards gives a result its boards on the way out.
func (t task) addBoards(r *Result) {
	if t.board.IsZero() {
		return
	}
	r.Puzzle, r.Variant, r.Solution = t.board, t.board.Graph().Variant(), t.board.Graph().BoardOf(r.Values)
	r.Prediction, r.Beliefs = t.inCells(r.Predicted, r.Beliefs)
	if !r.Prediction.IsZero() {
		r.Broken = r.Prediction.Broken(t.board) // the auxiliary variables are no part of the answer
	}
}

// inCells returns a prediction as a board, and only the beliefs of its cells.
// For any other puzzle, it returns the zero Board and all the beliefs.
func (t task) inCells(predicted cover.Solution, beliefs []float32) (graph.Board, []float32) {
	if t.board.IsZero() || predicted == nil {
		return graph.Board{}, beliefs
	}
	g := t.board.Graph()
	return g.BoardOf(predicted), beliefs[:g.Cells()*g.Size()]
}

// streamSearch is the engine Stream as a [searcher]. It cannot pause, and so counts no work.
type streamSearch struct {
	next    func() (graph.Board, error, bool)
	stop    func()
	found   graph.Board
	guesses int
}

// beginStream starts a pipeline. That outlasts the calls of Advance, so it takes its context here.
func (t task) beginStream(ctx context.Context, timeout time.Duration) *streamSearch {
	ctx, cancel := withTimeout(ctx, timeout)
	s := new(streamSearch)
	next, stop := iter.Pull2(stream.CountedSolutions(ctx, t.board, &s.guesses))
	s.next, s.stop = next, func() {
		stop()
		cancel()
	}
	return s
}

func (s *streamSearch) Advance(context.Context, int) (exact.Outcome, error) {
	found, err, more := s.next()
	switch {
	case err != nil:
		return exact.Paused, err
	case !more:
		return exact.Exhausted, nil
	}
	s.found = found
	return exact.Found, nil
}

func (s *streamSearch) Values() cover.Solution { return s.found.Values() }
func (s *streamSearch) Guesses() int           { return s.guesses }
func (s *streamSearch) Work() int              { return 0 }
func (s *streamSearch) Close()                 { s.stop() }
