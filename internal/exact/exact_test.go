package exact

import (
	"errors"
	"math"
	"slices"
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
			s, seen := Begin(puzzle), map[graph.Board]bool{}
			for found, _ := s.Next(t.Context()); found; found, _ = s.Next(t.Context()) {
				solution := puzzle.Graph().BoardOf(s.Values())
				if seen[solution] || !solution.Solves(puzzle) {
					t.Fatalf("%v is wrong, or came twice", solution)
				}
				seen[solution] = true
				if len(seen) == before {
					s.players[0].turn, s.players[0].turnEnd = 0, 0
				}
			}
			if tookOver := s.active == 1; tookOver != (i == 1) {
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

func TestBacktrackingCountsAsClauseLearningDoes(t *testing.T) {
	for _, terms := range []string{"", "antiknight", "thermo=r1c1r1c2r2c2", "cage=5:r1c1r1c2", "antiking"} {
		puzzle, got := parse(t, "1"+strings.Repeat(".", 15), terms), 0
		b := backtracker{problem: puzzle.Problem()}
		b.start()
		for found, _ := b.next(endless, endless); found; found, _ = b.next(endless, endless) {
			got++
		}
		if want, err := Count(t.Context(), puzzle, 1000); got != want || err != nil {
			t.Errorf("%q: %d by backtracking, want %d (%v)", terms, got, want, err)
		}
	}
}

func TestTheOracleKeepsToTheOpenCandidates(t *testing.T) {
	puzzle := parse(t, strings.Repeat(".", 16), "")
	oracle, all, near := NewOracle(puzzle), openCandidates(puzzle.Problem()), parse(t, "4321214334121234", "").Values()
	if got, err := oracle.Solve(all, near, 100); !slices.Equal(got, near) || err != nil {
		t.Errorf("near a solution: %v, %v", got, err)
	}
	if got, err := oracle.Solve(slices.Delete(slices.Clone(all), 3, 4), near, 100); !puzzle.SolvedBy(got) || got[0] == 3 || err != nil {
		t.Errorf("without its first digit: %v, %v", got, err)
	}
	if got, err := oracle.Solve(slices.Concat(all[:1], all[4:5], all[8:]), near, 100); got != nil || err != nil {
		t.Errorf("with two 1s in a row: %v, %v", got, err)
	}
	if ProvesUnique(puzzle, 100) || ProvesUnique(puzzle.Problem(), 100) || !ProvesUnique(parse(t, "432121433412....", "").Problem(), 100) {
		t.Error("uniqueness is misjudged")
	}
}
