package train

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

// pool is the curriculum of a recurrent model: puzzles in progress, each with
// its carried state. A step takes the next batch of them in turn through
// stepRounds rounds, and back-propagates through those rounds only.
type pool struct {
	model *nn.Recurrent
	data  *puzzles
	seed  uint64
	batch int
	// slots holds turn after turn of batches. An empty slot is nil.
	slots []*episode
}

const (
	stepRounds = 16
	// A puzzle comes round every maxTurns steps, or sooner where that would take
	// more than maxSlots slots.
	maxTurns = 16
	maxSlots = 1024
)

func newPool(model *nn.Recurrent, data *puzzles, seed uint64, batch int) *pool {
	turns := max(1, min(maxTurns, maxSlots/batch))
	return &pool{model: model, data: data, seed: seed, batch: batch, slots: make([]*episode, turns*batch)}
}

func (p *pool) tasks(step, from, to int) (tasks []task) {
	turn := p.slots[step*p.batch%len(p.slots):]
	places := make([]int, 0, to-from)
	for place := from; place < to; place++ {
		places = append(places, place)
	}
	// With the longest tasks first, the threads finish close together.
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(turn[b].cost(), turn[a].cost()) })
	for _, place := range places {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			return p.advance(&turn[place], chance(p.seed, step, place), learner, gradient)
		})
	}
	return tasks
}

// advance takes the puzzle in a slot through one step, starting a new one if it is empty.
func (p *pool) advance(slot **episode, rng *rand.Rand, learner nn.Learner, gradient []float32) (nn.Score, error) {
	var opening nn.Score
	if *slot == nil {
		*slot = newEpisode(p.model, p.data.draw(rng), rng)
		var err error
		if opening, err = (*slot).open(learner, gradient); err != nil {
			return opening, err
		}
	}
	e := *slot
	score, err := learner.Learn([]nn.Lesson{e.lesson(rng)}, gradient)
	score.Loss += opening.Loss
	if !e.moveOn(p.model, rng) {
		*slot = nil
	}
	return score, err
}
