package stream

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	sample       = ".....3.74...61...2..58.......31....86.7...5.34....29.......56..9...68...57.4....."
	twoSolutions = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
	sparse       = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
	impossible   = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)

func parse(tb testing.TB, line string) graph.Board {
	tb.Helper()
	puzzle, err := graph.Parse(line)
	if err != nil {
		tb.Fatal(err)
	}
	return puzzle
}

// backtrack is the pipeline's plain twin.
func backtrack(g *graph.Graph, b *board, cells []int, visit func(*board) bool) {
	sites := make([]*site, len(cells))
	for i, cell := range cells {
		sites[i] = siteOf(g, cell)
	}
	fill(b, sites, visit, digitsOf(g))
}

// fill reports whether to go on.
func fill(b *board, sites []*site, visit func(*board) bool, digits []uint8) bool {
	if len(sites) == 0 {
		return visit(b)
	}
	for _, digit := range digits {
		if !b.allows(sites[0], digit) {
			continue
		}
		if !fill(b.place(sites[0], digit), sites[1:], visit, digits) {
			return false
		}
		for _, group := range sites[0].groups {
			b.taken[group] &^= 1 << digit
		}
	}
	return true
}

func rowOrder(puzzle graph.Board) (blanks []int) {
	for cell, digit := range puzzle.Digits() {
		if digit == 0 {
			blanks = append(blanks, cell)
		}
	}
	return blanks
}

// solve returns the digits of up to limit solutions, each one checked.
func solve(t *testing.T, puzzle graph.Board, limit int) (solutions []string) {
	t.Helper()
	for solution, err := range Solutions(t.Context(), puzzle) {
		if err != nil || !solution.Solves(puzzle) {
			t.Fatalf("%v: got %v, %v", puzzle, solution, err)
		}
		solutions = append(solutions, string(solution.Digits()))
		if len(solutions) == limit {
			break
		}
	}
	return solutions
}

func TestCounts(t *testing.T) {
	const limit = 1000
	for line, want := range map[string]int{
		sample:                  1,
		twoSolutions:            2,
		sparse:                  limit,
		impossible:              0,
		"1234341223414123":      1,
		strings.Repeat(".", 16): 288,
		strings.Repeat(".", 81): limit,
	} {
		solutions := solve(t, parse(t, line), limit)
		slices.Sort(solutions)
		if len(solutions) != want || len(slices.Compact(solutions)) != want {
			t.Errorf("%s: %d solutions, want %d distinct ones", line, len(solutions), want)
		}
	}
}

func TestAgreesWithBacktrackingInRowOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		box := rapid.SampledFrom([][2]int{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}, {4, 3}, {4, 4}, {5, 5}}).Draw(r, "box")
		g, err := graph.New(box[0], box[1])
		if err != nil {
			r.Fatal(err)
		}
		puzzle, size := g.Empty(), g.Size()
		for cell := range g.Cells() {
			row, col := cell/size, cell%size
			puzzle = puzzle.With(cell, uint8((row*box[1]+row/box[0]+col)%size+1))
		}
		cells := rapid.IntRange(0, g.Cells()-1)
		for _, cell := range rapid.SliceOfN(cells, 3*size, 6*size).Draw(r, "blanks") {
			puzzle = puzzle.With(cell, 0)
		}
		// A changed given makes some of the puzzles unsolvable.
		changed := puzzle.With(cells.Draw(r, "cell"), rapid.Uint8Range(1, uint8(size)).Draw(r, "digit"))
		if changed.Check() == nil {
			puzzle = changed
		}
		var want []string
		backtrack(g, newBoard(puzzle), rowOrder(puzzle), func(b *board) bool {
			want = append(want, string(b.digits))
			return true
		})
		if got := solve(t, puzzle, -1); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			r.Fatalf("%v: the %d solutions differ from the backtracker's %d", puzzle, len(got), len(want))
		}
	})
}

func errorsOf(ctx context.Context, puzzle graph.Board) (errs []error) {
	for _, err := range Solutions(ctx, puzzle) {
		errs = append(errs, err)
	}
	return errs
}

func TestBadBoardsEndTheStream(t *testing.T) {
	errs := errorsOf(t.Context(), parse(t, "11"+strings.Repeat(".", 79)))
	if len(errs) != 1 || !errors.As(errs[0], new(*graph.ClashError)) {
		t.Errorf("clash: got %v", errs)
	}
	if errs := errorsOf(t.Context(), graph.Board{}); len(errs) != 1 || errs[0] == nil {
		t.Errorf("zero board: got %v", errs)
	}
}

func TestStopsWhenContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Solutions(ctx, graph.Classic().Empty()) {
		errs = append(errs, err)
		cancel()
	}
	if !slices.Equal(errs, []error{nil, context.Canceled}) {
		t.Errorf("got %v", errs)
	}
	if errs := errorsOf(ctx, parse(t, "1234341223414123")); !slices.Equal(errs, []error{context.Canceled}) {
		t.Errorf("full board: got %v", errs)
	}
}

func TestStagePullsOnlyWhatIsNeeded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pulled := 0
	endless := func(yield func(int) bool) {
		for pulled = 1; yield(pulled); pulled++ {
			if pulled == 100 {
				cancel()
			}
		}
	}
	add := func(a, b int) int { return a + b }
	for range Stage(ctx, endless, []int{1, 2}, func(a, b int) bool { return a+b == 7 }, add) {
		break
	}
	if pulled != 5 {
		t.Errorf("pulled %d states for the first result, want 5", pulled)
	}
	results := slices.Collect(Stage(ctx, endless, []int{1}, func(int, int) bool { return false }, add))
	if pulled != 101 || len(results) != 0 {
		t.Errorf("pulled %d states and got %v, but the context ended after 100", pulled, results)
	}
}

func TestPipelineAllocatesNothingPerBoard(t *testing.T) {
	empty := graph.Classic().Empty()
	allocations := func(boards int) float64 {
		return testing.AllocsPerRun(3, func() {
			left := boards
			for range pipeline(t.Context(), empty, rowOrder(empty), new(int)) {
				left--
				if left == 0 {
					break
				}
			}
		})
	}
	if one, many := allocations(1), allocations(10_000); many > one {
		t.Errorf("%v allocations for one solution, %v for 10,000", one, many)
	}
}
