package nn

import (
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Learner computes gradients.
type Learner interface {
	// Learn adds the gradient of each lesson's loss to gradient.
	Learn(lessons []Lesson, gradient []float32) (Score, error)
}

// Lesson is one puzzle to learn from. A feed-forward model needs only Puzzle and Solution.
type Lesson struct {
	Puzzle, Solution graph.Board

	// State is where a recurrent model starts. Learn moves it on by Rounds rounds,
	// a positive even number, and back-propagates through those rounds only.
	State  *State
	Rounds int
	// Noise, if set, fills y with a value for each of State.Nodes. It is called
	// for round 0 and every NoiseRounds rounds after.
	Noise func(round int, y []float32)
}

func (l Lesson) check(model Model) error {
	if l.Puzzle.IsZero() || !l.Solution.Solves(l.Puzzle) {
		return errors.New("a lesson needs a puzzle and a solution of it")
	}
	return model.Accepts(l.Puzzle.Graph())
}

func checkGradient(model Model, gradient []float32) error {
	if want := len(model.Weights().Data); len(gradient) != want {
		return fmt.Errorf("a gradient of length %d for %d weights", len(gradient), want)
	}
	return nil
}

// Score sums up lessons.
type Score struct {
	// Loss is the sum of their losses.
	Loss float64
	// Blanks counts their blank cells, and Correct those that were predicted right.
	Blanks, Correct int
}

// Add adds another score to s.
func (s *Score) Add(other Score) {
	s.Loss += other.Loss
	s.Blanks += other.Blanks
	s.Correct += other.Correct
}

func (s *Score) countBlanks(lesson Lesson, predict func(cell int) uint8) {
	for cell := range lesson.Puzzle.Graph().Cells() {
		if lesson.Puzzle.At(cell) == 0 {
			s.Blanks++
			if predict(cell) == lesson.Solution.At(cell) {
				s.Correct++
			}
		}
	}
}
