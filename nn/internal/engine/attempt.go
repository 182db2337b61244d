package engine

import (
	"context"
	"hash/fnv"
	"io"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// attempt is the work on one puzzle of a network that runs in rounds.
type attempt struct {
	Settings
	ctx     context.Context
	network Network
	watch   func(Frame)
	puzzle  graph.Board
	rng     *rand.Rand
	// finished is asked after each round whether the attempt has its answer.
	finished func(*state.State) bool
	// earlier is room for the beliefs of some rounds ago.
	earlier []float32

	rounds, budget int
	done           bool
	err            error
}

func (s *Solver) newAttempt(ctx context.Context, puzzle graph.Board) *attempt {
	// Seeding by the puzzle makes a result independent of the puzzles before it.
	hash := fnv.New64a()
	_, _ = hash.Write(puzzle.Digits())
	if g := puzzle.Graph(); !g.IsClassic() {
		_, _ = io.WriteString(hash, g.Variant())
	}
	a := &attempt{
		Settings: s.settings, ctx: ctx, network: s.network, watch: s.options.Watch, puzzle: puzzle,
		rng:      rand.New(rand.NewPCG(s.options.Seed, hash.Sum64())),
		budget:   s.options.Budget(puzzle.Graph()),
		finished: func(now *state.State) bool { return now.Prediction().Solves(puzzle) },
	}
	if s.options.Blind {
		a.finished = (&conviction{belief: float32(a.StopBelief), rounds: a.StopRounds}).holds
	}
	return a
}

func (a *attempt) over() bool {
	return a.done || a.rounds >= a.budget || a.err != nil || a.ctx.Err() != nil
}

// run moves a state on by some rounds, or fewer if the attempt is over first.
func (a *attempt) run(s *state.State, rounds int, noise []float32, guesses []state.Guess) {
	for i := 0; i < rounds && !a.over(); i++ {
		if a.err = a.network.Step(s, noise); a.err != nil {
			return
		}
		a.rounds++
		a.done = a.finished(s)
		a.show(EventRound, s, guesses)
	}
}

// open runs the quiet rounds, dropping on the way the candidates that the network rules out.
// So many rounds of noise come between, to lead it to other beliefs than last time.
func (a *attempt) open(pruneBelow float64, noisyRounds int) *state.State {
	s := a.network.Start(a.puzzle)
	a.run(s, state.OpeningRounds, nil, nil)
	if a.network.Blame != nil && !a.over() {
		s = state.Pruned(s, float32(pruneBelow))
	}
	for noise, left := make([]float32, s.Len()), noisyRounds; left > 0; left -= state.NoiseRounds {
		a.draw(noise, a.Noise*a.JoltLoudness)
		a.run(s, state.NoiseRounds, noise, nil)
	}
	a.run(s, a.QuietRounds-state.OpeningRounds, nil, nil)
	return s
}

func (a *attempt) draw(noise []float32, loudness float64) {
	for node := range noise {
		noise[node] = float32(loudness * portable.Normal(a.rng))
	}
}

func (a *attempt) show(event Event, s *state.State, guesses []state.Guess) {
	if a.watch == nil {
		return
	}
	frame := Frame{Event: event, Round: a.rounds, Prediction: s.Prediction(), Beliefs: s.Beliefs(), Guesses: guesses, State: s}
	if a.network.Blame != nil {
		frame.Dead = a.network.Blame(s, nil)
	}
	a.watch(frame)
}
