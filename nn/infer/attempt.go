package infer

import (
	"cmp"
	"context"
	"hash/fnv"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// attempt is a recurrent network's work on one puzzle.
type attempt struct {
	ctx    context.Context
	model  *nn.Recurrent
	runner *nn.Runner
	watch  func(Frame)
	puzzle graph.Board
	rng    *rand.Rand

	rounds, budget int
	solved         bool
}

func (s *Solver) newAttempt(ctx context.Context, model *nn.Recurrent, puzzle graph.Board) *attempt {
	// Seeding by the puzzle makes a result independent of the puzzles before it.
	hash := fnv.New64a()
	_, _ = hash.Write(puzzle.Digits())
	return &attempt{
		ctx: ctx, model: model, runner: s.runner, watch: s.options.Watch, puzzle: puzzle,
		rng:    rand.New(rand.NewPCG(s.options.Seed, hash.Sum64())),
		budget: cmp.Or(s.options.Rounds, DefaultRounds(puzzle.Graph())),
	}
}

func (a *attempt) over() bool { return a.solved || a.rounds >= a.budget || a.ctx.Err() != nil }

// run moves a state on by some rounds, or fewer if the attempt is over first.
func (a *attempt) run(state *nn.State, rounds int, noise []float32, guesses []nn.Guess) {
	for i := 0; i < rounds && !a.over(); i++ {
		a.runner.Round(state, noise)
		a.rounds++
		a.solved = state.Prediction().Solves(a.puzzle)
		a.show(EventRound, state, guesses)
	}
}

// quietRounds is how long both engines run before any noise or guess. Most puzzles need no more.
const quietRounds = 16

// open runs the quiet rounds, dropping on the way the candidates that the network rules out.
func (a *attempt) open() *nn.State {
	state := a.model.Start(a.puzzle)
	a.run(state, nn.OpeningRounds, nil, nil)
	if !a.over() {
		state = state.Prune()
		a.run(state, quietRounds-nn.OpeningRounds, nil, nil)
	}
	return state
}

func (a *attempt) show(event Event, state *nn.State, guesses []nn.Guess) {
	if a.watch != nil {
		a.watch(Frame{
			Event: event, Round: a.rounds, Prediction: state.Prediction(), Beliefs: state.Beliefs(),
			Dead: a.runner.Dead(state), Guesses: guesses,
		})
	}
}
