package search

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

const (
	hiddenContradiction = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
	verySparse          = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
	twoSolutions        = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
	fullBoard           = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

func parse(t testing.TB, line string) graph.Board {
	t.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func ofSize(t testing.TB, size int) *graph.Graph {
	t.Helper()
	g, err := graph.OfSize(size)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// made returns one record of a generated set.
func made(t testing.TB, options dataset.GenerateOptions, index int) (record dataset.Record) {
	t.Helper()
	options.Seed, options.Skip, options.Count, options.Threads = 1, index, index+1, 1
	for generated, err := range dataset.Generate(t.Context(), options) {
		if err != nil {
			t.Fatal(err)
		}
		record = generated
	}
	return record
}

// disturbed returns a puzzle without clashes that may have no solution, one or many.
func disturbed(t testing.TB, g *graph.Graph, index int) graph.Board {
	random := rand.New(rand.NewPCG(7, uint64(index)))
	puzzle := made(t, dataset.GenerateOptions{Size: g.Size(), Variant: g.Variant()}, index).Puzzle
	for range random.IntN(6) {
		digit := uint8(random.IntN(2) * (1 + random.IntN(g.Size())))
		if changed := puzzle.With(random.IntN(g.Cells()), digit); changed.Check() == nil {
			puzzle = changed
		}
	}
	return puzzle
}

// need is cells that must hold some digits.
type need struct {
	cells  []int
	digits uint32
}

// narrowCage leaves a cage's cells the digits of its possible sets, and reports whether there is one.
func narrowCage(board graph.Board, cage int, candidates [][]uint8) (need, bool) {
	needed := need{slices.Collect(board.Graph().Cage(cage)), math.MaxUint32}
	var placed, offered, possible uint32
	for _, cell := range needed.cells {
		placed |= 1 << board.At(cell) >> 1
		for _, digit := range candidates[cell] {
			offered |= 1 << (digit - 1)
		}
	}
	for set := range board.Graph().CageSets(cage) {
		if set&placed == placed && set&offered == set {
			possible, needed.digits = possible|set, needed.digits&set
		}
	}
	for _, cell := range needed.cells {
		candidates[cell] = slices.DeleteFunc(candidates[cell], func(digit uint8) bool { return possible>>(digit-1)&1 == 0 })
	}
	return needed, possible != 0
}

// reference is the search that defines a rating, written as its definition reads.
func reference(board graph.Board) (solutions []string, branchPoints int) {
	g := board.Graph()
	candidates := make([][]uint8, g.Cells())
	fewest := -1
	for cell := range candidates {
		if board.At(cell) != 0 {
			candidates[cell] = []uint8{board.At(cell)}
			continue
		}
		var taken [graph.MaxSize + 1]bool
		for peer := range g.Peers(cell) {
			taken[board.At(peer)] = true
		}
		for digit := uint8(1); int(digit) <= g.Size(); digit++ {
			if !taken[digit] {
				candidates[cell] = append(candidates[cell], digit)
			}
		}
	}
	var needs []need
	for unit := range g.Units() {
		needs = append(needs, need{slices.Collect(g.Unit(unit)), 1<<g.Size() - 1})
	}
	for cage := range g.Cages() {
		needed, ok := narrowCage(board, cage, candidates)
		if !ok {
			return nil, 0
		}
		needs = append(needs, needed)
	}
	for cell := range candidates {
		if board.At(cell) == 0 && (fewest < 0 || len(candidates[cell]) < len(candidates[fewest])) {
			fewest = cell
		}
	}
	if fewest < 0 {
		return []string{board.String()}, 0
	}
	if len(candidates[fewest]) > 1 {
		branchPoints = 1
		for _, needed := range needs {
			for digits := needed.digits; digits != 0; digits &= digits - 1 {
				digit := uint8(bits.TrailingZeros32(digits) + 1)
				cells := slices.DeleteFunc(slices.Clone(needed.cells), func(cell int) bool { return !slices.Contains(candidates[cell], digit) })
				if len(cells) == 0 {
					return nil, 0
				}
				if len(cells) == 1 && board.At(cells[0]) == 0 {
					return reference(board.With(cells[0], digit))
				}
			}
		}
	}
	for _, digit := range candidates[fewest] {
		more, points := reference(board.With(fewest, digit))
		solutions, branchPoints = append(solutions, more...), branchPoints+points
	}
	return solutions, branchPoints
}

func sortedSolutions(t *testing.T, puzzle graph.Board) (all []string) {
	t.Helper()
	for solution, err := range Solutions(t.Context(), puzzle) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, solution.String())
	}
	slices.Sort(all)
	return all
}

func TestSolutionsAndRatingMatchTheirDefinitions(t *testing.T) {
	tall, _ := graph.New(3, 2)
	for g, puzzles := range map[*graph.Graph]int{ofSize(t, 4): 100, ofSize(t, 6): 60, tall: 20, graph.Classic(): 30} {
		var kinds [3]int
		for i := range puzzles {
			puzzle := disturbed(t, g, i)
			if count, _ := Count(t.Context(), puzzle, 15); count == 15 {
				continue // too slow for the reference
			}
			want, wantRating := reference(puzzle)
			slices.Sort(want)
			kinds[min(len(want), 2)]++
			if got := sortedSolutions(t, puzzle); !slices.Equal(got, want) {
				t.Fatalf("%v: %d solutions, want %d", puzzle, len(got), len(want))
			}
			if rating, err := Rating(t.Context(), puzzle, math.MaxInt); rating != wantRating || err != nil {
				t.Fatalf("%v: rating %d, %v; want %d", puzzle, rating, err, wantRating)
			}
		}
		if slices.Contains(kinds[:], 0) {
			t.Errorf("size %d: puzzles with no, one and more solutions: %v", g.Size(), kinds)
		}
	}
}

func TestBitboardAgreesWithGeneralSolver(t *testing.T) {
	twin := cdcl.New(cdcl.NewIndex(graph.Classic().Empty().Problem()))
	for i := range 500 {
		puzzle := disturbed(t, graph.Classic(), i)
		if i < 3 {
			puzzle = made(t, dataset.GenerateOptions{Difficulty: dataset.Hard, Climbs: 30}, i).Puzzle
		}
		digits, want := puzzle.Digits(), generalCount(t, puzzle, 300)
		var open []int32
		for index := range 81 * 9 {
			if given := int(digits[index/9]); given == 0 || given == index%9+1 {
				open = append(open, int32(index))
			}
		}
		if got, err := Count(t.Context(), puzzle, 300); got != want || err != nil {
			t.Fatalf("%v: count %d, %v; want %d", puzzle, got, err, want)
		}
		board := (*[bitboard.Cells]uint8)(digits)
		wantRating, _ := twin.Rating(t.Context(), open, 200)
		if got, _ := bitboard.Rating(t.Context(), board, 200); got != wantRating {
			t.Fatalf("%v: rating %d, want %d", puzzle, got, wantRating)
		}
		if bitboard.SinglesSolve(board) != twin.SinglesSolve(open) {
			t.Fatalf("%v: the solvers differ on whether singles solve it", puzzle)
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for _, test := range []struct {
		puzzle      string
		limit, want int
	}{
		{hiddenContradiction, 2, 0},
		{verySparse, 2, 2},
		{twoSolutions, 10, 2},
		{twoSolutions, 1, 1},
		{fullBoard, 2, 1},
		{strings.Repeat(".", 16), 1000, 288},
		{strings.Repeat(".", 36), 5000, 5000},
		{strings.Repeat(".", 81), 5000, 5000},
		{strings.Repeat(".", 144), 2, 2},
		{strings.Repeat(".", 256), 2, 2},
		{strings.Repeat(".", 625), 2, 2},
	} {
		puzzle := parse(t, test.puzzle)
		if got, err := Count(t.Context(), puzzle, test.limit); got != test.want || err != nil {
			t.Errorf("%v: count %d, %v; want %d", puzzle, got, err, test.want)
		}
		solution, err := Solve(t.Context(), puzzle)
		if test.want == 0 && !errors.Is(err, ErrUnsolvable) || test.want > 0 && !solution.Solves(puzzle) {
			t.Errorf("%v: solved as %v, %v", puzzle, solution, err)
		}
	}
}

// How long plain backtracking takes over a hidden contradiction depends on the
// order of the cells, so the work is bounded here under many orders.
func TestHiddenContradictionIsFoundInEveryOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	original := parse(t, hiddenContradiction)
	for range 100 {
		var lines [2][]int
		for axis := range lines {
			for _, box := range random.Perm(3) {
				for _, line := range random.Perm(3) {
					lines[axis] = append(lines[axis], 3*box+line)
				}
			}
		}
		puzzle := original
		for cell := range 81 {
			puzzle = puzzle.With(cell, original.At(9*lines[0][cell/9]+lines[1][cell%9]))
		}
		if count, err := Count(&fuse{t.Context(), 200}, puzzle, 2); count != 0 || err != nil {
			t.Fatalf("%v: got %d, %v", puzzle, count, err)
		}
	}
}

// fuse is a context that ends after so many looks, which measures work without a clock.
type fuse struct {
	context.Context
	looks int
}

func (f *fuse) Err() error {
	f.looks--
	if f.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestBadInput(t *testing.T) {
	for _, cells := range []int{16, 81, 256} {
		clashing := parse(t, "11"+strings.Repeat(".", cells-2))
		_, solveErr := Solve(t.Context(), clashing)
		_, countErr := Count(t.Context(), clashing, 2)
		_, ratingErr := Rating(t.Context(), clashing, 1)
		for _, err := range []error{solveErr, countErr, ratingErr} {
			if clash, ok := errors.AsType[*graph.ClashError](err); !ok || clash.First != 0 || clash.Second != 1 {
				t.Errorf("%d cells: got %v", cells, err)
			}
		}
	}
	for peer := range graph.Classic().Peers(40) {
		clashing := graph.Classic().Empty().With(40, 5).With(peer, 5)
		if _, err := Count(&fuse{t.Context(), 1}, clashing, 2); !errors.As(err, new(*graph.ClashError)) {
			t.Errorf("%v: got %v", clashing, err)
		}
	}
	if _, err := Solve(t.Context(), graph.Board{}); err == nil || errors.Is(err, ErrUnsolvable) {
		t.Errorf("the zero Board gave %v", err)
	}
	if _, err := Count(t.Context(), parse(t, fullBoard), 0); err == nil {
		t.Error("a limit of 0 was accepted")
	}
}

func TestEndlessWorkEndsWithItsContext(t *testing.T) {
	for _, size := range []int{9, 16} {
		g := ofSize(t, size)
		for name, work := range map[string]func(context.Context) error{
			"Count":  func(ctx context.Context) error { _, err := Count(ctx, g.Empty(), math.MaxInt); return err },
			"Rating": func(ctx context.Context) error { _, err := Rating(ctx, g.Empty(), math.MaxInt); return err },
		} {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
			if err := work(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s on size %d: got %v", name, size, err)
			}
			cancel()
		}
	}
}

func TestSolutionsCanBeLeftNestedAndRepeated(t *testing.T) {
	for _, size := range []int{6, 9} {
		empty := ofSize(t, size).Empty()
		solutions := Solutions(t.Context(), empty)
		var firsts []graph.Board
		for _, outerErr := range solutions {
			for inner, innerErr := range solutions {
				if err := errors.Join(outerErr, innerErr); err != nil {
					t.Fatal(err)
				}
				firsts = append(firsts, inner)
				break
			}
			if len(firsts) == 2 {
				break
			}
		}
		if firsts[0] != firsts[1] || !firsts[0].Solves(empty) {
			t.Errorf("got %v", firsts)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	for name, options := range map[string]dataset.GenerateOptions{
		"minimal": {},
		"hard":    {Difficulty: dataset.Hard, Climbs: 100},
		"16x16":   {Size: 16},
		"jigsaw":  {Variant: "jigsaw"},
		"killer":  {Variant: "killer"},
	} {
		b.Run(name, func(b *testing.B) {
			var puzzles [8]graph.Board
			for i := range puzzles {
				puzzles[i] = made(b, options, i).Puzzle
			}
			for i := 0; b.Loop(); i++ {
				if count, err := Count(b.Context(), puzzles[i%len(puzzles)], 2); count != 1 {
					b.Fatal(count, err)
				}
			}
		})
	}
}
