package nbp

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// stirred has no weight at 0, so that each term of the equations counts.
func stirred(seed uint64) *Weights {
	raw, rng := Start(seed).raw(), rand.New(rand.NewPCG(seed, 1))
	for i := range raw {
		raw[i] += float32(0.6 * (rng.Float32() - 0.5))
	}
	return fromRaw(raw)
}

// runnable lists the vector tiers that this processor has.
func runnable(t *testing.T) []string {
	name, _ := kernel.Tier()
	switch name {
	case "plain":
		t.Skip("this processor or build has no vector tier")
	case "avx512":
		return []string{"avx2", name}
	}
	return []string{name}
}

// checked runs each stage in plain Go and then in a tier, from the same state, and compares all that they write.
func checked(t *testing.T, tier *stages) *stages {
	both := func(name string, twin, fast func(*batch)) func(*batch) {
		return func(b *batch) {
			all := [][]float32{
				b.messages, b.q, b.g0, b.g1, b.logit, b.h0, b.h1, b.h2, b.broken,
				b.sumQ, b.sumP, b.sumSquares, b.chosen, b.bias, b.floor, b.weight, b.sumM,
			}
			before, saidBefore := slices.Concat(all...), slices.Clone(b.says)
			twin(b)
			want, wantSaid := slices.Concat(all...), slices.Clone(b.says)
			for _, numbers := range all {
				before = before[copy(numbers, before):]
			}
			copy(b.says, saidBefore)
			fast(b)
			for i, got := range slices.Concat(all...) {
				if !(abs(got-want[i]) <= 2e-3*(1+abs(want[i]))) {
					t.Fatalf("%s: number %d is %v, want %v", name, i, got, want[i])
				}
			}
			for i, got := range b.says {
				if isTag := b.kind != nil; isTag && abs(tagOf(got)-tagOf(wantSaid[i])) > 1 && got != saidBefore[i] || abs(got-wantSaid[i]) > 1e-5 {
					t.Fatalf("%s: node %d says %v, want %v", name, i, got, wantSaid[i])
				}
			}
			for _, logit := range b.logit[:min(b.nodes(), len(b.logit))] {
				if belief := share.of(float64(logit)); math.Abs(float64(beliefOf(logit))-belief) > 2e-3 {
					t.Fatalf("%s: the logit %v carries the belief %v", name, logit, beliefOf(logit))
				}
			}
		}
	}
	return &stages{
		both("hear", hear, tier.hear), both("judgeExact", judgeExact, tier.judgeExact), both("judgeOthers", judgeOthers, tier.judgeOthers),
		both("speak", speak, tier.speak), both("pool", pool, tier.pool), both("believe", believe, tier.believe),
	}
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	for _, name := range runnable(t) {
		for seed := range uint64(3) {
			a := Compile(randomProblem(t, seed, 10+70*int(seed))).attempt(checked(t, tiers[name]), stirred(seed), *rand.NewPCG(seed, 0), 20)
			for range 20 {
				a.Round()
			}
		}
	}
}

// No machine has all three tiers, so scripts/test_arm64.sh compares what this logs on two.
func TestTiersGiveEqualBits(t *testing.T) {
	g := Compile(randomProblem(t, 1, 200))
	var digests []uint32
	for _, name := range runnable(t) {
		a := g.attempt(tiers[name], stirred(1), *rand.NewPCG(1, 0), 100)
		for range 100 {
			a.Round()
		}
		bits, _ := binary.Append(nil, binary.LittleEndian, a.logits)
		digests = append(digests, crc32.ChecksumIEEE(bits))
	}
	t.Logf("bits of a round of nbp: %08x", digests[0])
	if len(slices.Compact(digests)) > 1 {
		t.Errorf("the tiers gave %08x", digests)
	}
}

// brokenUnits counts by the problem's own variables and units.
func brokenUnits(a *Attempt) (exactUnits, atMostOneUnits int) {
	p, scores := a.graph.problem, a.scores()
	for v := range cover.Variable(p.Variables()) {
		from, to := p.Range(v)
		if len(slices.DeleteFunc(slices.Clone(scores[from:to]), func(score float32) bool { return score <= 0 })) != 1 {
			exactUnits++
		}
	}
	for unit := range p.Units() {
		chosen := len(slices.DeleteFunc(slices.Clone(p.Members(unit)), func(index int32) bool { return scores[index] <= 0 }))
		if unit < p.ExactUnits() && chosen != 1 {
			exactUnits++
		} else if chosen > 1 {
			atMostOneUnits++
		}
	}
	return exactUnits, atMostOneUnits
}

func TestARoundCountsTheBrokenUnits(t *testing.T) {
	solved := 0
	for seed := range uint64(20) {
		p := randomProblem(t, seed, 25)
		a := Compile(p).Attempt(Start(seed), seed, 0)
		for range 200 {
			got := a.Round()
			// Equal at-most-one units count once.
			if exactUnits, others := brokenUnits(a); got < exactUnits+min(others, 1) || got > exactUnits+others {
				t.Fatalf("seed %d: %d broken, of %d exact units and %d others", seed, got, exactUnits, others)
			}
			if got == 0 {
				if err := p.Check(a.Prediction()); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				solved++
				break
			}
		}
	}
	if solved < 5 {
		t.Errorf("only %d solutions were there to check", solved)
	}
}

func TestForcedMovesMaySettleAProblem(t *testing.T) {
	var b cover.Builder
	x, y := b.Variable(2), b.Variable(2)
	b.AtMostOne(x.Is(0), y.Is(0))
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	g := Compile(p.WithGivens(x.Is(0)))
	a := g.Attempt(Start(1), 0, 0)
	if g.Candidates() != 0 || slices.Contains(g.marks, forced.Open) || a.Round() != 0 || !slices.Equal(a.Beliefs(), []float32{1, 0, 0, 1}) {
		t.Errorf("%d candidates, and the beliefs %v", g.Candidates(), a.Beliefs())
	}
	g = Compile(p.WithGivens(x.Is(0), y.Is(0)))
	if a := g.Attempt(Start(1), 0, 0); !g.Refuted() || a.Round() == 0 {
		t.Error("clashing givens pass for a solution")
	}
}

func TestExpAndLogKeepTheirPrecision(t *testing.T) {
	for x := float32(-30); x <= 30; x += 1. / 64 {
		want := math.Exp(float64(x))
		if got := float64(exp(x)); !(math.Abs(got/want-1) < 1e-4) {
			t.Fatalf("exp(%v) is %v, want %v", x, got, want)
		}
		if got := log(float32(want)); !(abs(got-x) < 1e-3) {
			t.Fatalf("log(%v) is %v, want %v", want, got, x)
		}
	}
}
