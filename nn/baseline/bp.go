package baseline

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// beliefPropagation passes, in the log domain, a message L from each unit to each of its candidates:
//
//	x = p/(1 - p) exp(-L)                   a candidate's odds without that unit
//	L = d L - (1 - d) log(Σ x of the others, + 1 in an at-most-one unit)
//	p = softmax within the variable of Σ L + noise + lean * (the moving average of p)
//
// The lean rises over a period, and then all starts again, since the messages have frozen.
// A node's hidden numbers are the
// rounds so far, that average, and then the message of each of its units.
type beliefPropagation struct{}

const (
	damping, averageKeep = 0.4, 0.9
	mostLean, leanPeriod = 0.8, 150
)

// leastOdds bounds all odds and messages away from 0, and its inverse from above.
const leastOdds = 1e-6

const roundsAt, averageAt, messagesAt = 0, 1, 2

func (beliefPropagation) String() string                     { return BP }
func (beliefPropagation) Accepts(cover.Puzzle) error         { return nil }
func (beliefPropagation) NewStepper() (infer.Stepper, error) { return new(messenger), nil }
func (beliefPropagation) NewJudge() infer.Judge              { return new(messenger) }

func (beliefPropagation) Start(puzzle cover.Puzzle) *state.State {
	p, most := puzzle.Problem(), 0
	for index := range p.Candidates() {
		most = max(most, len(p.UnitsOf(index)))
	}
	return state.New(puzzle, messagesAt+most)
}

func (beliefPropagation) Settings() infer.Settings {
	s := infer.DefaultSettings()
	s.Noise, s.Momentum, s.JoltRounds = 0.1, 0, 0
	// On loops its beliefs are too sure to prune much by, and a guess takes rounds to spread.
	s.PruneBelow, s.GuessPrune, s.DeadEnd, s.Calm = 1e-5, 1e-5, 1, 0.5
	return s
}

// messenger runs the rounds. Its lists have a number for each join, or for each unit.
type messenger struct {
	odds, logits []float32
	sums         []float64
}

func (m *messenger) Step(s *state.State, noise []float32) error {
	p, beliefs := s.Problem(), s.NodeBeliefs()
	data, width := s.Hidden()
	hidden := kernel.View(data, s.Len(), width)
	m.odds, m.sums, m.logits = m.odds[:0], cleared(m.sums, p.Units()), cleared(m.logits, s.Len())
	for node, c := range s.Candidates() {
		for _, message := range hidden.Row(node)[messagesAt:][:len(p.UnitsOf(p.Index(c)))] {
			m.odds = append(m.odds, -message)
		}
	}
	kernel.Exp(m.odds)
	m.eachJoin(s, func(node int, unit int32, x *float32) {
		*x = min(*x*beliefs[node]/max(1-beliefs[node], leastOdds*leastOdds), 1/leastOdds)
		m.sums[unit] += float64(*x)
	})
	m.eachJoin(s, func(_ int, unit int32, x *float32) {
		*x = max(float32(m.sums[unit]-float64(*x)), leastOdds)
		if int(unit) >= p.ExactUnits() {
			*x++
		}
	})
	kernel.Log(m.odds)

	logs := m.odds
	copy(m.logits, noise)
	for node, c := range s.Candidates() {
		row, units := hidden.Row(node), len(p.UnitsOf(p.Index(c)))
		for i, log := range logs[:units] {
			row[messagesAt+i] = float32(damping*row[messagesAt+i]) - float32((1-damping)*log)
			m.logits[node] += row[messagesAt+i]
		}
		logs, row[roundsAt] = logs[units:], float32((int(row[roundsAt])+1)%leanPeriod)
		row[averageAt] = float32(averageKeep*row[averageAt]) + float32((1-averageKeep)*beliefs[node])
		m.logits[node] += float32(mostLean * row[roundsAt] / leanPeriod * row[averageAt])
		if row[roundsAt] == 0 {
			clear(row)
			m.logits[node] = 0
		}
	}
	s.Believe(m.logits)
	return nil
}

func (m *messenger) eachJoin(s *state.State, visit func(node int, unit int32, x *float32)) {
	p, join := s.Problem(), 0
	for node, c := range s.Candidates() {
		for _, unit := range p.UnitsOf(p.Index(c)) {
			visit(node, unit, &m.odds[join])
			join++
		}
	}
}

// Blame takes the unit whose beliefs are furthest from what it allows for the measure of a dead end.
func (m *messenger) Blame(s *state.State, blame []float32) float64 {
	p := s.Problem()
	m.sums, m.logits = cleared(m.sums, p.Units()), cleared(m.logits, s.Len())
	for index, belief := range s.Beliefs() {
		for _, unit := range p.UnitsOf(index) {
			m.sums[unit] += float64(belief)
		}
	}
	worst, miss := 0, 0.0
	for unit, mass := range m.sums {
		if unit < p.ExactUnits() {
			mass = max(mass, 2-mass)
		}
		if mass-1 > miss {
			worst, miss = unit, mass-1
		}
	}
	miss = min(miss, 0.999)
	if blame != nil {
		for node, c := range s.Candidates() {
			if slices.Contains(p.UnitsOf(p.Index(c)), int32(worst)) {
				m.logits[node] = 1
			}
		}
		s.AddBlame(blame, m.logits, miss)
	}
	return miss
}
