package infer

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/spec"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Model is what the engines run. It is also [OnePass] or [Iterative], unless it is nbp. Every model of
// package nn is one, but the engines need no weights.
type Model interface {
	// Accepts returns an error if the model cannot take the puzzle.
	Accepts(puzzle cover.Puzzle) error
}

// OnePass is a model that predicts every variable at once.
type OnePass interface {
	Model
	// NewPredictor returns a predictor that follows the model's weights as they change.
	NewPredictor() (Predictor, error)
}

// Predictor runs a [OnePass] model.
type Predictor interface {
	// Logits returns a logit for each candidate of the puzzle's problem, by its index. On
	// a board, that of a digit in a cell is at cell*size + digit-1. Givens stay as they are.
	Logits(puzzle cover.Puzzle) ([]float32, error)
}

// Iterative is a model that runs in rounds on a state. It gets [Rollout].
type Iterative interface {
	Model
	// Start returns the state before the first round, for a puzzle that the model accepts.
	Start(puzzle cover.Puzzle) *state.State
	// NewStepper returns a stepper that follows the model's weights as they change.
	NewStepper() (Stepper, error)
}

// Stepper runs the rounds of an [Iterative] model.
type Stepper interface {
	// Step moves a state on by one round. The noise is nil, or has a value for each of its nodes.
	Step(s *state.State, noise []float32) error
}

// Guessing is an iterative model that goes on from a state that was pruned or
// had a guess made in it, and tells when a guess was wrong. It gets [Branch].
type Guessing interface {
	Iterative
	// NewJudge returns a judge that follows the model's weights as they change.
	NewJudge() Judge
}

// Judge reads the states of a [Guessing] model.
type Judge interface {
	// Blame returns the probability that the state has no solution left; at 1, Branch leaves it for good. Unless blame is
	// nil, it adds each variable's part of that to the entry of the variable's anchor.
	Blame(s *state.State, blame []float32) (dead float64)
}

// Foreseer is a [Judge] that also knows where a guess would get furthest.
type Foreseer interface {
	Judge
	// Foresee returns, for each of the state's nodes, how much a guess about it would
	// settle, from 0 to about 6; or nil if it cannot say. The slice lasts until the next call.
	Foresee(s *state.State) []float32
}

// NetworkEngine is the best engine that runs on the model alone: Branch if it
// is [Guessing], and otherwise Rollout.
func NetworkEngine(model Model) Engine {
	if _, guesses := usual(model).(Guessing); guesses {
		return Branch
	}
	return Rollout
}

// RunsInRounds reports whether a model can use more than one round.
func RunsInRounds(model Model) bool {
	switch usual(model).(type) {
	case Iterative, nbp.Model:
		return true
	}
	return false
}

// NameOf returns the name of a model, such as "recurrent".
func NameOf(model Model) string {
	switch model := model.(type) {
	case interface{ Architecture() spec.Architecture }:
		return model.Architecture().Name
	case fmt.Stringer:
		return model.String()
	}
	return fmt.Sprintf("%T", model)
}
