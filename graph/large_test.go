package graph_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

// patterned returns a full board of a graph that is classic or a Latin square.
func patterned(tb testing.TB, size int, terms string) graph.Board {
	tb.Helper()
	g, err := graph.NewVariant(size, terms)
	if err != nil {
		tb.Fatal(err)
	}
	rows, cols := g.Box()
	rows = max(rows, 1)
	digits := make([]uint8, g.Cells())
	for cell := range digits {
		row := cell / size
		digits[cell] = uint8((row%rows*cols+row/rows+cell)%size + 1)
	}
	board, err := g.Board(digits)
	if err != nil {
		tb.Fatal(err)
	}
	return board
}

func TestLargeBoards(t *testing.T) {
	for size, terms := range map[int]string{26: "", 36: "boxes=4x9", 37: "latin", 70: "latin", 100: ""} {
		full := patterned(t, size, terms)
		g, puzzle := full.Graph(), full.With(1, 0)
		if read, err := graph.ParseVariant(puzzle.String(), terms); read != puzzle || !strings.HasPrefix(puzzle.String(), "1 . 3 4 5 6 7 8 9 10 11 ") {
			t.Errorf("size %d: %.40q does not read back: %v", size, puzzle, err)
		}
		if values := full.Values(); !full.Solves(puzzle) || puzzle.Problem().Broken(values) != 0 || g.BoardOf(values) != full {
			t.Errorf("size %d: the full board is no solution", size)
		}
		// The highest digit stands at the end of the first row, and once in the second column.
		wrong := full.With(1, uint8(size))
		var clash *graph.ClashError
		if err := wrong.Check(); !errors.As(err, &clash) || clash.First != 1 || clash.Second != size-1 ||
			!strings.HasSuffix(err.Error(), "both hold "+g.DigitName(uint8(size))) {
			t.Errorf("size %d: Check gives %v", size, err)
		}
		if faults := wrong.Faults(); len(faults) < 3 || len(faults) > 4 || !slices.Equal(faults[:2], []int{1, size - 1}) {
			t.Errorf("size %d: the faults are %v", size, faults)
		}
	}
}

func TestLargeBoardsRefuse(t *testing.T) {
	blanks := func(count int) string { return strings.Repeat(". ", count) }
	for _, c := range []struct{ line, terms, want string }{
		{blanks(36 * 36), "diagonal", "other rules end at 25x25"},
		{blanks(36 * 36), "latin cage=3:r36c35r36c36", "other rules end at 25x25"},
		{blanks(37 * 37), "", "needs the term latin"},
		{blanks(101 * 101), "latin", "square of 26 to 100"},
		{blanks(36*36 - 1), "", "1295 numbers"},
		{blanks(36*36-1) + "37", "", `(r36c36) is "37"`},
		{blanks(36*36-1) + "A", "", `(r36c36) is "A"`},
	} {
		if _, err := graph.ParseVariant(c.line, c.terms); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
