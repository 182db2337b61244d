package stream

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Stage is one step of a lazy search. For each of states, and each of choices
// that fits it, it yields combine(state, choice). It ends when states does,
// when its consumer stops, or when ctx ends, so check ctx.Err after the loop.
func Stage[State, Choice any](ctx context.Context, states iter.Seq[State], choices []Choice,
	fits func(State, Choice) bool, combine func(State, Choice) State) iter.Seq[State] {
	return func(yield func(State) bool) {
		for state := range states {
			if ctx.Err() != nil {
				return
			}
			for _, choice := range choices {
				if fits(state, choice) && (!yield(combine(state, choice)) || ctx.Err() != nil) {
					return
				}
			}
		}
	}
}

// Solutions yields every solution of puzzle, always in the same order. An
// error ends the stream: that of [graph.Board.Check], that of ctx, or that of [Accepts].
func Solutions(ctx context.Context, puzzle graph.Board) iter.Seq2[graph.Board, error] {
	return CountedSolutions(ctx, puzzle, new(int))
}

// CountedSolutions is [Solutions] that adds to guesses each digit that a stage places.
func CountedSolutions(ctx context.Context, puzzle graph.Board, guesses *int) iter.Seq2[graph.Board, error] {
	return func(yield func(graph.Board, error) bool) {
		if err := cmp.Or(puzzle.Check(), ctx.Err(), Accepts(puzzle)); err != nil {
			yield(graph.Board{}, err)
			return
		}
		if unitsFillable(puzzle) {
			for full := range pipeline(ctx, puzzle, stageOrder(puzzle), guesses) {
				if !yield(puzzle.Graph().Board(full.digits)) {
					return
				}
			}
		}
		if err := ctx.Err(); err != nil {
			yield(graph.Board{}, err)
		}
	}
}

// Accepts returns an error for a board above 25x25, or with rules other than units and cages.
func Accepts(puzzle graph.Board) error {
	switch g := puzzle.Graph(); {
	case puzzle.IsZero():
		return puzzle.Check()
	case g.IsLarge():
		return fmt.Errorf("the stream solver takes boards of up to %dx%[1]d, and this one is %dx%[2]d: use search", graph.MaxSize, g.Size())
	case !g.HasOnlyUnitsAndCages():
		return fmt.Errorf("the stream solver knows only units and cages, and this puzzle is %s: use search", g.Kind())
	}
	return nil
}

// pipeline yields every valid way to fill the given blank cells of puzzle.
func pipeline(ctx context.Context, puzzle graph.Board, cells []int, guesses *int) iter.Seq[*board] {
	g, givens := puzzle.Graph(), newBoard(puzzle)
	digits := digitsOf(g)
	boards := slices.Values([]*board{givens})
	for _, cell := range cells {
		at := siteOf(g, cell)
		// Later stages are done with a board before this one makes the next, so one is enough.
		next := givens.clone()
		boards = Stage(ctx, boards, digits,
			func(b *board, digit uint8) bool { return b.allows(at, digit) },
			func(b *board, digit uint8) *board { *guesses++; return next.copyFrom(b).place(at, digit) })
	}
	return boards
}
