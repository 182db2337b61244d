package infer

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// attempt is a network's work on one puzzle.
type attempt struct {
	Settings
	ctx     context.Context
	network *network
	search  *turns
	puzzle  cover.Puzzle
	rng     *rand.Rand
	// blind is nil unless the attempt may check no answer.
	blind *blindStop

	// predicted and earlier are room for a prediction, and for the beliefs of some rounds ago.
	predicted cover.Solution
	earlier   []float32
	// spent is a state that nothing refers to any more, for the sake of its memory.
	spent *state.State

	rounds, budget, guesses int
	// done says that the network has its answer, and beaten that search has one first.
	done, beaten bool
	err          error
}

func (n *network) newAttempt(ctx context.Context, puzzle cover.Puzzle, search *turns) *attempt {
	search.waitFor(n.settings.QuietRounds)
	a := &attempt{
		Settings: n.settings, ctx: ctx, network: n, search: search, puzzle: puzzle,
		// Seeding by the puzzle makes a result independent of the puzzles before it.
		rng:    rand.New(rand.NewPCG(n.options.Seed, puzzle.Hash())),
		budget: n.options.Budget(puzzle),
	}
	if n.options.Blind {
		a.blind = &blindStop{belief: float32(a.StopBelief), rounds: a.StopRounds}
	}
	return a
}

// result does the work, and returns the last prediction.
func (a *attempt) result() (Result, error) {
	var final *state.State
	engine := a.network.engine
	switch {
	case a.network.predictor != nil:
		final = a.predict()
	case a.network.options.Engine == Hybrid && engine == Branch:
		final, engine = a.tryBoth(a.open(0))
	default:
		final = a.solve(engine, a.open(0))
	}
	return Result{
		Engine: engine, Rounds: a.rounds, Budget: a.budget, Guesses: a.guesses,
		Predicted: final.Prediction(nil), Beliefs: final.Beliefs(),
	}, a.err
}

func (a *attempt) over() bool {
	return a.done || a.beaten || a.rounds >= a.budget || a.err != nil || a.ctx.Err() != nil
}

// predict runs a model that has only one round in it.
func (a *attempt) predict() *state.State {
	s := state.New(a.puzzle, 0)
	logits, err := a.network.predictor.Logits(a.puzzle)
	if want := s.Problem().Candidates(); err == nil && len(logits) != want {
		err = fmt.Errorf("the model gave %d logits for %d candidates", len(logits), want)
	}
	a.rounds, a.budget, a.err = 1, 1, err
	if err != nil {
		return s
	}
	ofNodes := make([]float32, s.Len())
	for node, candidate := range s.Candidates() {
		ofNodes[node] = logits[s.Problem().Index(candidate)]
	}
	s.Believe(ofNodes)
	a.show(EventRound, s, nil)
	return s
}

// tryBoth gives Branch and Rollout each a turn from one opened state, and returns the last to run.
// Guessing pays on few variables and noise on many, so that decides which goes first, with most of the budget.
func (a *attempt) tryBoth(opened *state.State) (*state.State, Engine) {
	const fewVariables = 9 * 9
	p, variables := opened.Problem(), 0
	for v := range cover.Variable(p.Variables()) {
		if p.Anchor(v) == v {
			variables++
		}
	}
	first, second := Branch, Rollout
	if variables > fewVariables {
		first, second = second, first
	}
	budget := a.budget
	a.budget -= budget / 4
	s := a.solve(first, opened.Prune(0)) // a copy
	a.budget = budget
	if a.over() {
		return s, first
	}
	return a.solve(second, opened), second
}

func (a *attempt) solve(engine Engine, opened *state.State) *state.State {
	if engine == Branch {
		return a.branch(opened)
	}
	return a.rollout(opened)
}

// rollout runs rounds on a state until the attempt is over. The network has
// learnt to try what the noise suggests, and to recover.
func (a *attempt) rollout(s *state.State) *state.State {
	beliefs := s.NodeBeliefs()
	noise, recent := make([]float32, s.Len()), slices.Clone(beliefs)
	for !a.over() {
		loudness := a.Noise
		if a.rounds%a.JoltPeriod < a.JoltRounds {
			loudness *= a.JoltLoudness
		}
		a.draw(noise, loudness)
		// Leaning the way that a belief is moving has the network follow an idea through.
		for node, belief := range beliefs {
			rise := float32(float32(a.MomentumKeep) * (belief - recent[node]))
			noise[node] += float32(float32(a.Momentum) * rise)
			recent[node] = belief - rise
		}
		a.run(s, state.NoiseRounds, noise, nil)
	}
	return s
}

// open starts on the puzzle: it runs the opening rounds, prunes, and runs the rest of the
// quiet rounds. A restart adds noisy rounds after pruning, to reach other beliefs than before.
func (a *attempt) open(noisyRounds int) *state.State {
	s := a.network.iterative.Start(a.puzzle)
	a.run(s, state.OpeningRounds, nil, nil)
	if a.network.judge != nil && !a.over() {
		s = s.Prune(float32(a.PruneBelow))
	}
	for noise, left := make([]float32, s.Len()), noisyRounds; left > 0; left -= state.NoiseRounds {
		a.draw(noise, a.Noise*a.JoltLoudness)
		a.run(s, state.NoiseRounds, noise, nil)
	}
	a.run(s, a.QuietRounds-state.OpeningRounds, nil, nil)
	return s
}

// run moves a state on by some rounds, or fewer if the attempt is over first.
func (a *attempt) run(s *state.State, rounds int, noise []float32, guesses []state.Guess) {
	for i := 0; i < rounds && !a.over(); i++ {
		if a.err = a.network.stepper.Step(s, noise); a.err != nil {
			return
		}
		a.rounds++
		if a.blind != nil {
			a.predicted = s.Prediction(a.predicted)
			a.done = a.blind.isDue(s, a.predicted)
		} else if !s.HasClash() {
			a.predicted = s.Prediction(a.predicted)
			a.done = a.puzzle.SolvedBy(a.predicted)
		}
		a.show(EventRound, s, guesses)
		a.beaten = !a.done && a.search.after(a.rounds, stateRoundWork(s))
	}
}

func (a *attempt) draw(noise []float32, loudness float64) {
	for node := range noise {
		noise[node] = float32(loudness * portable.Normal(a.rng))
	}
}

func (a *attempt) show(event Event, s *state.State, guesses []state.Guess) {
	if a.network.options.Watch == nil {
		return
	}
	frame := Frame{Event: event, Round: a.rounds, Guesses: guesses, State: s}
	if a.network.judge != nil {
		frame.Dead = a.network.judge.Blame(s, nil)
	}
	a.network.show(frame, a.puzzle, s.Prediction(nil), s.Beliefs())
}

// blindStop ends a blind run. It reads the network's beliefs, and none of the puzzle's rules.
type blindStop struct {
	belief float32
	rounds int

	answer cover.Solution
	streak int
}

// isDue reports, after a round, whether the network has been sure of one answer for long enough.
func (b *blindStop) isDue(s *state.State, predicted cover.Solution) bool {
	if b.rounds == 0 || !s.IsSure(b.belief) {
		b.streak = 0
		return false
	}
	for v, value := range b.answer {
		// An auxiliary variable is no part of the answer.
		if value != predicted[v] && int(s.Problem().Anchor(cover.Variable(v))) == v {
			b.streak = 0
		}
	}
	b.answer, b.streak = append(b.answer[:0], predicted...), b.streak+1
	return b.streak >= b.rounds
}
