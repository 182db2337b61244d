package nn

import (
	"cmp"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Model is a set of weights and a way to get their gradient. To predict, it is
// also [OnePass] or [Iterative]. Most are made by [NewOnePass] or [NewRounds].
type Model interface {
	Architecture() Architecture
	Weights() *Weights
	// Accepts returns an error if the model cannot take boards of g.
	Accepts(g *graph.Graph) error
	// Clone returns a model with its own copy of the weights.
	Clone() Model
	// NewLearner returns a learner that follows the model's weights as they change.
	NewLearner() Learner
}

// OnePass is a model that predicts every cell at once.
type OnePass interface {
	Model
	// NewPredictor returns a predictor that follows the model's weights as they change.
	NewPredictor() (*Predictor, error)
}

// Iterative is a model that runs in rounds on a [State]. It gets the rollout
// engine, and trains on a pool of puzzles in progress.
type Iterative interface {
	Model
	// Start returns the state before the first round, for a board that the model accepts.
	Start(puzzle graph.Board) *State
	// NewStepper returns a stepper that follows the model's weights as they change.
	NewStepper() (Stepper, error)
}

// Stepper runs the rounds of an [Iterative] model.
type Stepper interface {
	// Step moves a state on by one round. The noise is nil, or has a value for each of its nodes.
	Step(s *State, noise []float32) error
}

// Guessing is an iterative model that goes on from a state that was pruned or
// had a guess made in it, and tells when a guess was wrong. It gets the branch engine.
type Guessing interface {
	Iterative
	// NewJudge returns a judge that follows the model's weights as they change.
	NewJudge() Judge
}

// Judge reads the states of a [Guessing] model.
type Judge interface {
	// Blame returns the probability that the state has no solution left. Unless
	// blame is nil, it adds to each cell's entry there that cell's part of it.
	Blame(s *State, blame []float32) (dead float64)
}

// Foreseer is a [Judge] that also knows where a guess would get furthest.
type Foreseer interface {
	Judge
	// Foresee returns, for each of the state's nodes, how much a guess about it would
	// settle, from 0 to about 6; or nil if it cannot say. The slice lasts until the next call.
	Foresee(s *State) []float32
}

// Revisable is a model that can take the weights of another of its revisions, so
// that a program which names no revision loads the checkpoints of them all.
type Revisable interface {
	Model
	// Become gives the model the revision of another, and a copy of its weights. Its
	// steppers, judges, learners and optimisers follow; slices of the old weights do not.
	Become(other Model) error
}

// Advice is how a model likes to be trained. A model, a [Network] or a
// [RecurrentNetwork] gives it through a method
//
//	Advice() Advice
//
// and may leave numbers at zero.
type Advice struct {
	// Batch is the number of puzzles in a step, and Rate the peak learning rate.
	Batch int
	Rate  float64
	// Rounds is how many rounds a step back-propagates through.
	Rounds int
	// Augment asks for puzzles shuffled by Sudoku's symmetries, which suits a
	// model that does not respect them by construction.
	Augment bool
}

type adviser interface{ Advice() Advice }

// AdviceFor returns a model's advice, with the usual numbers where it gives none.
func AdviceFor(model Model) (advice Advice) {
	usual := Advice{Batch: 64, Rate: 0.01}
	if _, inRounds := model.(Iterative); inRounds {
		usual = Advice{Batch: 8, Rate: 0.008, Rounds: 16}
	}
	if own, ok := model.(adviser); ok {
		advice = own.Advice()
	}
	return Advice{cmp.Or(advice.Batch, usual.Batch), cmp.Or(advice.Rate, usual.Rate), cmp.Or(advice.Rounds, usual.Rounds), advice.Augment}
}
