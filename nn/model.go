package nn

import (
	"cmp"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/spec"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Model is a set of weights and a way to get their gradient. To predict, it is
// also [OnePass] or [Iterative]. Most are made by [NewCandidates], [NewOnePass] or [NewRounds].
type Model interface {
	infer.Model
	Architecture() Architecture
	Weights() *Weights
	// Clone returns a model with its own copy of the weights.
	Clone() Model
	// NewLearner returns a learner that follows the model's weights as they change.
	NewLearner() Learner
}

// OnePass is a model that predicts every variable at once.
type OnePass interface {
	Model
	infer.OnePass
}

// Iterative is a model that runs in rounds on a [State]. It gets the rollout
// engine, and trains on a pool of puzzles in progress.
type Iterative interface {
	Model
	infer.Iterative
}

// Guessing is an iterative model that goes on from a state that was pruned or
// had a guess made in it, and tells when a guess was wrong. It gets the branch engine.
type Guessing interface {
	Model
	infer.Guessing
}

// What a model's methods take and return.
type (
	// State is the work of an [Iterative] model on one puzzle.
	State = state.State
	// Candidate is what one of [state.State.Nodes] says of a board.
	Candidate = graph.Candidate
	// Predictor runs a [OnePass] model.
	Predictor = infer.Predictor
	// Stepper runs the rounds of an [Iterative] model.
	Stepper = infer.Stepper
	// Judge reads the states of a [Guessing] model.
	Judge = infer.Judge
	// Foreseer is a [Judge] that also knows where a guess would get furthest.
	Foreseer = infer.Foreseer
)

// NewState returns the state before the first round, with width zeros for each node.
func NewState(puzzle cover.Puzzle, width int) *State { return state.New(puzzle, width) }

// Advice is how a model likes to be trained. A model, a [Network] or a
// [RecurrentNetwork] gives it through a method
//
//	Advice() Advice
//
// and may leave numbers at zero.
type Advice = spec.Advice

type adviser interface{ Advice() Advice }

// adviceOf returns the advice of a model or a network, or zeros if it gives none.
func adviceOf(x any) Advice {
	if own, ok := x.(adviser); ok {
		return own.Advice()
	}
	return Advice{}
}

// AdviceFor returns a model's advice, with the usual numbers where it gives none.
func AdviceFor(model Model) (advice Advice) {
	usual := Advice{Batch: 64, Rate: 0.01}
	if _, inRounds := model.(Iterative); inRounds {
		usual = Advice{Batch: 8, Rate: 0.008, Rounds: 16}
	}
	advice = adviceOf(model)
	advice.Batch, advice.Rate, advice.Rounds = cmp.Or(advice.Batch, usual.Batch), cmp.Or(advice.Rate, usual.Rate), cmp.Or(advice.Rounds, usual.Rounds)
	return advice
}
