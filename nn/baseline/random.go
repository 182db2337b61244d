package baseline

import (
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Random names the baseline of [NewRandom].
const Random = "random"

// NewRandom returns chance as a model: each variable takes a random value, among those
// that share no unit with a given. The seed and the puzzle decide which.
func NewRandom(seed uint64) infer.OnePass { return random{seed} }

type random struct{ seed uint64 }

func (random) String() string             { return Random }
func (random) Accepts(cover.Puzzle) error { return nil }

func (r random) NewPredictor() (infer.Predictor, error) { return r, nil }

// Logits marks the drawn value of each variable. One whose every value clashes is left with its first.
func (r random) Logits(puzzle cover.Puzzle) ([]float32, error) {
	p := puzzle.Problem()
	clashes := make([]bool, p.Candidates())
	for v := range cover.Variable(p.Variables()) {
		value, given := p.Given(v)
		if !given {
			continue
		}
		for _, unit := range p.UnitsOf(p.Index(v.Is(value))) {
			for _, member := range p.Members(int(unit)) {
				clashes[member] = true
			}
		}
	}
	rng := rand.New(rand.NewPCG(r.seed, puzzle.Hash()))
	logits := make([]float32, p.Candidates())
	var free []int
	for v := range cover.Variable(p.Variables()) {
		free = free[:0]
		for index, to := p.Range(v); index < to; index++ {
			if !clashes[index] {
				free = append(free, index)
			}
		}
		if len(free) > 0 {
			logits[free[rng.IntN(len(free))]] = 1
		}
	}
	return logits, nil
}
