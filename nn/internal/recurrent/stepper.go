package recurrent

import (
	"errors"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/loss"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Fits reports whether a state has a vector of the model's width for each node.
func (w *Weights) Fits(s *state.State) bool {
	hidden, width := s.Hidden()
	return width == w.Hidden() && len(hidden) == s.Len()*width
}

func hiddenOf(s *state.State) kernel.Matrix {
	hidden, width := s.Hidden()
	return kernel.View(hidden, s.Len(), width)
}

// Stepper runs rounds with the same code that training uses.
type Stepper struct {
	weights *Weights
	round   round
	scratch roundScratch
}

// NewStepper returns a stepper that follows the weights as they change.
func NewStepper(w *Weights) *Stepper { return &Stepper{weights: w, scratch: newRoundScratch(w)} }

// Step moves a state on by one round. The noise may be nil.
func (r *Stepper) Step(s *state.State, noise []float32) error {
	if !r.weights.Fits(s) || noise != nil && len(noise) != s.Len() {
		return errors.New("the state is not of this model, or the noise is not of this state")
	}
	h, p := hiddenOf(s), s.NodeBeliefs()
	r.round.forward(r.weights, s, h, h, p, noise, false, &r.scratch)
	r.weights.believe(p, s.Layout(), h)
	return nil
}

// Judge reads the dead-end and look-ahead heads.
type Judge struct {
	weights       *Weights
	shares, gains []float32
}

// NewJudge returns a judge that follows the weights as they change.
func NewJudge(w *Weights) *Judge { return &Judge{weights: w} }

// Blame returns the probability of a dead end, and shares it out in blame unless that is nil.
func (j *Judge) Blame(s *state.State, blame []float32) float64 {
	j.shares = resized(j.shares, s.Len())
	dead := loss.Sigmoid(j.weights.deadLogit(j.shares, hiddenOf(s)))
	if blame != nil {
		s.AddBlame(blame, j.shares, dead)
	}
	return dead
}

// Foresee returns each node's gain, or nil if the weights have no look-ahead.
func (j *Judge) Foresee(s *state.State) []float32 {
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
