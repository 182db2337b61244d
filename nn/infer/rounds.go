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

// stateRun is the work on one puzzle of any network but nbp.
type stateRun struct {
	Settings
	task
	ctx     context.Context
	network *network
	search  *turns
	rng     *rand.Rand
	// blind is nil unless the run may check no answer.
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

func (n *network) newStateRun(ctx context.Context, t task, search *turns) *stateRun {
	search.waitFor(n.settings.QuietRounds)
	r := &stateRun{
		Settings: n.settings, task: t, ctx: ctx, network: n, search: search,
		// Seeding by the puzzle makes a result independent of the puzzles before it.
		rng:    rand.New(rand.NewPCG(n.options.Seed, t.puzzle.Hash())),
		budget: n.options.Budget(t.puzzle),
	}
	if n.options.Blind {
		r.blind = &blindStop{belief: float32(r.StopBelief), rounds: r.StopRounds}
	}
	return r
}

// result does the work, and returns the last prediction.
func (r *stateRun) result() (Result, error) {
	var final *state.State
	engine := r.network.engine
	switch {
	case r.network.predictor != nil:
		final = r.predict()
	case r.network.options.Engine == Hybrid && engine == Branch:
		final, engine = r.tryBoth(r.open(0))
	default:
		final = r.solve(engine, r.open(0))
	}
	return Result{
		Engine: engine, Rounds: r.rounds, Budget: r.budget, Guesses: r.guesses,
		Predicted: final.Prediction(nil), Beliefs: final.Beliefs(),
	}, r.err
}

func (r *stateRun) over() bool {
	return r.done || r.beaten || r.rounds >= r.budget || r.err != nil || r.ctx.Err() != nil
}

// predict runs a model that has only one round in it.
func (r *stateRun) predict() *state.State {
	s := state.New(r.puzzle, 0)
	logits, err := r.network.predictor.Logits(r.puzzle)
	if want := s.Problem().Candidates(); err == nil && len(logits) != want {
		err = fmt.Errorf("the model gave %d logits for %d candidates", len(logits), want)
	}
	r.rounds, r.budget, r.err = 1, 1, err
	if err != nil {
		return s
	}
	ofNodes := make([]float32, s.Len())
	for node, candidate := range s.Candidates() {
		ofNodes[node] = logits[s.Problem().Index(candidate)]
	}
	s.Believe(ofNodes)
	r.show(EventRound, s, nil)
	return s
}

// tryBoth gives Branch and Rollout each a turn from one opened state, and returns the last to run.
// Guessing pays on few variables and noise on many, so that decides which goes first, with most of the budget.
func (r *stateRun) tryBoth(opened *state.State) (*state.State, Engine) {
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
	budget := r.budget
	r.budget -= budget / 4
	s := r.solve(first, opened.Prune(0)) // a copy
	r.budget = budget
	if r.over() {
		return s, first
	}
	return r.solve(second, opened), second
}

func (r *stateRun) solve(engine Engine, opened *state.State) *state.State {
	if engine == Branch {
		return r.branch(opened)
	}
	return r.rollout(opened)
}

// rollout runs rounds on a state until the run is over. The network has
// learnt to try what the noise suggests, and to recover.
func (r *stateRun) rollout(s *state.State) *state.State {
	beliefs := s.NodeBeliefs()
	noise, recent := make([]float32, s.Len()), slices.Clone(beliefs)
	for !r.over() {
		loudness := r.Noise
		if r.rounds%r.JoltPeriod < r.JoltRounds {
			loudness *= r.JoltLoudness
		}
		r.draw(noise, loudness)
		// Leaning the way that a belief is moving has the network follow an idea through.
		for node, belief := range beliefs {
			rise := float32(float32(r.MomentumKeep) * (belief - recent[node]))
			noise[node] += float32(float32(r.Momentum) * rise)
			recent[node] = belief - rise
		}
		r.run(s, state.NoiseRounds, noise, nil)
	}
	return s
}

// open starts on the puzzle: it runs the opening rounds, prunes, and runs the rest of the
// quiet rounds. A restart adds noisy rounds after pruning, to reach other beliefs than before.
func (r *stateRun) open(noisyRounds int) *state.State {
	s := r.network.iterative.Start(r.puzzle)
	r.run(s, state.OpeningRounds, nil, nil)
	if r.network.judge != nil && !r.over() {
		s = s.Prune(float32(r.PruneBelow))
	}
	for noise, left := make([]float32, s.Len()), noisyRounds; left > 0; left -= state.NoiseRounds {
		r.draw(noise, r.Noise*r.JoltLoudness)
		r.run(s, state.NoiseRounds, noise, nil)
	}
	r.run(s, r.QuietRounds-state.OpeningRounds, nil, nil)
	return s
}

// run moves a state on by some rounds, or fewer if the run is over first.
func (r *stateRun) run(s *state.State, rounds int, noise []float32, guesses []state.Guess) {
	for i := 0; i < rounds && !r.over(); i++ {
		if r.err = r.network.stepper.Step(s, noise); r.err != nil {
			return
		}
		r.rounds++
		if r.blind != nil {
			r.predicted = s.Prediction(r.predicted)
			r.done = r.blind.isDue(s, r.predicted)
		} else if !s.HasClash() {
			r.predicted = s.Prediction(r.predicted)
			r.done = r.puzzle.SolvedBy(r.predicted)
		}
		r.show(EventRound, s, guesses)
		r.beaten = !r.done && r.search.after(r.rounds, stateRoundWork(s))
	}
}

func (r *stateRun) draw(noise []float32, loudness float64) {
	for node := range noise {
		noise[node] = float32(loudness * portable.Normal(r.rng))
	}
}

func (r *stateRun) show(event Event, s *state.State, guesses []state.Guess) {
	if r.network.options.Watch == nil {
		return
	}
	frame := Frame{Event: event, Round: r.rounds, Guesses: guesses, State: s}
	if r.network.judge != nil {
		frame.Dead = r.network.judge.Blame(s, nil)
	}
	r.network.show(frame, r.task, s.Prediction(nil), s.Beliefs())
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
