package exact

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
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

func TestASearchNearASolutionGivesThatFirstAndThenAllOthers(t *testing.T) {
	for _, terms := range []string{"", "cage=7:r1c1r1c2", "thermo=r1c2r1c1"} {
		board, known := parse(t, strings.Repeat(".", 16), terms), parse(t, "4321214334121234", "").Values()
		want, _ := Count(t.Context(), board, 1000)
		for _, puzzle := range []cover.Puzzle{board, board.Problem()} {
			s, got := BeginNear(puzzle, known), 0
			for found, _ := s.Next(t.Context()); found; found, _ = s.Next(t.Context()) {
				if slices.Equal(s.Values(), known) != (got == 0) || !board.SolvedBy(s.Values()) {
					t.Fatalf("%q: solution %d is %v", terms, got, s.Values())
				}
				got++
			}
			if got != want {
				t.Errorf("%q: %d solutions, want %d", terms, got, want)
			}
			s.Close()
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
		for found, _ := b.Next(endless, endless); found; found, _ = b.Next(endless, endless) {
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

func colouring(t *testing.T, vertices, edges, colours int) *cover.Problem {
	t.Helper()
	var b cover.Builder
	for range vertices {
		b.Variable(colours)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range edges {
		if x, y := random.IntN(vertices), random.IntN(vertices); x != y {
			b.Different(cover.Variable(x), cover.Variable(y))
		}
	}
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// patterned returns a board of size by size cells, filled by a pattern wherever keep is true.
func patterned(t *testing.T, box int, keep func(row, column int) bool) graph.Board {
	t.Helper()
	g, err := graph.New(box, box)
	if err != nil {
		t.Fatal(err)
	}
	digits := make([]uint8, g.Cells())
	for cell := range digits {
		if row, column := cell/g.Size(), cell%g.Size(); keep(row, column) {
			digits[cell] = uint8((row*box+row/box+column)%g.Size() + 1)
		}
	}
	board, err := g.Board(digits)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestSlicingTheWorkChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, puzzle := range []cover.Puzzle{
		parse(t, strings.Repeat(".", 81), ""),
		parse(t, strings.Repeat(".", 81), "diagonal"),
		parse(t, strings.Repeat(".", 81), "antiknight nonconsecutive"),
		patterned(t, 6, func(_, _ int) bool { return random.Float64() < 0.3 }),
		colouring(t, 90, 570, 5),
	} {
		whole, sliced, pauses := Begin(puzzle), Begin(puzzle), 0
		for range 3 {
			want, _ := whole.Advance(t.Context(), endless)
			got, _ := sliced.Advance(t.Context(), 300)
			for ; got == Paused; pauses++ {
				got, _ = sliced.Advance(t.Context(), 300)
			}
			if got != want || sliced.Work() != whole.Work() || !slices.Equal(sliced.Values(), whole.Values()) {
				t.Fatalf("%v: outcome %d after %d work, want %d after %d", puzzle, got, sliced.Work(), want, whole.Work())
			}
			if got == Found && !puzzle.SolvedBy(sliced.Values()) {
				t.Fatalf("%v: a wrong solution", puzzle)
			}
		}
		if pauses == 0 {
			t.Errorf("%v: the search never paused", puzzle)
		}
	}
}

func TestEasyProblemsTakeLinearWork(t *testing.T) {
	for name, sized := range map[string]func(n int) *cover.Problem{
		"no edges":      func(n int) *cover.Problem { return colouring(t, n, 0, 3) },
		"mean degree 3": func(n int) *cover.Problem { return colouring(t, n, 3*n/2, 3) },
		"one item":      func(n int) *cover.Problem { return colouring(t, 1, 0, 4*n) },
	} {
		var work [2]int
		for i, n := range []int{3000, 30_000} {
			p := sized(n)
			s := Begin(p)
			if found, err := s.Next(t.Context()); !found || !p.SolvedBy(s.Values()) {
				t.Fatalf("%s, %d: no solution (%v)", name, n, err)
			}
			work[i] = s.Work()
		}
		if work[1] > 15*work[0] {
			t.Errorf("%s: ten times the size takes the work from %d to %d", name, work[0], work[1])
		}
	}
}

func TestLargeBoards(t *testing.T) {
	// Each column of two blank rows can be swapped, along with those that are a box's width on.
	twoRows := patterned(t, 6, func(row, _ int) bool { return row >= 2 })
	oneRow := patterned(t, 6, func(row, _ int) bool { return row >= 1 })
	// The first 24 cells of the top row see 17 digits in their boxes, and have 19 left between them.
	crowded := oneRow.Graph().Empty()
	for box := range 4 {
		for digit := range 17 {
			crowded = crowded.With((1+(digit/6+box)%5)*36+6*box+digit%6, uint8(digit+1))
		}
	}
	if err := crowded.Check(); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		board graph.Board
		want  int
	}{
		"two blank rows": {twoRows, 1 << 6},
		"one blank row":  {oneRow, 1},
		"a clash":        {oneRow.With(0, 2), 0},
		"crowded":        {crowded, 0},
		"empty":          {oneRow.Graph().Empty(), 100},
	} {
		if got, err := Count(t.Context(), test.board, 100); got != test.want || err != nil {
			t.Errorf("%s: %d solutions (%v), want %d", name, got, err, test.want)
		}
	}
	if !ProvesUnique(oneRow, 10) || ProvesUnique(twoRows, 10) {
		t.Error("uniqueness is misjudged")
	}
	if rating, err := Rating(t.Context(), twoRows, 1000); rating != 1<<6-1 || err != nil {
		t.Errorf("two blank rows have the rating %d (%v)", rating, err)
	}
}
