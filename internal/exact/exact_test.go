package exact

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

func parse(t *testing.T, line, terms string) graph.Board {
	t.Helper()
	board, err := graph.ParseVariant(line, terms)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestATakeoverRepeatsNoSolution(t *testing.T) {
	for _, puzzle := range []graph.Board{
		parse(t, strings.Repeat(".", 27)+"859761423426853791713924856961537284287419635345286179", ""),
		parse(t, strings.Repeat(".", 16), "diagonal"),
	} {
		var counts [2]int
		for i, before := range []int{math.MaxInt, 10} {
			s, seen := OpenPuzzle(puzzle), map[graph.Board]bool{}
			for found, _ := s.Next(t.Context()); found; found, _ = s.Next(t.Context()) {
				solution, _ := s.Solution()
				if seen[solution] || !solution.Solves(puzzle) {
					t.Fatalf("%v is wrong, or came twice", solution)
				}
				if seen[solution] = true; len(seen) == before {
					s.budget.Guesses = 0
				}
			}
			if tookOver := s.active != s.fast; tookOver != (i == 1) {
				t.Errorf("%v: took over: %v", puzzle, tookOver)
			}
			counts[i] = len(seen)
		}
		if counts[0] <= 10 || counts[0] != counts[1] {
			t.Errorf("%v: %v solutions without a takeover and with one", puzzle, counts)
		}
	}
}

func TestABudgetWithoutConflictsEndsTheSearch(t *testing.T) {
	for _, terms := range []string{"", "diagonal"} {
		empty := parse(t, strings.Repeat(".", 81), terms)
		s := Open(empty.Graph())
		s.Start(empty.Digits(), Budget{Guesses: 3})
		if found, err := s.Next(t.Context()); found || !errors.Is(err, ErrBudget) {
			t.Errorf("%q: got %v, %v", terms, found, err)
		}
	}
}
