package train

import (
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// episode is one puzzle's stay in the pool. It gets either guesses, which teach
// the network what Branch needs, or hints, which teach it what Rollout needs.
type episode struct {
	puzzle cover.Puzzle
	// number is that of the [example], and solution the one that is taught at present.
	number   int
	solution cover.Solution
	state    *nn.State
	// oracle is made when it is first needed.
	oracle *exact.Oracle
	episodeProgress
}

// episodeProgress is how far an episode has come. Age and Life are in rounds.
type episodeProgress struct {
	Hinted     bool `json:"hinted"`
	Age        int  `json:"age"`
	Life       int  `json:"life"`
	WrongSteps int  `json:"wrong_steps"`
	// Many is set unless the puzzle is known to have one solution, or the recipe does not ask.
	Many bool `json:"many,omitempty"`
}

func (p *pool) newEpisode(rng *rand.Rand) *episode {
	r, drawn := p.recipe, p.data.draw(rng, p.recipe.Augment)
	e := &episode{puzzle: drawn.Puzzle, number: drawn.number, solution: drawn.Solution.Values(), state: p.model.Start(drawn.Puzzle)}
	e.Life, e.Many = r.Life, r.OracleConflicts > 0 && !exact.ProvesUnique(drawn.Puzzle, r.OracleConflicts)
	e.Hinted = rng.Float64() < r.HintedShare
	if e.Hinted {
		e.Life = r.MinHintLife + rng.IntN(r.MaxHintLife-r.MinHintLife+1)
	}
	_, guesses := p.model.(nn.Guessing)
	if _, isProblem := drawn.Puzzle.(*cover.Problem); isProblem && guesses && r.Thinning > 0 && len(p.data.problems) < fewProblems {
		e.thin(r.Thinning*rng.Float64(), rng)
	}
	return e
}

// fewProblems is the number of problems under which a model would learn them by heart.
const fewProblems = 1000

// thin takes a share of the wrong candidates away, which makes a new graph of an old problem.
func (e *episode) thin(share float64, rng *rand.Rand) {
	logits := make([]float32, e.state.Len())
	for node, candidate := range e.state.Candidates() {
		if !e.solution.Holds(candidate) && rng.Float64() < share {
			logits[node] = -100
		}
	}
	e.state.Believe(logits)
	e.state = e.state.Prune(1e-9)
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
	score, err := learner.Learn([]nn.Lesson{e.lesson(r, state.OpeningRounds, seed)}, gradient)
	pruned := e.state.Prune(state.PruneBelow)
	if !pruned.Allows(e.solution) {
		e.retarget(r, pruned)
	}
	if pruned.Allows(e.solution) {
		e.state = pruned
	}
	return score, err
}

// retarget looks among the candidates of a state for a solution near its prediction, and takes
// that for the target. It reports false if the search ran out of budget.
func (e *episode) retarget(r *Recipe, s *nn.State) (decided bool) {
	if !e.Many {
		return true
	}
	if e.oracle == nil {
		e.oracle = exact.NewOracle(e.puzzle)
	}
	solution, err := e.oracle.Solve(s.Live(), s.Prediction(nil), r.OracleConflicts)
	if solution != nil {
		e.solution = solution
	}
	return err == nil
}

// hints returns noise that leans toward the solution, more so as the puzzle ages.
func (e *episode) hints(r *Recipe, rng *rand.Rand) func(round int, y []float32) {
	return func(round int, y []float32) {
		hint := float32(r.MaxHint) * float32(e.Age+round) / float32(e.Life)
		for node, candidate := range e.state.Candidates() {
			y[node] = float32(portable.Normal(rng))
			if e.solution.Holds(candidate) {
				y[node] += hint
			}
		}
	}
}

// advance ages the episode by a step, and reports whether it goes on. If there is
// a guesser, it may make a guess.
func (e *episode) advance(guesser nn.Guessing, r *Recipe, rng *rand.Rand) bool {
	e.Age += r.Rounds
	if guesser != nil && !e.state.Allows(e.solution) {
		e.WrongSteps++
		if e.WrongSteps > r.MaxWrongSteps || guesser.NewJudge().Blame(e.state, nil) > r.NoticedDead {
			return false
		}
	} else if e.Age >= e.Life {
		return false
	}
	solved := e.puzzle.SolvedBy(e.state.Prediction(nil))
	// Of many solutions, the one that the network is heading for is as good as any. Hints keep to one.
	if e.Many && e.WrongSteps == 0 && (solved || !e.Hinted && rng.Float64() < r.RetargetChance) {
		e.retarget(r, e.state)
	}
	if solved {
		return e.state.Len() > 0 && rng.Float64() < r.StayChance
	}
	if guesser != nil && !e.Hinted && rng.Float64() < r.GuessChance {
		// A guess that only misses the target is not wrong. If search cannot tell, nothing is taught.
		e.guess(r, rng)
		if e.WrongSteps == 0 && !e.state.Allows(e.solution) {
			return e.retarget(r, e.state)
		}
	}
	return true
}

// guess fixes or forbids a candidate of the variable that State.Pick chooses without
// look-ahead. The guess is wrong often enough for the network to learn to notice.
func (e *episode) guess(r *Recipe, rng *rand.Rand) {
	pick, _, ok := e.state.Pick(state.Policy{Settled: 0.8, Jitter: 0.1}, rng, nil, nil)
	if !ok {
		return
	}
	var chosen func(candidate cover.Candidate, belief float32) bool
	if e.WrongSteps == 0 && rng.Float64() < r.TrueGuessShare {
		chosen = func(candidate cover.Candidate, _ float32) bool { return e.solution.Holds(candidate) }
	} else {
		left := rng.Float32()
		chosen = func(_ cover.Candidate, belief float32) bool { left -= belief; return left < 0 }
	}
	guess := state.Guess{Candidate: pick} // the choice if the beliefs add up to just under 1
	for candidate, belief := range e.state.CandidatesOf(pick.Variable) {
		if chosen(candidate, belief) {
			guess.Candidate = candidate
			break
		}
	}
	if guess.Candidate != pick && rng.IntN(2) == 0 {
		guess = state.Guess{Candidate: pick, Not: true}
	}
	e.state = e.state.Assume(guess)
}
