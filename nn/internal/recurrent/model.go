package recurrent

import (
	"errors"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Accepts implements [infer.Model].
func (w *Weights) Accepts(puzzle cover.Puzzle) error {
	board, isBoard := puzzle.(graph.Board)
	switch {
	case w.revision == LatestRevision || isBoard && board.Graph().HasOnlyUnitsAndCages():
		return nil
	case w.revision == 1:
		return errors.New("revision 1 of the recurrent model takes only Sudoku boards without lines, dots and sums: revision 3 takes any puzzle")
	case puzzle.Problem().Units() > puzzle.Problem().ExactUnits():
		return errors.New("revision 2 of the recurrent model cannot hear the at-most-one units of this puzzle: revision 3 can")
	}
	return nil
}

// Settings are the engines' defaults, which were tuned anew for revision 3.
func (w *Weights) Settings() infer.Settings {
	s := infer.DefaultSettings()
	if w.revision < 3 {
		s.Noise, s.Momentum, s.GuessPrune = 0.5, 1.4, 0.001
	}
	return s
}

// Start implements [infer.Iterative].
func (w *Weights) Start(puzzle cover.Puzzle) *state.State { return state.New(puzzle, w.Hidden()) }

// NewStepper implements [infer.Iterative].
func (w *Weights) NewStepper() (infer.Stepper, error) {
	return &stepper{weights: w, scratch: newRoundScratch(w)}, nil
}

// NewJudge implements [infer.Guessing].
func (w *Weights) NewJudge() infer.Judge { return &judge{weights: w} }

// Fits reports whether a state has a vector of the model's width for each node.
func (w *Weights) Fits(s *state.State) bool {
	hidden, width := s.Hidden()
	return width == w.Hidden() && len(hidden) == s.Len()*width
}

func hiddenOf(s *state.State) kernel.Matrix {
	hidden, width := s.Hidden()
	return kernel.View(hidden, s.Len(), width)
}

// stepper runs rounds with the same code that training uses.
type stepper struct {
	weights *Weights
	round   round
	scratch roundScratch
}

func (r *stepper) Step(s *state.State, noise []float32) error {
	if !r.weights.Fits(s) || noise != nil && len(noise) != s.Len() {
		return errors.New("the state is not of this model, or the noise is not of this state")
	}
	h, p := hiddenOf(s), s.NodeBeliefs()
	r.round.forward(r.weights, s.Layout(), h, h, p, noise, false, &r.scratch)
	r.weights.believe(p, s.Layout(), h)
	return nil
}

// judge reads the dead-end and look-ahead heads.
type judge struct {
	weights       *Weights
	shares, gains []float32
}

func (j *judge) Blame(s *state.State, blame []float32) float64 {
	j.shares = resized(j.shares, s.Len())
	dead := sigmoid(j.weights.deadLogit(j.shares, hiddenOf(s)))
	if blame != nil {
		s.AddBlame(blame, j.shares, dead)
	}
	return dead
}

// Foresee returns nil in revision 1, which has no look-ahead.
func (j *judge) Foresee(s *state.State) []float32 {
	if j.weights.ahead.Rows == 0 {
		return nil
	}
	j.gains = resized(j.gains, s.Len())
	kernel.Dot(j.gains, hiddenOf(s), j.weights.ahead.Data)
	for node := range j.gains {
		j.gains[node] += j.weights.aheadBias.Data[0]
	}
	return j.gains
}
