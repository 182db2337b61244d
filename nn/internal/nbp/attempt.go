package nbp

import (
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Span is how many rounds an attempt should get: 1,000 for number 0, and 1.3 times the last for each later one.
func Span(number int) int {
	span := 1000
	for ; number > 0 && span < math.MaxInt32/2; number-- {
		span += span / 10 * 3
	}
	return span
}

// hottest caps the broken units that the networks are told of.
const hottest = 400

// best is the stages of the processor's tier.
var best = func() *stages {
	name, _ := kernel.Tier() // the commands report a wrong choice of tier
	if vector, ok := tiers[name]; ok {
		return vector
	}
	return &plain
}()

// noises is uniform within ±1.7. A batch reads it from a random place, which costs nothing for a node.
var noises = func() (table [2048 + batchBlocks*lanes]float32) {
	rng := rand.New(rand.NewPCG(0, 0))
	for i := range len(table) / 2 {
		table[2*i] = 1.7 * rng.Float32()
		table[2*i+1] = -table[2*i]
	}
	rng.Shuffle(len(table), func(i, j int) { table[i], table[j] = table[j], table[i] })
	return table
}()

// Attempt is one run of the model from a fresh state. It shares nothing that changes with other attempts.
type Attempt struct {
	graph   *Graph
	stages  *stages
	weights Weights
	rng     rand.PCG

	rounds, span int
	// lately is the moving average of the broken units.
	lately float32
	bulk   float32

	logits                      []float32
	units                       [kinds][]batch
	candidates                  []batch
	unitBiases, candidateBiases biases
	// broken has the tallies of real units, and then those of overlaps, which do not count.
	broken [2][lanes]float32
}

// Attempt starts the attempt of a number, which expects to run for [Span] of that number.
func (g *Graph) Attempt(w *Weights, seed uint64, number int) *Attempt {
	return g.attempt(best, w, *rand.NewPCG(seed, uint64(number)), Span(number))
}

func (g *Graph) attempt(tier *stages, w *Weights, rng rand.PCG, span int) *Attempt {
	a := &Attempt{graph: g, stages: tier, weights: *w, rng: rng, span: span, lately: hottest}
	a.bulk = float32(min(max(portable.Log(float64(g.Candidates())/200)/4, 0), 1.25))
	a.weights.kinds[exact].scale = 1
	a.allocate()
	a.setBiases()
	a.updateUnits()
	return a
}

// allocate makes the state as it is at the start, and hands each batch its part.
func (a *Attempt) allocate() {
	g := a.graph
	candidates := g.candidates.blocks() * lanes
	a.logits = filled(candidates+lanes, tagged(-1.5, asTag(0.1824*beliefParts)))
	a.logits[candidates] = padding
	messages := make([]float32, g.messages+lanes)
	for join := range g.units[atMostOne].starts[0] {
		messages[join] = -0.4
	}

	joins := batchRows * lanes
	for kind := range g.units {
		if s := &g.units[kind]; s.blocks() > 0 {
			joins = max(joins, int(s.starts[1]-s.starts[0]))
		}
	}
	const nodes = batchBlocks * lanes
	passing := room(make([]float32, joins+8*nodes))
	common := batch{weights: &a.weights, q: passing.take(joins)}
	for _, numbers := range []*[]float32{
		&common.sumQ, &common.sumP, &common.sumSquares, &common.chosen, &common.bias, &common.floor, &common.weight, &common.says,
	} {
		*numbers = passing.take(nodes)
	}
	common.sumM = common.sumQ
	newBatch := func(s *side, of stretch) batch {
		b := common
		b.blocks, b.starts, b.joined = of.to-of.from, of.starts, s.joined[s.starts[of.from]:]
		return b
	}

	memories := room(make([]float32, 3*candidates+lanes*(2*g.units[exact].blocks()+g.units[atMostOne].blocks()+g.units[overlap].blocks())))
	for kind := range kinds {
		s := &g.units[kind]
		for _, of := range s.batches {
			b := newBatch(s, of)
			b.kind, b.biases, b.broken = &a.weights.kinds[kind], &a.unitBiases, a.broken[kind/overlap][:]
			b.gathered, b.messages, b.g0 = a.logits, messages[s.starts[of.from]:], memories.take(b.nodes())
			if kind == exact {
				b.g1, b.size = memories.take(b.nodes()), g.sizes[of.from*lanes:]
			}
			a.units[kind] = append(a.units[kind], b)
		}
	}
	for _, of := range g.candidates.batches {
		b := newBatch(&g.candidates, of)
		b.biases, b.gathered, b.logit = &a.candidateBiases, messages, a.logits[of.from*lanes:]
		b.h0, b.h1, b.h2 = memories.take(b.nodes()), memories.take(b.nodes()), memories.take(b.nodes())
		a.candidates = append(a.candidates, b)
	}
}

func filled(n int, x float32) []float32 {
	numbers := make([]float32, n)
	for i := range numbers {
		numbers[i] = x
	}
	return numbers
}

// room hands out the parts of one allocation.
type room []float32

func (r *room) take(n int) (part []float32) {
	part, *r = (*r)[:n:n], (*r)[n:]
	return part
}

// Round runs a round, and returns how many units the chosen candidates then break. With none they are a solution.
// An overlap is no unit of the problem, and does not count.
func (a *Attempt) Round() (broken int) {
	for i := range a.candidates {
		b := &a.candidates[i]
		b.noise = a.noise()
		a.stages.pool(b)
		a.stages.believe(b)
	}
	a.rounds++
	a.setBiases()
	broken = a.updateUnits()
	a.lately += float32(0.1 * (float32(min(broken, hottest)) - a.lately))
	a.lately = max(a.lately, tiny)
	if a.graph.refuted {
		return 1
	}
	return broken
}

func (a *Attempt) updateUnits() (broken int) {
	a.broken = [2][lanes]float32{}
	for kind := range kinds {
		for i := range a.units[kind] {
			b := &a.units[kind][i]
			a.stages.hear(b)
			if kind == exact {
				b.noise = a.noise()
				a.stages.judgeExact(b)
			} else {
				a.stages.judgeOthers(b)
			}
			a.stages.speak(b)
		}
	}
	for _, count := range &a.broken[0] {
		broken += int(count)
	}
	// The exact units that only fill up the last block are empty, and so always broken.
	s := &a.graph.units[exact]
	return broken - (s.blocks()*lanes - s.nodes)
}

func (a *Attempt) setBiases() {
	clock := float32(3*float64(min(a.rounds, a.span))/float64(a.span)) - 1.5
	heat := float32(portable.Log(1+float64(a.lately))/2) - 1.5
	w := &a.weights
	a.unitBiases.set(w.u1[:], w.u2[:], clock, heat, a.bulk)
	a.candidateBiases.set(w.n1[:], w.n2[:], clock, heat, a.bulk)
}

func (a *Attempt) noise() []float32 { return noises[a.rng.Uint64()%2048:] }

// scores has a logit for each candidate of the whole problem. Forced moves are sure of theirs.
func (a *Attempt) scores() []float32 {
	g := a.graph
	scores := filled(len(g.marks), float32(math.Inf(-1)))
	for index, mark := range g.marks {
		switch mark {
		case forced.Chosen:
			scores[index] = float32(math.Inf(1))
		case forced.Open:
			scores[index] = 0
		}
	}
	for candidate, index := range g.open {
		scores[index] = a.logits[g.placeOf[candidate]]
	}
	return scores
}

// Prediction gives each variable of the whole problem its given, or else its value with the highest logit.
func (a *Attempt) Prediction() cover.Solution {
	p, scores := a.graph.problem, a.scores()
	values := make(cover.Solution, p.Variables())
	for v := range cover.Variable(len(values)) {
		from, to := p.Range(v)
		for value, score := range scores[from:to] {
			if score > scores[from+values[v]] {
				values[v] = value
			}
		}
		if value, given := p.Given(v); given {
			values[v] = value
		}
	}
	return values
}

// Beliefs has a probability for each candidate of the whole problem, by its index. Each is a belief
// of its own, so those of a variable add up to 1 only roughly.
func (a *Attempt) Beliefs() []float32 {
	beliefs := a.scores()
	for index, logit := range beliefs {
		if math.IsInf(float64(logit), -1) {
			beliefs[index] = 0
		} else {
			beliefs[index] = float32(share.of(float64(logit)))
		}
	}
	return beliefs
}
