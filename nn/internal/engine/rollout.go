package engine

import (
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// rollout runs rounds until the attempt is over, and returns the last state. The
// network has learnt to try what the noise suggests, and to recover.
func (a *attempt) rollout() *state.State {
	s := a.open()
	noise := make([]float32, s.Len())
	for !a.over() {
		loudness := a.Noise
		if a.rounds%a.JoltPeriod < a.JoltRounds {
			loudness *= a.JoltLoudness
		}
		for node := range noise {
			noise[node] = float32(loudness * portable.Normal(a.rng))
		}
		a.run(s, state.NoiseRounds, noise, nil)
	}
	return s
}
