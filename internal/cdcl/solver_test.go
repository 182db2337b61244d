package cdcl

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func values(s *Solver) cover.Solution {
	values := make(cover.Solution, s.problem.Variables())
	s.Read(values)
	return values
}

// sparse returns the open candidates of a puzzle with a share of the cells of a random full board.
func sparse(t *testing.T, s *Solver, random *rand.Rand, share float64) (open []int32) {
	t.Helper()
	for index := range s.problem.Candidates() {
		open = append(open, int32(index))
	}
	s.Start(open)
	s.Shuffle(random)
	if found, _ := s.Next(math.MaxInt, math.MaxInt); !found {
		t.Fatal("the empty board has no solution")
	}
	solution, given := values(s), make([]bool, s.problem.Variables())
	for v := range given {
		given[v] = random.Float64() < share
	}
	return slices.DeleteFunc(open, func(index int32) bool {
		c := s.problem.Candidate(int(index))
		return given[c.Variable] && !solution.Holds(c)
	})
}

// plainCount counts solutions by singles and backtracking, learning nothing.
func plainCount(v *assignment) (count int) {
	cell := v.firstWithFewest()
	if cell < 0 {
		return 1
	}
	level := len(v.marks)
	for live := v.live[cell]; live != 0; live &= live - 1 {
		v.guess(v.first(cell, live).placed())
		if v.applySingles() {
			count += plainCount(v)
		}
		v.undo(level)
	}
	return count
}

// Restarts and forgetting are rare on small puzzles, so this forces them between solutions, under both tactics.
func TestEnumerationSurvivesRestartsAndForgetting(t *testing.T) {
	g, _ := graph.OfSize(12)
	s, random := New(NewIndex(g.Empty().Problem())), rand.New(rand.NewPCG(1, 1))
	conflicts := 0
	for i := range 60 {
		puzzle := sparse(t, s, random, 0.42)
		if rating, _ := s.Rating(t.Context(), puzzle, 3000); rating == 3000 {
			continue // too many solutions to list
		}
		s.load(puzzle)
		want := plainCount(&s.assignment)
		s.Start(puzzle)
		if i%2 == 1 {
			s.TuneAfter = 0
			s.findSupports()
		}
		seen := map[string]bool{}
		for {
			s.limit, s.nextRestart, s.restartedAt = 4, 0, math.MinInt32
			if found, _ := s.Next(math.MaxInt, math.MaxInt); !found {
				break
			}
			solution := fmt.Sprint(values(s))
			if seen[solution] {
				t.Fatalf("%v: a solution came twice", puzzle)
			}
			seen[solution] = true
		}
		conflicts += s.conflicts
		if len(seen) != want {
			t.Fatalf("%v: %d solutions, want %d", puzzle, len(seen), want)
		}
	}
	if conflicts < 100 {
		t.Errorf("only %d conflicts were met", conflicts)
	}
}

func TestBudgetAndReuse(t *testing.T) {
	g, _ := graph.OfSize(25)
	s := New(NewIndex(g.Empty().Problem()))
	puzzle := sparse(t, s, rand.New(rand.NewPCG(2, 2)), 0.44)
	var trails [2]int
	for i, solver := range []*Solver{s, New(NewIndex(g.Empty().Problem()))} {
		solver.Start(puzzle)
		if found, paused := solver.Next(20, math.MaxInt); found || !paused {
			t.Fatalf("got %v, %v", found, paused)
		}
		for _, l := range solver.trail {
			trails[i] = 31*trails[i] + int(l)
		}
	}
	if trails[0] != trails[1] {
		t.Error("a used solver and a new one took different paths")
	}
}

func TestLuby(t *testing.T) {
	for i, want := range []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(i + 1); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}

func TestTheRankingAgreesWithAScan(t *testing.T) {
	g, _ := graph.OfSize(25)
	s := New(NewIndex(g.Empty().Problem()))
	puzzle := sparse(t, s, rand.New(rand.NewPCG(3, 3)), 0.44)
	s.Start(puzzle)
	s.TuneAfter = 20
	for s.conflicts < 40 {
		if _, paused := s.Next(math.MaxInt, s.work+1); !paused {
			t.Fatalf("the search ended after %d conflicts", s.conflicts)
		}
		if got, want := s.bestGroup(), s.scanGroups(); got != want {
			t.Fatalf("after %d guesses: group %d, want %d", s.guesses, got, want)
		}
	}
}

// These rules bring helpers, cliques, auxiliary variables and chains, which a classic board lacks.
func TestTunedTacticsCountAsPlainOnesDo(t *testing.T) {
	random, conflicts := rand.New(rand.NewPCG(4, 4)), 0
	for _, terms := range []string{
		"renban=r1c1r2c2r3c3 renban=r4c1r5c2 renban=r6c6r5c5r4c4r3c4",
		"sum=20:r1c1r2c2r3c3r4c4r5c5r6c6 arrow=r1c6r2c5r3c4",
		"sandwich=5:r1c1r1c2r1c3r1c4r1c5r1c6 thermo=r6c1r5c2r4c3 between=r2c1r3c2r4c2 antiking",
	} {
		g, err := graph.NewVariant(6, terms)
		if err != nil {
			t.Fatal(err)
		}
		s := New(NewIndex(g.Empty().Problem()))
		for range 8 {
			puzzle := sparse(t, s, random, 0.15)
			var counts [2]int
			for tuned := range counts {
				s.Start(puzzle)
				if tuned == 1 {
					s.TuneAfter = 0
					s.findSupports()
				}
				for found, _ := s.Next(math.MaxInt, math.MaxInt); found; found, _ = s.Next(math.MaxInt, math.MaxInt) {
					counts[tuned]++
					if !s.problem.SolvedBy(values(s)) {
						t.Fatalf("%s: a wrong solution", terms)
					}
				}
			}
			conflicts += s.conflicts
			if counts[0] != counts[1] {
				t.Fatalf("%s: %v solutions by plain and tuned tactics", terms, counts)
			}
		}
	}
	if conflicts < 100 {
		t.Errorf("only %d conflicts were met", conflicts)
	}
}
