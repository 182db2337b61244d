package nn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Learner computes gradients.
type Learner interface {
	// Learn adds the gradient of each lesson's loss to gradient.
	Learn(lessons []Lesson, gradient []float32) (Score, error)
}

// Lesson is one puzzle to learn from. A [OnePass] model needs only Puzzle and Solution.
type Lesson struct {
	// Puzzle is a board or a problem, and Solution a full board or a [cover.Solution].
	Puzzle   cover.Puzzle
	Solution cover.Answer

	// State is where an [Iterative] model starts. Learn moves it on by Rounds rounds,
	// an even number for [Recurrent], and back-propagates through those rounds only.
	State  *State
	Rounds int
	// Noise, if set, fills y with a value for each of the state's nodes. It is called
	// for round 0 and every [state.NoiseRounds] rounds after.
	Noise func(round int, y []float32)

	// DeadWeight is the weight of a [Guessing] model's dead-end estimate in its
	// loss. Nil leaves it to the model.
	DeadWeight *float64
	// LookAheadWeight is the weight in the loss of foreseeing what a guess would
	// settle, for a model that does: [Recurrent] from revision 2.
	LookAheadWeight float64
	// Seed is for what the model draws at random in training, such as dropout.
	Seed uint64
}

func (l Lesson) deadWeight() float64 {
	if l.DeadWeight == nil {
		return 0.04
	}
	return *l.DeadWeight
}

// checkLessons returns the lessons with a [cover.Solution] in each.
func checkLessons(model Model, lessons []Lesson, gradient []float32) ([]Lesson, error) {
	if want := len(model.Weights().Data); len(gradient) != want {
		return nil, fmt.Errorf("a gradient of length %d for %d weights", len(gradient), want)
	}
	lessons = slices.Clone(lessons)
	for i, lesson := range lessons {
		var solution cover.Solution
		if lesson.Solution != nil {
			solution = lesson.Solution.Values()
		}
		if lesson.Puzzle == nil || !lesson.Puzzle.SolvedBy(solution) || len(solution) != lesson.Puzzle.Problem().Variables() {
			return nil, errors.New("a lesson needs a puzzle and a solution of it")
		}
		if err := model.Accepts(lesson.Puzzle); err != nil {
			return nil, err
		}
		lessons[i].Solution = solution
	}
	return lessons, nil
}

// learnEach is Learn for a model that takes one state at a time through its rounds.
func learnEach(model Model, lessons []Lesson, gradient []float32, learn func(Lesson, []float32) (float32, error)) (score Score, err error) {
	if lessons, err = checkLessons(model, lessons, gradient); err != nil {
		return score, err
	}
	for _, lesson := range lessons {
		if lesson.State == nil || lesson.State.Puzzle().Hash() != lesson.Puzzle.Hash() || lesson.Rounds < 1 {
			return score, errors.New("a lesson for a model that runs in rounds needs a state of its puzzle, and a number of rounds")
		}
		loss, err := learn(lesson, gradient)
		if err != nil {
			return score, err
		}
		score.Loss += float64(loss)
		score.CountBlanks(lesson, lesson.State.Prediction(nil))
	}
	return score, nil
}

// Score sums up lessons.
type Score struct {
	// Loss is the sum of their losses.
	Loss float64
	// Blanks counts their variables that are neither given nor auxiliary, such as a
	// board's blank cells, and Correct those that were predicted right.
	Blanks, Correct int
}

// Add adds another score to s.
func (s *Score) Add(other Score) {
	s.Loss += other.Loss
	s.Blanks += other.Blanks
	s.Correct += other.Correct
}

// CountBlanks counts the blanks of a lesson, and those that a prediction, if there is one, has right.
func (s *Score) CountBlanks(lesson Lesson, predicted cover.Solution) {
	p := lesson.Puzzle.Problem()
	for i, value := range lesson.Solution.Values() {
		v := cover.Variable(i)
		if _, given := p.Given(v); !given && p.Anchor(v) == v {
			s.Blanks++
			if predicted != nil && predicted[v] == value {
				s.Correct++
			}
		}
	}
}
