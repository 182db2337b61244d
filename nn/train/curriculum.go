package train

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

// task is a part of a step that one thread does. It adds to gradient.
type task func(learner nn.Learner, gradient []float32) (nn.Score, error)

// sampler is what a [method] needs to draw puzzles.
type sampler struct {
	data   *puzzles
	recipe *Recipe
	seed   uint64
	// This rank computes the places [from, to) of each batch.
	from, to int
}

// golden is 2⁶⁴ over the golden ratio. Its multiples spread evenly over all 64-bit numbers.
const golden = 0x9e3779b97f4a7c15

// random returns the random numbers for one place in one step's batch, and a
// seed for its lesson. They depend on nothing else, so neither threads, ranks
// nor resuming change a run.
func (s sampler) random(step, place int) (rng *rand.Rand, lessonSeed uint64) {
	at := (uint64(step)*MaxBatch + uint64(place)) * golden
	return rand.New(rand.NewPCG(s.seed, at)), rand.NewPCG(s.seed^golden, at).Uint64()
}

// longestFirst returns this rank's places by falling cost, so that the threads finish close together.
func (s sampler) longestFirst(cost func(place int) int) []int {
	places := make([]int, s.to-s.from)
	for i := range places {
		places[i] = s.from + i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(cost(b), cost(a)) })
	return places
}

// boardsPerTask is enough to spread the fixed cost of a pass, and few enough to stay in cache.
const boardsPerTask = 8

// newBatch is the work of a step for a model of one pass, which gets new puzzles every time.
func (s sampler) newBatch(step int) (tasks []task) {
	for start := s.from; start < s.to; start += boardsPerTask {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			lessons := make([]nn.Lesson, min(boardsPerTask, s.to-start))
			for i := range lessons {
				rng, seed := s.random(step, start+i)
				drawn := s.data.draw(rng, s.recipe.Augment)
				lessons[i] = nn.Lesson{Puzzle: drawn.Puzzle, Solution: drawn.Solution, Seed: seed}
			}
			return learner.Learn(lessons, gradient)
		})
	}
	return tasks
}

// pool is what a model that runs in rounds learns from: puzzles in progress, each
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

// nextTurn is the work of a step.
func (p *pool) nextTurn(step int) (tasks []task) {
	turn := p.slots[step*p.recipe.Batch%len(p.slots):]
	for _, place := range p.longestFirst(func(place int) int { return turn[place].cost() }) {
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
