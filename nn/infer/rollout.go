package infer

import "github.com/sudokugnn/sudokugnn/nn"

// Every joltPeriod rounds the noise is louder for a moment. It frees a network
// that has settled on a wrong board more firmly than ordinary noise can undo.
const (
	joltPeriod, joltRounds = 256, 8
	joltLoudness           = 3
)

func loudness(round int) float64 {
	if round%joltPeriod < joltRounds {
		return joltLoudness
	}
	return 1
}

// rollout runs rounds until the prediction is a solution, and returns the last
// state. The network has learnt to try what the noise suggests, and to recover.
func (a *attempt) rollout() *nn.State {
	state := a.open()
	noise := make([]float32, state.Len())
	for !a.over() {
		scale := loudness(a.rounds)
		for node := range noise {
			noise[node] = float32(scale * a.rng.NormFloat64())
		}
		a.run(state, nn.NoiseRounds, noise, nil)
	}
	return state
}
