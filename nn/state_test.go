package nn

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestRunnerAndLearnerComputeTheSameRounds(t *testing.T) {
	model, lesson := newRecurrent(16, 1), EasyLesson(t)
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
	model, lesson := newRecurrent(8, 1), EasyLesson(t)
	parent, truth := randomState(model, lesson.Puzzle), Candidate{Cell: 2, Digit: 4}
	set, excluded := parent.Assume(Guess{Candidate: truth}), parent.Assume(Guess{Candidate: truth, Not: true})
	if set.Len() != parent.Len()-8 || set.Prediction().At(2) != 4 || !set.Allows(lesson.Solution) {
		t.Error("setting the true digit went wrong")
	}
	if excluded.Len() != parent.Len()-1 || excluded.Beliefs()[2*9+3] != 0 || excluded.Allows(lesson.Solution) {
		t.Error("excluding the true digit went wrong")
	}
	if !slices.Equal(set.hidden.Row(set.Len()-3), parent.hidden.Row(parent.Len()-3)) {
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
	s := newRecurrent(8, 1).Start(EasyLesson(t).Puzzle)
	if s.Prune().Len() != s.Len() {
		t.Fatal("candidates were dropped although all are believed alike")
	}
	s.beliefs[slices.Index(s.nodes, Candidate{Cell: 2, Digit: 4})] = pruneBelow / 2
	if pruned := s.Prune(); pruned.Len() != s.Len()-1 || pruned.Allows(EasyLesson(t).Solution) {
		t.Error("the disbelieved candidate was not the one to go")
	}
}

func TestAFullBoardHasNothingToComputeOrPick(t *testing.T) {
	model, solution := newRecurrent(8, 1), EasyLesson(t).Solution
	s, runner := model.Start(solution), model.NewRunner()
	runner.Round(s, nil)
	if _, _, ok := s.Pick(rand.New(rand.NewPCG(1, 1)), nil); ok || s.Len() != 0 || s.Prediction() != solution || runner.Dead(s) != 0 {
		t.Errorf("%d nodes, prediction %v", s.Len(), s.Prediction())
	}
}

func TestStateSurvivesEncoding(t *testing.T) {
	model, puzzle := newRecurrent(8, 1), EasyLesson(t).Puzzle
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
