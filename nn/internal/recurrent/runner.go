package recurrent

import (
	"errors"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// Runner runs rounds of a recurrent model, with the same code that training uses.
type Runner struct {
	weights *Weights
	round   round
	// scratch suits the weights of that revision.
	scratch       roundScratch
	revision      int
	shares, gains []float32
}

// NewRunner returns a runner that follows the weights as they change.
func NewRunner(weights *Weights) *Runner { return &Runner{weights: weights} }

// Round moves a state of the runner's model on by one round. The noise is nil,
// or has a value for each of the state's nodes.
func (r *Runner) Round(s *state.State, noise []float32) {
	l, h, p := state.Parts(s)
	if r.revision != r.weights.revision {
		r.scratch, r.revision = newRoundScratch(r.weights), r.weights.revision
	}
	r.round.forward(r.weights, l, h, h, p, noise, false, &r.scratch)
	r.weights.believe(p, l, h)
}

// Step is Round, with an error for a state or noise that does not fit.
func (r *Runner) Step(s *state.State, noise []float32) error {
	if !r.weights.Fits(s) || noise != nil && len(noise) != s.Len() {
		return errors.New("the state is not of this model, or the noise is not of this state")
	}
	r.Round(s, noise)
	return nil
}

// Fits reports whether a state has a vector of the model's width for each node.
func (w *Weights) Fits(s *state.State) bool {
	_, h, _ := state.Parts(s)
	return h.Rows == s.Len() && h.Cols == w.Hidden()
}

// Dead returns the model's probability that the state has no solution left.
func (r *Runner) Dead(s *state.State) float64 {
	_, h, _ := state.Parts(s)
	r.shares = resized(r.shares, s.Len())
	return sigmoid(r.weights.deadLogit(r.shares, h))
}

// Blame is Dead, and also adds to each cell's entry in blame, unless that is nil,
// its part of that probability: where the model sees the contradiction. A cage's
// part goes to its first cell.
func (r *Runner) Blame(s *state.State, blame []float32) float64 {
	dead := r.Dead(s)
	if blame != nil {
		for node, candidate := range s.Nodes() {
			blame[candidate.Cell] += float32(float32(dead) * r.shares[node])
		}
	}
	return dead
}

// Foresee returns what the look-ahead head says of each node, or nil in revision 1.
func (r *Runner) Foresee(s *state.State) []float32 {
	if r.weights.ahead.Rows == 0 {
		return nil
	}
	_, h, _ := state.Parts(s)
	r.gains = resized(r.gains, s.Len())
	kernel.Dot(r.gains, h, r.weights.ahead.Data)
	for node := range r.gains {
		r.gains[node] += r.weights.aheadBias.Data[0]
	}
	return r.gains
}
