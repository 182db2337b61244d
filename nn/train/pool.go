package train

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

// pool is the curriculum of a model that runs in rounds: puzzles in progress, each
// with its carried state. A step takes the next batch of them in turn through
// some rounds, and back-propagates through those rounds only.
type pool struct {
	supply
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
			rng, seed := p.chance(step, place)
			return p.advance(&turn[place], rng, seed, learner, gradient)
		})
	}
	return tasks
}

// advance takes the puzzle in a slot through one step, starting a new one if it is empty.
func (p *pool) advance(slot **episode, rng *rand.Rand, seed uint64, learner nn.Learner, gradient []float32) (nn.Score, error) {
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
	if !e.moveOn(guesser, p.recipe, rng) {
		*slot = nil
	}
	return score, err
}
