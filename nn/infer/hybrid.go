package infer

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// turns gives exact search its turns between a network's rounds. With nil, it gets none.
//
// Both sides count their work, in units of about a nanosecond, so no answer depends on the clock.
// In a turn, search catches up with the network.
type turns struct {
	search *exactRun
	// The network does so many times the work of search.
	lead int
	// work is the network's so far, and next the round after which the next turn comes.
	work, next int
}

// turnsFor returns the turns of a search. It gets none on classic boards up to 9x9,
// where it would always answer first, and fewer on large boards, where it seldom does.
func turnsFor(search *exactRun) *turns {
	switch {
	case search.smallClassic:
		return nil
	case search.large:
		return &turns{search: search, lead: 3}
	}
	return &turns{search: search, lead: 1}
}

// waitFor makes the network's first turn so many rounds long.
func (t *turns) waitFor(rounds int) {
	if t != nil {
		t.next = rounds
	}
}

// after is told of each round and its work. It reports whether search has made further rounds needless.
func (t *turns) after(round, work int) (answered bool) {
	if t == nil {
		return false
	}
	t.work += work
	if round < t.next {
		return false
	}
	// Longer turns would leave a side waiting, and shorter ones would keep its memory out of the cache.
	t.next = round + round/4 + 1
	return t.search.advanceTo(t.work / t.lead)
}

// nbpEasyRounds is about what nbp needs for an easy puzzle of that size.
func nbpEasyRounds(g *nbp.Graph) int { return min(max(g.Candidates()/32, 16), 512) }

func nbpRoundWork(g *nbp.Graph) int { return (200 + 3*g.Joins()/4) * slowness() }

// stateRoundWork is that of a round of recurrent. Other models get the same price.
func stateRoundWork(s *state.State) int { return 50 * s.Len() * slowness() }

// slowness is how many times as long rounds take without vector kernels, as in a browser.
// The vector tiers share one price, so that they give the same answers.
func slowness() int {
	if tier, _ := kernel.Tier(); tier == "plain" {
		return 10
	}
	return 1
}
