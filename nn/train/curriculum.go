package train

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// task is a part of a step that one thread does. It adds to gradient.
type task func(learner nn.Learner, gradient []float32) (nn.Score, error)

// curriculum decides what a model learns from.
type curriculum interface {
	// tasks returns the work on the places [from, to) of a step's batch.
	tasks(step, from, to int) []task
}

// sampler is what a curriculum needs to draw puzzles.
type sampler struct {
	data   *puzzles
	recipe *Recipe
	seed   uint64
}

// random returns the random numbers for one place in one step's batch, and a
// seed for its lesson. They depend on nothing else, so neither threads, ranks
// nor resuming change a run.
func (s sampler) random(step, place int) (rng *rand.Rand, lessonSeed uint64) {
	const odd = 0x9e3779b97f4a7c15 // spreads neighbouring places over the generator's cycle
	at := (uint64(step)*MaxBatch + uint64(place)) * odd
	return rand.New(rand.NewPCG(s.seed, at)), rand.NewPCG(s.seed^odd, at).Uint64()
}

// batches gives a model of one pass new puzzles at every step.
type batches struct{ sampler }

// boardsPerTask is enough to spread the fixed cost of a pass, and few enough to stay in cache.
const boardsPerTask = 8

func (b batches) tasks(step, from, to int) (tasks []task) {
	for start := from; start < to; start += boardsPerTask {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			lessons := make([]nn.Lesson, min(boardsPerTask, to-start))
			for i := range lessons {
				rng, seed := b.random(step, start+i)
				drawn := b.data.draw(rng, b.recipe.Augment)
				lessons[i] = nn.Lesson{Puzzle: drawn.Puzzle, Solution: drawn.Solution, Seed: seed}
			}
			return learner.Learn(lessons, gradient)
		})
	}
	return tasks
}

// pool is the curriculum of a model that runs in rounds: puzzles in progress, each
// with its carried state. A step takes the next batch of them in turn through
// some rounds, and back-propagates through those rounds only.
type pool struct {
	sampler
	model nn.Iterative
	// slots holds turn after turn of batches. An empty slot is nil.
	slots []*episode
}

// poolTurns is the number of batches in a pool whose states take stateBytes each.
func (r *Recipe) poolTurns(stateBytes float64) int {
	inMemory := min(float64(r.PoolTurns), r.PoolMegabytes*1e6/(stateBytes*float64(r.Batch)))
	return max(1, min(int(inMemory), r.PoolPuzzles/r.Batch))
}

func (p *pool) tasks(step, from, to int) (tasks []task) {
	turn := p.slots[step*p.recipe.Batch%len(p.slots):]
	places := make([]int, 0, to-from)
	for place := from; place < to; place++ {
		places = append(places, place)
	}
	// With the longest tasks first, the threads finish close together.
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(turn[b].cost(), turn[a].cost()) })
	for _, place := range places {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			rng, seed := p.random(step, place)
			return p.train(&turn[place], rng, seed, learner, gradient)
		})
	}
	return tasks
}

// train takes the puzzle in a slot through one step, starting a new one if it is empty.
func (p *pool) train(slot **episode, rng *rand.Rand, seed uint64, learner nn.Learner, gradient []float32) (nn.Score, error) {
	guesser, _ := p.model.(nn.Guessing)
	var opening nn.Score
	if *slot == nil {
		*slot = p.newEpisode(rng)
		if guesser != nil {
			var err error
			if opening, err = (*slot).open(p.recipe, ^seed, learner, gradient); err != nil {
				return opening, err
			}
		}
	}
	e := *slot
	lesson := e.lesson(p.recipe, p.recipe.Rounds, seed)
	if e.Hinted {
		lesson.Noise = e.hints(p.recipe, rng)
	} else {
		lesson.LookAheadWeight = p.recipe.LookAheadWeight
	}
	score, err := learner.Learn([]nn.Lesson{lesson}, gradient)
	score.Loss += opening.Loss
	if !e.advance(guesser, p.recipe, rng) {
		*slot = nil
	}
	return score, err
}

// episode is one puzzle's stay in the pool. It gets either guesses, which teach
// the network what Branch needs, or hints, which teach it what Rollout needs.
type episode struct {
	puzzle, solved graph.Board
	solution       cover.Solution
	state          *nn.State
	episodeProgress
}

// episodeProgress is how far an episode has come. Age and Life are in rounds.
type episodeProgress struct {
	Hinted     bool `json:"hinted"`
	Age        int  `json:"age"`
	Life       int  `json:"life"`
	WrongSteps int  `json:"wrong_steps"`
}

func (p *pool) newEpisode(rng *rand.Rand) *episode {
	r, drawn := p.recipe, p.data.draw(rng, p.recipe.Augment)
	e := &episode{puzzle: drawn.Puzzle, solved: drawn.Solution, solution: drawn.Solution.Values(), state: p.model.Start(drawn.Puzzle)}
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
	score, err := learner.Learn([]nn.Lesson{e.lesson(r, state.OpeningRounds, seed)}, gradient)
	if pruned := e.state.Prune(state.PruneBelow); pruned.Allows(e.solution) {
		e.state = pruned
	}
	return score, err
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
	if e.puzzle.SolvedBy(e.state.Prediction(nil)) {
		return e.state.Len() > 0 && rng.Float64() < r.StayChance
	}
	if guesser != nil && !e.Hinted && rng.Float64() < r.GuessChance {
		e.guess(r, rng)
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
	for rival, belief := range e.state.Rivals(pick.Variable) {
		if chosen(rival, belief) {
			guess.Candidate = rival
			break
		}
	}
	if guess.Candidate != pick && rng.IntN(2) == 0 {
		guess = state.Guess{Candidate: pick, Not: true}
	}
	e.state = e.state.Assume(guess)
}
