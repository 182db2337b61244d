package nn

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

type feedForwardLearner struct {
	model  *FeedForward
	passes expressions[passKey, *pass]
}

// NewLearner implements [Model].
func (m *FeedForward) NewLearner() Learner {
	return &feedForwardLearner{m, expressions[passKey, *pass]{}}
}

// Learn implements [Learner]. Lessons of one graph share a pass.
func (l *feedForwardLearner) Learn(lessons []Lesson, gradient []float32) (score Score, err error) {
	if err := checkLessons(l.model, lessons, gradient); err != nil {
		return score, err
	}
	for rest := slices.Clone(lessons); len(rest) > 0 && err == nil; {
		var alike []Lesson
		g := rest[0].Puzzle.Graph()
		rest = slices.DeleteFunc(rest, func(lesson Lesson) bool {
			if lesson.Puzzle.Graph() == g {
				alike = append(alike, lesson)
			}
			return lesson.Puzzle.Graph() == g
		})
		err = l.learn(alike, gradient, &score)
	}
	return score, err
}

func (l *feedForwardLearner) learn(lessons []Lesson, gradient []float32, score *Score) error {
	g := lessons[0].Puzzle.Graph()
	p, err := l.passes.get(passKey{g, len(lessons), true}, keptPasses, l.model.newPass)
	if err != nil {
		return err
	}
	p.load(lessons...)
	loss, err := p.run(gradient)
	if err != nil {
		return err
	}
	score.Loss += float64(loss[0])
	for i, lesson := range lessons {
		score.CountBlanks(lesson, func(cell int) uint8 {
			return uint8(state.Argmax(p.output[(i*g.Cells()+cell)*p.classes()+1:][:g.Size()])) + 1
		})
	}
	return nil
}
