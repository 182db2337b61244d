package nbp

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// randomProblem has a hidden solution, units of both kinds and of very different sizes, and some givens.
func randomProblem(tb testing.TB, seed uint64, variables int) *cover.Problem {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	var b cover.Builder
	var hidden, others, givens []cover.Candidate
	for range variables {
		values := 2 + rng.IntN(4)
		v, own := b.Variable(values), rng.IntN(values)
		for value := range values {
			if value != own {
				others = append(others, v.Is(value))
			}
		}
		hidden = append(hidden, v.Is(own))
		if rng.IntN(20) == 0 {
			givens = append(givens, v.Is(own))
		}
	}
	for unit := range 2 * variables {
		// Neighbours are drawn, so that units overlap.
		from := rng.IntN(len(others) - 4)
		members := append([]cover.Candidate{hidden[rng.IntN(variables)]}, others[from:from+2+rng.IntN(3)]...)
		if unit == 0 {
			members = append(members[:1], others[:len(others)/2]...)
		}
		if unit%2 == 0 {
			b.ExactlyOne(members...)
		} else {
			b.AtMostOne(members[rng.IntN(2):]...)
		}
	}
	p, err := b.Problem()
	if err != nil {
		tb.Fatal(err)
	}
	return p.WithGivens(givens...)
}

func sorted(l lists.Of[int32]) (all []string) {
	for i := range l.Len() {
		all = append(all, fmt.Sprint(slices.Sorted(slices.Values(l.At(i)))))
	}
	slices.Sort(all)
	return all
}

func TestOverlapsAreWhatPairsOfUnitsShare(t *testing.T) {
	found := 0
	for seed := range uint64(20) {
		g := Compile(randomProblem(t, seed, 30))
		candidates := g.Candidates()
		g.open = nil
		units, _ := g.openUnits()
		in := make([]int, candidates)
		for _, candidate := range units.Items {
			in[candidate]++
		}
		var want lists.Of[int32]
		for a := range units.Len() {
			for b := range a {
				for _, candidate := range units.At(a) {
					if in[candidate] <= mostOverlapping && slices.Contains(units.At(b), candidate) {
						want.Items = append(want.Items, candidate)
					}
				}
				end(&want)
			}
		}
		got := overlaps(units, candidates)
		if !slices.Equal(sorted(got), slices.Compact(sorted(want))) {
			t.Fatalf("seed %d: got %v, want %v", seed, sorted(got), sorted(want))
		}
		found += got.Len()
	}
	if found < 100 {
		t.Errorf("the problems have only %d overlaps", found)
	}
}

func TestEqualAtMostOneUnitsCountOnce(t *testing.T) {
	var b cover.Builder
	x, y, z := b.Variable(3), b.Variable(3), b.Variable(2)
	b.AtMostOne(x.Is(0), y.Is(0))
	b.AtMostOne(y.Is(0), x.Is(0), z.Is(1))
	b.AtMostOne(x.Is(1), z.Is(1))
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	if g := Compile(p.WithGivens(z.Is(0))); g.Candidates() != 6 || g.Joins() != 3+3+2 {
		t.Errorf("%d candidates and %d joins", g.Candidates(), g.Joins())
	}
}

func TestEachJoinIsKnownAtBothEnds(t *testing.T) {
	g := Compile(randomProblem(t, 1, 2000))
	s, joins := &g.candidates, 0
	for place := range int32(s.blocks() * lanes) {
		for join := s.firstJoin(place); join < s.starts[place/lanes+1]; join += lanes {
			message := s.joined[join]
			if int(message) == g.messages {
				continue
			}
			joins++
			if back := g.units[exact].joined[message]; back != place {
				t.Fatalf("a join leads from place %d back to %d", place, back)
			}
		}
	}
	if joins != g.Joins() || len(s.batches) < 2 {
		t.Errorf("%d of %d joins, in %d batches", joins, g.Joins(), len(s.batches))
	}
}
