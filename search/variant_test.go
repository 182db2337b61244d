package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

func parseVariant(t testing.TB, line, terms string) graph.Board {
	t.Helper()
	board, err := graph.ParseVariant(line, terms)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func cellList(size int, cells []int) (list string) {
	for _, cell := range cells {
		list += fmt.Sprintf("r%dc%d", cell/size+1, cell%size+1)
	}
	return list
}

// randomRules returns terms without cages, which may well have no solution.
func randomRules(random *rand.Rand, size int) string {
	terms := "latin"
	switch kind := random.IntN(3); {
	case kind == 0:
		labels := make([]byte, size*size)
		for cell := range labels {
			labels[cell] = byte('a' + cell/size)
		}
		for range 1 + random.IntN(3) {
			a, b := random.IntN(len(labels)), random.IntN(len(labels))
			labels[a], labels[b] = labels[b], labels[a]
		}
		terms = "regions=" + string(labels)
	case kind == 1 && size != 5:
		terms = fmt.Sprintf("boxes=%dx2 %s", size/2, []string{"", "", "disjoint"}[random.IntN(3)])
	}
	return terms + []string{"", "", " diagonal", " house=" + cellList(size, random.Perm(size * size)[:size])}[random.IntN(4)]
}

// randomCages draws cages of nearby cells over a share of a full board. A few have the wrong sum.
func randomCages(random *rand.Rand, full graph.Board, share float64, longest int) (terms string) {
	size := full.Graph().Size()
	caged := make([]bool, size*size)
	for first := range caged {
		var cells []int
		sum, seen := 0, 0
		for range 1 + random.IntN(2*longest) {
			cell := first + random.IntN(3)*size + random.IntN(3)
			if len(cells) == 0 {
				cell = first
			}
			if cell < len(caged) && !caged[cell] && seen>>full.At(cell)&1 == 0 && len(cells) < longest {
				caged[cell], cells, sum, seen = true, append(cells, cell), sum+int(full.At(cell)), seen|1<<full.At(cell)
			}
		}
		if random.IntN(size*size*2) == 0 {
			sum++
		}
		term := fmt.Sprintf(" cage=%d:%s", sum, cellList(size, cells))
		if _, err := graph.NewVariant(size, "latin"+term); err == nil && random.Float64() < share {
			terms += term
		}
	}
	return terms
}

// randomVariant returns a small puzzle that may have no solution, one or many.
func randomVariant(t *testing.T, random *rand.Rand) graph.Board {
	size := 4 + random.IntN(3)
	blank, terms := strings.Repeat(".", size*size), randomRules(random, size)
	full, err := Solve(t.Context(), parseVariant(t, blank, terms).With(random.IntN(size*size), uint8(1+random.IntN(size))))
	if err != nil {
		full, _ = Solve(t.Context(), parseVariant(t, blank, "latin"))
	}
	caged := []float64{0, 0.5, 1}[random.IntN(3)]
	puzzle := parseVariant(t, blank, terms+randomCages(random, full, caged, 4))
	for _, cell := range random.Perm(size * size)[:int((1.05-caged)*float64(size*(size-3)))] {
		if more := puzzle.With(cell, full.At(cell)); more.Check() == nil {
			puzzle = more
		}
	}
	return puzzle
}

// bruteForce tries every digit in every blank from cell on, and knows the rules only by Check.
func bruteForce(board graph.Board, cell int) (solutions []string) {
	switch {
	case board.Check() != nil:
		return nil
	case cell == board.Graph().Cells():
		return []string{board.String()}
	case board.At(cell) != 0:
		return bruteForce(board, cell+1)
	}
	var seen uint32
	for peer := range board.Graph().Peers(cell) {
		seen |= 1 << board.At(peer)
	}
	for digit := uint8(1); int(digit) <= board.Graph().Size(); digit++ {
		if seen>>digit&1 == 0 {
			solutions = append(solutions, bruteForce(board.With(cell, digit), cell+1)...)
		}
	}
	return solutions
}

// generalCount counts by clause learning alone, on the board's problem.
func generalCount(t *testing.T, puzzle graph.Board, limit int) (count int) {
	for values, err := range ProblemSolutions(t.Context(), puzzle.Problem()) {
		if err != nil || !puzzle.SolvedBy(values) {
			t.Fatalf("%v under %s: %v is no solution (%v)", puzzle, puzzle.Graph().Variant(), values, err)
		}
		count++
		if count == limit {
			break
		}
	}
	return count
}

func TestVariantsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	var kinds [3]int
	for range 250 {
		puzzle := randomVariant(t, random)
		name := fmt.Sprint(puzzle, " under ", puzzle.Graph().Variant())
		want := bruteForce(puzzle, 0)
		kinds[min(len(want), 2)]++
		if got := sortedSolutions(t, puzzle); !slices.Equal(got, want) {
			t.Fatalf("%s: %d solutions, want %d", name, len(got), len(want))
		}
		if got := generalCount(t, puzzle, math.MaxInt); got != len(want) {
			t.Fatalf("%s: the general solver counts %d, want %d", name, got, len(want))
		}
		var streamed []string
		for solution, err := range stream.Solutions(t.Context(), puzzle) {
			if err != nil {
				t.Fatal(err)
			}
			streamed = append(streamed, solution.String())
		}
		slices.Sort(streamed)
		if !slices.Equal(streamed, want) {
			t.Fatalf("%s: the stream has %d solutions, want %d", name, len(streamed), len(want))
		}
		_, wantRating := reference(puzzle)
		if got, err := Rating(t.Context(), puzzle, math.MaxInt); got != wantRating || err != nil {
			t.Fatalf("%s: rating %d, %v; want %d", name, got, err, wantRating)
		}
	}
	if slices.Min(kinds[:]) < 25 {
		t.Errorf("puzzles with no, one and more solutions: %v", kinds)
	}
}

// Only on these sizes are sums derived from large areas, and do cages have more sets than fit a word.
func TestLargerKillersAgreeWithGeneralSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	for _, c := range []struct{ size, puzzles, longest, givens int }{{9, 30, 5, 6}, {12, 4, 7, 52}, {16, 2, 8, 125}} {
		for range c.puzzles {
			full, _ := Solve(t.Context(), ofSize(t, c.size).Empty().With(random.IntN(c.size*c.size), 3))
			puzzle, _ := full.Graph().Empty().WithVariant(randomCages(random, full, 0.95, c.longest))
			for _, cell := range random.Perm(c.size * c.size)[:c.givens] {
				if more := puzzle.With(cell, full.At(cell)); more.Check() == nil {
					puzzle = more
				}
			}
			want := generalCount(t, puzzle, 50)
			if got, err := Count(t.Context(), puzzle, 50); got != want || err != nil {
				t.Fatalf("%v under %s: count %d, %v; want %d", puzzle, puzzle.Graph().Variant(), got, err, want)
			}
		}
	}
}

func TestEverySetOfAWideCageIsFound(t *testing.T) {
	const size = 19
	puzzle := parseVariant(t, strings.Repeat(".", size*size), "latin cage=40:r1c1r1c2r1c3r1c4")
	solver := exact.Open(puzzle.Graph())
	defer solver.Close()
	for set := range puzzle.Graph().CageSets(0) {
		digits := puzzle.Digits()
		for cell, digit := 0, uint8(1); cell < 3; digit++ {
			if set>>(digit-1)&1 != 0 {
				digits[cell], cell = digit, cell+1
			}
		}
		if !solver.Forces(t.Context(), digits, 3, 40-digits[0]-digits[1]-digits[2], exact.Budget{}) {
			t.Fatalf("%v: the fourth digit is not forced", digits[:3])
		}
	}
	if generalCount(t, puzzle, 2) != 2 {
		t.Error("want solutions")
	}
}

func TestCountingRefutesAtOnce(t *testing.T) {
	const size = 25
	// Fifteen cells of the first row see the digits 1 to 11 in their boxes, which leaves them fourteen.
	row := ofSize(t, size).Empty()
	for box := range 3 {
		for d := range 11 {
			row = row.With((1+(d/5+box)%4)*size+5*box+d%5, uint8(d+1))
		}
	}
	// In the first thirteen rows, only twelve columns have a blank for the digit 25.
	fish := parseVariant(t, strings.Repeat(".", size*size), "latin")
	for cell := range 13 * 13 {
		fish = fish.With(cell/13*size+cell%13, uint8((cell/13+cell%13)%24+1))
	}
	// The cages of two rows add up to 91.
	sums := parseVariant(t, strings.Repeat(".", 81), "cage=30:r1c1r1c2r1c3r2c1r2c2r2c3 cage=30:r1c4r1c5r1c6r2c4r2c5r2c6 cage=31:r1c7r1c8r1c9r2c7r2c8r2c9")
	for name, puzzle := range map[string]graph.Board{"row": row, "fish": fish, "sums": sums} {
		if _, err := Solve(&fuse{t.Context(), 200}, puzzle); !errors.Is(err, ErrUnsolvable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestVariantsReportBadGivensAndEndWithTheirContext(t *testing.T) {
	puzzle := parseVariant(t, "12"+strings.Repeat(".", 79), "cage=4:r1c1r1c2")
	if _, err := Count(t.Context(), puzzle, 2); !errors.As(err, new(*graph.SumError)) {
		t.Errorf("got %v", err)
	}
	for _, terms := range []string{"windoku", "cage=4:r1c1r1c2"} {
		empty := parseVariant(t, strings.Repeat(".", 81), terms)
		_, countErr := Count(&fuse{t.Context(), 100}, empty, math.MaxInt)
		_, ratingErr := Rating(&fuse{t.Context(), 10}, empty, math.MaxInt)
		if !errors.Is(countErr, context.Canceled) || !errors.Is(ratingErr, context.Canceled) || IsQuick(empty.Graph()) {
			t.Errorf("%s: got %v and %v", terms, countErr, ratingErr)
		}
	}
}
