package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// countSubsets tries every set of options.
func countSubsets(primary, secondary int, options [][]int) (count int) {
	for subset := range 1 << len(options) {
		covered, ok := make([]int, primary+secondary), true
		for i, option := range options {
			for _, item := range option {
				covered[item] += subset >> i & 1
			}
		}
		for item, times := range covered {
			ok = ok && (times == 1 || times == 0 && item >= primary)
		}
		if ok {
			count++
		}
	}
	return count
}

func TestProblemsCountAsBruteForceDoes(t *testing.T) {
	random, solvable := rand.New(rand.NewPCG(3, 4)), 0
	for range 500 {
		primary, secondary := 1+random.IntN(5), random.IntN(4)
		options := make([][]int, random.IntN(12))
		for i := range options {
			options[i] = []int{random.IntN(primary)}
			for _, item := range random.Perm(primary + secondary) {
				if item != options[i][0] && random.IntN(4) == 0 {
					options[i] = append(options[i], item)
				}
			}
		}
		p, err := cover.FromOptions(primary, secondary, options)
		if err != nil {
			t.Fatal(err)
		}
		want, listed := countSubsets(primary, secondary, options), 0
		for solution, err := range ProblemSolutions(t.Context(), p) {
			listed++
			if err != nil || !p.SolvedBy(solution) {
				t.Fatalf("%v: %v is no solution (%v)", options, solution, err)
			}
		}
		if got, err := Count(t.Context(), p, 1e6); got != want || listed != want || err != nil {
			t.Fatalf("%d primary, %v: counted %d and listed %d (%v), want %d", primary, options, got, listed, err, want)
		}
		solvable += min(want, 1)
	}
	if solvable < 100 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

func queens(t *testing.T, n int) *cover.Problem {
	var options [][]int
	for square := range n * n {
		row, col := square/n, square%n
		options = append(options, []int{row, n + col, 2*n + row + col, 5*n + row - col})
	}
	p, err := cover.FromOptions(2*n, 4*n, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestQueens(t *testing.T) {
	for n, want := range map[int]int{3: 0, 8: 92, 11: 2680} {
		if got, err := Count(t.Context(), queens(t, n), 1e6); got != want || err != nil {
			t.Errorf("%d queens: %d, %v", n, got, err)
		}
	}
	if got, err := Count(t.Context(), queens(t, 40), 5); got != 5 || err != nil {
		t.Errorf("40 queens, up to 5: %d, %v", got, err)
	}
	if _, err := SolveProblem(t.Context(), queens(t, 3)); !errors.Is(err, ErrUnsolvable) {
		t.Errorf("3 queens: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Count(ctx, queens(t, 30), 1e9); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context has ended: %v", err)
	}
}

func TestSolutionsOfAProblemComeOnceEach(t *testing.T) {
	// Unless a lever is on, eight pigeons must fit seven holes. That takes long enough for both methods to get turns.
	var b cover.Builder
	lever, free := b.Variable(2), []cover.Variable{b.Variable(10), b.Variable(10)}
	var pigeons []cover.Variable
	for range 8 {
		pigeon := b.Variable(8)
		b.Relation(lever, pigeon, func(on, hole int) bool { return (on == 1) == (hole == 7) })
		pigeons = append(pigeons, pigeon)
	}
	for hole := range 7 {
		var sitters []cover.Candidate
		for _, pigeon := range pigeons {
			sitters = append(sitters, pigeon.Is(hole))
		}
		b.AtMostOne(sitters...)
	}
	b.Different(free...)
	problem, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for solution, err := range ProblemSolutions(t.Context(), problem) {
		if err != nil || seen[fmt.Sprint(solution)] || problem.Check(solution) != nil {
			t.Fatalf("got %v (error %v) after %d solutions", solution, err, len(seen))
		}
		seen[fmt.Sprint(solution)] = true
	}
	if len(seen) != 90 {
		t.Errorf("got %d solutions, want 90", len(seen))
	}
}
