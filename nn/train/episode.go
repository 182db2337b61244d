package train

import (
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn"
)

// episode is one puzzle's stay in the pool. It gets either guesses, which teach
// the network what Branch needs, or hints, which teach it what Rollout needs.
type episode struct {
	puzzle, solution graph.Board
	state            *nn.State
	course
}

// course is how far an episode has come. Its times are in rounds.
type course struct {
	Hinted     bool `json:"hinted"`
	Age        int  `json:"age"`
	Life       int  `json:"life"`
	WrongSteps int  `json:"wrong_steps"`
}

func (p *pool) newEpisode(rng *rand.Rand) *episode {
	r, drawn := p.recipe, p.data.draw(rng, p.recipe.Augment)
	e := &episode{puzzle: drawn.Puzzle, solution: drawn.Solution, state: p.model.Start(drawn.Puzzle)}
	e.Life = r.Life
	if e.Hinted = rng.Float64() < r.HintedShare; e.Hinted {
		e.Life = r.MinHintLife + rng.IntN(r.MaxHintLife-r.MinHintLife+1)
	}
	return e
}

// cost ranks episodes by the work of their next step. A new one, with its opening, has the most.
func (e *episode) cost() int {
	if e == nil {
		return math.MaxInt
	}
	return e.state.Len()
}

func (e *episode) lesson(r *Recipe, rounds int, seed uint64) nn.Lesson {
	return nn.Lesson{Puzzle: e.puzzle, Solution: e.solution, State: e.state, Rounds: rounds, DeadWeight: &r.DeadWeight, Seed: seed}
}

// open learns from the opening rounds, and then prunes as the engines do.
func (e *episode) open(r *Recipe, seed uint64, learner nn.Learner, gradient []float32) (nn.Score, error) {
	score, err := learner.Learn([]nn.Lesson{e.lesson(r, nn.OpeningRounds, seed)}, gradient)
	if pruned := e.state.Prune(); pruned.Allows(e.solution) {
		e.state = pruned
	}
	return score, err
}

// hints returns noise that leans toward the solution, more so as the puzzle ages.
func (e *episode) hints(r *Recipe, rng *rand.Rand) func(round int, y []float32) {
	return func(round int, y []float32) {
		hint := float32(r.MaxHint) * float32(e.Age+round) / float32(e.Life)
		for node, candidate := range e.state.Nodes() {
			y[node] = float32(portable.Normal(rng))
			if candidate.Holds(e.solution) {
				y[node] += hint
			}
		}
	}
}

// moveOn ages the episode by a step, and reports whether it goes on. If there is
// a guesser, it may make a guess.
func (e *episode) moveOn(guesser nn.Guessing, r *Recipe, rng *rand.Rand) bool {
	e.Age += r.Rounds
	if guesser != nil && !e.state.Allows(e.solution) {
		e.WrongSteps++
		if e.WrongSteps > r.MaxWrongSteps || guesser.NewJudge().Blame(e.state, nil) > r.NoticedDead {
			return false
		}
	} else if e.Age >= e.Life {
		return false
	}
	if e.state.Prediction().Solves(e.puzzle) {
		return e.state.Len() > 0 && rng.Float64() < r.StayChance
	}
	if guesser != nil && !e.Hinted && rng.Float64() < r.GuessChance {
		e.guess(r, rng)
	}
	return true
}

// guess makes a guess where Branch would, and a wrong one often enough to learn from.
func (e *episode) guess(r *Recipe, rng *rand.Rand) {
	pick, _, ok := e.state.Pick(rng, nil)
	if !ok {
		return
	}
	var chosen func(candidate nn.Candidate, belief float32) bool
	if e.WrongSteps == 0 && rng.Float64() < r.TrueGuessShare {
		chosen = func(candidate nn.Candidate, _ float32) bool { return candidate.Holds(e.solution) }
	} else {
		left := rng.Float32()
		chosen = func(_ nn.Candidate, belief float32) bool { left -= belief; return left < 0 }
	}
	guess := nn.Guess{Candidate: pick} // it gets what rounding leaves of the beliefs
	for rival, belief := range e.state.Rivals(pick) {
		if chosen(rival, belief) {
			guess.Candidate = rival
			break
		}
	}
	if guess.Candidate != pick && rng.IntN(2) == 0 {
		guess = nn.Guess{Candidate: pick, Not: true}
	}
	e.state = e.state.Assume(guess)
}
