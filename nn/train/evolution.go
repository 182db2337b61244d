package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// evolves reports whether a model is trained by [evolution], and so needs no solutions.
func evolves(arch nn.Architecture) bool { return arch.Name == nn.NBPName }

// evolution is the [method] of nbp. At each place of a batch, a group of members plays one problem.
type evolution struct {
	sampler
	model    nn.Model
	strategy *nbp.Strategy
	threads  int

	// joins has, for each set, those of one of its problems after forced moves.
	joins []int
	// settled marks, in each set, the puzzles that forced moves were found to solve or refute.
	settled [][]atomic.Bool
}

const (
	// A group is exchanged as its span, and each member's rounds and broken units. A float32 holds those exactly.
	groupLength = 1 + 2*nbp.Members
	// bytesPerJoin covers a compiled problem, and the states of a group's members.
	bytesPerJoin = 256
)

func newEvolution(ctx context.Context, model nn.Model, draws sampler, o Options) (*evolution, error) {
	e := &evolution{sampler: draws, model: model, threads: min(o.Threads, draws.to-draws.from)}
	e.strategy = nbp.NewStrategy(model.(nbp.Model).Unpack(), e.recipe.EvolutionRecipe)

	var easy []*set
	for i, s := range e.data.sets {
		e.settled = append(e.settled, make([]atomic.Bool, s.len()))
		var first *nbp.Graph
		for index := 0; first == nil && index < s.len(); index++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			first = e.compile(i, index, nil)
			o.loading(o.Sources[i], index+1, 0)
		}
		if first == nil {
			easy, s.weight = append(easy, s), 0
			e.joins = append(e.joins, 0)
		} else {
			e.joins = append(e.joins, first.Joins())
		}
	}
	for _, s := range easy {
		const fault = "%s: forced moves settle every puzzle, so nbp has nothing to learn from them"
		if len(easy) == len(e.data.sets) {
			return nil, fmt.Errorf(fault+": train on harder ones", s.name)
		}
		o.warnf(fault, s.name)
	}
	if !slices.ContainsFunc(e.data.sets, func(s *set) bool { return s.weight > 0 && s.since <= 0 }) {
		return nil, errors.New("the first step has no puzzles: some source needs a Since of 0")
	}
	if err := checkFree(bytesPerJoin * float64(e.threads*slices.Max(e.joins))); err != nil {
		return nil, fmt.Errorf("%w: lower the threads", err)
	}
	return e, nil
}

// compile returns what forced moves leave of a puzzle, or nil if that is nothing. With an rng it shuffles the puzzle.
func (e *evolution) compile(set, index int, rng *rand.Rand) *nbp.Graph {
	if e.settled[set][index].Load() {
		return nil
	}
	drawn := e.data.sets[set].at(index, e.data.problems, rng)
	problem := nbp.Compile(drawn.Puzzle.Problem())
	if problem.Candidates() == 0 {
		e.settled[set][index].Store(true)
		return nil
	}
	return problem
}

// setOf has the sets take turns over the places of all steps, each as often as its weight says.
// At first the small ones get nearly all turns. Their groups are cheap, and a model that starts on large problems
// learns to freeze early, and then cannot mend its last broken units.
func (e *evolution) setOf(step, place int) int {
	power := 3 * max(0, 1-float64(step+1)/float64(e.recipe.SmallFirst+1))
	bounds, total := make([]float64, len(e.data.sets)), 0.0
	for i, s := range e.data.sets {
		if step >= s.since {
			total += s.weight / portable.Pow(float64(max(e.joins[i], 1)), power)
		}
		bounds[i] = total
	}
	turn := uint64(step)*uint64(e.recipe.Batch) + uint64(place)
	point := total * float64(turn*golden>>32) / (1 << 32)
	return slices.IndexFunc(bounds, func(bound float64) bool { return point < bound })
}

// play draws a problem that forced moves do not settle, and races a group on it.
func (e *evolution) play(ctx context.Context, step, place int) (nbp.Group, error) {
	set := e.setOf(step, place)
	rng, seed := e.random(step, place)
	var shuffle *rand.Rand
	for ctx.Err() == nil {
		// Whether a draw is known to be settled must not change the later ones.
		index, symmetry := rng.IntN(e.data.sets[set].len()), rng.Uint64()
		if e.recipe.Augment {
			shuffle = rand.New(rand.NewPCG(symmetry, 0))
		}
		if problem := e.compile(set, index, shuffle); problem != nil {
			return e.strategy.Play(ctx, problem, seed)
		}
	}
	return nbp.Group{}, ctx.Err()
}

// work leaves zeros at the places of other ranks, so the sum has every group as it was played.
func (e *evolution) work(ctx context.Context, step int) ([]float32, error) {
	shared := make([]float32, e.recipe.Batch*groupLength+stepStatus)
	places := e.longestFirst(func(place int) int { return e.joins[e.setOf(step, place)] })
	playAt := func(ctx context.Context, place int) error {
		group, err := e.play(ctx, step, place)
		own := shared[place*groupLength:]
		own[0] = float32(group.Span)
		for member := range nbp.Members {
			own[1+2*member], own[2+2*member] = float32(group.Rounds[member]), float32(group.Broken[member])
		}
		return err
	}
	faults := slices.Collect(parallel.Map(ctx, e.threads, slices.Values(places), parallel.Shared(playAt)))
	return shared, errors.Join(append(faults, ctx.Err())...)
}

// update scores each member as a blank, which is correct if it solved its problem.
func (e *evolution) update(step int, sum []float32, rate float64) (score nn.Score, err error) {
	groups := make([]nbp.Group, e.recipe.Batch)
	for place := range groups {
		group, own := &groups[place], sum[place*groupLength:]
		_, group.Seed = e.random(step, place)
		group.Span = int32(own[0])
		for member := range nbp.Members {
			group.Rounds[member], group.Broken[member] = int32(own[1+2*member]), int32(own[2+2*member])
			score.Loss += group.Cost(member)
		}
		score.Correct += group.Solved()
	}
	score.Blanks = len(groups) * nbp.Members
	score.Loss /= float64(score.Blanks)

	e.strategy.Update(groups, rate)
	copy(e.model.Weights().Data, e.strategy.Weights().Flat())
	if slices.ContainsFunc(e.model.Weights().Data, func(w float32) bool { return !(math.Abs(float64(w)) < math.MaxFloat32) }) {
		return score, optim.ErrDiverged
	}
	return score, nil
}

func (e *evolution) describe(metric *Metric, correct float64) {
	metric.Solved, metric.Horizon = &correct, int(e.strategy.Horizon[0])
}

func (e *evolution) floats() [][]float32 {
	return [][]float32{e.strategy.Mean, e.strategy.Spread, e.strategy.Horizon}
}
