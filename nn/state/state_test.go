package state

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	puzzle   = must(graph.Parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"))
	solution = must(graph.Parse("534678912672195348198342567859761423426853791713924856961537284287419635345286179")).Values()
	r1c3is4  = cover.Variable(2).Is(3)
)

// randomState returns the start of a puzzle with seeded hidden vectors and beliefs.
func randomState(puzzle cover.Puzzle) *State {
	rng, s := rand.New(rand.NewPCG(1, 2)), New(puzzle, 8)
	for i := range s.hidden {
		s.hidden[i] = float32(rng.NormFloat64())
	}
	s.Believe(s.hidden)
	return s
}

func TestAssumeNarrowsOneVariableAndLeavesTheParentAlone(t *testing.T) {
	parent := randomState(puzzle)
	set, excluded := parent.Assume(Guess{Candidate: r1c3is4}), parent.Assume(Guess{Candidate: r1c3is4, Not: true})
	if set.Len() != parent.Len()-8 || !set.Prediction(nil).Holds(r1c3is4) || !set.Allows(solution) {
		t.Error("setting the true digit went wrong")
	}
	if excluded.Len() != parent.Len()-1 || excluded.Beliefs()[2*9+3] != 0 || excluded.Allows(solution) {
		t.Error("excluding the true digit went wrong")
	}
	if !slices.Equal(set.hidden[len(set.hidden)-24:], parent.hidden[len(parent.hidden)-24:]) {
		t.Error("other candidates lost their hidden vectors")
	}
	if !reflect.DeepEqual(parent, randomState(puzzle)) {
		t.Error("the parent changed")
	}
	if set.Assume(Guess{Candidate: r1c3is4, Not: true}).Len() != set.Len() {
		t.Error("a variable lost its last candidate")
	}
}

func TestPruneGoesByBeliefsAndNotByTheRules(t *testing.T) {
	s := New(puzzle, 8)
	if s.Prune(PruneBelow).Len() != s.Len() {
		t.Fatal("candidates were dropped although all are believed alike")
	}
	logits := make([]float32, s.Len())
	for node, candidate := range s.Candidates() {
		if candidate == r1c3is4 {
			logits[node] = -6
		}
	}
	s.Believe(logits)
	if pruned := s.Prune(PruneBelow); pruned.Len() != s.Len()-1 || pruned.IsLive(r1c3is4) {
		t.Error("the disbelieved candidate was not the one to go")
	}
	if pruned := s.Prune(0.5); len(pruned.live.list()) != 81 {
		t.Errorf("%d candidates are left for 81 cells", len(pruned.live.list()))
	}
}

func TestAFullBoardHasNothingToComputeOrPick(t *testing.T) {
	s := New(puzzle.Graph().BoardOf(solution), 8)
	if _, _, ok := s.Pick(Policy{}, rand.New(rand.NewPCG(1, 1)), nil, nil); ok || s.Len() != 0 || !slices.Equal(s.Prediction(nil), solution) {
		t.Errorf("%d nodes, prediction %v", s.Len(), s.Prediction(nil))
	}
}

func TestStateSurvivesEncoding(t *testing.T) {
	s := randomState(puzzle).Assume(Guess{Candidate: r1c3is4, Not: true})
	data, start := must(s.MarshalBinary()), New(puzzle, 8)
	if got, err := start.Restore(data); err != nil || !reflect.DeepEqual(got, s) {
		t.Errorf("the state changed (error %v)", err)
	}
	for _, damaged := range [][]byte{nil, data[:len(data)-1], make([]byte, len(data))} {
		if _, err := start.Restore(damaged); err == nil {
			t.Errorf("%d damaged bytes were accepted", len(damaged))
		}
	}
}

func TestACageIsAVariableOfItsSets(t *testing.T) {
	g := must(graph.NewVariant(4, "cage=5:r3c1r4c1"))
	solution := must(g.Board([]uint8{1, 2, 3, 4, 4, 3, 2, 1, 2, 1, 4, 3, 3, 4, 1, 2})).Values()
	s, cage := randomState(g.Empty()), cover.Variable(16)
	right, wrong := cage.Is(solution[cage]), cage.Is(1-solution[cage])
	ofCage := maps.Collect(s.CandidatesOf(cage))
	if len(ofCage) != 2 || math.Abs(float64(ofCage[wrong]+ofCage[right]-1)) > 1e-6 || g.CandidateOf(right) != (graph.Candidate{Cell: 8, Digits: 0b0110}) {
		t.Fatalf("the cage has %v", ofCage)
	}
	for guess, allowed := range map[Guess]bool{
		{Candidate: right}: true, {Candidate: wrong, Not: true}: true, {Candidate: wrong}: false, {Candidate: right, Not: true}: false,
	} {
		if next := s.Assume(guess); next.Len() != s.Len()-1 || next.Allows(solution) != allowed {
			t.Errorf("%+v left %d of %d nodes", guess, next.Len(), s.Len())
		}
	}
	blame, shares := make([]float32, 17), make([]float32, s.Len())
	shares[s.Len()-1] = 1
	s.AddBlame(blame, shares, 0.5)
	if blame[8] != 0.5 {
		t.Errorf("the cage's blame missed its first cell: %v", blame)
	}
}

func TestAtMostOneUnitsHaveRowsWhileTheyHaveSeveralNodes(t *testing.T) {
	var b cover.Builder
	x, y := b.Variable(2), b.Variable(2)
	b.Different(x, y)
	s := New(must(b.Problem()), 1)
	if l := s.Layout(); l.AtMostOneRows != 2 || !slices.Equal(l.AtMostOne.Rows, []int32{0, 1, 0, 1}) || len(l.Exact.Rows) != 4 {
		t.Errorf("at the start: %+v", l)
	}
	s = s.Assume(Guess{Candidate: x.Is(0)})
	if l := s.Layout(); l.AtMostOneRows != 1 || !slices.Equal(l.AtMostOne.Starts, []int32{0, 1, 2, 2}) {
		t.Errorf("after one guess: %+v", l)
	}
	s = s.Assume(Guess{Candidate: y.Is(1)})
	if s.Len() != 0 || !s.Problem().SolvedBy(s.Prediction(nil)) {
		t.Errorf("after two, %d nodes predict %v", s.Len(), s.Prediction(nil))
	}
}
