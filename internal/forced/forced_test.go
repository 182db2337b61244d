package forced

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func randomProblem(t *testing.T, rng *rand.Rand) *cover.Problem {
	t.Helper()
	var b cover.Builder
	var all, givens []cover.Candidate
	for range 2 + rng.IntN(7) {
		values := 1 + rng.IntN(4)
		v := b.Variable(values)
		for value := range values {
			all = append(all, v.Is(value))
		}
		if rng.IntN(6) == 0 {
			givens = append(givens, v.Is(rng.IntN(values)))
		}
	}
	for range rng.IntN(7) {
		rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		add := []func(...cover.Candidate){b.ExactlyOne, b.AtMostOne}[rng.IntN(2)]
		add(all[:min(rng.IntN(5), len(all))]...)
	}
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p.WithGivens(givens...)
}

// applyPlainly sweeps over all groups until nothing changes.
func applyPlainly(p *cover.Problem) (marks []Mark, refuted bool) {
	groups := make([][]int32, p.Variables())
	marks = slices.Repeat([]Mark{Open}, p.Candidates())
	for index := range marks {
		c := p.Candidate(index)
		groups[c.Variable] = append(groups[c.Variable], int32(index))
		if value, given := p.Given(c.Variable); given && value != c.Value {
			marks[index] = Excluded
		}
	}
	for unit := range p.Units() {
		groups = append(groups, p.Members(unit))
	}
	for before := []Mark(nil); !slices.Equal(before, marks); {
		before = slices.Clone(marks)
		for g, group := range groups {
			left := slices.DeleteFunc(slices.Clone(group), func(index int32) bool { return marks[index] == Excluded })
			if exact := g < p.Variables()+p.ExactUnits(); exact && len(left) == 0 {
				return nil, true
			} else if exact && len(left) == 1 {
				marks[left[0]] = Chosen
			}
			if i := slices.IndexFunc(left, func(index int32) bool { return marks[index] == Chosen }); i >= 0 {
				for _, other := range slices.Delete(left, i, i+1) {
					marks[other] = Excluded
				}
			}
		}
	}
	return marks, false
}

func TestApplyAgreesWithPlainSweeps(t *testing.T) {
	rng, refutations := rand.New(rand.NewPCG(1, 2)), 0
	const problems = 3000
	for i := range problems {
		p := randomProblem(t, rng)
		got, refuted := Apply(p)
		want, wantRefuted := applyPlainly(p)
		if refuted != wantRefuted || !refuted && !slices.Equal(got, want) {
			t.Fatalf("problem %d: %v, refuted %v; want %v, %v", i, got, refuted, want, wantRefuted)
		}
		if refuted {
			refutations++
		}
	}
	if refutations < problems/10 || refutations > problems*9/10 {
		t.Errorf("%d of %d were refuted, which tests too little", refutations, problems)
	}
}

func TestUndoRestoresWhatWasAdmitted(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var m Moves
	for range 500 {
		p := randomProblem(t, rng)
		m.Reset(p)
		for index := range p.Candidates() {
			if rng.IntN(5) > 0 {
				m.Admit(index)
			}
		}
		marks, left := slices.Clone(m.marks), slices.Clone(m.left)
		m.Choose(rng.IntN(p.Candidates()))
		m.Settle()
		m.Undo()
		if !slices.Equal(m.marks, marks) || !slices.Equal(m.left, left) || m.Emptied() || m.Step() {
			t.Fatalf("marks %v and counts %v, want %v and %v", m.marks, m.left, marks, left)
		}
	}
}
