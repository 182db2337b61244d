package nn

// NoiseRounds is how many rounds one draw of noise lasts.
const NoiseRounds = 2

// Runner runs rounds of a recurrent model, with the same code that training uses.
type Runner struct {
	weights recurrentWeights
	round   round
	scratch roundScratch
	shares  []float32
}

// NewRunner returns a runner that follows the model's weights as they change.
func (m *Recurrent) NewRunner() *Runner { return &Runner{weights: m.parts(m.weights.Data)} }

// Round moves a state of the runner's model on by one round. The noise is nil,
// or has a value for each of the state's nodes.
func (r *Runner) Round(s *State, noise []float32) {
	r.round.forward(&r.weights, &s.layout, s.hidden, s.hidden, s.beliefs, noise, false, &r.scratch)
	r.weights.believe(s.beliefs, &s.layout, s.hidden)
}

// Dead returns the model's probability that the state has no solution left.
func (r *Runner) Dead(s *State) float64 {
	r.shares = resized(r.shares, s.Len())
	return sigmoid(r.weights.deadLogit(r.shares, s.hidden))
}

// Blame is Dead, and also adds to each cell's entry in blame its part of that
// probability: where the model sees the contradiction.
func (r *Runner) Blame(s *State, blame []float32) float64 {
	dead := r.Dead(s)
	for node, candidate := range s.nodes {
		blame[candidate.Cell] += float32(dead) * r.shares[node]
	}
	return dead
}
