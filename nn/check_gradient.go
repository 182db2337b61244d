package nn

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// CheckGradient compares the gradient that a model gives for a lesson with finite
// differences of its loss, and returns an error that names each tensor where they
// disagree. For an [Iterative] model, the state may be nil and the rounds 0: it
// then takes two rounds from the start. Neither the model nor the state changes.
//
// The sums are float32, so a small model on a 4x4 board gives the sharpest check.
func CheckGradient(model Model, lesson Lesson) error {
	model = model.Clone()
	w := model.Weights()
	gradient := make([]float32, len(w.Data))
	if _, err := checkLessons(model, []Lesson{lesson}, gradient); err != nil {
		return err
	}
	learn, err := repeatable(model, lesson)
	if err != nil {
		return err
	}
	loss, err := learn(gradient)
	if err != nil {
		return err
	}
	rng, parts, spare := rand.New(rand.NewPCG(1, 2)), w.ByName(gradient), make([]float32, len(gradient))
	var faults []error
	for _, tensor := range w.Tensors() {
		original := slices.Clone(tensor.Data)
		for _, direction := range directions(parts[tensor.Name], rng) {
			fault := checkSlope(dot(parts[tensor.Name], direction), loss, func(distance float64) (float64, error) {
				defer copy(tensor.Data, original)
				kernel.AddScaled(tensor.Data, direction, float32(distance))
				return learn(spare)
			})
			if fault != nil {
				faults = append(faults, fmt.Errorf("tensor %q: %w", tensor.Name, fault))
				break
			}
		}
	}
	return errors.Join(faults...)
}

// repeatable returns a function that learns the lesson from the same state each time.
func repeatable(model Model, lesson Lesson) (learn func(gradient []float32) (loss float64, err error), err error) {
	if iterative, ok := model.(Iterative); ok && lesson.State == nil {
		lesson.State = iterative.Start(lesson.Puzzle)
	}
	var saved []byte
	if lesson.State != nil {
		saved, err = lesson.State.MarshalBinary()
		lesson.Rounds = cmp.Or(lesson.Rounds, 2)
	}
	learner := model.NewLearner()
	return func(gradient []float32) (_ float64, err error) {
		if saved != nil {
			if lesson.State, err = lesson.State.Restore(saved); err != nil {
				return 0, err
			}
		}
		score, err := learner.Learn([]Lesson{lesson}, gradient)
		return score.Loss, err
	}, err
}

// directions returns vectors of length 1 in a tensor: two at random, which show
// what the gradient lacks, and its own, along which the loss is steepest.
func directions(gradient []float32, rng *rand.Rand) (units [][]float32) {
	vectors := [][]float32{make([]float32, len(gradient)), make([]float32, len(gradient)), gradient}
	for i := range gradient {
		vectors[0][i], vectors[1][i] = float32(rng.NormFloat64()), float32(rng.NormFloat64())
	}
	for _, vector := range vectors {
		if length := math.Sqrt(dot(vector, vector)); length > 1e-12 {
			unit := make([]float32, len(vector))
			kernel.AddScaled(unit, vector, float32(1/length))
			units = append(units, unit)
		}
	}
	return units
}

// checkSlope wants the loss to have the claimed slope at one of a few step sizes.
// A long step may cross the kink of a ReLU, and a short one drowns in rounding.
func checkSlope(claimed, loss float64, lossAt func(distance float64) (float64, error)) error {
	var measured []string
	for _, step := range []float64{1e-2, 3e-3, 1e-3, 3e-4} {
		ahead, errAhead := lossAt(step)
		behind, errBehind := lossAt(-step)
		if err := errors.Join(errAhead, errBehind); err != nil {
			return err
		}
		slope, rounding := (ahead-behind)/(2*step), 1e-7*math.Abs(loss)/step
		if math.Abs(slope-claimed) <= 0.02*math.Abs(claimed)+rounding {
			return nil
		}
		measured = append(measured, fmt.Sprintf("%.4g", slope))
	}
	return fmt.Errorf("the gradient gives a slope of %.4g, but finite differences give %v", claimed, measured)
}

func dot(a, b []float32) (sum float64) {
	for i, value := range a {
		sum += float64(value) * float64(b[i])
	}
	return sum
}
