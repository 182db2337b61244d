package engine

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// rollout runs rounds until the attempt is over, and returns the last state. The
// network has learnt to try what the noise suggests, and to recover.
func (a *attempt) rollout() *state.State {
	s := a.open(a.PruneBelow, 0)
	_, _, beliefs := state.Parts(s)
	noise, recent := make([]float32, s.Len()), slices.Clone(beliefs)
	for !a.over() {
		loudness := a.Noise
		if a.rounds%a.JoltPeriod < a.JoltRounds {
			loudness *= a.JoltLoudness
		}
		a.draw(noise, loudness)
		// Leaning the way that a belief is moving has the network follow an idea through.
		for node, belief := range beliefs {
			rise := float32(float32(a.MomentumKeep) * (belief - recent[node]))
			noise[node] += float32(float32(a.Momentum) * rise)
			recent[node] = belief - rise
		}
		a.run(s, state.NoiseRounds, noise, nil)
	}
	return s
}
