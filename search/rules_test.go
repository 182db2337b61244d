package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

// countByChecks fills the blanks in order, and knows the rules only through Board.Check.
func countByChecks(board graph.Board, cell int) (count int) {
	switch {
	case cell == board.Graph().Cells():
		return 1
	case board.At(cell) != 0:
		return countByChecks(board, cell+1)
	}
	for digit := range uint8(board.Graph().Size()) {
		if next := board.With(cell, digit+1); next.Check() == nil {
			count += countByChecks(next, cell+1)
		}
	}
	return count
}

// anyTerm makes up a term without regard to any board, on cells that need not touch.
func anyTerm(random *rand.Rand, size int) string {
	names := strings.Fields(`antiknight antiking nonconsecutive nonratio noxv odd= even= only=13: distinct= sum=N: white= black=
		thermo= whisper=2: renban= palindrome= between= arrow= regionsum= quad=12: quad=33: sandwich=N:`)
	term, cells := names[random.IntN(len(names))], random.Perm(size * size)[:2+random.IntN(4)]
	if strings.HasPrefix(term, "sandwich") {
		cells = []int{0, size, 2 * size, 3 * size, 4 * size, 5 * size}[:size]
	}
	if !strings.Contains(term, "=") {
		return term
	}
	return strings.Replace(term, "N", fmt.Sprint(random.IntN(3*size)), 1) + cellList(size, cells)
}

func TestEveryRuleCountsAsItsCheckDoes(t *testing.T) {
	random, solvable := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for i := range 1500 {
		size := 4 + i%3
		layout := []string{"", "regions=1111222122333344534455554", "", "latin", "latin", "boxes=3x2"}[i%6]
		empty := parseVariant(t, strings.Repeat(".", size*size), layout)
		full, err := Solve(t.Context(), empty)
		if err != nil {
			t.Fatal(err)
		}
		full = empty.Graph().RandomSymmetry(random).Apply(full)
		names := graph.Plantable()
		terms := layout + " " + full.Plant(random, 0.2, names[random.IntN(len(names))])
		if i%2 == i/6%2 {
			terms = layout + " " + anyTerm(random, size)
		}
		digits := full.Digits()
		for _, cell := range random.Perm(size * size)[:10+2*size-random.IntN(4)-2] {
			digits[cell] = 0
		}
		puzzle, _ := empty.Graph().Board(digits)
		if puzzle, err = puzzle.WithVariant(terms); err != nil || puzzle.Check() != nil {
			continue
		}
		want := countByChecks(puzzle, 0)
		if got, err := Count(t.Context(), puzzle, 1e6); got != want || err != nil || generalCount(t, puzzle, 1e6) != want {
			t.Fatalf("%v under %s: count %d, %v; want %d", puzzle, terms, got, err, want)
		}
		if solution, err := Solve(t.Context(), puzzle); want > 0 && (err != nil || !puzzle.Problem().SolvedBy(solution.Values())) {
			t.Fatalf("%v under %s: %v has no values (%v)", puzzle, terms, solution, err)
		}
		for c := range puzzle.Graph().Constraints() {
			solvable[c.Rule()] += min(want, 1)
		}
	}
	for _, name := range slices.DeleteFunc(graph.Plantable(), func(name string) bool { return name == "futoshiki" }) {
		if solvable[name] < 5 {
			t.Errorf("only %d puzzles with %s had a solution", solvable[name], name)
		}
	}
}
