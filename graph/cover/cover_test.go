package cover_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// solutions tries every value of every variable.
func solutions(p *cover.Problem) (all []cover.Solution) {
	s := make(cover.Solution, p.Variables())
	var try func(v int)
	try = func(v int) {
		if v == len(s) {
			if p.SolvedBy(s) {
				all = append(all, slices.Clone(s))
			}
			return
		}
		from, to := p.Range(cover.Variable(v))
		for s[v] = 0; s[v] < to-from; s[v]++ {
			try(v + 1)
		}
	}
	try(0)
	return all
}

func built(t *testing.T, b *cover.Builder) *cover.Problem {
	t.Helper()
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestARelationAndATableAllowJustTheirPairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		xs, ys, density := 1+rng.IntN(4), 1+rng.IntN(4), rng.Float64()
		var rows [][]int
		for pair := range xs * ys {
			if rng.Float64() < density {
				rows = append(rows, []int{pair / ys, pair % ys})
			}
		}
		var byRelation, byTable cover.Builder
		byRelation.Relation(byRelation.Variable(xs), byRelation.Variable(ys), func(x, y int) bool {
			return slices.ContainsFunc(rows, func(row []int) bool { return row[0] == x && row[1] == y })
		})
		byTable.Table([]cover.Variable{byTable.Variable(xs), byTable.Variable(ys)}, rows)
		for _, p := range []*cover.Problem{built(t, &byRelation), built(t, &byTable)} {
			got := solutions(p)
			if !slices.EqualFunc(got, rows, func(s cover.Solution, row []int) bool { return slices.Equal(s[:2], row) }) {
				t.Fatalf("got %v, want %v", got, rows)
			}
			for _, s := range got {
				if whole := p.Complete(s[:2]); !slices.Equal(whole, s) {
					t.Fatalf("%v is completed to %v", s, whole)
				}
			}
		}
	}
}

func TestDifferentValuesAndGivens(t *testing.T) {
	var b cover.Builder
	x, y, z := b.Variable(2), b.Variable(3), b.Variable(4)
	b.Different(x, y, z)
	p := built(t, &b)
	given := p.WithGivens(z.Is(0))
	if all, some := len(solutions(p)), len(solutions(given)); all != 8 || some != 1 {
		t.Errorf("%d and %d solutions, want 8 and 1", all, some)
	}
	if p.Hash() == given.Hash() || p.Hash() != built(t, &b).Hash() {
		t.Error("the hash does not tell problems apart")
	}
	for want, s := range map[string]cover.Solution{"2 values for 3": {1, 2}, "variable 2 cannot": {0, 1, 2}, "variable 0 cannot": {2, 1, 0}, "holds 2 chosen": {1, 1, 0}} {
		if err := given.Check(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", s, err, want)
		}
	}
}

func TestOptionsKeepTheirExactCovers(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	solved := 0
	for range 400 {
		primary, secondary, options := 1+rng.IntN(4), rng.IntN(3), make([][]int, rng.IntN(9))
		for i := range options {
			for !slices.ContainsFunc(options[i], func(item int) bool { return item < primary }) {
				options[i] = rng.Perm(primary + secondary)[:1+rng.IntN(min(3, primary+secondary))]
			}
		}
		p, err := cover.FromOptions(primary, secondary, options)
		if err != nil {
			t.Fatal(err)
		}
		covers := 0
		for subset := range 1 << len(options) {
			chosen, counts := []int{}, make([]int, primary+secondary)
			for i, option := range options {
				if subset>>i&1 == 1 {
					chosen = append(chosen, i)
					for _, item := range option {
						counts[item]++
					}
				}
			}
			isCover := slices.Max(counts) == 1 && slices.Min(counts[:primary]) == 1
			s, broken, err := p.Choose(chosen)
			if err != nil || isCover != (broken == 0) || isCover && (!p.SolvedBy(s) || !slices.Equal(p.Chosen(s), chosen)) {
				t.Fatalf("%v of %v: got %v, which breaks %d, %v", chosen, options, s, broken, err)
			}
			if isCover {
				covers++
			}
		}
		if got := len(solutions(p)); got != covers || p.HasEmptyUnit() && covers > 0 {
			t.Fatalf("%v has %d solutions, want %d", options, got, covers)
		}
		solved += min(covers, 1)
	}
	if solved < 100 {
		t.Errorf("only %d of the problems have a solution", solved)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for want, build := range map[string]func(b *cover.Builder, x cover.Variable){
		"needs at least one":      func(b *cover.Builder, _ cover.Variable) { b.Variable(0) },
		"no such candidate":       func(b *cover.Builder, x cover.Variable) { b.ExactlyOne(x.Is(2)) },
		"a candidate twice":       func(b *cover.Builder, x cover.Variable) { b.AtMostOne(x.Is(1), x.Is(0), x.Is(1)) },
		"no variable 7":           func(b *cover.Builder, x cover.Variable) { b.Different(x, 7) },
		"needs two variables":     func(b *cover.Builder, x cover.Variable) { b.Relation(x, x, nil) },
		"row 0 of a table has 2":  func(b *cover.Builder, x cover.Variable) { b.Table([]cover.Variable{x}, [][]int{{0, 1}}) },
		"row 1 of a table gives":  func(b *cover.Builder, x cover.Variable) { b.Table([]cover.Variable{x}, [][]int{{0}, {2}}) },
		"the same row twice":      func(b *cover.Builder, x cover.Variable) { b.Table([]cover.Variable{x}, [][]int{{0}, {1}, {0}}) },
		cover.ErrTooLarge.Error(): func(b *cover.Builder, _ cover.Variable) { b.Variable(cover.MaxCandidates) },
	} {
		var b cover.Builder
		build(&b, b.Variable(2))
		if _, err := b.Problem(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, option := range map[string][]int{"option 1 has item 2, but": {0, 2}, "option 1 has item 0 twice": {0, 0}, "option 1 has no primary": {1}} {
		if _, err := cover.FromOptions(1, 1, [][]int{{0}, option}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := cover.FromOptions(1, 0, make([][]int, cover.MaxCandidates+1)); !errors.Is(err, cover.ErrTooLarge) {
		t.Errorf("got %v for too many options", err)
	}
}

func TestBroken(t *testing.T) {
	var b cover.Builder
	x, y := b.Variable(2), b.Variable(2)
	b.ExactlyOne(x.Is(0), y.Is(0))
	b.AtMostOne(x.Is(1), y.Is(1))
	open, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	p := open.WithGivens(x.Is(0))
	for _, c := range []struct {
		s    cover.Solution
		want int
	}{{cover.Solution{0, 1}, 0}, {cover.Solution{0, 0}, 1}, {cover.Solution{1, 0}, 1}, {cover.Solution{1, 1}, 3}, {cover.Solution{0, -1}, 1}, {nil, 3}} {
		if got := p.Broken(c.s); got != c.want {
			t.Errorf("%v breaks %d units, want %d", c.s, got, c.want)
		}
	}
}
