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

// refusal returns the result for a puzzle on which no engine need run, or else one without a status.
func refusal(puzzle cover.Puzzle, engine Engine) Result {
	board, isBoard := puzzle.(graph.Board)
	switch {
	case isBoard || puzzle == nil:
		return refusalOfBoard(board, engine)
	case engine == Stream:
		return Result{Engine: engine, Status: Invalid, Error: "engine stream takes only boards: use search"}
	case puzzle.Problem().HasEmptyUnit():
		return Result{Engine: Search, Status: Unsolvable}
	}
	return Result{}
}

func refusalOfBoard(board graph.Board, engine Engine) Result {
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

// isSmallClassic reports whether the puzzle is a classic board up to 9x9, on which search needs no limit.
func isSmallClassic(puzzle cover.Puzzle) bool {
	board, isBoard := puzzle.(graph.Board)
	return isBoard && search.IsQuick(board.Graph())
}

// isSetByHand reports whether the puzzle is a board of a size that setters use, and promise one solution on.
func isSetByHand(puzzle cover.Puzzle) bool {
	board, isBoard := puzzle.(graph.Board)
	return isBoard && board.Graph().Size() <= 16
}

// isLarge reports whether the puzzle is a board above 25x25, which search seldom solves first.
func isLarge(puzzle cover.Puzzle) bool {
	board, isBoard := puzzle.(graph.Board)
	return isBoard && board.Graph().IsLarge()
}

// answerIn returns the values that tell one solution from another. Those of a board are its cells.
func answerIn(values cover.Solution, puzzle cover.Puzzle) cover.Solution {
	if board, isBoard := puzzle.(graph.Board); isBoard {
		return values[:board.Graph().Cells()]
	}
	return values
}

// addBoards gives a result its boards, if the puzzle is one.
func (r *Result) addBoards(puzzle cover.Puzzle) {
	board, _ := puzzle.(graph.Board)
	if board.IsZero() {
		return
	}
	r.Puzzle, r.Variant, r.Solution = board, board.Graph().Variant(), board.Graph().BoardOf(r.Values)
	r.Prediction, r.Beliefs = inCells(puzzle, r.Predicted, r.Beliefs)
	if !r.Prediction.IsZero() {
		r.Broken = r.Prediction.Broken(board) // the auxiliary variables are no part of the answer
	}
}

// inCells returns a prediction as a board, and only the beliefs of its cells.
// For any other puzzle, it returns the zero Board and all the beliefs.
func inCells(puzzle cover.Puzzle, predicted cover.Solution, beliefs []float32) (graph.Board, []float32) {
	board, isBoard := puzzle.(graph.Board)
	if !isBoard || predicted == nil {
		return graph.Board{}, beliefs
	}
	g := board.Graph()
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
func beginStream(ctx context.Context, puzzle cover.Puzzle, timeout time.Duration) *streamSearch {
	ctx, cancel := withTimeout(ctx, timeout)
	s := new(streamSearch)
	next, stop := iter.Pull2(stream.CountedSolutions(ctx, puzzle.(graph.Board), &s.guesses))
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
