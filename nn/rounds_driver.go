package nn

import (
	"errors"
	"slices"
)

// roundsDriver takes states through a roundsModel's expressions. It is the model's Stepper and its Learner.
type roundsDriver struct {
	model    *roundsModel
	unrolled expressions[unrolledKey, *unrolled]
	perNode  []float32
}

// keptUnrollings is few, since each holds the values of all its rounds.
const keptUnrollings = 8

func (m *roundsModel) newDriver() *roundsDriver {
	return &roundsDriver{model: m, unrolled: expressions[unrolledKey, *unrolled]{}}
}

func (d *roundsDriver) Step(s *State, noise []float32) error {
	if noise != nil && len(noise) != s.Len() {
		return errors.New("the noise is not of this state")
	}
	_, err := d.run(Lesson{Puzzle: s.Givens(), State: s, Rounds: 1, Noise: func(_ int, y []float32) { copy(y, noise) }}, nil)
	return err
}

func (d *roundsDriver) Learn(lessons []Lesson, gradient []float32) (Score, error) {
	return learnEach(d.model, lessons, gradient, d.run)
}

// run moves a lesson's state on. With a gradient it trains, and returns the loss.
func (d *roundsDriver) run(lesson Lesson, gradient []float32) (float32, error) {
	s, g := lesson.State, lesson.State.Graph()
	hidden, width := s.Hidden()
	if err := d.model.Accepts(g); err != nil || width != d.model.width || len(hidden) != g.Cells()*width {
		return 0, errors.Join(err, errors.New("the state is not of this model"))
	}
	// A state of nothing but zeros has had no round yet.
	fresh := !slices.ContainsFunc(hidden, func(value float32) bool { return value != 0 })
	u, err := d.unrolled.get(unrolledKey{g, lesson.Rounds, fresh, gradient != nil}, keptUnrollings, d.model.unroll)
	if err != nil {
		return 0, err
	}
	u.load(lesson)
	d.loadNoise(u, lesson)
	d.eachRow(hidden, u.first, func(own, part []float32) { copy(part, own) })
	result, err := u.run(gradient)
	if err != nil {
		return 0, err
	}
	d.eachRow(hidden, u.last, func(own, part []float32) { copy(own, part) })
	for node, candidate := range s.Nodes() {
		d.perNode[node] = u.logits[int(candidate.Cell)*u.classes()+int(candidate.Digit)]
	}
	s.Believe(d.perNode)
	return result[0], nil
}

func (d *roundsDriver) loadNoise(u *unrolled, lesson Lesson) {
	s := lesson.State
	d.perNode = append(d.perNode[:0], make([]float32, s.Len())...)
	for draw, byCell := range u.noise {
		if clear(byCell); lesson.Noise == nil {
			continue
		}
		lesson.Noise(draw*NoiseRounds, d.perNode)
		for node, candidate := range s.Nodes() {
			byCell[int(candidate.Cell)*u.arch.Size+int(candidate.Digit)-1] = d.perNode[node]
		}
	}
}

// eachRow visits each row of each part of a state, beside its place in the hidden vectors.
func (d *roundsDriver) eachRow(hidden []float32, parts [][]float32, visit func(own, part []float32)) {
	offset := 0
	for i, part := range parts {
		width := d.model.widths[i]
		for row := range len(part) / width {
			visit(hidden[row*d.model.width+offset:][:width], part[row*width:][:width])
		}
		offset += width
	}
}
