package nn

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

func TestRunnerAndLearnerComputeTheSameRounds(t *testing.T) {
	model, lesson := testRecurrent(16), EasyLesson(t)
	lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 4
	Learn(t, model, lesson)
	s, runner := model.Start(lesson.Puzzle), model.NewRunner()
	for range lesson.Rounds {
		runner.Round(s, nil)
	}
	if !reflect.DeepEqual(s, lesson.State) {
		t.Error("the states differ")
	}
}

func TestAssumeNarrowsOneCellAndLeavesTheParentAlone(t *testing.T) {
	model, lesson := testRecurrent(8), EasyLesson(t)
	parent, truth := randomState(model, lesson.Puzzle), Candidate{Cell: 2, Digit: 4}
	set, excluded := parent.Assume(Guess{Candidate: truth}), parent.Assume(Guess{Candidate: truth, Not: true})
	if set.Len() != parent.Len()-8 || set.Prediction().At(2) != 4 || !set.Allows(lesson.Solution) {
		t.Error("setting the true digit went wrong")
	}
	if excluded.Len() != parent.Len()-1 || excluded.Beliefs()[2*9+3] != 0 || excluded.Allows(lesson.Solution) {
		t.Error("excluding the true digit went wrong")
	}
	if !slices.Equal(hiddenOf(set).Row(set.Len()-3), hiddenOf(parent).Row(parent.Len()-3)) {
		t.Error("other candidates lost their hidden vectors")
	}
	if !reflect.DeepEqual(parent, randomState(model, lesson.Puzzle)) {
		t.Error("the parent changed")
	}
	if set.Assume(Guess{Candidate: truth, Not: true}).Len() != set.Len() {
		t.Error("a cell lost its last candidate")
	}
}

func TestPruneGoesByBeliefsAndNotByTheRules(t *testing.T) {
	s := testRecurrent(8).Start(EasyLesson(t).Puzzle)
	if s.Prune().Len() != s.Len() {
		t.Fatal("candidates were dropped although all are believed alike")
	}
	logits := make([]float32, s.Len())
	logits[slices.Index(nodesOf(s), Candidate{Cell: 2, Digit: 4})] = -6
	s.Believe(logits)
	if pruned := s.Prune(); pruned.Len() != s.Len()-1 || pruned.Allows(EasyLesson(t).Solution) {
		t.Error("the disbelieved candidate was not the one to go")
	}
}

func TestAFullBoardHasNothingToComputeOrPick(t *testing.T) {
	model, solution := testRecurrent(8), EasyLesson(t).Solution
	s, runner := model.Start(solution), model.NewRunner()
	runner.Round(s, nil)
	if _, _, ok := s.Pick(rand.New(rand.NewPCG(1, 1)), nil); ok || s.Len() != 0 || s.Prediction() != solution || runner.Dead(s) != 0 {
		t.Errorf("%d nodes, prediction %v", s.Len(), s.Prediction())
	}
}

func TestStateSurvivesEncoding(t *testing.T) {
	model, puzzle := testRecurrent(8), EasyLesson(t).Puzzle
	s := randomState(model, puzzle).Assume(Guess{Candidate: Candidate{Cell: 2, Digit: 4}, Not: true})
	data, err := s.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := model.DecodeState(puzzle.Graph(), data); err != nil || !reflect.DeepEqual(got, s) {
		t.Errorf("the state changed (error %v)", err)
	}
	for _, damaged := range [][]byte{nil, data[:len(data)-1], make([]byte, len(data))} {
		if _, err := model.DecodeState(puzzle.Graph(), damaged); err == nil {
			t.Errorf("%d damaged bytes were accepted", len(damaged))
		}
	}
}

func TestACageIsAVariableOfItsSets(t *testing.T) {
	model, lesson := testRecurrent(8), killerLesson()
	s := randomState(model, lesson.Puzzle)
	// The last cage, r3c1 and r4c1 with a sum of 5, is 1+4 or 2+3.
	wrong, right := Candidate{Cell: 8, Digits: 0b1001}, Candidate{Cell: 8, Digits: 0b0110}
	rivals := maps.Collect(s.Rivals(right))
	if len(rivals) != 2 || math.Abs(float64(rivals[wrong]+rivals[right]-1)) > 1e-6 || wrong.Holds(lesson.Solution) || !right.Holds(lesson.Solution) {
		t.Fatalf("the cage has %v", rivals)
	}
	for guess, allowed := range map[Guess]bool{
		{Candidate: right}: true, {Candidate: wrong, Not: true}: true, {Candidate: wrong}: false, {Candidate: right, Not: true}: false,
	} {
		next := s.Assume(guess)
		if next.Len() != s.Len()-1 || next.Allows(lesson.Solution) != allowed {
			t.Errorf("%+v left %d of %d nodes", guess, next.Len(), s.Len())
		}
		if again, err := s.Restore(must(next.MarshalBinary())); err != nil || !reflect.DeepEqual(again, next) {
			t.Errorf("%+v: encoding changed the state (error %v)", guess, err)
		}
	}
}

func TestPruningLeavesEveryCellACandidate(t *testing.T) {
	s := testRecurrent(8).Start(smallLesson(t).Puzzle)
	if pruned := state.Pruned(s, 0.5); pruned.Givens().Clues() != 16 {
		t.Errorf("got %v", pruned.Givens())
	}
}
