package graph_test

import (
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func TestABoardAndItsProblemHaveTheSameSolutions(t *testing.T) {
	for variant, want := range map[string]int{"": 72, "latin": 144, "diagonal": 12, "cage=5:r2c1r2c2": 24, "cage=7:r2c2r3c2r3c3": 0} {
		g, err := graph.NewVariant(4, variant)
		if err != nil {
			t.Fatal(err)
		}
		puzzle := g.Empty().With(0, 3)
		problem, byRules, byUnits := puzzle.Problem(), 0, 0
		for values := range latinSquares(4) {
			board := g.BoardOf(values)
			if puzzle.SolvedBy(values) {
				byRules++
			}
			if whole := problem.Complete(values); whole != nil {
				byUnits++
				if !board.Solves(puzzle) || !problem.SolvedBy(board.Values()) {
					t.Fatalf("%q: %v fits the units, but not the rules", variant, board)
				}
			}
		}
		if byRules != byUnits || byRules == 0 || want > 0 && byRules != want {
			t.Errorf("%q: %d solutions by the rules and %d by the units, want %d", variant, byRules, byUnits, want)
		}
	}
}

// latinSquares yields the values of every Latin square of a size.
func latinSquares(size int) func(yield func(cover.Solution) bool) {
	return func(yield func(cover.Solution) bool) {
		values, rows, cols := make(cover.Solution, size*size), make([]int, size), make([]int, size)
		var fill func(cell int) bool
		fill = func(cell int) bool {
			if cell == len(values) {
				return yield(values)
			}
			row, col := &rows[cell/size], &cols[cell%size]
			for value := range size {
				if bit := 1 << value; (*row|*col)&bit == 0 {
					values[cell], *row, *col = value, *row|bit, *col|bit
					if !fill(cell + 1) {
						return false
					}
					*row, *col = *row&^bit, *col&^bit
				}
			}
			return true
		}
		fill(0)
	}
}

func TestACandidateIsReadAsADigitOrACagesSet(t *testing.T) {
	g, err := graph.NewVariant(4, "cage=5:r2c1r2c2")
	if err != nil {
		t.Fatal(err)
	}
	for c, want := range map[cover.Candidate]graph.Candidate{
		cover.Variable(5).Is(2):  {Cell: 5, Digit: 3},
		cover.Variable(16).Is(0): {Cell: 4, Digits: 0b0110},
		cover.Variable(16).Is(1): {Cell: 4, Digits: 0b1001},
	} {
		if got := g.CandidateOf(c); got != want {
			t.Errorf("%v is %+v, want %+v", c, got, want)
		}
	}
}
