package nbp

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Members is the size of a group. They come in mirrored pairs.
const Members = 16

// stragglers is how many members a group does not wait for.
const stragglers = 3

// Settings are the numbers that shape an evolution.
type Settings struct {
	Spread       float64 `json:"spread" range:"(0,10]" help:"how far the members lie from the mean at the start"`
	MeanRate     float64 `json:"mean_rate" range:"[0,100]" help:"how fast the mean follows the better members"`
	SpreadRate   float64 `json:"spread_rate" range:"[0,1]" help:"how fast the shape of the spread does"`
	ScaleRate    float64 `json:"scale_rate" range:"[0,1]" help:"how much faster its width along each raw number does, which takes fewer groups to learn"`
	NearMiss     float64 `json:"near_miss" range:"[0,1]" help:"how much fewer broken units count between members that both failed, where solving sooner counts 1"`
	FirstHorizon int     `json:"first_horizon" range:"[2,1048576]" help:"the usual rounds of an attempt at the start"`
	LastHorizon  int     `json:"last_horizon" range:"[2,1048576]" help:"the most to which those rounds grow"`
	Lengthening  float64 `json:"lengthening" range:"[0,1]" help:"the share by which they grow after a group that ran out of time, times the share that solved"`
	SmallFirst   int     `json:"small_first" range:"[0,1000000000]" help:"the steps over which sets of larger problems work up to their share of the turns"`
	Networks     bool    `json:"networks" help:"evolve the two networks; without them only the constants of plain belief propagation are tuned"`
}

// DefaultSettings returns the settings of a run that changes none.
func DefaultSettings() Settings {
	return Settings{
		Spread: 0.07, MeanRate: 1, SpreadRate: 0.002, ScaleRate: 0.05, NearMiss: 0.5,
		FirstHorizon: 300, LastHorizon: 2500, Lengthening: 0.0003, SmallFirst: 200, Networks: true,
	}
}

// Strategy is a natural evolution strategy, xNES. A solution comes after thousands of chaotic rounds,
// so there is no gradient. Instead members are drawn around a mean, as mean ± A z for a standard normal z,
// and race on one problem. The mean and A then move towards those that were sooner:
//
//	mean += mean_rate Σ u A z;  A += spread_rate Σ u A z zᵀ
//	column i of A *= exp(scale_rate Σ u z[i]²)
//
// A member's utility u depends only on its rank in its group, so easy and hard problems can be mixed.
// The three slices are all that changes.
type Strategy struct {
	Settings Settings
	// Mean has the raw numbers behind the weights.
	Mean []float32
	// Spread is the transpose of A, by rows.
	Spread []float32
	// Horizon has one number: the usual span of an attempt.
	// A short one teaches the model to converge, and only a long one teaches it to get unstuck.
	Horizon []float32
}

// NewStrategy starts an evolution from some weights.
func NewStrategy(start *Weights, settings Settings) *Strategy {
	s := &Strategy{settings, start.raw(), make([]float32, rawNumbers*rawNumbers), []float32{float32(settings.FirstHorizon)}}
	w := new(Weights)
	ofNetworks := w.ofNetworks()
	for i, k := range w.knobs() {
		if settings.Networks || !ofNetworks[k.weight] {
			s.Spread[i*rawNumbers+i] = float32(settings.Spread)
		}
	}
	return s
}

// Weights returns the model at the mean.
func (s *Strategy) Weights() *Weights { return fromRaw(s.Mean) }

// Group is how the members fared on one problem.
type Group struct {
	Seed uint64
	// Span is the rounds that each member was allowed.
	Span int32
	// Rounds is when each member solved the problem, or else the span.
	Rounds [Members]int32
	// Broken is the fewest units that each member broke, which is 0 if it solved the problem.
	Broken [Members]int32
}

// Cost is what the evolution lowers: first the broken units of a member, and then its rounds.
func (g *Group) Cost(member int) float64 {
	return portable.Log(1+float64(g.Broken[member])) + float64(portable.Log(float64(g.Rounds[member])+64)/2)
}

// Solved is how many members solved the problem.
func (g *Group) Solved() (members int) {
	for _, broken := range g.Broken {
		if broken == 0 {
			members++
		}
	}
	return members
}

// utilities rank the members: each wins from every one that costs more. They add up to 0.
// A win between two that both failed counts only nearMiss, since freezing early breaks few units but solves nothing.
func (g *Group) utilities(nearMiss float32) (u [Members]float32) {
	var costs [Members]float64
	for member := range costs {
		costs[member] = g.Cost(member)
	}
	for member := range costs {
		for other := range costs {
			worth := float32(1)
			if g.Broken[member] > 0 && g.Broken[other] > 0 {
				worth = nearMiss
			}
			u[member] += worth * float32(cmp.Compare(costs[other], costs[member])) / (2 * Members * Members)
		}
	}
	return u
}

// draw returns z and A z for each pair of members, by rows.
func (s *Strategy) draw(rng *rand.Rand) (z, offsets kernel.Matrix) {
	z, offsets = kernel.NewMatrix(Members/2, rawNumbers), kernel.NewMatrix(Members/2, rawNumbers)
	for i := range z.Data {
		z.Data[i] = float32(portable.Normal(rng))
	}
	kernel.Mul(offsets, z, kernel.View(s.Spread, rawNumbers, rawNumbers))
	return z, offsets
}

// Play races a group on a problem, which must have candidates left. The seed decides the members.
// It only reads the strategy, so groups may be played at the same time.
func (s *Strategy) Play(ctx context.Context, problem *Graph, seed uint64) (Group, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	_, offsets := s.draw(rng)
	// The networks read a clock, and must not learn a single span.
	span := int(float64(s.Horizon[0]) * portable.Pow(2, float64(2*rng.Float64())-1))
	group := Group{Seed: seed, Span: int32(span)}

	var attempts [Members]*Attempt
	raw := make([]float32, rawNumbers)
	for member := range attempts {
		sign := float32(1 - member%2*2)
		for i, offset := range offsets.Row(member / 2) {
			raw[i] = s.Mean[i] + sign*offset
		}
		// All members meet the same noise.
		attempts[member] = problem.attempt(best, fromRaw(raw), *rand.NewPCG(seed, 1), span)
		group.Rounds[member], group.Broken[member] = group.Span, int32(problem.joins)
	}
	// Members take turns of some rounds, during which a state stays in the cache.
	const turn = 32
	for done := 0; done < span && Members-group.Solved() > stragglers; done += turn {
		for member, a := range attempts {
			for group.Broken[member] > 0 && a.rounds < min(done+turn, span) {
				group.Broken[member] = min(group.Broken[member], int32(a.Round()))
			}
			if group.Broken[member] == 0 {
				group.Rounds[member] = int32(a.rounds)
			}
			if err := ctx.Err(); err != nil {
				return group, err
			}
		}
	}
	return group, nil
}

// Update learns from groups that were played since the last update. The rate scales both rates of the settings.
func (s *Strategy) Update(groups []Group, rate float64) {
	const pairs = Members / 2
	z, pulls := kernel.NewMatrix(len(groups)*pairs, rawNumbers), kernel.NewMatrix(len(groups)*pairs, rawNumbers)
	widening := make([]float64, rawNumbers)
	for i, group := range groups {
		ownZ, offsets := s.draw(rand.New(rand.NewPCG(group.Seed, 0)))
		copy(z.Data[i*pairs*rawNumbers:], ownZ.Data)
		u := group.utilities(float32(s.Settings.NearMiss))
		for pair := range pairs {
			// A pair's difference tells which way is better, and its sum whether to look so far that way.
			along := float32(rate*s.Settings.MeanRate) * (u[2*pair] - u[2*pair+1])
			wider := float32(rate*s.Settings.SpreadRate) * (u[2*pair] + u[2*pair+1])
			pull := pulls.Row(i*pairs + pair)
			for j, offset := range offsets.Row(pair) {
				s.Mean[j] += float32(along * offset)
				pull[j] = wider * offset
			}
			for j, x := range ownZ.Row(pair) {
				widening[j] += float64((u[2*pair] + u[2*pair+1]) * x * x)
			}
		}
		s.lengthen(group)
	}
	spread := kernel.View(s.Spread, rawNumbers, rawNumbers)
	kernel.AddOuter(spread, z, pulls)
	for i, by := range widening {
		factor, row := float32(portable.Exp(rate*s.Settings.ScaleRate*by)), spread.Row(i)
		for j := range row {
			row[j] *= factor
		}
	}
}

// lengthen gives the members more time once they have learnt enough to use it.
func (s *Strategy) lengthen(group Group) {
	solved := group.Solved()
	if Members-solved <= stragglers {
		return
	}
	// It grows a little even if nobody solves a problem, which may be one that nobody could solve so soon.
	growth := s.Settings.Lengthening * float64(1+solved) / Members
	s.Horizon[0] = min(s.Horizon[0]*float32(1+growth), float32(max(s.Settings.LastHorizon, s.Settings.FirstHorizon)))
}
