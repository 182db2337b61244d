package infer

import "github.com/sudokugnn/sudokugnn/nn"

// rollout runs rounds until the prediction is a solution, and returns the last
// state. The network has learnt to try what the noise suggests, and to recover.
func (a *attempt) rollout() *nn.State {
	state := a.open()
	noise := make([]float32, state.Len())
	for !a.over() {
		for node := range noise {
			noise[node] = float32(a.rng.NormFloat64())
		}
		a.run(state, nn.NoiseRounds, noise, nil)
	}
	return state
}
