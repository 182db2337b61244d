package nbp

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestRawNumbersAreAllTheWeights(t *testing.T) {
	w := stirred(1)
	again := fromRaw(w.raw()).Flat()
	if len(again) != rawNumbers {
		t.Fatalf("%d weights for %d raw numbers", len(again), rawNumbers)
	}
	for i, want := range w.Flat() {
		if want == 0 || abs(again[i]-want) > 1e-5 {
			t.Errorf("weight %d went from %v to %v", i, want, again[i])
		}
	}
}

func TestUtilitiesFollowRanks(t *testing.T) {
	var g Group
	for member := range Members {
		g.Rounds[member], g.Broken[member] = 500, 4
	}
	g.Rounds[0], g.Broken[0] = 100, 0
	g.Rounds[1], g.Broken[1] = 499, 0
	g.Broken[2] = 9
	// Wins less losses, halved. Those among the unsolved count half.
	want := [Members]float32{7.5, 6.5, -1 - 13./4}
	for member := 3; member < Members; member++ {
		want[member] = -1 + 1./4
	}
	for member, u := range g.utilities(0.5) {
		if u*Members*Members != want[member] {
			t.Errorf("member %d has %v", member, u*Members*Members)
		}
	}
}

func TestAHorizonGrowsWhereTimeRanOut(t *testing.T) {
	settings := DefaultSettings()
	settings.FirstHorizon, settings.LastHorizon, settings.Lengthening = 100, 140, 0.5
	for solved, want := range map[int]float32{0: 103.125, 7: 125, 12: 140, 13: 100} {
		var g Group
		for member := solved; member < Members; member++ {
			g.Broken[member] = 2
		}
		s := NewStrategy(Start(1), settings)
		s.lengthen(g)
		if s.Horizon[0] != want {
			t.Errorf("with %d solved it is %v, want %v", solved, s.Horizon[0], want)
		}
	}
}

func TestWithoutNetworksOnlyTheConstantsEvolve(t *testing.T) {
	settings := DefaultSettings()
	settings.Networks, settings.FirstHorizon = false, 10
	s := NewStrategy(Start(1), settings)
	before := slices.Clone(s.Mean)
	for seed := range uint64(3) {
		g, err := s.Play(t.Context(), Compile(randomProblem(t, seed, 200)), seed)
		if err != nil {
			t.Fatal(err)
		}
		s.Update([]Group{g}, 1)
	}
	moved := 0
	for i, x := range s.Mean {
		if x != before[i] {
			moved++
		}
	}
	if moved != 21 {
		t.Errorf("%d raw numbers moved", moved)
	}
}

func TestPlayStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewStrategy(Start(1), DefaultSettings()).Play(ctx, Compile(randomProblem(t, 1, 50)), 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
