package nbp

import (
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/sudokugnn/sudokugnn/internal/portable"
)

// The sizes of the two networks. Their inputs end with the shared ones: 1, clock, heat and bulk.
const (
	hidden, sharedInputs              = 4, 4
	unitInputs, unitOutputs           = 12, 6
	candidateInputs, candidateOutputs = 11, 4
	unitColumns, candidateColumns     = unitInputs + hidden, candidateInputs + hidden
)

// sizeInput is the place of a unit's size among its inputs.
const sizeInput = 6

// Weights are a model. The equations in round.go say what each does.
type Weights struct {
	u1    [hidden * unitInputs]float32
	u2    [unitOutputs * unitColumns]float32
	n1    [hidden * candidateInputs]float32
	n2    [candidateOutputs * candidateColumns]float32
	clip  float32
	rates [5]float32
	kinds [kinds]kindWeights
}

// kindWeights belong to one kind of unit. An exact unit learns only the first two.
type kindWeights struct{ a, step, gain, scale, rate, weigh, say, remember float32 }

// Tensor is a named part of the weights. Writing to its data changes them.
type Tensor struct {
	Name  string
	Shape []int
	Data  []float32
}

// Tensors lists all the weights, as a checkpoint stores them.
func (w *Weights) Tensors() []Tensor {
	vector := func(name string, first *float32, n int) Tensor { return Tensor{name, []int{n}, unsafe.Slice(first, n)} }
	return []Tensor{
		{"unit.hidden", []int{hidden, unitInputs}, w.u1[:]},
		{"unit.output", []int{unitOutputs, unitColumns}, w.u2[:]},
		{"candidate.hidden", []int{hidden, candidateInputs}, w.n1[:]},
		{"candidate.output", []int{candidateOutputs, candidateColumns}, w.n2[:]},
		vector("clip", &w.clip, 1),
		vector("rates", &w.rates[0], len(w.rates)),
		vector("exact", &w.kinds[exact].a, 2),
		vector("at_most_one", &w.kinds[atMostOne].a, 8),
		vector("overlap", &w.kinds[overlap].a, 8),
	}
}

// Start returns untrained weights. They are damped belief propagation, with a little noise and reinforcement.
func Start(seed uint64) *Weights {
	w := fromRaw(make([]float32, rawNumbers))
	rng := rand.New(rand.NewPCG(seed, 0))
	for _, layer := range [][]float32{w.u1[:], w.n1[:]} {
		inputs := len(layer) / hidden
		for i := range layer {
			isSize := inputs == unitInputs && i%inputs == sizeInput
			if i%inputs < inputs-3 && !isSize { // nor from clock, heat or bulk
				layer[i] = 1.2 * (rng.Float32() - 0.5)
			}
		}
	}
	// Each memory starts out following one input, and the logit leans on h1 and the noise.
	w.u2[4*unitColumns+0], w.u2[5*unitColumns+1] = 0.5, 0.5
	w.n2[1*candidateColumns+6], w.n2[2*candidateColumns+0], w.n2[3*candidateColumns+0] = 0.5, 0.5, 0.25
	w.n2[4], w.n2[6] = 0.15, 0.1
	return w
}

// knob ties a weight to the raw number x that evolution moves: weight = curve(times x + plus).
// The curves keep each weight in its range, and make a change of x worth about as much in all.
type knob struct {
	weight      *float32
	curve       curve
	times, plus float64
}

type curve struct{ of, inverse func(float64) float64 }

var (
	straight = curve{func(x float64) float64 { return x }, func(y float64) float64 { return y }}
	// A clip beyond 9 would leave too few digits for a sum less one of its terms.
	upToNine = curve{func(x float64) float64 { return min(portable.Exp(x), 9) }, func(y float64) float64 { return portable.Log(max(y, tiny)) }}
	share    = curve{
		func(x float64) float64 { return 1 / (1 + portable.Exp(-x)) },
		func(y float64) float64 { return portable.Log(max(y, tiny) / max(1-y, tiny)) },
	}
)

var rawNumbers = len(new(Weights).knobs())

func (w *Weights) knobs() []knob {
	knobs := make([]knob, 0, unsafe.Sizeof(*w)/4)
	// Small problems say nothing about size and bulk, so those weights drift meanwhile. They must not get far.
	matrix := func(weights []float32, columns int, slow ...int) {
		for i := range weights {
			k := knob{&weights[i], straight, 1, 0}
			if slices.Contains(slow, i%columns) {
				k.times = 0.2
			}
			knobs = append(knobs, k)
		}
	}
	matrix(w.u1[:], unitInputs, sizeInput, unitInputs-1)
	matrix(w.u2[:], unitColumns, sizeInput, unitInputs-1)
	matrix(w.n1[:], candidateInputs, candidateInputs-1)
	matrix(w.n2[:], candidateColumns, candidateInputs-1)
	knobs = append(knobs, knob{&w.clip, upToNine, 1, 1.8})
	for i, start := range []float64{-1, -4, -1, -2.5, -4.5} {
		knobs = append(knobs, knob{&w.rates[i], share, 4, start})
	}
	knobs = append(knobs, knob{&w.kinds[exact].a, straight, 0.5, 1}, knob{&w.kinds[exact].step, share, 2, -0.7})
	for _, kind := range []kind{atMostOne, overlap} {
		k := &w.kinds[kind]
		gain := knob{&k.gain, straight, 1, 1}
		if kind == overlap { // which takes back what two units have both said
			gain.times, gain.plus = -1, -0.4
		}
		knobs = append(knobs, knob{&k.a, straight, 2, 1}, knob{&k.step, share, 2, -0.7}, gain,
			knob{&k.scale, upToNine, -4, 0}, knob{&k.rate, share, 4, -3},
			knob{&k.weigh, straight, 1, 0}, knob{&k.say, straight, 1, 0}, knob{&k.remember, straight, 1, 0})
	}
	return knobs
}

func fromRaw(raw []float32) *Weights {
	w := new(Weights)
	for i, k := range w.knobs() {
		*k.weight = float32(k.curve.of(float64(k.times*float64(raw[i])) + k.plus))
	}
	return w
}

func (w *Weights) raw() []float32 {
	raw := make([]float32, rawNumbers)
	for i, k := range w.knobs() {
		raw[i] = float32((k.curve.inverse(float64(*k.weight)) - k.plus) / k.times)
	}
	return raw
}

// ofNetworks marks the weights that plain belief propagation lacks. It keeps its damping,
// the constant outputs of its units, and reinforcement and noise on a schedule in its candidates.
func (w *Weights) ofNetworks() map[*float32]bool {
	marked := map[*float32]bool{&w.rates[0]: true, &w.rates[1]: true, &w.rates[4]: true}
	for _, layer := range [][]float32{w.u1[:], w.u2[:], w.n1[:], w.n2[:]} {
		for i := range layer {
			marked[&layer[i]] = true
		}
	}
	for kind := range w.kinds {
		k := &w.kinds[kind]
		marked[&k.rate], marked[&k.weigh], marked[&k.say], marked[&k.remember] = true, true, true, true
	}
	for output := range 3 {
		delete(marked, &w.u2[output*unitColumns+unitInputs-sharedInputs])
	}
	for _, input := range []int{3, 4, 6, 7, 8} { // h0, h1, e, 1 and clock
		delete(marked, &w.n2[input])
	}
	return marked
}
